//! `stream_id`, which takes the place of a stream's fingerprint and changes nothing else.

use manja_wire::delta::{Decoder, Encoder};
use manja_wire::{ErrorKind, WireFormat};

use crate::check::*;

/// The second release's `Body`, with an id.
#[derive(WireFormat, Debug)]
#[wire(stream_id = 0x0102_0304)]
struct Body {
    #[wire(key)]
    id: u8,
    x: i16,
    #[wire(little_endian)]
    y: u16,
}

/// The second release's `World`, whose stream fingerprint is 0x902D66A3.
#[derive(WireFormat, Debug)]
struct World(#[wire(max_len = 9)] Vec<Body>);

/// The same bytes under other names and with no key.
#[derive(WireFormat, Debug, PartialEq)]
#[wire(stream_id = 0x902D_66A3)]
struct Adopted {
    #[wire(max_len = 9)]
    bodies: Vec<(u8, i16, [u8; 2])>,
}

fn keyframe<T: WireFormat>(value: T) -> Vec<u8> {
    Encoder::new().pack_to_vec(&value).unwrap()
}

#[test]
fn the_plain_bytes_and_the_fingerprint_stay() {
    fingerprint::<Body>(0x029C_537F_5BAA_BD19);
    both_ways(Body { id: 1, x: -5, y: 7 }, "01 FF FB 07 00");
}

#[test]
fn a_keyframe_carries_the_id_of_the_streamed_type_alone() {
    assert_eq!(keyframe(Body { id: 1, x: -5, y: 7 })[..5], bytes("81 01 02 03 04"));
    assert_eq!(keyframe(World(Vec::new()))[..5], bytes("81 90 2D 66 A3"));
}

#[test]
fn an_adopted_fingerprint_opens_the_stream_of_an_earlier_release() {
    let first = bytes("81 90 2D 66 A3 FF FF FE 00 00 02 01 00 64 FF 00 02 FF FB 07 00 7F 21");
    let mut decoder = Decoder::<Adopted>::new();
    let mut next = |packet: &[u8]| decoder.unpack(packet).unwrap().bodies;
    assert_eq!(next(&first), [(1, 100, [255, 0]), (2, -5, [7, 0])]);
    assert_eq!(next(&bytes("7F 80 4E 83")), [(1, 100, [255, 0]), (2, -5, [7, 0])]);
    assert_eq!(next(&bytes("00 D9 02 F4 1A BF 04 00 E9 0C")), [(1, 103, [1, 1]), (2, -5, [7, 0])]);

    let refusal = Decoder::<Body>::new().unpack(&first).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::WrongFingerprint);
}
