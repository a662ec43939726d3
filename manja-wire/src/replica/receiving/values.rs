//! The unpacked entities. Each stays in its slot, since it may be large.

use alloc::vec::Vec;

#[derive(Clone)]
pub(super) struct Values<T> {
    slots: Vec<Option<T>>,
    free: Vec<u32>,
}

impl<T> Values<T> {
    pub(super) fn new() -> Self {
        Self { slots: Vec::new(), free: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub(super) fn get(&self, slot: u32) -> &T {
        self.slots[slot as usize].as_ref().expect("the slot is in use")
    }

    /// An empty slot, which the caller must fill.
    pub(super) fn take_slot(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.free.reserve(self.slots.capacity());
            self.slots.len() as u32 - 1
        })
    }

    /// Takes the next of `values` only once the slot is found, so that it is copied just once.
    #[inline]
    pub(super) fn fill(&mut self, slot: u32, values: &mut impl Iterator<Item = T>) {
        let slot = &mut self.slots[slot as usize];
        *slot = values.next();
    }

    pub(super) fn remove(&mut self, slot: u32) {
        self.slots[slot as usize] = None;
        self.free.push(slot);
    }
}
