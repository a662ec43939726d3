//! The sink and the source for the fields of an `lsb_first` struct.

use super::report::Outcome;
use super::traits::{Form, Sink, Source};
use super::word::{WordSink, WordSource, mask};
use crate::layout::LsbRole;

/// Fills each byte from its lowest bit up, and hands it to `outer` when it is full.
#[derive(Debug)]
pub struct LowSink<'a, S> {
    outer: &'a mut S,
    /// The lowest `filled` bits, fewer than 8, are those of the next byte.
    byte: u64,
    filled: u32,
}

impl<'a, S: Sink> LowSink<'a, S> {
    /// For whole bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(outer: &'a mut S) -> Self {
        Self { outer, byte: 0, filled: 0 }
    }
}

impl<S: Sink> Sink for LowSink<'_, S> {
    type Report = S::Report;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn report(&self) -> S::Report {
        self.outer.report()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&self) -> u64 {
        self.outer.position() + u64::from(self.filled)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&mut self, value: u64, width: u32) -> Outcome {
        let (all, total) =
            (u128::from(self.byte) | u128::from(value) << self.filled, self.filled + width);
        let whole = total / 8 * 8;
        self.outer.put((all as u64).swap_bytes().unbounded_shr(64 - whole), whole)?;
        (self.byte, self.filled) = ((all >> whole) as u64, total % 8);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<T, F: Form<T>>(&mut self, value: &T) -> Outcome {
        if const { matches!(F::NODE.lsb_first.role, LsbRole::Parts) } {
            F::write(value, self)
        } else if const { matches!(F::NODE.lsb_first.role, LsbRole::Bytes) } {
            self.outer.write::<T, F>(value)
        } else {
            let mut number = WordSink { word: 0, position: self.position(), report: self.report() };
            F::write(value, &mut number)?;
            self.put(number.word, const { F::NODE.extent.max as u32 })
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drafted(&mut self) -> Option<&mut [u8]> {
        self.outer.drafted()
    }

    #[inline(always)]
    fn note_key<T, F: Form<T>>(&mut self, value: &T) {
        self.outer.note_key::<T, F>(value);
    }
}

/// Takes bytes from `outer`, and hands out their bits from the lowest up.
#[derive(Debug)]
pub struct LowSource<'a, S> {
    outer: &'a mut S,
    /// The lowest `left` bits, fewer than 8, are the rest of the last byte.
    byte: u64,
    left: u32,
}

impl<'a, S: Source> LowSource<'a, S> {
    /// For so many `bits`, which are whole bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(outer: &'a mut S, bits: u64) -> Outcome<Self> {
        outer.expect(bits)?;
        Ok(Self { outer, byte: 0, left: 0 })
    }
}

impl<S: Source> Source for LowSource<'_, S> {
    type Report = S::Report;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn report(&self) -> S::Report {
        self.outer.report()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&self) -> u64 {
        // The source of fillers stays at 0.
        self.outer.position().saturating_sub(self.left.into())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remaining(&self) -> u64 {
        self.outer.remaining().saturating_add(self.left.into())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, width: u32) -> Outcome<u64> {
        let whole = width.saturating_sub(self.left).next_multiple_of(8);
        let more = self.outer.take(whole)?.unbounded_shl(64 - whole).swap_bytes();
        let all = u128::from(self.byte) | u128::from(more) << self.left;
        (self.byte, self.left) = ((all >> width) as u64, self.left + whole - width);
        Ok(all as u64 & mask(width))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<T, F: Form<T>>(&mut self) -> Outcome<T> {
        if const { matches!(F::NODE.lsb_first.role, LsbRole::Parts) } {
            F::read(self)
        } else if const { matches!(F::NODE.lsb_first.role, LsbRole::Bytes) } {
            self.outer.read::<T, F>()
        } else {
            let (position, report, left) =
                (self.position(), self.report(), const { F::NODE.extent.max as u32 });
            let word = self.take(left)?;
            F::read(&mut WordSource::<S::Report> { word, left, floor: 0, position, report })
        }
    }
}
