//! `Result`: an enum whose one bit is 0 for `Ok`.

use core::marker::PhantomData;

use super::wire::Wire;
use crate::bits::{Form, Outcome, Sink, Source};
use crate::layout::{Field, Flaw, Layout, Record, Variant, allow_only, sound};
use crate::spec::{Attrs, LITTLE_ENDIAN, Member, Spec};

pub struct ResultForm<A>(PhantomData<A>);

type Side<T, A> = <T as Wire>::WireForm<Member<A>>;

struct Sides<T, E, A>(PhantomData<(T, E, A)>);

impl<T: Wire, E: Wire, A: Attrs> Sides<T, E, A> {
    const RECORD: &'static Record = &Record::new(
        "Result",
        &[Field::unnamed("0", Side::<T, A>::NODE), Field::unnamed("0", Side::<E, A>::NODE)],
    )
    .variants(1, &[Variant::new("Ok", 0, 0, 1), Variant::new("Err", 1, 1, 2)])
    .generic();

    fn record() -> &'static Record {
        Self::RECORD
    }
}

const fn check(record: &Record, spec: &Spec) -> Result<(), Flaw> {
    sound!(allow_only(
        spec,
        LITTLE_ENDIAN,
        "a `Result` (a side that needs attributes can be a derived struct)"
    ));
    record.check_members()
}

impl<T: Wire, E: Wire, A: Attrs> Form<Result<T, E>> for ResultForm<A> {
    type Code = Self;
    const NODE: &'static Layout = &Layout::checked(
        Sides::<T, E, A>::RECORD,
        Sides::<T, E, A>::record,
        check(Sides::<T, E, A>::RECORD, &A::SPEC),
    );

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(result: &Result<T, E>, sink: &mut S) -> Outcome {
        sink.note_variant(result.is_err().into());
        sink.put(result.is_err().into(), 1)?;
        match result {
            Ok(value) => sink.field::<T, Side<T, A>>(0, value),
            Err(error) => sink.field::<E, Side<E, A>>(1, error),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<S: Source>(source: &mut S) -> Outcome<Result<T, E>> {
        if source.take(1)? == 0 {
            source.field::<T, Side<T, A>>(0).map(Ok)
        } else {
            source.field::<E, Side<E, A>>(1).map(Err)
        }
    }

    #[inline]
    fn swap_skipped(a: &mut Result<T, E>, b: &mut Result<T, E>) {
        match (a, b) {
            (Ok(a), Ok(b)) => Side::<T, A>::swap_skipped(a, b),
            (Err(a), Err(b)) => Side::<E, A>::swap_skipped(a, b),
            _ => {}
        }
    }
}

impl<T: Wire, E: Wire> Wire for Result<T, E> {
    type WireForm<A: Attrs> = ResultForm<A>;
}
