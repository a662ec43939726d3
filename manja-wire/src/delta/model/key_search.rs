//! Finds the elements of a baseline's list by their keys.

use alloc::vec::Vec;

use super::marks::{Label, Mark, children};

/// Beyond the index of any mark.
const EMPTY: u32 = 1 << 31;
/// Keys that crowd one part of the table beyond this are not found. That costs bytes, and bounds the time.
const MOST_PROBES: usize = 32;

/// Most packets have no element that joins or changes places, or only one. Those need no table.
pub(super) struct KeySearch {
    list: u32,
    has_scanned: bool,
    table: Option<KeyTable>,
}

impl KeySearch {
    /// For the list whose mark has this index.
    pub(super) fn new(list: u32) -> Self {
        Self { list, has_scanned: false, table: None }
    }

    /// The index of an element with `label`, which the one at `expected` has not.
    pub(super) fn find(
        &mut self,
        stack: &mut Vec<u32>,
        marks: &[Mark],
        expected: u32,
        label: Label,
    ) -> Option<u32> {
        let has_label = |&index: &u32| marks[index as usize].label == label;
        let in_list = &marks[..marks[self.list as usize].next as usize];
        let after_a_leaver = in_list.get(expected as usize).map(|leaver| leaver.next);
        if let Some(index) =
            after_a_leaver.filter(|&index| (index as usize) < in_list.len()).filter(has_label)
        {
            return Some(index);
        }
        if !core::mem::replace(&mut self.has_scanned, true) {
            return children(marks, self.list).find(has_label);
        }
        self.table
            .get_or_insert_with(|| KeyTable::push(stack, marks, self.list))
            .find(stack, marks, label)
    }
}

/// A hash table of marks' indexes. It lies on a stack, since a list's elements may hold lists.
#[derive(Clone, Copy)]
struct KeyTable {
    start: usize,
    slots: usize,
}

impl KeyTable {
    /// Of several elements with one key, it holds the first.
    fn push(stack: &mut Vec<u32>, marks: &[Mark], list: u32) -> Self {
        // There are no more elements than marks, and counting them would take longer than clearing the spare slots.
        let inside = (marks[list as usize].next - list) as usize;
        let table = Self { start: stack.len(), slots: 2 * inside };
        stack.resize(table.start + table.slots + MOST_PROBES, EMPTY);
        for index in children(marks, list) {
            if let Some(slot) = table.probe(stack, marks, marks[index as usize].label) {
                stack[slot] = stack[slot].min(index);
            }
        }
        table
    }

    fn find(self, stack: &[u32], marks: &[Mark], label: Label) -> Option<u32> {
        Some(stack[self.probe(stack, marks, label)?]).filter(|&index| index != EMPTY)
    }

    /// The slot that holds `label`, or would.
    #[inline]
    fn probe(self, stack: &[u32], marks: &[Mark], label: Label) -> Option<usize> {
        let first = self.start + label.slot(self.slots);
        (first..first + MOST_PROBES)
            .find(|&slot| marks.get(stack[slot] as usize).is_none_or(|mark| mark.label == label))
    }
}
