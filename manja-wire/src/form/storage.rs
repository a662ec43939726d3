//! The list and text types that are read in place: `Vec`, `String`, and those of other crates.

use core::str::Utf8Error;

use super::growth::Storage;
use super::list::{ListForm, Sequence, TextForm, TextStorage};
use super::wire::{Axial, Holder, Wire};
use crate::bits::Form;
use crate::spec::{Attrs, Element};

/// Makes a type a list, given the rest of its [`Sequence`] impl.
macro_rules! sequence {
    ([$($generics:tt)*] $list:ty, $item:ty, { $($rest:tt)* }) => {
        impl<$($generics)*> Sequence for $list {
            type Item = $item;
            $($rest)*
        }

        impl<$($generics)*> Wire for $list where $item: Wire {
            type WireForm<A: Attrs> = ListForm<A, <$item as Wire>::WireForm<Element<A>>>;
        }

        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Holder for $list {
            type Held = $item;
            type Inward<A: Attrs> = Element<A>;
            type Holding<A: Attrs, F: Form<$item>> = ListForm<A, F>;
        }

        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Axial for $list where for<'any> $item: Axial {
            type AxialForm<A: Attrs> = ListForm<A, <$item as Axial>::AxialForm<Element<A>>>;
        }
    };
}
#[cfg(feature = "alloc")]
pub(super) use sequence;

/// For a list that is its own storage.
macro_rules! list {
    ([$($generics:tt)*] $list:ty, $capacity:expr, $with_capacity:expr, { $($methods:tt)* }) => {
        impl<T, $($generics)*> Storage for $list {
            type Item = T;
            const CAPACITY: Option<usize> = $capacity;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn with_capacity(len: usize) -> Self {
                $with_capacity(len)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn fill(&mut self, len: usize, make: impl Fn() -> T) -> &mut [T] {
                self.extend((0..len).map(|_| make()));
                self
            }

            $($methods)*
        }

        sequence!([T, $($generics)*] $list, T, {
            type Storage = Self;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn slices(&self) -> (&[T], &[T]) {
                (self, &[])
            }

            fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
                self.iter_mut()
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn from_storage(storage: Self) -> Self {
                storage
            }
        });
    };
}

macro_rules! text {
    ([$($generics:tt)*] $text:ty, $bytes:ty, $from_utf8:expr) => {
        impl<$($generics)*> TextStorage for $text {
            type Bytes = $bytes;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn as_bytes(&self) -> &[u8] {
                str::as_bytes(self)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn from_utf8(bytes: $bytes) -> Result<Self, Utf8Error> {
                $from_utf8(bytes)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Wire for $text {
            type WireForm<A: Attrs> = TextForm<A>;
        }
    };
}

#[cfg(feature = "alloc")]
pub(super) use text;

#[cfg(feature = "alloc")]
const _: () = {
    use alloc::string::String;
    use alloc::vec::Vec;

    list!([] Vec<T>, None, Self::with_capacity, {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn push(&mut self, item: T) {
            // Rules out the call that grows the vector, around which the caller's loop would spill.
            assert!(self.len() != self.capacity());
            self.push(item);
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn copied(bytes: &[u8], item: impl Fn(u8) -> T) -> Self {
            bytes.iter().map(|&byte| item(byte)).collect()
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn reserve(&mut self, more: usize) {
            self.reserve_exact(more);
        }
    });
    text!([] String, Vec<u8>, |bytes| String::from_utf8(bytes).map_err(|error| error.utf8_error()));
};

#[cfg(feature = "arrayvec")]
const _: () = {
    use arrayvec::{ArrayString, ArrayVec};

    list!([const N: usize] ArrayVec<T, N>, Some(N), |_| Self::new(), {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn push(&mut self, item: T) {
            self.push(item);
        }
    });
    text!([const N: usize] ArrayString<N>, ArrayVec<u8, N>, |bytes: ArrayVec<u8, N>| {
        let mut text = ArrayString::new();
        text.push_str(str::from_utf8(&bytes)?);
        Ok(text)
    });
};

#[cfg(feature = "heapless-0_9")]
const _: () = {
    use heapless_0_9::{LenType, String, Vec};

    list!([Len: LenType, const N: usize] Vec<T, N, Len>, Some(N), |_| Self::new(), {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn push(&mut self, item: T) {
            assert!(self.push(item).is_ok());
        }
    });
    text!([Len: LenType, const N: usize] String<N, Len>, Vec<u8, N, Len>, String::from_utf8);
};

#[cfg(feature = "smallvec")]
const _: () = {
    use smallvec::{Array, SmallVec};

    impl<Inline: Array> Storage for SmallVec<Inline> {
        type Item = Inline::Item;
        const CAPACITY: Option<usize> = None;

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn with_capacity(len: usize) -> Self {
            Self::with_capacity(len)
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn push(&mut self, item: Inline::Item) {
            self.push(item);
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn fill(&mut self, len: usize, make: impl Fn() -> Inline::Item) -> &mut [Inline::Item] {
            self.resize_with(len, make);
            self
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn reserve(&mut self, more: usize) {
            // While there is room inline, the caller's next step may not fit it although the list will.
            if self.spilled() {
                self.reserve_exact(more);
            }
        }
    }

    sequence!([Inline: Array] SmallVec<Inline>, Inline::Item, {
        type Storage = Self;

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn slices(&self) -> (&[Inline::Item], &[Inline::Item]) {
            (self, &[])
        }

        fn items_mut(&mut self) -> impl Iterator<Item = &mut Inline::Item> {
            self.iter_mut()
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn from_storage(storage: Self) -> Self {
            storage
        }
    });
};
