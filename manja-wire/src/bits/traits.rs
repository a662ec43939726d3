//! Forms, sinks and sources, which call each other.
//!
//! A sink or source sees each value's layout before its bits, and may take a faster route for
//! it. The provided methods here are the plain route, which all others must equal.

use core::marker::PhantomData;
use core::ops::Range;

use super::marks::{Marked, OpenMark};
use super::report::{Outcome, Report, Stop};
use super::stored::Stored;
use crate::error::Cause;
use crate::layout::{Layout, Record};
use crate::rule::Given;

/// One way to send a `T`.
pub trait Form<T>: Sized {
    /// The form whose code sends a field of this one: itself, but for numbers.
    type Code: Form<T>;

    /// What this form puts on the wire.
    const NODE: &'static Layout;

    /// What a derived type's statement for a field calls.
    const FIELD: Sent<T, Self::Code> = Sent::new(Self::NODE, None);

    /// The declaration behind a record's `NODE`, which a constant cannot reach from there.
    const RECORD: Option<&'static Record> = None;

    /// Set only for `f32` and `f64`, which lets an array tell that it can be a rotation or a direction.
    const COMPONENT: Option<Component<T>> = None;

    /// Set only for `u8`, whose lists are copied whole if nothing narrows them.
    const AS_BYTES: Option<AsBytes<T>> = None;

    /// Checks and writes `value`.
    fn write<S: Sink>(value: &T, sink: &mut S) -> Outcome;

    /// Reads and checks a value.
    fn read<S: Source>(source: &mut S) -> Outcome<T>;

    /// For `Sent::write`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_as<S: Sink>(_: Sent<T, Self>, index: usize, value: &T, sink: &mut S) -> Outcome {
        sink.field::<T, Self>(index, value)
    }

    /// For `Sent::read`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_as<S: Source>(_: Sent<T, Self>, source: &mut S) -> Outcome<T> {
        source.read::<T, Self>()
    }

    /// Swaps the `skip` fields, at any depth, of two values of one shape.
    #[inline]
    fn swap_skipped(_: &mut T, _: &mut T) {}

    /// An array of copies of `filler()`. Numbers override it: unoptimized, `from_fn` takes four
    /// times the array's size in stack.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn repeat<const N: usize>(filler: impl Fn() -> T) -> [T; N] {
        core::array::from_fn(|_| filler())
    }
}

/// A form as a value. A number's attributes travel in it and not in its type, so that all the fields of one
/// Rust type share their code. A function for each would make a debug build several times slower.
#[derive(Debug)]
pub struct Sent<T, C> {
    pub(crate) node: &'static Layout,
    /// For a quantized `f32` of at most eight bits, its values.
    pub(crate) table: Option<&'static [f32; 256]>,
    code: PhantomData<fn(C) -> T>,
}

impl<T, C: Form<T>> Sent<T, C> {
    pub(crate) const fn new(node: &'static Layout, table: Option<&'static [f32; 256]>) -> Self {
        Self { node, table, code: PhantomData }
    }

    /// Writes the field at `index`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn write<S: Sink>(self, index: usize, value: &T, sink: &mut S) -> Outcome {
        C::write_as(self, index, value, sink)
    }

    /// Reads a field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read<S: Source>(self, source: &mut S) -> Outcome<T> {
        C::read_as(self, source)
    }
}

/// The conversions of a float to `f32` and back.
pub type Component<T> = (fn(&T) -> f32, fn(f32) -> T);

/// Proof that `T` is `u8`.
pub type AsBytes<T> = fn(&[T]) -> &[u8];

/// Takes bits, most significant first.
pub trait Sink: Sized {
    /// Where refusals go.
    type Report: Report;

    /// False if it only counts, so that a length need not be worked out for it.
    const STORES: bool = true;

    /// True if it notes where parts begin and end, and so listens to `open`, `close` and the `note` methods.
    const MARKS: bool = false;

    /// True if it only wants to know whether a value runs to the end of the input.
    const SEEKS_END: bool = false;

    /// Where refusals go.
    fn report(&self) -> Self::Report;

    /// The bits written so far. Under a silent report it counts from a byte of no meaning.
    fn position(&self) -> u64;

