//! What derived types share: magic, tags, padding and `validate`.

use core::marker::PhantomData;

use super::reserved::{put_zeros, take_zeros};
use super::scalar::Scalar;
use crate::bits::{Form, Outcome, Report, Sink, Source, Stop, mask};
use crate::error::{Cause, Wide};
use crate::layout::{Field, Kind, Layout, Record, allow_only};
use crate::spec::{Attrs, Spec};

/// The code that the derive writes for a type.
pub trait Derived: Sized {
    /// The declaration.
    const RECORD: &'static Record;

    /// Its layout. A generic type overrides this to add its checks.
    const NODE: &'static Layout = &layout_of::<Self>();

    /// Writes each part in wire order.
    fn write<S: Sink>(value: &Self, sink: &mut S) -> Outcome;

    /// Reads each part in wire order.
    fn read<S: Source>(source: &mut S) -> Outcome<Self>;

    /// As [`Form::swap_skipped`]. The derive leaves it out where the fields can hold no `skip`.
    #[inline]
    fn swap_skipped(_: &mut Self, _: &mut Self) {}
}

/// The layout of a derived type, unchecked.
pub const fn layout_of<T: Derived>() -> Layout {
    fn record<T: Derived>() -> &'static Record {
        T::RECORD
    }
    Layout::of(T::RECORD, record::<T>)
}

/// A derived type as a field.
#[derive(Debug)]
pub struct Nested<A>(PhantomData<A>);

impl<T: Derived, A: Attrs> Form<T> for Nested<A> {
    type Code = Self;
    const NODE: &'static Layout = &nested(T::NODE, &A::SPEC);
    const RECORD: Option<&'static Record> = Some(T::RECORD);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(value: &T, sink: &mut S) -> Outcome {
        T::write(value, sink)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<S: Source>(source: &mut S) -> Outcome<T> {
        T::read(source)
    }

    #[inline]
    fn swap_skipped(a: &mut T, b: &mut T) {
        T::swap_skipped(a, b);
    }
}

const fn nested(layout: &Layout, spec: &Spec) -> Layout {
    match allow_only(
        spec,
        0,
        "a derived type, whose own attributes (such as an enum's `tag_bits`) decide its layout",
    ) {
        Ok(()) => layout.copy(),
        Err(flaw) => Layout::planned(Err(flaw)),
    }
}

/// Stands in for a field whose mistake the macro has reported, so that no second error follows.
#[derive(Debug)]
pub struct Broken;

const BROKEN: &Record = &Record::new("", &[]).broken();

impl<T> Form<T> for Broken {
    type Code = Self;
    const NODE: &'static Layout = &Layout::of(BROKEN, || BROKEN);

    fn write<S: Sink>(_: &T, _: &mut S) -> Outcome {
        Err(Stop)
    }

    fn read<S: Source>(_: &mut S) -> Outcome<T> {
        Err(Stop)
    }
}

/// Runs a `validate` function. `at` is where the value starts.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn validate<T>(
    check: fn(&T) -> Result<(), &'static str>,
    value: &T,
    at: u64,
    report: impl Report,
) -> Outcome {
    check(value).map_err(|reason| report.refuse(at, Cause::Invalid(reason)))
}

/// The value of a `skip` field.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn skipped<T: Skippable>() -> T {
    T::default()
}

/// `Default`, with an error that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "a `skip` field is unpacked as its `Default`, which `{Self}` does not implement",
    label = "implement `Default` for this type, or wrap it in an `Option`"
)]
pub trait Skippable: Default {}

#[diagnostic::do_not_recommend]
impl<T: Default> Skippable for T {}

#[cfg_attr(not(debug_assertions), inline(always))]
fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |word, &byte| word << 8 | byte as u64)
}

