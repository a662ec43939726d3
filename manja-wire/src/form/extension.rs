//! The length of an extensible record, and the defaults of the fields that it leaves out.

use super::reserved::take_zeros;
use crate::bits::{
    Bounded, Draft, Form, Measure, Outcome, Reader, Report, Silent, Sink, Source, Stop, write_any,
};
use crate::error::{Cause, Enclosure, Length, Wide};
use crate::layout::{self, Extension, Record};

impl Extension {
    /// A length that both the declaration and the input allow.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn check<S: Source>(self, bits: u64, source: &S) -> Outcome {
        let left = source.remaining();
        let cause = if bits > self.max_bits {
            Cause::FieldsTooLong { bits, most: self.max_bits }
        } else if self.whole_bytes && bits % 8 != 0 {
            Cause::FieldsRagged { bits }
        } else if bits > left {
            Cause::End { needed: bits, left }
        } else {
            return Ok(());
        };
        Err(source.report().refuse(source.position().wrapping_sub(self.width.into()), cause))
    }
}

impl Record {
    /// Writes the length of the fields that follow.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn write_length<S: Sink>(&self, sink: &mut S, bits: impl FnOnce() -> u64) -> Outcome {
        self.extension().ok_or(Stop)?.length().put(if S::STORES { bits() } else { 0 }, sink)
    }

    /// Replaces the zeros that were written for the length of the fields from `start` on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn fill_length<S: Sink>(&self, start: u64, sink: &mut S) -> Outcome {
        let (length, bits) = (self.extension().ok_or(Stop)?.length(), sink.position() - start);
        let Some(buffer) = sink.drafted() else { return Ok(()) };
        Draft::overwrite(buffer, start - u64::from(length.width), start, |draft| {
            length.put(bits, draft)
        })
    }

    /// Reads the length, then the fields that `read` knows, and steps over the rest. `own` is the
    /// length that this version writes, if there is one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read_extended<T, S: Source>(
        &self,
        own: Option<u64>,
        source: &mut S,
        read: impl Fn(&mut Bounded<'_, S>) -> Outcome<T>,
    ) -> Outcome<T> {
        let extension = self.extension().ok_or(Stop)?;
        let bits = extension.length().take(source)? as u64;
        // With a constant length, the checks of each field against it fold away.
        if let Some(own) = own
            && bits == own
            && own <= source.remaining()
        {
            return read_bounded(own, source, &read);
        }
        if S::OWN_VERSION_ONLY {
            return Err(Stop);
        }
        extension.check(bits, source)?;
        read_bounded(bits, source, &read)
    }

    /// Refuses to send the `other` variant of an extensible enum.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn body_lost<S: Sink>(&self, tag: i128, sink: &S) -> Outcome<u64> {
        Err(sink.report().refuse(sink.position(), Cause::BodyLost { tag: Wide::new(tag) }))
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_bounded<T, S: Source>(
    bits: u64,
    source: &mut S,
    read: &impl Fn(&mut Bounded<'_, S>) -> Outcome<T>,
) -> Outcome<T> {
    let mut fields = Bounded::new(source, bits);
    let outcome = read(&mut fields);
    if outcome.is_ok() {
        take_zeros(fields.remaining(), true, &mut fields)?;
    } else {
        fields.report().bounded(Length::Of(Enclosure::Fields));
    }
    outcome
}

/// The value of a field that the length ends before.
///
/// It is what a peer would get if it were sent, so that a default between two steps is the same
/// number in every language. One that holds the user's code stays as it is.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn defaulted<T, F: Form<T>, S: Source>(value: T, source: &S) -> Outcome<T> {
    const ROOM: usize = 256;
    #[inline(never)]
    fn rounded<T, F: Form<T>>(value: T) -> Option<T> {
        let read = |bytes: &[u8]| F::read(&mut Reader::<_, false>::new(bytes, 0, Silent)).ok();
        let mut short = [0; ROOM];
        match layout::bytes(pack_default::<T, F>(&value, &mut short)?) {
            ..=ROOM => read(&short),
            #[cfg(feature = "alloc")]
            len => {
                let mut long = alloc::vec![0; len];
                pack_default::<T, F>(&value, &mut long)?;
                read(&long)
            }
            #[cfg(not(feature = "alloc"))]
            _ => Some(value),
        }
    }
    // A large value that nothing would round is spared the copies.
    if const { F::NODE.runs_user_code || !F::NODE.rounds && F::NODE.extent.max > 8 * ROOM as u64 } {
        return Ok(value);
    }
    let misfit = Cause::Invalid("the field's `default` is a value that the field cannot hold");
    rounded::<T, F>(value).ok_or_else(|| source.report().refuse(source.position(), misfit))
}

/// Returns the length in bits of a field's default, and packs it too if the buffer has room.
pub fn pack_default<T, F: Form<T>>(value: &T, buffer: &mut [u8]) -> Option<u64> {
    let mut measure = Measure { bits: 0, room: u64::MAX, report: Silent };
    F::write(value, &mut measure).ok()?;
    if layout::bytes(measure.bits) <= buffer.len() {
        write_any::<T, F>(value, buffer).ok()?;
    }
    Some(measure.bits)
}

/// `Default`, with an error that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "`default` with no value takes the field's `Default`, which `{Self}` does not implement",
    label = "implement `Default` for this type, or write `default = VALUE`"
)]
pub trait Defaultable: Default {}

#[diagnostic::do_not_recommend]
impl<T: Default> Defaultable for T {}

/// The value of a plain `default`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn default_of<T: Defaultable>() -> T {
    T::default()
}
