//! Hand-written quantizers with manja-wire's checks and rounding, for every other contender.

use std::f64::consts::SQRT_2;

use game::KiteFlags;

#[derive(Debug)]
pub struct Refused;

#[inline(always)]
pub fn require(condition: bool) -> Result<(), Refused> {
    if condition { Ok(()) } else { Err(Refused) }
}

/// Pushes into reserved room. Without the call that grows the vector, the loop keeps its registers.
#[inline(always)]
pub fn push<T>(values: &mut Vec<T>, value: T) -> Result<(), Refused> {
    require(values.len() != values.capacity())?;
    values.push(value);
    Ok(())
}

/// Ties to even, without the library call that `round()` is on baseline x86-64.
#[inline(always)]
fn round(value: f64) -> i64 {
    const ROUNDER: f64 = (3u64 << 51) as f64;
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64
}

#[inline(always)]
pub fn to_tenths(metres: f32) -> Result<u16, Refused> {
    u16::try_from(round(f64::from(metres) * 10.0)).map_err(|_| Refused)
}

#[inline(always)]
pub fn from_tenths(tenths: u16) -> f32 {
    f32::from(tenths) / 10.0
}

#[inline(always)]
pub fn to_heading(degrees: f32) -> Result<u8, Refused> {
    let steps = round(f64::from(degrees) / (360.0 / 256.0));
    require((-1 << 50..=1 << 50).contains(&steps))?;
    Ok(steps as u8)
}

#[inline(always)]
pub fn from_heading(steps: u8) -> f32 {
    f32::from(steps) * (360.0 / 256.0)
}

#[inline(always)]
pub fn to_flags(flags: KiteFlags) -> u8 {
    u8::from(flags.pulling) | u8::from(flags.cut) << 1 | u8::from(flags.boosting) << 2
}

#[inline(always)]
pub fn from_flags(byte: u8) -> Result<KiteFlags, Refused> {
    const fn flags(byte: u8) -> KiteFlags {
        KiteFlags { pulling: byte & 1 != 0, cut: byte & 2 != 0, boosting: byte & 4 != 0 }
    }
    // A table is shorter than three shifts and masks.
    const ALL: [KiteFlags; 8] =
        [flags(0), flags(1), flags(2), flags(3), flags(4), flags(5), flags(6), flags(7)];
    ALL.get(usize::from(byte)).copied().ok_or(Refused)
}

/// A vector within ±63, at `STEPS` steps a unit.
#[inline(always)]
pub fn to_vector<const STEPS: i64>([x, y, z]: [f32; 3]) -> Result<[i64; 3], Refused> {
    let index = |value: f32| {
        let index = round(f64::from(value) * STEPS as f64);
        require((-63 * STEPS..=63 * STEPS).contains(&index)).map(|()| index)
    };
    Ok([index(x)?, index(y)?, index(z)?])
}

#[inline(always)]
pub fn from_vector<const STEPS: i64>([x, y, z]: [i64; 3]) -> Result<[f32; 3], Refused> {
    let value = |index: i64| {
        require((-63 * STEPS..=63 * STEPS).contains(&index))
            .map(|()| index as i32 as f32 / STEPS as f32)
    };
    Ok([value(x)?, value(y)?, value(z)?])
}

const LIMIT: i64 = 255;
const MUL: f64 = LIMIT as f64 * SQRT_2;

/// The position of the largest component, and the other three in 9 bits each.
#[inline(always)]
pub fn to_rotation(rotation: [f32; 4]) -> Result<(u8, [i64; 3]), Refused> {
    let [x, y, z, w] = rotation.map(f64::from);
    let squares = x * x + y * y + z * z + w * w;
    require((0.99..=1.01).contains(&squares))?;
    let (mut position, mut largest) = (0, x);
    for (index, component) in [(1, y), (2, z), (3, w)] {
        if component.abs() > largest.abs() {
            (position, largest) = (index, component);
        }
    }
    let [a, b, c] = match position {
        0 => [y, z, w],
        1 => [x, z, w],
        2 => [x, y, w],
        _ => [x, y, z],
    };
    let root = squares.sqrt().copysign(largest);
    Ok((position, [round(a / root * MUL), round(b / root * MUL), round(c / root * MUL)]))
}

#[inline(always)]
pub fn from_rotation(position: u8, [a, b, c]: [i64; 3]) -> Result<[f32; 4], Refused> {
    let (squares, unit) = (a * a + b * b + c * c, 2 * LIMIT * LIMIT);
    require(a >= -LIMIT && b >= -LIMIT && c >= -LIMIT && squares <= unit)?;
    let largest = ((unit - squares) as f64 / unit as f64).sqrt() as f32;
    let (a, b, c) = ((a as f64 / MUL) as f32, (b as f64 / MUL) as f32, (c as f64 / MUL) as f32);
    Ok(match position {
        0 => [largest, a, b, c],
        1 => [a, largest, b, c],
        2 => [a, b, largest, c],
        _ => [a, b, c, largest],
    })
}
