//! Measures values in a way that no compatible change alters.

use alloc::vec::Vec;

use crate::export::schema::{Body, Field, Node, Padding, Ruler, Schema, Shape, Type};

/// A length or a distance. What varies in length is counted, since its bits may differ between versions.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Span {
    pub(super) fixed_bits: u64,
    pub(super) varying_values: u64,
}

impl Span {
    pub(super) fn bits(fixed_bits: u64) -> Self {
        Self { fixed_bits, varying_values: 0 }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            fixed_bits: self.fixed_bits.saturating_add(other.fixed_bits),
            varying_values: self.varying_values.saturating_add(other.varying_values),
        }
    }

    /// `None` if `other` does not fit in this.
    pub(super) fn minus(self, other: Self) -> Option<Self> {
        Some(Self {
            fixed_bits: self.fixed_bits.checked_sub(other.fixed_bits)?,
            varying_values: self.varying_values.checked_sub(other.varying_values)?,
        })
    }

    fn times(self, count: u64) -> Self {
        Self {
            fixed_bits: self.fixed_bits.saturating_mul(count),
            varying_values: self.varying_values.saturating_mul(count),
        }
    }
}

/// Measures the nodes of one schema.
pub(super) struct Spans<'a> {
    pub(super) reads: Ruler,
    /// For each type, if it is a group.
    groups: Vec<Option<Group<'a>>>,
}

/// A struct that sends its fields and nothing else, so that it leaves no trace on the wire.
#[derive(Clone, Copy)]
struct Group<'a> {
    fields: &'a [Field],
    span: Span,
}

impl<'a> Spans<'a> {
    pub(super) fn new(schema: &'a Schema) -> Self {
        let mut spans = Self { reads: Ruler::of_reading(schema), groups: Vec::new() };
        for ty in &schema.types {
            let group = match ty.body() {
                Body::Fields(fields)
                    if ty.magic().is_empty()
                        && ty.extensible.is_none()
                        && spans.padding_unit(ty).is_none()
                        && !ty.frames_its_fields() =>
                {
                    Some(Group { fields, span: spans.of_fields(fields) })
                }
                Body::Fields(_) | Body::Flags(_) | Body::Enum(_) => None,
            };
            spans.groups.push(group);
        }
        spans
    }

    /// The bits that the type's values are padded to a multiple of, if that can add any.
    pub(super) fn padding_unit(&self, ty: &Type) -> Option<u64> {
        ty.padding()
            .map(Padding::unit)
            .filter(|&unit| !self.reads.unpadded(ty).is_multiple_of(unit))
    }

    /// The fields of a tuple, or of a struct that sends nothing else.
    pub(super) fn group(&self, node: &'a Node) -> Option<&'a [Field]> {
        match &node.shape {
            Shape::Named(to) => self.groups[to.index].map(|group| group.fields),
            Shape::Tuple(fields) => Some(fields),
            Shape::Leaf(_)
            | Shape::Array { .. }
            | Shape::List { .. }
            | Shape::Option(_)
            | Shape::When { .. }
            | Shape::Sized { .. }
            | Shape::Reserved { .. } => None,
        }
    }

    pub(super) fn of(&self, node: &Node) -> Span {
        let as_one_value = || match self.reads.node(node).fixed() {
            Some(bits) => Span::bits(bits),
            None => Span { fixed_bits: 0, varying_values: 1 },
        };
        match &node.shape {
            Shape::Named(to) => self.groups[to.index].map_or_else(as_one_value, |group| group.span),
            Shape::Tuple(fields) => self.of_fields(fields),
            Shape::Array { element, len } => self.of(element).times(*len),
            Shape::Reserved { before, inner, after, .. } => {
                Span::bits(*before).plus(self.of(inner)).plus(Span::bits(*after))
            }
            Shape::Leaf(_)
            | Shape::List { .. }
            | Shape::Option(_)
            | Shape::When { .. }
            | Shape::Sized { .. } => as_one_value(),
        }
    }

    pub(super) fn takes_bits(&self, node: &Node) -> bool {
        self.of(node) != Span::default()
    }

    pub(super) fn of_fields(&self, fields: &[Field]) -> Span {
        fields.iter().map(|field| self.of(&field.node)).fold(Span::default(), Span::plus)
    }
}
