//! Packets whose checksum holds, but that no encoder wrote; and damage that is left to the checksum.

use manja_wire::ErrorKind::{BadChecksum, Invalid, WrongFingerprint};
use manja_wire::WireFormat;

use crate::common::generate::Generator;
use crate::common::model::Bits;
use crate::common::wire;
use crate::model::checksum;
use crate::network::nudge;
use crate::shapes::rearrange;
use crate::stream::{Stream, body, model_for, unpack_in_both, world};

fn forge<T: WireFormat>(mut value: T, change: impl Fn(&mut Generator, &mut T)) {
    let (generator, mut stream) = (&mut Generator::new(7), Stream::<T>::new());
    let (mut model, mut accepted, mut invalid) = (model_for(&value), 0, 0);
    for tick in 0..1500 {
        change(generator, &mut value);
        let packet = stream.pack(&value);
        let mut forged = packet[..packet.len() - 2].to_vec();
        generator.damage(&mut forged);
        forged.extend(checksum(model.seed(&forged).unwrap_or(0), &forged));
        match unpack_in_both((&mut stream.decoder, &mut model), &forged) {
            Ok(_) => accepted += 1,
            Err(kind) => invalid += u32::from(kind == Invalid),
        }
        _ = unpack_in_both((&mut stream.decoder, &mut model), &packet);
        if tick % 3 > 0 {
            stream.acknowledge();
        }
    }
    assert!(accepted > 100 && invalid > 100, "{accepted} accepted, {invalid} invalid");
    stream.recover(&value);
}

#[test]
fn a_forged_packet_gets_the_verdict_of_the_specification() {
    wire!(Words(#[wire(max_len = 12, until_end, little_endian)] Vec<u32>));
    forge(Words(vec![9; 8]), nudge);
    forge(world(6), |generator, world| {
        nudge(generator, world);
        let new = body(generator.rng.u16(..9));
        rearrange(generator, &mut world.0, 9, new);
    });
}

#[test]
fn the_last_run_of_a_splice_may_not_pass_the_end() {
    for (second_run, verdict) in [(8, Ok(vec![1, 2])), (9, Err(Invalid))] {
        let (mut stream, mut model) = (Stream::new(), model_for(&0u16));
        let keyframe = stream.pack(&0u16);
        unpack_in_both((&mut stream.decoder, &mut model), &keyframe).unwrap();
        // Packet 1, at distance 1, changed, with a splice that keeps the length.
        let mut bits = Bits::default();
        bits.put(1, 8).put(0b1110, 4);
        for (len, value) in [(8, 1), (second_run, 2)] {
            bits.put(0b01, 2).put(3, 5).put(len - 8, 3).put(value, len as u32);
        }
        let mut forged = bits.put(0, 1).bytes();
        forged.extend(checksum(model.seed(&forged).unwrap(), &forged));
        assert_eq!(unpack_in_both((&mut stream.decoder, &mut model), &forged), verdict);
    }
}

#[test]
fn at_most_one_damaged_packet_in_ten_thousand_is_accepted() {
    let (generator, mut value) = (&mut Generator::new(3), world(4));
    let (mut stream, mut accepted) = (Stream::resting_at(&value), 0);
    for _ in 0..100 {
        value.0.iter_mut().for_each(|body| body.position[1] += generator.rng.i32(-99..99));
        let (packet, before) = (stream.pack(&value), stream.decoder.clone());
        for _ in 0..1000 {
            let mut damaged = packet.clone();
            generator.damage(&mut damaged);
            if damaged != packet && stream.decoder.unpack(&damaged).is_ok() {
                (accepted, stream.decoder) = (accepted + 1, before.clone());
            }
        }
        stream.expect(&packet, &value);
        stream.acknowledge();
    }
    assert!(accepted <= 10, "{accepted} of 100,000");
}

#[test]
fn a_packet_of_another_stream_is_refused() {
    let mut ours = Stream::resting_at(&[0u32; 2]);
    for other in 1..3000 {
        let packet = Stream::resting_at(&[other, 0]).pack(&[other, 1]);
        assert_eq!(ours.refusal(&packet), BadChecksum);
    }
}

#[test]
fn a_later_version_of_the_format_is_named() {
    let mut stream = Stream::new();
    let mut packet = stream.pack(&7u8);
    packet.truncate(packet.len() - 2);
    packet[0] = 0x82;
    packet.extend(checksum(0xFFFF, &packet));
    let error = stream.decoder.unpack(&packet).unwrap_err();
    assert_eq!(error.kind(), WrongFingerprint);
    assert!(error.to_string().contains("delta format 2,"), "{error}");
}
