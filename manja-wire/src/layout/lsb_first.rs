//! What each kind of value does inside an `lsb_first` struct, and where it may start there.

use super::extent::Extent;
use super::flaw::{Flaw, flaw};
use super::leaf::Leaf;
use super::tree::{Field, Kind, Layout, Record, Shape};

#[derive(Clone, Copy, Debug)]
pub(crate) struct LsbFirst {
    pub(crate) role: LsbRole,
    /// Bit `n` is set if it may start at bit `n` of a byte.
    starts: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum LsbRole {
    /// The bits that it has anywhere else are one number, which is sent lowest bit first.
    #[default]
    Number,
    /// It has an order of its own, and keeps its bytes as they are.
    Bytes,
    /// Its parts follow each other.
    Parts,
}

impl LsbFirst {
    pub(super) const UNFIT: Self = Self { role: LsbRole::Number, starts: 0 };
    const NUMBER: Self = Self { role: LsbRole::Number, starts: u8::MAX };
    const BYTES: Self = Self { role: LsbRole::Bytes, starts: 1 };
    const NO_PARTS: Self = Self { role: LsbRole::Parts, starts: u8::MAX };

    /// Of any shape but a record.
    pub(super) const fn of(shape: &Shape, extent: Extent) -> Self {
        if !extent.is_fixed() || extent.open {
            return Self::UNFIT;
        }
        match shape {
            Shape::Leaf(leaf) => {
                let keeps_bytes = match leaf {
                    Leaf::Integer(number) => number.reversed,
                    Leaf::Float(number) => number.reversed,
                    Leaf::Quantized(number) => number.index.reversed,
                    Leaf::Address { .. } => true,
                    Leaf::Quaternion(_) | Leaf::UnitVector(_) | Leaf::Codec { .. } => false,
                };
                Self::word(extent.max, keeps_bytes)
            }
            // The exports move plain bytes in one go, and can shift only as many as a number holds.
            Shape::Array { element, len: 9.. }
                if (Layout { converts: false, ..element.copy() }).is_byte() =>
            {
                Self::BYTES
            }
            Shape::Array { element, len } => {
                let (mut all, mut index) = (Self::NO_PARTS, 0);
                while index < *len && index < 8 {
                    all = all.with(element.lsb_first, element.extent.max % 8 * index as u64);
                    index += 1;
                }
                all
            }
            Shape::Reserved(zeros) => Self::zeros(zeros.before)
                .with(zeros.inner.lsb_first, zeros.before)
                .with(Self::zeros(zeros.after), zeros.before % 8 + zeros.inner.extent.max % 8),
            Shape::List(list) if list.ends_in_zeros() => Self::BYTES,
            Shape::List(_)
            | Shape::Option(_)
            | Shape::When(_)
            | Shape::Sized(_)
            | Shape::Record { .. }
            | Shape::Flawed(_) => Self::UNFIT,
        }
    }

    pub(super) const fn of_record(record: &Record, extent: Extent) -> Self {
        if record.lsb_first {
            return Self::BYTES;
        }
        if !record.magic.is_empty()
            || record.extensible.is_some()
            || record.padding_unit().is_some()
        {
            return Self::UNFIT;
        }
        match (record.kind, record.fields) {
            (Kind::Flags, _) | (Kind::Enum, []) => {
                Self::word(extent.max, record.is_word_reversed())
            }
            (Kind::Struct, []) => Self::NUMBER,
            (Kind::Struct, [only])
                if only.checksum.is_none()
                    && !matches!(only.layout.lsb_first.role, LsbRole::Parts) =>
            {
                only.layout.lsb_first
            }
            (Kind::Tuple, mut fields) => {
                let (mut all, mut offset) = (Self::NO_PARTS, 0);
                while let [field, rest @ ..] = fields {
                    all = all.with(field.layout.lsb_first, offset);
                    (offset, fields) = (offset + field.layout.extent.max % 8, rest);
                }
                all
            }
            (Kind::Struct | Kind::Enum, _) => Self::UNFIT,
        }
    }

    const fn word(bits: u64, keeps_bytes: bool) -> Self {
        match bits {
            _ if keeps_bytes => Self::BYTES,
            0..=64 => Self::NUMBER,
            _ => Self::UNFIT,
        }
    }

    /// More than a number holds must be whole bytes, which are the same in either order.
    const fn zeros(bits: u64) -> Self {
        Self::word(bits, bits > 64 && bits % 8 == 0)
    }

    /// With a further part, `offset` bits after the start.
    const fn with(self, part: Self, offset: u64) -> Self {
        Self {
            role: LsbRole::Parts,
            starts: self.starts & part.starts.rotate_right((offset % 8) as u32),
        }
    }
}

impl Record {
    /// What can be wrong with the field at `index` of an `lsb_first` struct.
    pub(crate) const fn check_lsb_first(&self, index: usize) -> Result<(), Flaw> {
        let (earlier, Field { layout, .. }) = (self.fields.split_at(index).0, &self.fields[index]);
        if !layout.extent.is_fixed() || layout.extent.open {
            flaw!(
                "a field of an `lsb_first` struct needs a fixed width, but this takes {} to {} bits; \
                 move it to an outer struct that also holds this one",
                Int(layout.extent.min as i128),
                Int(layout.extent.max as i128),
            );
        }
        if layout.lsb_first.starts == 0 {
            flaw!(
                "this is neither a number of up to 64 bits, nor a type that holds one, nor an array or tuple of those, so `lsb_first` has no order for it; \
                 move it to an outer struct, or start it on a byte and give a struct `lsb_first` too, or a 128-bit number `little_endian`"
            );
        }
        let offset = self.fields_extent(Some(earlier));
        if offset.is_fixed() && layout.lsb_first.starts >> (offset.max % 8) & 1 == 0 {
            flaw!(
                "this holds bytes that keep their own order, and so must start on a byte, but the field starts at bit {} of one; \
                 move it with `reserved_before`, or remove any `little_endian`, which `lsb_first` makes needless",
                Int((offset.max % 8) as i128),
            );
        }
        Ok(())
    }
}
