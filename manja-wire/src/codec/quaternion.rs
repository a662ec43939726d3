//! Smallest-three quaternions.

use super::integer::sign_extend;
use super::quantized::round;
use crate::bits::{Outcome, Report, Sink, Source, mask};
use crate::error::Cause;
use crate::layout::Quaternion;

#[cfg(not(feature = "std"))]
use libm::sqrt;

#[cfg(feature = "std")]
#[cfg_attr(not(debug_assertions), inline(always))]
fn sqrt(value: f64) -> f64 {
    value.sqrt()
}

impl Quaternion {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn write<S: Sink>(self, components: [f32; 4], sink: &mut S) -> Outcome {
        let [x, y, z, w] = components.map(f64::from);
        let squares = x * x + y * y + z * z + w * w;
        if !(0.99..=1.01).contains(&squares) {
            let cause = match [x, y, z, w].into_iter().find(|component| !component.is_finite()) {
                Some(component) => Cause::NotFinite(component),
                None => Cause::NotUnit { squares },
            };
            return Err(sink.report().refuse(sink.position(), cause));
        }
        // Distinct `f32`s stay distinct when divided by the root, so the order can be taken first.
        let (mut position, mut largest, mut others) = (0, x, [y, z, w]);
        if y.abs() > largest.abs() {
            (position, largest, others) = (1, y, [x, z, w]);
        }
        if z.abs() > largest.abs() {
            (position, largest, others) = (2, z, [x, y, w]);
        }
        if w.abs() > largest.abs() {
            (position, largest, others) = (3, w, [x, y, z]);
        }
        let root = sqrt(squares).copysign(largest);
        let mut word = position;
        // No clamp is needed: beside a larger one, a component is at most 1 ÷ √2, give or take
        // a rounding error that is far below half a step.
        for component in others {
            word =
                word << self.width | round(component / root * self.mul()) as u64 & mask(self.width);
        }
        sink.put(word, self.bits())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read<S: Source>(self, source: &mut S) -> Outcome<[f32; 4]> {
        let at = source.position();
        let word = source.take(self.bits())?;
        let index = |place: u32| sign_extend(word >> (place * self.width), self.width);
        let (a, b, c) = (index(2), index(1), index(0));
        let (limit, squares) = (self.limit(), a * a + b * b + c * c);
        let unit = 2 * limit * limit;
        if a < -limit || b < -limit || c < -limit || squares > unit {
            let cause =
                Cause::NoRotation { indexes: [a as i32, b as i32, c as i32], limit: limit as i32 };
            return Err(source.report().refuse(at, cause));
        }
        let largest = sqrt((unit - squares) as f64 / unit as f64) as f32;
        let component = |index: i64| (index as f64 / self.mul()) as f32;
        let (a, b, c) = (component(a), component(b), component(c));
        Ok(match word >> (3 * self.width) {
            0 => [largest, a, b, c],
            1 => [a, largest, b, c],
            2 => [a, b, largest, c],
            _ => [a, b, c, largest],
        })
    }
}
