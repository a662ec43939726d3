//! What each end refuses, what it says, and that a refusal changes nothing.

use manja_wire::ErrorKind::*;
use manja_wire::replica::{Change, Receiver, Sender};
use manja_wire::{Error, WireFormat};

use crate::common::wire;
use crate::model::Report::{Added, Changed, Removed};
use crate::stream::{Stream, resting};

#[track_caller]
fn assert_says(error: &Error, words: &str) {
    assert!(error.to_string().contains(words), "{error}");
}

/// Packing must fail, and leave both the buffer and the next packet as they would have been.
#[track_caller]
fn pack_error<T: WireFormat + Clone + PartialEq>(
    stream: &Stream<T>,
    view: &[(u64, f32)],
    budget: usize,
) -> Error {
    let (mut tried, mut buffer) = (stream.clone(), vec![0xAA; budget]);
    let outcome =
        tried.sender.pack_into(&stream.store, stream.tick, view.iter().copied(), &mut buffer);
    assert_eq!(buffer, vec![0xAA; budget]);
    assert_eq!(tried.pack(), stream.clone().pack());
    outcome.unwrap_err()
}

#[test]
fn a_negative_or_nan_priority_is_out_of_range() {
    let stream = Stream::holding(&resting([1, 77]));
    for (priority, text) in [(-1.0, "-1"), (f32::NAN, "NaN"), (f32::NEG_INFINITY, "-inf")] {
        // Entity 78 is not in the store.
        for id in [77, 78] {
            let error = pack_error(&stream, &[(1, 1.0), (id, 1.0), (id, priority)], 1200);
            assert_eq!(error.kind(), OutOfRange);
            assert_says(&error, &format!("entity {id} has the priority {text}"));
        }
    }
}

#[test]
fn every_other_priority_is_taken() {
    let mut stream = Stream::of(&resting(0..4));
    stream.view = vec![(0, -0.0), (1, f32::from_bits(1)), (2, f32::MAX), (3, f32::INFINITY)];
    assert_eq!(stream.round_trip(), [Added(1), Added(2), Added(3)]);
}

#[test]
fn an_entity_that_fits_no_packet_is_named_with_exactly_the_bytes_needed() {
    // The record has 4 + 12 + 1 + 12 + 800 bits, and the checksum 32. An opening's header has 178, and a later one's 16.
    for (mut stream, needed) in [(Stream::of(&[]), 130), (Stream::holding(&[]), 110)] {
        stream.set(77, [9_u8; 100]);
        stream.view = vec![(77, 1.0)];
        for budget in [40, needed - 1] {
            let error = pack_error(&stream, &stream.view, budget);
            assert_eq!(error.kind(), BufferTooSmall);
            assert_says(&error, &format!("entity 77 needs {needed} bytes"));
        }
        stream.budget = needed;
        assert_eq!(stream.round_trip(), [Added(77)]);
    }
}

#[test]
fn a_buffer_that_holds_no_header_is_too_small() {
    for budget in [0, 26] {
        let error = pack_error(&Stream::<u8>::of(&[]), &[], budget);
        assert_eq!(error.kind(), BufferTooSmall);
        assert_says(&error, "needs 27 bytes");
    }
}

