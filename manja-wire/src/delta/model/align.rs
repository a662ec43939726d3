//! Finds where each part of the new value was in the baseline.

use alloc::vec::Vec;
use core::ops::Range;

use super::image::Image;
use super::key_search::KeySearch;
use super::marks::{Mark, children};
use super::reuse::Reuse;
use super::room::{Room, grow};
use super::snapshot::Outgoing;
use crate::bits::Marked;

/// Its buffers are kept between packets.
#[derive(Clone, Default)]
pub(crate) struct Aligner {
    /// Indexes of marks, for each list that is open.
    stack: Vec<u32>,
    reuses: Vec<Reuse>,
    taken: Vec<bool>,
}

impl Aligner {
    #[inline]
    pub(crate) fn grow(&mut self, room: &Room) {
        grow(&mut self.stack, 3 * room.marks() + 64);
        grow(&mut self.reuses, room.marks() + 16);
        grow(&mut self.taken, room.marks());
    }

    /// The stretches of the new value that the baseline has, in order, or `None` if every part is where it was.
    pub(crate) fn align(&mut self, old: &Outgoing, new: &Outgoing) -> Option<&[Reuse]> {
        if alike_parts(&old.marks, 0..old.marks.len() as u32, &new.marks, 0..new.marks.len() as u32)
            .marks
            > 0
        {
            return None;
        }
        self.reuses.clear();
        self.taken.clear();
        self.taken.resize(old.marks.len(), false);
        let (old, new) = (Side::of(old), Side::of(new));
        Matcher {
            old,
            new,
            stack: &mut self.stack,
            reuses: &mut self.reuses,
            taken: &mut self.taken,
        }
        .part(0, 0);
        let is_in_place =
            |all: &Reuse| all.at == 0 && all.from == 0 && new.image.bits() - all.len < 8;
        match &self.reuses[..] {
            [all] if is_in_place(all) && old.image.bits() == new.image.bits() => None,
            reuses => Some(reuses),
        }
    }
}

/// The baseline or the new value.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub(super) image: &'a Image,
    pub(super) marks: &'a [Mark],
}

impl<'a> Side<'a> {
    fn of(value: &'a Outgoing) -> Self {
        Self { image: &value.snapshot.image, marks: &value.marks }
    }

    #[inline]
    pub(super) fn mark(self, index: u32) -> Mark {
        self.marks[index as usize]
    }
}

/// Goes through the new value from its start. `shifts.rs` has its methods for lists with no keys.
pub(super) struct Matcher<'a> {
    pub(super) old: Side<'a>,
    pub(super) new: Side<'a>,
    pub(super) stack: &'a mut Vec<u32>,
    reuses: &'a mut Vec<Reuse>,
    /// For each of the baseline's marks, whether it is of a keyed element that has found its match. None may match
    /// twice, since a decoder lets a value grow only by what the packet holds.
    taken: &'a mut [bool],
}

