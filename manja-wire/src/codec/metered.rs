//! The sink and source behind a user's codec, which hold it to its `MAX_BITS`.

use crate::bits::{Outcome, Recorder, Report, Sink, Source, Stored};
use crate::error::{Cause, Rule};

/// A codec's constants.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub(crate) name: &'static &'static str,
    pub(crate) min: u64,
    pub(crate) max: u64,
    pub(crate) whole_bytes: bool,
}

/// Counts the bits that a codec takes.
#[derive(Debug)]
pub(crate) struct Meter {
    bounds: Bounds,
    start: u64,
    used: u64,
    /// Stays set, so that a codec which swallows the error cannot pass for a success.
    fault: Option<Cause>,
}

impl Meter {
    pub(crate) fn new(bounds: Bounds, start: u64) -> Self {
        Self { bounds, start, used: 0, fault: None }
    }

    fn allow(&mut self, width: u32) -> Result<(), Cause> {
        let bits = self.used + u64::from(width);
        if bits > self.bounds.max {
            self.fault.get_or_insert(self.breach(bits, Rule::Max));
        }
        self.fault.map_or(Ok(()), Err)
    }

    fn breach(&self, bits: u64, rule: Rule) -> Cause {
        Cause::CodecBounds { name: self.bounds.name, bits, rule }
    }

    /// Judges what the codec returned, and places any fault at the start of its field.
    pub(crate) fn settle<T>(&self, result: Result<T, Cause>, report: impl Report) -> Outcome<T> {
        let cause = match (self.fault, result) {
            (Some(cause), _) | (None, Err(cause)) => cause,
            _ if self.used < self.bounds.min => self.breach(self.used, Rule::Min),
            _ if self.bounds.whole_bytes && self.used % 8 != 0 => {
                self.breach(self.used, Rule::WholeBytes)
            }
            (None, Ok(value)) => return Ok(value),
        };
        Err(report.refuse(self.start, cause))
    }
}

/// The part of [`Sink`] that can be `dyn`.
pub(crate) trait RawSink {
    fn put_raw(&mut self, value: u64, width: u32) -> Outcome;
}

impl<S: Sink> RawSink for S {
    fn put_raw(&mut self, value: u64, width: u32) -> Outcome {
        self.put(value, width)
    }
}

/// The part of [`Source`] that can be `dyn`.
pub(crate) trait RawSource {
    fn take_raw(&mut self, width: u32) -> Outcome<u64>;
    fn remaining_raw(&self) -> u64;
    fn ahead_raw(&self) -> Option<Stored<'_>>;
}

impl<S: Source> RawSource for S {
    fn take_raw(&mut self, width: u32) -> Outcome<u64> {
        self.take(width)
    }

    fn remaining_raw(&self) -> u64 {
        self.remaining()
    }

    fn ahead_raw(&self) -> Option<Stored<'_>> {
        self.ahead()
    }
}

/// A [`RawSink`] or [`RawSource`] for the length of one call by a codec.
pub(crate) struct Metered<'a, Raw: ?Sized> {
    pub(crate) raw: &'a mut Raw,
    pub(crate) meter: &'a mut Meter,
    pub(crate) recorder: &'a Recorder,
}

impl<'a> Sink for Metered<'a, dyn RawSink + '_> {
    type Report = &'a Recorder;

    fn report(&self) -> &'a Recorder {
        self.recorder
    }

    fn position(&self) -> u64 {
        self.meter.start + self.meter.used
    }

    fn put(&mut self, value: u64, width: u32) -> Outcome {
        let at = Sink::position(self);
        self.meter.allow(width).map_err(|cause| self.recorder.refuse(at, cause))?;
        if self.raw.put_raw(value, width).is_err() {
            self.meter.fault = Some(Cause::Full);
            return Err(self.recorder.refuse(at, Cause::Full));
        }
        self.meter.used += u64::from(width);
        Ok(())
    }
}

impl<'a> Source for Metered<'a, dyn RawSource + '_> {
    type Report = &'a Recorder;

    fn report(&self) -> &'a Recorder {
        self.recorder
    }

    fn position(&self) -> u64 {
        self.meter.start + self.meter.used
    }

    fn remaining(&self) -> u64 {
        self.raw.remaining_raw()
    }

    fn ahead(&self) -> Option<Stored<'_>> {
        self.raw.ahead_raw()
    }

    fn take(&mut self, width: u32) -> Outcome<u64> {
        let (at, needed, left) = (Source::position(self), u64::from(width), self.remaining());
        self.meter.allow(width).map_err(|cause| self.recorder.refuse(at, cause))?;
        if needed > left {
            return Err(self.recorder.refuse(at, Cause::End { needed, left }));
        }
        self.meter.used += needed;
        self.raw.take_raw(width)
    }
}
