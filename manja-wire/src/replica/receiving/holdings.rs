//! Which entities a receiver holds, and what the last packet has done to them.

use alloc::vec::Vec;

use super::entry::Holding;
use super::reader::{Mention, Statement};
use super::session::{Admission, Footing};
use super::values::Values;
use crate::error::ReplicaFault;
use crate::replica::archive::{Occasion, Said, VersionId};
use crate::replica::buffers::{differ, trim};
use crate::replica::roster::{Entry, Roster, index_of};

#[derive(Clone, Copy)]
pub(super) enum Event {
    Added { id: u64, slot: u32 },
    Changed { id: u64, slot: u32 },
    Removed { id: u64 },
}

/// An entry as it was before the packet in hand moved its baseline.
#[derive(Clone, Copy)]
struct Displaced {
    index: usize,
    baseline: Option<VersionId>,
    may_be_lively: bool,
}

#[derive(Clone)]
pub(super) struct Holdings<T> {
    pub(super) roster: Roster<Holding>,
    pub(super) values: Values<T>,
    pub(super) events: Vec<Event>,
    displaced: Vec<Displaced>,
    newcomers: Vec<Entry<Holding>>,
}

impl<T> Holdings<T> {
    pub(super) fn new() -> Self {
        Self {
            roster: Roster::default(),
            values: Values::new(),
            events: Vec::new(),
            displaced: Vec::new(),
            newcomers: Vec::new(),
        }
    }

    pub(super) fn held(&self, id: u64) -> Option<&Entry<Holding>> {
        let entry = self.roster.entries.get(index_of(&self.roster.entries, id, 0));
        entry.filter(|entry| entry.id == id && entry.own.slot.is_some())
    }

    /// Makes the baselines those as of the packet's anchor, until `retreat` or `apply`.
    pub(super) fn advance(&mut self, packet: &Admission) {
        let Footing::Anchored { anchor } = packet.footing else { return };
        let (Roster { entries, archive, .. }, mut next) = (&mut self.roster, 0);
        self.displaced.extend(archive.pending_through(anchor).map(|(entity, id, version)| {
            let index = index_of(entries, entity, next);
            let entry = &mut entries[index];
            let displaced = Displaced {
                index,
                baseline: entry.baseline,
                may_be_lively: entry.own.may_be_lively,
            };
            (entry.baseline, entry.own.may_be_lively) =
                ((version.said == Said::Value).then_some(id), version.has_cells);
            next = index + 1;
            displaced
        }));
    }

    pub(super) fn room(&self) -> usize {
        self.displaced.capacity()
    }

    /// For a packet that is refused. It had this `room` before.
    pub(super) fn retreat(&mut self, room: usize) {
        while let Some(Displaced { index, baseline, may_be_lively }) = self.displaced.pop() {
            let entry = &mut self.roster.entries[index];
            (entry.baseline, entry.own.may_be_lively) = (baseline, may_be_lively);
        }
        self.displaced.shrink_to(room);
    }

    /// Returns whether the packet must sweep to stay within the `limit`.
    pub(super) fn check_limit(
        &self,
        packet: &Admission,
        mentions: &[Mention],
        limit: usize,
    ) -> Result<bool, ReplicaFault> {
        let mut len = if packet.footing == Footing::TakesOver { 0 } else { self.values.len() };
        if len + mentions.len() <= limit {
            return Ok(false);
        }
        let entries = &self.roster.entries;
        let held = |mention: &Mention| {
            mention.entry.map(|index| entries[index as usize].own).filter(|own| own.slot.is_some())
        };
        for mention in mentions {
            match (mention.statement, held(mention)) {
                (Statement::Value { .. }, None) => len += 1,
                (Statement::Remove, Some(_)) => len -= 1,
                _ => {}
            }
        }
        if len <= limit {
            return Ok(false);
        }
        let is_unconfirmed = |own: &Holding| match packet.footing {
            Footing::TakesOver => false,
            Footing::StartsEpoch => own.slot.is_some(),
            Footing::Opens | Footing::Anchored { .. } => own.is_unconfirmed,
        };
        let unconfirmed = entries.iter().map(|entry| entry.own).filter(is_unconfirmed).count();
        len -= unconfirmed - mentions.iter().filter_map(held).filter(is_unconfirmed).count();
        if len <= limit { Ok(true) } else { Err(ReplicaFault::TooMany { entities: len, limit }) }
    }

