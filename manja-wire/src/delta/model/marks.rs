//! Where the parts of a packed value lie, as far as that is not the same in every value.

use crate::bits::Marked;

/// A part of a value. The marks of the parts inside it follow it.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub(super) at: u32,
    pub(super) end: u32,
    /// The index of the first mark that is not inside this one.
    pub(super) next: u32,
    pub(super) label: Label,
}

impl Mark {
    #[inline]
    pub(super) fn len(&self) -> u32 {
        self.end - self.at
    }
}

/// The indexes of the marks directly inside the one at `parent`.
pub(super) fn children(marks: &[Mark], parent: u32) -> impl Iterator<Item = u32> {
    let (marks, mut index) = (&marks[..marks[parent as usize].next as usize], parent + 1);
    core::iter::from_fn(move || {
        let next = marks.get(index as usize)?.next;
        Some(core::mem::replace(&mut index, next))
    })
}

/// What a part is, in one word, since every snapshot keeps a mark or more for each element.
///
/// Only parts with equal labels are taken for the same part at two times.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Label(u32);

impl Label {
    /// The lowest bits hold the kind. The others hold a hash of a value's keys and variant, or an element's width.
    const KIND_BITS: u32 = 3;

    #[inline(always)]
    pub(super) fn new(kind: Marked) -> Self {
        Self(match kind {
            Marked::Value | Marked::Element => 0,
            Marked::Count => 1,
            Marked::KeyedElements => 2,
            Marked::VaryingElements => 4,
            Marked::Text => 5,
            Marked::FixedElements(bits) => 6 | (bits as u32) << Self::KIND_BITS,
        })
    }

    /// An element is a `Value` here.
    #[inline]
    pub(super) fn kind(self) -> Marked {
        match self.0 % (1 << Self::KIND_BITS) {
            0 => Marked::Value,
            1 => Marked::Count,
            2 => Marked::KeyedElements,
            4 => Marked::VaryingElements,
            5 => Marked::Text,
            _ => Marked::FixedElements((self.0 >> Self::KIND_BITS).max(1).into()),
        }
    }

    #[inline(always)]
    pub(super) fn is_value(self) -> bool {
        self.0 % (1 << Self::KIND_BITS) == 0
    }

    pub(super) fn is_list(self) -> bool {
        !matches!(self.kind(), Marked::Value | Marked::Count)
    }

    /// Whether it is a list with no keys, whose contents may have shifted while its marks stay the same.
    #[inline(always)]
    pub(super) fn may_hide_shifts(self) -> bool {
        self.0 & 4 != 0
    }

    #[inline(always)]
    pub(super) fn with_variant(self, tag: u64) -> Self {
        Self(self.0.wrapping_add((tag as u32) << Self::KIND_BITS))
    }

    #[inline(always)]
    pub(super) fn with_keys(self, hash: u64) -> Self {
        self.with_variant(hash >> (32 + Self::KIND_BITS))
    }

    /// One of `slots`, for a hash table.
    #[inline]
    pub(super) fn slot(self, slots: usize) -> usize {
        ((u64::from(self.0) * slots as u64) >> 32) as usize
    }
}
