//! Views, ticks and the rest of what the manual promises on a good link.

use std::thread;

use manja_wire::WireFormat;
use manja_wire::replica::{Ack, Receiver, Sender, Store};
use static_assertions::assert_impl_all;

use crate::common::wire;
use crate::model::Report::{Added, Changed, Removed};
use crate::stream::{Stream, evenly, resting};

assert_impl_all!(Store<u8>: Clone, Send, Sync);
assert_impl_all!(Sender<u8>: Clone, Send, Sync);
assert_impl_all!(Receiver<u8>: Clone, Send, Sync);
assert_impl_all!(Ack: WireFormat, Copy, Default, Eq, Send, Sync);

#[test]
fn an_ack_takes_12_bytes_and_starts_as_the_default() {
    assert_eq!((Ack::MAX_SIZE, Receiver::<u8>::new().ack()), (12, Ack::default()));
    let ack = Stream::holding(&resting(0..3)).receiver.ack();
    assert_ne!(ack, Ack::default());
    assert_eq!(Ack::unpack(&ack.pack().unwrap()).unwrap(), ack);
}

#[test]
fn the_order_of_a_view_and_its_repeats_make_no_difference() {
    let mut plain = Stream::of(&resting(0..101));
    plain.budget = 200;
    plain.view = (0..101).map(|id| (id, (1 + id % 4) as f32)).collect();
    let mut jumbled = plain.clone();
    for stride in 2..20 {
        let shuffled = (0..150).map(|at| plain.view[at * stride % 101]);
        jumbled.view = shuffled.flat_map(|(id, priority)| [(id, 0.0), (id, priority)]).collect();
        assert_eq!(jumbled.pack(), plain.pack());
        for stream in [&mut plain, &mut jumbled] {
            stream.sender.assume_delivered();
            stream.set(stride as u64, 0);
        }
    }
}

#[test]
fn an_id_that_is_not_in_the_view_or_not_in_the_store_is_removed() {
    let mut stream = Stream::holding(&resting(0..4));
    stream.view = vec![(1, 1.0), (2, 0.0), (3, 1.0), (9, 1.0)];
    assert!(stream.store.remove(1) && stream.store.remove(2));
    assert_eq!(stream.round_trip(), [Removed(0), Removed(1), Removed(2)]);
    assert_eq!((stream.receiver.get(0), stream.receiver.tick_of(0)), (None, None));
    assert_eq!(stream.held(), resting([3]));
}

#[test]
fn priority_0_keeps_an_entity_as_it_is_and_does_not_add_one() {
    let mut stream = Stream::holding(&[(1, 10_u8)]);
    stream.view = vec![(1, 0.0), (2, 0.0)];
    stream.set(1, 11);
    stream.set(2, 20);
    assert_eq!((stream.round_trips(600), stream.sender.waiting()), (vec![], 0));
    assert_eq!((stream.held(), stream.receiver.tick_of(1)), (vec![(1, 10)], Some(0)));
    stream.view = evenly([1, 2]);
    assert_eq!(stream.round_trip(), [Changed(1), Added(2)]);
}

#[test]
fn ticks_may_wrap_skip_repeat_and_go_back() {
    let mut stream = Stream::holding(&[(1, 0_u32), (2, 0)]);
    let ticks = [u32::MAX - 1, u32::MAX, 0, 1, 1, 1, 256, 512, 5000, 4999, 1 << 31, 0];
    for (tick, value) in ticks.into_iter().zip((7..).step_by(7)) {
        stream.set(1, value);
        stream.tick = tick;
        let packet = stream.pack();
        assert_eq!(stream.receiver.unpack(&packet).unwrap(), tick);
        assert_eq!(stream.held(), [(1, value), (2, 0)]);
        assert_eq!([1, 2].map(|id| stream.receiver.tick_of(id)), [Some(tick), Some(0)]);
        stream.acknowledge();
    }
}

#[test]
fn a_packet_with_nothing_to_say_takes_at_most_12_bytes() {
    let mut stream = Stream::holding(&resting(0..20));
    for _ in 0..500 {
        stream.tick = stream.tick.wrapping_add(1 << 30);
        assert!(stream.pack().len() <= 12);
    }
}

#[test]
fn a_value_that_packs_to_the_same_bytes_is_no_change() {
    wire!(Height(
        #[wire(step = 0.5, bits = 8)]
        f32
    ));
    let mut stream = Stream::holding(&[(1, Height(2.0))]);
    stream.set(1, Height(2.1));
    assert_eq!((stream.round_trip(), stream.receiver.tick_of(1)), (vec![], Some(0)));
    stream.set(1, Height(2.4));
    assert_eq!((stream.round_trip(), stream.held()), (vec![Changed(1)], vec![(1, Height(2.5))]));
}

