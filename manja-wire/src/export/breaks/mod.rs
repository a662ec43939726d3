//! Finds what would go wrong between two versions of a protocol.
//!
//! It walks both schemas in step. Each finding assumes that all before it in the packet was read
//! rightly, since whatever was not is a finding too.

mod checksums;
mod constants;
mod describe;
mod flags;
mod governors;
mod leaves;
mod nodes;
mod roots;
mod rows;
mod rules;
mod spans;
mod stretches;
mod types;
mod variants;
mod versions;
mod wrappers;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::schema::Schema;
use roots::Roots;

/// A change that would hurt a peer with the other version of a protocol.
///
/// It displays the path, the change, and whether a peer would refuse the packet or misread it.
/// `Debug` gives the same line, so that `{breaks:#?}` is a readable list.
#[derive(Clone, PartialEq, Eq)]
pub struct Break {
    path: String,
    change: String,
    misread: bool,
}

impl Break {
    /// Where the change is, such as `Player.health`.
    #[must_use]
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Whether a peer may take the packet and read a wrong value. Otherwise it would refuse the packet.
    #[must_use]
    pub fn may_misread(&self) -> bool {
        self.misread
    }
}

impl fmt::Display for Break {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.misread { "may misread" } else { "would refuse" };
        write!(f, "{}: {}; a peer {verdict} the packet", self.path, self.change)
    }
}

impl fmt::Debug for Break {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What the new protocol knows of itself, and a schema does not record.
pub(super) struct Declared {
    /// How many of the roots, from the first, were added with `with`.
    pub(super) plain_types: usize,
    pub(super) stream_ids: Vec<u32>,
}

pub(super) fn between(old: &Schema, new: &Schema, declared: &Declared) -> Vec<Break> {
    Roots::compare(old, new, declared)
}
