//! `when` and `byte_len`, and how generated code finds a governor's number.

use core::marker::PhantomData;
use core::num::{NonZero, Wrapping};

use super::wire::{Bare, Wire, node, planned};
use crate::bits::{Bounded, Form, Outcome, Report, Sink, Source, Stop};
use crate::error::{Breach, Cause, Found, Length};
use crate::layout::{Arrival, Governed, Layout, Record};
use crate::rule::{BYTE_LEN, Rule, WHEN};
use crate::spec::Attrs;

/// The `N`th rule of a derived type, whose path starts at a field of type `T`.
pub trait Governs<T, const N: usize> {
    /// The rule, and the way to its number. As one constant, so that a wrong path gives one error.
    const RULE: (Arrival, fn(&T) -> i128);

    /// Changes that number, if the type holds the new one. The derive writes this only for a `computed` field.
    fn set(_start: &mut T, _number: i128) -> Option<()> {
        None
    }
}

/// What can govern.
#[diagnostic::on_unimplemented(
    message = "a field of type `{Self}` cannot govern another",
    label = "name an integer or a `bool`, or go into a derived struct as in `flags.urgent`"
)]
pub trait Governor: Sized {
    /// Its value.
    fn number(&self) -> i128;
    /// The reverse, for a number that the type holds.
    fn from_number(number: i128) -> Option<Self>;

    /// Takes on a number, if the type holds it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn set(&mut self, number: i128) -> Option<()> {
        Self::from_number(number).map(|new| *self = new)
    }
}

