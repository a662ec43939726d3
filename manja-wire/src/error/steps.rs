//! An error's path, by the names of the declaration.

use core::fmt;
use core::iter::FusedIterator;

use super::path::Path;
use crate::layout::{Layout, List, Shape};

/// One step of an [`ErrorPath`]. Names are those after any `rename`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PathStep {
    /// The type that was packed or unpacked. It comes first.
    Type(&'static str),
    /// The variant of an enum, before one of its fields.
    Variant(&'static str),
    /// A field. An unnamed one has its number as its name.
    Field(&'static str),
    /// An element of an array, list, set or map.
    Index(usize),
}

/// The steps to the field at fault, from [`Error::path`](crate::Error::path). It prints as `Packet.kites[3].id`.
///
/// An error has room for 32 steps, or fewer with large indexes. A longer path loses its innermost steps, and
/// prints with `…` in their place.
#[derive(Clone)]
#[must_use]
pub struct ErrorPath {
    /// What the next index leads into.
    node: Option<&'static Layout>,
    indexes: Path,
    taken: usize,
    /// A step that is known before the next index is needed.
    ready: Option<PathStep>,
}

impl ErrorPath {
    pub(super) fn new(root: Option<&'static Layout>, indexes: Path) -> Self {
        Self { node: root, indexes, taken: 0, ready: root.map(|root| PathStep::Type(root.name())) }
    }

    fn enter(&mut self, node: &'static Layout, index: usize) -> Option<PathStep> {
        match &node.shape {
            Shape::Option(inner) => self.enter(inner, index),
            Shape::Reserved(reserved) => self.enter(reserved.inner, index),
            Shape::When(governed) | Shape::Sized(governed) => self.enter(governed.inner, index),
            Shape::Array { element, .. } | Shape::List(List { element, .. }) => {
                self.node = Some(element);
                Some(PathStep::Index(index))
            }
            Shape::Record { get, .. } => {
                let field = &get().fields[index];
                (self.node, self.ready) = (Some(field.layout), Some(PathStep::Field(field.name)));
                let variant = get().variant_holding(index);
                variant.map(|variant| PathStep::Variant(variant.name)).or_else(|| self.ready.take())
            }
            Shape::Leaf(_) | Shape::Flawed(_) => None,
        }
    }
}

impl Iterator for ErrorPath {
    type Item = PathStep;

    fn next(&mut self) -> Option<PathStep> {
        self.ready.take().or_else(|| {
            let (node, index) = (self.node.take()?, self.indexes.indexes().nth(self.taken)?);
            self.taken += 1;
            self.enter(node, index)
        })
    }
}

impl FusedIterator for ErrorPath {}

impl fmt::Display for ErrorPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.clone().try_for_each(|step| match step {
            PathStep::Type(name) => f.write_str(name),
            PathStep::Variant(name) | PathStep::Field(name) => write!(f, ".{name}"),
            PathStep::Index(index) => write!(f, "[{index}]"),
        })?;
        if self.indexes.is_cut() { f.write_str("…") } else { Ok(()) }
    }
}

impl fmt::Debug for ErrorPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
