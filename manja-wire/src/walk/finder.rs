//! Finds a governor's number by reading it again, since a visitor may have stepped over it.

use super::visitor::{Found, Piece, Slot, Step, Value, Visitor};
use crate::layout::Layout;

/// Ends the walk with the integer at the end of `path`.
pub(super) struct Finder<'a> {
    path: &'a [usize],
    /// How many fields off the path it is inside.
    astray: usize,
}

impl<'a> Finder<'a> {
    pub(super) fn new(path: &'a [usize]) -> Self {
        Self { path, astray: 0 }
    }
}

impl Visitor for Finder<'_> {
    type Error = i128;
    /// Whether the node is such a field.
    type Mark = bool;

    fn enter(&mut self, _: &'static Layout, slot: Slot, _: u64) -> Result<Step<bool>, i128> {
        let Slot::Field(index) = slot else { return Ok(Step::Into(false)) };
        match self.path {
            [step, rest @ ..] if self.astray == 0 && *step == index => self.path = rest,
            _ => self.astray += 1,
        }
        Ok(Step::Into(self.astray > 0))
    }

    fn leave(&mut self, astray: bool, _: u64) {
        self.astray -= usize::from(astray);
    }

    fn visit(&mut self, piece: Piece<'_>) -> Result<(), i128> {
        match (piece.found, self.path) {
            (Found::Value(Value::Integer(_, number)), []) => Err(number),
            _ => Ok(()),
        }
    }
}
