//! The bits of packets and acks, as `docs/replica-format.md` specifies them.

mod ack;
mod checks;
mod header;
mod records;

pub use ack::Ack;
pub(super) use checks::{CHECKSUM, History, checksum};
pub(super) use header::{Anchored, Epoch, Header, Opening, WINDOW, is_opening};
pub(super) use records::{
    Operation, Place, Record, RecordWriter, elapsed, is_lively, read_id_gap, read_length,
};
