//! What is noted when a value is refused: nothing on the first pass, everything on the second.

use core::cell::Cell;

use crate::error::{Cause, Error, Length, Path};
use crate::layout::Layout;

/// A refusal. Its details, if anyone wants them, are in the `Report`.
#[derive(Clone, Copy, Debug)]
pub struct Stop;

/// The result of one step of packing or unpacking.
pub type Outcome<T = ()> = Result<T, Stop>;

/// Runs `build` in a frame of its own. An unoptimized frame has room for every temporary copy of a
/// value, and this keeps those off the stack while nested values are read.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn apart<T>(build: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    build()
}

/// Moves out a value that is known to have been read.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn move_out<T>(read: &mut Outcome<T>) -> T {
    // A constant `Err` would be copied over all of `read`, and the optimizer would then copy the value aside first.
    let Ok(value) = core::mem::replace(read, Err(Stop)) else {
        unreachable!("a refusal ends the record before it is built")
    };
    value
}

/// Lends a value that is known to have been read.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn was_read<T>(read: &Outcome<T>) -> &T {
    let Ok(value) = read else { unreachable!("a refusal ends the record before the next field") };
    value
}

/// Marks a branch as seldom taken. The compiler sees that only in the function that calls this.
#[cold]
#[inline(always)]
pub(crate) fn rarely<T>(value: T) -> T {
    value
}

/// Receives a refusal.
#[expect(private_interfaces, reason = "only this crate records causes")]
pub trait Report: Copy {
    /// Whether anything is kept.
    const DETAILED: bool;

    /// Notes the cause, and the bit where the field at fault starts.
    fn refuse(self, at: u64, cause: Cause) -> Stop;

    /// Notes, on the way out, which field or element held the fault.
    fn within(self, index: usize) -> Stop;

    /// Notes, on the way out, that the fault lay in a part of the input that was ended `by` a length.
    fn bounded(self, by: Length);
}

/// Keeps nothing, so the compiler drops all that would describe an error.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Silent;

impl Report for Silent {
    const DETAILED: bool = false;

    #[inline(always)]
    fn refuse(self, _: u64, _: Cause) -> Stop {
        Stop
    }

    #[inline(always)]
    fn within(self, _: usize) -> Stop {
        Stop
    }

    #[inline(always)]
    fn bounded(self, _: Length) {}
}

/// Builds an [`Error`].
#[derive(Debug)]
pub(crate) struct Recorder {
    fault: Cell<Option<(u64, Cause)>>,
    path: Cell<Path>,
}

impl Recorder {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { fault: Cell::new(None), path: Cell::new(Path::ROOT) }
    }

    #[inline]
    pub(crate) fn into_error(self, root: &'static Layout) -> Error {
        const UNSTEADY: Cause = Cause::Invalid(
            "a `validate`, `via` or `with` gave two different answers for one value",
        );
        let (bit_offset, cause) = self.fault.get().unwrap_or((0, UNSTEADY));
        Error { root: Some(root), path: self.path.get(), bit_offset, cause }
    }
}

impl Report for &Recorder {
    const DETAILED: bool = true;

    #[inline]
    fn refuse(self, at: u64, cause: Cause) -> Stop {
        self.fault.set(Some((at, cause)));
        Stop
    }

    #[cold]
    #[inline(never)]
    fn within(self, index: usize) -> Stop {
        self.path.set(self.path.get().within(index));
        Stop
    }

    #[cold]
    #[inline(never)]
    fn bounded(self, by: Length) {
        self.fault.set(self.fault.get().map(|(at, cause)| (at, cause.bounded(by))));
    }
}
