//! A server and its clients, over seeded links.

use std::fmt::Debug;
use std::hint::black_box;

use manja_wire::WireFormat;
use manja_wire::replica::{Ack, Receiver, Sender, Store};

use super::scenes::Frame;
use crate::deltas::{Link, Turn};

pub struct Client<T> {
    pub sender: Sender<T>,
    pub receiver: Receiver<T>,
    turns: Box<dyn Iterator<Item = Turn> + Send>,
    /// The ack that it sent in each tick, unless its link was down.
    acks: Vec<Option<Ack>>,
    buffer: Vec<u8>,
    /// The length of this tick's packet.
    pub len: usize,
    /// Whether this tick's packet reaches it.
    pub is_reached: bool,
}

/// The part of a tick that callgrind counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Counted {
    Nothing,
    /// The store and the senders.
    Server,
    Senders,
    Receivers,
}

pub struct Game<T> {
    pub store: Store<T>,
    pub clients: Vec<Client<T>>,
    /// The ids in the store.
    stored: Vec<u64>,
    pub tick: u32,
    pub is_down: bool,
    pub counted: Counted,
}

#[inline(never)]
fn measured_part(work: &mut dyn FnMut()) {
    work();
    // Keeps the call above from becoming a jump, which would hide this function's end.
    black_box(());
}

fn run(is_counted: bool, mut work: impl FnMut()) {
    if is_counted { measured_part(&mut work) } else { work() }
}

impl<T: WireFormat + Debug> Game<T> {
    pub fn new(clients: usize, budget: usize, link: fn(usize) -> Link) -> Self {
        let client = |index| Client {
            sender: Sender::with_session(index as u64),
            receiver: Receiver::new(),
            turns: Box::new(link(index).turns()),
            acks: Vec::with_capacity(2000),
            buffer: vec![0; budget],
            len: 0,
            is_reached: false,
        };
        let clients = (0..clients).map(client).collect();
        Self {
            store: Store::new(),
            clients,
            stored: Vec::new(),
            tick: 0,
            is_down: false,
            counted: Counted::Nothing,
        }
    }

    pub fn play(&mut self, frame: &Frame<T>) {
        self.update_store(frame);
        run(matches!(self.counted, Counted::Server | Counted::Senders), || {
            for (client, view) in self.clients.iter_mut().zip(&frame.views) {
                client.send(&self.store, self.tick, view);
            }
        });
        self.deliver();
    }

    /// Sets every entity, changed or not.
    pub fn update_store(&mut self, frame: &Frame<T>) {
        let gone: Vec<_> =
            self.stored.iter().filter(|id| !frame.entities.contains_key(id)).collect();
        let entities: Vec<_> = frame.entities.iter().collect();
        run(self.counted == Counted::Server, || {
            gone.iter().for_each(|&&id| _ = self.store.remove(id));
            entities.iter().for_each(|&(&id, entity)| self.store.set(id, entity).unwrap());
        });
        self.stored = frame.entities.keys().copied().collect();
    }

    /// Ends the tick.
    pub fn deliver(&mut self) {
        for client in &mut self.clients {
            client.is_reached &= !self.is_down;
            let mut ack = Ack::default();
            run(self.counted == Counted::Receivers, || {
                if client.is_reached {
                    assert_eq!(
                        client.receiver.unpack(&client.buffer[..client.len]).unwrap(),
                        self.tick
                    );
                    client.receiver.changes().for_each(|change| _ = black_box(change));
                }
                ack = client.receiver.ack();
            });
            client.acks.push((!self.is_down).then_some(ack));
        }
        self.tick += 1;
    }
}

impl<T: WireFormat> Client<T> {
    /// Takes the ack that is due, and makes this tick's packet.
    pub fn send(&mut self, store: &Store<T>, tick: u32, view: &[(u64, f32)]) {
        let turn = self.turns.next().expect("a link goes on for ever");
        if let Some(ack) = turn.ack_from.and_then(|earlier| self.acks[earlier]) {
            self.sender.acknowledge(ack);
        }
        self.len =
            self.sender.pack_into(store, tick, view.iter().copied(), &mut self.buffer).unwrap();
        self.is_reached = turn.arrives;
    }

    /// This tick's packet.
    pub fn packet(&self) -> &[u8] {
        &self.buffer[..self.len]
    }
}
