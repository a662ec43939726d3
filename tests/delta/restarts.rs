//! One encoder takes the place of another, whose packets and acks are still about.

use std::collections::{HashMap, VecDeque};

use manja_wire::ErrorKind::{BadChecksum, Stale};
use manja_wire::WireFormat;
use manja_wire::delta::{Decoder, Encoder};

use crate::stream::Stream;

#[derive(WireFormat, Clone, Copy, Debug, Default, PartialEq)]
struct Score {
    map: u16,
    red: u8,
    seed: u32,
    time: u8,
    blue: u8,
    pad: u8,
}

#[test]
fn a_new_encoder_is_not_misled_by_the_ack_of_a_similar_score() {
    let score = |red, blue| Score { map: 1, red, blue, ..Score::default() };
    let mut stream = Stream::new();
    stream.round_trip(&score(2, 19));
    stream.encoder = Encoder::new();
    stream.recover(&score(4, 0));
}

#[test]
fn keyframes_that_differ_in_two_bytes_have_different_names() {
    // One byte's top bits can cancel in the next word, at these distances.
    for (first, second) in [(2, 8), (2, 9), (3, 7), (6, 12), (6, 13), (0, 4), (4, 5)] {
        for earlier_packets in [0, 1] {
            let (mut encoder, mut named) = (Encoder::new(), HashMap::new());
            (0..earlier_packets).for_each(|_| drop(encoder.pack_to_vec(&[0u8; 16])));
            for pair in (0..21).flat_map(|a| (0..21).map(move |b| (a, b))) {
                let (mut value, mut decoder) = ([0; 16], Decoder::<[u8; 16]>::new());
                (value[first], value[second]) = pair;
                decoder.unpack(&encoder.clone().pack_to_vec(&value).unwrap()).unwrap();
                assert_eq!(named.insert(decoder.ack(), value), None, "{value:?}");
            }
        }
    }
}

/// Two values whose keyframes the hash of the specification cannot tell apart, if their headers are the same and
/// the `echo` is 0.
fn cancelling_pair(rng: &mut fastrand::Rng, sequence: u32) -> [[u8; 14]; 2] {
    let one: [u8; 14] = std::array::from_fn(|_| rng.u8(..4));
    let keyframe = Encoder::new().pack_to_vec(&one).unwrap();
    let mix = |hash: u32, word: u32| (hash ^ word).wrapping_mul(0x9E37_79B1).rotate_left(15);
    let word = |bytes: &[u8]| u32::from_be_bytes(bytes[..4].try_into().unwrap());
    let head = [word(&keyframe), u32::from(keyframe[4]) << 24 | sequence, word(&one) >> 16];
    let (before, mut other) = (head.into_iter().fold(0, mix), one);
    other[2] ^= rng.u8(1..8);
    let difference = mix(before, word(&one[2..])) ^ mix(before, word(&other[2..]));
    other[6..10].copy_from_slice(&(word(&one[6..]) ^ difference).to_be_bytes());
    [one, other]
}

#[test]
fn no_restart_between_near_equal_values_gives_a_wrong_one() {
    let rng = &mut fastrand::Rng::with_seed(21);
    for (lag, restart) in (1..=3).flat_map(|lag| (1..=8).map(move |restart| (lag, restart))) {
        for round in 0..24 {
            // Both encoders may begin with some packets of one other value.
            let (shared, acks_survive) = (rng.u32(..restart), round % 2 == 0);
            let pair = cancelling_pair(rng, restart - 1);
            let (mut decoder, mut acks, mut received) =
                (Decoder::<[u8; 14]>::new(), VecDeque::new(), None);
            for (value, packets) in pair.into_iter().zip([restart, restart + 3 * lag + 1]) {
                let mut encoder = Encoder::new();
                acks.retain(|_| acks_survive);
                for packet in 0..packets {
                    while acks.len() >= lag as usize {
                        encoder.acknowledge(acks.pop_front().unwrap());
                    }
                    let value = if packet < shared { [9; 14] } else { value };
                    received = decoder.unpack(&encoder.pack_to_vec(&value).unwrap()).ok();
                    assert!(received.is_none_or(|received| received == value), "{pair:?}");
                    acks.push_back(decoder.ack());
                }
            }
            assert_eq!(received, Some(pair[1]));
        }
    }
}

