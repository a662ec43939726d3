//! A hash table from ids to slots. That of `std` needs `std`, and a tree would allocate as entities come and go.

use alloc::vec;
use alloc::vec::Vec;

#[derive(Clone, Default)]
pub(super) struct IdMap {
    /// Their number is a power of two, and at least half are empty. Each id lies at its home, or after it with
    /// no empty bucket between.
    buckets: Vec<Option<(u64, u32)>>,
    len: usize,
}

impl IdMap {
    #[inline]
    pub(super) fn get(&self, id: u64) -> Option<u32> {
        if self.buckets.is_empty() {
            None
        } else {
            self.buckets[self.place(id)].map(|(_, slot)| slot)
        }
    }

    /// For an id that it does not hold.
    pub(super) fn insert(&mut self, id: u64, slot: u32) {
        self.len += 1;
        if 2 * self.len > self.buckets.len() {
            let larger = vec![None; (2 * self.buckets.len()).max(16)];
            for (id, slot) in core::mem::replace(&mut self.buckets, larger).into_iter().flatten() {
                self.put(id, slot);
            }
        }
        self.put(id, slot);
    }

    pub(super) fn remove(&mut self, id: u64) -> Option<u32> {
        let slot = self.get(id)?;
        let mut place = self.place(id);
        (self.buckets[place], self.len) = (None, self.len - 1);
        // The ids after the hole may have been pushed past it.
        loop {
            place = self.after(place);
            let Some((id, slot_of_id)) = self.buckets[place].take() else { return Some(slot) };
            self.put(id, slot_of_id);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    fn put(&mut self, id: u64, slot: u32) {
        let place = self.place(id);
        self.buckets[place] = Some((id, slot));
    }

    /// The bucket that holds `id`, or would.
    #[inline]
    fn place(&self, id: u64) -> usize {
        let hash = (id ^ id >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut place = (hash >> (64 - self.buckets.len().ilog2())) as usize;
        while self.buckets[place].is_some_and(|(held, _)| held != id) {
            place = self.after(place);
        }
        place
    }

    #[inline]
    fn after(&self, place: usize) -> usize {
        (place + 1) & (self.buckets.len() - 1)
    }
}
