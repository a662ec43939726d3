//! The fields of a struct or variant, and the places among them that the walk must come back to.

use super::cursor::Cursor;
use crate::layout::Field;

/// The fields of a struct or variant.
pub(super) struct Body {
    pub(super) fields: &'static [Field],
    /// The index in its record of `fields[0]`.
    pub(super) first: usize,
    pub(super) tag: i128,
    /// Where the value begins, before its magic and its tag.
    pub(super) start: u64,
}

/// A field at which a later one's rule starts, or whose place a checksum needs.
pub(super) struct Bookmark<'a> {
    pub(super) position: usize,
    pub(super) start: Cursor<'a>,
    pub(super) earlier: Option<&'a Bookmark<'a>>,
}

impl<'a> Bookmark<'a> {
    /// The one at `position`, among `last` and those before it.
    pub(super) fn find(last: Option<&'a Self>, position: usize) -> Option<&'a Self> {
        core::iter::successors(last, |bookmark| bookmark.earlier)
            .find(|bookmark| bookmark.position == position)
    }
}
