//! `flags` structs: fields placed by bit in one word.

use crate::bits::{Form, Outcome, Report, Sink, Source, Stop, WordSink, WordSource};
use crate::error::Cause;
use crate::layout::Record;

/// A flag word that is being built or taken apart.
#[derive(Debug)]
pub struct FlagWord<R> {
    record: &'static Record,
    pub(crate) word: u64,
    start: u64,
    report: R,
}

impl<R: Report> FlagWord<R> {
    /// An empty word, to be written to `sink` next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new<S: Sink<Report = R>>(record: &'static Record, sink: &S) -> Self {
        Self { record, word: 0, start: sink.position(), report: sink.report() }
    }

    /// Places the field at `index`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set<T, F: Form<T>>(&mut self, index: usize, value: &T) -> Outcome {
        let mut part = WordSink { word: 0, position: self.position(index), report: self.report };
        let Ok(()) = part.field::<T, F>(index, value) else { return Err(Stop) };
        self.word |= part.word << self.record.fields[index].bit;
        Ok(())
    }

    /// Writes the word.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn write<S: Sink>(self, sink: &mut S) -> Outcome {
        self.record.write_word(self.word, sink)
    }

    /// Reads a word, in which `reserved` must be clear.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read<S: Source<Report = R>>(
        record: &'static Record,
        reserved: u64,
        source: &mut S,
    ) -> Outcome<Self> {
        let (start, report) = (source.mark(), source.report());
        let Ok(word) = record.read_word(source) else { return Err(Stop) };
        if word & reserved != 0 && !record.ignore_reserved {
            return Err(report.refuse(
                start,
                Cause::NotZero { what: &"the unnamed flag bits", found: word & reserved },
            ));
        }
        Ok(Self { record, word, start, report })
    }

    /// Takes the field at `index`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get<T, F: Form<T>>(&self, index: usize) -> Outcome<T> {
        self.part(index).field::<T, F>(index)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn part(&self, index: usize) -> WordSource<R, true> {
        let field = &self.record.fields[index];
        WordSource {
            word: self.word,
            left: (field.bit as u64 + field.layout.extent.max) as u32,
            floor: field.bit as u32,
            position: self.position(index),
            report: self.report,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&self, index: usize) -> u64 {
        if R::DETAILED {
            self.start + self.record.flag_offset(&self.record.fields[index])
        } else {
            0
        }
    }
}
