//! What a sender knows of one entity on its client, and what it still has to say of it.

use super::link::Link;
use crate::replica::archive::{Archive, Said, Version, VersionId};
use crate::replica::buffers::differ;
use crate::replica::format::WINDOW;
use crate::replica::roster::{Entry, Own};
use crate::replica::store::{Shelf, Slot};

/// Of the last record that spoke of an entity in this epoch.
#[derive(Clone, Copy, Default, PartialEq)]
enum Fate {
    /// There was none, or its packet was lost.
    #[default]
    Untold,
    InFlight,
    Arrived,
}

/// Whether the client may hold the entity from an earlier epoch.
#[derive(Clone, Copy, Default, PartialEq)]
enum Inheritance {
    #[default]
    None,
    /// A sweep would remove it.
    Unconfirmed,
    /// The client has been told to keep it.
    Kept,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tracking {
    /// Whether it is in the view and in the store. Only then do `priority` and `slot` hold.
    pub(super) is_wanted: bool,
    pub(super) priority: f32,
    pub(super) slot: u32,
    /// The priorities of the packets that have had no room for it.
    pub(super) credit: f32,
    /// The store's, for the value that was last sent.
    stamp: u64,
    birth: u32,
    /// The packet from which on the id has meant this entity, as far as the roster knows.
    since: u32,
    /// Whether the client may still hold another entity under this id.
    pub(super) replaces: bool,
    /// Whether any value of this entity has been sent.
    was_sent: bool,
    fate: Fate,
    inheritance: Inheritance,
    /// The value with `stamp` is in flight or has arrived, and nothing else is due while the store has that stamp.
    is_told: bool,
    /// False if its baseline has no cells, which spares most entities a look at the archive.
    pub(super) may_be_lively: bool,
    /// Nothing needs to be said of it in the packet in hand.
    pub(super) is_quiet: bool,
}

impl Own for Tracking {
    const COMPACTING_PERIOD: u32 = 32;
    const PRUNING_PERIOD: u32 = 8;

    fn least_room(live: usize, packet: usize) -> usize {
        live + packet
    }

    /// A server has many senders, so memory matters more.
    fn ample_room(live: usize, packet: usize) -> usize {
        Self::least_room(live, packet) + live / 16 + 32
    }

    fn is_spent(entry: &Entry<Self>, _: &Archive) -> bool {
        !entry.own.is_wanted && !entry.may_be_held()
    }
}

impl Tracking {
    /// Greater priorities count as this one, so that their entities gain credit and take turns.
    const HIGHEST_PRIORITY: f32 = 1e30;

    /// For how many packets before `sequence` the id has meant this entity, if the client may need to know.
    pub(super) fn age_to_tell(&self, sequence: u32, awaits_sweep: bool) -> Option<u32> {
        let age = sequence.wrapping_sub(self.since);
        // A new receiver may have started at a late packet of an earlier epoch.
        let may_be_mistaken = awaits_sweep && self.since > 0 && age < WINDOW;
        (self.replaces || may_be_mistaken).then_some(age)
    }

    #[inline]
    pub(super) fn credit_with_this_packet(&self) -> f32 {
        self.credit + self.priority.min(Self::HIGHEST_PRIORITY)
    }
}

impl Entry<Tracking> {
    /// For an entity that has come into view. It is in time for the packet `since`, and perhaps `replaces`
    /// one that the sender has lost track of.
    pub(super) fn newcomer(
        id: u64,
        priority: f32,
        slot: u32,
        birth: u32,
        since: u32,
        replaces: bool,
    ) -> Self {
        let own = Tracking {
            is_wanted: true,
            priority,
            slot,
            birth,
            since,
            replaces,
            ..Tracking::default()
        };
        Self { id, own, ..Self::default() }
    }

    /// Notes the entity's `priority`, or that it is not in the view.
    #[inline(always)]
    pub(super) fn note_view(&mut self, priority: Option<f32>, shelf: &Shelf) {
        let own = &mut self.own;
        // Most entities rest, and one comparison shows that.
        own.is_quiet = priority.is_some() && own.is_told && shelf.has_stamp(own.slot, own.stamp);
        own.is_wanted = own.is_quiet;
        if !own.is_quiet
            && let Some(priority) = priority
            && let Some(slot) = shelf.find(self.id, own.slot)
        {
            (own.is_wanted, own.priority, own.slot) = (true, priority, slot);
        }
    }

