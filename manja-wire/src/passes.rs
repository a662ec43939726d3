//! Packing and unpacking a whole value, in two passes.
//!
//! The first pass only knows success from failure, so describing errors costs it nothing.
//! If it fails, a second, cold pass goes over the same value or bytes to say why.

use crate::bits::{Form, Measure, Outcome, Reader, Recorder, Report, Silent, Stop, Writer};
use crate::error::{Cause, Error};
use crate::layout;

/// Returns the length.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write<T, F: Form<T>>(value: &T, buffer: &mut [u8]) -> Outcome<usize> {
    if const { F::NODE.rigid_bits().is_some() } {
        let size = const { layout::bytes(F::NODE.extent.max) };
        let Some(buffer) = buffer.get_mut(..size) else { return Err(Stop) };
        let mut writer = Writer::<true>::new(buffer);
        F::write(value, &mut writer)?;
        writer.finish()?;
        Ok(size)
    } else {
        let capacity = buffer.len();
        let mut writer = Writer::<false>::new(buffer);
        F::write(value, &mut writer)?;
        Ok(capacity - writer.finish()?)
    }
}

/// Checks a value against a buffer of `capacity` bytes, and returns its length.
#[inline]
pub(crate) fn measure<T, F: Form<T>>(value: &T, capacity: usize) -> Result<usize, Error> {
    let recorder = Recorder::new();
    let mut measure =
        Measure { bits: 0, room: (capacity as u64).saturating_mul(8), recorder: &recorder };
    match F::write(value, &mut measure) {
        Ok(()) => Ok(layout::bytes(measure.bits)),
        Err(Stop) => Err(with_capacity(recorder.into_error(F::NODE), capacity, F::NODE)),
    }
}

fn with_capacity(mut error: Error, capacity: usize, root: &layout::Layout) -> Error {
    if let Cause::Full = error.cause {
        error.cause = Cause::Room { capacity, largest: layout::bytes(root.extent.max) };
    }
    error
}

/// Why [`write`] failed.
#[cold]
#[inline(never)]
pub(crate) fn write_error<T, F: Form<T>>(value: &T, capacity: usize) -> Error {
    match measure::<T, F>(value, capacity) {
        Ok(_) => unsteady(F::NODE),
        Err(error) => error,
    }
}

/// The two passes disagreed, which only the user's own code can cause.
#[cold]
pub(crate) fn unsteady(root: &'static layout::Layout) -> Error {
    Recorder::new().into_error(root)
}

/// Reads a value, and leaves the bytes after it in `input`. If `whole`, there must be none.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read<T, F: Form<T>>(input: &mut &[u8], whole: bool) -> Outcome<T> {
    if const { F::NODE.rigid_bits().is_some() } {
        let size = const { layout::bytes(F::NODE.extent.max) };
        if if whole { input.len() != size } else { input.len() < size } {
            return Err(Stop);
        }
        let (bytes, rest) = input.split_at(size);
        *input = rest;
        read_from::<T, F, _, true>(&mut { bytes }, false, Silent)
    } else {
        read_from::<T, F, _, false>(input, whole, Silent)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_from<T, F: Form<T>, R: Report, const FIXED: bool>(
    input: &mut &[u8],
    whole: bool,
    report: R,
) -> Outcome<T> {
    let mut reader = Reader::<R, FIXED>::new(input, 0, report);
    let outcome = F::read(&mut reader);
    if outcome.is_ok() {
        *input = reader.finish(whole)?;
    }
    outcome
}

/// Why [`read`] failed.
#[cold]
#[inline(never)]
pub(crate) fn read_error<T, F: Form<T>>(mut input: &[u8], whole: bool) -> Error {
    let recorder = Recorder::new();
    drop(read_from::<T, F, _, false>(&mut input, whole, &recorder));
    recorder.into_error(F::NODE)
}
