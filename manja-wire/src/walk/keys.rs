//! Finds a repeated key in a map or set, by its bits.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::cursor::Cursor;
use super::visitor::{Piece, Visitor};
use crate::bits::{Outcome, Report, Source, Stop};
use crate::error::Cause;

/// Sees nothing, for a walk that is only to find where a key ends.
pub(super) struct Blind;

impl Visitor for Blind {
    type Error = Stop;
    type Mark = ();

    fn visit(&mut self, _: Piece<'_>) -> Outcome {
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct Keys(BTreeSet<Vec<bool>>);

impl Keys {
    /// Adds the key that lies from `start` up to the bit `end`.
    pub(super) fn add(&mut self, mut start: Cursor<'_>, end: u64) -> Outcome {
        let at = start.position();
        let bits = (at..end).map(|_| start.take_bit()).collect::<Outcome<_>>()?;
        if self.0.insert(bits) {
            Ok(())
        } else {
            Err(start.report().refuse(at, Cause::RepeatedKey))
        }
    }
}
