//! A sink or source that carries the governors' numbers to the one field that needs them.

use super::marks::{Marked, OpenMark};
use super::report::{Outcome, Report};
use super::stored::Stored;
use super::traits::{Form, Sink, Source, read_each, write_each};
use crate::error::Cause;
use crate::rule::Given;

/// What a field that is being written has to do with its governors.
pub trait Guide {
    /// As [`Sink::given`].
    fn given(&self) -> Option<Given>;

    /// As [`Sink::observe`]. Returns whether that agrees with what it has been told before.
    fn observe(&mut self, kind: usize, amount: u64) -> bool;
}

impl Guide for Given {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn given(&self) -> Option<Given> {
        Some(*self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn observe(&mut self, _: usize, _: u64) -> bool {
        true
    }
}

/// Stays in place as far as the nodes are governed, and leaves the rest to `outer` and its routes.
#[derive(Debug)]
pub struct Governed<'a, S, G = Given> {
    outer: &'a mut S,
    guide: G,
}

impl<'a, S, G> Governed<'a, S, G> {
    /// For one field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(outer: &'a mut S, guide: G) -> Self {
        Self { outer, guide }
    }
}

impl<S: Sink, G: Guide> Sink for Governed<'_, S, G> {
    type Report = S::Report;
    const STORES: bool = S::STORES;
    const MARKS: bool = S::MARKS;
    const SEEKS_END: bool = S::SEEKS_END;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn report(&self) -> S::Report {
        self.outer.report()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&self) -> u64 {
        self.outer.position()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn given(&self) -> Option<Given> {
        self.guide.given()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn observe(&mut self, kind: usize, amount: u64) -> Outcome {
        if self.guide.observe(kind, amount) {
            return Ok(());
        }
        let cause =
            Cause::Invalid("its length differs from that of an earlier list with the same `count`");
        Err(self.report().refuse(self.position(), cause))
    }

    #[inline(always)]
    fn note_end(&mut self) {
        self.outer.note_end();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&mut self, value: u64, width: u32) -> Outcome {
        self.outer.put(value, width)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn room(&mut self, len: usize) -> Option<Outcome<&mut [u8]>> {
        self.outer.room(len)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<T, F: Form<T>>(&mut self, value: &T) -> Outcome {
        if const { F::NODE.is_governed() } {
            let mark = self.open(Marked::Value);
            let outcome = F::write(value, self);
            self.close(mark);
            outcome
        } else {
            self.outer.write::<T, F>(value)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_all<T, F: Form<T>>(&mut self, values: &[T]) -> Outcome {
        if const { F::NODE.is_governed() } {
            write_each::<T, F, _>(values, self)
        } else {
            self.outer.write_all::<T, F>(values)
        }
    }

    #[inline(always)]
    fn open(&mut self, part: Marked) -> OpenMark {
        self.outer.open(part)
    }

    #[inline(always)]
    fn close(&mut self, mark: OpenMark) {
        self.outer.close(mark);
    }

    #[inline(always)]
    fn note_variant(&mut self, tag: u64) {
        self.outer.note_variant(tag);
    }

    #[inline(always)]
    fn note_key<T, F: Form<T>>(&mut self, value: &T) {
        self.outer.note_key::<T, F>(value);
    }
}

impl<S: Source> Source for Governed<'_, S> {
    type Report = S::Report;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn report(&self) -> S::Report {
        self.outer.report()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&self) -> u64 {
        self.outer.position()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remaining(&self) -> u64 {
        self.outer.remaining()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn given(&self) -> Given {
        self.guide
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn peek(&self) -> Option<&[u8]> {
        self.outer.peek()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ahead(&self) -> Option<Stored<'_>> {
        self.outer.ahead()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_bytes(&mut self, len: usize) -> Option<&[u8]> {
        self.outer.take_bytes(len)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, width: u32) -> Outcome<u64> {
        self.outer.take(width)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<T, F: Form<T>>(&mut self) -> Outcome<T> {
        if const { F::NODE.is_governed() } { F::read(self) } else { self.outer.read::<T, F>() }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_all<T, F: Form<T>>(&mut self, len: usize, keep: impl FnMut(usize, T)) -> Outcome {
        if const { F::NODE.is_governed() } {
            read_each::<T, F, _>(0..len, keep, self)
        } else {
            self.outer.read_all::<T, F>(len, keep)
        }
    }
}
