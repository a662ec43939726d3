//! A source that ends before its input does.

use super::report::{Outcome, Report};
use super::stored::Stored;
use super::traits::{Form, Source, read_each, read_parts};
use crate::error::Cause;
use crate::rule::Given;

/// Hands out the next bits of `outer`, up to a length that is known to be there.
#[derive(Debug)]
pub struct Bounded<'a, S> {
    outer: &'a mut S,
    left: u64,
}

impl<'a, S: Source> Bounded<'a, S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(outer: &'a mut S, bits: u64) -> Self {
        Self { outer, left: bits }
    }
}

impl<S: Source> Source for Bounded<'_, S> {
    type Report = S::Report;
    const OWN_VERSION_ONLY: bool = S::OWN_VERSION_ONLY;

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
        self.left
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, width: u32) -> Outcome<u64> {
        let (needed, left) = (width.into(), self.left);
        if needed > left {
            return Err(self.report().refuse(self.position(), Cause::End { needed, left }));
        }
        self.left -= needed;
        self.outer.take(width)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn given(&self) -> Given {
        self.outer.given()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn peek(&self) -> Option<&[u8]> {
        self.outer.peek()?.get(..(self.left / 8) as usize)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ahead(&self) -> Option<Stored<'_>> {
        self.outer.ahead()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_bytes(&mut self, len: usize) -> Option<&[u8]> {
        let left = self.left.checked_sub((len as u64).checked_mul(8)?)?;
        self.outer.take_bytes(len).inspect(|_| self.left = left)
    }

    // What is sure to fit goes to `outer`, which has the faster routes.

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<T, F: Form<T>>(&mut self) -> Outcome<T> {
        if const { F::NODE.rigid_bits().is_some() && F::NODE.is_compound() }
            && F::NODE.extent.max <= self.left
        {
            self.left -= const { F::NODE.extent.max };
            return self.outer.read::<T, F>();
        }
        read_parts::<T, F, _>(self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_all<T, F: Form<T>>(&mut self, len: usize, keep: impl FnMut(usize, T)) -> Outcome {
        let bits = (len as u64).saturating_mul(const { F::NODE.extent.max });
        if const { F::NODE.rigid_bits().is_some() } && bits <= self.left {
            self.left -= bits;
            return self.outer.read_all::<T, F>(len, keep);
        }
        read_each::<T, F, _>(0..len, keep, self)
    }
}
