//! The one walk over packed bits. It uses the leaf readers of `unpack`, so the two cannot disagree.

mod body;
mod checksums;
mod cursor;
mod finder;
#[cfg(feature = "alloc")]
mod keys;
mod name;
mod utf8;
mod visitor;
mod walker;

pub(crate) use cursor::Raw;
pub(crate) use name::Name;
pub(crate) use utf8::characters;
pub(crate) use visitor::{Found, Halt, Piece, Value, Visitor};
#[cfg(feature = "alloc")]
pub(crate) use visitor::{Passed, Slot, Step};
pub(crate) use walker::walk;
