//! The rows of an annotated dump.

use core::fmt::{self, Display, Write};

use super::name::Name;
use super::{Cell, width_of};
use crate::bits::{Outcome, Source, Stop};

/// Why a dump ends early.
pub(super) enum Halt {
    Fault,
    /// A codec of this name, whose length varies.
    Codec(&'static str),
    Output,
}

impl From<Stop> for Halt {
    fn from(Stop: Stop) -> Self {
        Self::Fault
    }
}

impl From<fmt::Error> for Halt {
    fn from(_: fmt::Error) -> Self {
        Self::Output
    }
}

pub(super) struct Dump<'a> {
    /// Absent while only the columns are measured.
    out: Option<&'a mut dyn Write>,
    /// The widths of the raw bits and of the path.
    pub(super) columns: [usize; 2],
}

impl<'a> Dump<'a> {
    pub(super) fn measuring() -> Self {
        Self { out: None, columns: ["bits".len(), "field".len()] }
    }

    pub(super) fn writing(out: &'a mut dyn Write, columns: [usize; 2]) -> Self {
        Self { out: Some(out), columns }
    }

    pub(super) fn start_line(
        &mut self,
        offset: impl Display,
        raw: impl Display,
        name: impl Display,
    ) -> fmt::Result {
        let [bits, path] = self.columns;
        if self.out.is_none() {
            self.columns = [bits.max(width_of(raw)), path.max(width_of(name))];
            return Ok(());
        }
        write!(self, "{offset:>6}  {:bits$}  {:path$}  ", Cell(raw), Cell(name))
    }

    pub(super) fn line(
        &mut self,
        offset: impl Display,
        raw: impl Display,
        name: impl Display,
        value: impl Display,
    ) -> fmt::Result {
        self.start_line(offset, raw, name)?;
        writeln!(self, "{value}")
    }

    /// Reads one part, and shows its bits and its value, or `?` if it is refused.
    pub(super) fn row<S: Source, T: Display>(
        &mut self,
        name: &Name<'_>,
        source: &mut S,
        read: impl FnOnce(&mut Tap<'_, S>) -> Outcome<T>,
    ) -> Result<T, Halt> {
        let at = source.position();
        let mut tap = Tap { source, raw: Raw { bits: 0, width: 0 } };
        let outcome = read(&mut tap);
        self.line(
            at,
            tap.raw,
            name,
            outcome.as_ref().map_or::<&dyn Display, _>(&"?", |value| value),
        )?;
        Ok(outcome?)
    }
}

impl Write for Dump<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.out.as_mut().map_or(Ok(()), |out| out.write_str(text))
    }
}

/// A source that keeps a copy of the bits taken through it.
pub(super) struct Tap<'a, S> {
    source: &'a mut S,
    raw: Raw,
}

impl<S: Source> Source for Tap<'_, S> {
    type Report = S::Report;

    fn report(&self) -> S::Report {
        self.source.report()
    }

    fn position(&self) -> u64 {
        self.source.position()
    }

    fn remaining(&self) -> u64 {
        self.source.remaining()
    }

    fn take(&mut self, width: u32) -> Outcome<u64> {
        let bits = self.source.take(width)?;
        self.raw = Raw {
            bits: self.raw.bits << width | u128::from(bits),
            width: self.raw.width + u64::from(width),
        };
        Ok(bits)
    }
}

/// Binary where that stays short, else hexadecimal.
#[derive(Clone, Copy)]
struct Raw {
    bits: u128,
    width: u64,
}

impl Display for Raw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.width {
            0 => Ok(()),
            1..=32 => write!(f, "{:01$b}", self.bits, self.width as usize),
            33..=128 => write!(f, "0x{:01$X}", self.bits, self.width.div_ceil(4) as usize),
            _ => write!(f, "{} bits", self.width),
        }
    }
}