impl Record {
    /// Writes the magic.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn write_magic<S: Sink>(&self, sink: &mut S) -> Outcome {
        sink.put_all(self.magic.chunks(8).map(|chunk| (big_endian(chunk), chunk.len() as u32 * 8)))
    }

    /// Reads and checks the magic.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read_magic<S: Source>(&'static self, source: &mut S) -> Outcome {
        let at = source.position();
        source.expect(self.magic.len() as u64 * 8)?;
        for (index, chunk) in self.magic.chunks(8).enumerate() {
            let found = source.take(chunk.len() as u32 * 8)?;
            if found != big_endian(chunk) {
                return Err(source
                    .report()
                    .refuse(at, Cause::Magic { of: self, offset: index * 8, found }));
            }
        }
        Ok(())
    }

    /// Writes the padding of a value that began at `start`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn write_padding<S: Sink>(&self, start: u64, sink: &mut S) -> Outcome {
        put_zeros(self.padding_between(start, sink.position()), sink)
    }

    /// Reads the padding of a value that began at `start`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read_padding<S: Source>(&self, start: u64, source: &mut S) -> Outcome {
        let bits = self.padding_between(start, source.position());
        if self.lsb_first {
            // The rest of the last byte is its high bits, so it is reported apart from whole bytes.
            take_zeros(bits % 8, self.ignore_reserved, source)?;
            return take_zeros(bits / 8 * 8, self.ignore_reserved, source);
        }
        take_zeros(bits, self.ignore_reserved, source)
    }

    /// The field at `index`, counted across variants.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub const fn field(&self, index: usize) -> &'static Field {
        &self.fields[index]
    }

    /// What follows the magic of a struct of a fixed size.
    pub const fn bits_after_magic(&self) -> u64 {
        self.extent(None).max.saturating_sub(8 * self.magic.len() as u64)
    }

    /// The tag of the variant at `index`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn tag(&self, index: usize) -> u64 {
        self.variants[index].tag as u64 & mask(self.word_width())
    }

    /// Checks the tag that the `other` variant holds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn other_tag<S: Sink>(&'static self, tag: i128, sink: &S) -> Outcome<u64> {
        let (least, greatest) = self.tag_limits();
        let cause = if tag < least || tag > greatest {
            Cause::TagWidth { tag: Wide::new(tag), of: self }
        } else if let Some(listed) = self.variants.iter().find(|variant| variant.tag == tag) {
            Cause::ListedTag(listed)
        } else {
            return Ok(tag as u64 & mask(self.word_width()));
        };
        Err(sink.report().refuse(sink.position(), cause))
    }

    /// Refuses a `skip` variant.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn unsent<S: Sink>(&self, name: &'static str, sink: &S) -> Outcome<u64> {
        Err(sink.report().refuse(sink.position(), Cause::Unsent(name)))
    }

    /// Reads the tag or the flag word.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read_word<S: Source>(&self, source: &mut S) -> Outcome<u64> {
        let Ok(word) = source.take(self.word_width()) else { return Err(Stop) };
        Ok(self.in_wire_order(word))
    }

    /// Refuses the tag that was just read.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn unknown_tag<T, S: Source>(&'static self, tag: u64, source: &S) -> Outcome<T> {
        let at = source.position().wrapping_sub(self.word_width() as u64);
        Err(source.report().refuse(at, Cause::UnknownTag { tag, of: self }))
    }

    /// Writes the tag or the flag word.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn write_word<S: Sink>(&self, word: u64, sink: &mut S) -> Outcome {
        if S::MARKS && matches!(self.kind, Kind::Enum) {
            sink.note_variant(word);
        }
        sink.put(self.in_wire_order(word), self.word_width())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn in_wire_order(&self, word: u64) -> u64 {
        if self.is_word_reversed() {
            super::integer::reverse(word, self.word_width())
        } else {
            word
        }
    }
}

/// What an `other` variant may hold. `check` narrows it to integers that are wide enough.
#[diagnostic::on_unimplemented(
    message = "the `other` variant keeps the tag, so it must hold an integer, not `{Self}`",
    label = "write `u8`, `u16`, `u32` or `u64`"
)]
pub trait OtherTag: Sized {
    /// The layout of the integer.
    const NODE: &'static Layout;
    /// The tag to send.
    fn to_tag(&self) -> i128;
    /// Keeps a tag.
    fn from_tag(tag: i128) -> Outcome<Self>;
}

#[diagnostic::do_not_recommend]
impl<T: Scalar> OtherTag for T {
    const NODE: &'static Layout = <super::scalar::ScalarForm<crate::spec::Plain> as Form<T>>::NODE;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_tag(&self) -> i128 {
        self.widen()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from_tag(tag: i128) -> Outcome<Self> {
        Self::narrow(tag).ok_or(Stop)
    }
}
