//! What a sender knows of one entity on its client, and what it still has to say of it.

use super::link::Link;
use crate::replica::archive::{Archive, Said, Version, VersionId};
use crate::replica::roster::Entry;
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
    pub(super) credit: f64,
    /// The store's, for the value that was last sent.
    stamp: u64,
    birth: u32,
    /// The packet from which on the id has meant a new entity, until the client is known to hold that one.
    pub(super) replaced_at: Option<u32>,
    fate: Fate,
    inheritance: Inheritance,
}

impl Tracking {
    /// An infinite priority counts as the greatest finite one, so that the entities which have it take turns.
    #[inline]
    pub(super) fn credit_with_this_packet(&self) -> f64 {
        self.credit + f64::from(self.priority.min(f32::MAX))
    }
}

impl Entry<Tracking> {
    /// For an entity that has come into view. It `may_replace` one that the sender has lost track of.
    pub(super) fn newcomer(
        id: u64,
        priority: f32,
        slot: u32,
        birth: u32,
        may_replace: Option<u32>,
    ) -> Self {
        let own = Tracking {
            is_wanted: true,
            priority,
            slot,
            birth,
            replaced_at: may_replace,
            ..Tracking::default()
        };
        Self { id, own, ..Self::default() }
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
            (self.own.birth, self.own.replaced_at) = (slot.birth, Some(link.next));
        }
        if self.own.priority == 0.0 {
            return (self.must_escape_a_sweep() && self.own.fate == Fate::Untold)
                .then_some(Said::Keep);
        }
        let Some(latest) = self.latest.filter(|_| self.own.fate != Fate::Untold) else {
            return Some(Said::Value);
        };
        let version = archive.version(latest);
        let is_told = version.said == Said::Value
            && self.is_of_this_entity(version)
            && (slot.stamp == self.own.stamp || slot.image.bytes() == archive.bytes(latest));
        if is_told {
            self.own.stamp = slot.stamp;
        }
        (!is_told).then_some(Said::Value)
    }

    /// What it should say of one that is not wanted, but may be held.
    pub(super) fn due_if_unwanted(&self, archive: &Archive, link: &Link) -> Option<Said> {
        let in_flight = self
            .latest
            .filter(|_| self.own.fate == Fate::InFlight)
            .map(|latest| archive.version(latest));
        // A receiver at its limit refuses every packet with a new entity until a removal reaches it.
        let is_told = in_flight.is_some_and(|version| {
            version.said == Said::Removal && !link.is_overdue(version.occasion.sequence)
        });
        (!is_told).then_some(Said::Removal)
    }

    #[inline]
    fn is_of_this_entity(&self, version: &Version) -> bool {
        self.own
            .replaced_at
            .is_none_or(|since| version.occasion.sequence.wrapping_sub(since) as i32 >= 0)
    }

    #[inline]
    pub(super) fn note_sent(&mut self, version: VersionId, shelf: &Shelf) {
        (self.latest, self.own.fate, self.own.credit) = (Some(version), Fate::InFlight, 0.0);
        if self.own.is_wanted {
            self.own.stamp = shelf.slot(self.own.slot).stamp;
        }
    }

    #[inline]
    pub(super) fn note_fate(&mut self, id: VersionId, version: &Version, has_arrived: bool) {
        if self.latest == Some(id) {
            self.own.fate = if has_arrived { Fate::Arrived } else { Fate::Untold };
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
        if version.said == Said::Value && self.is_of_this_entity(version) {
            self.own.replaced_at = None;
        }
    }

    pub(super) fn start_epoch(&mut self) {
        self.own.inheritance =
            if self.may_be_held() { Inheritance::Unconfirmed } else { Inheritance::None };
        (self.baseline, self.latest, self.own.fate) = (None, None, Fate::Untold);
    }
}
