//! What each end remembers of a value that was sent.

use alloc::vec::Vec;

use super::cell::Cell;
use super::image::Image;
use super::marks::Mark;
use super::room::{Room, refit};

/// A value that has not changed for this many packets is taken to have come to rest. One that the game
/// only updates less often than it sends keeps its cells, and so its predictions.
const LONG_REST: u32 = 32;
/// So few cells add too little to the next change to be worth retiring.
const FEW_CELLS: usize = 128;

/// All that a later packet builds on is here, so a loss cannot put the ends out of step.
#[derive(Clone, Default)]
pub(crate) struct Snapshot {
    pub(crate) image: Image,
    /// In order, and apart.
    pub(crate) cells: Vec<Cell>,
    /// Over how many packets the cells made their last changes.
    pub(crate) span: u32,
}

impl Snapshot {
    /// For a value whose cells will go on as they were going.
    #[inline]
    pub(crate) fn keep_cells_of(&mut self, baseline: &Self) {
        self.cells.clear();
        self.cells.extend_from_slice(&baseline.cells);
        self.span = baseline.span;
    }

    /// For a value that is sent whole.
    pub(crate) fn forget_cells(&mut self) {
        self.cells.clear();
        self.span = 1;
    }

    /// Readies the buffers for another value.
    #[inline]
    pub(crate) fn refit(&mut self, room: &Room) {
        self.image.refit(room.bytes());
        refit(&mut self.cells, room.cells());
    }
}

/// A snapshot, with what only its encoder knows of it.
#[derive(Clone, Default)]
pub(crate) struct Outgoing {
    pub(crate) snapshot: Snapshot,
    pub(crate) marks: Vec<Mark>,
    /// For how many packets the value has not changed.
    pub(crate) rest: u32,
}

impl Outgoing {
    #[inline]
    pub(crate) fn refit(&mut self, room: &Room) {
        self.snapshot.refit(room);
        refit(&mut self.marks, room.marks());
    }

    pub(crate) fn memory(&self) -> usize {
        self.snapshot.image.capacity()
            + self.snapshot.cells.capacity() * size_of::<Cell>()
            + self.marks.capacity() * size_of::<Mark>()
    }

    /// A packet that says "no change" leaves the cells as they are, and each would then cost a bit in every
    /// one of the next changes, however far apart. So a value at rest says of each that it has not moved,
    /// until they are dropped.
    pub(crate) fn has_cells_to_retire(&self) -> bool {
        self.rest >= LONG_REST && self.snapshot.cells.len() > FEW_CELLS
    }
}
