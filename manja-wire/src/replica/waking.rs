//! Adds the cells that wake in an update to those that are tracked.

use alloc::vec::Vec;

use crate::delta::model::Cell;

/// Its buffers are kept between packets.
#[derive(Clone, Default)]
pub(super) struct Waking {
    pub(super) woken: Vec<Cell>,
    merged: Vec<Cell>,
}

impl Waking {
    /// All the cells, in order. A woken one replaces any that it overlaps.
    #[inline]
    pub(super) fn merge(&mut self, tracked: &[Cell]) -> &[Cell] {
        if tracked.is_empty() {
            return &self.woken;
        }
        self.merged.clear();
        let mut tracked = tracked.iter().peekable();
        for new in &self.woken {
            while let Some(old) = tracked.next_if(|old| old.at < new.end()) {
                if old.end() <= new.at {
                    self.merged.push(*old);
                }
            }
            self.merged.push(*new);
        }
        self.merged.extend(tracked);
        &self.merged
    }

    pub(super) fn room(&self) -> [usize; 2] {
        [self.woken.capacity(), self.merged.capacity()]
    }

    pub(super) fn shrink_to(&mut self, room: [usize; 2]) {
        for (cells, room) in [&mut self.woken, &mut self.merged].into_iter().zip(room) {
            cells.clear();
            cells.shrink_to(room);
        }
    }
}
