//! Placeholder values, so that arrays and lists can be filled in place without `unsafe` or `Default`.

use core::marker::PhantomData;

use super::{Form, Outcome, Silent, Source};

/// The value that all-zero bits decode to. In release builds it is a constant.
pub(crate) struct Blank<T, F>(PhantomData<(T, F)>);

impl<T, F: Form<T>> Blank<T, F> {
    /// `None` if zeros are no value, or if the user's code could notice a placeholder.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new() -> Option<Self> {
        let unnoticed = const { !F::NODE.runs_user_code && !core::mem::needs_drop::<T>() };
        if unnoticed && F::read(&mut Zeros).is_ok() { Some(Self(PhantomData)) } else { None }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn get(&self) -> T {
        F::read(&mut Zeros).expect("`new` has read the same zeros")
    }
}

struct Zeros;

impl Source for Zeros {
    type Report = Silent;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn report(&self) -> Silent {
        Silent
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
    fn read_all<T, F: Form<T>>(&mut self, _already_blank: &mut [T]) -> Outcome {
        Ok(())
    }
}
