//! Writing and checking a `checksum` field.

use super::reserved::take_zeros;
use crate::bits::{
    Bounded, Draft, Form, Offsets, Outcome, Reader, Report, Sink, Source, Stop, Stored, mask,
    rarely,
};
use crate::error::Cause;
use crate::layout::{Checksum, Field, Integer};
use crate::sum::Method;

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
            stored.add_to(&mut digest, from, first);
            from = first + (at - first + u64::from(width)).next_multiple_of(8);
            let kept = !(u128::from(mask(width)) << (from - at - u64::from(width)));
            for byte in (first..from).step_by(8) {
                digest.update(&[stored.bits(byte, 8) as u8 & (kept >> (from - byte - 8)) as u8]);
            }
        }
        stored.add_to(&mut digest, from, to);
        digest.finish()
    }

    /// The Internet checksum adds words in the order of its own field, and so sends the same bytes in either.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn held_by(&self, holder: &Integer, sum: u64) -> u64 {
        match self.method {
            Method::Internet if holder.reversed => (sum as u16).swap_bytes().into(),
            _ => sum,
        }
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
            |draft| number.put(checksum.held_by(&number, sum), draft),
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
        let sum = checksum.held_by(&number, sum);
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
    read: impl FnOnce(Stored<'_>, &mut Rereader<'_, S::Report>) -> Outcome<T>,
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
    let reader = Reader::over(input, report);
    let mut part = Rereader { beyond: reader.remaining() - source.remaining(), reader };
    let outcome = read(input, &mut part);
    if outcome.is_ok() {
        if let (Some(_), Some(after)) = (source.peek(), part.reader.peek()) {
            source.take_bytes(input.bytes.len() - after.len()).ok_or(Stop)?;
        } else {
            take_zeros(part.position() - start, true, source)?;
        }
    }
    outcome
}

/// Reads the bytes that another source has shown, and ends where that one does.
///
/// Most sources end with their bytes. The compiler sees that, and then checks no bound but the reader's own.
#[derive(Debug)]
pub struct Rereader<'a, R> {
    reader: Reader<'a, R, false>,
    /// The reader's bits that lie past that end.
    beyond: u64,
}

impl<'a, R: Report> Rereader<'a, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bounded(&mut self) -> Bounded<'_, Reader<'a, R, false>> {
        let bits = self.remaining();
        Bounded::new(&mut self.reader, bits)
    }
}

impl<R: Report> Source for Rereader<'_, R> {
    type Report = R;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn report(&self) -> R {
        self.reader.report()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&self) -> u64 {
        self.reader.position()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remaining(&self) -> u64 {
        self.reader.remaining() - self.beyond
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, width: u32) -> Outcome<u64> {
        if self.beyond != 0 {
            self.expect(width.into())?;
        }
        self.reader.take(width)
    }

    /// A check in bytes merges with that of the `take` which follows it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn expect(&self, needed: u64) -> Outcome {
        let has_bytes = |rest: &[u8]| needed.div_ceil(8) <= rest.len() as u64;
        if self.beyond == 0 && self.reader.peek().is_some_and(has_bytes) {
            return Ok(());
        }
        let left = self.remaining();
        if needed > left {
            return Err(self.report().refuse(self.position(), Cause::End { needed, left }));
        }
        Ok(())
    }

    /// Without the hint, the compiler takes all that follows a few fields for rare, and does not inline the sum.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn within(&self, index: usize) -> Stop {
        rarely(self.report()).within(index)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn peek(&self) -> Option<&[u8]> {
        self.reader.peek()?.get(..(self.remaining() / 8) as usize)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ahead(&self) -> Option<Stored<'_>> {
        self.reader.ahead()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_bytes(&mut self, len: usize) -> Option<&[u8]> {
        let fits = self.beyond == 0 || len as u64 <= self.remaining() / 8;
        if fits { self.reader.take_bytes(len) } else { None }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<T, F: Form<T>>(&mut self) -> Outcome<T> {
        if self.beyond == 0 { self.reader.read::<T, F>() } else { self.bounded().read::<T, F>() }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_all<T, F: Form<T>>(&mut self, len: usize, keep: impl FnMut(usize, T)) -> Outcome {
        if self.beyond == 0 {
            self.reader.read_all::<T, F>(len, keep)
        } else {
            self.bounded().read_all::<T, F>(len, keep)
        }
    }
}
