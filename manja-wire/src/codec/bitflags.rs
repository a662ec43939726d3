//! `bitflags!` types.

use crate::bits::Form;
use crate::spec::Attrs;

/// A `bitflags!` type.
#[diagnostic::on_unimplemented(
    message = "`#[wire(bitflags)]` needs a `bitflags!` type, but this is `{Self}`",
    label = "not a `bitflags!` type",
    note = "enable the `bitflags` feature of manja-wire; inside an `Option`, array or list, write `each(bitflags)`"
)]
pub trait Bitflags: Sized {
    /// `Self`. The derive calls `all()` through it, so that a wrong type gives one error, not two.
    type Itself;
    /// How it is sent under `A`, which carries the known bits: only inherent methods are `const`.
    type FlagsForm<A: Attrs>: Form<Self>;
}

#[cfg(feature = "bitflags")]
mod enabled {
    use core::marker::PhantomData;

    use bitflags::Flags;

    use super::{Attrs, Bitflags, Form};
    use crate::bits::{Outcome, Sink, Source, Stop};
    use crate::codec::scalar::Scalar;
    use crate::codec::{leaf, node};
    use crate::layout::{Integer, Layout, Meaning, Native};
    use crate::spec::IGNORE_RESERVED;

    pub struct FlagsForm<A>(PhantomData<A>);

    /// Undoes the sign extension of flags that are stored in a signed integer.
    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn unsigned(bits: i128, native: Native) -> u128 {
        bits as u128 & u128::MAX >> (128 - native.bits)
    }

    impl<T: Flags<Bits: Scalar>, A: Attrs> Form<T> for FlagsForm<A> {
        const NODE: &'static Layout = node!(
            Integer,
            Integer::plan(
                T::Bits::NATIVE,
                Meaning::Flags {
                    known: unsigned(A::SPEC.known_flags, T::Bits::NATIVE),
                    lenient: A::SPEC.has(IGNORE_RESERVED)
                },
                &A::SPEC,
            )
        );

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn write<S: Sink>(value: &T, sink: &mut S) -> Outcome {
            leaf!(<Self as Form<T>>::NODE, Integer)
                .write(unsigned(value.bits().widen(), T::Bits::NATIVE) as i128, sink)
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn read<S: Source>(source: &mut S) -> Outcome<T> {
            let bits = leaf!(<Self as Form<T>>::NODE, Integer).read(source)?;
            T::Bits::narrow(bits).map(T::from_bits_retain).ok_or(Stop)
        }
    }

    #[diagnostic::do_not_recommend]
    impl<T: Flags<Bits: Scalar>> Bitflags for T {
        type Itself = T;
        type FlagsForm<A: Attrs> = FlagsForm<A>;
    }
}
