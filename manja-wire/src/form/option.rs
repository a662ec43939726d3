//! `Option`: one bit, then the value if it is 1.

use core::marker::PhantomData;

use super::wire::{Axial, Holder, Wire};
use crate::bits::{Form, Outcome, Sink, Source};
use crate::layout::{Layout, Shape};
use crate::spec::Attrs;

pub struct OptionForm<F>(PhantomData<F>);

impl<T, F: Form<T>> Form<Option<T>> for OptionForm<F> {
    type Code = Self;
    const NODE: &'static Layout = &Layout::planned(Shape::option(F::NODE));

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(value: &Option<T>, sink: &mut S) -> Outcome {
        sink.note_variant(value.is_some() as u64);
        sink.put(value.is_some() as u64, 1)?;
        match value {
            Some(value) => sink.write::<T, F>(value),
            None => Ok(()),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<S: Source>(source: &mut S) -> Outcome<Option<T>> {
        if source.take(1)? == 0 { Ok(None) } else { source.read::<T, F>().map(Some) }
    }

    #[inline]
    fn swap_skipped(a: &mut Option<T>, b: &mut Option<T>) {
        if let (Some(a), Some(b)) = (a, b) {
            F::swap_skipped(a, b);
        }
    }
}

impl<T: Wire> Wire for Option<T> {
    type WireForm<A: Attrs> = OptionForm<T::WireForm<A>>;
}

#[diagnostic::do_not_recommend]
impl<T> Holder for Option<T> {
    type Held = T;
    type Inward<A: Attrs> = A;
    type Holding<A: Attrs, F: Form<T>> = OptionForm<F>;
}

#[diagnostic::do_not_recommend]
impl<T: Axial> Axial for Option<T> {
    type AxialForm<A: Attrs> = OptionForm<T::AxialForm<A>>;
}
