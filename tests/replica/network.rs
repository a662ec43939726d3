//! A seeded network that loses, repeats, delays and damages, between ends that restart.

use std::hash::{DefaultHasher, Hasher};
use std::mem;

use manja_wire::WireFormat;
use manja_wire::replica::{Ack, Sender, Store};

use crate::common::generate::Generator;
pub use crate::common::generate::nudge;
use crate::common::wire;
use crate::delta::stream::plainly_received;
use crate::witness::{History, Truth, Truths, Witness};

/// Chances are in a hundred, and times are in packets.
#[derive(Clone, Copy)]
struct Weather {
    lasts: u32,
    loss: u32,
    ack_loss: u32,
    repeat: u32,
    damage: u32,
    restart: u32,
    delay: u32,
    jitter: u32,
    /// The chance that the world moves on before a packet. Otherwise the tick repeats.
    pace: u32,
}

const CLEAR: Weather = Weather {
    lasts: 30,
    loss: 0,
    ack_loss: 0,
    repeat: 0,
    damage: 0,
    restart: 0,
    delay: 0,
    jitter: 0,
    pace: 90,
};

const WEATHERS: [Weather; 8] = [
    CLEAR,
    Weather { loss: 10, ack_loss: 10, repeat: 5, damage: 10, jitter: 4, ..CLEAR },
    Weather { lasts: 50, loss: 60, ack_loss: 60, repeat: 20, damage: 5, jitter: 12, ..CLEAR },
    Weather { lasts: 50, loss: 5, repeat: 30, restart: 1, jitter: 40, ..CLEAR },
    Weather { loss: 10, ack_loss: 10, repeat: 10, damage: 3, restart: 8, jitter: 5, ..CLEAR },
    // Only the acks are lost, for longer than one of them can describe.
    Weather { lasts: 45, loss: 50, ack_loss: 100, ..CLEAR },
    // The link is down for longer than an epoch can last.
    Weather { lasts: 530, loss: 100, ack_loss: 100, pace: 5, ..CLEAR },
    // A round trip takes 256 packets.
    Weather { lasts: 420, loss: 80, delay: 128, pace: 15, ..CLEAR },
];

fn happens(generator: &mut Generator, chance: u32) -> bool {
    generator.rng.u32(..100) < chance
}

struct Link<M>(Vec<(u32, M)>);

impl<M: Clone> Link<M> {
    fn send(&mut self, generator: &mut Generator, weather: Weather, now: u32, message: M) {
        for _ in 0..=u32::from(happens(generator, weather.repeat)) {
            if !happens(generator, weather.loss) {
                let delay = weather.delay + generator.rng.u32(..=weather.jitter);
                self.0.push((now + delay, message.clone()));
            }
        }
    }

    fn arrivals(&mut self, now: u32) -> Vec<M> {
        let (due, later) = mem::take(&mut self.0).into_iter().partition(|(at, _)| *at <= now);
        self.0 = later;
        Vec::into_iter(due).map(|(_, message)| message).collect()
    }
}

struct Entity<T> {
    id: u64,
    value: T,
    life: u32,
    is_in_view: bool,
    priority: f32,
}

struct Simulation<T, C> {
    generator: Generator,
    change: C,
    entities: Vec<Entity<T>>,
    store: Store<T>,
    truths: Truths,
    history: History,
    tick: u32,
    /// The most bytes that any value has packed to.
    largest: usize,
    sender: Sender<T>,
    witness: Witness<T>,
    digest: DefaultHasher,
    anchored: u32,
}

impl<T: WireFormat, C: FnMut(&mut Generator, &mut T)> Simulation<T, C> {
    fn new(seed: u64, ids: impl IntoIterator<Item = u64>, value: &T, change: C) -> Self {
        let entity = |id| {
            let value = T::unpack(&value.pack_to_vec().unwrap()).unwrap();
            Entity { id, value, life: 0, is_in_view: true, priority: 1.0 }
        };
        let tick = u32::MAX - 100;
        Self {
            generator: Generator::new(seed),
            change,
            entities: ids.into_iter().map(entity).collect(),
            store: Store::new(),
            truths: Truths::new(),
            history: History::from([(tick, (0, Truths::new()))]),
            tick,
            largest: 0,
            sender: Sender::with_session(seed),
            witness: Witness::new(),
            digest: DefaultHasher::new(),
            anchored: 0,
        }
    }

    /// Changes, removes and revives entities, and moves them in and out of the view.
    fn next_tick(&mut self) {
        let generator = &mut self.generator;
        for entity in &mut self.entities {
            match generator.rng.u32(..100) {
                0..3 => {
                    let was_stored = self.truths.remove(&entity.id).is_some();
                    assert_eq!(self.store.remove(entity.id), was_stored);
                    entity.life += 1;
                }
                3..7 => entity.is_in_view = happens(generator, 70),
                7..17 => entity.priority = [0.0, 0.05, 1.0, 4.0][generator.rng.u32(..4) as usize],
                _ => {}
            }
            if happens(generator, [60, 30, 8][(entity.id % 3) as usize]) {
                (self.change)(generator, &mut entity.value);
                self.store.set(entity.id, &entity.value).unwrap();
                let plain = plainly_received(&entity.value).into();
                self.truths.insert(entity.id, Truth { plain, life: entity.life });
                self.largest = self.largest.max(entity.value.packed_size().unwrap());
            }
        }
        let step = if happens(generator, 4) { generator.rng.u32(2..5000) } else { 1 };
        self.tick = self.tick.wrapping_add(step);
        self.history.insert(self.tick, (self.history.len(), self.truths.clone()));
    }

