//! The packets that an encoder may build on, and what the acks say of them.
//!
//! Here a packet is known by its index: how many the encoder had made before it.

use alloc::collections::VecDeque;

use super::ack::Ack;
use super::frame::{Sequence, WINDOW};
use super::identity::Identity;
use crate::delta::model::Outgoing;

/// Snapshots older than the baseline are kept up to this many bytes, and at least `SPARE` in all.
/// They serve acks that come out of order, and absorb a burst of loss with no allocation.
const BUDGET: usize = 32 * 1024;
const SPARE: usize = 8;
/// Names are kept for longer than snapshots. An ack that is known to be ours needs no echo, and each echo is a
/// small chance for a late keyframe to pass for a new one.
const NAMES: usize = 256;

#[derive(Clone, Copy)]
enum Heard {
    Nothing,
    /// The decoder holds our packet of this index.
    Ours(u64),
    /// The decoder holds no packet, or another encoder's, and may then take ours for stale.
    Foreign(Ack),
}

#[derive(Clone, Default)]
pub(crate) struct Sent {
    pub(crate) value: Outgoing,
    pub(crate) name: Ack,
    pub(crate) sequence: Sequence,
    pub(crate) is_delta: bool,
}

#[derive(Clone)]
pub(crate) struct History {
    identity: Identity,
    /// The last packets, the oldest first.
    sent: VecDeque<Sent>,
    /// By index, modulo their number.
    names: [Ack; NAMES],
    next_index: u64,
    /// No packet before this one may be built on.
    first_usable: u64,
    heard: Heard,
    /// Whether `heard` came after the last packet was sent.
    is_fresh: bool,
    /// The most snapshots that were needed at once since the last `trim`.
    most_needed: usize,
}

impl History {
    pub(crate) fn new(identity: Identity) -> Self {
        Self {
            identity,
            sent: VecDeque::new(),
            names: [Ack::default(); NAMES],
            next_index: 0,
            first_usable: 0,
            heard: Heard::Nothing,
            is_fresh: false,
            most_needed: 0,
        }
    }

    /// Believes the best of the acks since the last packet. An earlier one never outranks those,
    /// however good: its decoder may have been replaced.
    pub(crate) fn acknowledge(&mut self, ack: Ack) {
        let mut recent = (self.next_index.saturating_sub(NAMES as u64)..self.next_index).rev();
        let known = recent.find(|&index| self.names[index as usize % NAMES] == ack);
        match (known, self.heard) {
            (Some(index), Heard::Ours(best)) if self.is_fresh && index <= best => {}
            (None, Heard::Ours(_)) if self.is_fresh => {}
            (Some(index), _) => self.heard = Heard::Ours(index),
            (None, _) => self.heard = Heard::Foreign(ack),
        }
        self.is_fresh = true;
        if !self.identity.is_established()
            && self.baseline().is_some_and(|baseline| baseline.is_delta)
        {
            self.identity.establish();
        }
    }

    pub(crate) fn restart(&mut self) {
        self.first_usable = self.next_index;
    }

    pub(crate) fn newest(&self) -> Option<&Sent> {
        self.sent.back()
    }

    pub(crate) fn baseline(&self) -> Option<&Sent> {
        let Heard::Ours(index) = self.heard else { return None };
        let place =
            index.checked_sub(self.oldest_index()).filter(|_| index >= self.first_usable)?;
        self.sent.get(place as usize)
    }

    /// The sequence of the next packet, which holds `image`.
    pub(crate) fn sequence(&self, image: &[u8]) -> Sequence {
        self.identity.sequence(image, self.echo().is_some())
    }

    /// The sequence that follows the newest packet's.
    pub(crate) fn next_sequence(&self) -> Sequence {
        self.identity.next().unwrap_or_default()
    }

    /// What the next keyframe has in the place of its echo.
    pub(crate) fn echo_or_salt(&self, image: &[u8]) -> u16 {
        self.echo().unwrap_or_else(|| self.identity.salt(image))
    }

    fn echo(&self) -> Option<u16> {
        if let Heard::Foreign(ack) = self.heard { ack.echo() } else { None }
    }

    fn oldest_index(&self) -> u64 {
        self.next_index - self.sent.len() as u64
    }

    /// Keeps `packet`, and leaves one in its place whose buffers can serve the next.
    pub(crate) fn push(&mut self, packet: &mut Sent) {
        let echoes = self.echo().is_some();
        if echoes && !self.identity.is_established() {
            // With no room for a salt, this keyframe's name may be another newcomer's too.
            self.first_usable = self.next_index + 1;
        }
        self.identity.advance(packet.sequence, echoes);
        self.names[self.next_index as usize % NAMES] = packet.name;

        let first_needed = match (self.heard, self.baseline()) {
            (Heard::Ours(index), Some(_)) => index,
            _ => self.first_usable.clamp(self.oldest_index(), self.next_index),
        };
        let needed = (self.next_index - first_needed) as usize;
        self.most_needed = self.most_needed.max(needed + 1);
        let is_full = self.sent.len() == WINDOW as usize - 1;
        let has_one_to_spare = self.sent.len() > needed && self.is_ample(self.sent.len(), packet);
        let freed = if is_full || has_one_to_spare { self.sent.pop_front() } else { None };
        self.sent.push_back(core::mem::replace(packet, freed.unwrap_or_default()));
        (self.next_index, self.is_fresh) = (self.next_index + 1, false);
    }

    fn is_ample(&self, snapshots: usize, sample: &Sent) -> bool {
        snapshots >= SPARE && snapshots * sample.value.memory() > BUDGET
    }

    /// Frees the snapshots that have not been needed since the last call, as after an outage.
    pub(crate) fn trim(&mut self) {
        let (needed, before) = (core::mem::take(&mut self.most_needed), self.sent.len());
        while self.sent.len() > needed
            && self.newest().is_some_and(|newest| self.is_ample(self.sent.len() - 1, newest))
        {
            self.sent.pop_front();
        }
        if self.sent.len() < before / 2 {
            self.sent.shrink_to_fit();
        }
    }
}