#[test]
fn two_sessions_share_no_name_even_if_they_start_alike() {
    let mut named = HashMap::new();
    for session in [1, 2] {
        let mut start = Stream { encoder: Encoder::with_session(session), decoder: Decoder::new() };
        start.round_trip(&[0u8; 12]);
        for (a, b) in (0..40).flat_map(|a| (0..40).map(move |b| (a, b))) {
            let mut stream =
                Stream { encoder: start.encoder.clone(), decoder: start.decoder.clone() };
            stream.round_trip(&[1, 0, a, 0, 0, 0, 1, 0, b, 0, 0, 1]);
            assert!(
                named.insert(stream.decoder.ack(), session).is_none_or(|owner| owner == session)
            );
        }
    }
}

#[test]
fn few_packets_of_an_old_session_get_as_far_as_the_checksum() {
    let at_packet_two = |session: u32| {
        let mut stream =
            Stream { encoder: Encoder::with_session(session.into()), decoder: Decoder::new() };
        stream.round_trip(&session);
        stream.round_trip(&session);
        stream
    };
    let refusals = (0..2000)
        .map(|session| at_packet_two(session + 1).refusal(&at_packet_two(session).pack(&7)));
    let close_calls = refusals.filter(|kind| *kind == BadChecksum).count();
    assert!(close_calls < 2000 / 32, "{close_calls}");
}

#[test]
fn a_late_keyframe_of_the_last_encoder_is_stale() {
    for (age, first_value) in (0..40).flat_map(|age| [(age, 0), (age, 1000 + age)]) {
        let mut stream = Stream::new();
        (0..age).for_each(|tick| _ = stream.round_trip(&tick));
        stream.encoder.restart();
        let [late, arrived] = [7, 8].map(|value| stream.pack(&value));
        stream.expect(&arrived, &8);
        stream.encoder = Encoder::new();
        stream.recover(&first_value);
        assert_eq!(stream.refusal(&late), Stale);
    }
}

#[test]
fn each_session_takes_over_at_once_and_for_good() {
    let (mut stream, mut late) = (Stream::<u64>::new(), vec![]);
    for session in (0..40).map(|step| (u64::MAX - 20).wrapping_add(step)) {
        stream.encoder = Encoder::with_session(session);
        stream.round_trip(&session);
        late.drain(..).for_each(|packet: Vec<u8>| _ = stream.refusal(&packet));
        late.push(stream.pack(&1));
        stream.encoder.restart();
        late.push(stream.pack(&2));
    }
}

#[test]
fn swapped_keyframes_on_a_slow_link_cannot_pass_for_new() {
    for lag in [77, 256] {
        let (mut stream, mut acks) = (Stream::new(), VecDeque::new());
        for tick in 0..600u32 {
            let packet = stream.pack(&tick);
            // A name is odd, so an even echo is never a decoder's.
            assert!(packet[0] >= 0x80 && packet[9] % 2 == 0, "tick {tick}");
            stream.expect(&packet, &tick);
            acks.push_back(stream.decoder.ack());
            if acks.len() == lag {
                stream.encoder.acknowledge(acks.pop_front().unwrap());
            }
        }
    }
}

#[test]
fn a_keyframe_that_needs_no_echo_has_an_even_number_in_its_place() {
    for value in 0..100 {
        let keyframe = Encoder::new().pack_to_vec(&[value * 0x0101_0101_u32; 4]).unwrap();
        assert_eq!(keyframe[9] % 2, 0, "{keyframe:02X?}");
    }
}

#[test]
fn only_a_newcomer_takes_over_with_two_keyframes() {
    let keyframes_to_take_over = |encoder| {
        let mut stream = Stream { encoder, ..Stream::resting_at(&[7_u32; 8]) };
        stream.pack(&[9; 8]);
        stream.acknowledge();
        let is_keyframe = |_: &u32| stream.round_trip(&[9; 8]) > 32;
        (0..4).filter(is_keyframe).count()
    };
    assert_eq!(keyframes_to_take_over(Encoder::new()), 2);
    assert_eq!(keyframes_to_take_over(Encoder::with_session(1)), 1);
    assert_eq!(keyframes_to_take_over(Stream::resting_at(&[8; 8]).encoder), 1);
}
