//! What can be wrong with a field, a variant, a tag or a flag word.

use crate::layout::integer::{reverses, width_for};
use crate::layout::{
    Extension, Field, Flaw, Integer, Kind, Leaf, Meaning, Record, Shape, Variant, flaw, sound,
};

pub(super) const fn field(record: &Record, index: usize) -> Result<(), Flaw> {
    let layout = record.fields[index].layout;
    if layout.poisoned {
        layout.soundness()
    } else if matches!(record.kind, Kind::Flags) {
        flag(record, index)
    } else if let Some(checksum) = record.fields[index].checksum {
        sound!(record.check_checksum(index, checksum));
        if record.lsb_first { record.check_lsb_first(index) } else { Ok(()) }
    } else if record.lsb_first {
        record.check_lsb_first(index)
    } else if record.fields[index].computed {
        computed(record, index)
    } else if layout.extent.open {
        nothing_follows(record, index)
    } else if record.fields[index].default.is_some() {
        default(record, index)
    } else {
        Ok(())
    }
}

const fn computed(record: &Record, index: usize) -> Result<(), Flaw> {
    let layout = record.fields[index].layout;
    if layout.extent.open {
        return nothing_follows(record, index);
    }
    if layout.packed_bits().is_none() && !layout.extent.residues.is_power_of_two() {
        flaw!(
            "room is left for a `computed` field before its length is known, and grows only by whole bytes, but this takes {} to {} bits; \
             give its type `pad_to_byte`",
            Int(layout.extent.min as i128),
            Int(layout.extent.max as i128),
        );
    }
    Ok(())
}

pub(super) const fn padding(record: &Record) -> Result<(), Flaw> {
    if let (Some(bytes), false) = (record.pad_to, record.has_sound_padding()) {
        flaw!(
            "`pad_to = {}` is the bytes that each value is made a multiple of; write 1 to {}",
            Int(bytes),
            Int(Record::MOST_PADDING),
        );
    }
    Ok(())
}

const fn default(record: &Record, index: usize) -> Result<(), Flaw> {
    let extent = record.fields[index].layout.extent;
    if extent.min == 0 && extent.max > 0 {
        flaw!(
            "this can take zero bits, and would then be mistaken for its `default`; make it an `Option`, which always sends a bit"
        );
    }
    let end = if let Some(variant) = record.variant_holding(index) {
        variant.end
    } else {
        record.fields.len()
    };
    let mut next = index + 1;
    while next < end && record.fields[next].default.is_none() {
        if record.fields[next].layout.extent.max > 0 {
            flaw!(
                "`default` is for the last fields, which an older writer lacks, but `{}` follows and has none; \
                 give it one too, or move this field after it",
                Text(record.fields[next].name),
            );
        }
        next += 1;
    }
    Ok(())
}

pub(super) const fn extension(record: &Record) -> Result<(), Flaw> {
    if let (Some(bytes), None) = (record.extensible, record.extension()) {
        flaw!(
            "`extensible = {}` is the most bytes that the fields of any version may take; write 0 to {}",
            Int(bytes),
            Int(Extension::MOST),
        );
    }
    Ok(())
}

const fn nothing_follows(record: &Record, index: usize) -> Result<(), Flaw> {
    if record.extensible.is_some() {
        flaw!(
            "this runs to the end of the input (`until_end`), so no later version of an `extensible` type could add a field; \
             remove `until_end` to send a count"
        );
    }
    let (siblings, end) = match record.variant_holding(index) {
        Some(variant) => (record.fields_of(variant), variant.end),
        None => (record.fields, record.fields.len()),
    };
    let mut next = index + 1;
    while next < end {
        if record.fields[next].layout.extent.max > 0 {
            flaw!(
                "this runs to the end of the input (`until_end`), so nothing may follow it, but `{}` does; \
                 move it last, or remove `until_end` to send a count",
                Text(record.fields[next].name),
            );
        }
        next += 1;
    }
    if record.may_pad(record.unpadded_extent(Some(siblings))) {
        if record.pad_to.is_some() {
            flaw!(
                "this runs to the end of the input (`until_end`), so a reader would take the zeros of `pad_to` for more of it; \
                 give it a `count` or `byte_len`, or remove `pad_to`"
            );
        }
        flaw!(
            "this runs to the end of the input (`until_end`), so the bits of `pad_to_byte` cannot follow it; \
             align it with `reserved_before`, or write `bit_packed` instead"
        );
    }
    Ok(())
}

