//! The packets that a decoder has accepted, and that later ones may build on.

use alloc::vec::Vec;

use super::ack::Ack;
use super::frame::{Sequence, WINDOW};
use crate::delta::model::Snapshot;
use crate::error::DeltaFault;

#[derive(Clone, Default)]
pub(crate) struct Received {
    pub(crate) snapshot: Snapshot,
    /// The default in a slot that is empty.
    pub(crate) name: Ack,
    pub(crate) sequence: Sequence,
}

#[derive(Clone, Default)]
pub(crate) struct Window {
    slots: Vec<Received>,
    newest: Option<Sequence>,
}

impl Window {
    pub(crate) fn newest(&self) -> Option<Sequence> {
        self.newest
    }

    pub(crate) fn ack(&self) -> Ack {
        self.newest.map(|newest| self.slots[newest.slot()].name).unwrap_or_default()
    }

    pub(crate) fn find(&self, sequence: Sequence) -> Option<&Received> {
        let slot = self.slots.get(sequence.slot());
        slot.filter(|packet| packet.sequence == sequence && packet.name != Ack::default())
    }

    pub(crate) fn require_newer(&self, sequence: Sequence) -> Result<(), DeltaFault> {
        match self.newest.map(|newest| sequence.since(newest)) {
            Some(ahead @ ..=0) => Err(DeltaFault::Stale { behind: ahead.unsigned_abs() }),
            _ => Ok(()),
        }
    }

    /// Keeps `packet`, and leaves one in its place whose buffers can serve the next.
    pub(crate) fn push(&mut self, packet: &mut Received) {
        let sequence = packet.sequence;
        if self.require_newer(sequence).is_err() {
            // Another encoder has taken over, and what the last one still has in flight must not follow.
            self.slots.iter_mut().for_each(|slot| slot.name = Ack::default());
        }
        if self.slots.is_empty() {
            self.slots.resize_with(WINDOW as usize, Received::default);
        }
        core::mem::swap(packet, &mut self.slots[sequence.slot()]);
        self.newest = Some(sequence);
    }
}
