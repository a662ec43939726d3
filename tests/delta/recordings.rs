//! Streams with no acks, and places at which a new decoder can start.

use manja_wire::ErrorKind::{BufferTooSmall, MissingBaseline};
use manja_wire::delta::{Decoder, Encoder};

use crate::stream::{Stream, World, world};

fn world_at(tick: usize) -> World {
    let mut value = world(20);
    value.0[3].position[0] += 5 * tick as i32;
    value
}

#[test]
fn assuming_delivery_is_as_good_as_acks() {
    let (mut acknowledged, mut assuming) = (Stream::new(), Encoder::new());
    assuming.assume_delivered();
    for tick in 0..100 {
        let packet = acknowledged.pack(&world_at(tick));
        assert_eq!(assuming.pack_to_vec(&world_at(tick)).unwrap(), packet);
        assert!(tick == 0 || packet.len() < 12);
        acknowledged.expect(&packet, &world_at(tick));
        acknowledged.acknowledge();
        assuming.assume_delivered();
    }
}

#[test]
fn a_new_decoder_starts_at_any_restart_and_a_running_one_carries_on() {
    let mut encoder = Encoder::new();
    let record = |tick| {
        if tick % 30 == 0 {
            encoder.restart();
            encoder.assume_delivered();
        }
        let packet = encoder.pack_to_vec(&world_at(tick)).unwrap();
        encoder.assume_delivered();
        packet
    };
    let recording: Vec<_> = (0..200).map(record).collect();
    for (tick, packet) in recording.iter().enumerate() {
        assert_eq!(packet.len() > 100, tick % 30 == 0);
    }
    for start in (0..200).step_by(30) {
        let mut decoder = Decoder::<World>::new();
        assert_eq!(decoder.unpack(&recording[start + 1]).unwrap_err().kind(), MissingBaseline);
        for (tick, packet) in recording.iter().enumerate().skip(start) {
            assert_eq!(decoder.unpack(packet).unwrap(), world_at(tick));
        }
    }
}

#[test]
fn late_acks_do_not_reach_back_past_a_restart() {
    let (mut live, mut acks, mut seeker) = (Stream::new(), vec![], Decoder::<World>::new());
    for tick in 0..40 {
        if tick == 20 {
            live.encoder.restart();
        }
        let packet = live.pack(&world_at(tick));
        live.expect(&packet, &world_at(tick));
        if tick >= 20 {
            assert_eq!(seeker.unpack(&packet).unwrap(), world_at(tick));
            assert_eq!(packet.len() > 100, tick < 25);
        }
        acks.push(live.decoder.ack());
        acks.iter().nth_back(4).inspect(|&&ack| live.encoder.acknowledge(ack));
    }
}

#[test]
fn a_buffer_that_is_too_small_is_told_what_the_packet_needs() {
    let mut stream = Stream::new();
    let refusal = |stream: &mut Stream<[u8; 30]>| {
        let error = stream.encoder.pack_into(&[7; 30], &mut [0; 3]).unwrap_err();
        assert_eq!(error.kind(), BufferTooSmall);
        error.to_string()
    };
    assert!(refusal(&mut stream).contains("needs 42 bytes"));
    stream.round_trip(&[7; 30]);
    assert_eq!(
        refusal(&mut stream),
        "array: this packet needs 4 bytes, and does not fit the buffer of 3; 42 would hold any (byte 0)"
    );
}
