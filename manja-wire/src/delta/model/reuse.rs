//! Bits of the new value that start out as bits of the baseline.

use alloc::vec::Vec;

use super::cell::Cell;
use super::image::Image;
use super::snapshot::Snapshot;

#[derive(Clone, Copy)]
pub(crate) struct Reuse {
    /// In the new value.
    pub(crate) at: u32,
    /// In the baseline.
    pub(crate) from: u32,
    pub(crate) len: u32,
}

impl Reuse {
    pub(crate) fn end(&self) -> u32 {
        self.at + self.len
    }

    pub(crate) fn shift(&self) -> i32 {
        self.from.wrapping_sub(self.at) as i32
    }

    /// Copies the bits, and the cells that lie wholly within them.
    pub(crate) fn apply(&self, baseline: &Snapshot, image: &mut Image, cells: &mut Vec<Cell>) {
        image.copy(self.at, self.len, &baseline.image, self.from);
        let later = &baseline.cells[baseline.cells.partition_point(|cell| cell.at < self.from)..];
        let within = &later[..later.partition_point(|cell| cell.end() <= self.from + self.len)];
        let first = cells.len();
        cells.extend_from_slice(within);
        cells[first..].iter_mut().for_each(|cell| cell.at = cell.at - self.from + self.at);
    }
}
