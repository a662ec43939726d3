//! How a float lies on the wire: as it is, or as an index on a grid.

use super::flaw::{Flaw, allow_only, flaw, sound};
use super::grid::Grid;
use super::integer::{Integer, Native, limit_options, limits};
use super::precision::Precision;
use crate::spec::{ANGLE, BITS, CLAMP, LITTLE_ENDIAN, NON_FINITE, RANGE, SIGNED, STEP, Spec, Unit};

/// IEEE 754 bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Float {
    pub(crate) precision: Precision,
    pub(crate) range: Option<(f64, f64)>,
    pub(crate) non_finite: bool,
    pub(crate) clamp: bool,
    pub(crate) reversed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Quantized {
    pub(crate) precision: Precision,
    pub(crate) grid: Grid,
    pub(crate) index: Integer,
    /// An angle, whose index wraps.
    pub(crate) unit: Option<Unit>,
    /// The end of a half-open range. A value below it that rounds to it takes the last index.
    pub(crate) open_end: Option<f64>,
}

pub(super) const fn quantized(precision: Precision, spec: &Spec) -> Result<Quantized, Flaw> {
    let (grid, index) = if spec.has(ANGLE) {
        sound!(angle(precision, spec))
    } else if spec.has(STEP) {
        sound!(stepped(precision, spec))
    } else {
        sound!(spread(precision, spec))
    };
    let reach = if -index.low > index.high { -index.low } else { index.high };
    sound!(grid.check_reach(precision, reach as f64));
    let unit = if spec.has(ANGLE) { Some(spec.unit) } else { None };
    let is_open = spec.has(RANGE) && !spec.range.inclusive;
    let open_end = if is_open { Some(precision.round(spec.range.end.float)) } else { None };
    Ok(Quantized { precision, grid, index, unit, open_end })
}

pub(super) const fn raw(precision: Precision, spec: &Spec) -> Result<Float, Flaw> {
    let mut range = None;
    if spec.has(RANGE) {
        sound!(allow_only(spec, RANGE | CLAMP | LITTLE_ENDIAN, "this float"));
        let (low, high) = sound!(declared_range(spec));
        // Adding zero turns −0 into 0, so that both spellings give one layout.
        let (least, end) = (precision.round(low) + 0.0, precision.round(high) + 0.0);
        let greatest = if spec.range.inclusive { end } else { precision.below(end) + 0.0 };
        range = Some((least, greatest));
        if least == f64::INFINITY || greatest == f64::NEG_INFINITY || least > greatest {
            flaw!(
                "the range {}{}{} holds no finite `{}`; widen it, or use a wider float",
                Float(low),
                Text(dots(spec)),
                Float(high),
                Text(precision.name())
            );
        }
    } else {
        sound!(allow_only(spec, NON_FINITE | LITTLE_ENDIAN, "this float"));
    }
    Ok(Float {
        precision,
        range,
        non_finite: spec.has(NON_FINITE),
        clamp: spec.has(CLAMP),
        reversed: spec.wants_little_endian(),
    })
}

const fn angle(precision: Precision, spec: &Spec) -> Result<(Grid, Integer), Flaw> {
    sound!(allow_only(
        spec,
        ANGLE | BITS | SIGNED | LITTLE_ENDIAN,
        "an `angle`, which divides one turn by `bits` and wraps"
    ));
    if !spec.has(BITS) {
        flaw!("`angle` needs a width; add `bits = 8` for 256 steps a turn, or more for finer ones");
    }
    let index = sound!(Integer::of_width(index_type(precision, spec.has(SIGNED)), spec));
    let div = match spec.unit {
        Unit::Degrees => 360.0,
        Unit::Radians => core::f64::consts::TAU,
        Unit::Turns => 1.0,
    };
    Ok((Grid { mul: (1u128 << index.width) as f64, div }, index))
}

const fn stepped(precision: Precision, spec: &Spec) -> Result<(Grid, Integer), Flaw> {
    if !spec.has(RANGE | BITS) {
        flaw!(
            "`step` needs limits; add a range such as `range = -100.0..=100.0`, a width such as `bits = 16`, or both"
        );
    }
    let understood = STEP | RANGE | BITS | LITTLE_ENDIAN | limit_options(spec);
    let grid = Grid::of_step(spec.step.float);
    if !spec.has(RANGE) {
        sound!(allow_only(spec, understood | SIGNED, "this quantized float"));
        sound!(grid.check_step(precision));
        return Ok((
            grid,
            sound!(Integer::of_width(index_type(precision, spec.has(SIGNED)), spec)),
        ));
    }
    sound!(allow_only(spec, understood, "this quantized float"));
    sound!(grid.check_step(precision));
    sound!(declared_range(spec));
    let low = sound!(grid.index_of_end(precision, spec.range.start, spec.step));
    let high = sound!(grid.index_of_end(precision, spec.range.end, spec.step))
        - !spec.range.inclusive as i128;
    if low > high {
        flaw!("the range holds no step but its end, which is left out; widen it, or write `..=`");
    }
    Ok((grid, sound!(Integer::of_range(index_type(precision, true), low, high, spec))))
}

/// `range` and `bits` with no `step`: the range is spread over all the indexes.
const fn spread(precision: Precision, spec: &Spec) -> Result<(Grid, Integer), Flaw> {
    if !spec.has(RANGE) {
        flaw!(
            "`bits = {}` alone does not say what a float's bits mean; add a `step` such as `step = 0.01`, \
             a `range` such as `range = 0.0..=1.0`, or `angle = degrees`",
            Int(spec.bits),
        );
    }
    sound!(allow_only(
        spec,
        RANGE | BITS | LITTLE_ENDIAN | limit_options(spec),
        "this quantized float"
    ));
    let (low, high) = sound!(declared_range(spec));
    let width = sound!(Integer::of_width(index_type(precision, false), spec)).width;
    if low != 0.0 && low != -high {
        return Err(Grid::propose_step(precision, low, high, width));
    }
    let last = limits(width, low != 0.0).1;
    if last == 0 && spec.range.inclusive {
        flaw!(
            "1 bit cannot hold both ends of {}..={} and zero; write `bits = 2` or more",
            Float(low),
            Float(high)
        );
    }
    // With its end left out, the range takes one more step.
    let steps = last + !spec.range.inclusive as i128;
    let grid = Grid { mul: steps as f64, div: high };
    sound!(grid.check_step(precision));
    let first = if low == 0.0 { 0 } else { -steps };
    Ok((grid, sound!(Integer::of_range(index_type(precision, true), first, last, spec))))
}

/// An index is planned as a 64-bit integer; the grid's own limit is checked afterwards.
const fn index_type(precision: Precision, signed: bool) -> Native {
    Native { name: precision.name(), bits: 64, signed }
}

const fn declared_range(spec: &Spec) -> Result<(f64, f64), Flaw> {
    let (low, high) = (spec.range.start.float, spec.range.end.float);
    if low > high || low == high && !spec.range.inclusive || low.is_nan() || high.is_nan() {
        flaw!(
            "the range {}{}{} is empty; write the lower end first, as in `-1.0..=1.0`",
            Float(low),
            Text(dots(spec)),
            Float(high)
        );
    }
    Ok((low, high))
}

const fn dots(spec: &Spec) -> &'static str {
    if spec.range.inclusive { "..=" } else { ".." }
}

impl Quantized {
    /// What `index` stands for, before it is narrowed to the field's type.
    pub(crate) const fn value(&self, index: i128) -> f64 {
        self.grid.value(index as f64)
    }
}
