//! Senders that restart, and ends that are replaced.

use manja_wire::ErrorKind::{BadChecksum, MissingBaseline, Stale};
use manja_wire::replica::{Receiver, Sender};

use crate::model::Report::{Added, Changed, Removed};
use crate::stream::{Stream, evenly, resting};

#[test]
fn a_running_receiver_loses_nothing_by_a_restart() {
    let mut stream = Stream::holding(&resting(0..500));
    stream.view[7].1 = 0.0;
    stream.sender.restart();
    assert_eq!(stream.round_trips(20), []);
    assert_eq!(stream.held(), resting(0..500));
}

#[test]
fn what_goes_at_a_restart_is_removed() {
    let mut stream = Stream::holding(&resting(0..3));
    stream.store.remove(1);
    stream.sender.restart();
    assert_eq!(stream.round_trips(5), [Removed(1)]);
}

#[test]
fn a_new_receiver_can_start_at_a_restart_with_no_acks() {
    let mut stream = Stream::holding(&resting(0..500));
    stream.replace_receiver(Receiver::new());
    let before = stream.pack();
    assert_eq!(stream.deliver(&before), Err(MissingBaseline));
    stream.sender.restart();
    for _ in 0..5 {
        let packet = stream.pack();
        stream.sender.assume_delivered();
        stream.deliver(&packet).unwrap();
    }
    assert_eq!(stream.held(), resting(0..500));
}

#[test]
fn a_new_receiver_comes_to_hold_the_resting_entities() {
    let mut stream = Stream::holding(&resting(0..500));
    stream.replace_receiver(Receiver::new());
    stream.catch_up(&resting(0..500), 12);
}

#[test]
fn a_new_receiver_that_first_meets_a_late_packet_of_additions_gets_the_whole_view() {
    for late in 0..3 {
        let mut stream = Stream::of(&resting(0..300));
        let openings = [(); 3].map(|()| stream.pack());
        openings.iter().for_each(|packet| drop(stream.deliver(packet).unwrap()));
        stream.acknowledge();
        stream.catch_up(&resting(0..300), 5);

        stream.replace_receiver(Receiver::new());
        let reports = stream.deliver(&openings[late]).unwrap();
        assert!((1..300).contains(&reports.len()));
        stream.catch_up(&resting(0..300), 12);
    }
}

#[test]
fn a_new_sender_takes_over_after_a_round_trip_and_the_old_one_never_returns() {
    for session in [0, 2, u64::MAX] {
        let mut stream = Stream::holding(&[(1, 10_u8), (2, 20)]);
        let mut old = stream.clone();
        (stream.sender, stream.view) = (Sender::with_session(session), evenly([2]));
        assert_eq!(stream.exchange(), Err(Stale));
        assert_eq!(stream.round_trips(3), [Removed(1), Removed(2), Added(2)]);
        for _ in 0..20 {
            assert!(stream.deliver(&old.pack()).is_err());
            old.sender.acknowledge(stream.receiver.ack());
        }
        assert_eq!(stream.held(), [(2, 20)]);
    }
}

#[test]
fn packets_of_another_session_are_refused() {
    let [mut ours, mut theirs] = [1, 2].map(|session| {
        let mut stream = Stream::of(&[(1, 0)]);
        stream.sender = Sender::with_session(session);
        stream.round_trip();
        stream
    });
    for value in 1..200_u8 {
        theirs.set(1, !value);
        let stray = theirs.pack();
        theirs.sender.assume_delivered();
        assert_eq!(ours.deliver(&stray), Err(BadChecksum));
        ours.set(1, value);
        assert_eq!((ours.round_trip(), ours.held()), (vec![Changed(1)], vec![(1, value)]));
    }
}

#[test]
fn new_senders_draw_different_sessions() {
    let [first, second] = [(); 2].map(|()| {
        let mut stream = Stream::<u8>::of(&[]);
        stream.sender = Sender::new();
        stream.pack()
    });
    assert_ne!(first[5..13], second[5..13]);
}