    #[inline]
    pub(super) fn may_be_held(&self) -> bool {
        self.baseline.is_some()
            || self.own.fate == Fate::InFlight
            || self.own.inheritance != Inheritance::None
    }

    #[inline]
    pub(super) fn must_escape_a_sweep(&self) -> bool {
        self.own.inheritance == Inheritance::Unconfirmed && self.own.is_wanted
    }

    /// What the next packet should say of a wanted entity, which lies in `slot`.
    #[inline]
    pub(super) fn due_if_wanted(
        &mut self,
        slot: &Slot,
        archive: &Archive,
        link: &Link,
    ) -> Option<Said> {
        if slot.birth != self.own.birth {
            (self.own.birth, self.own.since, self.own.replaces) = (slot.birth, link.next, true);
            self.own.was_sent = false;
        }
        if self.own.priority == 0.0 {
            // The client may still hold the entity that had this id, and that one is not to be kept.
            let is_told = self.own.fate != Fate::Untold
                && self
                    .latest
                    .is_some_and(|latest| self.is_of_this_entity(archive.version(latest)));
            if self.own.replaces && !is_told && self.may_be_held() {
                // Since a restart it is unknown which of the two it holds, and a removal could take the right one.
                let may_hold_it = self.own.was_sent && self.own.inheritance != Inheritance::None;
                return Some(if may_hold_it { Said::Value } else { Said::Removal });
            }
            return (self.must_escape_a_sweep() && self.own.fate == Fate::Untold)
                .then_some(Said::Keep);
        }
        let Some(latest) = self.latest.filter(|_| self.own.fate != Fate::Untold) else {
            return Some(Said::Value);
        };
        let version = archive.version(latest);
        let is_told = version.said == Said::Value
            && self.is_of_this_entity(version)
            && (slot.stamp == self.own.stamp || !differ(slot.image.bytes(), archive.bytes(latest)));
        if is_told {
            (self.own.stamp, self.own.is_told) = (slot.stamp, true);
        }
        (!is_told).then_some(Said::Value)
    }

    /// What it should say of one that is not wanted.
    pub(super) fn due_if_unwanted(&self, archive: &Archive, link: &Link) -> Option<Said> {
        let is_removal = |latest| archive.version(latest).said == Said::Removal;
        let is_told = self.own.fate == Fate::InFlight
            && self.latest.is_some_and(is_removal)
            && !link.repeats_removals();
        (!is_told && self.may_be_held()).then_some(Said::Removal)
    }

    #[inline]
    fn is_of_this_entity(&self, version: &Version) -> bool {
        !self.own.replaces || version.sequence.wrapping_sub(self.own.since) as i32 >= 0
    }

    #[inline]
    pub(super) fn note_sent(&mut self, version: VersionId, is_value: bool, shelf: &Shelf) {
        (self.latest, self.own.fate, self.own.credit) = (Some(version), Fate::InFlight, 0.0);
        self.own.is_told = is_value;
        if is_value {
            (self.own.stamp, self.own.was_sent) = (shelf.slot(self.own.slot).stamp, true);
        }
    }

    #[inline]
    pub(super) fn note_fate(&mut self, id: VersionId, version: &Version, has_arrived: bool) {
        if self.latest == Some(id) {
            self.own.fate = if has_arrived { Fate::Arrived } else { Fate::Untold };
            self.own.is_told &= has_arrived;
        }
        if !has_arrived {
            return;
        }
        (self.baseline, self.own.inheritance) = match version.said {
            Said::Value => (Some(id), Inheritance::None),
            Said::Removal => (None, Inheritance::None),
            Said::Keep if self.own.inheritance == Inheritance::None => return,
            Said::Keep => (None, Inheritance::Kept),
        };
        self.own.may_be_lively = version.has_cells;
        if version.said == Said::Value && self.is_of_this_entity(version) {
            self.own.replaces = false;
        }
    }

    pub(super) fn start_epoch(&mut self) {
        self.own.inheritance =
            if self.may_be_held() { Inheritance::Unconfirmed } else { Inheritance::None };
        (self.baseline, self.latest, self.own.fate) = (None, None, Fate::Untold);
        self.own.is_told = false;
    }
}
