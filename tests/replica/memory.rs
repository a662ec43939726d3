//! What each end holds and allocates, in a steady scene, after outages and against a hostile peer.

use std::collections::VecDeque;
use std::ops::Range;

use fastrand::Rng;
use manja_wire::ErrorKind::{BufferTooSmall, TooLong};
use manja_wire::WireFormat;
use manja_wire::replica::{Ack, Receiver, Sender, Store};

use crate::common::wire;
use crate::heap::{allocations, growth, weigh};
use crate::model::crc;
use crate::stream::{Stream, evenly, resting};

/// Forty entities move, and on every fourth tick the oldest gives way to one with a new id.
struct Scene {
    store: Store<[u32; 3]>,
    sender: Sender<[u32; 3]>,
    receiver: Receiver<[u32; 3]>,
    acks: [Ack; 4],
}

impl Scene {
    fn new() -> Self {
        let (sender, acks) = (Sender::with_session(1), Default::default());
        Self { store: Store::new(), sender, receiver: Receiver::new(), acks }
    }

    /// Makes no allocation of its own. Acks are three packets late. Returns how many packets were accepted.
    fn play(&mut self, ticks: Range<u32>, arrives: impl Fn(u32) -> bool) -> usize {
        let (mut buffer, mut accepted) = ([0; 1200], 0);
        for tick in ticks {
            let oldest = 1 + u64::from(tick / 4);
            self.store.remove(oldest - 1);
            for id in oldest..oldest + 40 {
                self.store.set(id, &[tick * (id % 5) as u32, tick / 8, 7]).unwrap();
            }
            let view = (oldest..oldest + 40).map(|id| (id, 1.0));
            let len = self.sender.pack_into(&self.store, tick, view, &mut buffer).unwrap();
            if arrives(tick) {
                accepted += usize::from(self.receiver.unpack(&buffer[..len]).is_ok());
                self.acks.rotate_left(1);
                self.acks[3] = self.receiver.ack();
                self.sender.acknowledge(self.acks[0]);
            }
        }
        accepted
    }

    fn weights(self) -> [usize; 3] {
        [weigh(self.store), weigh(self.sender), weigh(self.receiver)]
    }
}

#[test]
fn a_warm_scene_with_churn_and_loss_allocates_nothing() {
    let (mut scene, arrives) = (Scene::new(), |tick| ![3, 11, 12].contains(&(tick % 25)));
    scene.play(0..600, arrives);
    assert_eq!(allocations(|| assert_eq!(scene.play(600..1700, arrives), 44 * 22)), 0);
    assert_eq!(scene.receiver.len(), 40);
}

#[test]
fn nor_does_one_with_many_versions_in_flight() {
    for (entities, lag) in [(1000, 4), (100, 20)] {
        let mut stream = Stream::<[u16; 2]>::of(&[]);
        let (mut acks, mut buffer) = (VecDeque::from(vec![Ack::default(); lag]), [0; 1200]);
        let mut play = |ticks: Range<u32>| {
            for tick in ticks {
                (0..entities).for_each(|id| stream.set(id, [3 * tick as u16, id as u16]));
                stream.sender.acknowledge(acks.pop_front().unwrap());
                let view = (0..entities).map(|id| (id, 1.0));
                let len = stream.sender.pack_into(&stream.store, tick, view, &mut buffer).unwrap();
                stream.receiver.unpack(&buffer[..len]).unwrap();
                acks.push_back(stream.receiver.ack());
            }
        };
        play(0..600);
        assert_eq!(allocations(|| play(600..1050)), 0, "{entities} entities at lag {lag}");
    }
}

#[test]
fn a_sender_that_keeps_failing_forgets_the_entities_that_have_passed() {
    let (mut store, mut sender) = (Store::new(), Sender::with_session(1));
    (0..10_000).for_each(|id| store.set(id, &[0u8; 100]).unwrap());
    for tick in 0..1000 {
        let view = evenly(10 * tick..10 * tick + 10);
        let error = sender.pack_into(&store, tick as u32, view, &mut [0; 50]).unwrap_err();
        assert_eq!(error.kind(), BufferTooSmall);
    }
    assert!(weigh(sender) < 10_000);
}

#[test]
fn memory_returns_to_normal_within_600_packets_of_an_outage() {
    let after = |outage: fn(&mut Scene)| {
        let mut scene = Scene::new();
        scene.play(0..100, |_| true);
        outage(&mut scene);
        assert!(scene.play(700..1300, |_| true) > 590);
        scene.weights()
    };
    let calm = after(|scene| _ = scene.play(100..700, |_| true));
    let link_down = after(|scene| _ = scene.play(100..700, |_| false));
    let acks_lost = after(|scene| {
        for tick in 100..700 {
            scene.acks = [scene.acks[0]; 4];
            scene.play(tick..tick + 1, |_| true);
        }
    });
    for recovered in [link_down, acks_lost] {
        let is_normal = recovered.iter().zip(calm).all(|(&bytes, calm)| bytes <= 2 * calm);
        assert!(is_normal, "{recovered:?} bytes against {calm:?}");
    }
}

