//! The fields of a struct or variant as a row of values and reserved bits, which a comparison uses up.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::rules::Rule;
use super::spans::{Span, Spans};
use super::versions::Place;
use crate::error::Counted;
use crate::export::schema::{Field, Node, Shape};

/// A field's value, or reserved bits beside it.
#[derive(Clone, Copy)]
pub(super) struct Stretch<'a> {
    pub(super) field: Option<&'a Field>,
    pub(super) value: Option<&'a Node>,
    pub(super) zeros: u64,
    pub(super) lenient: bool,
    /// A reader does without this and all that follows, if the length ends here.
    pub(super) optional: bool,
}

impl<'a> Stretch<'a> {
    pub(super) fn of(node: &'a Node, field: Option<&'a Field>) -> impl Iterator<Item = Self> {
        let mut optional = field.is_some_and(|field| field.default.is_some());
        let (before, inner, after, lenient) =
            if let Shape::Reserved { before, inner, after, lenient } = &node.shape {
                (*before, &**inner, *after, *lenient)
            } else {
                (0, node, 0, false)
            };
        [(None, before), (Some(inner), 0), (None, after)]
            .into_iter()
            .filter(|(value, zeros)| value.is_some() || *zeros > 0)
            .map(move |(value, zeros)| Self {
                field,
                value,
                zeros,
                lenient,
                optional: core::mem::take(&mut optional),
            })
    }

    /// `None` for what is matched by its position.
    pub(super) fn name(&self) -> Option<&'a str> {
        self.value.and(self.field).filter(|field| !field.positional).map(|field| &*field.name)
    }

    pub(super) fn span(&self, spans: &Spans<'_>) -> Span {
        self.value.map_or(Span::bits(self.zeros), |node| spans.of(node))
    }

    pub(super) fn place(&self, owner: &Place, last: bool) -> Place {
        owner.inside(self.field.map_or_else(String::new, |field| format!(".{}", field.name)), last)
    }

    pub(super) fn what(&self) -> String {
        match (self.value, self.zeros) {
            (Some(_), _) => "the field was".into(),
            (None, 1) => "a reserved bit was".into(),
            (None, zeros) => format!("{} were", Counted(zeros, "reserved bit")),
        }
    }
}

/// Any stretch can be found by its name and taken out without a search, so long rows stay fast.
#[derive(Default)]
pub(super) struct Row<'a> {
    /// By rank, which rises in wire order.
    stretches: BTreeMap<i64, Stretch<'a>>,
    /// The name and rank of each stretch that has a name.
    names: BTreeSet<(&'a str, i64)>,
    /// The values that take no bits, and so have no place among the stretches.
    pub(super) constants: Vec<Stretch<'a>>,
}

impl<'a> Row<'a> {
    pub(super) fn of_fields(fields: &'a [Field], spans: &Spans<'_>) -> Self {
        Self::new(fields.iter().flat_map(|field| Stretch::of(&field.node, Some(field))), spans)
    }

    pub(super) fn of_copies(node: &'a Node, count: usize, spans: &Spans<'_>) -> Self {
        Self::new((0..count).flat_map(|_| Stretch::of(node, None)), spans)
    }

    fn new(stretches: impl Iterator<Item = Stretch<'a>>, spans: &Spans<'_>) -> Self {
        let mut row = Self::default();
        for (rank, stretch) in (0..).zip(stretches) {
            // Even with no bits, a count or length refuses some values of its governor.
            let is_measured = matches!(stretch.value.and_then(Rule::of), Some(Rule::Amount(_)));
            if is_measured || stretch.span(spans) != Span::default() {
                row.insert(rank, stretch);
            } else {
                row.constants.push(stretch);
            }
        }
        row
    }

    fn insert(&mut self, rank: i64, stretch: Stretch<'a>) {
        self.names.extend(stretch.name().map(|name| (name, rank)));
        self.stretches.insert(rank, stretch);
    }

    fn remove(&mut self, rank: i64) -> Option<Stretch<'a>> {
        let stretch = self.stretches.remove(&rank)?;
        if let Some(name) = stretch.name() {
            self.names.remove(&(name, rank));
        }
        Some(stretch)
    }

    fn rank_of(&self, name: &'a str) -> Option<i64> {
        self.names.range((name, i64::MIN)..=(name, i64::MAX)).next().map(|&(_, rank)| rank)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Stretch<'a>> {
        self.stretches.values()
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &Stretch<'a>> {
        self.iter().filter(|stretch| stretch.value.is_some())
    }

    pub(super) fn len(&self) -> usize {
        self.stretches.len()
    }

    pub(super) fn head(&self) -> Option<Stretch<'a>> {
        self.iter().next().copied()
    }

    /// Whether it has a field of the name that a stretch of the other version has.
    pub(super) fn has_twin_of(&self, stretch: &Stretch<'a>) -> bool {
        stretch.name().is_some_and(|name| self.rank_of(name).is_some())
    }

    pub(super) fn take_twin_of(&mut self, stretch: &Stretch<'a>) -> Option<Stretch<'a>> {
        self.remove(self.rank_of(stretch.name()?)?)
    }

    pub(super) fn take_head(&mut self) -> Option<Stretch<'a>> {
        self.remove(*self.stretches.keys().next()?)
    }

    /// Takes reserved bits off the front, where there must be as many.
    pub(super) fn take_zeros(&mut self, mut bits: u64) {
        while let (Some(head), true) = (self.stretches.values_mut().next(), bits > 0) {
            let used = bits.min(head.zeros);
            (head.zeros, head.optional, bits) = (head.zeros - used, false, bits - used);
            if head.zeros == 0 {
                self.take_head();
            }
        }
    }

    /// Puts the parts of the head in its place.
    pub(super) fn replace_head(&mut self, parts: Self) {
        let Some((&last_rank, &head)) = self.stretches.first_key_value() else { return };
        self.take_head();
        let first_rank = last_rank + 1 - parts.len() as i64;
        for (rank, part) in (first_rank..).zip(parts.iter()) {
            self.insert(rank, Stretch { optional: head.optional && rank == first_rank, ..*part });
        }
        self.constants.extend(parts.constants);
    }
}
