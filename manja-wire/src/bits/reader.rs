//! The source that reads bytes.

use super::report::{Outcome, Report, Stop};
use super::routes::Direction::Read;
use super::routes::{Routes, eight_times};
use super::run::RunSource;
use super::stored::Stored;
use super::traits::{Form, Source, read_each, read_parts};
use super::word::WordSource;
use crate::error::Cause;

/// Reads from a slice.
///
/// `FIXED` means that the offsets are constants once inlined: the reader was opened on exactly
/// the bytes of one fixed-size value.
#[derive(Debug)]
pub struct Reader<'a, R, const FIXED: bool> {
    rest: &'a [u8],
    /// How many bits of `rest[0]` have been read, fewer than 8.
    skip: u32,
    /// The position of the end of `rest`.
    end: u64,
    report: R,
}

impl<'a, R: Report, const FIXED: bool> Reader<'a, R, FIXED> {
    /// `start` is the position of the first bit of `bytes`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(bytes: &'a [u8], start: u64, report: R) -> Self {
        Self { rest: bytes, skip: 0, end: start + bytes.len() as u64 * 8, report }
    }

    /// Starts where `stored` does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn over(Stored { bytes, skip, start }: Stored<'a>, report: R) -> Self {
        Self { skip, ..Self::new(bytes, start - u64::from(skip), report) }
    }

    /// Checks the filling of the last byte, and returns the bytes after it. If `whole`, there must be none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn finish(&mut self, whole: bool) -> Outcome<&'a [u8]> {
        if self.skip != 0 {
            let at = self.position();
            let found = self.take(8 - self.skip)?;
            if found != 0 {
                return Err(self.report.refuse(
                    at,
                    Cause::NotZero { what: &"the bits that fill the last byte", found },
                ));
            }
        }
        if whole && !self.rest.is_empty() {
            return Err(self
                .report
                .refuse(self.position(), Cause::Trailing { bytes: self.rest.len() }));
        }
        Ok(self.rest)
    }

    /// The next `len` bytes, if they are there and start on a byte boundary.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn split_off(&mut self, len: usize) -> Option<&'a [u8]> {
        if self.skip != 0 {
            return None;
        }
        let (head, rest) = self.rest.split_at_checked(len)?;
        self.rest = rest;
        Some(head)
    }

    /// Unoptimized, a pattern is a few instructions, and a slice's method is hundreds.
    fn take_bytewise(&mut self, width: u32) -> Outcome<u64> {
        let (mut rest, mut value, mut taken) = (self.rest, 0, 0);
        while taken < width {
            let [byte, later @ ..] = rest else { return Err(self.too_short(width)) };
            (rest, value, taken) = (later, value << 8 | *byte as u64, taken + 8);
        }
        self.rest = rest;
        Ok(value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn too_short(&self, width: u32) -> Stop {
        self.report
            .refuse(self.position(), Cause::End { needed: width as u64, left: self.remaining() })
    }
}

/// Up to eight bytes as a big-endian number.
#[inline]
fn load(bytes: &[u8]) -> u64 {
    // Two overlapping loads cover any length without a loop.
    macro_rules! both_ends {
        ($type:ty) => {
            if let (Some(head), Some(tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
                let shift = 8 * (bytes.len() - size_of::<$type>());
                return (<$type>::from_be_bytes(*head) as u64) << shift
                    | <$type>::from_be_bytes(*tail) as u64;
            }
        };
    }
    if let Some(all) = bytes.first_chunk() {
        return u64::from_be_bytes(*all);
    }
    both_ends!(u32);
    both_ends!(u16);
    if let [byte] = bytes { *byte as u64 } else { 0 }
}

/// Reads a value of whole bytes from exactly `bytes`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_window<T, F: Form<T>, R: Report>(bytes: &[u8], start: u64, report: R) -> Outcome<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn inline<T, F: Form<T>, R: Report>(bytes: &[u8], start: u64, report: R) -> Outcome<T> {
        F::read(&mut Reader::<R, true>::new(
            &bytes[..const { Routes::of(F::NODE, Read).bytes }],
            start,
            report,
        ))
    }
    #[inline(never)]
    fn call<T, F: Form<T>, R: Report>(bytes: &[u8], start: u64, report: R) -> Outcome<T> {
        inline::<T, F, R>(bytes, start, report)
    }
    if const { F::NODE.is_heavy() } {
        call::<T, F, R>(bytes, start, report)
    } else {
        inline::<T, F, R>(bytes, start, report)
    }
}

