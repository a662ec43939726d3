//! The coder: the bits that say how a value differs from what the model expects.
//!
//! It knows nothing of packets' numbers, names or acks.

mod bits;
mod codes;
mod ledger;
mod reader;
mod splice;
pub(crate) mod tracked;
pub(crate) mod woken;
mod writer;

pub(crate) use bits::{Input, Output};
pub(crate) use codes::{Code, Scale};
pub(crate) use ledger::Ledger;
pub(crate) use reader::{BodyReader, Growth};
pub(crate) use writer::BodyWriter;
