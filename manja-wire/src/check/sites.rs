//! The derive calls [`check`] once for each place where a mistake can be, under that place's span.

use super::message::Message;
use super::parts;
use super::size::{self, Claim};
use crate::layout::{Arg, Field, Flaw, Layout, Record};

/// A place in a declaration.
#[derive(Clone, Copy, Debug)]
pub enum Site {
    /// A field, counted across variants.
    Field(usize),
    /// A variant's tag and size.
    Variant(usize),
    /// The `other` variant.
    Other,
    /// The width of the tag or flag word.
    Word,
    /// `size`, with the type's size in memory.
    Size(usize),
    /// `bits`.
    Bits,
    /// `max_size`.
    MaxSize,
    /// `fingerprint`.
    Fingerprint,
    /// `stream_id`.
    StreamId,
    /// `extensible`.
    Extensible,
    /// `pad_to`.
    PadTo,
    /// What holds for every type, with no attribute.
    Type,
}

enum Mistake {
    Flaw(Flaw),
    TypeSize(Claim),
    /// Of this version's fields alone.
    ExtensionSize(Claim),
    VariantSize(Claim, &'static [Field]),
}

/// Fails the build if there is a mistake at `site`.
#[track_caller]
pub const fn check(record: &Record, layout: &Layout, site: Site) {
    if find(record, layout, site).is_some() {
        let mut message = Message::new();
        describe(record, layout, site, &mut message);
        panic!("{}", message.as_str());
    }
}

/// [`check`] for `sites[index]` of a generic type. All its checks share one constant, which can fail only once,
/// so the first mistake also tells of the others.
#[track_caller]
pub const fn check_instance(record: &Record, layout: &Layout, sites: &[Site], index: usize) {
    let (site, later) = (sites[index], sites.split_at(index + 1).1);
    if find(record, layout, site).is_some() {
        let mut message = Message::new();
        describe(record, layout, site, &mut message);
        let mut rest = later;
        while let [site, later @ ..] = rest {
            if find(record, layout, *site).is_some() {
                message.push("\n");
                describe(record, layout, *site, &mut message);
            }
            rest = later;
        }
        panic!("{}", message.as_str());
    }
}

const fn find(record: &Record, layout: &Layout, site: Site) -> Option<Mistake> {
    let outcome = match site {
        Site::Field(index) => parts::field(record, index),
        Site::Variant(index) => parts::tag(record, index),
        Site::Other => parts::other(record),
        Site::Word => parts::word(record),
        Site::Extensible => parts::extension(record),
        Site::PadTo => parts::padding(record),
        Site::StreamId => parts::stream_id(record),
        _ => Ok(()),
    };
    match outcome {
        Err(flaw) => Some(Mistake::Flaw(flaw)),
        // A variant's size does not depend on the mistakes of other variants.
        Ok(()) if layout.poisoned && !matches!(site, Site::Variant(_)) => None,
        Ok(()) if matches!(site, Site::Field(_)) => None,
        Ok(()) => wrong_assertion(layout, record, site),
    }
}

const fn wrong_assertion(layout: &Layout, record: &Record, site: Site) -> Option<Mistake> {
    let claim = match (site, record) {
        (Site::Variant(index), _) => {
            let variant = &record.variants[index];
            return wrong_variant_size(record, variant.size, record.fields_of(variant));
        }
        (Site::Other, Record { other: Some(other), .. }) => {
            let fields =
                if let Some(body) = record.other_body() { record.fields_of(body) } else { &[] };
            return wrong_variant_size(record, other.size, fields);
        }
        (Site::Size(memory), &Record { size: Some(declared), .. }) => {
            Claim::Bytes { declared, memory: Some(memory) }
        }
        (Site::Bits, &Record { bits: Some(declared), .. }) => Claim::Bits(declared),
        (Site::MaxSize, &Record { max_size: Some(declared), .. }) => Claim::AtMost(declared),
        (Site::Fingerprint, &Record { fingerprint: Some(declared), .. })
            if declared != layout.fingerprint as i128 =>
        {
            let template = "the fingerprint is now {}, not the declared {}, so the wire or a name on it has changed; \
                            if that is meant, and every peer will be updated, write `fingerprint = {}`";
            let present = Arg::Hex(layout.fingerprint);
            return Some(Mistake::Flaw(Flaw::new(
                template,
                &[present, Arg::Hex(declared as u64), present],
            )));
        }
        (Site::Extensible, _) => return wrong_extension(record),
        (Site::Type, _) if !Claim::Countable.holds(layout.extent) => Claim::Countable,
        // A field whose width varies has said so.
        (Site::Type, _) if record.lsb_first && !layout.extent.is_fixed() => return None,
        (Site::Type, _)
            if record.lsb_first && needs_whole_bytes(record) && !layout.extent.is_whole_bytes() =>
        {
            let template = "an `lsb_first` struct takes whole bytes, but this one takes {} bits; \
                            add `reserved_after = {}` to a field, or put `pad_to_byte` on the type";
            let bits = layout.extent.max as i128;
            return Some(Mistake::Flaw(Flaw::new(
                template,
                &[Arg::Int(bits), Arg::Int(8 - bits % 8)],
            )));
        }
        (Site::Type, _) if needs_whole_bytes(record) => Claim::WholeBytes,
        _ => return None,
    };
    if claim.holds(layout.extent) { None } else { Some(Mistake::TypeSize(claim)) }
}

const fn wrong_extension(record: &Record) -> Option<Mistake> {
    let Some(extension) = record.extension() else { return None };
    let own = record.unextended().fields_extent(None);
    if own.open {
        // The field has said so.
        return None;
    }
    let room = Claim::Room(extension.max_bits / 8);
    if !room.holds(own) {
        Some(Mistake::ExtensionSize(room))
    } else if extension.whole_bytes && !own.is_whole_bytes() {
        Some(Mistake::ExtensionSize(Claim::WholeBytes))
    } else {
        None
    }
}

const fn wrong_variant_size(
    record: &Record,
    size: Option<i128>,
    fields: &'static [Field],
) -> Option<Mistake> {
    let (Some(declared), false, true) = (size, record.broken, record.has_sound_width()) else {
        return None;
    };
    if record.extensible.is_some() {
        let template = "a variant of an `extensible` enum has no one size, since other versions may have other fields; remove `size`";
        return Some(Mistake::Flaw(Flaw::new(template, &[])));
    }
    let mut rest = fields;
    while let [field, later @ ..] = rest {
        if field.layout.poisoned {
            return None;
        }
        rest = later;
    }
    let claim = Claim::Bytes { declared, memory: None };
    if claim.holds(record.extent(Some(fields))) {
        None
    } else {
        Some(Mistake::VariantSize(claim, fields))
    }
}

/// A wrong `size` already reports ragged bits, so that one mistake gives one error.
const fn needs_whole_bytes(record: &Record) -> bool {
    let mut variants = record.variants;
    while let [variant, rest @ ..] = variants {
        let extent = record.unpadded_extent(Some(record.fields_of(variant)));
        if variant.size.is_some() && !extent.is_whole_bytes() {
            return false;
        }
        variants = rest;
    }
    (record.lsb_first || !record.may_be_ragged()) && record.size.is_none()
}

const fn describe(record: &Record, layout: &Layout, site: Site, message: &mut Message) {
    let Some(mistake) = find(record, layout, site) else { return };
    match (site, record.other) {
        (Site::Field(index), _) => match record.variant_holding(index) {
            Some(variant) => {
                message.subject(&[record.name, variant.name, record.fields[index].name])
            }
            None => message.subject(&[record.name, record.fields[index].name]),
        },
        (Site::Variant(index), _) => message.subject(&[record.name, record.variants[index].name]),
        (Site::Other, Some(other)) => message.subject(&[record.name, other.name]),
        _ => message.subject(&[record.name]),
    }
    match mistake {
        Mistake::Flaw(flaw) => message.flaw(&flaw),
        Mistake::TypeSize(claim) => {
            claim.refute(layout.extent, message);
            size::list_parts(message, record);
        }
        Mistake::ExtensionSize(claim) => {
            claim.refute(record.unextended().fields_extent(None), message);
            size::list_parts(message, &record.unextended());
        }
        Mistake::VariantSize(claim, fields) => {
            claim.refute(record.extent(Some(fields)), message);
            size::list_widths(message, record, fields);
        }
    }
}
