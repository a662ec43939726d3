//! A sink and a source for values that fit one register.

use super::report::{Outcome, Report};
use super::traits::{Sink, Source};

/// The lowest `width` bits.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) const fn mask(width: u32) -> u64 {
    !u64::MAX.unbounded_shl(width)
}

/// Gathers at most 64 bits.
pub(crate) struct WordSink<R> {
    pub(crate) word: u64,
    pub(crate) position: u64,
    pub(crate) report: R,
}

impl<R: Report> Sink for WordSink<R> {
    type Report = R;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn report(&self) -> R {
        self.report
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&self) -> u64 {
        self.position
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&mut self, value: u64, width: u32) -> Outcome {
        self.word = self.word.unbounded_shl(width) | value;
        self.position += width as u64;
        Ok(())
    }
}

/// Hands out the bits of `word` from below bit `left` down to bit `floor`. The layout ensures that no more are asked for.
pub(crate) struct WordSource<R, const FLAGS: bool = false> {
    pub(crate) word: u64,
    pub(crate) left: u32,
    pub(crate) floor: u32,
    pub(crate) position: u64,
    pub(crate) report: R,
}

impl<R: Report, const FLAGS: bool> Source for WordSource<R, FLAGS> {
    type Report = R;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn report(&self) -> R {
        self.report
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&self) -> u64 {
        self.position
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remaining(&self) -> u64 {
        (self.left - self.floor) as u64
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, width: u32) -> Outcome<u64> {
        self.left -= width;
        self.position += width as u64;
        Ok(self.word.unbounded_shr(self.left) & mask(width))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_bit(&mut self) -> Outcome<bool> {
        if !FLAGS {
            return Ok(self.take(1)? != 0);
        }
        self.left -= 1;
        self.position += 1;
        Ok(BITS[(self.word >> (self.left & !7)) as u8 as usize][self.left as usize % 8])
    }
}

/// The bits of each byte, lowest first. The `bool`s of a flag word are then one load, not a shift and a mask each.
/// Elsewhere the loads would all come before the first store, and run out of registers.
static BITS: [[bool; 8]; 256] = {
    let mut table = [[false; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        table[at / 8][at % 8] = (at / 8) >> (at % 8) & 1 != 0;
        at += 1;
    }
    table
};