    /// The governors' numbers for the field in hand. Without them, nothing is checked against them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn given(&self) -> Option<Given> {
        None
    }

    /// Takes what the field in hand makes its rule of this `kind` come to, if its governor is not yet known.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn observe(&mut self, _kind: usize, _amount: u64) -> Outcome {
        Ok(())
    }

    /// All that has been written, if it is wanted and can still be changed. Position 0 is its first bit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drafted(&mut self) -> Option<&mut [u8]> {
        None
    }

    /// Makes room for whole `bytes` at the end of the part that was marked as `part`, which is at `at`.
    #[inline]
    fn widen(&mut self, _part: OpenMark, _at: u64, bytes: u64) -> Outcome {
        self.put_all((0..bytes).map(|_| (0, 8)))
    }

    /// Notes that the value in hand runs to the end of the input.
    #[inline(always)]
    fn note_end(&mut self) {}

    /// Writes `value`, which must fit `width` bits, at most 64.
    fn put(&mut self, value: u64, width: u32) -> Outcome;

    /// Writes a part of several words, so that a full buffer is reported where the part starts.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put_all(&mut self, words: impl IntoIterator<Item = (u64, u32)>) -> Outcome {
        let at = self.position();
        for (value, width) in words {
            if self.put(value, width).is_err() {
                return Err(self.report().refuse(at, Cause::Full));
            }
        }
        Ok(())
    }

    /// The next `len` bytes, to be written at once, if they lie in memory and start on a byte boundary.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn room(&mut self, _len: usize) -> Option<Outcome<&mut [u8]>> {
        None
    }

    /// Writes a value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<T, F: Form<T>>(&mut self, value: &T) -> Outcome {
        write_parts::<T, F, _>(value, self)
    }

    /// Writes the elements of an array or list.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_all<T, F: Form<T>>(&mut self, values: &[T]) -> Outcome {
        write_each::<T, F, _>(values, self)
    }

    /// Writes the field or element at `index`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field<T, F: Form<T>>(&mut self, index: usize, value: &T) -> Outcome {
        match self.write::<T, F>(value) {
            Ok(()) => Ok(()),
            Err(Stop) => Err(self.report().within(index)),
        }
    }

    /// Notes that a part starts here.
    #[inline(always)]
    fn open(&mut self, _: Marked) -> OpenMark {
        OpenMark::IGNORED
    }

    /// Notes that the part ends here.
    #[inline(always)]
    fn close(&mut self, _: OpenMark) {}

    /// Notes which of several shapes the part that has just started will have.
    #[inline(always)]
    fn note_variant(&mut self, _tag: u64) {}

    /// Notes that `value`, which is written besides, is a key of the element in hand.
    #[inline(always)]
    fn note_key<T, F: Form<T>>(&mut self, _value: &T) {}
}

/// Gives bits, most significant first.
pub trait Source: Sized {
    /// Where refusals go.
    type Report: Report;

    /// It may refuse an extensible record of another version, since a second reader will then try.
    const OWN_VERSION_ONLY: bool = false;

    /// Where refusals go.
    fn report(&self) -> Self::Report;

    /// The bits read so far.
    fn position(&self) -> u64;

    /// The bits that are left.
    fn remaining(&self) -> u64;

    /// Reads `width` bits, at most 64.
    fn take(&mut self, width: u32) -> Outcome<u64>;

    /// The position to give with a refusal, which is not worked out for a report that would drop it.
    #[inline(always)]
    fn mark(&self) -> u64 {
        if Self::Report::DETAILED { self.position() } else { 0 }
    }

    /// The governors' numbers for the field in hand.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn given(&self) -> Given {
        Given::NONE
    }

    /// All that is left, if it starts on a byte boundary and lies in memory as it is.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn peek(&self) -> Option<&[u8]> {
        None
    }

    /// All that is left, and perhaps more, if it lies in memory.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ahead(&self) -> Option<Stored<'_>> {
        None
    }

    /// Reads `len` bytes at once, if `peek` shows them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_bytes(&mut self, _len: usize) -> Option<&[u8]> {
        None
    }

    /// Checks that a part of several words is there, so that short input is reported where it starts.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn expect(&self, needed: u64) -> Outcome {
        let left = self.remaining();
        if needed > left {
            return Err(self.report().refuse(self.position(), Cause::End { needed, left }));
        }
        Ok(())
    }

    /// Reads one bit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_bit(&mut self) -> Outcome<bool> {
        Ok(self.take(1)? != 0)
    }

    /// Reads a value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<T, F: Form<T>>(&mut self) -> Outcome<T> {
        read_parts::<T, F, _>(self)
    }

    /// Reads the `len` elements of an array or list, and hands each to `keep` with its index.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_all<T, F: Form<T>>(&mut self, len: usize, keep: impl FnMut(usize, T)) -> Outcome {
        read_each::<T, F, _>(0..len, keep, self)
    }

    /// Notes that the field at `index` held the fault.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn within(&self, index: usize) -> Stop {
        self.report().within(index)
    }

    /// Reads the field or element at `index`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field<T, F: Form<T>>(&mut self, index: usize) -> Outcome<T> {
        let outcome = self.read::<T, F>();
        if outcome.is_err() {
            self.within(index);
        }
        outcome
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write_parts<T, F: Form<T>, S: Sink>(value: &T, sink: &mut S) -> Outcome {
    #[inline(never)]
    fn call<T, F: Form<T>, S: Sink>(value: &T, sink: &mut S) -> Outcome {
        F::write(value, sink)
    }
    if const { F::NODE.is_heavy() } { call::<T, F, S>(value, sink) } else { F::write(value, sink) }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn read_parts<T, F: Form<T>, S: Source>(source: &mut S) -> Outcome<T> {
    #[inline(never)]
    fn call<T, F: Form<T>, S: Source>(source: &mut S) -> Outcome<T> {
        F::read(source)
    }
    if const { F::NODE.is_heavy() } { call::<T, F, S>(source) } else { F::read(source) }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write_each<T, F: Form<T>, S: Sink>(values: &[T], sink: &mut S) -> Outcome {
    for (index, value) in values.iter().enumerate() {
        sink.field::<T, F>(index, value)?;
    }
    Ok(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn read_each<T, F: Form<T>, S: Source>(
    indexes: Range<usize>,
    mut keep: impl FnMut(usize, T),
    source: &mut S,
) -> Outcome {
    for index in indexes {
        keep(index, source.field::<T, F>(index)?);
    }
    Ok(())
}