#[test]
fn nothing_is_sent_twice_on_a_clean_link() {
    for lag in [0, 3, 40, 256] {
        let (mut stream, mut acks) = (Stream::of(&resting(0..40)), vec![]);
        stream.budget = 100;
        let mut brought = 0;
        for tick in 0..lag + 60 {
            if tick == lag + 30 {
                stream.set(5, 0);
            }
            let packet = stream.pack();
            stream.deliver(&packet).unwrap();
            brought += (0..40).filter(|&id| stream.receiver.tick_of(id) == Some(tick)).count();
            acks.push(stream.receiver.ack());
            if let Some(due) = tick.checked_sub(lag) {
                stream.sender.acknowledge(acks[due as usize]);
            }
        }
        assert_eq!(brought, 41, "with a lag of {lag}");
    }
}

#[test]
fn a_packet_is_readable_after_up_to_64_lost_ones() {
    for lost in 0..=64 {
        for mut stream in [Stream::of(&[(1, 0)]), Stream::holding(&[(1, 0)])] {
            for value in 0..lost {
                stream.set(1, value);
                stream.pack();
                stream.acknowledge();
            }
            stream.set(1, 1000_u32);
            stream.round_trip();
            assert_eq!(stream.held(), [(1, 1000)]);
        }
    }
}

#[test]
fn waiting_counts_what_the_last_packet_had_no_room_for() {
    let mut stream = Stream::of(&(0..5).map(|id| (id, [7_u8; 100])).collect::<Vec<_>>());
    assert_eq!(stream.sender.waiting(), 0);
    stream.budget = 250;
    for waiting in [3, 1, 0, 0] {
        stream.round_trip();
        assert_eq!((stream.sender.waiting(), stream.receiver.len()), (waiting, 5 - waiting));
    }
}

#[test]
fn assume_delivered_does_what_an_ack_of_every_packet_does() {
    let mut acknowledged = Stream::of(&resting(0..3));
    let mut assumed = acknowledged.clone();
    for value in 0..1100 {
        acknowledged.set(1, value);
        assumed.set(1, value);
        let packet = assumed.pack();
        assumed.sender.assume_delivered();
        assert_eq!(packet, acknowledged.pack());
        acknowledged.deliver(&packet).unwrap();
        acknowledged.acknowledge();
        assert_eq!(acknowledged.receiver.get(1), Some(&value));
    }
}

#[test]
fn senders_on_several_threads_share_one_store() {
    let store = &Stream::of(&resting(0..30)).store;
    let serve = |client: u64| {
        let (ids, mut packet) = (10 * client..10 * client + 10, [0; 1200]);
        let mut sender = Sender::with_session(client);
        let len = sender.pack_into(store, 0, evenly(ids.clone()), &mut packet).unwrap();
        let mut stream = Stream::<u64>::of(&[]);
        stream.deliver(&packet[..len]).unwrap();
        assert_eq!(stream.held(), resting(ids));
    };
    thread::scope(|scope| (0..3).for_each(|client| drop(scope.spawn(move || serve(client)))));
}

#[test]
fn releases_with_one_stream_id_read_each_other() {
    #[derive(WireFormat, Clone, Debug, PartialEq)]
    #[wire(stream_id = 1, extensible = 24)]
    struct Old(u16);
    #[derive(WireFormat, Clone, Debug, PartialEq)]
    #[wire(stream_id = 1, extensible = 24)]
    struct New(u16, #[wire(default)] u8);

    let (mut old, mut new) = (Stream::of(&[(1, Old(0))]), Stream::of(&[(1, New(0, 0))]));
    for step in 0..40 {
        let x = 300 * u16::from(step);
        old.set(1, Old(x));
        new.set(1, New(x, step));
        let (from_old, from_new) = (old.pack(), new.pack());
        old.deliver(&from_new).unwrap();
        new.deliver(&from_old).unwrap();
        assert_eq!((old.held(), new.held()), (vec![(1, Old(x))], vec![(1, New(x, 0))]));
        old.sender.acknowledge(new.receiver.ack());
        new.sender.acknowledge(old.receiver.ack());
    }
}

#[test]
fn an_id_that_is_repeated_in_a_sorted_view_counts_once() {
    let mut stream = Stream::of(&[(1, 10_u8), (2, 20)]);
    stream.view = vec![(1, 1.0), (1, 2.0), (2, 0.0), (2, 1.0)];
    stream.catch_up(&[(1, 10), (2, 20)], 1);
}

#[test]
fn a_sender_can_move_to_another_store() {
    let mut stream = Stream::holding(&[(0, 10_u8)]);
    stream.store = Stream::of(&[(0, 11)]).store;
    stream.catch_up(&[(0, 11)], 1);
}

#[test]
fn both_ends_count_their_entities() {
    let mut stream = Stream::of(&[(1, 10_u8), (2, 20)]);
    assert!(stream.receiver.is_empty());
    stream.round_trip();
    assert!(!stream.receiver.is_empty());
    assert_eq!(format!("{:?}", stream.store), "Store { entities: 2, .. }");
}
