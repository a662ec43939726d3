//! `pad_to_byte` and `pad_to`: the zeros that end a record.

use super::extent::Extent;
use super::tree::Record;

impl Record {
    /// The greatest `pad_to = N`.
    pub(crate) const MOST_PADDING: i128 = 1 << 16;

    /// The bits that each value is made a multiple of. It is `None` too if `check` will refuse the number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn padding_unit(&self) -> Option<u64> {
        match self.pad_to {
            Some(bytes @ 1..=Self::MOST_PADDING) => Some(8 * bytes as u64),
            None if self.pad_to_byte => Some(8),
            Some(_) | None => None,
        }
    }

    pub(crate) const fn has_sound_padding(&self) -> bool {
        self.pad_to.is_none() || self.padding_unit().is_some()
    }

    /// The zeros that end a value whose other bits lie from `start` to `end`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn padding_between(&self, start: u64, end: u64) -> u64 {
        let Some(unit) = self.padding_unit() else { return 0 };
        (unit - end.wrapping_sub(start) % unit) % unit
    }

    /// Whether values of these lengths may need any zeros.
    pub(crate) const fn may_pad(&self, unpadded: Extent) -> bool {
        matches!(self.padding_unit(), Some(unit) if !unpadded.is_multiple_of(unit))
    }

    pub(crate) const fn padded(&self, unpadded: Extent) -> Extent {
        if let Some(unit) = self.padding_unit() { unpadded.padded_to(unit) } else { unpadded }
    }
}
