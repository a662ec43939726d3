//! `f32` and `f64`.

use core::marker::PhantomData;

use super::integer::reverse;
use super::real::Real;
use super::wire::Wire;
use crate::bits::{Component, Form, Outcome, Report, Sent, Sink, Source, Stop};
use crate::error::Cause;
use crate::layout::{Float, Layout, Leaf, Shape};
use crate::spec::{Attrs, Plain};

pub struct FloatForm<A>(PhantomData<A>);

impl<T: Real, A: Attrs> Form<T> for FloatForm<A> {
    type Code = FloatForm<Plain>;
    const NODE: &'static Layout = &Layout::leaf(Leaf::float(T::PRECISION, &A::SPEC));
    // Filling a table takes the compiler longer than all else about a field.
    #[cfg(not(debug_assertions))]
    const FIELD: Sent<T, Self::Code> = Sent::new(
        <Self as Form<T>>::NODE,
        const { &super::quantized::table(<Self as Form<T>>::NODE) }.as_ref(),
    );
    const COMPONENT: Option<Component<T>> = T::COMPONENT;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(value: &T, sink: &mut S) -> Outcome {
        write(<Self as Form<T>>::NODE, *value, sink)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<S: Source>(source: &mut S) -> Outcome<T> {
        Self::FIELD.read(source)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_as<S: Sink>(form: Sent<T, Self>, index: usize, value: &T, sink: &mut S) -> Outcome {
        let Err(Stop) = write(form.node, *value, sink) else { return Ok(()) };
        Err(sink.report().within(index))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_as<S: Source>(form: Sent<T, Self>, source: &mut S) -> Outcome<T> {
        if let Shape::Leaf(Leaf::Quantized(plan)) = &form.node.shape {
            let Ok(index) = plan.read_index(source) else { return Err(Stop) };
            return Ok(match form.table {
                Some(values) => T::narrow(values[index as u8 as usize] as f64),
                None => plan.decode(index),
            });
        }
        let Shape::Leaf(Leaf::Float(plan)) = &form.node.shape else { return Err(Stop) };
        plan.read(source)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn repeat<const N: usize>(filler: impl Fn() -> T) -> [T; N] {
        [filler(); N]
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write<T: Real, S: Sink>(node: &'static Layout, value: T, sink: &mut S) -> Outcome {
    if let Shape::Leaf(Leaf::Quantized(plan)) = &node.shape {
        return plan.write(value, sink);
    }
    let Shape::Leaf(Leaf::Float(plan)) = &node.shape else { return Err(Stop) };
    plan.write(value, sink)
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
        let at = source.mark();
        let value = T::from_word(self.in_wire_order(source.take(self.precision.width())?));
        self.check(value, at, source.report())?;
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

#[diagnostic::do_not_recommend]
impl Wire for f32 {
    type WireForm<A: Attrs> = FloatForm<A>;
}

#[diagnostic::do_not_recommend]
impl Wire for f64 {
    type WireForm<A: Attrs> = FloatForm<A>;
}
