//! Lists what the next packet should say, from the view and the store.

use alloc::vec::Vec;

use super::link::Link;
use super::tracking::Tracking;
use crate::error::ReplicaFault;
use crate::replica::archive::Said;
use crate::replica::buffers::{make_room, trim};
use crate::replica::format::Place;
use crate::replica::roster::{Entry, Roster, is_lively_baseline};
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

impl Wish {
    /// NaN is not.
    #[inline]
    fn is_valid(self) -> bool {
        self.priority >= 0.0
    }
}

/// Its lists are kept between packets.
#[derive(Clone, Default)]
pub(super) struct Agenda {
    view: Vec<Wish>,
    /// Since the last `trim`.
    longest_view: usize,
    /// In order of id, until the packet turns out to have no room for all.
    pub(super) items: Vec<Item>,
}

impl Agenda {
    /// Of a repeated id, the highest priority counts.
    pub(super) fn take_view(
        &mut self,
        view: impl Iterator<Item = (u64, f32)>,
    ) -> Result<(), ReplicaFault> {
        self.view.clear();
        // Counting in the loop that copies saves two more passes over a view that is in order.
        let (mut valid, mut rises, mut last) = (0, 0, u64::MAX);
        make_room(&mut self.view, view.size_hint().0).extend(view.map(|(id, priority)| {
            let wish = Wish { id, priority };
            valid += usize::from(wish.is_valid());
            rises += usize::from(id > last);
            last = id;
            wish
        }));
        if valid < self.view.len()
            && let Some(&Wish { id, priority }) = self.view.iter().find(|wish| !wish.is_valid())
        {
            return Err(ReplicaFault::Priority { id, priority });
        }
        self.longest_view = self.longest_view.max(self.view.len());
        if rises + 1 < self.view.len() {
            self.sort_view();
        }
        Ok(())
    }

    /// Gives back the room that is far beyond what the last views and so many entities have needed.
    pub(super) fn trim(&mut self, entities: usize) {
        trim(&mut self.view, 2 * core::mem::take(&mut self.longest_view));
        trim(&mut self.items, entities);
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
        self.note_wanted(&mut roster.entries, shelf);
        // What is left of the view is new to the roster.
        self.view.retain(|wish| wish.priority > 0.0 && shelf.find(wish.id, 0).is_some());
        roster.admit(self.view.iter().map(|wish| {
            let slot = shelf.find(wish.id, 0).expect("it has just been found");
            Entry::newcomer(
                wish.id,
                wish.priority,
                slot,
                shelf.slot(slot).birth,
                link.next,
                has_lost_track,
            )
        }));

        self.items.clear();
        let (anchor, mut lively_before) = (link.anchor().unwrap_or_default(), 0);
        for (index, entry) in (0..).zip(&mut roster.entries) {
            let is_lively = entry.own.may_be_lively
                && is_lively_baseline(entry.baseline, &roster.archive, anchor);
            if !entry.own.is_quiet {
                let due = if entry.own.is_wanted {
                    entry.due_if_wanted(shelf.slot(entry.own.slot), &roster.archive, link)
                } else {
                    entry.due_if_unwanted(&roster.archive, link)
                };
                if let Some(said) = due {
                    make_room(&mut self.items, 1).push(Item {
                        entry: index,
                        said,
                        lively_before,
                        is_lively,
                    });
                }
            }
            lively_before += u32::from(is_lively);
        }
    }

    /// Tells each entry whether it is in the view, and leaves there only the ids that have no entry.
    fn note_wanted(&mut self, entries: &mut [Entry<Tracking>], shelf: &Shelf) {
        let (view, mut read, mut unknown) = (&mut self.view[..], 0, 0);
        for entry in entries {
            let mut priority = None;
            while let Some(&wish) = view.get(read).filter(|wish| wish.id <= entry.id) {
                read += 1;
                if wish.id == entry.id {
                    priority = Some(wish.priority);
                    break;
                }
                view[unknown] = wish;
                unknown += 1;
            }
            entry.note_view(priority, shelf);
        }
        self.view.drain(unknown..read);
    }

    /// Puts the most urgent items first. Removals and keeps are small, and come before all values.
    pub(super) fn rank(&mut self, entries: &[Entry<Tracking>]) {
        let urgency = |item: &Item| {
            let tracking = &entries[item.entry as usize].own;
            if item.said == Said::Value {
                tracking.credit_with_this_packet()
            } else {
                f32::INFINITY
            }
        };
        self.items
            .sort_unstable_by(|a, b| urgency(b).total_cmp(&urgency(a)).then(a.entry.cmp(&b.entry)));
    }
}
