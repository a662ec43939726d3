//! What a form tells a sink of where a value's parts begin and end.
//!
//! Only a stream's encoder listens. For every other sink these calls compile to nothing.

use crate::layout::Layout;

/// The kinds of part that a form can mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marked {
    /// A value whose length varies. Whatever is not marked inside it has a fixed length.
    Value,
    /// The same for an element of a list, which has its key.
    Element,
    /// The count before a list.
    Count,
    /// Elements that have keys.
    KeyedElements,
    /// Elements that have no keys, and whose lengths vary.
    VaryingElements,
    /// Elements that have no keys, of so many bits each. They are not marked one by one.
    FixedElements(u64),
    /// The bytes of text.
    Text,
}

impl Marked {
    /// For all the elements of a list or array.
    pub(crate) const fn elements(element: &Layout) -> Self {
        match element.packed_bits() {
            _ if element.keyed => Self::KeyedElements,
            Some(bits) => Self::FixedElements(bits),
            None => Self::VaryingElements,
        }
    }
}

/// What a sink needs back when a marked part ends.
#[derive(Clone, Copy, Debug)]
pub struct OpenMark {
    pub(crate) index: usize,
    /// For an element, the hash of the keys that the element around it has had so far.
    pub(crate) outer_key: Option<u64>,
}

impl OpenMark {
    pub(crate) const IGNORED: Self = Self { index: 0, outer_key: None };
}