    /// Applies a packet whose versions start at `first`. It takes one of `values` for each mention of a value.
    pub(super) fn apply(
        &mut self,
        packet: &Admission,
        first: VersionId,
        mentions: &[Mention],
        mut values: impl Iterator<Item = T>,
        sweeps: bool,
    ) {
        self.events.clear();
        self.roster.archive.settle(self.displaced.len());
        self.displaced.clear();
        if matches!(packet.footing, Footing::TakesOver | Footing::StartsEpoch) {
            self.start_epoch(first, packet.footing == Footing::TakesOver);
        }
        for mention in mentions {
            match (mention.statement, mention.entry.map(|index| index as usize)) {
                (Statement::Value { version, replaced }, entry) => {
                    let slot = match entry {
                        Some(index) => self.set(index, version, replaced),
                        None => self.add(mention.id, version),
                    };
                    self.values.fill(slot, &mut values);
                }
                (Statement::Remove, Some(index)) => {
                    let occasion =
                        Occasion { id: mention.id, sequence: packet.sequence, tick: packet.tick };
                    self.roster.entries[index].latest =
                        Some(self.roster.archive.push(occasion, Said::Removal));
                    self.remove(index);
                }
                (Statement::Keep, Some(index)) => {
                    self.roster.entries[index].own.is_unconfirmed = false
                }
                (Statement::Remove | Statement::Keep, None) => {}
            }
        }
        if sweeps {
            self.sweep();
        }
        self.roster.admit(self.newcomers.drain(..));
        self.roster.end_packet(first);
        if let Some(ample) = self.roster.tidy() {
            trim(&mut self.events, 2 * ample);
            trim(&mut self.displaced, 4 * ample);
        }
    }

    fn start_epoch(&mut self, first: VersionId, takes_over: bool) {
        self.roster.archive.settle_before(first);
        for entry in &mut self.roster.entries {
            (entry.baseline, entry.own.is_unconfirmed) = (None, entry.own.slot.is_some());
        }
        if takes_over {
            self.sweep();
            self.roster.entries.clear();
        }
    }

    /// Returns the slot for its value.
    fn add(&mut self, id: u64, version: VersionId) -> u32 {
        let slot = self.values.take_slot();
        let own = Holding { slot: Some(slot), ..Holding::default() };
        self.newcomers.push(Entry { id, baseline: None, latest: Some(version), own });
        self.events.push(Event::Added { id, slot });
        slot
    }

    /// `replaced` is how many packets before this one the entity took its id from another. Returns the slot for its value.
    #[inline]
    fn set(&mut self, index: usize, version: VersionId, replaced: Option<u32>) -> u32 {
        let (entry, archive) = (&mut self.roster.entries[index], &self.roster.archive);
        let (id, old) = (entry.id, entry.latest.replace(version));
        entry.own.is_unconfirmed = false;
        let Some((slot, old)) = entry.own.slot.zip(old) else {
            let slot = *entry.own.slot.insert(self.values.take_slot());
            self.events.push(Event::Added { id, slot });
            return slot;
        };
        if replaced.is_some_and(|age| {
            archive.version(version).sequence.wrapping_sub(archive.version(old).sequence) > age
        }) {
            self.events.extend([Event::Removed { id }, Event::Added { id, slot }]);
        } else if differ(archive.bytes(old), archive.bytes(version)) {
            self.events.push(Event::Changed { id, slot });
        }
        slot
    }

    fn remove(&mut self, index: usize) {
        let entry = &mut self.roster.entries[index];
        entry.own.is_unconfirmed = false;
        if let Some(slot) = entry.own.slot.take() {
            self.values.remove(slot);
            self.events.push(Event::Removed { id: entry.id });
        }
    }

    fn sweep(&mut self) {
        for index in 0..self.roster.entries.len() {
            if self.roster.entries[index].own.is_unconfirmed {
                self.remove(index);
            }
        }
    }
}
