//! What is held in place. .NET cannot load an array of large structs, and Mono cannot pass one by value.

use alloc::collections::BTreeSet;
use alloc::format;

use super::arrays::MOST_FIELDS;
use super::types::Types;
use crate::export::error::Error;
use crate::export::schema::{Contents, Field, Leaf, Node, Schema, Shape, Type};

/// A larger array is one of C#'s own.
const LARGEST_ARRAY: u64 = 1 << 14;
const LARGEST_STRUCT: u64 = 0xFFFF;
/// Mono refuses 10,000 bytes. The rest is for what wraps a value, and for its own padding.
const LARGEST_ARGUMENT: u64 = 9_900;

impl Types<'_> {
    /// Whether it is a reference, which is its own `Option`.
    pub(super) fn is_reference(&self, node: &Node) -> bool {
        Ruler { schema: self.schema, indirect: &BTreeSet::new() }.in_place(node.core()).is_none()
    }

    pub(super) fn is_indirect(&self, array: &Node) -> bool {
        matches!(array.shape, Shape::Array { len, .. } if self.indirect.contains(&len))
    }

    /// The library passes what an option or a collection holds by value. Where that is too large, its longest
    /// arrays move to the heap, so that its type stays what it is everywhere else.
    pub(super) fn make_fit(&mut self, ty: &Type) -> Result<(), Error> {
        ty.fields().iter().for_each(|field| self.fit_arguments(&field.node, false));
        match self.ruler().of_type(ty).bytes {
            ..=LARGEST_STRUCT => Ok(()),
            bytes => Err(Error(format!(
                "`{}` would be a C# struct of {bytes} bytes, and .NET takes {LARGEST_STRUCT}; make its longest arrays lists",
                ty.id()
            ))),
        }
    }

    fn fit_arguments(&mut self, node: &Node, is_argument: bool) {
        match &node.core().shape {
            Shape::Tuple(fields) => {
                fields.iter().for_each(|field| self.fit_arguments(&field.node, false))
            }
            Shape::Array { element, .. } => self.fit_arguments(element, !self.is_reference(node)),
            Shape::List { element, contents, .. } => {
                self.fit_arguments(element, *contents != Contents::Items)
            }
            Shape::Option(inner) | Shape::When { inner, .. } => self.fit_arguments(inner, true),
            _ => {}
        }
        loop {
            let Room { bytes, longest_array, .. } = self.ruler().of(node);
            if !is_argument || bytes <= LARGEST_ARGUMENT || longest_array <= MOST_FIELDS {
                return;
            }
            self.indirect.insert(longest_array);
        }
    }

    fn ruler(&self) -> Ruler<'_> {
        Ruler { schema: self.schema, indirect: &self.indirect }
    }
}

#[derive(Clone, Copy)]
struct Room {
    bytes: u64,
    alignment: u64,
    /// The length of the longest array that lies in it, or 0.
    longest_array: u64,
}

impl Room {
    fn number(bits: u32) -> Self {
        let bytes = u64::from(bits.div_ceil(8).next_power_of_two());
        Self { bytes, alignment: bytes.min(8), longest_array: 0 }
    }

    fn times(self, count: u64) -> Self {
        Self {
            bytes: self.bytes.saturating_mul(count).max(1),
            longest_array: self.longest_array.max(count),
            ..self
        }
    }

    fn of_struct(members: impl IntoIterator<Item = Self>) -> Self {
        let all =
            members.into_iter().fold(Self { bytes: 0, ..Self::number(8) }, |all, next| Self {
                bytes: all.bytes.next_multiple_of(next.alignment) + next.bytes,
                alignment: all.alignment.max(next.alignment),
                longest_array: all.longest_array.max(next.longest_array),
            });
        Self { bytes: all.bytes.max(1).next_multiple_of(all.alignment), ..all }
    }
}

struct Ruler<'a> {
    schema: &'a Schema,
    indirect: &'a BTreeSet<u64>,
}

impl Ruler<'_> {
    fn of_type(&self, ty: &Type) -> Room {
        let Some(body) = ty.as_enum() else { return self.of_fields(ty.fields()) };
        let variants = body.bodies().filter(|(_, fields)| !fields.is_empty());
        let members = variants.map(|(_, fields)| self.of_fields(fields));
        Room::of_struct([Room::number(body.tag.width)].into_iter().chain(members))
    }

    fn of_fields<'a>(&self, fields: impl IntoIterator<Item = &'a Field>) -> Room {
        Room::of_struct(fields.into_iter().map(|field| self.of(&field.node)))
    }

    fn of(&self, node: &Node) -> Room {
        self.in_place(node).unwrap_or(Room::number(64))
    }

    fn in_place(&self, node: &Node) -> Option<Room> {
        Some(match &node.shape {
            Shape::List { .. } | Shape::Leaf(Leaf::Text(_) | Leaf::Codec { .. }) => return None,
            Shape::Leaf(Leaf::Integer(number)) => Room::number(number.native.bits),
            Shape::Leaf(Leaf::Float(number)) => Room::number(number.precision.width().max(32)),
            Shape::Leaf(Leaf::Quantized(number)) => Room::number(number.precision.width().max(32)),
            Shape::Leaf(Leaf::Quaternion { .. }) => Room::number(32).times(4),
            Shape::Leaf(Leaf::UnitVector { .. }) => Room::number(32).times(3),
            Shape::Leaf(Leaf::Address { octets }) => Room::number(8).times((*octets).into()),
            Shape::Named(to) => self.of_type(&self.schema.types[to.index]),
            Shape::Tuple(fields) => self.of_fields(fields),
            Shape::Array { len, .. } if self.indirect.contains(len) => return None,
            Shape::Array { element, len } => {
                Some(self.of(element).times(*len)).filter(|all| all.bytes <= LARGEST_ARRAY)?
            }
            Shape::Option(inner) | Shape::When { inner, .. } => {
                Room::of_struct([Room::number(8), self.of(inner)])
            }
            Shape::Reserved { inner, .. } | Shape::Sized { inner, .. } => self.of(inner),
        })
    }
}
