//! How the vectors of a replica grow and shrink.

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

/// Gives back memory if `items` has far more room than is `ample`.
pub(super) fn trim<T>(items: &mut Vec<T>, ample: usize) {
    const NEGLIGIBLE_BYTES: usize = 2048;
    if items.capacity().saturating_sub(ample + ample / 2) * size_of::<T>() > NEGLIGIBLE_BYTES {
        items.shrink_to(ample);
    }
}
