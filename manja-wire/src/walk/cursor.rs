//! The walk's source. It can step over bits, be read twice, and end anywhere.

use crate::bits::{Outcome, Recorder, Source, Stored, mask};
use crate::rule::Given;

/// Bits as they were sent.
#[derive(Clone, Copy, Default)]
pub(crate) struct Raw {
    /// The last 128 of them.
    pub(crate) bits: u128,
    pub(crate) width: u64,
}

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    at: u64,
    end: u64,
    /// Added to `at`, it gives the position in the packet.
    origin: u64,
    recorder: &'a Recorder,
    /// What has been taken since this was last cleared.
    pub(super) raw: Raw,
    pub(super) given: Given,
    /// Where the fields of the `lsb_first` struct that it is in begin.
    pub(super) lsb_start: Option<u64>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(bytes: &'a [u8], recorder: &'a Recorder) -> Self {
        Self {
            bytes,
            at: 0,
            end: 8 * bytes.len() as u64,
            origin: 0,
            recorder,
            raw: Raw::default(),
            given: Given::NONE,
            lsb_start: None,
        }
    }

    /// On the `width` bits from bit `lowest` of a flag word up, which are sent at `position`.
    pub(super) fn in_word(
        &self,
        word: &'a [u8; 8],
        lowest: u64,
        width: u64,
        position: u64,
    ) -> Self {
        let (at, end) = (64 - lowest - width, 64 - lowest);
        Self {
            bytes: word,
            at,
            end,
            origin: position.wrapping_sub(at),
            lsb_start: None,
            ..self.clone()
        }
    }

    /// All its bytes, which include those that it has passed.
    pub(super) fn stored(&self) -> Stored<'a> {
        Stored { bytes: self.bytes, skip: 0, start: self.origin }
    }

    /// Takes a number of an `lsb_first` struct whose fields begin at `start`.
    pub(super) fn take_low_first(&mut self, start: u64, width: u64) -> Outcome<[u8; 8]> {
        let (stored, first) = (self.stored(), self.position() - start);
        self.skip(width)?;
        let bit = |at: u64| stored.bits(start + (at ^ 7), 1) << (at - first);
        Ok((first..first + width).map(bit).sum::<u64>().to_be_bytes())
    }

    #[inline]
    pub(super) fn skip(&mut self, bits: u64) -> Outcome {
        self.expect(bits)?;
        self.at += bits;
        Ok(())
    }

    /// Steps over `bits`, and returns a cursor on just those.
    pub(super) fn split_off(&mut self, bits: u64) -> Outcome<Self> {
        let start = self.at;
        self.skip(bits)?;
        Ok(Self { at: start, end: self.at, ..self.clone() })
    }
}

impl<'a> Source for Cursor<'a> {
    type Report = &'a Recorder;

    fn report(&self) -> &'a Recorder {
        self.recorder
    }

    #[inline]
    fn position(&self) -> u64 {
        self.origin.wrapping_add(self.at)
    }

    #[inline]
    fn remaining(&self) -> u64 {
        self.end - self.at
    }

    fn given(&self) -> Given {
        self.given
    }

    fn take(&mut self, width: u32) -> Outcome<u64> {
        let first = (self.at / 8) as usize;
        self.skip(width.into())?;
        let touched = &self.bytes[first..self.at.div_ceil(8) as usize];
        let word = touched.iter().fold(0u128, |word, &byte| word << 8 | u128::from(byte));
        let bits = (word >> (self.at.wrapping_neg() % 8)) as u64 & mask(width);
        self.raw = Raw {
            bits: self.raw.bits << width | u128::from(bits),
            width: self.raw.width + u64::from(width),
        };
        Ok(bits)
    }
}
