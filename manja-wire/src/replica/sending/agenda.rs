//! Lists what the next packet should say, from the view and the store.

use alloc::vec::Vec;

use super::link::Link;
use super::tracking::Tracking;
use crate::error::ReplicaFault;
use crate::replica::archive::{Said, make_room, trim};
use crate::replica::format::Place;
use crate::replica::roster::{Entry, Roster};
use crate::replica::store::Shelf;

/// One entity of which something should be said.
#[derive(Clone, Copy)]
pub(super) struct Item {
    /// Its index in the roster.
    pub(super) entry: u32,
    pub(super) said: Said,
    lively_before: u32,
    is_lively: bool,
}

impl Item {
    #[inline]
    pub(super) fn place(&self, id: u64) -> Place {
        Place { id, lively_before: self.lively_before, is_lively: self.is_lively }
    }
}

#[derive(Clone, Copy)]
struct Wish {
    id: u64,
    priority: f32,
}

/// Its lists are kept between packets.
#[derive(Clone, Default)]
pub(super) struct Agenda {
    view: Vec<Wish>,
    /// In order of id, until the packet turns out to have no room for all.
    pub(super) items: Vec<Item>,
    /// Whether a sweep would remove nothing that the client should hold.
    pub(super) allows_sweep: bool,
}

impl Agenda {
    /// Of a repeated id, the highest priority counts.
    pub(super) fn take_view(
        &mut self,
        view: impl Iterator<Item = (u64, f32)>,
    ) -> Result<(), ReplicaFault> {
        let mut is_in_order = true;
        self.view.clear();
        for (id, priority) in view {
            if priority.is_nan() || priority < 0.0 {
                return Err(ReplicaFault::Priority { id, priority });
            }
            is_in_order &= self.view.last().is_none_or(|last| last.id < id);
            make_room(&mut self.view, 1).push(Wish { id, priority });
        }
        if !is_in_order {
            self.sort_view();
        }
        Ok(())
    }

    fn sort_view(&mut self) {
        self.view.sort_unstable_by_key(|wish| wish.id);
        self.view.dedup_by(|repeat, first| {
            if repeat.id == first.id {
                first.priority = first.priority.max(repeat.priority);
            }
            repeat.id == first.id
        });
    }

    /// Brings the roster into line with the view, and lists the items. `has_lost_track` says that the client may
    /// hold entities which the roster lacks.
    pub(super) fn draw_up(
        &mut self,
        roster: &mut Roster<Tracking>,
        shelf: &Shelf,
        link: &Link,
        has_lost_track: bool,
    ) {
        let ample = self.view.len() + self.view.len() / 4;
        trim(&mut self.view, 2 * ample);
        self.note_wanted(roster, shelf);
        // What is left of the view is new to the roster.
        let may_replace = has_lost_track.then_some(link.next);
        self.view.retain(|wish| wish.priority > 0.0 && shelf.find(wish.id, 0).is_some());
        roster.admit(self.view.iter().map(|wish| {
            let slot = shelf.find(wish.id, 0).expect("it has just been found");
            Entry::newcomer(wish.id, wish.priority, slot, shelf.slot(slot).birth, may_replace)
        }));

        self.items.clear();
        trim(&mut self.items, roster.ample_entries());
        self.allows_sweep = true;
        let (anchor, mut lively_before) = (link.anchor().unwrap_or_default(), 0);
        for (index, entry) in (0..).zip(&mut roster.entries) {
            let due = if entry.own.is_wanted {
                entry.due_if_wanted(shelf.slot(entry.own.slot), &roster.archive, link)
            } else {
                entry.due_if_unwanted(&roster.archive, link)
            };
            let is_lively = entry.is_lively(&roster.archive, anchor);
            if let Some(said) = due {
                make_room(&mut self.items, 1).push(Item {
                    entry: index,
                    said,
                    lively_before,
                    is_lively,
                });
            }
            lively_before += u32::from(is_lively);
            self.allows_sweep &= !entry.must_escape_a_sweep();
        }
    }

    /// Drops the entries that are neither wanted nor held, and leaves in the view only the ids that had no entry.
    fn note_wanted(&mut self, roster: &mut Roster<Tracking>, shelf: &Shelf) {
        let (view, mut read, mut unknown) = (&mut self.view[..], 0, 0);
        roster.entries.retain_mut(|entry| {
            while let Some(&wish) = view.get(read).filter(|wish| wish.id < entry.id) {
                view[unknown] = wish;
                (read, unknown) = (read + 1, unknown + 1);
            }
            entry.own.is_wanted = false;
            if let Some(wish) = view.get(read).filter(|wish| wish.id == entry.id) {
                read += 1;
                if let Some(slot) = shelf.find(entry.id, entry.own.slot) {
                    (entry.own.is_wanted, entry.own.priority, entry.own.slot) =
                        (true, wish.priority, slot);
                }
            }
            entry.own.is_wanted || entry.may_be_held()
        });
        self.view.drain(unknown..read);
    }

    /// Puts the most urgent items first. Removals and keeps are small, and come before all values.
    pub(super) fn rank(&mut self, entries: &[Entry<Tracking>]) {
        let urgency = |item: &Item| {
            let tracking = &entries[item.entry as usize].own;
            if item.said == Said::Value {
                tracking.credit_with_this_packet()
            } else {
                f64::INFINITY
            }
        };
        self.items
            .sort_unstable_by(|a, b| urgency(b).total_cmp(&urgency(a)).then(a.entry.cmp(&b.entry)));
    }
}