/// Reads the eight elements in `group`, which follow `done` others in a list that begins at `start`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_eight<T, F: Form<T>, R: Report>(
    group: Option<&[u8]>,
    done: &mut usize,
    start: u64,
    report: R,
    keep: &mut impl FnMut(usize, T),
) -> Outcome {
    if let Some(group) = group {
        let mut window =
            Reader::<R, true>::new(group, start + *done as u64 * group.len() as u64, report);
        eight_times!(index => keep(*done + index, window.field::<T, F>(*done + index)?));
        *done += 8;
    }
    Ok(())
}

impl<R: Report, const FIXED: bool> Source for Reader<'_, R, FIXED> {
    type Report = R;
    const OWN_VERSION_ONLY: bool = FIXED && !R::DETAILED;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn report(&self) -> R {
        self.report
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&self) -> u64 {
        self.end - self.remaining()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remaining(&self) -> u64 {
        self.rest.len() as u64 * 8 - self.skip as u64
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn peek(&self) -> Option<&[u8]> {
        (self.skip == 0).then_some(self.rest)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ahead(&self) -> Option<Stored<'_>> {
        Some(Stored { bytes: self.rest, skip: self.skip, start: self.position() })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_bytes(&mut self, len: usize) -> Option<&[u8]> {
        self.split_off(len)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, width: u32) -> Outcome<u64> {
        if width == 0 {
            return Ok(0);
        }
        if width % 8 == 0 && self.skip == 0 {
            if cfg!(debug_assertions) {
                return self.take_bytewise(width);
            }
            return match self.split_off(width as usize / 8) {
                Some(bytes) => Ok(load(bytes)),
                None => Err(self.too_short(width)),
            };
        }
        let end = self.skip % 8 + width;
        let mut word = match self.rest.first_chunk() {
            Some(bytes) if end <= 64 || self.rest.len() > 8 => u64::from_be_bytes(*bytes),
            _ if end as usize > 8 * self.rest.len() => return Err(self.too_short(width)),
            _ => load(self.rest) << (64 - 8 * self.rest.len()),
        } << self.skip;
        if end > 64 {
            word |= self.rest[8] as u64 >> (8 - self.skip);
        }
        (self.rest, self.skip) = (&self.rest[end as usize / 8..], end % 8);
        Ok(word >> (64 - width))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<T, F: Form<T>>(&mut self) -> Outcome<T> {
        let Routes { bytes, word: left, run } = const { Routes::alone(F::NODE, Read, FIXED) };
        let (position, report) = (self.position(), self.report);
        if const { Routes::alone(F::NODE, Read, FIXED).bytes != 0 }
            && let Some(window) = self.split_off(bytes)
        {
            return read_window::<T, F, R>(window, position, report);
        }
        // Short input goes part by part if an error is wanted, to name the part that is missing.
        if const { Routes::alone(F::NODE, Read, FIXED).word != 0 }
            && (!R::DETAILED || self.remaining() >= left as u64)
        {
            let word = self.take(left)?;
            return read_parts::<T, F, _>(&mut WordSource::<R> {
                word,
                left,
                floor: 0,
                position,
                report,
            });
        }
        if const { Routes::alone(F::NODE, Read, FIXED).run != 0 }
            && (!R::DETAILED || self.remaining() >= run as u64)
        {
            return F::read(&mut RunSource::new(self, run));
        }
        read_parts::<T, F, _>(self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_all<T, F: Form<T>>(&mut self, len: usize, mut keep: impl FnMut(usize, T)) -> Outcome {
        let Routes { bytes, word, .. } = const { Routes::of(F::NODE, Read) };
        let (start, report) = (self.position(), self.report);
        if const { Routes::of(F::NODE, Read).bytes != 0 }
            && let Some(all) = self.split_off(len.saturating_mul(bytes))
        {
            for (index, window) in (0..len).zip(all.chunks_exact(bytes)) {
                match read_window::<T, F, R>(window, start + (index * bytes) as u64 * 8, report) {
                    Ok(value) => keep(index, value),
                    Err(Stop) => return Err(report.within(index)),
                }
            }
            return Ok(());
        }
        let mut done = 0;
        if const { Routes::of(F::NODE, Read).by_eights() }
            && let Some(groups) = self.split_off((len / 8).saturating_mul(word as usize))
        {
            let mut groups = groups.chunks_exact(word as usize);
            // With constant indexes, a short array is built where it is returned. A loop would build it
            // aside, and copying it whole would then wait for each of its small stores.
            if const { FIXED && !R::DETAILED } && len <= 16 {
                read_eight::<T, F, R>(groups.next(), &mut done, start, report, &mut keep)?;
                read_eight::<T, F, R>(groups.next(), &mut done, start, report, &mut keep)?;
            }
            for group in groups {
                read_eight::<T, F, R>(Some(group), &mut done, start, report, &mut keep)?;
            }
        }
        read_each::<T, F, _>(done..len, keep, self)
    }
}
