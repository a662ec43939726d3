//! Writes and reads the bits of a packet.

use super::codes::{Code, Scale};
use crate::bits::mask;

/// Writes bits. Those that do not fit are only counted.
#[derive(Default)]
pub(crate) struct Output<'a> {
    bytes: &'a mut [u8],
    stored: usize,
    /// The lowest `pending` bits, fewer than 32, are not stored yet.
    word: u64,
    pending: u32,
}

impl<'a> Output<'a> {
    /// The bytes at the end of the buffer that only serve to store whole words.
    pub(crate) const SLACK: usize = 4;

    pub(crate) fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, stored: 0, word: 0, pending: 0 }
    }

    #[inline(always)]
    pub(crate) fn position(&self) -> u64 {
        self.stored as u64 * 8 + u64::from(self.pending)
    }

    /// The bits that still fit.
    pub(crate) fn room(&self) -> u64 {
        (8 * (self.bytes.len() - Self::SLACK) as u64).saturating_sub(self.position())
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, Code { value, width }: Code) {
        if width > 32 {
            self.put_short(value >> 32, width - 32);
            self.put_short(value & mask(32), 32);
        } else {
            self.put_short(value, width);
        }
    }

    pub(crate) fn put_bit(&mut self, bit: bool) {
        self.put_short(bit.into(), 1);
    }

    #[inline(always)]
    fn put_short(&mut self, value: u64, width: u32) {
        self.word = self.word << width | value;
        self.pending += width;
        if self.pending >= 32 {
            self.pending -= 32;
            if let Some(room) = self.bytes.get_mut(self.stored..self.stored + 4) {
                room.copy_from_slice(&((self.word >> self.pending) as u32).to_be_bytes());
            }
            self.stored += 4;
        }
    }

    /// Fills the last byte with zeros, and adds `tail`. Returns the length in bytes, if all has fitted.
    pub(crate) fn finish(mut self, tail: &[u8]) -> Option<usize> {
        let (len, room) = (self.position().div_ceil(8) as usize, self.bytes.len() - Self::SLACK);
        self.put_short(0, 32 - self.pending);
        self.bytes[..room].get_mut(len..len + tail.len())?.copy_from_slice(tail);
        Some(len + tail.len())
    }
}

/// Reads bits. Past the end there are zeros, which `rest` then refuses.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    bytes: &'a [u8],
    /// The last eight bytes, or all if there are fewer, at the low end.
    last: u64,
    at: u64,
}

impl<'a> Input<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        let fold = || bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        Self {
            bytes,
            last: bytes.last_chunk().map_or_else(fold, |word| u64::from_be_bytes(*word)),
            at: 0,
        }
    }

    /// At least 57 bits, from the top down.
    #[inline(always)]
    fn peek(&self) -> u64 {
        let byte = (self.at / 8) as usize;
        match self.bytes.get(byte..byte + 8) {
            Some(word) => {
                u64::from_be_bytes(word.try_into().expect("eight bytes")) << (self.at % 8)
            }
            None => self.last.unbounded_shl(64 - self.remaining() as u32),
        }
    }

    /// Up to 56 bits.
    #[inline(always)]
    pub(crate) fn take(&mut self, width: u32) -> u64 {
        let value = self.peek() >> 1 >> (63 - width);
        self.at += u64::from(width);
        value
    }

    #[inline(always)]
    pub(crate) fn take_bit(&mut self) -> bool {
        self.take(1) == 1
    }

    #[inline(always)]
    pub(crate) fn peek_bit(&self) -> bool {
        self.peek() >> 63 == 1
    }

    /// Takes the zeros before the next 1, and that 1. Returns how many the zeros are, if at most `most`.
    #[inline(always)]
    pub(crate) fn take_unary(&mut self, most: u32) -> Option<u32> {
        let zeros = Some(self.peek().leading_zeros()).filter(|&zeros| zeros <= most)?;
        self.at += u64::from(zeros + 1);
        Some(zeros)
    }

    #[inline(always)]
    pub(crate) fn take_scaled(&mut self, scale: Scale) -> u32 {
        let (word, Scale { order, width }) = (self.peek(), scale);
        if scale.is_raw() {
            self.at += u64::from(width);
            return (word >> (64 - width)) as u32;
        }
        if word >> 63 == 1 {
            self.at += u64::from(order + 1);
            return ((word ^ 1 << 63) >> (63 - order)) as u32;
        }
        let zeros = (word | 1 << (63 - (width - order))).leading_zeros();
        let length = 2 * zeros + order;
        if length > 56 {
            self.at += u64::from(zeros);
            return self.take(zeros + order) as u32;
        }
        self.at += u64::from(length);
        (word >> (64 - length)) as u32
    }

    #[inline(always)]
    pub(crate) fn take_count(&mut self) -> u32 {
        let word = self.peek();
        if word >> 63 == 0 {
            self.at += 1;
            return 0;
        }
        let below = (word >> 58) as u32 % 32;
        self.at += u64::from(6 + below);
        ((word << 5 | 1 << 63) >> (63 - below)) as u32
    }

    /// The bits that are left.
    pub(crate) fn remaining(&self) -> u64 {
        (8 * self.bytes.len() as u64).saturating_sub(self.at)
    }

    /// Whether more bits have been taken than there are.
    #[inline(always)]
    pub(crate) fn has_overrun(&self) -> bool {
        self.at > 8 * self.bytes.len() as u64
    }

    /// Whether only the zeros that fill the last byte are left.
    #[inline(always)]
    pub(crate) fn is_finished(&self) -> bool {
        self.remaining() < 8 && self.peek() == 0
    }

    /// The whole bytes that are left, if the input was long enough and the last byte's filling is zero.
    pub(crate) fn rest(mut self) -> Option<&'a [u8]> {
        let filling = self.take(self.at.wrapping_neg() as u32 % 8);
        self.bytes.get((self.at / 8) as usize..).filter(|_| filling == 0)
    }
}
