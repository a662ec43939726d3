//! A sender says nothing needless. It would still arrive at the right values if it did, so only sizes show this.

use manja_wire::replica::Receiver;

use crate::common::wire;
use crate::model::Report::{Added, Removed};
use crate::stream::{Stream, evenly, resting};

/// The most bytes of a packet with nothing to say, and of one that builds on no other.
const IDLE: usize = 12;
const IDLE_OPENING: usize = 35;

/// Ids so far apart that saying anything of them all takes more than those.
fn scattered() -> Vec<(u64, u64)> {
    resting((0..40).map(|place| place * 1000))
}

fn set_priorities(stream: &mut Stream<u64>, priority: f32) {
    stream.view.iter_mut().for_each(|wish| wish.1 = priority);
}

fn reuse_every_id(stream: &mut Stream<u64>) {
    for (id, value) in scattered() {
        stream.store.remove(id);
        stream.set(id, value + 1);
    }
}

#[test]
fn loss_that_an_ack_describes_does_not_send_the_view_again() {
    let patterns: [fn(u32) -> bool; 4] =
        [|at| at % 3 == 0, |at| at != 20, |at| at == 60, |at| !(3..60).contains(&at)];
    for (arrives, packets) in patterns.into_iter().zip([30, 30, 60, 60]) {
        let mut stream = Stream::holding(&scattered());
        for at in 0..=packets {
            let packet = stream.pack();
            if arrives(at) {
                stream.deliver(&packet).unwrap();
            }
        }
        stream.acknowledge();
        assert!(stream.pack().len() <= IDLE);
    }
}

#[test]
fn an_ack_that_is_repeated_while_packets_are_lost_changes_nothing() {
    let mut stream = Stream::holding(&scattered());
    for _ in 0..10 {
        assert!(stream.pack().len() <= IDLE);
        stream.acknowledge();
    }
}

#[test]
fn a_strange_ack_is_believed_only_when_it_has_come_before_four_packets() {
    let holding = Stream::holding(&scattered());
    let mut ahead = holding.clone();
    ahead.round_trip();
    for ack in [Receiver::<u64>::new().ack(), ahead.receiver.ack()] {
        let mut stream = holding.clone();
        stream.sender.acknowledge(ack);
        assert!(stream.pack().len() <= IDLE);
    }

    let mut stream = holding;
    stream.replace_receiver(Receiver::new());
    let is_idle = [(); 4].map(|()| {
        stream.acknowledge();
        stream.pack().len() <= IDLE
    });
    assert_eq!(is_idle, [true, true, true, false]);
}

#[test]
fn removals_are_repeated_only_after_a_long_silence() {
    let mut stream = Stream::holding(&scattered());
    stream.view.clear();
    let repeats = Vec::from_iter((0..40).filter(|_| stream.pack().len() > IDLE));
    assert_eq!(repeats, [0, 16, 24, 32]);
}

#[test]
fn a_value_that_comes_back_between_two_packets_is_not_sent() {
    let mut stream = Stream::holding(&scattered());
    for (id, value) in scattered() {
        stream.set(id, value + 1);
        stream.set(id, value);
    }
    assert!(stream.pack().len() <= IDLE);
}

#[test]
fn an_id_that_is_used_again_is_sent_whole_once_and_then_as_changes() {
    let mut stream = Stream::holding(&scattered());
    reuse_every_id(&mut stream);
    let whole = stream.pack();
    for (id, value) in scattered() {
        stream.set(id, value);
        stream.set(id, value + 1);
    }
    assert!(stream.pack().len() <= IDLE);

    stream.deliver(&whole).unwrap();
    stream.acknowledge();
    scattered().into_iter().for_each(|(id, value)| stream.set(id, value + 2));
    assert!(stream.pack().len() < whole.len() * 3 / 4);
}

#[test]
fn priority_0_says_each_thing_once() {
    let mut stream = Stream::holding(&scattered());
    set_priorities(&mut stream, 0.0);
    stream.sender.restart();
    assert!(stream.pack().len() > IDLE_OPENING, "the client is told to keep them");
    assert!(stream.pack().len() <= IDLE_OPENING);

    let mut stream = Stream::holding(&scattered());
    set_priorities(&mut stream, 0.0);
    reuse_every_id(&mut stream);
    assert!(stream.pack().len() > IDLE, "the client is told to remove them");
    assert!(stream.pack().len() <= IDLE);
}

#[test]
fn priority_0_after_a_lost_change_neither_sends_nor_removes() {
    let mut stream = Stream::holding(&scattered());
    scattered().into_iter().for_each(|(id, value)| stream.set(id, value + 1));
    stream.pack();
    set_priorities(&mut stream, 0.0);
    assert_eq!(stream.round_trip(), []);
    assert!(stream.pack().len() <= IDLE);
    assert_eq!((stream.round_trips(3), stream.held()), (vec![], scattered()));
}

#[test]
fn priority_0_holds_back_an_ids_new_entity_across_a_restart() {
    let mut stream = Stream::holding(&[(3, 30_u8)]);
    stream.view = vec![(3, 0.0)];
    stream.store.remove(3);
    stream.set(3, 31);
    stream.sender.restart();
    assert_eq!(stream.round_trips(5), [Removed(3)]);
}

#[test]
fn an_entitys_age_is_sent_only_where_it_could_be_mistaken() {
    let entities = Vec::from_iter((0..500).map(|id| (id, id as u8)));
    let mut stream = Stream::of(&entities);
    let first = stream.pack().len();
    stream.sender.restart();
    assert!(stream.pack().len() <= first + 1);

    let mut stream = Stream::of(&entities);
    stream.view.clear();
    stream.round_trips(2);
    stream.view = evenly(0..500);
    assert!(stream.pack().len() < first);
}

#[test]
fn a_budget_is_used_to_its_last_bit() {
    wire!(Bits(#[wire(max_len = 9)] Vec<bool>));
    for (len, count) in (0..8).flat_map(|len| (1..9).map(move |count| (len, count))) {
        let entities = Vec::from_iter((0..=count).map(|id| (id, Bits(vec![true; len]))));
        let mut stream = Stream::of(&entities);
        stream.view = (0..=count).map(|id| (id, 100.0 - id as f32)).collect();
        stream.budget = Stream::of(&entities[..count as usize]).pack().len();
        assert_eq!(stream.round_trip(), Vec::from_iter((0..count).map(Added)), "{len} bits");
    }
}
