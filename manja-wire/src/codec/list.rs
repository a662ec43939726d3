//! Lists and text, whatever stores them.

use core::marker::PhantomData;

use super::scalar::ScalarForm;
use super::storage::{Storage, TextStorage};
use super::{leaf, node};
use crate::bits::{Form, Outcome, Report, Sink, Source, blank, has_blank};
use crate::error::Cause;
use crate::layout::{Layout, List};
use crate::spec::{Attrs, Plain};

pub struct ListForm<A, F>(PhantomData<(A, F)>);

impl<L: Storage, A: Attrs, F: Form<L::Item>> Form<L> for ListForm<A, F> {
    const NODE: &'static Layout = node!(List, List::plan(F::NODE, L::CAPACITY, false, &A::SPEC));

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(list: &L, sink: &mut S) -> Outcome {
        write_list::<_, F, S>(leaf!(<Self as Form<L>>::NODE, List), list.items(), sink)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<S: Source>(source: &mut S) -> Outcome<L> {
        read_list::<L, F, S>(leaf!(<Self as Form<L>>::NODE, List), source)
    }
}

pub struct TextForm<A>(PhantomData<A>);

type Byte = ScalarForm<Plain>;

impl<T: TextStorage, A: Attrs> Form<T> for TextForm<A> {
    const NODE: &'static Layout =
        node!(List, List::plan(<Byte as Form<u8>>::NODE, <T::Bytes>::CAPACITY, true, &A::SPEC));

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(text: &T, sink: &mut S) -> Outcome {
        let list = leaf!(<Self as Form<T>>::NODE, List);
        write_list::<u8, Byte, S>(list, text.as_bytes(), sink)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<S: Source>(source: &mut S) -> Outcome<T> {
        let at = source.position();
        let bytes = read_list::<T::Bytes, Byte, S>(leaf!(<Self as Form<T>>::NODE, List), source)?;
        T::from_utf8(bytes)
            .map_err(|error| source.report().refuse(at, Cause::Utf8 { valid: error.valid_up_to() }))
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write_list<T, F: Form<T>, S: Sink>(list: &List, items: &[T], sink: &mut S) -> Outcome {
    let len = items.len() as u64;
    list.check_len(len, sink.position(), sink.report())?;
    if let Some(count) = &list.count {
        count.put(len, sink)?;
    }
    sink.write_all::<T, F>(items)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_list<L: Storage, F: Form<L::Item>, S: Source>(list: &List, source: &mut S) -> Outcome<L> {
    let at = source.position();
    let Some(len) = list.read_len(source)? else {
        return read_to_end::<L, F, S>(list, at, source);
    };
    let mut items = L::with_capacity(len);
    if const { F::NODE.extent.is_fixed() && !F::NODE.is_compound() && has_blank::<L::Item, F>() } {
        // Plain numbers over placeholders become a vector loop, or a `memcpy`.
        let slots = items.fill(len, blank::<_, F>);
        source.read_all::<_, F>(len, |index, item| slots[index] = item)?;
    } else {
        source.read_all::<_, F>(len, |_, item| items.push(item))?;
    }
    Ok(items)
}

/// `until_end`, where only reading the elements tells how many there are.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_to_end<L: Storage, F: Form<L::Item>, S: Source>(
    list: &List,
    at: u64,
    source: &mut S,
) -> Outcome<L> {
    let mut items = L::with_capacity(0);
    let (mut len, mut reserved) = (0, 0);
    while source.remaining() >= 8 {
        list.check_len(len as u64 + 1, at, source.report())?;
        let item = source.field::<_, F>(len)?;
        if len == reserved {
            // Doubling, but never past what the declaration allows.
            let more = (len.max(4) as u64).min(list.max_len - len as u64) as usize;
            items.reserve(more);
            reserved += more;
        }
        items.push(item);
        len += 1;
    }
    Ok(items)
}
