//! Lists and text, whatever stores them.

use core::marker::PhantomData;
use core::str::Utf8Error;

use super::ending;
use super::growth::{AHEAD, Storage, from_byte, grow};
use super::scalar::ScalarForm;
use super::wire::{node, planned};
use super::zero_ended;
use crate::bits::{Form, Marked, Outcome, Report, Sink, Source, filler};
use crate::error::Cause;
use crate::layout::{Contents, Layout, List, Shape};
use crate::spec::{Attrs, Plain};

/// A list type. `Storage` is what it is read into.
pub trait Sequence: Sized {
    type Item;
    type Storage: Storage<Item = Self::Item>;
    /// Whether others may hold the same elements, so that they cannot be changed.
    const SHARED: bool = false;

    /// The elements, in one or two runs.
    fn slices(&self) -> (&[Self::Item], &[Self::Item]);
    /// None if they are shared.
    fn items_mut(&mut self) -> impl Iterator<Item = &mut Self::Item>;
    fn from_storage(storage: Self::Storage) -> Self;
}

pub trait TextStorage: Sized {
    type Bytes: Storage<Item = u8>;

    fn as_bytes(&self) -> &[u8];
    fn from_utf8(bytes: Self::Bytes) -> Result<Self, Utf8Error>;
}

const fn ends_in_zeros(layout: &Layout) -> bool {
    matches!(&layout.shape, Shape::List(list) if list.ends_in_zeros())
}

pub struct ListForm<A, F>(PhantomData<(A, F)>);

