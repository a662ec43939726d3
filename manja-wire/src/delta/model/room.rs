//! How large the buffers of one end are.
//!
//! Each buffer is brought to the size given here just before it is used again. So all of them follow what
//! the stream needs: up at once, and down when much less has been needed for a while.

use alloc::vec::Vec;

use crate::layout::{self, Layout};

/// The packets after which sizes may fall.
const PERIOD: u32 = 256;
/// A type no larger than this has room for any value from the start.
const SMALL: usize = 2048;

#[derive(Clone)]
pub(crate) struct Room {
    bytes: Demand,
    cells: Demand,
    marks: Demand,
    max_size: usize,
    /// The packets so far in this period.
    packets: u32,
}

impl Room {
    /// At first there is enough for a small value in which everything moves. A large one mostly rests.
    pub(crate) fn new(layout: &Layout) -> Self {
        let max_size = layout::bytes(layout.extent.max);
        let has_marks = layout.packed_bits().is_none();
        let bytes = max_size.min(SMALL);
        Self {
            bytes: Demand::at_least(bytes),
            cells: Demand::at_least((bytes / 4 * 3).clamp(16, 192)),
            marks: Demand::at_least(if has_marks { (16 + bytes / 8).min(64) } else { 1 }),
            max_size,
            packets: 0,
        }
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.bytes.room.min(self.max_size)
    }

    #[inline]
    pub(crate) fn cells(&self) -> usize {
        self.cells.room
    }

    #[inline]
    pub(crate) fn marks(&self) -> usize {
        self.marks.room
    }

    #[inline]
    pub(crate) fn need_bytes(&mut self, bytes: usize) {
        self.bytes.note(bytes);
    }

    #[inline]
    pub(crate) fn need_cells(&mut self, cells: usize) {
        self.cells.note(cells);
    }

    #[inline]
    pub(crate) fn need_marks(&mut self, marks: usize) {
        self.marks.note(marks);
    }

    #[inline]
    pub(crate) fn count_packet(&mut self) -> Option<PeriodEnd> {
        self.packets = (self.packets + 1) % PERIOD;
        (self.packets == 0).then(|| {
            let has_shrunk = [&mut self.bytes, &mut self.cells, &mut self.marks].map(Demand::ebb);
            PeriodEnd { has_shrunk: has_shrunk.contains(&true) }
        })
    }
}

pub(crate) struct PeriodEnd {
    pub(crate) has_shrunk: bool,
}

#[derive(Clone)]
struct Demand {
    least: usize,
    room: usize,
    /// The most that was needed in this period.
    peak: usize,
}

impl Demand {
    fn at_least(least: usize) -> Self {
        Self { least, room: least, peak: 0 }
    }

    #[inline]
    fn note(&mut self, need: usize) {
        self.peak = self.peak.max(need);
        if need > self.room {
            self.room = with_margin(need);
        }
    }

    /// Ends a period, and returns whether the room has shrunk.
    fn ebb(&mut self) -> bool {
        let (enough, before) = (with_margin(core::mem::take(&mut self.peak)), self.room);
        if enough < self.room / 2 {
            self.room = enough.max(self.least);
        }
        self.room < before
    }
}

fn with_margin(need: usize) -> usize {
    need.saturating_add(need / 8)
}

/// Gives `buffer` room for exactly so many items. Its contents may be lost.
#[inline]
pub(crate) fn refit<T>(buffer: &mut Vec<T>, room: usize) {
    if buffer.capacity() != room {
        *buffer = Vec::with_capacity(room);
    }
}

/// As [`refit`], if `buffer` has less room than that.
#[inline]
pub(crate) fn grow<T>(buffer: &mut Vec<T>, room: usize) {
    refit(buffer, room.max(buffer.capacity()));
}
