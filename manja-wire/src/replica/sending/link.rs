//! The packets that are in flight, and what the acks say of them.
//!
//! A packet builds on exactly the packets that the receiver had accepted up to its anchor. So an ack counts only
//! if it shows the fate of every packet up to its newest. When the acks no longer do, a new epoch starts.

use alloc::collections::VecDeque;

use crate::replica::format::{Ack, Anchored, Epoch, Header, History, Opening, WINDOW};

/// An ack of no use that is heard before so many packets in a row is from a receiver that is stuck. Fewer may
/// only be late.
const PATIENCE: u32 = 4;
/// After so many packets with no news from the receiver, it may be refusing them all.
const STALL: u32 = 16;

#[derive(Clone, Copy)]
struct Flight {
    checksum: u32,
    tick: u32,
}

/// The newest packet that is known to have arrived.
#[derive(Clone, Copy)]
struct Anchor {
    sequence: u32,
    tick: u32,
    history: History,
}

/// An ack that has told nothing.
#[derive(Clone, Copy)]
struct Doubt {
    ack: Ack,
    /// Before how many packets it has been heard, and the last of those.
    times: u32,
    last_heard: u32,
}

/// Which of the oldest packets in flight have arrived.
#[derive(Clone, Copy)]
pub(super) struct Delivery {
    first: u32,
    /// The last of them has arrived, and is the new anchor.
    pub(super) newest: u32,
    /// As in an ack.
    earlier: u32,
    /// Of the packets that are older than those bits reach, the first so many have arrived.
    oldest_arrived: u32,
}

impl Delivery {
    #[inline]
    pub(super) fn has_arrived(&self, sequence: u32) -> bool {
        match self.newest.wrapping_sub(sequence) {
            0 => true,
            behind @ ..=32 => self.earlier >> (behind - 1) & 1 == 1,
            _ => sequence.wrapping_sub(self.first) < self.oldest_arrived,
        }
    }
}

pub(super) enum News {
    None,
    Delivery(Delivery),
    /// The receiver does not hold what the next packet would build on, or may not.
    OutOfStep,
}

#[derive(Clone)]
pub(super) struct Link {
    epoch: Epoch,
    /// The sequence of the next packet.
    pub(super) next: u32,
    anchor: Option<Anchor>,
    /// The packets after the anchor, or of the whole epoch if it has none.
    in_flight: VecDeque<Flight>,
    doubt: Option<Doubt>,
    /// The sequence that was next when the last news came.
    last_news: u32,
}

impl Link {
    pub(super) fn new(session: u64) -> Self {
        let epoch = Epoch { session, start: 0 };
        Self {
            epoch,
            next: 0,
            anchor: None,
            in_flight: VecDeque::with_capacity(32),
            doubt: None,
            last_news: 0,
        }
    }

    pub(super) fn anchor(&self) -> Option<u32> {
        self.anchor.map(|anchor| anchor.sequence)
    }

    pub(super) fn is_full(&self) -> bool {
        self.in_flight.len() == WINDOW as usize
    }

    /// A receiver at its limit refuses every packet with a new entity until the removals reach it, and its acks then
    /// tell nothing. So while there is no news, some packets repeat all the removals.
    pub(super) fn repeats_removals(&self) -> bool {
        let silence = self.next.wrapping_sub(self.last_news);
        silence >= STALL && silence % (STALL / 2) == 0
    }

    /// Of the next packet.
    pub(super) fn header(&self, fingerprint: u32, tick: u32) -> Header {
        let sequence = self.next;
        match self.anchor {
            Some(anchor) => Header::Anchored(Anchored {
                sequence,
                distance: sequence.wrapping_sub(anchor.sequence),
                ticks: tick.wrapping_sub(anchor.tick),
            }),
            None => {
                let echo = self
                    .doubt
                    .filter(|doubt| doubt.ack != Ack::default())
                    .map(|doubt| doubt.ack.echo());
                Header::Opening(Opening { fingerprint, epoch: self.epoch, sequence, tick, echo })
            }
        }
    }

