//! The entities that a receiver holds, and what the last packet has done to them.

use alloc::vec::Vec;

use super::reader::{Mention, Statement};
use super::session::{Admission, Footing};
use crate::error::ReplicaFault;
use crate::replica::archive::{Occasion, Said, VersionId, trim};
use crate::replica::roster::{Entry, Roster, index_of};

/// An entry has no value while its entity is removed but may still be built on.
#[derive(Clone)]
pub(super) struct Holding<T> {
    pub(super) value: Option<T>,
    /// It is from an earlier epoch, and no packet of this one has spoken of it.
    is_unconfirmed: bool,
}

impl<T> Default for Holding<T> {
    fn default() -> Self {
        Self { value: None, is_unconfirmed: false }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Event {
    Added(u64),
    Changed(u64),
    Removed(u64),
}

#[derive(Clone)]
pub(super) struct Holdings<T> {
    pub(super) roster: Roster<Holding<T>>,
    /// How many entries have a value.
    pub(super) len: usize,
    pub(super) events: Vec<Event>,
    /// The baselines that the packet in hand has replaced, by their entries' indexes.
    displaced: Vec<(usize, Option<VersionId>)>,
    newcomers: Vec<Entry<Holding<T>>>,
}

impl<T> Holdings<T> {
    pub(super) fn new() -> Self {
        Self {
            roster: Roster::new(),
            len: 0,
            events: Vec::new(),
            displaced: Vec::new(),
            newcomers: Vec::new(),
        }
    }

    pub(super) fn held(&self, id: u64) -> Option<&Entry<Holding<T>>> {
        let entry = self.roster.entries.get(index_of(&self.roster.entries, id));
        entry.filter(|entry| entry.id == id && entry.own.value.is_some())
    }

    /// Makes the baselines those as of the packet's anchor, until `retreat` or `apply`.
    pub(super) fn advance(&mut self, packet: &Admission) {
        self.displaced.clear();
        let Footing::Anchored { anchor } = packet.footing else { return };
        let Roster { entries, archive, .. } = &mut self.roster;
        for (id, version) in archive.pending_through(anchor) {
            let index = index_of(entries, version.occasion.id);
            let baseline = (version.said == Said::Value).then_some(id);
            self.displaced
                .push((index, core::mem::replace(&mut entries[index].baseline, baseline)));
        }
    }

    pub(super) fn room(&self) -> usize {
        self.displaced.capacity()
    }

    /// For a packet that is refused. It had this `room` before.
    pub(super) fn retreat(&mut self, room: usize) {
        while let Some((index, baseline)) = self.displaced.pop() {
            self.roster.entries[index].baseline = baseline;
        }
        self.displaced.shrink_to(room);
    }

    /// Returns whether the packet must sweep, which it also does if there is no other way to stay within the `limit`.
    pub(super) fn check_limit(
        &self,
        packet: &Admission,
        mentions: &[Mention],
        sweeps: bool,
        limit: usize,
    ) -> Result<bool, ReplicaFault> {
        let entries = &self.roster.entries;
        let held = |mention: &Mention| {
            mention.entry.map(|index| &entries[index].own).filter(|own| own.value.is_some())
        };
        let mut len = if packet.footing == Footing::TakesOver { 0 } else { self.len };
        for mention in mentions {
            match (mention.statement, held(mention)) {
                (Statement::Value { .. }, None) => len += 1,
                (Statement::Remove, Some(_)) => len -= 1,
                _ => {}
            }
        }
        if len <= limit {
            return Ok(sweeps);
        }
        let is_unconfirmed = |own: &&Holding<T>| match packet.footing {
            Footing::TakesOver => false,
            Footing::StartsEpoch => own.value.is_some(),
            Footing::Opens | Footing::Anchored { .. } => own.is_unconfirmed,
        };
        let unconfirmed = entries.iter().map(|entry| &entry.own).filter(is_unconfirmed).count();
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
        trim(&mut self.events, 2 * self.roster.ample_entries().max(mentions.len()));
        self.roster.archive.settle(self.displaced.len());
        if matches!(packet.footing, Footing::TakesOver | Footing::StartsEpoch) {
            self.start_epoch(first, packet.footing == Footing::TakesOver);
        }
        for mention in mentions {
            match (mention.statement, mention.entry) {
                (Statement::Value { version, replaced }, _) => {
                    let value = values.next().expect("each has been unpacked");
                    self.set(mention, version, value, replaced.map(|age| (packet.sequence, age)));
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
        self.tidy_up(first, sweeps || packet.footing.is_opening());
    }

    fn start_epoch(&mut self, first: VersionId, takes_over: bool) {
        self.roster.archive.settle_before(first);
        for entry in &mut self.roster.entries {
            (entry.baseline, entry.own.is_unconfirmed) = (None, entry.own.value.is_some());
        }
        if takes_over {
            self.sweep();
            self.roster.entries.clear();
        }
    }

    /// `replaced` is the packet's sequence, and how many packets before it the entity took its id from another.
    fn set(
        &mut self,
        mention: &Mention,
        version: VersionId,
        value: T,
        replaced: Option<(u32, u32)>,
    ) {
        let (id, own) = (mention.id, Holding { value: Some(value), is_unconfirmed: false });
        let Some(index) = mention.entry else {
            self.newcomers.push(Entry { id, baseline: None, latest: Some(version), own });
            self.len += 1;
            return self.events.push(Event::Added(id));
        };
        let (entry, archive) = (&mut self.roster.entries[index], &self.roster.archive);
        let was_held = core::mem::replace(&mut entry.own, own).value.is_some();
        let Some(old) = entry.latest.replace(version).filter(|_| was_held) else {
            self.len += 1;
            return self.events.push(Event::Added(id));
        };
        if replaced.is_some_and(|(sequence, age)| {
            sequence.wrapping_sub(archive.version(old).occasion.sequence) > age
        }) {
            self.events.extend([Event::Removed(id), Event::Added(id)]);
        } else if archive.bytes(old) != archive.bytes(version) {
            self.events.push(Event::Changed(id));
        }
    }

    fn remove(&mut self, index: usize) {
        let entry = &mut self.roster.entries[index];
        if core::mem::take(&mut entry.own).value.is_some() {
            self.len -= 1;
            self.events.push(Event::Removed(entry.id));
        }
    }

    fn sweep(&mut self) {
        for index in 0..self.roster.entries.len() {
            if self.roster.entries[index].own.is_unconfirmed {
                self.remove(index);
            }
        }
    }

    /// Drops the entries of removed entities that nothing can build on any more, and adds those of new ones.
    fn tidy_up(&mut self, first: VersionId, may_have_dropped_any: bool) {
        let Roster { entries, archive, .. } = &mut self.roster;
        if may_have_dropped_any
            || self.displaced.iter().any(|&(index, _)| entries[index].baseline.is_none())
        {
            entries.retain(|entry| {
                entry.own.value.is_some()
                    || entry.latest.is_some_and(|latest| archive.is_pending(latest))
            });
        }
        self.roster.admit(self.newcomers.drain(..));
        self.displaced.clear();
        trim(&mut self.displaced, 2 * self.roster.ample_entries());
        self.roster.end_packet(first);
    }
}
