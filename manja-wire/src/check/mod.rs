//! Turns the mistakes in a declaration into compile errors.
//!
//! The derive calls [`check`] once for each place where a mistake can be, under that place's span.

mod parts;
mod size;
mod text;

use size::Claim;
use text::Text;

use crate::layout::{self, Arg, Field, Flaw, Kind, Layout, Record, Shape};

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
    /// What holds for every type, with no attribute.
    Type,
}

enum Mistake {
    Flaw(Flaw),
    TypeSize(Claim),
    VariantSize(Claim, &'static [Field]),
}

/// Fails the build if there is a mistake at `site`.
#[track_caller]
pub const fn check(layout: &Layout, site: Site) {
    if find(layout, site).is_some() {
        let mut text = Text::new();
        describe(layout, site, &mut text);
        panic!("{}", text.as_str());
    }
}

/// [`check`] for `sites[index]` of a generic type. All its checks share one constant, which can fail only once,
/// so the first mistake also tells of the others.
#[track_caller]
pub const fn check_instance(layout: &Layout, sites: &[Site], index: usize) {
    let (site, later) = (sites[index], sites.split_at(index + 1).1);
    if find(layout, site).is_some() {
        let mut text = Text::new();
        describe(layout, site, &mut text);
        let mut rest = later;
        while let [site, later @ ..] = rest {
            if find(layout, *site).is_some() {
                text.push("\n");
                describe(layout, *site, &mut text);
            }
            rest = later;
        }
        panic!("{}", text.as_str());
    }
}

/// What `assert_wire_size!` calls.
#[track_caller]
pub const fn assert_size(layout: &Layout, name: &str, declared: i128, memory: usize) {
    let claim = Claim::Bytes { declared, memory: Some(memory) };
    if !layout.poisoned && !claim.holds(layout.extent) {
        let mut text = Text::new();
        subject(&mut text, &[name]);
        claim.refute(layout.extent, &mut text);
        size::list_parts(&mut text, layout);
        panic!("{}", text.as_str());
    }
}

/// Checks a type that no derived type holds, such as an array that is packed by itself.
#[track_caller]
pub(crate) const fn root(layout: &'static Layout) -> &'static Layout {
    if let Err(flaw) = layout.soundness() {
        fail(layout, &flaw);
    }
    layout
}

#[track_caller]
pub(crate) const fn fixed_size(layout: &Layout) -> usize {
    let extent = layout.extent;
    if !extent.is_fixed() && !layout.poisoned {
        let template = "`SIZE` is for fixed-size types, but this takes {} to {} bits; \
                        use `MAX_SIZE` for a buffer, or `packed_size()` for one value";
        fail(
            layout,
            &Flaw::new(template, &[Arg::Int(extent.min as i128), Arg::Int(extent.max as i128)]),
        );
    }
    layout::bytes(extent.max)
}

/// Fails the build of a `pack()` that has no array to return.
#[track_caller]
pub(crate) const fn refuse_pack(layout: &Layout) {
    let size = layout.extent.max.div_ceil(8);
    let template = if size > u16::MAX as u64 {
        "`pack()` returns a buffer on the stack of at most 65535 bytes, but this takes up to {}; use `pack_into` or `pack_to_vec`"
    } else {
        "`pack()` serves only numbers and non-generic derived types, whose buffer it can name; \
         use `pack_into` with `[0; {}]`, or `pack_to_vec`"
    };
    if !layout.poisoned {
        fail(layout, &Flaw::new(template, &[Arg::Int(size as i128)]));
    }
}

#[track_caller]
const fn fail(layout: &Layout, flaw: &Flaw) -> ! {
    let mut text = Text::new();
    subject(&mut text, &[layout.name()]);
    text.flaw(flaw);
    panic!("{}", text.as_str());
}

const fn find(layout: &Layout, site: Site) -> Option<Mistake> {
    let Shape::Record(record) = layout.shape else { return None };
    let outcome = match site {
        Site::Field(index) => parts::field(record, index),
        Site::Variant(index) => parts::tag(record, index),
        Site::Other => parts::other(record),
        Site::Word => parts::word(record),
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
            return wrong_variant_size(record, other.size, &[]);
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
        (Site::Type, _) if !Claim::Countable.holds(layout.extent) => Claim::Countable,
        (Site::Type, _) if needs_whole_bytes(record) => Claim::WholeBytes,
        _ => return None,
    };
    if claim.holds(layout.extent) { None } else { Some(Mistake::TypeSize(claim)) }
}

const fn wrong_variant_size(
    record: &Record,
    size: Option<i128>,
    fields: &'static [Field],
) -> Option<Mistake> {
    let (Some(declared), false, true) = (size, record.broken, record.has_sound_width()) else {
        return None;
    };
    let mut rest = fields;
    while let [field, later @ ..] = rest {
        if field.layout.poisoned {
            return None;
        }
        rest = later;
    }
    let claim = Claim::Bytes { declared, memory: None };
    if claim.holds(record.padded(record.extent_with(fields))) {
        None
    } else {
        Some(Mistake::VariantSize(claim, fields))
    }
}

/// A wrong `size` already reports ragged bits, so that one mistake gives one error.
const fn needs_whole_bytes(record: &Record) -> bool {
    let mut variants = record.variants;
    while let [variant, rest @ ..] = variants {
        let extent = record.extent_with(record.fields_of(variant));
        if variant.size.is_some() && !extent.is_whole_bytes() {
            return false;
        }
        variants = rest;
    }
    let ragged_tag = matches!(record.kind, Kind::Enum) && record.tag_bits % 8 != 0;
    !(record.bit_packed || ragged_tag || record.bits.is_some() || record.size.is_some())
}

const fn describe(layout: &Layout, site: Site, text: &mut Text) {
    let (Shape::Record(record), Some(mistake)) = (layout.shape, find(layout, site)) else { return };
    match (site, record.other) {
        (Site::Field(index), _) => match record.variant_holding(index) {
            Some(variant) => subject(text, &[record.name, variant.name, record.fields[index].name]),
            None => subject(text, &[record.name, record.fields[index].name]),
        },
        (Site::Variant(index), _) => subject(text, &[record.name, record.variants[index].name]),
        (Site::Other, Some(other)) => subject(text, &[record.name, other.name]),
        _ => subject(text, &[record.name]),
    }
    match mistake {
        Mistake::Flaw(flaw) => text.flaw(&flaw),
        Mistake::TypeSize(claim) => {
            claim.refute(layout.extent, text);
            size::list_parts(text, layout);
        }
        Mistake::VariantSize(claim, fields) => {
            claim.refute(record.padded(record.extent_with(fields)), text);
            size::list_widths(text, record, fields);
        }
    }
}

const fn subject(text: &mut Text, mut path: &[&str]) {
    text.push("`");
    while let [name, rest @ ..] = path {
        text.push(name);
        text.push(if rest.is_empty() { "`: " } else { "." });
        path = rest;
    }
}
