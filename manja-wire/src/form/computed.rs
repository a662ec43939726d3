//! `computed`: a governor that is written after the fields that it governs.
//!
//! The derive leaves a [`Gap`] for it, and writes each governed field with an [`Observed`]. It then fills a copy
//! of the governor from those, checks every rule against the copy, and writes the copy into the gap. So each
//! field is written once, however deeply lengths nest.

use super::governed::{amount, breach};
use super::reserved::put_zeros;
use crate::bits::{
    Draft, Form, Guide, Marked, Measure, Offsets, OpenMark, Outcome, Report, Sink, Stop,
};
use crate::error::{Cause, Found, Wide};
use crate::layout::{Arrival, Layout, Meaning};
use crate::rule::{BYTE_LEN, COUNT, Given, WHEN};

/// A type that `computed` can fill in.
#[diagnostic::on_unimplemented(
    message = "`computed` sends a copy of this field with its numbers filled in, but `{Self}` has no `Clone`",
    label = "add `#[derive(Clone)]` to this type"
)]
pub trait Fillable: Clone {}

#[diagnostic::do_not_recommend]
impl<T: Clone> Fillable for T {}

/// The copy of a `computed` field that is filled in and sent.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn copy_to_fill<T: Fillable>(value: &T) -> T {
    value.clone()
}

/// What a governed field has made its rules come to.
#[derive(Clone, Copy, Debug)]
pub struct Observed {
    /// In the order of a layout's `rules`. A count or length has none if its value is absent.
    amounts: [Option<u64>; 3],
    /// The field's index in its record, and where it starts.
    index: usize,
    at: u64,
}

impl Guide for &mut Observed {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn given(&self) -> Option<Given> {
        None
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn observe(&mut self, kind: usize, amount: u64) -> bool {
        self.amounts[kind].replace(amount).is_none_or(|earlier| earlier == amount)
    }
}

impl Observed {
    /// For the field at `index`, which `sink` takes next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new<S: Sink>(index: usize, sink: &S) -> Self {
        Self { amounts: [None; 3], index, at: sink.position() }
    }

    /// Checks the field's rules, now that their governors have these numbers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn check<T, F: Form<T>>(&self, given: Given, report: impl Report) -> Outcome {
        let checked = |kind: usize, number: i128, found: Found| {
            let (Some(rule), Some(observed)) = (F::NODE.rules[kind], self.amounts[kind]) else {
                return Ok(());
            };
            if amount(rule, number, self.at, report)? == observed {
                return Ok(());
            }
            Err(breach(rule, number, found, observed, self.at, report))
        };
        checked(WHEN, given.when, Found::Presence)
            .and_then(|()| checked(BYTE_LEN, given.byte_len, Found::Bytes))
            .and_then(|()| checked(COUNT, given.count, Found::Elements))
            .map_err(|Stop| report.within(self.index))
    }
}

/// The room that was left for a field.
#[derive(Debug)]
pub struct Gap {
    /// The field's index in its record, and where it started.
    index: usize,
    at: u64,
    mark: OpenMark,
}

/// Only a varint makes a field longer than this, and only by whole bytes.
const fn least_bits(layout: &Layout) -> u64 {
    if let Some(bits) = layout.written_bits { bits } else { layout.extent.min }
}

impl Gap {
    /// Writes zeros in place of the field at `index`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn leave<T, F: Form<T>, S: Sink>(index: usize, sink: &mut S) -> Outcome<Self> {
        let (at, varies) = (sink.position(), const { F::NODE.packed_bits().is_none() });
        let mark = if varies { sink.open(Marked::Value) } else { OpenMark::IGNORED };
        put_zeros(const { least_bits(F::NODE) }, sink)
            .map_err(|Stop| sink.report().within(index))?;
        if varies {
            sink.close(mark);
        }
        Ok(Self { index, at, mark })
    }

    /// As `leave`, for a field whose bits nothing looks at before `fill`. A draft passes over its whole bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pass_over<T, F: Form<T>, S: Sink>(index: usize, sink: &mut S) -> Outcome<Self> {
        let (at, bits) = (sink.position(), const { least_bits(F::NODE) });
        if bits % 8 == 0
            && sink.drafted().is_some()
            && let Some(room) = sink.room((bits / 8) as usize)
        {
            return room.map(|_| Self { index, at, mark: OpenMark::IGNORED });
        }
        Self::leave::<T, F, S>(index, sink)
    }

    /// Gives the governor of a `rule` in the `copy` of this field the number that it has if no value implies one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn clear<T>(rule: &Arrival, set: impl Fn(&mut T, i128) -> Option<()>, copy: &mut T) {
        let nearest_zero = rule.governor.map_or(0, |number| 0.clamp(number.low, number.high));
        // A signed `NonZero` has 0 within its range.
        let _ = set(copy, nearest_zero).or_else(|| set(copy, 1));
    }

    /// Gives it the number that the `observed` field implies by its `rule` of this `kind`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn imply<T>(
        &self,
        rule: &'static Arrival,
        set: impl Fn(&mut T, i128) -> Option<()>,
        copy: &mut T,
        kind: usize,
        observed: &Observed,
        report: impl Report,
    ) -> Outcome {
        let (Some(amount), Some(of)) = (observed.amounts[kind], rule.governor) else {
            return Ok(());
        };
        let rule = &rule.planned.rule;
        let Some(number) = rule.solve(amount) else {
            let found = if kind == COUNT { Found::OddElements } else { Found::OddBytes };
            breach(rule, 0, found, amount, observed.at, report);
            return Err(report.within(observed.index));
        };
        if (of.low..=of.high).contains(&number) && set(copy, number).is_some() {
            return Ok(());
        }
        let is_zero = number == 0 && matches!(of.meaning, Meaning::NonZero);
        report.refuse(
            self.at,
            if is_zero { Cause::Zero } else { Cause::Integer { value: Wide::new(number), of } },
        );
        for &step in rule.steps[1..rule.depth].iter().rev() {
            report.within(step);
        }
        Err(report.within(self.index))
    }

    /// Writes `value` into the gap, which is at `position` among the `offsets`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn fill<T, F: Form<T>, S: Sink, const N: usize>(
        self,
        value: &T,
        position: usize,
        offsets: &mut Offsets<N>,
        sink: &mut S,
    ) -> Outcome {
        let at = offsets.fields[position];
        let mut end = at + const { least_bits(F::NODE) };
        if const { F::NODE.packed_bits().is_none() } || sink.drafted().is_none() {
            let mut measure = Measure { bits: at, room: u64::MAX, report: sink.report() };
            measure.field::<T, F>(self.index, value)?;
            if measure.bits > end {
                let more = measure.bits - end;
                sink.widen(self.mark, end, more / 8)
                    .map_err(|Stop| sink.report().within(self.index))?;
                offsets.grow(position, more);
                end = measure.bits;
            }
        }
        let Some(buffer) = sink.drafted() else { return Ok(()) };
        Draft::overwrite(
            buffer,
            at,
            end,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |draft| draft.write::<T, F>(value),
        )
    }
}
