//! Structs, flag words, enums and tuples: their parts in wire order, and where each lies.

use super::extent::Extent;
use super::integer::limits;
use super::tree::{Field, Kind, Record, Variant};

/// A stretch of a record on the wire.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Magic(&'static [u8]),
    /// In an extensible record, these and each variant's fields follow their [`Record::extension`].
    Fields(&'static [Field]),
    /// One word that holds these fields.
    FlagWord(&'static [Field]),
    /// The tag, and then the fields of the variant that it names.
    Variants,
    /// The zeros of `pad_to_byte` or `pad_to`.
    Padding,
}

impl Field {
    /// The bits that the field takes in a flag word.
    pub(crate) const fn mask(&self) -> u64 {
        let width = self.layout.extent.max;
        if self.bit < 0 || self.bit > 63 || width > 64 {
            return 0;
        }
        (limits(width as u32, false).1 as u64) << self.bit
    }
}

impl Record {
    /// What is sent, in order, with a gap for each part that this record lacks.
    const fn slots(&self) -> [Option<Part>; 3] {
        let body = match self.kind {
            Kind::Tuple | Kind::Struct => Part::Fields(self.fields),
            Kind::Flags => Part::FlagWord(self.fields),
            Kind::Enum => Part::Variants,
        };
        [
            if self.magic.is_empty() { None } else { Some(Part::Magic(self.magic)) },
            Some(body),
            if self.padding_unit().is_some() { Some(Part::Padding) } else { None },
        ]
    }

    /// What is sent, in order. Everything that reads a record goes by this.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Part> + use<> {
        self.slots().into_iter().flatten()
    }

    /// The declared width of the tag or the flag word; zero in a struct.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn declared_width(&self) -> i128 {
        let magic = self.magic.len() as i128 * 8;
        match (self.kind, self.bits, self.size) {
            (Kind::Flags, Some(bits), _) => bits.saturating_sub(magic),
            (Kind::Flags, _, Some(size)) => size.saturating_mul(8).saturating_sub(magic),
            (Kind::Flags, None, None) | (Kind::Tuple | Kind::Struct | Kind::Enum, ..) => {
                self.tag_bits
            }
        }
    }

    pub(crate) const fn has_sound_width(&self) -> bool {
        self.word_width() as i128 == self.declared_width()
    }

    /// The width of the tag or the flag word, made safe to shift by if `check` will refuse it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn word_width(&self) -> u32 {
        match (self.declared_width(), self.kind) {
            (width @ 1..=64, _) | (width, Kind::Tuple | Kind::Struct) => width as u32,
            (_, Kind::Flags | Kind::Enum) => 64,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn is_word_reversed(&self) -> bool {
        self.little_endian && self.word_width() > 8
    }

    /// How far into the flag word the first of a field's bits is sent.
    #[inline]
    pub(crate) const fn flag_offset(&self, field: &Field) -> u64 {
        let width = self.word_width() as u64;
        let (bit, end) = (field.bit as u64, field.bit as u64 + field.layout.extent.max);
        if self.is_word_reversed() {
            bit / 8 * 8 + (bit / 8 * 8 + 8).saturating_sub(end)
        } else {
            width - end
        }
    }

    /// The bits of the flag word that no field names.
    pub const fn reserved_mask(&self) -> u64 {
        let mut reserved = limits(self.word_width(), false).1 as u64;
        let mut index = 0;
        while index < self.fields.len() {
            reserved &= !self.fields[index].mask();
            index += 1;
        }
        reserved
    }

    pub(crate) const fn fields_of(&self, variant: &Variant) -> &'static [Field] {
        self.fields.split_at(variant.end).0.split_at(variant.first).1
    }

    /// The variant that holds the field at `index`, if this is an enum.
    pub(crate) const fn variant_holding(&self, index: usize) -> Option<&'static Variant> {
        let mut rest = self.bodies;
        while let [variant, later @ ..] = rest {
            if index < variant.end {
                return Some(variant);
            }
            rest = later;
        }
        None
    }

    /// The fields of the struct or variant that holds the one at `index`, and the index of their first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn row_holding(&self, index: usize) -> (&'static [Field], usize) {
        match self.variant_holding(index) {
            Some(variant) => (self.fields_of(variant), variant.first),
            None => (self.fields, 0),
        }
    }

    /// Whether nothing ever follows an enum's tag.
    pub(crate) const fn is_only_a_tag(&self) -> bool {
        self.fields.is_empty() && self.extensible.is_none()
    }

    pub(crate) fn variant_tagged(&self, tag: u64) -> Option<&'static Variant> {
        self.variants.iter().find(|variant| variant.tag == self.tag_in(tag))
    }

    /// The fields that `other` sends after the tag.
    pub(crate) const fn other_body(&self) -> Option<&'static Variant> {
        self.bodies.split_at(self.variants.len()).1.first()
    }

    /// The least and greatest tag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn tag_limits(&self) -> (i128, i128) {
        limits(self.word_width(), self.signed)
    }

    /// The tag that these bits stand for.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn tag_in(&self, word: u64) -> i128 {
        if word as i128 > self.tag_limits().1 {
            word as i128 - (1 << self.word_width())
        } else {
            word as i128
        }
    }

    /// The lengths of all values, or of those of one variant, given by its fields.
    pub(crate) const fn extent(&self, variant: Option<&[Field]>) -> Extent {
        self.padded(self.unpadded_extent(variant))
    }

    /// The same, up to the padding.
    pub(crate) const fn unpadded_extent(&self, variant: Option<&[Field]>) -> Extent {
        let word = if self.has_sound_width() { self.declared_width() as u64 } else { 0 };
        let (slots, mut extent, mut index) = (self.slots(), Extent::EMPTY, 0);
        while index < slots.len() {
            let part = match slots[index] {
                Some(Part::Magic(magic)) => Extent::exactly(magic.len() as u64 * 8),
                Some(Part::Fields(_)) => self.fields_extent(variant),
                Some(Part::FlagWord(_)) => Extent::exactly(word),
                Some(Part::Variants) => Extent::exactly(word).then(self.fields_extent(variant)),
                Some(Part::Padding) | None => Extent::EMPTY,
            };
            extent = extent.then(part);
            index += 1;
        }
        extent
    }

    /// The lengths of the fields, with their length if they have one: of any variant, or of the given one.
    pub(crate) const fn fields_extent(&self, variant: Option<&[Field]>) -> Extent {
        if let Some(extension) = self.extension() {
            return Extent::exactly(extension.width as u64).then(extension.fields_extent());
        }
        if let Some(fields) = variant {
            return in_a_row(fields);
        }
        let ([first, later @ ..], false) = (self.bodies, self.fields.is_empty()) else {
            return in_a_row(self.fields);
        };
        let (mut extent, mut rest) = (in_a_row(self.fields_of(first)), later);
        while let [variant, later @ ..] = rest {
            (extent, rest) = (extent.or(in_a_row(self.fields_of(variant))), later);
        }
        extent
    }
}

const fn in_a_row(mut fields: &[Field]) -> Extent {
    let mut extent = Extent::EMPTY;
    while let [field, rest @ ..] = fields {
        (extent, fields) = (extent.then(field.layout.extent), rest);
    }
    extent
}