impl Governor for bool {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn number(&self) -> i128 {
        *self as i128
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from_number(number: i128) -> Option<Self> {
        Some(number != 0)
    }
}

macro_rules! governors {
    ($($type:ty)*) => {$(
        impl Governor for $type {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn number(&self) -> i128 {
                *self as i128
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn from_number(number: i128) -> Option<Self> {
                number.try_into().ok()
            }
        }

        #[diagnostic::do_not_recommend]
        impl Governor for NonZero<$type> {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn number(&self) -> i128 {
                self.get() as i128
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn from_number(number: i128) -> Option<Self> {
                Self::new(number.try_into().ok()?)
            }
        }
    )*};
}
governors!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

#[diagnostic::do_not_recommend]
impl<T: Governor> Governor for Wrapping<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn number(&self) -> i128 {
        self.0.number()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from_number(number: i128) -> Option<Self> {
        T::from_number(number).map(Self)
    }
}

/// The declaration of the type that a path has reached.
pub const fn record_at<T, Reached: Wire>(_: fn(&T) -> &Reached) -> Option<&'static Record> {
    <Bare<Reached> as Form<Reached>>::RECORD
}

/// The count or length that a rule gives. One beyond 2^60 is cut to that, which no input holds either.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn amount(
    rule: &'static Rule,
    number: i128,
    at: u64,
    report: impl Report,
) -> Outcome<u64> {
    match rule.apply(number) {
        ..0 => Err(breach(rule, number, Found::Negative, 0, at, report)),
        amount => Ok(amount.min(1 << 60) as u64),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn breach(
    rule: &'static Rule,
    number: i128,
    found: Found,
    amount: u64,
    at: u64,
    report: impl Report,
) -> Stop {
    report.refuse(at, Cause::Governed(Breach::new(rule, number, found, amount)))
}

/// A type that `when` can leave out.
#[diagnostic::on_unimplemented(
    message = "`when` leaves a value out, so the field must be an `Option`, not `{Self}`",
    label = "write `Option<{Self}>`"
)]
pub trait Optional: Sized {
    /// What it holds.
    type Held;
    /// How it is sent under `A`, if what it holds is sent by `F`.
    type When<A: Attrs, F: Form<Self::Held>>: Form<Self>;
}

#[diagnostic::do_not_recommend]
impl<T> Optional for Option<T> {
    type Held = T;
    type When<A: Attrs, F: Form<T>> = WhenForm<A, F>;
}

pub struct WhenForm<A, F>(PhantomData<(A, F)>);

impl<T, A: Attrs, F: Form<T>> Form<Option<T>> for WhenForm<A, F> {
    type Code = Self;
    const NODE: &'static Layout = node!(Shape::When, Governed::when(F::NODE, &A::SPEC));

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(value: &Option<T>, sink: &mut S) -> Outcome {
        let rule = planned!(<Self as Form<Option<T>>>::NODE, Shape::When).rule;
        if let Some(given) = sink.given()
            && (rule.apply(given.when) != 0) != value.is_some()
        {
            return Err(breach(
                rule,
                given.when,
                Found::Presence,
                0,
                sink.position(),
                sink.report(),
            ));
        }
        sink.observe(WHEN, value.is_some() as u64)?;
        sink.note_variant(value.is_some() as u64);
        match value {
            Some(value) => sink.write::<T, F>(value),
            None => Ok(()),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<S: Source>(source: &mut S) -> Outcome<Option<T>> {
        let rule = planned!(<Self as Form<Option<T>>>::NODE, Shape::When).rule;
        if rule.apply(source.given().when) == 0 {
            Ok(None)
        } else {
            source.read::<T, F>().map(Some)
        }
    }

    #[inline]
    fn swap_skipped(a: &mut Option<T>, b: &mut Option<T>) {
        if let (Some(a), Some(b)) = (a, b) {
            F::swap_skipped(a, b);
        }
    }
}

impl Governed {
    /// The bits of a `byte_len`, which are there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn open<S: Source>(&self, source: &S) -> Outcome<u64> {
        let bits =
            8 * amount(self.rule, source.given().byte_len, source.position(), source.report())?;
        if S::Report::DETAILED && bits > source.remaining().max(self.inner.extent.max) {
            let cause = Cause::Unfillable {
                bytes: bits / 8,
                most: self.inner.extent.max / 8,
                by: self.rule,
            };
            return Err(source.report().refuse(source.position(), cause));
        }
        source.expect(bits).map(|()| bits)
    }

    /// Checks that the value, which began at `start`, has used them up.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn close<S: Source>(&self, start: u64, part: &S) -> Outcome {
        match part.remaining() {
            0 => Ok(()),
            spare => Err(breach(
                self.rule,
                part.given().byte_len,
                Found::Spare,
                spare / 8,
                start,
                part.report(),
            )),
        }
    }
}

/// `F` within the `byte_len` that `A` declares.
#[derive(Debug)]
pub struct Measured<A, F>(PhantomData<(A, F)>);

impl<T, A: Attrs, F: Form<T>> Form<T> for Measured<A, F> {
    type Code = Self;
    const NODE: &'static Layout = node!(Shape::Sized, Governed::sized(F::NODE, &A::SPEC));

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(value: &T, sink: &mut S) -> Outcome {
        let (rule, start) = (planned!(<Self as Form<T>>::NODE, Shape::Sized).rule, sink.position());
        if S::SEEKS_END {
            return Ok(());
        }
        let written =
            |sink: &S| const { F::NODE.written_bits }.unwrap_or(sink.position() - start) / 8;
        let Some(given) = sink.given() else {
            sink.write::<T, F>(value)?;
            return sink.observe(BYTE_LEN, written(sink));
        };
        let declared = amount(rule, given.byte_len, start, sink.report())?;
        sink.write::<T, F>(value)?;
        let bytes = written(sink);
        if bytes == declared {
            Ok(())
        } else {
            Err(breach(rule, given.byte_len, Found::Bytes, bytes, start, sink.report()))
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<S: Source>(source: &mut S) -> Outcome<T> {
        let (sized, start) = (planned!(<Self as Form<T>>::NODE, Shape::Sized), source.position());
        let bits = sized.open(source)?;
        let mut part = Bounded::new(source, bits);
        let outcome = part.read::<T, F>();
        if outcome.is_ok() {
            sized.close(start, &part)?;
        } else {
            part.report().bounded(Length::ByteLen(sized.rule));
        }
        outcome
    }

    #[inline]
    fn swap_skipped(a: &mut T, b: &mut T) {
        F::swap_skipped(a, b);
    }
}
