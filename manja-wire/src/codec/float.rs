//! `f32` and `f64`.

use core::marker::PhantomData;

use super::integer::reverse;
use super::quantized::table;
use super::{Wire, leaf};
use crate::bits::{Component, Form, Outcome, Report, Sink, Source, blank};
use crate::error::Cause;
use crate::layout::{self, Float, Layout, Precision, Shape};
use crate::spec::Attrs;

pub(crate) trait Real: Copy + PartialOrd {
    const PRECISION: Precision;
    const COMPONENT: Option<Component<Self>>;
    fn widen(self) -> f64;
    fn narrow(value: f64) -> Self;
    fn to_word(self) -> u64;
    fn from_word(word: u64) -> Self;
    fn finite(self) -> bool;
}

pub struct FloatForm<A>(PhantomData<A>);

impl<T: Real, A: Attrs> Form<T> for FloatForm<A> {
    const NODE: &'static Layout = &Layout::planned(layout::float::plan(T::PRECISION, &A::SPEC));
    const COMPONENT: Option<Component<T>> = T::COMPONENT;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(value: &T, sink: &mut S) -> Outcome {
        if const { matches!(<Self as Form<T>>::NODE.shape, Shape::Float(_)) } {
            leaf!(<Self as Form<T>>::NODE, Float).write(*value, sink)
        } else {
            leaf!(<Self as Form<T>>::NODE, Quantized).write(*value, sink)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<S: Source>(source: &mut S) -> Outcome<T> {
        if const { matches!(<Self as Form<T>>::NODE.shape, Shape::Float(_)) } {
            leaf!(<Self as Form<T>>::NODE, Float).read(source)
        } else {
            let quantized = leaf!(<Self as Form<T>>::NODE, Quantized);
            let index = quantized.read_index(source)?;
            Ok(match const { &table(<Self as Form<T>>::NODE) } {
                Some(values) => T::narrow(values[index as u8 as usize].into()),
                None => quantized.decode(index),
            })
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn blanks<const N: usize>() -> [T; N] {
        [blank::<T, Self>(); N]
    }
}

impl Float {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<T: Real, S: Sink>(&'static self, mut value: T, sink: &mut S) -> Outcome {
        if let (true, Some((low, high))) = (self.clamp && value.finite(), self.range) {
            value = T::narrow(value.widen().clamp(low, high));
        }
        self.check(value, sink.position(), sink.report())?;
        sink.put(self.in_wire_order(value.to_word()), self.precision.width())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read<T: Real, S: Source>(&'static self, source: &mut S) -> Outcome<T> {
        let at = source.position();
        let value = T::from_word(self.in_wire_order(source.take(self.precision.width())?));
        if !S::Report::BLANK {
            self.check(value, at, source.report())?;
        }
        Ok(value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check<T: Real>(&'static self, value: T, at: u64, report: impl Report) -> Outcome {
        if !self.non_finite && !value.finite() {
            return Err(report.refuse(at, Cause::NotFinite(value.widen())));
        }
        match self.range {
            Some((low, high)) if value < T::narrow(low) || value > T::narrow(high) => {
                Err(report.refuse(at, Cause::Float { value: value.widen(), of: self }))
            }
            _ => Ok(()),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn in_wire_order(&self, word: u64) -> u64 {
        if self.reversed { reverse(word, self.precision.width()) } else { word }
    }
}

macro_rules! real {
    ($type:ident, $precision:ident, $component:expr) => {
        impl Real for $type {
            const PRECISION: Precision = Precision::$precision;
            const COMPONENT: Option<Component<Self>> = $component;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn widen(self) -> f64 {
                self as f64
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn narrow(value: f64) -> Self {
                value as Self
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn to_word(self) -> u64 {
                self.to_bits() as u64
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn from_word(word: u64) -> Self {
                Self::from_bits(word as _)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn finite(self) -> bool {
                self.is_finite()
            }
        }

        #[diagnostic::do_not_recommend]
        impl Wire for $type {
            type WireForm<A: Attrs> = FloatForm<A>;
        }
    };
}
real!(f32, Single, Some((|value| *value, |value| value)));
real!(f64, Double, None);
