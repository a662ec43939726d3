//! What a list is read into, and how that grows with the elements that come.

use crate::bits::{Form, Silent, WordSource};

/// Callers make room before they push, and stay within `CAPACITY`: a `max_len` above it fails the build.
pub trait Storage: Sized {
    type Item;
    const CAPACITY: Option<usize>;
    /// Whether `fill` saves it an allocation.
    const PREFERS_FILL: bool = false;

    fn with_capacity(len: usize) -> Self;
    fn push(&mut self, item: Self::Item);
    /// Fills an empty list.
    fn fill(&mut self, len: usize, make: impl Fn() -> Self::Item) -> &mut [Self::Item];

    /// A list of these bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn copied(bytes: &[u8], item: impl Fn(u8) -> Self::Item) -> Self {
        let mut items = Self::with_capacity(bytes.len());
        items
            .fill(bytes.len(), || item(0))
            .iter_mut()
            .zip(bytes)
            .for_each(|(slot, &byte)| *slot = item(byte));
        items
    }

    /// Makes room for exactly `more` further items.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reserve(&mut self, _more: usize) {}
}

/// The bytes that a list may reserve before it has read the elements that will fill them.
pub(super) const AHEAD: usize = 1 << 20;

/// For a form whose node `is_byte`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn from_byte<T, F: Form<T>>(byte: u8) -> T {
    let mut source =
        WordSource::<Silent> { word: byte.into(), left: 8, floor: 0, position: 0, report: Silent };
    F::read(&mut source).unwrap_or_else(|_| unreachable!("every byte is a value"))
}

/// Makes room in a full list of `len` elements, and returns how many it can now hold: `most` at most.
///
/// It doubles from `first` up to `AHEAD`, and then grows by an eighth, which keeps the copying linear.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn grow<L: Storage>(items: &mut L, len: usize, first: usize, most: u64) -> usize {
    let step = len.max(first).min(AHEAD / size_of::<L::Item>().max(1)).max(len / 8).max(1);
    let more = (most - len as u64).min(step as u64) as usize;
    items.reserve(more);
    len + more
}
