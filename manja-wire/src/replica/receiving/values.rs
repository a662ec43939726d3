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

    pub(super) fn insert(&mut self, value: T) -> u32 {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.free.reserve(self.slots.capacity());
            self.slots.len() as u32 - 1
        });
        self.replace(slot, value);
        slot
    }

    pub(super) fn replace(&mut self, slot: u32, value: T) {
        self.slots[slot as usize] = Some(value);
    }

    pub(super) fn remove(&mut self, slot: u32) {
        self.slots[slot as usize] = None;
        self.free.push(slot);
    }
}
