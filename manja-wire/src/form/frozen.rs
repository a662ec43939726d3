//! The list and text types on the heap that are read into something else first.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;
use core::str::Utf8Error;

use super::growth::Storage;
use super::list::{ListForm, Sequence, TextForm, TextStorage};
use super::storage::{sequence, text};
use super::wire::{Axial, Holder, Wire};
use crate::bits::Form;
use crate::spec::{Attrs, Element};

/// For a type that takes over a `Vec`'s allocation.
macro_rules! from_vec {
    ([$($generics:tt)*] $list:ty, $item:ty, |$this:ident| $slices:expr, $items_mut:expr) => {
        sequence!([$($generics)*] $list, $item, {
            type Storage = Vec<$item>;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn slices(&self) -> (&[$item], &[$item]) {
                let $this = self;
                $slices
            }

            fn items_mut(&mut self) -> impl Iterator<Item = &mut $item> {
                let $this = self;
                $items_mut
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn from_storage(storage: Vec<$item>) -> Self {
                storage.into()
            }
        });
    };
}

from_vec!([T] VecDeque<T>, T, |list| list.as_slices(), list.iter_mut());
from_vec!([T] Box<[T]>, T, |list| (list, &[]), list.iter_mut());
#[cfg(feature = "bytes")]
from_vec!([] bytes::Bytes, u8, |_list| (_list, &[]), core::iter::empty());

fn string(bytes: Vec<u8>) -> Result<String, Utf8Error> {
    String::from_utf8(bytes).map_err(|error| error.utf8_error())
}

text!([] Box<str>, Vec<u8>, |bytes| string(bytes).map(String::into_boxed_str));
text!(['a] Cow<'a, str>, Vec<u8>, |bytes| string(bytes).map(Cow::Owned));

/// Elements on their way into an `Rc` or `Arc`, which cannot take over a `Vec`'s allocation. Those
/// that have a filler are read in place.
pub struct Staged<P, T> {
    filled: Option<P>,
    pushed: Vec<T>,
    expected: usize,
}

/// The bytes of text on their way there. Short text needs no allocation of its own.
pub struct StagedText {
    short: [u8; 256],
    len: usize,
    long: Vec<u8>,
}

impl Storage for StagedText {
    type Item = u8;
    const CAPACITY: Option<usize> = None;

    fn with_capacity(_: usize) -> Self {
        Self { short: [0; 256], len: 0, long: Vec::new() }
    }

    fn push(&mut self, byte: u8) {
        self.long.push(byte);
    }

    fn fill(&mut self, len: usize, _: impl Fn() -> u8) -> &mut [u8] {
        if len <= self.short.len() {
            self.len = len;
            return &mut self.short[..len];
        }
        self.long.resize(len, 0);
        &mut self.long
    }
}

impl StagedText {
    fn as_str(&self) -> Result<&str, Utf8Error> {
        str::from_utf8(if self.long.is_empty() { &self.short[..self.len] } else { &self.long })
    }
}

macro_rules! shared {
    ($pointer:ident) => {
        impl<T> Storage for Staged<$pointer<[T]>, T> {
            type Item = T;
            const CAPACITY: Option<usize> = None;
            const PREFERS_FILL: bool = true;

            fn with_capacity(expected: usize) -> Self {
                Self { filled: None, pushed: Vec::new(), expected }
            }

            fn push(&mut self, item: T) {
                self.reserve(self.expected.saturating_sub(self.pushed.len()));
                self.pushed.push(item);
            }

            fn fill(&mut self, len: usize, make: impl Fn() -> T) -> &mut [T] {
                let filled = self.filled.insert((0..len).map(|_| make()).collect());
                $pointer::get_mut(filled).expect("no one else has it yet")
            }

            fn reserve(&mut self, more: usize) {
                self.pushed.reserve_exact(more);
            }
        }

        sequence!([T] $pointer<[T]>, T, {
            type Storage = Staged<Self, T>;
            const SHARED: bool = true;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn slices(&self) -> (&[T], &[T]) {
                (self, &[])
            }

            fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
                core::iter::empty()
            }

            fn from_storage(staged: Staged<Self, T>) -> Self {
                staged.filled.unwrap_or_else(|| staged.pushed.into())
            }
        });

        text!([] $pointer<str>, StagedText, |staged: StagedText| staged.as_str().map($pointer::from));
    };
}

const _: () = {
    use alloc::rc::Rc;
    shared!(Rc);
};

#[cfg(target_has_atomic = "ptr")]
const _: () = {
    use alloc::sync::Arc;
    shared!(Arc);
};
