//! The model: what each end remembers of a value, and what it expects of the next one.
//!
//! It knows nothing of packets or of the codes in them. Both ends run `cell` and `reuse` alike, so those are
//! part of the format. The rest only helps an encoder to choose, and a poor choice there costs only bytes.

mod align;
mod cell;
mod hash;
mod image;
mod key_hash;
mod key_search;
mod locate;
mod marker;
mod marks;
mod numbers;
mod reuse;
mod room;
mod shifts;
mod snapshot;

pub(crate) use align::Aligner;
pub(crate) use cell::{Cell, Predictor, merge_cells};
pub(crate) use hash::strong_hash;
pub(crate) use image::{Image, LARGEST, PADDING, chunks};
pub(crate) use locate::locate;
pub(crate) use marker::pack;
pub(crate) use numbers::{bit_length, unzigzag, zigzag};
pub(crate) use reuse::Reuse;
pub(crate) use room::{Room, grow, refit};
pub(crate) use snapshot::{Outgoing, Snapshot};
