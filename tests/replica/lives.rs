//! Entities that come, change and go while packets are lost, repeated or swapped.

use manja_wire::WireFormat;

use crate::model::Report::{Added, Changed, Removed};
use crate::stream::{Stream, evenly};

#[test]
fn a_change_whose_packet_is_lost_arrives_though_the_entity_then_rests() {
    let mut stream = Stream::holding(&[(1, 5_u8)]);
    stream.set(1, 6);
    stream.pack();
    stream.catch_up(&[(1, 6)], 3);
}

#[test]
fn five_six_five_ends_at_five_when_only_the_six_arrives() {
    for is_six_acknowledged in [false, true] {
        let mut stream = Stream::holding(&[(1, 5_u8)]);
        stream.set(1, 6);
        let six = stream.pack();
        stream.set(1, 5);
        stream.pack();
        assert_eq!((stream.deliver(&six), stream.held()), (Ok(vec![Changed(1)]), vec![(1, 6)]));
        if is_six_acknowledged {
            stream.acknowledge();
        }
        stream.catch_up(&[(1, 5)], 3);
    }
}

/// Delivers every sequence of up to four of the packets, with an ack after each or with none.
fn in_every_pattern(sent: &Stream<u8>, packets: &[Vec<u8>], end: &[(u64, u8)]) {
    let choices = packets.len() + 1;
    for pattern in 0..2 * choices.pow(4) {
        let mut stream = sent.clone();
        let picks = (0..4).map(|place| pattern / 2 / choices.pow(place) % choices);
        for packet in picks.filter_map(|pick| packets.get(pick)) {
            _ = stream.deliver(packet);
            if pattern % 2 == 1 {
                stream.acknowledge();
            }
        }
        stream.catch_up(end, 4);
    }
}

#[test]
fn an_entity_that_is_added_and_removed_leaves_no_ghost() {
    for mut stream in [Stream::of(&[(1, 10)]), Stream::holding(&[(1, 10)])] {
        stream.view = evenly([1, 2]);
        stream.set(2, 20);
        let added = stream.pack();
        stream.store.remove(2);
        let packets = [added, stream.pack(), stream.pack()];
        in_every_pattern(&stream, &packets, &[(1, 10)]);
    }
}

#[test]
fn an_entity_that_leaves_the_view_and_returns_ends_as_the_view_says() {
    let entities = [(1, 10), (2, 20)];
    for sizes in [[1, 2, 2], [1, 2, 1], [2, 1, 2]] {
        for mut stream in [Stream::of(&entities), Stream::holding(&entities)] {
            let packets = sizes.map(|size| {
                stream.view = evenly(1..=size);
                stream.pack()
            });
            in_every_pattern(&stream, &packets, &entities[..sizes[2] as usize]);
        }
    }
}

#[test]
fn an_entity_that_lives_for_one_tick_is_never_left_behind() {
    for (birth_arrives, death_arrives) in [(false, false), (false, true), (true, false)] {
        let mut stream = Stream::holding(&[(1, 10_u8)]);
        stream.view = evenly([1, 2]);
        stream.set(2, 20);
        for arrives in [birth_arrives, death_arrives] {
            let packet = stream.pack();
            if arrives {
                stream.deliver(&packet).unwrap();
            }
            stream.store.remove(2);
        }
        stream.catch_up(&[(1, 10)], 3);
    }
}

#[test]
fn an_id_that_is_used_again_is_removed_and_then_added_once() {
    for (value, lost) in [(30_u8, 0), (31, 0), (30, 1), (31, 70), (30, 600)] {
        let mut stream = Stream::holding(&[(3, 30)]);
        assert!(stream.store.remove(3) && !stream.store.remove(3));
        stream.set(3, value);
        (0..lost).for_each(|_| drop(stream.pack()));
        assert_eq!(stream.round_trips(6), [Removed(3), Added(3)], "{lost} lost");
        assert_eq!(stream.held(), [(3, value)]);
    }
}

#[test]
fn an_id_that_is_used_again_at_priority_0_is_removed_from_the_client() {
    for lost in [0, 1] {
        let mut stream = Stream::holding(&[(3, 30_u8)]);
        stream.view = vec![(3, 0.0)];
        stream.store.remove(3);
        stream.set(3, 31);
        (0..lost).for_each(|_| drop(stream.pack()));
        assert_eq!(stream.round_trips(5), [Removed(3)]);
        stream.view = evenly([3]);
        assert_eq!((stream.round_trip(), stream.held()), (vec![Added(3)], vec![(3, 31)]));
    }
}

#[test]
fn an_entity_that_changes_shape_arrives_as_it_was_set() {
    #[derive(WireFormat, Clone, Debug, PartialEq)]
    #[wire(tag_bits = 8, bit_packed)]
    enum Shape {
        #[wire(tag = 0)]
        Nothing,
        #[wire(tag = 1)]
        Body(i16, Option<u16>),
        #[wire(tag = 2)]
        Crate(u8, u16),
        #[wire(tag = 3)]
        Sign(#[wire(max_len = 40)] String),
    }
    let shapes = [
        Shape::Nothing,
        Shape::Body(1, None),
        Shape::Body(2, None),
        Shape::Body(2, Some(9)),
        Shape::Crate(0, 512),
        Shape::Sign("shop".into()),
        Shape::Sign("shop, now with a longer name".into()),
    ];
    for first in &shapes {
        let mut stream = Stream::holding(&[(1, first.clone())]);
        for shape in shapes.iter().filter(|&other| other != first).flat_map(|other| [other, first])
        {
            stream.set(1, shape.clone());
            assert_eq!(stream.round_trip(), [Changed(1)]);
            assert_eq!(stream.receiver.get(1), Some(shape));
        }
    }
}

#[test]
fn an_entity_of_no_bits_comes_and_goes() {
    let mut stream = Stream::of(&[(0, ()), (1, ())]);
    assert_eq!(stream.round_trips(2), [Added(0), Added(1)]);
    stream.store.remove(0);
    assert_eq!((stream.round_trips(2), stream.held()), (vec![Removed(0)], vec![(1, ())]));
}
