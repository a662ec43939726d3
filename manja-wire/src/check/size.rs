//! Size assertions, and the rule against hidden padding.

use super::text::Text;
use crate::layout::{Extent, Field, Kind, Layout, Record, Shape};

/// What a declaration says about a size.
#[derive(Clone, Copy)]
pub(super) enum Claim {
    /// `memory` is the type's `size_of`, where the claim is about a whole type.
    Bytes {
        declared: i128,
        memory: Option<usize>,
    },
    Bits(i128),
    AtMost(i128),
    WholeBytes,
    Countable,
}

impl Claim {
    pub(super) const fn holds(self, extent: Extent) -> bool {
        let (min, max) = (extent.min as i128, extent.max as i128);
        match self {
            Self::Bytes { declared, .. } => min == max && max == declared.saturating_mul(8),
            Self::Bits(declared) => min == max && max == declared,
            Self::AtMost(declared) => max <= declared.saturating_mul(8),
            Self::WholeBytes => extent.is_whole_bytes(),
            Self::Countable => extent.max < u64::MAX,
        }
    }

    /// Says how the claim fails, and what to write.
    pub(super) const fn refute(self, extent: Extent, text: &mut Text) {
        match self {
            Self::Bytes { declared, .. } => declaration(text, "size", declared, extent),
            Self::Bits(declared) => declaration(text, "bits", declared, extent),
            Self::AtMost(declared) => declaration(text, "max_size", declared, extent),
            Self::WholeBytes => {
                text.push("a value takes ");
                lengths(text, extent);
                text.push(if extent.is_fixed() {
                    ", which is not whole bytes"
                } else {
                    ", which is not always whole bytes"
                });
                return whole_byte_mends(text, extent);
            }
            Self::Countable => {
                return text.push("its largest value takes 2^64 bits or more; lower a `max_len`");
            }
        }
        match self {
            Self::AtMost(_) => mend(
                text,
                "lower a `max_len`, narrow a field, or write `max_size = ",
                extent.max.div_ceil(8),
            ),
            _ if !extent.is_fixed() => {
                mend(text, "for a size that varies, write `max_size = ", extent.max.div_ceil(8))
            }
            Self::Bytes { .. } if !extent.is_whole_bytes() => whole_byte_mends(text, extent),
            Self::Bytes { .. } => {
                mend(text, "change the fields, or write `size = ", extent.max / 8)
            }
            _ => mend(text, "change the fields, or write `bits = ", extent.max),
        }
        if let Self::Bytes { declared, memory: Some(memory) } = self
            && declared == memory as i128
        {
            text.push("\n");
            text.count(declared, "byte");
            text.push(" is its size in memory (`size_of`), which counts padding and unused bits; the wire has neither");
        }
    }
}

const fn declaration(text: &mut Text, attribute: &str, declared: i128, extent: Extent) {
    text.push("declared with `");
    text.push(attribute);
    text.push(" = ");
    text.integer(declared);
    text.push("`, but it takes ");
    lengths(text, extent);
    if extent.is_whole_bytes() || !extent.is_fixed() {
        text.push(" (");
        span(text, extent.min.div_ceil(8), extent.max.div_ceil(8), "byte");
        text.push(")");
    }
}

const fn mend(text: &mut Text, advice: &str, value: u64) {
    text.push("; ");
    text.push(advice);
    text.integer(value as i128);
    text.push("`");
}

const fn whole_byte_mends(text: &mut Text, extent: Extent) {
    if extent.residues.is_power_of_two() {
        text.push("; add `reserved_after = ");
        text.integer(8 - extent.residues.trailing_zeros() as i128);
        text.push("` to a field");
    } else {
        text.push("; make each part whole with `reserved_before` or `reserved_after` (an `Option` needs `reserved_before = 7`)");
    }
    text.push(", or put `pad_to_byte` on the type to end it with zero bits, or `bit_packed` to let it nest without gaps");
}

const fn span(text: &mut Text, min: u64, max: u64, noun: &str) {
    if min != max {
        text.integer(min as i128);
        text.push(" to ");
    }
    text.count(max as i128, noun);
}

const fn lengths(text: &mut Text, extent: Extent) {
    span(text, extent.min, extent.max, "bit");
}

const fn row(text: &mut Text, name: &str, extent: Extent) {
    text.push("\n  ");
    text.push(name);
    text.push(": ");
    lengths(text, extent);
}

/// Lists the magic, the tag and each of `fields` with its width.
pub(super) const fn list_widths(text: &mut Text, record: &Record, mut fields: &[Field]) {
    if !record.magic.is_empty() {
        row(text, "(magic)", Extent::exactly(record.magic.len() as u64 * 8));
    }
    if matches!(record.kind, Kind::Enum) {
        row(text, "(tag)", Extent::exactly(record.tag_bits as u64));
    }
    while let [field, rest @ ..] = fields {
        row(text, field.name, field.layout.extent);
        fields = rest;
    }
}

/// Lists a struct's fields, or an enum's variants and their fields.
pub(super) const fn list_parts(text: &mut Text, layout: &Layout) {
    let Shape::Record(record) = layout.shape else { return };
    if !matches!(record.kind, Kind::Enum) {
        return list_widths(text, record, record.fields);
    }
    let mut variants = record.variants;
    while let [variant, rest @ ..] = variants {
        let mut fields = record.fields_of(variant);
        row(text, variant.name, record.padded(record.extent_with(fields)));
        text.push(" with the tag");
        while let [field, rest @ ..] = fields {
            text.push("\n    ");
            text.push(field.name);
            text.push(": ");
            lengths(text, field.layout.extent);
            fields = rest;
        }
        variants = rest;
    }
}
