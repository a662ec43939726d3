//! Tuples, and the types that send nothing.

use core::marker::PhantomData;

use super::Wire;
use crate::bits::{Form, Outcome, Sink, Source};
use crate::layout::{Field, Kind, Layout, Record, Shape};
use crate::spec::{Attrs, Member};

const fn tuple(members: &'static [Field]) -> Record {
    Record { kind: Kind::Tuple, ..Record::new("tuple", members) }
}

pub struct EmptyForm<A>(PhantomData<A>);

impl<T: Default, A: Attrs> Form<T> for EmptyForm<A> {
    const NODE: &'static Layout = &Layout::planned(Shape::tuple(&tuple(&[]), &A::SPEC));

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(_: &T, _: &mut S) -> Outcome {
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<S: Source>(_: &mut S) -> Outcome<T> {
        Ok(T::default())
    }
}

#[diagnostic::do_not_recommend]
impl Wire for () {
    type WireForm<A: Attrs> = EmptyForm<A>;
}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> Wire for PhantomData<T> {
    type WireForm<A: Attrs> = EmptyForm<A>;
}

pub struct TupleForm<A>(PhantomData<A>);

/// Calls `$define!` for tuples of 1 to 16 members.
macro_rules! for_each_tuple {
    ($define:ident) => {
        $crate::codec::for_each_tuple!($define [] 0 T0 1 T1 2 T2 3 T3 4 T4 5 T5 6 T6 7 T7 8 T8 9 T9 10 T10 11 T11 12 T12 13 T13 14 T14 15 T15);
    };
    ($define:ident [$($done:tt)*]) => {};
    ($define:ident [$($done:tt)*] $index:tt $member:ident $($rest:tt)*) => {
        $define!($($done)* $index $member);
        $crate::codec::for_each_tuple!($define [$($done)* $index $member] $($rest)*);
    };
}
pub(crate) use for_each_tuple;

macro_rules! tuple_form {
    ($($index:tt $member:ident)*) => {
        impl<A: Attrs, $($member: Wire),*> Form<($($member,)*)> for TupleForm<A> {
            const NODE: &'static Layout = &Layout::planned(Shape::tuple(
                &tuple(&[$(Field::unnamed(stringify!($index), <$member::WireForm<Member<A>>>::NODE)),*]),
                &A::SPEC,
            ));

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write<S: Sink>(value: &($($member,)*), sink: &mut S) -> Outcome {
                $(sink.field::<$member, $member::WireForm<Member<A>>>($index, &value.$index)?;)*
                Ok(())
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read<S: Source>(source: &mut S) -> Outcome<($($member,)*)> {
                Ok(($(source.field::<$member, $member::WireForm<Member<A>>>($index)?,)*))
            }
        }

        impl<$($member: Wire),*> Wire for ($($member,)*) {
            type WireForm<A: Attrs> = TupleForm<A>;
        }
    };
}
for_each_tuple!(tuple_form);
