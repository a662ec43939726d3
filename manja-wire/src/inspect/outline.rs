//! Goes through a layout in wire order, with no bytes, for the table and the diagram.

use core::fmt;

use crate::layout::{
    Checksum, Extension, Extent, Field, Governed, Layout, Leaf, List, Part, Record, Shape,
};
use crate::rule::Rule;
use crate::walk::Name;

pub(super) struct Stretch<'a> {
    /// The lengths of what comes before it.
    pub(super) offset: Extent,
    pub(super) extent: Extent,
    pub(super) name: &'a Name<'a>,
    pub(super) role: Role<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    Leaf(&'a Leaf),
    Magic(&'static [u8]),
    Tag(&'static Record),
    Zeros {
        lenient: bool,
    },
    Presence,
    Length(Extension),
    /// For the fields of later versions.
    Room,
    /// Stands before a field that has a default.
    Default,
    /// These stand before a field too. A checksum comes with the fields of its struct or variant.
    Computed,
    Checksum(&'a Checksum, &'a [Field]),
    Count(&'a List),
    // The visitor decides whether to look inside these.
    Array(usize),
    Elements(&'a List),
    Optional,
    When(&'a Rule),
    Sized(&'a Rule),
    Variants,
    ReversedWord,
    /// The fields of an `lsb_first` struct.
    LsbFirst,
    /// A field of such a word whose bits, from this one up, are not sent in one run.
    Split(i128),
}

/// How far to look inside a stretch.
#[derive(PartialEq)]
pub(super) enum Look {
    No,
    /// At one element that stands for all.
    Once,
    EachElement,
}

pub(super) struct Outline<'a>(
    pub(super) &'a mut dyn FnMut(&Stretch<'_>) -> Result<Look, fmt::Error>,
);

impl Outline<'_> {
    pub(super) fn root(mut self, layout: &Layout) -> fmt::Result {
        self.node(layout, &Name::Root, Extent::EMPTY)
    }

    fn visit(
        &mut self,
        role: Role<'_>,
        name: &Name<'_>,
        offset: Extent,
        extent: Extent,
    ) -> Result<Look, fmt::Error> {
        if extent.max == 0 && !matches!(role, Role::Leaf(_)) {
            return Ok(Look::No);
        }
        self.0(&Stretch { offset, extent, name, role })
    }

    /// Visits bits that are no field, and returns the offset after them.
    fn fixed(
        &mut self,
        role: Role<'_>,
        name: &Name<'_>,
        label: &'static str,
        offset: Extent,
        bits: u64,
    ) -> Result<Extent, fmt::Error> {
        self.visit(role, &Name::Framing(name, label), offset, Extent::exactly(bits))?;
        Ok(offset.then(Extent::exactly(bits)))
    }

    fn node(&mut self, layout: &Layout, name: &Name<'_>, offset: Extent) -> fmt::Result {
        match &layout.shape {
            Shape::Array { element, len } => {
                match self.visit(Role::Array(*len), name, offset, layout.extent)? {
                    Look::No => Ok(()),
                    Look::Once => self.node(element, &Name::Each(name), offset),
                    Look::EachElement => (0..*len as u64).try_for_each(|index| {
                        self.node(
                            element,
                            &Name::Index(name, index),
                            offset.then(element.extent.times(index)),
                        )
                    }),
                }
            }
            Shape::Option(inner) => {
                let offset = self.fixed(Role::Presence, name, "present", offset, 1)?;
                match self.visit(Role::Optional, name, offset, inner.extent.up_to(1))? {
                    Look::No => Ok(()),
                    _ => self.node(inner, name, offset),
                }
            }
            Shape::List(list) => {
                let offset = self.fixed(
                    Role::Count(list),
                    name,
                    "count",
                    offset,
                    list.count().map_or(0, |count| count.width.into()),
                )?;
                match self.visit(
                    Role::Elements(list),
                    name,
                    offset,
                    if list.ends_in_zeros() {
                        layout.extent
                    } else {
                        list.element.extent.up_to(list.max_len)
                    },
                )? {
                    Look::No => Ok(()),
                    _ => self.node(list.element, &Name::Each(name), offset),
                }
            }
            Shape::Reserved(reserved) => {
                let zeros = Role::Zeros { lenient: reserved.lenient };
                let offset = self.fixed(zeros, name, "reserved", offset, reserved.before)?;
                self.node(reserved.inner, name, offset)?;
                self.fixed(
                    zeros,
                    name,
                    "reserved",
                    offset.then(reserved.inner.extent),
                    reserved.after,
                )
                .map(drop)
            }
            Shape::When(Governed { rule, inner }) | Shape::Sized(Governed { rule, inner }) => {
                let role = if matches!(layout.shape, Shape::When(_)) {
                    Role::When(rule)
                } else {
                    Role::Sized(rule)
                };
                match self.visit(role, name, offset, layout.extent)? {
                    Look::No => Ok(()),
                    _ => self.node(inner, name, offset),
                }
            }
            Shape::Record { get, .. } => self.record(get(), name, offset),
            Shape::Leaf(leaf) => {
                self.visit(Role::Leaf(leaf), name, offset, layout.extent).map(drop)
            }
            Shape::Flawed(_) => unreachable!("a flaw fails the build"),
        }
    }

    fn record(&mut self, record: &'static Record, name: &Name<'_>, start: Extent) -> fmt::Result {
        let mut offset = start;
        record.parts().try_for_each(|part| match part {
            Part::Magic(magic) => {
                offset =
                    self.fixed(Role::Magic(magic), name, "magic", offset, magic.len() as u64 * 8)?;
                Ok(())
            }
            Part::Fields(fields) => {
                if record.lsb_first {
                    self.visit(
                        Role::LsbFirst,
                        name,
                        offset,
                        Extent::exactly(record.bits_after_magic()),
                    )?;
                }
                let start = self.length(record, name, offset)?;
                self.fields(fields, name, start)?;
                self.room(record, name, start, record.unextended().fields_extent(None))
            }
            Part::FlagWord(_) => self.flags(record, name, offset),
            Part::Variants => self.variants(record, name, offset),
            Part::Padding => self.padding(record, name, start),
        })
    }

    /// Visits an extensible record's length, and returns the offset after it.
    fn length(
        &mut self,
        record: &Record,
        name: &Name<'_>,
        offset: Extent,
    ) -> Result<Extent, fmt::Error> {
        let Some(extension) = record.extension() else { return Ok(offset) };
        self.fixed(Role::Length(extension), name, "length", offset, extension.width.into())
    }

    /// Visits what an extensible record leaves for later versions, after fields of the extent `own`.
    fn room(
        &mut self,
        record: &Record,
        name: &Name<'_>,
        start: Extent,
        own: Extent,
    ) -> fmt::Result {
        let Some(extension) = record.extension() else { return Ok(()) };
        let room = Extent::between(0, extension.max_bits - own.min);
        self.visit(Role::Room, &Name::Framing(name, "unknown"), start.then(own), room).map(drop)
    }

    fn padding(&mut self, record: &Record, name: &Name<'_>, start: Extent) -> fmt::Result {
        let unpadded = record.unpadded_extent(None);
        let Some(unit) = record.padding_unit().filter(|_| record.may_pad(unpadded)) else {
            return Ok(());
        };
        let padding = match unpadded {
            _ if unpadded.is_fixed() => Extent::exactly(record.padding_between(0, unpadded.max)),
            _ if unpadded.is_whole_bytes() => Extent::bytes_between(0, unit - 8),
            _ => Extent::between(0, unit - 1),
        };
        let zeros = Role::Zeros { lenient: record.ignore_reserved };
        self.visit(zeros, &Name::Framing(name, "padding"), start.then(unpadded), padding).map(drop)
    }

    fn fields(
        &mut self,
        fields: &'static [Field],
        name: &Name<'_>,
        mut offset: Extent,
    ) -> fmt::Result {
        for field in fields {
            let notes = [
                field.default.map(|_| ("default", Role::Default)),
                field.computed.then_some(("computed", Role::Computed)),
                field.checksum.map(|checksum| ("checksum", Role::Checksum(checksum, fields))),
            ];
            for (label, role) in notes.into_iter().flatten() {
                let field_name = Name::Field(name, field.name);
                let name = &Name::Framing(&field_name, label);
                self.0(&Stretch { offset, extent: Extent::EMPTY, name, role })?;
            }
            self.node(field.layout, &Name::Field(name, field.name), offset)?;
            offset = offset.then(field.layout.extent);
        }
        Ok(())
    }

    fn flags(&mut self, record: &'static Record, name: &Name<'_>, start: Extent) -> fmt::Result {
        let (width, reversed) = (u64::from(record.word_width()), record.is_word_reversed());
        if reversed
            && self.visit(Role::ReversedWord, name, start, Extent::exactly(width))? == Look::No
        {
            return Ok(());
        }
        // A field may lie in two places of a reversed word, so there the gaps are not listed.
        let gap = |this: &mut Self, from: u64, to: u64| {
            let zeros = Role::Zeros { lenient: record.ignore_reserved };
            this.fixed(
                zeros,
                name,
                "reserved",
                start.then(Extent::exactly(from)),
                if reversed { 0 } else { to - from },
            )
        };
        let mut covered = 0;
        for at in 0..width {
            for field in record
                .fields
                .iter()
                .filter(|field| field.mask() != 0 && record.flag_offset(field) == at)
            {
                gap(self, covered, at)?;
                if reversed && field.bit as u64 % 8 + field.layout.extent.max > 8 {
                    let name = Name::Field(name, field.name);
                    self.fixed(
                        Role::Split(field.bit),
                        &name,
                        "split",
                        start.then(Extent::exactly(at)),
                        field.layout.extent.max,
                    )?;
                }
                self.node(
                    field.layout,
                    &Name::Field(name, field.name),
                    start.then(Extent::exactly(at)),
                )?;
                covered = at + field.layout.extent.max;
            }
        }
        gap(self, covered, width).map(drop)
    }

    fn variants(
        &mut self,
        record: &'static Record,
        name: &Name<'_>,
        offset: Extent,
    ) -> fmt::Result {
        let tag = Extent::exactly(record.word_width().into());
        if record.is_only_a_tag() {
            return self.visit(Role::Tag(record), name, offset, tag).map(drop);
        }
        let offset = self.fixed(Role::Tag(record), name, "tag", offset, tag.max)?;
        let offset = self.length(record, name, offset)?;
        let own = record.unextended().fields_extent(None);
        if self.visit(Role::Variants, name, offset, own)? != Look::No {
            for variant in record.bodies {
                self.fields(record.fields_of(variant), &Name::Field(name, variant.name), offset)?;
            }
        }
        self.room(record, name, offset, own)
    }
}
