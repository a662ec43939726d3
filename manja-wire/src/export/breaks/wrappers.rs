//! Sees through the structs, tuples and arrays that only one version has put around some values.

use core::mem::{Discriminant, discriminant};

use super::spans::Span;
use super::stretches::{Row, Stretch};
use super::versions::{Both, Comparison, NEW, OLD, Place, Surroundings};
use crate::export::schema::{Body, Field, Node, Shape, Type};

/// What a type sends besides its fields.
#[derive(PartialEq)]
struct Framing<'a> {
    has_magic: bool,
    extensible: bool,
    padding_unit: Option<u64>,
    frames_its_fields: bool,
    kind: Discriminant<Body<'a>>,
}

impl<'a> Comparison<'a> {
    /// The same types with one newtype taken off, if only one side has it.
    pub(super) fn without_newtype(&self, types: Both<usize>, place: &Place) -> Option<Both<usize>> {
        [OLD, NEW].into_iter().find_map(|side| {
            let inside = |index: &usize| self.newtype(side, *index, place);
            let inner = inside(&types[side])?;
            let (own, other) = (self.ty(side, types[side]), self.ty(1 - side, types[1 - side]));
            let may_match_by_fields = matches!(other.body(), Body::Fields(_))
                && (self.only_field(1 - side, other).is_some()
                    || self.only_field(side, own).is_some_and(|field| !field.positional));
            if may_match_by_fields {
                let wanted = self.framing(1 - side, other);
                let mut layers = core::iter::successors(Some(inner), inside);
                if self.framing(side, own) == wanted
                    || !layers.any(|layer| self.framing(side, self.ty(side, layer)) == wanted)
                {
                    return None;
                }
            }
            let mut types = types;
            types[side] = inner;
            Some(types)
        })
    }

    /// The derived type that the type at `index` holds, if it sends nothing else.
    fn newtype(&self, side: usize, index: usize, place: &Place) -> Option<usize> {
        let ty = self.ty(side, index);
        let Shape::Named(inner) = &self.only_field(side, ty)?.node.shape else { return None };
        let Framing { has_magic, extensible, padding_unit, frames_its_fields, .. } =
            self.framing(side, ty);
        // A whole packet is filled to a byte anyway.
        let padding_shows =
            padding_unit.is_some_and(|unit| unit > 8 || place.surroundings != Surroundings::None);
        (!has_magic && !extensible && !padding_shows && !frames_its_fields).then_some(inner.index)
    }

    /// The field of a struct in which no other takes bits.
    fn only_field(&self, side: usize, ty: &'a Type) -> Option<&'a Field> {
        let Body::Fields(fields) = ty.body() else { return None };
        let spans = &self.versions[side].spans;
        let mut sent = fields.iter().filter(|field| spans.takes_bits(&field.node));
        sent.next().filter(|_| sent.next().is_none())
    }

    fn framing(&self, side: usize, ty: &'a Type) -> Framing<'a> {
        Framing {
            has_magic: !ty.magic().is_empty(),
            extensible: ty.extensible.is_some(),
            padding_unit: self.versions[side].spans.padding_unit(ty),
            frames_its_fields: ty.frames_its_fields(),
            kind: discriminant(&ty.body()),
        }
    }

    /// Replaces the head of one row with its parts, if the other row has them loose. Returns whether it did.
    pub(super) fn open_a_head(&self, rows: &mut Both<Row<'a>>) -> bool {
        for side in [OLD, NEW] {
            if let Some(parts) = self.loose_parts(side, rows) {
                rows[side].replace_head(parts);
                return true;
            }
        }
        false
    }

    fn loose_parts(&self, side: usize, rows: &Both<Row<'a>>) -> Option<Row<'a>> {
        let (peer, spans) = (1 - side, &self.versions[side].spans);
        let (head, facing) = (rows[side].head()?, rows[peer].head()?);
        let node = head.value?;
        let has_parts = spans.group(node).is_some() || matches!(node.shape, Shape::Array { .. });
        if !has_parts || rows[peer].has_twin_of(&head) || rows[side].has_twin_of(&facing) {
            return None;
        }
        let (span, is_named) = (spans.of(node), head.name().is_some());
        let starts_with = |name: &str| self.starts_with_field(side, node, name);
        let is_wrapper = match self.first_of_several(peer, &rows[peer], span) {
            // Between two named fields, only the names can tell a wrapper from a replacement.
            Some(first) => !is_named || first.name().is_none_or(starts_with),
            None => {
                let pair_as_they_are = !is_named && span == facing.span(&self.versions[peer].spans);
                !pair_as_they_are && facing.name().is_some_and(starts_with)
            }
        };
        if !is_wrapper {
            None
        } else if let Shape::Array { element, len } = &node.shape {
            let len = usize::try_from(*len).ok().filter(|&len| len <= rows[peer].len())?;
            Some(Row::of_copies(element, len, spans))
        } else {
            Some(self.row(side, spans.group(node)?))
        }
    }

    /// The row's first value, if exactly `span` at its front holds that and something more.
    fn first_of_several(&self, side: usize, row: &Row<'a>, span: Span) -> Option<Stretch<'a>> {
        let (mut left, mut first) = (span, None);
        for (index, stretch) in row.iter().enumerate() {
            let mut taken = stretch.span(&self.versions[side].spans);
            if stretch.value.is_some() {
                first = first.or(Some(*stretch));
            } else {
                taken = Span::bits(stretch.zeros.min(left.fixed_bits));
            }
            left = left.minus(taken)?;
            if left == Span::default() {
                return first.filter(|_| index > 0);
            }
        }
        None
    }

    /// Whether the first field of a group has this name, or is a group that starts with such a field.
    fn starts_with_field(&self, side: usize, node: &'a Node, name: &str) -> bool {
        let spans = &self.versions[side].spans;
        let first_field = |node: &'a Node| {
            spans.group(node.core())?.iter().find(|field| spans.takes_bits(&field.node))
        };
        core::iter::successors(first_field(node), |field| first_field(&field.node))
            .any(|field| !field.positional && field.name == name)
    }
}
