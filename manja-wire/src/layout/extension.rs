//! `extensible`: a length before the fields, so that a reader can step over those that it does not know.

use super::extent::Extent;
use super::integer::Integer;
use super::tree::{Field, Kind, Record};

/// The length that precedes the fields of an extensible struct, or of each variant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extension {
    /// What the fields of any version may take.
    pub(crate) max_bits: u64,
    pub(crate) width: u32,
    pub(crate) reversed: bool,
    pub(crate) whole_bytes: bool,
}

impl Extension {
    /// The greatest `extensible = N`, whose bits a length of 32 bits can count.
    pub(crate) const MOST: i128 = u32::MAX as i128 / 8;

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn length(self) -> Integer {
        Integer { reversed: self.reversed, ..Integer::unsigned(self.width) }
    }

    /// The fields of every version.
    pub(crate) const fn fields_extent(self) -> Extent {
        if self.whole_bytes {
            Extent::bytes_between(0, self.max_bits)
        } else {
            Extent::between(0, self.max_bits)
        }
    }
}

impl Record {
    /// `None` too if `check` will refuse the number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn extension(&self) -> Option<Extension> {
        let Some(bytes @ 0..=Extension::MOST) = self.extensible else { return None };
        let max_bits = 8 * bytes as u64;
        let width = if max_bits < 1 << 8 {
            8
        } else if max_bits < 1 << 16 {
            16
        } else {
            32
        };
        let whole_bytes = !(self.may_be_ragged() || self.padding_unit().is_some());
        Some(Extension { max_bits, width, reversed: self.little_endian && width > 8, whole_bytes })
    }

    /// Whether it has opted out of taking whole bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn may_be_ragged(&self) -> bool {
        self.bit_packed
            || self.bits.is_some()
            || matches!(self.kind, Kind::Enum) && self.tag_bits % 8 != 0
    }

    /// The same declaration with no length, for the sizes of this version alone.
    pub(crate) const fn unextended(&self) -> Self {
        Self { extensible: None, ..*self }
    }

    /// What this version writes for the fields `first..end`, if that is always the same.
    pub const fn written_between(&self, first: usize, end: usize) -> Option<u64> {
        written(self.fields.split_at(end).0.split_at(first).1)
    }

    /// The same for the whole record.
    pub(super) const fn written_bits(&self) -> Option<u64> {
        let (mut fields, mut variants) = (written(self.fields), self.bodies);
        if let [first, ..] = variants {
            fields = written(self.fields_of(first));
        }
        while let [variant, later @ ..] = variants {
            if !matches!((fields, written(self.fields_of(variant))), (Some(one), Some(other)) if one == other)
            {
                return None;
            }
            variants = later;
        }
        let Some(fields) = fields else { return None };
        let length =
            if let Some(extension) = self.extension() { extension.width as u64 } else { 0 };
        let bits = self
            .unextended()
            .unpadded_extent(Some(&[]))
            .max
            .saturating_add(length)
            .saturating_add(fields);
        Some(self.padded(Extent::exactly(bits)).max)
    }
}

const fn written(mut fields: &[Field]) -> Option<u64> {
    let mut sum = 0u64;
    while let [field, rest @ ..] = fields {
        let Some(bits) = field.layout.written_bits else { return None };
        (sum, fields) = (sum.saturating_add(bits), rest);
    }
    Some(sum)
}
