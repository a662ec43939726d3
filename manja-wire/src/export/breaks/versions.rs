//! The two versions under comparison, and the place that it has reached.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use super::Break;
use super::governors::Governors;
use super::spans::Spans;
use crate::export::schema::{Lengths, Ruler, Schema, Type};

/// Something of the old version, and of the new.
pub(super) type Both<T> = [T; 2];

pub(super) const OLD: usize = 0;
pub(super) const NEW: usize = 1;

/// What became of a thing that only one side has.
pub(super) const ONLY_IN: Both<&str> = ["removed", "added"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effect {
    /// Some packets are refused, and the others read rightly.
    Refused,
    Misread,
    /// The length differs, and so all that follows moves.
    Shifted,
}

pub(super) struct Version<'a> {
    pub(super) schema: &'a Schema,
    pub(super) writes: Ruler,
    pub(super) spans: Spans<'a>,
    pub(super) governors: Governors,
}

pub(super) struct Comparison<'a> {
    pub(super) versions: Both<Version<'a>>,
    /// Types that were compared in such surroundings. Every path to them would be too many to walk.
    seen: BTreeSet<Visit>,
    /// Something in this packet was found misread or shifted, so the two sides may be at different bits.
    pub(super) has_lost_step: bool,
    pub(super) breaks: Vec<Break>,
}

/// All that the comparison of two types depends on.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    types: Both<usize>,
    surroundings: Surroundings,
    in_key: bool,
}

impl<'a> Comparison<'a> {
    pub(super) fn new(old: &'a Schema, new: &'a Schema) -> Self {
        let versions = [old, new].map(|schema| {
            let spans = Spans::new(schema);
            let governors = Governors::new(schema, &spans);
            Version { schema, writes: Ruler::of_writing(schema), spans, governors }
        });
        Self { versions, seen: BTreeSet::new(), has_lost_step: false, breaks: Vec::new() }
    }

    pub(super) fn ty(&self, side: usize, index: usize) -> &'a Type {
        &self.versions[side].schema.types[index]
    }

    /// Compares two types that are each a whole packet.
    pub(super) fn packets(&mut self, types: Both<usize>) {
        self.seen.clear();
        self.has_lost_step = false;
        self.types(types, &Place::root(self.ty(NEW, types[NEW]).id()));
    }

    pub(super) fn is_first_visit(&mut self, types: Both<usize>, place: &Place) -> bool {
        self.seen.insert(Visit { types, surroundings: place.surroundings, in_key: place.in_key })
    }

    /// Something that one side sends and the other drops. That does harm only in the key of a map or set,
    /// since a reader refuses a repeated key.
    pub(super) fn dropped(&mut self, place: &Place, change: impl Display) {
        if place.in_key {
            let harm = "inside the key of a map or set, so two keys could arrive as one";
            self.report(place, Effect::Refused, format_args!("{change} {harm}"));
        }
    }

    pub(super) fn report(&mut self, place: &Place, effect: Effect, change: impl Display) {
        let misread = match effect {
            Effect::Refused => false,
            Effect::Misread => true,
            Effect::Shifted => place.surroundings != Surroundings::Refusing,
        };
        self.has_lost_step |= effect != Effect::Refused;
        self.breaks.push(Break { path: place.path.clone(), change: format!("{change}"), misread });
    }

    /// The place inside something that `measure` measures on either side.
    pub(super) fn entering(
        &self,
        place: &Place,
        measure: impl Fn(usize, &Ruler) -> Lengths,
    ) -> Place {
        let is_refused_from = |writer: usize| {
            let written = measure(writer, &self.versions[writer].writes);
            let read = measure(1 - writer, &self.versions[1 - writer].spans.reads);
            written.min >= read.max.saturating_add(8) || read.min >= written.max.saturating_add(8)
        };
        let refusing = place.is_last() && is_refused_from(OLD) && is_refused_from(NEW);
        Place {
            surroundings: if refusing { Surroundings::Refusing } else { place.surroundings },
            ..place.clone()
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Surroundings {
    /// The value is the whole packet.
    None,
    /// The packet ends with the value.
    Before,
    Any,
    /// The packets differ by a byte or more, so each is too short or too long for the other side.
    Refusing,
}

#[derive(Clone)]
pub(super) struct Place {
    path: String,
    pub(super) surroundings: Surroundings,
    /// It is part of a key that must differ from the other keys of its map or set.
    pub(super) in_key: bool,
}

impl Place {
    pub(super) fn root(path: String) -> Self {
        Self { path, surroundings: Surroundings::None, in_key: false }
    }

    pub(super) fn as_key(&self) -> Self {
        Self { in_key: true, ..self.clone() }
    }

    pub(super) fn is_last(&self) -> bool {
        self.surroundings <= Surroundings::Before
    }

    /// A part of the value, whose path goes on with `step`. Nothing of the value follows one that is `last`.
    pub(super) fn inside(&self, step: impl Display, last: bool) -> Self {
        let least = if last { Surroundings::Before } else { Surroundings::Any };
        Self {
            path: format!("{}{step}", self.path),
            surroundings: self.surroundings.max(least),
            in_key: self.in_key,
        }
    }
}