#[test]
fn a_new_receiver_that_meets_an_ids_old_entity_in_a_late_packet_sees_it_replaced() {
    let mut stream = Stream::of(&[(3, 30_u8)]);
    let late = stream.pack();
    stream.deliver(&late).unwrap();
    stream.acknowledge();
    stream.store.remove(3);
    stream.set(3, 31);
    assert_eq!(stream.round_trips(2), [Removed(3), Added(3)]);

    stream.replace_receiver(Receiver::new());
    assert_eq!(stream.deliver(&late), Ok(vec![Added(3)]));
    let reports: Vec<_> = (0..12).filter_map(|_| stream.exchange().ok()).flatten().collect();
    assert_eq!(stream.held(), [(3, 31)]);
    assert_eq!(reports, [Removed(3), Added(3)]);
}

#[test]
fn a_late_packets_entity_is_replaced_even_if_the_sender_has_forgotten_it() {
    let mut stream = Stream::of(&[(3, 30_u8)]);
    let late = stream.pack();
    stream.deliver(&late).unwrap();
    stream.acknowledge();
    stream.store.remove(3);
    assert_eq!(stream.round_trips(70), [Removed(3)]);

    stream.replace_receiver(Receiver::new());
    assert_eq!(stream.deliver(&late), Ok(vec![Added(3)]));
    stream.set(3, 31);
    stream.sender.restart();
    assert_eq!(stream.round_trips(3), [Removed(3), Added(3)]);
    assert_eq!(stream.held(), [(3, 31)]);
}

#[test]
fn a_restart_at_priority_0_keeps_an_entity_that_has_just_taken_its_id() {
    for has_arrived in [true, false] {
        let mut stream = Stream::holding(&[(7, 1_u8)]);
        stream.store.remove(7);
        stream.set(7, 2);
        let packet = stream.pack();
        if has_arrived {
            assert_eq!(stream.deliver(&packet), Ok(vec![Removed(7), Added(7)]));
        }
        stream.sender.restart();
        stream.view = vec![(7, 0.0)];
        let expected = if has_arrived { vec![] } else { vec![Removed(7), Added(7)] };
        assert_eq!(stream.round_trips(5), expected);
        assert_eq!(stream.held(), [(7, 2)]);
    }
}

#[test]
fn a_senders_clone_makes_the_same_bytes_while_ids_are_used_again() {
    let mut stream = Stream::holding(&resting(0..100));
    let mut buffer = vec![0; stream.budget];
    let mut clone = stream.sender.clone();
    for step in 0..300 {
        if step % 7 == 0 {
            clone = stream.sender.clone();
        }
        stream.store.remove(step % 100);
        stream.set((step + 97) % 100, step);
        let len = clone.pack_into(&stream.store, stream.tick, stream.view.clone(), &mut buffer);
        let packet = stream.pack();
        assert_eq!(packet, buffer[..len.unwrap()], "step {step}");
        stream.deliver(&packet).unwrap();
        stream.acknowledge();
        clone.acknowledge(stream.receiver.ack());
    }
}

#[test]
fn a_receiver_that_has_the_anchor_but_not_all_before_it_gets_the_view_again() {
    let mut stream = Stream::holding(&[(1, 10_u8)]);
    let mut other = stream.receiver.clone();
    stream.set(1, 11);
    let packets = [stream.pack(), stream.pack()];
    packets.iter().for_each(|packet| drop(stream.deliver(packet)));
    stream.acknowledge();
    other.unpack(&packets[1]).unwrap();
    stream.receiver = other;
    stream.catch_up(&[(1, 11)], 8);
}

#[test]
fn forgotten_entities_are_swept_away_though_one_is_kept_at_priority_0() {
    let entities = Vec::from_iter((0..1100).map(|id| (id, id as u8)));
    let mut stream = Stream::holding(&entities);
    stream.view = vec![(7, 0.0)];
    stream.pack();
    stream.sender.restart();
    stream.catch_up(&[(7, 7)], 5);
}
