//! Finds a governor's number by reading it again, since a visitor may have stepped over it.

use super::cursor::Cursor;
use super::visitor::{Found, Halt, Piece, Slot, Step, Value, Visitor};
use super::walker::walk_part;
use crate::layout::{Field, Layout};
use crate::rule::{Given, Rule};

/// The fields of a struct or variant.
pub(super) struct Body {
    pub(super) fields: &'static [Field],
    /// The index in its record of `fields[0]`.
    pub(super) first: usize,
    pub(super) tag: i128,
    /// Where the value begins, before its magic and its tag.
    pub(super) start: u64,
}

/// A field at which a later one's rule starts, or whose place a checksum needs.
pub(super) struct Governor<'a> {
    pub(super) position: usize,
    pub(super) start: Cursor<'a>,
    pub(super) earlier: Option<&'a Governor<'a>>,
}

impl<'a> Governor<'a> {
    /// The one at `position`, among `last` and those before it.
    pub(super) fn find(last: Option<&'a Self>, position: usize) -> Option<&'a Self> {
        core::iter::successors(last, |governor| governor.earlier)
            .find(|governor| governor.position == position)
    }
}

impl Body {
    /// The numbers for a governed field.
    pub(super) fn given(&self, layout: &Layout, governors: Option<&Governor<'_>>) -> Given {
        layout.rules.map(|rule| rule.map_or(0, |rule| self.number(rule, governors)))
    }

    fn number(&self, rule: &Rule, governors: Option<&Governor<'_>>) -> i128 {
        let [first, path @ ..] = &rule.steps[..rule.depth] else { return self.tag };
        let Some(governor) = Governor::find(governors, *first) else { return 0 };
        match walk_part(
            self.fields[*first].layout,
            &mut governor.start.clone(),
            &mut Finder { path, astray: 0 },
        ) {
            Err(Halt::Visitor(number)) => number,
            // Only a visitor of sound bytes steps over a governor, so this one has been read before.
            Ok(()) | Err(Halt::Fault | Halt::Codec(_)) => 0,
        }
    }
}

/// Ends the walk with the integer at the end of `path`.
struct Finder<'a> {
    path: &'a [usize],
    /// How many fields off the path it is inside.
    astray: usize,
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