    /// Of the next packet's checksum.
    pub(super) fn seed(&self) -> u32 {
        self.anchor.map_or(0, |anchor| anchor.history.seed(self.next))
    }

    pub(super) fn note_sent(&mut self, checksum: u32, tick: u32) {
        self.in_flight.push_back(Flight { checksum, tick });
        self.next = self.next.wrapping_add(1);
    }

    /// Returns whether there was anything to forget.
    pub(super) fn start_epoch(&mut self) -> bool {
        (self.anchor, self.last_news) = (None, self.next);
        self.in_flight.clear();
        core::mem::replace(&mut self.epoch.start, self.next) != self.next
    }

    pub(super) fn hear(&mut self, ack: Ack) -> News {
        let place = ack.newest.wrapping_sub(self.first_in_flight() as u16);
        if ack.is_of(self.epoch) {
            if usize::from(place) < self.in_flight.len() {
                let delivery = self.explain(ack, self.first_in_flight().wrapping_add(place.into()));
                return delivery.map_or(News::OutOfStep, |delivery| self.deliver(delivery));
            }
            if place == u16::MAX
                && self.anchor.is_some_and(|anchor| anchor.history.tally == ack.tally)
            {
                self.doubt = None;
                return News::None;
            }
        }
        let times = match self.doubt {
            Some(doubt) if doubt.ack == ack => {
                doubt.times.saturating_add((doubt.last_heard != self.next).into())
            }
            _ => 1,
        };
        self.doubt = Some(Doubt { ack, times, last_heard: self.next });
        // With no anchor, the packets are already such as any receiver can read.
        if times >= PATIENCE && self.anchor.is_some() { News::OutOfStep } else { News::None }
    }

    pub(super) fn assume_delivered(&mut self) -> News {
        if self.in_flight.is_empty() {
            return News::None;
        }
        let (first, newest) = (self.first_in_flight(), self.next.wrapping_sub(1));
        self.deliver(Delivery { first, newest, earlier: u32::MAX, oldest_arrived: WINDOW })
    }

    /// The delivery that gives the ack's tally. Its bits reach only 32 packets back. Before those, packets have
    /// most likely arrived up to some point, and then the link was down.
    fn explain(&self, ack: Ack, newest: u32) -> Option<Delivery> {
        let first = self.first_in_flight();
        let mut delivery = Delivery { first, newest, earlier: ack.earlier, oldest_arrived: 0 };
        let mut history = self.history_after(&delivery);
        let mut unreached =
            self.in_flight.iter().take(newest.wrapping_sub(first).saturating_sub(32) as usize);
        while history.tally != ack.tally {
            history = history.and(unreached.next()?.checksum);
            delivery.oldest_arrived += 1;
        }
        Some(delivery)
    }

    fn history_after(&self, delivery: &Delivery) -> History {
        let flights = self.in_flight.iter().zip(0..=delivery.newest.wrapping_sub(delivery.first));
        let arrived =
            flights.filter(|&(_, place)| delivery.has_arrived(delivery.first.wrapping_add(place)));
        let before = self.anchor.map(|anchor| anchor.history).unwrap_or_default();
        arrived.fold(before, |history, (flight, _)| history.and(flight.checksum))
    }

    fn deliver(&mut self, delivery: Delivery) -> News {
        let place = delivery.newest.wrapping_sub(delivery.first) as usize;
        let (tick, history) = (self.in_flight[place].tick, self.history_after(&delivery));
        self.anchor = Some(Anchor { sequence: delivery.newest, tick, history });
        self.in_flight.drain(..=place);
        (self.doubt, self.last_news) = (None, self.next);
        News::Delivery(delivery)
    }

    fn first_in_flight(&self) -> u32 {
        self.next.wrapping_sub(self.in_flight.len() as u32)
    }
}
