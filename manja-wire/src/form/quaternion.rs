//! Smallest-three quaternions.

use core::iter::once;

use super::integer::sign_extend;
use super::quantized::round;
use super::unit::{check_length, sqrt};
use crate::bits::{Outcome, Report, Silent, Sink, Source, WordSource, mask};
use crate::error::Cause;
use crate::layout::Quaternion;

impl Quaternion {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn write<S: Sink>(self, components: [f32; 4], sink: &mut S) -> Outcome {
        let [x, y, z, w] = components.map(f64::from);
        let (xx, yy, zz, ww) = (x * x, y * y, z * z, w * w);
        let squares = xx + yy + zz + ww;
        check_length([x, y, z, w], squares, "quaternion", sink)?;
        // Distinct `f32`s stay distinct when squared or divided by the root, so the order can be taken first.
        let (position, largest, others) = if xx >= yy && xx >= zz && xx >= ww {
            (0, x, [y, z, w])
        } else if yy >= zz && yy >= ww {
            (1, y, [x, z, w])
        } else if zz >= ww {
            (2, z, [x, y, w])
        } else {
            (3, w, [x, y, z])
        };
        let [a, b, c] = others;
        // No clamp is needed: beside a larger one, a component is at most 1 ÷ √2, give or take
        // a rounding error that is far below half a step.
        let word = if self.may_be_an_index(largest) {
            self.settled(position, largest, a, b, c, squares)
        } else {
            self.word(position, others, sqrt(squares), largest)
        };
        sink.put(word, self.bits())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn word(self, position: u64, others: [f64; 3], root: f64, sign: f64) -> u64 {
        let (mut word, mul) = (position, self.mul().copysign(sign));
        for component in others {
            word = word << self.width | round(component / root * mul) as u64 & mask(self.width);
        }
        word
    }

    /// True of every component that was decoded from an index, and of few others: as an `f32` it
    /// is within 2^(width − 25) steps of a whole one. So 23 − width bits of its fraction are zero.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn may_be_an_index(self, component: f64) -> bool {
        let fraction = 23 - self.width;
        round(component * (self.mul() * (1 << fraction) as f64)) as u64 & mask(fraction) == 0
    }

    /// Decoding can leave a sent component larger than the one left out. The usual word would then
    /// move the value each time that it is sent, so one that gives it back exactly is preferred.
    #[cold]
    #[inline(never)]
    fn settled(self, position: u64, largest: f64, a: f64, b: f64, c: f64, squares: f64) -> u64 {
        let (usual, mut components) =
            (self.word(position, [a, b, c], sqrt(squares), largest), [largest, a, b, c]);
        components[..=position as usize].rotate_left(1);
        let ([x, y, z, w], given) = (components, components.map(|component| component as f32));
        let unscaled = (0..).zip([[y, z, w], [x, z, w], [x, y, w], [x, y, z]]);
        let mut words = once(usual)
            .chain(unscaled.map(|(position, others)| self.word(position, others, 1.0, 1.0)));
        let decode = |word| {
            self.read(&mut WordSource::<Silent> {
                word,
                left: self.bits(),
                floor: 0,
                position: 0,
                report: Silent,
            })
        };
        words.find(|&word| decode(word).is_ok_and(|decoded| decoded == given)).unwrap_or(usual)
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
        let (largest, a, b, c) =
            (self.largest(unit - squares), self.component(a), self.component(b), self.component(c));
        Ok(match word >> (3 * self.width) {
            0 => [largest, a, b, c],
            1 => [a, largest, b, c],
            2 => [a, b, largest, c],
            _ => [a, b, c, largest],
        })
    }

    // These two multiply where the specification divides. The test below tries every case.

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn component(self, index: i64) -> f32 {
        (index as f64 * (1.0 / self.mul())) as f32
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn largest(self, rest: i64) -> f32 {
        let unit = (2 * self.limit() * self.limit()) as f64;
        sqrt(if self.width <= TRIED { rest as f64 * (1.0 / unit) } else { rest as f64 / unit })
            as f32
    }
}

/// The greatest width at which every sum of squares can be tried quickly.
const TRIED: u32 = 11;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multiplying_gives_the_same_f32_as_dividing() {
        for width in 4..=20 {
            let (quaternion, limit) = (Quaternion { width }, (1i64 << (width - 1)) - 1);
            let (mul, unit) = (limit as f64 * 2f64.sqrt(), 2 * limit * limit);
            assert!(
                (0..=limit).all(|index| quaternion.component(index) == (index as f64 / mul) as f32)
            );
            let step = if width <= TRIED { 1 } else { unit as usize / 1000 };
            assert!(
                (0..=unit)
                    .step_by(step)
                    .all(|rest| quaternion.largest(rest)
                        == (rest as f64 / unit as f64).sqrt() as f32)
            );
        }
    }

    #[test]
    fn a_width_that_was_not_tried_divides() {
        let (rest, unit) = (547_438_258_779, 549_753_716_738.0);
        let (divided, multiplied) = (rest as f64 / unit, rest as f64 * (1.0 / unit));
        assert_ne!(divided.sqrt() as f32, multiplied.sqrt() as f32);
        assert_eq!(Quaternion { width: 20 }.largest(rest), divided.sqrt() as f32);
    }
}