impl Matcher<'_> {
    /// Takes the marks at these indexes for the same part.
    fn part(&mut self, old_index: u32, new_index: u32) {
        let (old, new) = (self.old.mark(old_index), self.new.mark(new_index));
        if old.label != new.label {
            return;
        }
        let floor = self.stack.len();
        match new.label.kind() {
            Marked::Value | Marked::Element => self.value(old_index, new_index),
            // A count that has changed is sent anew, since it will seldom go on changing.
            Marked::Count if self.is_same(old, new) => self.reuse(old.at, new.at, new.len()),
            Marked::Count => {}
            Marked::KeyedElements => self.keyed_elements(old_index, new_index),
            Marked::VaryingElements => self.varying_elements(old_index, new_index),
            Marked::FixedElements(bits) => self.fixed_elements(old, new, bits as u32),
            Marked::Text => self.text(old, new),
        }
        self.stack.truncate(floor);
    }

    /// Both have the same variant, and so the same parts, with fixed fields between them.
    fn value(&mut self, old_index: u32, new_index: u32) {
        let (old, new) = (self.old.mark(old_index), self.new.mark(new_index));
        if new.next == new_index + 1 && old.len() != new.len() {
            // It is a varint, whose bytes mean something else at another length.
            return;
        }
        let (mut from, mut at) = (old.at, new.at);
        for (old_child, new_child) in
            children(self.old.marks, old_index).zip(children(self.new.marks, new_index))
        {
            let (old, new) = (self.old.mark(old_child), self.new.mark(new_child));
            self.reuse(from, at, (old.at - from).min(new.at - at));
            self.part(old_child, new_child);
            (from, at) = (old.end, new.end);
        }
        self.reuse(from, at, (old.end - from).min(new.end - at));
    }

    fn keyed_elements(&mut self, old_list: u32, new_list: u32) {
        let (old_end, new_end) = (self.old.mark(old_list).next, self.new.mark(new_list).next);
        let (mut expected, mut new_index) = (old_list + 1, new_list + 1);
        let mut search = KeySearch::new(self.old.marks, old_list);
        // No element from here on has been taken.
        let mut untouched = expected;
        while new_index < new_end {
            let new = self.new.mark(new_index);
            let Some(old_index) = search.find(new.label, expected, self.taken, self.stack) else {
                new_index = new.next;
                continue;
            };
            let old = self.old.mark(old_index);
            let old_range = old_index..if old_index >= untouched { old_end } else { old.next };
            let alike = alike_parts(self.old.marks, old_range, self.new.marks, new_index..new_end);
            if alike.marks == 0 {
                self.element(old_index, new_index);
                (expected, new_index) = (old.next, new.next);
            } else {
                self.reuse(old.at, new.at, alike.bits);
                (expected, new_index) = (old_index + alike.marks, new_index + alike.marks);
            }
            self.taken[old_index as usize..expected as usize].fill(true);
            untouched = untouched.max(expected);
        }
    }

    /// As `part`, but first tries whether nothing at all has changed, which is true of most elements.
    pub(super) fn element(&mut self, old_index: u32, new_index: u32) {
        let (old, new) = (self.old.mark(old_index), self.new.mark(new_index));
        if self.is_same(old, new) {
            self.reuse(old.at, new.at, new.len())
        } else {
            self.part(old_index, new_index)
        }
    }

    fn is_same(&self, old: Mark, new: Mark) -> bool {
        old.len() == new.len() && self.new.image.repeats(new.at, new.len(), self.old.image, old.at)
    }

    /// Notes that `len` bits at `at` start out as those at `from` in the baseline.
    pub(super) fn reuse(&mut self, from: u32, at: u32, len: u32) {
        match self.reuses.last_mut() {
            _ if len == 0 => {}
            Some(last) if last.end() == at && last.from + last.len == from => last.len += len,
            // So short a copy takes more bits to describe than to replace.
            Some(last) if last.len < 8 => *last = Reuse { at, from, len },
            _ => self.reuses.push(Reuse { at, from, len }),
        }
    }
}

/// Whole parts that follow each other.
struct Run {
    marks: u32,
    bits: u32,
}

/// The parts, at the start of two ranges of marks, in which only numbers can have changed, and each in its place.
#[inline]
fn alike_parts(old: &[Mark], old_range: Range<u32>, new: &[Mark], new_range: Range<u32>) -> Run {
    let first = new_range.start;
    let old = &old[old_range.start as usize..old_range.end as usize];
    let new = &new[new_range.start as usize..new_range.end as usize];
    let (start, shift) = (new[0].at, old[0].at.wrapping_sub(new[0].at));
    let mut run = Run { marks: 0, bits: 0 };
    // The outermost part in hand, which joins the run once all the marks inside it are found alike.
    let mut part = &new[0];
    for (next, (old, mark)) in (first + 1..).zip(old.iter().zip(new)) {
        if old.label != mark.label
            || old.end.wrapping_sub(mark.end) != shift
            || mark.label.may_hide_shifts()
        {
            break;
        }
        if next == part.next {
            run = Run { marks: next - first, bits: part.end - start };
            part = new.get(run.marks as usize).unwrap_or(part);
        }
    }
    run
}
