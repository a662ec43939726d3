//! All of a sender that does not depend on the type.

use super::agenda::Agenda;
use super::choice::{Misfit, choose};
use super::drafts::{Drafts, Setting};
use super::link::{Delivery, Link, News};
use super::tracking::Tracking;
use crate::delta::coder::Output;
use crate::error::ReplicaFault;
use crate::layout::{self, Layout};
use crate::replica::format::{Ack, CHECKSUM, Header, Operation, Record, checksum};
use crate::replica::roster::{Roster, index_of};
use crate::replica::store::Shelf;

/// At the start of an epoch, removals that are not yet acknowledged are left to the sweep if there are this many
/// more of them than of wanted entities. So a client that never answers takes bounded memory.
const MOST_REMOVALS: usize = 1024;

/// A sweep removes what the client still holds from earlier epochs, and has not heard of in this one.
#[derive(Clone, Copy, PartialEq)]
enum Sweep {
    Needless,
    Due,
    InFlight { sequence: u32 },
}

#[derive(Clone)]
pub(super) struct State {
    pub(super) link: Link,
    roster: Roster<Tracking>,
    pub(super) agenda: Agenda,
    drafts: Drafts,
    sweep: Sweep,
    /// Whether the roster has dropped removals that the next sweep must see to.
    has_lost_track: bool,
    pub(super) waiting: usize,
}

impl State {
    pub(super) fn new(session: u64) -> Self {
        Self {
            link: Link::new(session),
            roster: Roster::default(),
            agenda: Agenda::default(),
            drafts: Drafts::default(),
            sweep: Sweep::Needless,
            has_lost_track: false,
            waiting: 0,
        }
    }

    /// Makes the packet for the view that the agenda has taken.
    pub(super) fn pack(
        &mut self,
        layout: &'static Layout,
        fingerprint: u32,
        shelf: &Shelf,
        tick: u32,
        buffer: &mut [u8],
    ) -> Result<usize, ReplicaFault> {
        if self.link.is_full() {
            self.restart();
        }
        // Acks have come since the last packet, so fewer versions need room now than then.
        if let Some(entities) = self.roster.tidy() {
            self.agenda.trim(entities);
        }
        self.agenda.draw_up(&mut self.roster, shelf, &self.link, self.has_lost_track);
        let header = self.link.header(fingerprint, tick);
        let sweeps = self.sweep == Sweep::Due
            && !self.roster.entries.iter().any(|entry| entry.must_escape_a_sweep());

        let mut framing =
            8 * CHECKSUM as u64 + if sweeps { Operation::Sweep.code().width.into() } else { 0 };
        header.write(|code| framing += u64::from(code.width));
        let (capacity, first) = (buffer.len(), self.roster.archive.next_id());
        let room = (capacity as u64).saturating_mul(8).checked_sub(framing);
        let setting = Setting {
            layout,
            shelf,
            sequence: self.link.next,
            tick,
            awaits_sweep: self.sweep != Sweep::Needless,
            room: room.unwrap_or(0),
        };
        let chosen = match choose(&mut self.agenda, &mut self.drafts, &mut self.roster, &setting) {
            Ok(()) => {
                room.ok_or(ReplicaFault::HeaderRoom { needed: layout::bytes(framing), capacity })
            }
            Err(Misfit { id, bits }) => Err(ReplicaFault::EntityRoom {
                id,
                needed: layout::bytes(framing + bits),
                capacity: capacity as u32,
            }),
        };
        // The view's newcomers have been admitted, and would pile up if every packet failed.
        chosen.inspect_err(|_| self.roster.prune())?;

        let len = self.write(header, sweeps, shelf, buffer);
        let sum = checksum(self.link.seed(), &buffer[..len]);
        buffer[len..][..CHECKSUM].copy_from_slice(&sum.to_be_bytes());
        if sweeps {
            self.sweep = Sweep::InFlight { sequence: self.link.next };
        }
        self.link.note_sent(sum, tick);
        self.note_records(shelf);
        self.roster.end_packet(first);
        Ok(len + CHECKSUM)
    }

    /// Writes all but the checksum, whose bytes serve the output as its slack.
    fn write(&self, header: Header, sweeps: bool, shelf: &Shelf, buffer: &mut [u8]) -> usize {
        let mut output = Output::new(buffer);
        header.write(|code| output.put(code));
        self.drafts.write(shelf, &mut output);
        if sweeps {
            output.put(Operation::Sweep.code());
        }
        output.finish(&[]).expect("the records were chosen to fit")
    }

    fn note_records(&mut self, shelf: &Shelf) {
        for draft in &self.drafts.list {
            let is_value = matches!(draft.record, Record::Update { .. } | Record::Whole { .. });
            self.roster.entries[draft.entry as usize].note_sent(draft.version, is_value, shelf);
        }
        let waiting = &self.agenda.items[self.drafts.list.len()..];
        for item in waiting {
            let tracking = &mut self.roster.entries[item.entry as usize].own;
            tracking.credit = tracking.credit_with_this_packet();
        }
        self.waiting = waiting.len();
    }

    pub(super) fn acknowledge(&mut self, ack: Ack) {
        let news = self.link.hear(ack);
        self.act_on(news);
    }

    pub(super) fn assume_delivered(&mut self) {
        let news = self.link.assume_delivered();
        self.act_on(news);
    }

    fn act_on(&mut self, news: News) {
        match news {
            News::None => {}
            News::Delivery(delivery) => self.settle(&delivery),
            News::OutOfStep => self.restart(),
        }
    }

    fn settle(&mut self, delivery: &Delivery) {
        let Roster { entries, archive, .. } = &mut self.roster;
        let (mut settled, mut next) = (0, 0);
        for (entity, id, version) in archive.pending_through(delivery.newest) {
            let index = index_of(entries, entity, next);
            entries[index].note_fate(id, version, delivery.has_arrived(version.sequence));
            (settled, next) = (settled + 1, index + 1);
        }
        archive.settle(settled);
        if let Sweep::InFlight { sequence } = self.sweep
            && delivery.newest.wrapping_sub(sequence) as i32 >= 0
        {
            self.sweep = if delivery.has_arrived(sequence) { Sweep::Needless } else { Sweep::Due };
            self.has_lost_track &= self.sweep == Sweep::Due;
        }
    }

    pub(super) fn restart(&mut self) {
        if !self.link.start_epoch() {
            return;
        }
        let Roster { entries, archive, .. } = &mut self.roster;
        entries.iter_mut().for_each(|entry| entry.start_epoch());
        archive.settle_before(archive.next_id());
        self.sweep = Sweep::Due;
        let wanted = entries.iter().filter(|entry| entry.own.is_wanted).count();
        if entries.len() - wanted > wanted + MOST_REMOVALS {
            entries.retain(|entry| entry.own.is_wanted);
            self.has_lost_track = true;
        }
    }
}
