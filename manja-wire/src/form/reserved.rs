//! Runs of zero bits: `reserved_before`, `reserved_after` and padding.

use core::marker::PhantomData;

use super::wire::planned;
use crate::bits::{Form, Outcome, Report, Sink, Source};
use crate::error::Cause;
use crate::layout::{Layout, Shape};
use crate::spec::Attrs;

/// `F` between the reserved bits that `A` declares.
#[derive(Debug)]
pub struct Reserving<A, F>(PhantomData<(A, F)>);

impl<T, A: Attrs, F: Form<T>> Form<T> for Reserving<A, F> {
    type Code = Self;
    const NODE: &'static Layout = &Layout::planned(Shape::reserved(F::NODE, &A::SPEC));

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(value: &T, sink: &mut S) -> Outcome {
        let reserved = planned!(<Self as Form<T>>::NODE, Shape::Reserved);
        put_zeros(reserved.before, sink)?;
        sink.write::<T, F>(value)?;
        put_zeros(reserved.after, sink)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<S: Source>(source: &mut S) -> Outcome<T> {
        let reserved = planned!(<Self as Form<T>>::NODE, Shape::Reserved);
        take_zeros(reserved.before, reserved.lenient, source)?;
        let outcome = source.read::<T, F>();
        if outcome.is_ok() {
            take_zeros(reserved.after, reserved.lenient, source)?;
        }
        outcome
    }

    #[inline]
    fn swap_skipped(a: &mut T, b: &mut T) {
        F::swap_skipped(a, b);
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn put_zeros<S: Sink>(bits: u64, sink: &mut S) -> Outcome {
    if bits <= 64 {
        return sink.put(0, bits as u32);
    }
    sink.put_all((0..bits.div_ceil(64)).map(|word| (0, (bits - 64 * word).min(64) as u32)))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn take_zeros<S: Source>(mut bits: u64, lenient: bool, source: &mut S) -> Outcome {
    let at = source.position();
    source.expect(bits)?;
    while bits > 0 {
        let width = bits.min(64);
        let found = source.take(width as u32)?;
        if found != 0 && !lenient {
            return Err(source
                .report()
                .refuse(at, Cause::NotZero { what: &"the reserved bits", found }));
        }
        bits -= width;
    }
    Ok(())
}
