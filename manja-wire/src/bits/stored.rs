//! Bits in memory, which can be looked at in any order.

use super::word::mask;
use crate::sum::Digest;

/// Some bytes, in which the bit at position `start` is bit `skip` of the first.
#[derive(Clone, Copy, Debug)]
pub struct Stored<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) skip: u32,
    pub(crate) start: u64,
}

impl<'a> Stored<'a> {
    /// Position 0 is the first bit of `bytes`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn whole(bytes: &'a [u8]) -> Self {
        Self { bytes, skip: 0, start: 0 }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn offset(&self, position: u64) -> u64 {
        position.wrapping_sub(self.start) + u64::from(self.skip)
    }

    /// The `width` bits at `position`, at most 64.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn bits(&self, position: u64, width: u32) -> u64 {
        let (first, spare) = (self.offset(position) / 8, self.offset(position) % 8);
        let len = (spare as u32 + width).div_ceil(8);
        let touched = &self.bytes[first as usize..][..len as usize];
        let word = touched.iter().fold(0u128, |word, &byte| word << 8 | u128::from(byte));
        (word >> (8 * len - spare as u32 - width)) as u64 & mask(width)
    }

    /// Adds the whole bytes from `from` to `to` to `digest`, at once if they are aligned.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add_to(&self, digest: &mut Digest<'_>, from: u64, to: u64) {
        if self.offset(from) % 8 == 0 {
            let (first, end) = ((self.offset(from) / 8) as usize, (self.offset(to) / 8) as usize);
            digest.update(&self.bytes[first..end]);
        } else {
            for at in (from..to).step_by(8) {
                digest.update(&[self.bits(at, 8) as u8]);
            }
        }
    }
}
