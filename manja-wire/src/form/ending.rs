//! An element that runs to the end of the input, and so ends its list.

use crate::bits::{Form, Marked, Outcome, Report, Silent, Sink};
use crate::error::Cause;

/// Writes elements of which some may run to the end. A reader would take any that follow one for a part of it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write_elements<'a, T: 'a, F: Form<T>, S: Sink>(
    elements: impl Iterator<Item = &'a T>,
    sink: &mut S,
) -> Outcome {
    let (mark, mut has_ended) = (sink.open(Marked::elements(F::NODE)), false);
    for (index, element) in elements.enumerate() {
        if has_ended {
            let cause =
                Cause::Invalid("the element before it runs to the end, and so must be the last");
            sink.report().refuse(sink.position(), cause);
            return Err(sink.report().within(index));
        }
        if S::MARKS {
            sink.write_all::<T, F>(core::slice::from_ref(element))?;
        } else {
            sink.field::<T, F>(index, element)?;
        }
        has_ended = runs_to_end::<T, F>(element);
    }
    sink.close(mark);
    Ok(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn runs_to_end<T, F: Form<T>>(element: &T) -> bool {
    let mut seeker = Seeker { has_found: false };
    // What it skips can make a length seem wrong, but lengths are checked after the fields.
    let _ = F::write(element, &mut seeker);
    seeker.has_found
}

/// Looks only into the parts that can run to the end.
struct Seeker {
    has_found: bool,
}

impl Sink for Seeker {
    type Report = Silent;
    const STORES: bool = false;
    const SEEKS_END: bool = true;

    #[inline(always)]
    fn report(&self) -> Silent {
        Silent
    }

    #[inline(always)]
    fn position(&self) -> u64 {
        0
    }

    #[inline(always)]
    fn put(&mut self, _: u64, _: u32) -> Outcome {
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<T, F: Form<T>>(&mut self, value: &T) -> Outcome {
        if const { F::NODE.extent.open } { F::write(value, self) } else { Ok(()) }
    }

    #[inline(always)]
    fn note_end(&mut self) {
        self.has_found = true;
    }
}
