//! Packing and unpacking a whole value, in two passes.
//!
//! The first pass only knows success from failure, so describing errors costs it nothing.
//! If it fails, a second, cold pass goes over the same value or bytes to say why.

use crate::bits::{Form, Measure, Outcome, Reader, Recorder, Silent, Stop, Writer, write_any};
use crate::error::{Cause, Error};
use crate::layout;

/// Returns the length.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write<T, F: Form<T>>(value: &T, buffer: &mut [u8]) -> Outcome<usize> {
    if const { F::NODE.written_bits.is_some() && !F::NODE.fills_in } {
        let size = const { written_size(F::NODE) };
        let Some(buffer) = buffer.get_mut(..size) else { return Err(Stop) };
        let mut writer = Writer::<true>::new(buffer);
        let Ok(()) = F::write(value, &mut writer) else { return Err(Stop) };
        let Ok(_) = writer.finish() else { return Err(Stop) };
        Ok(size)
    } else {
        write_any::<T, F>(value, buffer)
    }
}

/// Checks a value, and returns its length in bits.
#[inline]
pub(crate) fn measure<T, F: Form<T>>(value: &T) -> Result<u64, Error> {
    let recorder = Recorder::new();
    let mut measure = Measure::within(usize::MAX, &recorder);
    match F::write(value, &mut measure) {
        Ok(()) => Ok(measure.bits),
        Err(Stop) => Err(recorder.into_error(F::NODE)),
    }
}

/// Why [`write`] failed.
#[cold]
#[inline(never)]
pub(crate) fn write_error<T, F: Form<T>>(value: &T, capacity: usize) -> Error {
    let recorder = Recorder::new();
    let _ = F::write(value, &mut Measure::within(capacity, &recorder));
    with_capacity(recorder, capacity, F::NODE)
}

fn with_capacity(recorder: Recorder, capacity: usize, root: &'static layout::Layout) -> Error {
    let mut error = recorder.into_error(root);
    if let Cause::Full = error.cause {
        error.cause = Cause::Room { capacity, largest: layout::bytes(root.extent.max) };
    }
    error
}

/// The two passes disagreed, which only the user's own code can cause.
#[cold]
pub(crate) fn unsteady(root: &'static layout::Layout) -> Error {
    Recorder::new().into_error(root)
}

/// Reads a value, and leaves the bytes after it in `input`. If `whole`, there must be none.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read<T, F: Form<T>>(input: &mut &[u8], whole: bool) -> Result<T, Error> {
    if const { F::NODE.rigid_bits().is_some() } {
        let size = const { layout::bytes(F::NODE.extent.max) };
        if if whole { input.len() != size } else { input.len() < size } {
            return Err(read_error::<T, F>(input, whole));
        }
        read_within::<T, F, true>(input, size, whole)
    } else if const { F::NODE.written_bits.is_some() } && whole {
        // Most packets come from the reader's own version, and have its size.
        if input.len() == const { written_size(F::NODE) } {
            let mut reader =
                Reader::<_, true>::new(&input[..const { written_size(F::NODE) }], 0, Silent);
            let outcome = F::read(&mut reader);
            if outcome.is_ok() && reader.finish(whole).is_ok() {
                return outcome.map_err(unreached);
            }
        }
        read_other_version::<T, F>(input)
    } else {
        read_within::<T, F, false>(input, input.len(), whole)
    }
}

#[inline(never)]
fn read_other_version<T, F: Form<T>>(mut input: &[u8]) -> Result<T, Error> {
    let len = input.len();
    read_within::<T, F, false>(&mut input, len, true)
}

/// Not a closure, of which each type would build its own.
#[inline]
fn unreached(_: Stop) -> Error {
    Error::unplaced(Cause::Full)
}

const fn written_size(layout: &layout::Layout) -> usize {
    if let Some(bits) = layout.written_bits { layout::bytes(bits) } else { 0 }
}

/// The value is held in one place only, since an unoptimized frame has room for every copy.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_within<T, F: Form<T>, const FIXED: bool>(
    input: &mut &[u8],
    len: usize,
    whole: bool,
) -> Result<T, Error> {
    let bytes = *input;
    let mut reader = Reader::<_, FIXED>::new(&bytes[..len], 0, Silent);
    let outcome = F::read(&mut reader);
    if let Ok(_) = outcome
        && let Ok(rest) = reader.finish(whole)
    {
        *input = &bytes[len - rest.len()..];
        return outcome.map_err(unreached);
    }
    Err(read_error::<T, F>(bytes, whole))
}

/// Why [`read`] failed.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_error<T, F: Form<T>>(input: &[u8], whole: bool) -> Error {
    // A returned `Error` would take the first argument register, and moving `input` out of its way
    // would cost the success path two instructions.
    #[cold]
    #[inline(never)]
    fn describe<T, F: Form<T>>(input: &[u8], whole: bool, error: &mut Error) {
        let recorder = Recorder::new();
        let mut reader = Reader::<_, false>::new(input, 0, &recorder);
        // Dropped at once, the value is often not built at all.
        if F::read(&mut reader).is_ok() {
            let _ = reader.finish(whole);
        }
        *error = recorder.into_error(F::NODE);
    }
    let mut error = Error::unplaced(Cause::Full);
    describe::<T, F>(input, whole, &mut error);
    error
}
