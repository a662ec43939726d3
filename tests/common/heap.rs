//! An allocator that weighs what each thread holds. It is not part of `common`, since a program can have only one.
#![allow(dead_code, reason = "each program uses a part")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Weighing;

// SAFETY: both calls go to `System` unchanged.
unsafe impl GlobalAlloc for Weighing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size() as isize);
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Weighing = Weighing;

/// What `work` returns, and how many more bytes are held after it.
pub fn growth<T>(work: impl FnOnce() -> T) -> (T, isize) {
    let before = HELD.get();
    (work(), HELD.get() - before)
}

/// The bytes that `value` holds on the heap.
pub fn weigh<T>(value: T) -> usize {
    growth(|| drop(value)).1.unsigned_abs()
}

pub fn allocations(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}