#[test]
fn min_buffer_holds_the_largest_entity_with_the_largest_id() {
    wire!(Blob(#[wire(max_len = 300)] Vec<u8>));
    let (id, blob) = (u64::MAX, |byte| Blob(vec![byte; 300]));
    let mut stream = Stream::of(&[(id, blob(1))]);
    stream.budget = Sender::<Blob>::MIN_BUFFER;
    assert_eq!(stream.round_trip(), [Added(id)]);

    // A new sender's header has an echo, and an id that is used again has an age.
    stream.sender = Sender::with_session(2);
    stream.acknowledge();
    assert_eq!(stream.round_trip(), [Removed(id), Added(id)]);
    stream.store.remove(id);
    stream.set(id, blob(2));
    (0..600).for_each(|_| drop(stream.pack()));
    stream.catch_up(&[(id, blob(2))], 4);
}

#[test]
fn set_refuses_what_a_plain_pack_refuses_and_keeps_the_old_value() {
    wire!(Pair(u8, #[wire(bits = 3)] u8, #[wire(max_len = 2)] Vec<u8>));
    let mut stream = Stream::of(&[(1, Pair(1, 7, vec![]))]);
    stream.view.push((2, 1.0));
    for (bad, kind) in [(Pair(2, 8, vec![]), OutOfRange), (Pair(2, 0, vec![0; 3]), TooLong)] {
        for id in [1, 2] {
            let error = stream.store.set(id, &bad).unwrap_err();
            assert_eq!(error.kind(), kind);
            assert_says(&error, &bad.pack_to_vec().unwrap_err().to_string());
        }
    }
    stream.catch_up(&[(1, Pair(1, 7, vec![]))], 1);
}

#[test]
fn a_stream_of_another_type_has_the_wrong_fingerprint() {
    wire!(Ours(u8) stream_id = 1);
    wire!(Theirs(u8) stream_id = 2);
    let packet = Stream::of(&[(1, Theirs(5))]).pack();
    let error = Receiver::<Ours>::new().unpack(&packet).unwrap_err();
    assert_eq!(error.kind(), WrongFingerprint);
    assert_says(&error, "0x00000002, but this receiver's has 0x00000001");
    let packet = Stream::of(&[(1, 5_u16)]).pack();
    assert_eq!(Stream::<i16>::of(&[]).deliver(&packet), Err(WrongFingerprint));
}

#[test]
fn a_packet_with_one_entity_that_does_not_unpack_changes_nothing() {
    wire!(Wide(u8) stream_id = 1);
    wire!(Narrow(std::num::NonZeroU8) stream_id = 1);
    let mut receiver = Receiver::<Narrow>::new();
    let error = receiver.unpack(&Stream::of(&[(1, Wide(1)), (2, Wide(0))]).pack()).unwrap_err();
    assert_eq!(error.kind(), Narrow::unpack(&[0]).unwrap_err().kind());
    assert_eq!((receiver.len(), receiver.ack()), (0, Default::default()));
}

#[test]
fn a_packet_past_the_limit_is_too_long() {
    let packet = Stream::of(&resting(0..4)).pack();
    assert!(Receiver::<u64>::with_limit(4).unpack(&packet).is_ok());
    let error = Receiver::<u64>::with_limit(3).unpack(&packet).unwrap_err();
    assert_eq!(error.kind(), TooLong);
    assert_says(&error, "4 entities in a receiver whose limit is 3");
}

#[test]
fn repeated_and_overtaken_packets_are_stale() {
    for mut stream in [Stream::of(&[(1, 0)]), Stream::holding(&[(1, 0)])] {
        let packets = [1_u8, 2].map(|value| {
            stream.set(1, value);
            stream.pack()
        });
        stream.deliver(&packets[1]).unwrap();
        for packet in &packets {
            let error = stream.receiver.unpack(packet).unwrap_err();
            assert_eq!((error.kind(), stream.held()), (Stale, vec![(1, 2)]));
            assert_says(&error, "not newer");
        }
    }
}

#[test]
fn a_damaged_packet_is_refused_and_changes_nothing() {
    let mut stream = Stream::of(&[(1, 0_u32)]);
    stream.round_trip();
    for (value, restarts) in [(1, false), (2, true)] {
        if restarts {
            stream.sender.restart();
        }
        stream.set(1, value);
        let (packet, before) = (stream.pack(), stream.receiver.clone());
        let flipped = (0..8 * packet.len()).map(|bit| {
            let mut damaged = packet.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            damaged
        });
        let cut = (0..packet.len()).map(|len| packet[..len].to_vec());
        for damaged in flipped.chain(cut).chain([[&packet[..], &[0]].concat()]) {
            let kind = stream.deliver(&damaged).unwrap_err();
            assert!([BadChecksum, Stale, MissingBaseline].contains(&kind), "{kind:?}");
            assert_eq!(
                (stream.receiver.ack(), stream.held()),
                (before.ack(), vec![(1, value - 1)])
            );
            assert!(stream.receiver.changes().eq(before.changes()));
        }
        assert_eq!(stream.deliver(&packet), Ok(vec![Changed(1)]));
        assert!(stream.receiver.changes().eq([Change::Changed(1, &value)]));
    }
}
