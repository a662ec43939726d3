//! Placeholder values, so that arrays and lists can be filled in place without `unsafe` or `Default`.

use super::{Form, Outcome, Report, Source, Stop};
use crate::error::Cause;

/// Whether `T` has a placeholder that the user's code cannot notice.
pub(crate) const fn has_blank<T, F: Form<T>>() -> bool {
    !F::NODE.runs_user_code && !core::mem::needs_drop::<T>()
}

/// Some value of a type for which [`has_blank`] holds. In release builds it is a constant.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn blank<T, F: Form<T> + ?Sized>() -> T {
    F::read(&mut Blanks).expect("every leaf makes up a value under `Report::BLANK`")
}

/// Endless zeros, and a report that tells the leaves that refuse zeros to make up a value.
#[derive(Clone, Copy)]
struct Blanks;

impl Report for Blanks {
    const DETAILED: bool = false;
    const BLANK: bool = true;

    fn refuse(self, _: u64, _: Cause) -> Stop {
        Stop
    }

    fn within(self, _: usize) -> Stop {
        Stop
    }
}

impl Source for Blanks {
    type Report = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn report(&self) -> Self {
        Self
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&self) -> u64 {
        0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remaining(&self) -> u64 {
        0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, _: u32) -> Outcome<u64> {
        Ok(0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_all<T, F: Form<T>>(&mut self, _: usize, _: impl FnMut(usize, T)) -> Outcome {
        // An array already holds placeholders, and a list is empty.
        Ok(())
    }
}