const fn flag(record: &Record, index: usize) -> Result<(), Flaw> {
    let field = &record.fields[index];
    let extent = field.layout.extent;
    if !extent.is_fixed() || extent.open {
        flaw!(
            "a field of a flag word needs a fixed width, but this takes {} to {} bits; move it out of the `flags` struct",
            Int(extent.min as i128),
            Int(extent.max as i128)
        );
    }
    if field.layout.fills_in {
        flaw!(
            "a flag word is built in one go, but this holds a `computed` or `checksum` field; move it out of the `flags` struct"
        );
    }
    if record.broken || !record.has_sound_width() {
        return Ok(());
    }
    let width = record.declared_width();
    if field.bit < 0 || field.bit >= width || field.bit + extent.max as i128 > width {
        flaw!(
            "`bit = {}` with a width of {} does not fit the {}-bit word, whose bits are 0 to {}; \
             move or narrow the field, or widen the word",
            Int(field.bit),
            Int(extent.max as i128),
            Int(width),
            Int(width - 1),
        );
    }
    let mut earlier: &[Field] = record.fields.split_at(index).0;
    while let [other, rest @ ..] = earlier {
        let shared = other.mask() & field.mask();
        if shared != 0 && other.bit + other.layout.extent.max as i128 <= width {
            flaw!(
                "bit {} already belongs to `{}` (`bit = {}`, width {}); give one of them another `bit`, or narrow it with `bits`",
                Int(shared.trailing_zeros() as i128),
                Text(other.name),
                Int(other.bit),
                Int(other.layout.extent.max as i128),
            );
        }
        earlier = rest;
    }
    Ok(())
}

/// The width of the tag or the flag word.
pub(super) const fn word(record: &Record) -> Result<(), Flaw> {
    let flags = matches!(record.kind, Kind::Flags);
    if record.broken {
        return Ok(());
    }
    if !record.has_sound_width() && flags {
        flaw!(
            "a flag word takes 1 to 64 bits, but this one is declared with {}; change its `size` or `bits`, or split it in two",
            Int(record.declared_width())
        );
    }
    if !record.has_sound_width() {
        flaw!(
            "a tag of {} bits cannot be sent; write `tag_bits` from 1 to 64",
            Int(record.tag_bits)
        );
    }
    sound!(reverses(
        record.little_endian,
        record.word_width(),
        if flags { "a flag word" } else { "a tag" }
    ));
    Ok(())
}

pub(super) const fn tag(record: &Record, index: usize) -> Result<(), Flaw> {
    let tag = record.variants[index].tag;
    if tag == Variant::UNTAGGED || !record.has_sound_width() {
        return Ok(());
    }
    let (least, greatest) = record.tag_limits();
    if tag < 0 && !record.signed {
        flaw!(
            "the tag {} is negative; add a signed `#[repr(i8)]` or its kin, or write `#[wire(tag = N)]` with 0 to {}",
            Int(tag),
            Int(greatest)
        );
    }
    if tag < least || tag > greatest {
        flaw!(
            "the tag {} does not fit {} bits, which hold {} to {}; change it, or write `tag_bits = {}`",
            Int(tag),
            Int(record.tag_bits),
            Int(least),
            Int(greatest),
            Int(if tag < 0 { width_for(tag, 0) } else { width_for(-(record.signed as i128), tag) }
                as i128),
        );
    }
    let mut earlier = 0;
    while record.repeats_tags && earlier < index {
        if record.variants[earlier].tag == tag {
            flaw!(
                "the tag {} already belongs to `{}`; give each variant its own",
                Int(tag),
                Text(record.variants[earlier].name)
            );
        }
        earlier += 1;
    }
    Ok(())
}

pub(super) const fn other(record: &Record) -> Result<(), Flaw> {
    let Some(other) = record.other else { return Ok(()) };
    if record.broken || !record.has_sound_width() {
        return Ok(());
    }
    if let Shape::Leaf(Leaf::Integer(Integer { meaning: Meaning::Number, signed, width, .. })) =
        other.holder.layout.shape
        && signed == record.signed
        && width as i128 >= record.tag_bits
    {
        return Ok(());
    }
    let enough = if record.tag_bits < 8 { 8 } else { (record.tag_bits as u32).next_power_of_two() };
    flaw!(
        "`other` keeps any tag of {} bits, so it must hold {} integer at least that wide; write `{}{}`",
        Int(record.tag_bits),
        Text(if record.signed { "a signed" } else { "an unsigned" }),
        Text(if record.signed { "i" } else { "u" }),
        Int(enough as i128),
    )
}

pub(super) const fn stream_id(record: &Record) -> Result<(), Flaw> {
    if let Some(id) = record.stream_id
        && (id < 0 || id > u32::MAX as i128)
    {
        flaw!(
            "`stream_id = {}` does not fit the 32 bits that a stream carries; write a number from 0 to 4294967295",
            Int(id)
        );
    }
    Ok(())
}