    /// Half of the packets have barely room for the largest entity.
    fn pack(&mut self) -> Vec<u8> {
        let spare =
            if happens(&mut self.generator, 50) { 0 } else { self.generator.rng.u32(..300) };
        let budget = Sender::<T>::MIN_BUFFER - T::MAX_SIZE + self.largest + spare as usize;
        let in_view = self.entities.iter().filter(|entity| entity.is_in_view);
        let view = in_view.map(|entity| (entity.id, entity.priority));
        let mut packet = vec![0xFF; budget];
        let len = self.sender.pack_into(&self.store, self.tick, view, &mut packet).unwrap();
        assert!(len <= budget);
        packet.truncate(len);
        self.digest.write(&packet);
        packet
    }

    fn endure(&mut self, weather: Weather) {
        let (mut packets, mut acks) = (Link(vec![]), Link(vec![]));
        for now in 0..weather.lasts {
            if happens(&mut self.generator, weather.restart) {
                self.sender.restart();
            }
            if happens(&mut self.generator, weather.restart) {
                self.sender = Sender::with_session(self.generator.rng.u64(..));
            }
            if happens(&mut self.generator, weather.restart) {
                self.witness = Witness::new();
            }
            if happens(&mut self.generator, weather.pace) {
                self.next_tick();
            }
            let (packet, generator) = (self.pack(), &mut self.generator);
            packets.send(generator, weather, now, (packet, self.tick));
            for (mut packet, tick) in packets.arrivals(now) {
                if happens(generator, weather.damage) {
                    generator.damage(&mut packet);
                }
                if self.witness.take(&packet, tick, &self.history) {
                    self.anchored += u32::from(packet[0] < 0x80);
                }
            }
            let mut ack = self.witness.both.receiver.ack().pack_to_vec().unwrap();
            if happens(generator, weather.damage) {
                generator.damage(&mut ack);
            }
            acks.send(generator, Weather { loss: weather.ack_loss, ..weather }, now, ack);
            for ack in acks.arrivals(now).iter().filter_map(|ack| Ack::unpack(ack).ok()) {
                self.sender.acknowledge(ack);
            }
        }
    }

    /// On a clean link, the receiver must come to hold exactly the view, and then keep it.
    fn catch_up(&mut self) {
        let mut wanted = self.truths.clone();
        for entity in &mut self.entities {
            entity.priority = entity.priority.max(0.05);
            if !entity.is_in_view {
                wanted.remove(&entity.id);
            }
        }
        let mut good_packets = 0;
        for _ in 0..16 + self.entities.len() {
            let packet = self.pack();
            let is_accepted = self.witness.take(&packet, self.tick, &self.history);
            self.sender.acknowledge(self.witness.both.receiver.ack());
            let is_good = is_accepted && self.witness.replayed == wanted;
            good_packets = if is_good { good_packets + 1 } else { 0 };
            if good_packets == 3 {
                return;
            }
        }
        panic!("the receiver holds {:?}, not {wanted:?}", self.witness.replayed);
    }

    /// Prints a digest of all packets, which CI compares between CPUs.
    fn run(mut self, seed: u64, weathers: &[Weather]) {
        for &weather in weathers {
            self.endure(weather);
            self.catch_up();
        }
        assert!(self.anchored > 60, "only {} anchored packets were accepted", self.anchored);
        println!("digest of stream {seed}: {:016X}", self.digest.finish());
    }
}

/// Sends a few entities through each weather. They start as `value`, and `change` alters them.
pub fn simulate<T: WireFormat>(seed: u64, value: T, change: impl FnMut(&mut Generator, &mut T)) {
    Simulation::new(seed, [0, 1, 1 << 40, u64::MAX - 1], &value, change).run(seed, &WEATHERS);
}

wire!(Walker(i32, #[wire(little_endian)] u16, Option<u8>));

fn walk(generator: &mut Generator, walker: &mut Walker) {
    walker.0 += generator.rng.i32(9..12);
    match generator.rng.u32(..30) {
        0 => walker.2 = generator.rng.bool().then_some(7),
        1..5 => walker.1 = generator.rng.u16(..),
        _ => {}
    }
}

#[test]
fn a_crowd_in_every_weather() {
    for seed in 500..503 {
        let ids = (0..30).chain([1000, 1 << 32, u64::MAX]);
        Simulation::new(seed, ids, &Walker(0, 0, None), walk).run(seed, &WEATHERS);
    }
}

#[test]
fn a_crowd_over_a_round_trip_of_256_packets() {
    let far = Weather { lasts: 650, delay: 128, ..CLEAR };
    let weathers = [far, Weather { loss: 10, ack_loss: 10, repeat: 5, damage: 2, ..far }];
    Simulation::new(510, 0..12, &Walker(0, 0, None), walk).run(510, &weathers);
}
