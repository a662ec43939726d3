//! Finds the fields in which two images differ: a visitor of the walk that steps over all others.

use alloc::vec::Vec;

use super::cell::Cell;
use super::image::Image;
use super::marks::Mark;
use crate::bits::Recorder;
use crate::layout::{Float, Integer, Layout, Leaf, Quantized, Shape};
use crate::walk::{Found, Passed, Piece, Slot, Step, Value, Visitor, walk};

/// Lists cells that cover every difference. The images have one shape, and `marks` are those of `new`.
pub(crate) fn locate(
    layout: &'static Layout,
    old: &Image,
    new: &Image,
    marks: &[Mark],
    cells: &mut Vec<Cell>,
) {
    cells.clear();
    // Equal slices are told by `memcmp`, which is all that a resting world costs.
    let differing = (new.bytes() != old.bytes()).then(|| new.first_difference(old, 0));
    let Some(next) = differing.flatten() else { return };
    let mut locator =
        Locator { old, new, marks, cells, next: next.into(), unseen: 0, elements: Elements::NONE };
    // These bytes were packed from this layout, so the walk ends early only when all is found.
    let _ = walk(layout, new.bytes(), &Recorder::new(), &mut locator);
    // What is left is the last byte's filling.
    locator.cut(0, new.bits().into(), 8, false);
}

struct AllFound;

/// The indexes of the marks inside a list, from the first element that the walk has not left behind.
#[derive(Clone, Copy, Default)]
struct Elements {
    next: usize,
    end: usize,
}

impl Elements {
    const NONE: Self = Self { next: 0, end: 0 };
}

struct Locator<'a> {
    old: &'a Image,
    new: &'a Image,
    marks: &'a [Mark],
    cells: &'a mut Vec<Cell>,
    /// The first difference that no cell covers, or `u64::MAX`.
    next: u64,
    /// The index of the first mark that may still be ahead of the walk.
    unseen: usize,
    /// Of the innermost list.
    elements: Elements,
}

impl Locator<'_> {
    /// Adds those of the cells from `at` to `end`, of `width` bits each, that hold a difference.
    fn cut(&mut self, at: u64, end: u64, width: u64, reversed: bool) {
        while self.next < end {
            let start = self.next - (self.next - at.min(self.next)) % width;
            let stop = (start + width).min(end).min(self.new.bits().into()) as u32;
            let start = self.cells.last().map_or(0, Cell::end).max(start as u32);
            self.cells.push(Cell::new(start, stop - start, reversed));
            self.next = self.new.first_difference(self.old, stop).map_or(u64::MAX, u64::from);
        }
    }

    /// Cuts a number so that its least significant cell is a full one.
    fn number(&mut self, at: u64, bits: u64, reversed: bool) {
        let high = if reversed { 0 } else { bits % 32 };
        self.cut(at, at + high, 32, false);
        self.cut(at + high, at + bits, 32, reversed);
    }

    fn leaf(&mut self, leaf: &Leaf, at: u64, bits: u64) {
        match *leaf {
            Leaf::Integer(Integer { reversed, .. })
            | Leaf::Float(Float { reversed, .. })
            | Leaf::Quantized(Quantized { index: Integer { reversed, .. }, .. }) => {
                self.number(at, bits, reversed)
            }
            Leaf::Quaternion(quaternion) => {
                self.cut(at, at + 2, 2, false);
                self.cut(at + 2, at + bits, quaternion.width.into(), false);
            }
            Leaf::UnitVector(vector) => self.cut(at, at + bits, vector.width.into(), false),
            Leaf::Address { .. } | Leaf::Codec { .. } => self.number(at, bits, false),
        }
    }

    /// The index of the mark of the list that starts at `at`. The walk meets lists in the order of their marks.
    fn list_at(&mut self, at: u64) -> Option<usize> {
        let is_it = |mark: &Mark| mark.label.is_list() && u64::from(mark.at) >= at;
        let index = self.unseen + self.marks[self.unseen..].iter().position(is_it)?;
        self.unseen = index + 1;
        Some(index)
    }

    /// Steps over the marked elements that start at `at` and end before the next difference.
    fn pass_marked(&mut self, at: u64, most: usize) -> Passed {
        let Elements { mut next, end } = self.elements;
        let (marks, mut passed) = (&self.marks[..end], Passed::default());
        while let Some(element) = marks.get(next).filter(|element| u64::from(element.at) < at) {
            next = element.next as usize;
        }
        while let Some(element) =
            marks.get(next).filter(|element| u64::from(element.end) <= self.next)
            && passed.elements < most
        {
            passed = Passed { elements: passed.elements + 1, bits: u64::from(element.end) - at };
            next = element.next as usize;
        }
        (self.elements.next, self.unseen) = (next, self.unseen.max(next));
        passed
    }
}

impl Visitor for Locator<'_> {
    type Error = AllFound;
    /// Those of the enclosing list.
    type Mark = Option<Elements>;

    #[inline]
    fn visit(&mut self, piece: Piece<'_>) -> Result<(), AllFound> {
        let end = piece.at + piece.raw.width;
        if self.next >= end {
            return Ok(());
        }
        if let Found::Value(Value::Integer(..)) = piece.found {
            // A varint, whose low bits come first.
            self.number(piece.at, piece.raw.width, true);
        } else {
            self.cut(piece.at, end, 8, false);
        }
        Ok(())
    }

    #[inline]
    fn enter(
        &mut self,
        layout: &'static Layout,
        _: Slot,
        at: u64,
    ) -> Result<Step<Self::Mark>, AllFound> {
        if self.next == u64::MAX {
            return Err(AllFound);
        }
        if let Some(bits) = layout.packed_bits() {
            match &layout.shape {
                _ if self.next >= at + bits => {}
                Shape::Leaf(leaf) => self.leaf(leaf, at, bits),
                _ => return Ok(Step::Into(None)),
            }
            return Ok(Step::Over(bits));
        }
        let is_list = matches!(layout.shape, Shape::List(_) | Shape::Array { .. });
        let Some(index) = is_list.then(|| self.list_at(at)).flatten() else {
            return Ok(Step::Into(None));
        };
        let list = self.marks[index];
        if self.next >= u64::from(list.end) {
            self.unseen = list.next as usize;
            // The mark leaves out the zero that ends a `zero_terminated` list.
            let zeros =
                if let Shape::List(list) = &layout.shape { list.zeros_after(0).0 } else { 0 };
            return Ok(Step::Over(u64::from(list.end) + zeros - at));
        }
        let elements = Elements { next: index + 1, end: list.next as usize };
        Ok(Step::Into(Some(core::mem::replace(&mut self.elements, elements))))
    }

    #[inline]
    fn leave(&mut self, outer: Self::Mark, _: u64) {
        self.elements = outer.unwrap_or(self.elements);
    }

    #[inline]
    fn pass(&mut self, element: &'static Layout, at: u64, most: usize) -> Passed {
        let Some(bits) = element.packed_bits() else { return self.pass_marked(at, most) };
        let elements = (self.next.saturating_sub(at) / bits.max(1)).min(most as u64);
        Passed { elements: elements as usize, bits: elements * bits }
    }
}
