//! The runs of bits that have changed lately, and how their next values are predicted.

use alloc::vec::Vec;
use core::ops::Range;

use super::image::{load, store};
use super::numbers::{bit_length, zigzag_length};

/// After this many packets with no change, a cell is no longer tracked, and costs nothing. By then
/// it has cost about as much as waking it again will.
const REST: u8 = 16;

/// A number of 1 to 32 bits within an image.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) at: u32,
    /// 64 less the width, which is how far the value lies from the bottom of a word whose top it is at.
    below: u8,
    /// Little-endian, which needs two or more whole bytes.
    reversed: bool,
    /// Four times the bits that its next miss is expected to need.
    level: u8,
    /// For how many packets it has not changed.
    idle: u8,
    /// Its value less that in its snapshot's baseline.
    change: i32,
}

impl Cell {
    /// What comes before the first cell: no bits, at the start of the image.
    pub(crate) const NONE: Self = Self::new(0, 0, false);

    pub(crate) const fn new(at: u32, width: u32, reversed: bool) -> Self {
        let reversed = reversed && Self::may_reverse(width);
        Self { at, below: 64 - width as u8, reversed, level: 0, idle: 0, change: 0 }
    }

    pub(crate) const fn may_reverse(width: u32) -> bool {
        width > 8 && width % 8 == 0
    }

    #[inline(always)]
    pub(crate) fn width(&self) -> u32 {
        64 - u32::from(self.below)
    }

    pub(crate) fn is_reversed(&self) -> bool {
        self.reversed
    }

    pub(crate) fn change(&self) -> i32 {
        self.change
    }

    pub(crate) fn bits(&self) -> Range<usize> {
        self.at as usize..self.end() as usize
    }

    pub(crate) fn end(&self) -> u32 {
        self.at + self.width()
    }

    /// Starts to track this cell, which has just made `change`.
    pub(crate) fn wake(&mut self, change: i32) {
        (self.change, self.level) = (change, 4 * zigzag_length(change).unwrap_or(0) as u8);
    }

    /// The number nearest zero that equals `value` in this cell's bits.
    #[inline(always)]
    pub(crate) fn wrap(&self, value: i32) -> i32 {
        self.at_bottom(self.at_top(value))
    }

    /// Adds `change` to the cell's value in a padded image.
    #[inline(always)]
    pub(crate) fn add(&self, change: i32, image: &mut [u8]) {
        #[cold]
        fn add_reversed(cell: &Cell, change: i32, image: &mut [u8]) {
            let word = cell.reverse(cell.load(image)).wrapping_add(cell.at_top(change));
            cell.store(cell.reverse(word), image);
        }
        if self.reversed {
            return add_reversed(self, change, image);
        }
        // The carry falls off the top of the word.
        self.store(self.load(image).wrapping_add(self.at_top(change)), image);
    }

    /// Gives the cell in a padded image the value that it has in `new`, and returns that change.
    #[inline(always)]
    pub(crate) fn catch_up(&self, image: &mut [u8], new: &[u8]) -> i32 {
        #[cold]
        fn reversed_change(cell: &Cell, old: u64, new: u64) -> u64 {
            cell.reverse(new).wrapping_sub(cell.reverse(old))
        }
        let (word, mask) = (self.load(image), self.at_top(-1));
        let (old, new) = (word & mask, self.load(new) & mask);
        let change = new.wrapping_sub(old);
        self.store(word.wrapping_add(change), image);
        self.at_bottom(if self.reversed { reversed_change(self, old, new) } else { change })
    }

    #[inline(always)]
    fn at_top(&self, number: i32) -> u64 {
        (number as u64) << self.below
    }

    #[inline(always)]
    fn at_bottom(&self, word: u64) -> i32 {
        (word as i64 >> self.below) as i32
    }

    /// The eight bytes that hold the cell, turned so that its bits are at the top.
    #[inline(always)]
    fn load(&self, image: &[u8]) -> u64 {
        load(image, self.at).rotate_left(self.at % 8)
    }

    #[inline(always)]
    fn store(&self, word: u64, image: &mut [u8]) {
        store(image, self.at, word.rotate_right(self.at % 8));
    }

    /// Swaps the bytes of a little-endian cell, which lies at the top of `word`.
    fn reverse(&self, word: u64) -> u64 {
        word.swap_bytes() << self.below | word << self.width() >> self.width()
    }
}

/// What is expected of a cell.
pub(crate) struct Forecast {
    pub(crate) change: i32,
    /// About how many bits the error of that will need.
    pub(crate) order: u32,
}

/// Goes through the cells of one packet, in order.
pub(crate) struct Predictor {
    /// How much time the packet covers, in 256ths of what its baseline covered.
    pace: i64,
    /// How much worse than expected the last cell missed. Neighbours tend to be jolted together.
    surprise: i32,
    has_rested: bool,
}

impl Predictor {
    pub(crate) fn new(distance: u32, baseline_span: u32) -> Self {
        let pace = (256 * distance + baseline_span / 2) / baseline_span;
        Self { pace: pace.into(), surprise: 0, has_rested: false }
    }

    #[inline(always)]
    pub(crate) fn forecast(&self, cell: &Cell) -> Forecast {
        Forecast {
            change: ((i64::from(cell.change) * self.pace + 128) >> 8) as i32,
            order: ((3 * self.surprise + 8 * i32::from(cell.level)).max(0) >> 5) as u32,
        }
    }

    /// Takes the cell's true `change`, and the zigzag of the forecast's `miss`.
    #[inline(always)]
    pub(crate) fn learn(&mut self, cell: &mut Cell, change: i32, miss: u32) {
        let missed = bit_length(miss);
        self.surprise = 4 * missed as i32 - i32::from(cell.level);
        let (mut level, mut idle) = (u32::from(cell.level) / 4 + 2 * missed, 0);
        if let Some(speed) = zigzag_length(change) {
            // What moves fast tends to miss by more, unless it has just hardly missed at all.
            level += speed.min(2 * missed);
        } else {
            idle = cell.idle + 1;
            self.has_rested |= idle == REST;
        }
        (cell.change, cell.level, cell.idle) = (change, level as u8, idle);
    }

    /// Moves the cells that are still tracked to the front, and returns how many they are.
    #[inline(always)]
    pub(crate) fn drop_rested(self, cells: &mut [Cell]) -> usize {
        #[cold]
        fn close_ranks(cells: &mut [Cell]) -> usize {
            let mut kept = 0;
            for index in 0..cells.len() {
                cells[kept] = cells[index];
                kept += usize::from(cells[kept].idle < REST);
            }
            kept
        }
        if self.has_rested { close_ranks(cells) } else { cells.len() }
    }
}

/// Adds `woken` to `tracked`, in order. Each replaces any that it overlaps.
pub(crate) fn merge_cells(tracked: &mut Vec<Cell>, woken: &[Cell], spare: &mut Vec<Cell>) {
    let Some(first) = woken.first() else { return };
    if tracked.is_empty() {
        return tracked.extend_from_slice(woken);
    }
    let untouched = tracked.partition_point(|cell| cell.end() <= first.at);
    spare.clear();
    spare.extend_from_slice(&tracked[untouched..]);
    tracked.truncate(untouched);
    let mut rest = &spare[..];
    for new in woken {
        let (before, later) = rest.split_at(rest.partition_point(|cell| cell.end() <= new.at));
        tracked.extend_from_slice(before);
        tracked.push(*new);
        rest = &later[later.iter().take_while(|cell| cell.at < new.end()).count()..];
    }
    tracked.extend_from_slice(rest);
}