#[test]
fn a_refused_packet_leaves_no_memory_behind() {
    wire!(Bytes(#[wire(max_len = 99, until_end)] Vec<u8>) stream_id = 1);
    wire!(Text(#[wire(max_len = 99, until_end)] String) stream_id = 1);
    let opening = |count, last_byte| {
        let mut stream = Stream::of(&[]);
        stream.pack();
        (0..count).for_each(|id| stream.set(id, Bytes(vec![b'a'; 90])));
        stream.set(count, Bytes(vec![last_byte]));
        (stream.view, stream.budget) = (evenly(0..=count), 100_000);
        stream.pack()
    };
    let good = opening(200, b'a');
    let cut = &good[..good.len() - 50];
    let malformed = [cut, &crc(0, cut).to_be_bytes()].concat();
    let (not_text, too_many) = (opening(200, 0xFF), opening(400, b'a'));

    let mut running = Receiver::<Text>::with_limit(300);
    running.unpack(&Stream::of(&[(1, Bytes(vec![b'b']))]).pack()).unwrap();
    for mut receiver in [Receiver::with_limit(300), running] {
        for packet in [cut, &malformed, &not_text, &too_many] {
            assert_eq!(growth(|| receiver.unpack(packet).is_ok()), (false, 0));
        }
        receiver.unpack(&good).unwrap();
    }
}

#[test]
fn entities_outside_the_view_cost_a_sender_no_memory() {
    let [small, large] = [0, 20_000].map(|unseen| {
        let mut stream = Stream::of(&resting((100..100 + unseen).chain(0..20)));
        stream.view = evenly(0..20);
        stream.catch_up(&resting(0..20), 1);
        weigh(stream.sender)
    });
    assert_eq!(large, small);
}

#[test]
fn a_client_that_withholds_511_acks_costs_its_sender_under_8_megabytes() {
    let mut value = [7_u32; 50];
    let mut stream = Stream::of(&(0..1000).map(|id| (id, value)).collect::<Vec<_>>());
    stream.budget = 250_000;
    let mut total = 0;
    for packet in 0..4 + 511 {
        value[0] = packet;
        (0..1000).for_each(|id| stream.set(id, value));
        if packet < 4 {
            assert_eq!(stream.round_trip().len(), 1000);
        } else {
            stream.budget = 1200;
            total += stream.pack().len();
        }
    }
    let bytes = weigh(stream.sender);
    assert!(bytes < 8 << 20 && total > 511 * 600, "{bytes} bytes held, and {total} sent");
}

#[test]
fn false_acks_or_none_for_ever_leave_both_ends_bounded() {
    for forges in [false, true] {
        let (mut stream, mut rng) = (Stream::of(&resting(0..5)), Rng::with_seed(1));
        stream.replace_receiver(Receiver::with_limit(100));
        stream.round_trip();
        let mut ahead = stream.clone();
        let [early, late] = [1100, 1100].map(|packets| {
            let mut most = [0; 2];
            for packet in 0..packets {
                // Ids come and go, so that a trace of each would add up.
                let oldest = u64::from(stream.tick);
                stream.store.remove(oldest - 1);
                (oldest..oldest + 5).for_each(|id| stream.set(id, rng.u64(..)));
                stream.view = evenly(oldest..oldest + 5);
                let sent = stream.pack();
                _ = stream.deliver(&sent);
                if forges {
                    // These are acks of packets that this sender never made.
                    ahead.round_trips(2);
                    stream.sender.acknowledge(ahead.receiver.ack());
                    stream.sender.acknowledge(Ack::unpack(&[(); 12].map(|()| rng.u8(..))).unwrap());
                }
                if packet % 50 == 0 {
                    most[0] = most[0].max(weigh(stream.sender.clone()));
                    most[1] = most[1].max(weigh(stream.receiver.clone()));
                }
            }
            most
        });
        let is_bounded = late.iter().zip(early).all(|(&late, early)| late <= early + early / 4);
        assert!(is_bounded, "{late:?} bytes after {early:?}");
    }
}

#[test]
fn packets_that_add_entities_without_end_are_too_long_and_take_no_memory() {
    let mut stream = Stream::of(&resting(0..1000));
    stream.replace_receiver(Receiver::with_limit(100));
    for count in (10..=1000).step_by(10) {
        stream.view = evenly(0..count);
        if count <= 100 {
            stream.round_trip();
        } else {
            // The sender acts as if the last good packet were the newest, and adds ever more.
            let packet = stream.clone().pack();
            assert_eq!(growth(|| stream.deliver(&packet)), (Err(TooLong), 0));
        }
    }
    assert_eq!(stream.held(), resting(0..100));
}

#[test]
fn a_store_gives_back_the_room_of_a_value_that_has_shrunk() {
    wire!(Sign(
        #[wire(max_len = 10_000)]
        String
    ));
    let mut store = Store::new();
    (0..100).for_each(|id| store.set(id, &Sign("x".repeat(10_000))).unwrap());
    (0..100).for_each(|id| store.set(id, &Sign("x".into())).unwrap());
    assert!(weigh(store) < 60_000);
}

#[test]
fn a_sender_gives_back_the_room_of_a_view_that_has_shrunk() {
    let entities = Vec::from_iter((0..20_000).map(|id| (id, id as u8)));
    let mut stream = Stream::holding(&entities);
    stream.view = evenly(0..10);
    stream.round_trips(700);
    assert!(weigh(stream.sender) < 60_000);
}
