//! How the vectors of a replica grow and shrink, and how values are compared.

use alloc::vec::Vec;

/// Grows by an eighth, since doubling would waste much of a sender's memory.
#[inline(always)]
pub(super) fn make_room<T>(items: &mut Vec<T>, more: usize) -> &mut Vec<T> {
    #[cold]
    fn grow<T>(items: &mut Vec<T>, more: usize) {
        items.reserve_exact(more + items.len() / 8 + 16);
    }
    if items.capacity() - items.len() < more {
        grow(items, more);
    }
    items
}

/// The first `len` of `items`, which grows as by [`make_room`] if it is shorter.
#[inline(always)]
pub(super) fn lengthen<T: Copy>(items: &mut Vec<T>, len: usize, filling: T) -> &mut [T] {
    if items.len() < len {
        set_length(items, len + len / 8 + 16, filling);
    }
    &mut items[..len]
}

/// Leaves `items` with no room beyond that length.
#[cold]
pub(super) fn set_length<T: Copy>(items: &mut Vec<T>, len: usize, filling: T) {
    items.reserve_exact(len.saturating_sub(items.len()));
    items.resize(len, filling);
    items.shrink_to_fit();
}

/// Whether `items` has far more room than is `ample`.
pub(super) fn is_wasteful<T>(items: &Vec<T>, ample: usize) -> bool {
    const NEGLIGIBLE_BYTES: usize = 2048;
    items.capacity().saturating_sub(ample + ample / 2) * size_of::<T>() > NEGLIGIBLE_BYTES
}

/// Gives back memory if `items` is wasteful.
pub(super) fn trim<T>(items: &mut Vec<T>, ample: usize) {
    if is_wasteful(items, ample) {
        items.shrink_to(ample);
    }
}

/// The first bytes often settle it, with no call.
#[inline(always)]
pub(super) fn differ(a: &[u8], b: &[u8]) -> bool {
    let first = |bytes: &[u8]| bytes.first_chunk().copied().map(u64::from_ne_bytes);
    first(a) != first(b) || a != b
}
