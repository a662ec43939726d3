//! No packet or ack panics either end, the receiver agrees with the specification's, and the stream recovers.
//! A refused packet leaves no memory behind, and what each end holds stays bounded.
#![no_main]
#![allow(dead_code, reason = "the tests' modules serve more than this")]

#[path = "../../tests/common"]
mod common {
    pub mod deep;
    pub mod heap;
    pub mod model;
}
#[path = "../../tests/delta"]
mod delta {
    pub mod model;
    pub mod stream;
}
#[path = "../../tests/replica/both.rs"]
mod both;
#[path = "../../tests/replica/model.rs"]
mod model;

use std::collections::BTreeMap;

use both::Both;
use common::heap;
use delta::stream::{body, plainly_received};
use manja_wire::WireFormat;
use manja_wire::replica::{Ack, Receiver, Sender, Store};
use model::crc;

const IDS: [u64; 8] = [0, 1, 2, 3, 40, 1 << 40, u64::MAX - 1, u64::MAX];
const LIMIT: usize = 12;
/// The most packets that either end keeps.
const WINDOW: usize = 513;

/// One end, and the bytes that it holds on the heap.
struct Weighed<E> {
    end: E,
    held: isize,
}

impl<E> Weighed<E> {
    fn new(make: impl FnOnce() -> E) -> Self {
        let (end, held) = heap::growth(make);
        Self { end, held }
    }

    fn with<R>(&mut self, work: impl FnOnce(&mut E) -> R) -> R {
        let (outcome, growth) = heap::growth(|| work(&mut self.end));
        self.held += growth;
        outcome
    }
}

struct Client<T> {
    both: Both<T>,
    /// A second receiver, which gets the same packets with nothing else allocating in between.
    twin: Weighed<Receiver<T>>,
    accepted: usize,
    longest_packet: usize,
    /// Whether it has accepted a packet that the script wrote, after which its values may be anything.
    is_misled: bool,
}

impl<T: WireFormat> Client<T> {
    fn new() -> Self {
        let (both, twin) = (Both::with_limit(LIMIT), Weighed::new(|| Receiver::with_limit(LIMIT)));
        Self { both, twin, accepted: 0, longest_packet: 0, is_misled: false }
    }

    fn take(&mut self, packet: &[u8]) -> bool {
        let before = self.twin.held;
        let is_accepted = self.twin.with(|receiver| receiver.unpack(packet).is_ok());
        assert_eq!(self.both.unpack(packet).is_ok(), is_accepted);
        if is_accepted {
            self.accepted += 1;
            self.longest_packet = self.longest_packet.max(packet.len());
        } else {
            assert_eq!(self.twin.held, before, "a refused packet has left memory behind");
        }
        // Each entity can have a version for each packet, and each byte can hold records or cells.
        let per_packet = LIMIT * (2 * T::MAX_SIZE + 200) + 400 * self.longest_packet;
        assert!(self.twin.held as usize <= 50_000 + self.accepted.min(WINDOW) * per_packet);
        assert!(self.both.receiver.len() <= LIMIT);
        is_accepted
    }

    fn take_forged(&mut self, packet: &[u8]) {
        self.is_misled |= self.take(packet);
    }

    fn held(&self) -> BTreeMap<u64, Vec<u8>> {
        self.both.receiver.iter().map(|(id, value)| (id, value.pack_to_vec().unwrap())).collect()
    }
}

struct Server<T> {
    store: Store<T>,
    /// What each stored value packs to after a plain pack and unpack.
    truths: BTreeMap<u64, Vec<u8>>,
    view: Vec<(u64, f32)>,
    sender: Weighed<Sender<T>>,
    session: u64,
    packets: usize,
    tick: u32,
}

impl<T: WireFormat> Server<T> {
    fn new(session: u64) -> Self {
        let (store, truths, view) = (Store::new(), BTreeMap::new(), IDS.map(|id| (id, 1.0)).into());
        let sender = Weighed::new(|| Sender::with_session(session));
        Self { store, truths, view, sender, session, packets: 0, tick: u32::MAX - 9 }
    }

    fn replace_sender(&mut self) {
        self.session += 1;
        (self.sender, self.packets) = (Weighed::new(|| Sender::with_session(self.session)), 0);
    }

    fn set(&mut self, id: u64, value: &T) {
        if self.store.set(id, value).is_ok() {
            self.truths.insert(id, plainly_received(value));
        }
    }

