//! More entities, or more change, than a packet holds.

use fastrand::Rng;
use manja_wire::ErrorKind::TooLong;
use manja_wire::replica::Receiver;

use crate::model::Report::{Added, Changed};
use crate::stream::{Stream, evenly, resting};

#[test]
fn a_client_that_joins_2000_entities_gets_the_highest_priorities_first() {
    let entities = resting(0..2000);
    let mut stream = Stream::of(&entities);
    let priority = |id: u64| (1 + id * 7 % 2000) as f32;
    stream.view = (0..2000).map(|id| (id, priority(id))).collect();
    // A record takes 10 or 11 bytes, so a packet holds more than 100.
    for packets in 1..=20 {
        let packet = stream.pack();
        assert!(packet.len() <= 1200);
        stream.deliver(&packet).unwrap();
        stream.acknowledge();
        let held = stream.receiver.len();
        assert!(held >= 100 * packets, "{held} entities after {packets} packets");
        assert_eq!(stream.sender.waiting(), 2000 - held);
        assert!(stream.receiver.iter().all(|(id, _)| priority(id) > (2000 - held) as f32));
    }
    assert_eq!(stream.held(), entities);
}

/// Loses packets in a row, while the entities change and a fifth of them go.
fn recover_from_outage(entities: u64, lost: u32) {
    let mut stream = Stream::holding(&resting(0..entities));
    let after: Vec<_> = (0..entities).filter(|id| id % 5 > 0).map(|id| (id, !id)).collect();
    for packet in 0..lost {
        if packet == 10 {
            (0..entities).step_by(5).for_each(|id| assert!(stream.store.remove(id)));
            after.iter().for_each(|&(id, value)| stream.set(id, value));
        }
        stream.pack();
    }
    assert!(stream.exchange().is_ok() || lost > 64);
    // The values fill four packets at most.
    stream.catch_up(&after, 12);
}

#[test]
fn a_receiver_of_500_entities_catches_up_after_63_64_or_1100_lost_packets() {
    [63, 64, 1100].into_iter().for_each(|lost| recover_from_outage(500, lost));
}

#[test]
fn a_receiver_of_5_entities_catches_up_after_70_000_lost_packets() {
    recover_from_outage(5, 70_000);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "it is slow unless optimized")]
fn a_receiver_of_500_entities_catches_up_after_70_000_lost_packets() {
    recover_from_outage(500, 70_000);
}

#[test]
fn erratic_entities_are_sent_about_as_often_as_their_priorities_say() {
    let entities: Vec<_> = (0..500).map(|id| (id, (0_u32, 0_u32))).collect();
    let (mut stream, mut rng) = (Stream::holding(&entities), Rng::with_seed(1));
    stream.view = (0..500).map(|id| (id, [4.0, 1.0, 0.05][id as usize % 3])).collect();
    let (mut updates, mut newest) = ([0_u32; 500], [0; 500]);
    stream.budget = 700;
    for _ in 0..450 {
        (0..500).for_each(|id| stream.set(id, (stream.tick, rng.u32(..))));
        for report in stream.round_trip() {
            let Changed(id) = report else { panic!("{report:?}") };
            let (&(tick, _), at) = (stream.receiver.get(id).unwrap(), id as usize);
            assert!(tick > newest[at] && stream.receiver.tick_of(id) == Some(tick));
            (updates[at], newest[at]) = (updates[at] + 1, tick);
        }
    }
    let total = |class| f64::from(updates.iter().skip(class).step_by(3).sum::<u32>());
    let (high, low) = (total(0) / total(1), total(2) / total(1));
    assert!((3.0..5.0).contains(&high) && (0.03..0.07).contains(&low), "{high} : 1 : {low}");
    assert!(!updates.contains(&0), "an entity has starved");
}

/// The bytes for 200 entities on straight lines, each of which has priority 0 unless `is_due` for its id and the tick.
fn bytes_on_straight_lines(is_due: impl Fn(u64, u64) -> bool) -> usize {
    let place = |id: u64, tick: u64| [3, 7].map(|axis| ((id * axis % 23 + 1) * tick + 1000) as u32);
    let (mut stream, mut bytes) = (Stream::of(&[]), 0);
    for tick in 0..90 {
        (0..200).for_each(|id| stream.set(id, place(id, tick)));
        stream.view = (0..200).map(|id| (id, f32::from(is_due(id, tick)))).collect();
        let packet = stream.pack();
        stream.deliver(&packet).unwrap();
        stream.acknowledge();
        if tick >= 30 {
            bytes += packet.len();
            let is_current = |id| stream.receiver.get(id) == Some(&place(id, tick));
            assert!((0..200).all(|id| is_current(id) == is_due(id, tick)));
        }
    }
    bytes
}

#[test]
fn priority_0_on_two_ticks_of_three_takes_well_under_the_bytes_of_the_full_rate() {
    let full = bytes_on_straight_lines(|_, _| true);
    let third = bytes_on_straight_lines(|_, tick| tick % 3 == 0);
    assert!(third * 10 <= full * 6, "{third} bytes against {full}");
}

#[test]
fn entities_that_take_turns_at_a_third_of_the_rate_take_fewer_bytes_than_at_the_full_rate() {
    let full = bytes_on_straight_lines(|_, _| true);
    let in_runs = bytes_on_straight_lines(|id, tick| (id / 16 + tick) % 3 == 0);
    assert!(in_runs * 10 <= full * 6, "{in_runs} bytes against {full}");
    // Here each update takes three bits, and skipping to it five.
    let one_by_one = bytes_on_straight_lines(|id, tick| (id + tick) % 3 == 0);
    assert!(one_by_one < full, "{one_by_one} bytes against {full}");
}

#[test]
fn a_view_that_slides_at_the_receivers_limit_recovers_from_lost_packets() {
    for (lost, pace) in [(1, 1), (3, 1), (10, 2), (40, 1), (5, 10)] {
        let mut stream = Stream::of(&resting(0..2000));
        stream.replace_receiver(Receiver::with_limit(50));
        for step in 0..120 {
            stream.view = evenly(step * pace..step * pace + 50);
            if (20..20 + lost).contains(&step) {
                stream.pack();
                continue;
            }
            let verdict = stream.exchange();
            assert!(stream.receiver.len() <= 50);
            let is_recovering = (20..20 + lost + 25).contains(&step);
            assert!(verdict.is_ok() || is_recovering, "{verdict:?} at {step}, {lost} lost");
        }
        assert_eq!(stream.held(), resting(119 * pace..119 * pace + 50));
    }
}

#[test]
fn a_new_receiver_holds_100_000_entities_and_no_more() {
    let mut stream = Stream::of(&(0..=100_000).map(|id| (id, ())).collect::<Vec<_>>());
    (stream.budget, stream.view) = (200_000, evenly(0..100_000));
    assert_eq!(stream.round_trip().last(), Some(&Added(99_999)));
    stream.view.push((100_000, 1.0));
    assert_eq!((stream.exchange(), stream.receiver.len()), (Err(TooLong), 100_000));
}
