//! A list's length, checked before anything is allocated.

use super::governed::{amount, breach};
use crate::bits::{Marked, Outcome, Report, Sink, Source, Stop};
use crate::error::{Cause, Found};
use crate::layout::{Ending, List};
use crate::rule::COUNT;

impl List {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn check_len(&self, len: u64, at: u64, report: impl Report) -> Outcome {
        if len > self.max_len {
            return Err(report
                .refuse(at, Cause::TooLong { len, max_len: self.max_len, text: self.is_text() }));
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn write_len<S: Sink>(&self, len: usize, sink: &mut S) -> Outcome {
        self.check_len(len as u64, sink.position(), sink.report())?;
        match (&self.ending, sink.given()) {
            (Ending::Count(count), _) => {
                let mark = sink.open(Marked::Count);
                let outcome = count.put(len as u64, sink);
                sink.close(mark);
                outcome
            }
            (Ending::Given(rule), Some(given)) => {
                let (at, report) = (sink.position(), sink.report());
                if amount(rule, given.count, at, report)? == len as u64 {
                    Ok(())
                } else {
                    Err(breach(rule, given.count, Found::Elements, len as u64, at, report))
                }
            }
            (Ending::Given(_), None) => sink.observe(COUNT, len as u64),
            (Ending::Input, _) => {
                sink.note_end();
                Ok(())
            }
            (Ending::Zero | Ending::Padded { .. }, _) => Ok(()),
        }
    }

    /// Whether a zero byte ends it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn ends_in_zeros(&self) -> bool {
        matches!(self.ending, Ending::Zero | Ending::Padded { .. })
    }

    /// The zero bits after `len` bytes of such a list, and whether they may be anything.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn zeros_after(&self, len: usize) -> (u64, bool) {
        match self.ending {
            Ending::Zero => (8, false),
            Ending::Padded { lenient } => (8 * (self.max_len - len as u64), lenient),
            Ending::Count(_) | Ending::Input | Ending::Given(_) => (0, false),
        }
    }

    /// Reads such a list's bytes, one by one, and the zero after them unless they fill it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn scan<S: Source>(
        &self,
        source: &mut S,
        mut keep: impl FnMut(usize, u8),
    ) -> Outcome<usize> {
        let (at, padded, mut len) =
            (source.position(), matches!(self.ending, Ending::Padded { .. }), 0);
        source.expect(self.zeros_after(0).0)?;
        while !(padded && len as u64 == self.max_len) {
            match source.take(8) {
                Err(Stop) => {
                    let spare = source.remaining() as u8;
                    return Err(source
                        .report()
                        .refuse(at, Cause::Unended { bytes: len as u64, spare }));
                }
                Ok(0) => break,
                Ok(byte) => {
                    self.check_len(len as u64 + 1, at, source.report())?;
                    keep(len, byte as u8);
                    len += 1;
                }
            }
        }
        Ok(len)
    }

    /// Whether another element follows the `read` ones, in a list that started at `at`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn has_next<S: Source>(
        &self,
        len: Option<usize>,
        read: usize,
        at: u64,
        source: &S,
    ) -> Outcome<bool> {
        match len {
            Some(len) => Ok(read < len),
            None if source.remaining() < 8 => Ok(false),
            None => self.check_len(read as u64 + 1, at, source.report()).map(|()| true),
        }
    }

    /// A length that both the limit and the input allow, or `None` if the elements must be read
    /// to find it: they run to the end, and vary in size or leave a partial one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read_len<S: Source>(&self, source: &mut S) -> Outcome<Option<usize>> {
        let (at, element) = (source.position(), self.element.extent);
        let len = match &self.ending {
            Ending::Count(count) => count.take(source)? as u64,
            Ending::Given(rule) => amount(rule, source.given().count, at, source.report())?,
            Ending::Input if element.is_fixed() && source.remaining() % element.min < 8 => {
                source.remaining() / element.min
            }
            Ending::Input | Ending::Zero | Ending::Padded { .. } => return Ok(None),
        };
        self.check_len(len, at, source.report())?;
        let left = source.remaining();
        match usize::try_from(len) {
            Ok(usable) if len.saturating_mul(element.min) <= left => Ok(Some(usable)),
            _ => Err(source
                .report()
                .refuse(at, Cause::CountPastEnd { count: len, element_bits: element.min, left })),
        }
    }
}