    fn acknowledge(&mut self, ack: Ack) {
        self.sender.with(|sender| sender.acknowledge(ack));
    }

    fn pack(&mut self, spare: usize) -> Vec<u8> {
        let (view, mut packet) =
            (self.view.iter().copied(), vec![0; Sender::<T>::MIN_BUFFER + spare]);
        (self.tick, self.packets) = (self.tick.wrapping_add(1), self.packets + 1);
        let len =
            self.sender.with(|sender| sender.pack_into(&self.store, self.tick, view, &mut packet));
        let per_packet = IDS.len() * (40 * T::MAX_SIZE + 200);
        assert!(self.sender.held as usize <= 50_000 + self.packets.min(WINDOW) * per_packet);
        packet.truncate(len.unwrap());
        packet
    }

    /// Every value that a sender's packet brings must be the store's.
    fn send(&mut self, client: &mut Client<T>, spare: usize) {
        if client.take(&self.pack(spare)) && !client.is_misled {
            for (id, plain) in client.held() {
                let is_new = client.both.receiver.tick_of(id) == Some(self.tick);
                assert!(!is_new || self.truths.get(&id) == Some(&plain), "entity {id} is wrong");
            }
        }
    }

    /// A clean link must bring the whole store. After a forgery, that may take a new sender.
    fn recover(&mut self, client: &mut Client<T>) {
        if client.is_misled {
            self.replace_sender();
        }
        self.view = IDS.map(|id| (id, 1.0)).into();
        for _ in 0..30 {
            self.send(client, 1200);
            self.acknowledge(client.both.receiver.ack());
        }
        assert_eq!(client.held(), self.truths);
    }
}

/// The input is a script: each step is an action, a length and that many bytes.
fn run<T: WireFormat>(first: &T, mut script: &[u8]) {
    // The session depends on the whole script, so that no forged packet uses up a later sender's number.
    let (mut server, mut client) = (Server::new(crc(0, script).into()), Client::<T>::new());
    IDS[..3].iter().for_each(|&id| server.set(id, first));
    let (mut old_ack, mut outages) = (Ack::default(), 0);
    while let [action, len, rest @ ..] = script {
        let (bytes, later) = rest.split_at(rest.len().min((*len).into()));
        let (choice, ack) = (usize::from(action / 16), client.both.receiver.ack());
        let id = IDS[choice % IDS.len()];
        let sealed = |contents: &[u8]| {
            let seed = client.both.model.seed(contents).unwrap_or(0);
            [contents, &crc(seed, contents).to_be_bytes()].concat()
        };
        match action % 16 {
            0 => client.take_forged(bytes),
            1 => client.take_forged(&sealed(bytes)),
            2 => {
                // The script changes a real packet from some byte on, and may make it longer.
                let mut contents = server.pack(100);
                contents.truncate(contents.len() - 4);
                contents.resize(contents.len().max(2 * choice + bytes.len()), 0);
                contents[2 * choice..].iter_mut().zip(bytes).for_each(|(byte, flip)| *byte ^= flip);
                client.take_forged(&sealed(&contents));
            }
            3 => server.acknowledge(Ack::unpack(bytes).unwrap_or_default()),
            4 => server.acknowledge(ack),
            5 => server.acknowledge(std::mem::replace(&mut old_ack, ack)),
            6 => {
                if let Ok((value, _)) = T::unpack_prefix(bytes) {
                    server.set(id, &value);
                }
            }
            7 => assert_eq!(server.store.remove(id), server.truths.remove(&id).is_some()),
            8 => {
                let entry = |&byte| (IDS[usize::from(byte) % IDS.len()], f32::from(byte / 32));
                server.view = bytes.iter().map(entry).collect();
            }
            9 => match choice % 4 {
                0 => server.replace_sender(),
                1 => client = Client::new(),
                2 => server.sender.with(Sender::restart),
                _ => server.sender.with(Sender::assume_delivered),
            },
            10 if outages < 4 => {
                outages += 1;
                (0..40 * choice).for_each(|_| drop(server.pack(0)));
            }
            10 | 11 => drop(server.pack(8 * choice)),
            12 => server.tick = server.tick.wrapping_add(1 << choice),
            _ => server.send(&mut client, 8 * choice),
        }
        script = later;
    }
    server.recover(&mut client);
}

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    run(&body(3), script);
    run(&common::deep::Message::Ping, script);
});