impl<L: Sequence, A: Attrs, F: Form<L::Item>> Form<L> for ListForm<A, F> {
    type Code = Self;
    const NODE: &'static Layout =
        node!(Shape::List, List::plan(F::NODE, <L::Storage>::CAPACITY, Contents::Items, &A::SPEC));

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(list: &L, sink: &mut S) -> Outcome {
        let (first, second) = list.slices();
        let plan = planned!(<Self as Form<L>>::NODE, Shape::List);
        if const { ends_in_zeros(<Self as Form<L>>::NODE) } {
            return zero_ended::write::<_, F, S>(plan, first, second, sink);
        }
        plan.write_len(first.len() + second.len(), sink)?;
        if S::SEEKS_END {
            return Ok(());
        }
        if const { F::NODE.extent.open } {
            return ending::write_elements::<_, F, S>(first.iter().chain(second), sink);
        }
        if S::MARKS {
            let mark = sink.open(Marked::elements(F::NODE));
            for run in [first, second] {
                sink.write_all::<_, F>(run)?;
            }
            sink.close(mark);
            return Ok(());
        }
        if second.is_empty() {
            return sink.write_all::<_, F>(first);
        }
        for (index, item) in first.iter().chain(second).enumerate() {
            sink.field::<_, F>(index, item)?;
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<S: Source>(source: &mut S) -> Outcome<L> {
        let list = planned!(<Self as Form<L>>::NODE, Shape::List);
        if const { ends_in_zeros(<Self as Form<L>>::NODE) } {
            return zero_ended::read::<L::Storage, F, S>(list, source).map(L::from_storage);
        }
        read_list::<L::Storage, F, S>(list, source).map(L::from_storage)
    }

    #[inline]
    fn swap_skipped(a: &mut L, b: &mut L) {
        #[cfg(feature = "alloc")]
        const {
            if L::SHARED {
                crate::check::shareable(F::NODE)
            }
        };
        a.items_mut().zip(b.items_mut()).for_each(|(a, b)| F::swap_skipped(a, b));
    }
}

pub struct TextForm<A>(PhantomData<A>);

type Byte = ScalarForm<Plain>;

impl<T: TextStorage, A: Attrs> Form<T> for TextForm<A> {
    type Code = Self;
    const NODE: &'static Layout = node!(
        Shape::List,
        List::plan(<Byte as Form<u8>>::NODE, <T::Bytes>::CAPACITY, Contents::Text, &A::SPEC)
    );

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(text: &T, sink: &mut S) -> Outcome {
        let list = planned!(<Self as Form<T>>::NODE, Shape::List);
        if const { ends_in_zeros(<Self as Form<T>>::NODE) } {
            return zero_ended::write::<u8, Byte, S>(list, text.as_bytes(), &[], sink);
        }
        list.write_len(text.as_bytes().len(), sink)?;
        let mark = sink.open(Marked::Text);
        let outcome = sink.write_all::<u8, Byte>(text.as_bytes());
        sink.close(mark);
        outcome
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<S: Source>(source: &mut S) -> Outcome<T> {
        let (at, list) = (source.position(), planned!(<Self as Form<T>>::NODE, Shape::List));
        let bytes = if const { ends_in_zeros(<Self as Form<T>>::NODE) } {
            zero_ended::read::<T::Bytes, Byte, S>(list, source)?
        } else {
            read_list::<T::Bytes, Byte, S>(list, source)?
        };
        T::from_utf8(bytes)
            .map_err(|error| source.report().refuse(at, Cause::Utf8 { valid: error.valid_up_to() }))
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_list<L: Storage, F: Form<L::Item>, S: Source>(list: &List, source: &mut S) -> Outcome<L> {
    let at = source.position();
    match list.read_len(source)? {
        Some(len) if is_affordable::<L>(list, len, source.remaining()) => {
            read_at_once::<L, F, S>(len, source)
        }
        len => read_growing::<L, F, S>(list, len, at, source),
    }
}

/// Whether room for all the elements may be reserved on the word of their count. An element can
/// take far more memory than bits, and so a short input could otherwise claim a great deal.
#[cfg_attr(not(debug_assertions), inline(always))]
fn is_affordable<L: Storage>(list: &List, len: usize, input_bits: u64) -> bool {
    let memory = |len: u64| len.saturating_mul(size_of::<L::Item>() as u64);
    L::CAPACITY.is_some()
        || memory(list.max_len) <= AHEAD as u64
        || memory(len as u64) <= (input_bits / 8).max(AHEAD as u64)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_at_once<L: Storage, F: Form<L::Item>, S: Source>(len: usize, source: &mut S) -> Outcome<L> {
    if const { F::NODE.is_byte() }
        && let Some(bytes) = source.take_bytes(len)
    {
        return Ok(L::copied(bytes, from_byte::<_, F>));
    }
    // Unoptimized, that way would only take more stack.
    if const {
        !cfg!(debug_assertions)
            && F::NODE.is_compound()
            && L::CAPACITY.is_some()
            && size_of::<L>() > LARGE_INLINE
    } {
        return read_large_inline::<L, F, S>(len, source);
    }
    let mut items = L::with_capacity(len);
    if const { L::PREFERS_FILL || F::NODE.extent.is_fixed() && !F::NODE.is_compound() }
        && let Some(filler) = filler::<_, F>()
    {
        // Plain numbers over fillers become a vector loop, or a `memcpy`.
        let slots = items.fill(len, filler);
        source.read_all::<_, F>(len, |index, item| slots[index] = item)?;
    } else {
        source.read_all::<_, F>(len, |_, item| items.push(item))?;
    }
    Ok(items)
}

/// From about this many bytes, a copy of a list is worth avoiding.
const LARGE_INLINE: usize = 128;

/// Reads a list that holds its elements inline, such as an `ArrayVec`.
///
/// The optimizer saves a move of the list only if that move follows every write to it. So the loop, with its early
/// exits, is hidden in a call, and the list is moved before the verdict is looked at.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_large_inline<L: Storage, F: Form<L::Item>, S: Source>(
    len: usize,
    source: &mut S,
) -> Outcome<L> {
    #[inline(never)]
    fn push_all<L: Storage, F: Form<L::Item>, S: Source>(
        items: &mut L,
        len: usize,
        source: &mut S,
    ) -> Outcome {
        // The caller has seen to both. Said again here, they spare each push its check for room.
        assert!(Some(len) <= L::CAPACITY);
        *items = L::with_capacity(len);
        source.read_all::<_, F>(len, |_, item| items.push(item))
    }
    let mut items = L::with_capacity(len);
    let pushed = push_all::<L, F, S>(&mut items, len, source);
    let mut outcome = Ok(items);
    if let Err(stop) = pushed {
        outcome = Err(stop);
    }
    outcome
}

/// Reads `len` elements, or with no `len` those that run to the end, and makes room as they come.
///
/// Inlined after the checks of earlier fields, the compiler would take the loop for a rare one.
#[inline(never)]
fn read_growing<L: Storage, F: Form<L::Item>, S: Source>(
    list: &List,
    len: Option<usize>,
    at: u64,
    source: &mut S,
) -> Outcome<L> {
    let mut items = L::with_capacity(0);
    let (mut read, mut reserved) = (0, 0);
    while list.has_next(len, read, at, source)? {
        let item = source.field::<_, F>(read)?;
        if read == reserved {
            reserved = grow(&mut items, read, 4, len.map_or(list.max_len, |len| len as u64));
        }
        items.push(item);
        read += 1;
    }
    Ok(items)
}
