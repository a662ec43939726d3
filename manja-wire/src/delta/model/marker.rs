//! Packs a value, and notes its marks on the way.

use alloc::vec::Vec;

use super::key_hash::{add_key, keys_of};
use super::marks::{Label, Mark};
use super::room::Room;
use super::snapshot::Outgoing;
use crate::WireFormat;
use crate::bits::{
    Form, Marked, OpenMark, Outcome, Silent, Sink, Stop, Writer, write_any, write_parts,
};
use crate::error::Error;
use crate::form::Bare;
use crate::passes;

/// Fills the image and the marks of `draft`, and makes more `room` if they need it.
pub(crate) fn pack<T: WireFormat>(
    value: &T,
    draft: &mut Outgoing,
    room: &mut Room,
) -> Result<(), Error> {
    draft.refit(room);
    if pack_within(value, draft).is_err() {
        room.need_bytes(value.packed_size()?);
        draft.refit(room);
        pack_within(value, draft).map_err(|Stop| passes::unsteady(T::LAYOUT))?;
    }
    room.need_bytes(draft.snapshot.image.bytes().len());
    room.need_marks(draft.marks.len());
    Ok(())
}

#[inline(never)]
fn pack_within<T: WireFormat>(value: &T, draft: &mut Outgoing) -> Outcome {
    let Outgoing { snapshot, marks, .. } = draft;
    let capacity = snapshot.image.capacity();
    let writer = Writer::new(snapshot.image.resize(capacity));
    marks.clear();
    let mut marker =
        Marker { origin: writer.position(), writer, marks: core::mem::take(marks), key: 0 };
    // The first mark is the whole value's, even if that has a fixed length.
    let root = marker.open(Marked::Value);
    let outcome = marker.write_unmarked::<T, Bare<T>>(value);
    marker.close(root);
    *marks = marker.marks;
    outcome?;
    let len = capacity - marker.writer.finish()?;
    let image = snapshot.image.resize(len);
    if const { T::LAYOUT.fills_in } {
        // The marks are right, but a `Marker` has left zeros where fields are filled in.
        write_any::<T, Bare<T>>(value, image)?;
    }
    Ok(())
}

/// Leaves each part of a fixed length to `writer` and its routes, unless a key has to be found in it.
struct Marker<'a> {
    writer: Writer<'a, false>,
    /// The writer's position at the value's start.
    origin: u64,
    marks: Vec<Mark>,
    /// The hash of the keys met so far in the innermost element.
    key: u64,
}

impl Marker<'_> {
    /// Positions beyond 32 bits are wrong, but a value so large is sent whole.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn at(&self) -> u32 {
        self.position() as u32
    }

    /// Marks the parts of `value`, but not the value itself.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_unmarked<T, F: Form<T>>(&mut self, value: &T) -> Outcome {
        if const { F::NODE.packed_bits().is_some() && !F::NODE.keyed } {
            self.writer.write::<T, F>(value)
        } else {
            write_parts::<T, F, _>(value, self)
        }
    }

    /// Moves the writer out for the loop, so that it can stay in registers.
    #[inline(never)]
    fn write_fixed<T, F: Form<T>>(&mut self, values: &[T]) -> Outcome {
        let mut writer = core::mem::replace(&mut self.writer, Writer::new(&mut []));
        writer.write_all::<T, F>(values)?;
        self.writer = writer;
        Ok(())
    }

    /// Marks elements of `bits` each before they are written, so that they can take the writer's routes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark_fixed<T, F: Form<T>>(&mut self, values: &[T], bits: u32) {
        let (mut end, mut next) = (self.at(), self.marks.len() as u32);
        self.marks.extend(values.iter().map(|value| {
            let at = end;
            (end, next) = (end.wrapping_add(bits), next.wrapping_add(1));
            Mark {
                at,
                end,
                next,
                label: Label::new(Marked::Element).with_keys(keys_of::<T, F>(value)),
            }
        }));
    }
}

impl Sink for Marker<'_> {
    type Report = Silent;
    const MARKS: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn report(&self) -> Silent {
        Silent
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&self) -> u64 {
        self.writer.position().wrapping_sub(self.origin)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&mut self, value: u64, width: u32) -> Outcome {
        self.writer.put(value, width)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn room(&mut self, len: usize) -> Option<Outcome<&mut [u8]>> {
        self.writer.room(len)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<T, F: Form<T>>(&mut self, value: &T) -> Outcome {
        if const { F::NODE.packed_bits().is_some() && !F::NODE.keyed } {
            return self.write_unmarked::<T, F>(value);
        }
        let mark = self.open(Marked::Value);
        self.write_unmarked::<T, F>(value)?;
        self.close(mark);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_all<T, F: Form<T>>(&mut self, values: &[T]) -> Outcome {
        if const { matches!(Marked::elements(F::NODE), Marked::FixedElements(_)) } {
            return self.write_fixed::<T, F>(values);
        }
        if let Some(bits) =
            const { if F::NODE.runs_user_code { None } else { F::NODE.packed_bits() } }
        {
            self.mark_fixed::<T, F>(values, bits as u32);
            return self.write_fixed::<T, F>(values);
        }
        for value in values {
            let mark = self.open(Marked::Element);
            self.write_unmarked::<T, F>(value)?;
            self.close(mark);
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&mut self, part: Marked) -> OpenMark {
        let index = self.marks.len();
        self.marks.push(Mark { at: self.at(), end: 0, next: 0, label: Label::new(part) });
        let outer_key = matches!(part, Marked::Element).then(|| core::mem::take(&mut self.key));
        OpenMark { index, outer_key }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, open: OpenMark) {
        let (end, next) = (self.at(), self.marks.len() as u32);
        let mark = &mut self.marks[open.index];
        (mark.end, mark.next) = (end, next);
        if let Some(outer_key) = open.outer_key {
            mark.label = mark.label.with_keys(core::mem::replace(&mut self.key, outer_key));
        }
    }

    fn widen(&mut self, part: OpenMark, _: u64, bytes: u64) -> Outcome {
        let bits = 8 * bytes as u32;
        for (index, mark) in self.marks.iter_mut().enumerate().skip(part.index) {
            mark.at = mark.at.wrapping_add(if index == part.index { 0 } else { bits });
            mark.end = mark.end.wrapping_add(bits);
        }
        self.writer.put_all((0..bytes).map(|_| (0, 8)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note_variant(&mut self, tag: u64) {
        // A keyed enum of a fixed length has no mark of its own, and the last one may be a list's.
        if let Some(mark) = self.marks.last_mut().filter(|mark| mark.label.is_value()) {
            mark.label = mark.label.with_variant(tag);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note_key<T, F: Form<T>>(&mut self, value: &T) {
        self.key = add_key::<T, F>(self.key, value);
    }
}
