//! Writing and checking a `checksum` field.

use super::reserved::take_zeros;
use crate::bits::{
    Bounded, Draft, Offsets, Outcome, Reader, Report, Sink, Source, Stop, Stored, mask,
};
use crate::error::Cause;
use crate::layout::{Checksum, Field};

/// Where the bits of one checksum lie.
#[derive(Clone, Copy)]
pub(crate) struct Summed {
    pub(crate) from: u64,
    pub(crate) to: u64,
    /// The start of the checksum's own field.
    pub(crate) own: u64,
}

impl Checksum {
    /// For the field at `position` among the `offsets`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn locate<const N: usize>(&self, position: usize, offsets: &Offsets<N>) -> Summed {
        Summed {
            from: self.over.map_or(offsets.start, |over| offsets.fields[over.first]),
            to: offsets.fields[self.end(position)],
            own: offsets.fields[position],
        }
    }

    /// The sum of the salt and the bytes from `from` to `to`, in which the bits of any `hole` count as zeros.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sum(&self, stored: Stored<'_>, mut from: u64, to: u64, hole: Option<(u64, u32)>) -> u64 {
        let mut digest = self.engine.start();
        digest.update(self.salt);
        if let Some((at, width)) = hole {
            let first = at - (at - from) % 8;
            stored.pieces(from, first, |piece| digest.update(piece));
            from = first + (at - first + u64::from(width)).next_multiple_of(8);
            let kept = !(u128::from(mask(width)) << (from - at - u64::from(width)));
            for byte in (first..from).step_by(8) {
                digest.update(&[stored.bits(byte, 8) as u8 & (kept >> (from - byte - 8)) as u8]);
            }
        }
        stored.pieces(from, to, |piece| digest.update(piece));
        digest.finish()
    }
}

impl Field {
    /// Replaces the zeros that were written for this checksum, which is at `position` among the `offsets`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn write_sum<S: Sink, const N: usize>(
        &self,
        position: usize,
        offsets: &Offsets<N>,
        sink: &mut S,
    ) -> Outcome {
        let (Some(checksum), Some((number, before))) = (self.checksum, self.sum_holder()) else {
            return Err(Stop);
        };
        let Some(buffer) = sink.drafted() else { return Ok(()) };
        let Summed { from, to, own } = checksum.locate(position, offsets);
        let (sum, at) = (checksum.sum(Stored::whole(buffer), from, to, None), own + before);
        Draft::overwrite(
            buffer,
            at,
            at + u64::from(number.width),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |draft| number.put(sum, draft),
        )
    }

    /// Checks this checksum, which is at `position` among the `offsets` and at `index` in its record.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn check_sum<const N: usize>(
        &self,
        position: usize,
        index: usize,
        offsets: &Offsets<N>,
        input: Stored<'_>,
        report: impl Report,
    ) -> Outcome {
        let summed = self.checksum.ok_or(Stop)?.locate(position, offsets);
        self.compare_sum(position, summed, input, report).map_err(|Stop| report.within(index))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn compare_sum(
        &self,
        position: usize,
        summed: Summed,
        input: Stored<'_>,
        report: impl Report,
    ) -> Outcome {
        let (Some(checksum), Some((number, before))) = (self.checksum, self.sum_holder()) else {
            return Err(Stop);
        };
        let at = summed.own + before;
        let sums_itself =
            checksum.over.is_some_and(|over| (over.first..over.end).contains(&position));
        let sum =
            checksum.sum(input, summed.from, summed.to, sums_itself.then_some((at, number.width)));
        match number.in_wire_order(input.bits(at, number.width)) {
            sent if sent == sum => Ok(()),
            sent => Err(report.refuse(at, Cause::Checksum { sent, sum })),
        }
    }
}

/// Lets `read` take a value from `source`, and also look at the bits that it has taken.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_summed<T, S: Source>(
    source: &mut S,
    read: impl FnOnce(Stored<'_>, &mut Bounded<'_, Reader<'_, S::Report, false>>) -> Outcome<T>,
) -> Outcome<T> {
    let (start, report) = (source.position(), source.report());
    let Some(input) = source.ahead() else {
        return Err(report.refuse(
            start,
            Cause::Invalid(
                "a codec cannot read a checksum inside a flag word or an `lsb_first` struct",
            ),
        ));
    };
    let mut reader = Reader::over(input, report);
    let outcome = read(input, &mut Bounded::new(&mut reader, source.remaining()));
    let taken = reader.position() - start;
    if outcome.is_ok() && (taken % 8 != 0 || source.take_bytes((taken / 8) as usize).is_none()) {
        take_zeros(taken, true, source)?;
    }
    outcome
}
