//! A store, a sender and a receiver, for tests that decide the fate of each packet.

use std::collections::BTreeSet;

use manja_wire::replica::{Change, Receiver, Sender, Store};
use manja_wire::{ErrorKind, WireFormat};

pub use crate::delta::stream::{body, world};
use crate::model::Report;

#[derive(Clone)]
pub struct Stream<T> {
    pub store: Store<T>,
    pub sender: Sender<T>,
    pub receiver: Receiver<T>,
    pub view: Vec<(u64, f32)>,
    /// The tick of the next packet.
    pub tick: u32,
    pub budget: usize,
    /// The ids that the receiver's changes have added and not removed.
    replayed: BTreeSet<u64>,
}

pub fn evenly(ids: impl IntoIterator<Item = u64>) -> Vec<(u64, f32)> {
    ids.into_iter().map(|id| (id, 1.0)).collect()
}

/// Entities whose values differ, and do not change.
pub fn resting(ids: impl IntoIterator<Item = u64>) -> Vec<(u64, u64)> {
    ids.into_iter().map(|id| (id, id.wrapping_mul(0x9E37_79B9_7F4A_7C15))).collect()
}

impl<T: WireFormat + Clone + PartialEq> Stream<T> {
    /// These entities are in the store and in the view, and no packet has been made.
    pub fn of(entities: &[(u64, T)]) -> Self {
        let mut stream = Self {
            store: Store::new(),
            sender: Sender::with_session(1),
            receiver: Receiver::new(),
            view: evenly(entities.iter().map(|&(id, _)| id)),
            tick: 0,
            budget: 1200,
            replayed: BTreeSet::new(),
        };
        entities.iter().for_each(|(id, value)| stream.set(*id, value.clone()));
        stream
    }

    /// The receiver holds these entities, and the sender knows it.
    pub fn holding(entities: &[(u64, T)]) -> Self {
        let mut stream = Self::of(entities);
        stream.catch_up(entities, 100);
        stream.round_trip();
        stream
    }

    pub fn set(&mut self, id: u64, value: T) {
        self.store.set(id, &value).unwrap();
    }

    pub fn replace_receiver(&mut self, receiver: Receiver<T>) {
        (self.receiver, self.replayed) = (receiver, BTreeSet::new());
    }

    pub fn pack(&mut self) -> Vec<u8> {
        let (view, mut packet) = (self.view.iter().copied(), vec![0xFF; self.budget]);
        let len = self.sender.pack_into(&self.store, self.tick, view, &mut packet).unwrap();
        self.tick = self.tick.wrapping_add(1);
        packet[..len].to_vec()
    }

    /// The packet's changes, which may add only what is absent, and change or remove only what is there.
    #[track_caller]
    pub fn deliver(&mut self, packet: &[u8]) -> Result<Vec<Report>, ErrorKind> {
        self.receiver.unpack(packet).map_err(|error| error.kind())?;
        let replay = |change| {
            let (report, is_possible) = match change {
                Change::Added(id, _) => (Report::Added(id), self.replayed.insert(id)),
                Change::Changed(id, _) => (Report::Changed(id), self.replayed.contains(&id)),
                Change::Removed(id) => (Report::Removed(id), self.replayed.remove(&id)),
            };
            assert!(is_possible, "{report:?}");
            report
        };
        let reports = self.receiver.changes().map(replay).collect();
        assert_eq!(self.replayed.len(), self.receiver.len());
        Ok(reports)
    }

    pub fn acknowledge(&mut self) {
        self.sender.acknowledge(self.receiver.ack());
    }

    /// Sends a packet, which may be refused, and then the ack.
    #[track_caller]
    pub fn exchange(&mut self) -> Result<Vec<Report>, ErrorKind> {
        let packet = self.pack();
        let verdict = self.deliver(&packet);
        self.acknowledge();
        verdict
    }

    #[track_caller]
    pub fn round_trip(&mut self) -> Vec<Report> {
        self.exchange().unwrap()
    }

    /// The changes of this many round trips.
    #[track_caller]
    pub fn round_trips(&mut self, count: u32) -> Vec<Report> {
        (0..count).flat_map(|_| self.round_trip()).collect()
    }

    pub fn held(&self) -> Vec<(u64, T)> {
        self.receiver.iter().map(|(id, value)| (id, value.clone())).collect()
    }

    /// The receiver must come to hold exactly these entities within `most` packets, and then keep them.
    #[track_caller]
    pub fn catch_up(&mut self, entities: &[(u64, T)], most: u32) {
        let has_caught_up = (0..most).any(|_| self.exchange().is_ok() && self.held() == entities);
        let (held, wanted) = (self.receiver.len(), entities.len());
        assert!(has_caught_up, "{held} entities for {wanted} after {most} packets");
        assert_eq!(self.round_trips(3), []);
    }
}
