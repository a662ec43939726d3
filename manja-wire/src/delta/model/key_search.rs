//! Finds the elements of a baseline's list by their keys.

use alloc::vec::Vec;
use core::ops::Range;

use super::marks::{Label, Mark, children};

/// Beyond the index of any mark.
const EMPTY: u32 = 1 << 31;
/// Keys that crowd one part of the table beyond this are not found. That costs bytes, and bounds the time.
const MOST_PROBES: usize = 32;

/// Most packets have no element that joins or changes places, or only one. So it makes a table only for the second.
pub(super) struct KeySearch<'a> {
    /// Up to the list's end.
    marks: &'a [Mark],
    list: u32,
    has_scanned: bool,
    table: Option<Table>,
}

impl<'a> KeySearch<'a> {
    /// For the list whose mark has this index.
    pub(super) fn new(marks: &'a [Mark], list: u32) -> Self {
        Self {
            marks: &marks[..marks[list as usize].next as usize],
            list,
            has_scanned: false,
            table: None,
        }
    }

    /// The index of an element that has `label` and is not `taken`: the `expected` one if it will do.
    #[inline]
    pub(super) fn find(
        &mut self,
        label: Label,
        expected: u32,
        taken: &[bool],
        stack: &mut Vec<u32>,
    ) -> Option<u32> {
        let marks = self.marks;
        let will_do = |&index: &u32| {
            marks.get(index as usize).is_some_and(|mark| mark.label == label)
                && !taken[index as usize]
        };
        let after_a_leaver = marks.get(expected as usize).map(|leaver| leaver.next);
        if let Some(index) = Some(expected).filter(will_do).or(after_a_leaver.filter(will_do)) {
            return Some(index);
        }
        if !core::mem::replace(&mut self.has_scanned, true) {
            return children(marks, self.list).find(will_do);
        }
        let table = self.table.get_or_insert_with(|| Table::push(stack, marks, self.list, taken));
        stack[table.probes(label)].iter().copied().take_while(|&index| index != EMPTY).find(will_do)
    }
}

/// A hash table of marks' indexes. It lies on a stack, since a list's elements may hold lists.
struct Table {
    start: usize,
    slots: usize,
}

impl Table {
    fn push(stack: &mut Vec<u32>, marks: &[Mark], list: u32, taken: &[bool]) -> Self {
        // There are no more elements than marks, and counting them would take longer than clearing spare slots.
        let table = Self { start: stack.len(), slots: 2 * (marks.len() - list as usize) };
        stack.resize(table.start + table.slots + MOST_PROBES, EMPTY);
        for index in children(marks, list).filter(|&index| !taken[index as usize]) {
            let probes = &mut stack[table.probes(marks[index as usize].label)];
            if let Some(slot) = probes.iter_mut().find(|slot| **slot == EMPTY) {
                *slot = index;
            }
        }
        table
    }

    /// The places on the stack where `label` may be.
    #[inline]
    fn probes(&self, label: Label) -> Range<usize> {
        let first = self.start + label.slot(self.slots);
        first..first + MOST_PROBES
    }
}
