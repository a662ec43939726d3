//! Values to overwrite, so that arrays and lists can be filled in place without `unsafe` or `Default`.

use super::report::{Outcome, Silent, Stop};
use super::traits::{Form, Source};

/// Whether a `T` can be made and overwritten without the user's code noticing.
pub(crate) const fn may_have_filler<T, F: Form<T>>() -> bool {
    !(F::NODE.runs_user_code
        || F::NODE.fills_in
        || F::NODE.extent.open
        || core::mem::needs_drop::<T>())
}

/// Makes the value that zero bits stand for, if there is one and it may serve.
/// In release builds both the test and the value are constants.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn filler<T, F: Form<T>>() -> Option<impl Fn() -> T> {
    (const { may_have_filler::<T, F>() } && F::read(&mut Zeros).is_ok()).then_some(
        #[cfg_attr(not(debug_assertions), inline(always))]
        || {
            F::read(&mut Zeros)
                .unwrap_or_else(|Stop| unreachable!("the same bits were just accepted"))
        },
    )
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
        u64::MAX
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, _: u32) -> Outcome<u64> {
        Ok(0)
    }

    /// An array already holds fillers, if its elements have any, and a list is empty.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_all<T, F: Form<T>>(&mut self, _: usize, _: impl FnMut(usize, T)) -> Outcome {
        Ok(())
    }
}
