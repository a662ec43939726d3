//! Floats as indexes on a grid.
//!
//! Each shortcut here gives exactly the result of the formula in `layout::grid`,
//! for the reason stated beside it.

use super::real::Real;
use crate::bits::{Outcome, Report, Sink, Source, Stop, mask, rarely};
use crate::error::Cause;
use crate::layout::Quantized;
#[cfg(not(debug_assertions))]
use crate::layout::{Layout, Leaf, Shape};
use crate::spec::Unit;

/// Adding this leaves no bits for a fraction, so the addition rounds ties to even, and the low
/// bits of the sum are the rounded integer. `round()` is a library call, and absent from `core`.
const ROUNDER: f64 = (3u64 << 51) as f64;
/// Any even offset rounds alike. This one keeps the compiler from turning a range check into a mask and a
/// comparison, which is an instruction longer.
const OFFSET_ROUNDER: f64 = ROUNDER + 2.0;
/// [`ROUNDER`] for `f32`, in steps.
const SINGLE_ROUNDER: f64 = (3u32 << 22) as f64;
const ANGLE_LIMIT: i64 = 1 << 50;

/// Rounds ties to even. NaN, and anything far beyond ±2^50, gives a result beyond ±2^50.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn round(steps: f64) -> i64 {
    round_with(ROUNDER, steps)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn round_with(rounder: f64, steps: f64) -> i64 {
    (steps + rounder).to_bits().wrapping_sub(rounder.to_bits()) as i64
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_power_of_two(value: f64) -> bool {
    value.to_bits() << 12 == 0
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn fits_single(value: f64) -> bool {
    value as f32 as f64 == value
}

/// For an `f32` of at most eight bits, each value under the low byte of its index. One load then
/// replaces a conversion and a multiplication or division.
#[cfg(not(debug_assertions))]
pub(super) const fn table(layout: &Layout) -> Option<[f32; 256]> {
    let Shape::Leaf(Leaf::Quantized(quantized)) = &layout.shape else { return None };
    if !quantized.precision.is_single() || quantized.index.width > 8 {
        return None;
    }
    let (mut values, mut index) = ([0.0; 256], quantized.index.low);
    while index <= quantized.index.high {
        values[index as u8 as usize] = quantized.value(index) as f32;
        index += 1;
    }
    Some(values)
}

impl Quantized {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn write<T: Real, S: Sink>(&'static self, value: T, sink: &mut S) -> Outcome {
        let value = match self.index_of_degrees(value) {
            Ok(index) => return self.index.put(index & mask(self.index.width), sink),
            Err(value) => value,
        };
        let (low, high) = match self.unit {
            Some(_) => (-ANGLE_LIMIT, ANGLE_LIMIT),
            None => (self.index.low as i64, self.index.high as i64),
        };
        let mut index = self.nearest_index(value);
        if index < low || index > high {
            let value = rarely(value).widen();
            if !value.is_finite() {
                return Err(sink.report().refuse(sink.position(), Cause::NotFinite(value)));
            }
            let rounds_to_the_end =
                index == high + 1 && self.open_end.is_some_and(|end| value < end);
            if !self.index.clamp && !rounds_to_the_end {
                return Err(sink
                    .report()
                    .refuse(sink.position(), Cause::Quantized { value, of: self }));
            }
            // Far outside, the index has no meaningful sign.
            index = if self.grid.scale(value) < low as f64 { low } else { high };
        }
        let wrap = if self.unit.is_some() { mask(self.index.width) } else { u64::MAX };
        self.index.put(index as u64 & wrap, sink)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read_index<S: Source>(&'static self, source: &mut S) -> Outcome<i64> {
        let at = source.mark();
        let Ok(index) = self.index.take(source) else { return Err(Stop) };
        if index < self.index.low || index > self.index.high {
            return Err(source
                .report()
                .refuse(at, Cause::Quantized { value: self.value(index), of: self }));
        }
        Ok(index as i64)
    }

    /// The low bits of the index of an `f32` of degrees that is within 2^30 steps of zero, without a division.
    /// Any other value is given back.
    ///
    /// The `f64` nearest to 1/360 is off by less than 2^−54 of itself, so the product with a tie is that tie
    /// again. Any other `f32` is at least 2^−24 of itself from a tie, or 1/90 of a step, and stays on its side.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index_of_degrees<T: Real>(&self, value: T) -> Result<u64, T> {
        const REACH: u64 = 1 << 30;
        if !(T::PRECISION.is_single() && matches!(self.unit, Some(Unit::Degrees))) {
            return Err(value);
        }
        let rounder = OFFSET_ROUNDER + REACH as f64;
        let sum = value.widen() * (self.grid.mul / 360.0) + rounder;
        let index = sum.to_bits().wrapping_sub(OFFSET_ROUNDER.to_bits());
        if index < 2 * REACH - 2 {
            return Ok(index);
        }
        // This far out, the half step that the sum has lost is too little to make it another `f32`.
        // So no copy of the value need be kept.
        Err(T::narrow((rarely(sum) - rounder) * self.grid.step()))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn nearest_index<T: Real>(&self, value: T) -> i64 {
        let (grid, value) = (self.grid, value.widen());
        if self.unit.is_some() {
            // `mul` is a power of two, so both `value × mul` and the step are exact.
            return round(value / grid.step());
        }
        let near_zero = self.index.low > -(1 << 22) && self.index.high < 1 << 22;
        if T::PRECISION.is_single() && grid.div == 1.0 && is_power_of_two(grid.mul) && near_zero {
            // Scaling by a power of two is exact, so the rounder can be scaled instead.
            let rounder = (SINGLE_ROUNDER / grid.mul) as f32;
            return (value as f32 + rounder).to_bits().wrapping_sub(rounder.to_bits()) as i32
                as i64;
        }
        if self.index.low == 0 && (self.index.high as u64 + 1).is_power_of_two() {
            return round_with(OFFSET_ROUNDER, grid.scale(value));
        }
        round(grid.scale(value))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn decode<T: Real>(&self, index: i64) -> T {
        let grid = self.grid;
        // With `f32` operands, one `f64` operation and a narrowing equal one `f32` operation:
        // 53 bits are more than 2 × 24 + 2, so rounding twice does no harm.
        if is_power_of_two(grid.mul) {
            let step = grid.step();
            if T::PRECISION.is_single() && fits_single(step) {
                return T::narrow((index as i32 as f32 * step as f32) as f64);
            }
            // Dividing by `mul` is exact, wherever it is done.
            return T::narrow(index as f64 * step);
        }
        if T::PRECISION.is_single() && grid.div == 1.0 && fits_single(grid.mul) {
            return T::narrow((index as i32 as f32 / grid.mul as f32) as f64);
        }
        T::narrow(grid.value(index as f64))
    }
}
