//! Checking, writing and reading a planned integer.

use crate::bits::{Marked, Outcome, Report, Sink, Source, Stop, mask, rarely};
use crate::error::{Cause, Wide};
use crate::layout::{Integer, Meaning};

impl Integer {
    /// A `u128` comes as its bits, so it may look negative.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn write<S: Sink>(&'static self, mut value: i128, sink: &mut S) -> Outcome {
        if let Meaning::Flags { known, .. } = self.meaning
            && value as u128 & !known != 0
        {
            return Err(sink
                .report()
                .refuse(sink.position(), Cause::UnknownFlags(Wide::new(value & !known as i128))));
        }
        if self.width == 128 {
            return put_wide(if self.reversed { value.swap_bytes() } else { value } as u128, sink);
        }
        if value < self.low || value > self.high {
            if !self.clamp {
                return Err(rarely(sink.report()).refuse(
                    sink.position(),
                    Cause::Integer { value: Wide::new(value), of: self },
                ));
            }
            let below = value < self.low && (self.native.signed || value >= 0);
            value = if below { self.low } else { self.high };
        }
        self.put(value as u64, sink)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read<S: Source>(&'static self, source: &mut S) -> Outcome<i128> {
        if self.width == 1 && matches!(self.meaning, Meaning::Bool) {
            let Ok(bit) = source.take_bit() else { return Err(Stop) };
            return Ok(bit as i128);
        }
        let (at, report) = (source.mark(), source.report());
        let mut value = if self.width == 128 {
            let value = take_wide(source)? as i128;
            if self.reversed { value.swap_bytes() } else { value }
        } else {
            let Ok(value) = self.take(source) else { return Err(Stop) };
            value
        };
        let cause = match self.meaning {
            Meaning::Flags { known, lenient: true } => {
                value &= known as i128;
                None
            }
            Meaning::Flags { known, .. } if value as u128 & !known != 0 => {
                Some(Cause::UnknownFlags(Wide::new(value & !known as i128)))
            }
            Meaning::NonZero if value == 0 => Some(Cause::Zero),
            Meaning::Char if matches!(value, 0xD800..=0xDFFF) => {
                Some(Cause::NoScalar(value as u32))
            }
            _ if self.width != 128 && (value < self.low || value > self.high) => {
                Some(Cause::Integer { value: Wide::new(value), of: self })
            }
            _ => None,
        };
        match cause {
            Some(cause) => Err(report.refuse(at, cause)),
            None => Ok(value),
        }
    }

    /// Writes the low 64 bits of a value that is known to be in range.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn put<S: Sink>(&self, value: u64, sink: &mut S) -> Outcome {
        if self.varint {
            let zigzag = value << 1 ^ (value as i64 >> 63) as u64;
            return put_varint(if self.signed { zigzag } else { value }, sink);
        }
        let raw = value.wrapping_sub(self.base as u64);
        let raw = if self.signed { raw & mask(self.width) } else { raw };
        sink.put(if self.reversed { reverse(raw, self.width) } else { raw }, self.width)
    }

    /// Reads a value without checking its range.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take<S: Source>(&self, source: &mut S) -> Outcome<i128> {
        if self.varint {
            let raw = take_varint(self.width, source)?;
            return Ok(if self.signed {
                ((raw >> 1) as i64 ^ -(raw as i64 & 1)) as i128
            } else {
                raw as i128
            });
        }
        let Ok(raw) = source.take(self.width) else { return Err(Stop) };
        let raw = if self.reversed { reverse(raw, self.width) } else { raw };
        Ok(if self.signed { sign_extend(raw, self.width) as i128 } else { raw as i128 + self.base })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn in_wire_order(&self, raw: u64) -> u64 {
        if self.reversed { reverse(raw, self.width) } else { raw }
    }
}

/// Reverses the bytes of a number of `width` bits.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn reverse(raw: u64, width: u32) -> u64 {
    raw.swap_bytes() >> (64 - width)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn sign_extend(raw: u64, width: u32) -> i64 {
    (raw << (64 - width)) as i64 >> (64 - width)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn put_wide<S: Sink>(value: u128, sink: &mut S) -> Outcome {
    sink.put_all([((value >> 64) as u64, 64), (value as u64, 64)])
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn take_wide<S: Source>(source: &mut S) -> Outcome<u128> {
    source.expect(128)?;
    Ok((source.take(64)? as u128) << 64 | source.take(64)? as u128)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn put_varint<S: Sink>(value: u64, sink: &mut S) -> Outcome {
    let rests = core::iter::successors(Some(value), |&rest| (rest > 0x7F).then_some(rest >> 7));
    let mark = sink.open(Marked::Value);
    let outcome = sink.put_all(rests.map(|rest| (rest & 0x7F | ((rest > 0x7F) as u64) << 7, 8)));
    sink.close(mark);
    outcome
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn take_varint<S: Source>(width: u32, source: &mut S) -> Outcome<u64> {
    let (at, left, report) = (source.position(), source.remaining(), source.report());
    let (mut value, mut shift) = (0, 0);
    loop {
        let Ok(byte) = source.take(8) else {
            return Err(report.refuse(at, Cause::End { needed: (shift as u64 / 7 + 1) * 8, left }));
        };
        // In the last group that the type allows, the continuation bit overflows too.
        let overflows = width - shift <= 7 && byte >> (width - shift) != 0;
        if overflows || byte == 0 && shift != 0 {
            return Err(report.refuse(at, Cause::Varint { width }));
        }
        value |= (byte & 0x7F) << shift;
        if byte <= 0x7F {
            return Ok(value);
        }
        shift += 7;
    }
}
