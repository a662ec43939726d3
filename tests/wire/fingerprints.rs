//! What moves a fingerprint, what does not, and its value by the specification.

use std::collections::HashMap;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::num::{NonZeroU8, Wrapping};

use arrayvec::{ArrayString, ArrayVec};
use manja_wire::WireFormat;

use crate::common::deep::{Buttons, Weapon, ZeroEnded};
use crate::common::kite::*;
use crate::common::wire;

/// Each declaration's text and fingerprint.
macro_rules! fingerprints {
    ($($(#[$($attributes:tt)*])* $kind:ident $body:tt)*) => {
        [$((stringify!($(#[$($attributes)*])* $kind $body), fingerprints!(@ $(#[$($attributes)*])* $kind $body))),*]
    };
    (@ $(#[$attributes:meta])* tuple $body:tt) => {{
        #[derive(WireFormat)] #[wire(bit_packed)] $(#[$attributes])* struct Declared $body;
        Declared::FINGERPRINT
    }};
    (@ $(#[$attributes:meta])* $kind:ident $body:tt) => {{
        #[derive(WireFormat)] #[wire(bit_packed)] $(#[$attributes])* $kind Declared $body
        Declared::FINGERPRINT
    }};
}

#[test]
fn every_change_to_the_wire_moves_it() {
    let all = fingerprints! {
        tuple(u8) tuple(i8) tuple(u16) tuple(u32) tuple(u128) tuple(i128) tuple(char) tuple(NonZeroU8) tuple(bool)
        tuple(f32) tuple(f64) tuple(Ipv4Addr) tuple(Ipv6Addr) tuple(u8, u16) tuple(u16, u8) tuple((u8, u16))
        tuple(#[wire(bits = 1)] u8)
        tuple(#[wire(bits = 8)] bool)
        tuple(#[wire(range = 0..=254)] u8)
        tuple(#[wire(range = 1..=255)] u8)
        tuple(#[wire(range = 1..=255, offset)] u8)
        tuple(#[wire(varint)] u16)
        tuple(#[wire(varint, range = 0..=9)] u16)
        tuple(#[wire(varint, range = 0..=9)] i16)
        tuple(#[wire(little_endian)] u16)
        tuple(#[wire(bitflags)] Buttons)
        tuple(#[wire(bitflags, bits = 8)] Buttons)
        #[wire(ignore_reserved)] tuple(#[wire(bitflags)] Buttons)
        tuple(#[wire(non_finite)] f32)
        tuple(#[wire(little_endian)] f32)
        tuple(#[wire(range = 0..=1)] f32)
        tuple(#[wire(range = 0..=2)] f32)
        tuple(#[wire(range = -1..=1)] f32)
        tuple(#[wire(step = 0.1, bits = 8)] f32)
        tuple(#[wire(step = 0.1, bits = 8)] f64)
        tuple(#[wire(step = 0.1, bits = 9)] f32)
        tuple(#[wire(step = 0.2, bits = 8)] f32)
        tuple(#[wire(step = 0.3, bits = 8)] f32)
        tuple(#[wire(step = 0.1, bits = 8, signed)] f32)
        tuple(#[wire(step = 1 / 256, bits = 8)] f32)
        tuple(#[wire(angle = turns, bits = 8)] f32)
        tuple(#[wire(angle = degrees, bits = 8)] f32)
        tuple(#[wire(angle = degrees, bits = 8, signed)] f32)
        tuple(#[wire(quaternion = 9)] [f32; 4])
        tuple(#[wire(quaternion = 10)] [f32; 4])
        tuple([u8; 2]) tuple([u8; 3]) tuple(Option<u8>) tuple([Option<u8>; 2]) tuple(Option<[u8; 2]>)
        tuple(#[wire(max_len = 4)] Vec<u8>)
        tuple(#[wire(max_len = 4)] Vec<i8>)
        tuple(#[wire(max_len = 5)] Vec<u8>)
        tuple(#[wire(max_len = 4)] String)
        tuple(#[wire(max_len = 4, until_end)] Vec<u8>)
        tuple(#[wire(max_len = 4, len_bits = 16)] Vec<u8>)
        tuple(#[wire(max_len = 4, len_bits = 16, little_endian)] Vec<u8>)
        tuple(#[wire(with = ZeroEnded)] String)
        tuple(#[wire(reserved_before = 1)] u8)
        tuple(#[wire(reserved_after = 1)] u8)
        #[wire(ignore_reserved)] tuple(#[wire(reserved_after = 1)] u8)
        #[wire(pad_to_byte)] tuple(bool)
        #[wire(pad_to_byte, ignore_reserved)] tuple(bool)
        #[wire(magic = b"A")] tuple(u8)
        #[wire(magic = b"B")] tuple(u8)
        struct { ab: u8, c: u8 }
        struct { a: u8, bc: u8 }
        struct { c: u8, ab: u8 }
        #[wire(flags, size = 1)] tuple(#[wire(bit = 0)] bool, #[wire(bit = 1)] bool)
        #[wire(flags, size = 1)] tuple(#[wire(bit = 1)] bool, #[wire(bit = 0)] bool)
        #[wire(flags, size = 2)] tuple(#[wire(bit = 0)] bool, #[wire(bit = 1)] bool)
        #[wire(flags, size = 2, little_endian)] tuple(#[wire(bit = 0)] bool, #[wire(bit = 1)] bool)
        #[wire(flags, size = 2, ignore_reserved)] tuple(#[wire(bit = 0)] bool, #[wire(bit = 1)] bool)
        #[repr(u8)] enum { A = 0, B = 1 }
        #[repr(u8)] enum { A = 1, B = 0 }
        #[repr(u8)] enum { A = 0, C = 1 }
        #[repr(u8)] enum { A = 0, B = 1, C = 2 }
        #[repr(u8)] enum { A = 0, B(u8) = 1 }
        #[repr(u8)] enum { A(u8) = 0, B = 1 }
        #[repr(u8)] enum { A = 0, B = 1, #[wire(other)] C(u8) }
        #[repr(u8)] enum { A = 0, B = 1, #[wire(other)] D(u8) }
        #[repr(u16)] enum { A = 0, B = 1 }
        #[repr(u16)] #[wire(little_endian)] enum { A = 0, B = 1 }
    };
    let mut seen = HashMap::new();
    for (declaration, fingerprint) in all {
        assert_eq!(seen.insert(fingerprint, declaration), None, "{declaration}");
    }
}

#[test]
#[expect(dead_code, reason = "the skipped fields are never read")]
fn what_is_not_on_the_wire_leaves_it() {
    fn fine<T>(_: &T) -> Result<(), &'static str> {
        Ok(())
    }
    wire!(OneName(u8));
    wire!(AnotherName(u8));
    let groups: [&[_]; 9] = [
        &fingerprints! { tuple(#[wire(range = -1.0..=0.0)] f32) tuple(#[wire(range = -1.0..=-0.0)] f32) },
        &fingerprints! { #[wire(extensible = 31)] tuple(u8) #[wire(extensible = 31, little_endian)] tuple(u8) },
        &fingerprints! { tuple(OneName) tuple(AnotherName) tuple((u8,)) },
        &fingerprints! {
            tuple(u8) tuple(Box<u8>) tuple(Wrapping<u8>) tuple(#[wire(skip)] u64, u8) tuple(#[wire(via = u8)] usize)
            tuple(#[wire(bits = 8, clamp)] u32)
            #[wire(size = 1, validate = fine, little_endian, pad_to_byte, ignore_reserved)] tuple(#[wire(reserved_before = 0)] u8)
        },
        &fingerprints! { tuple(#[wire(max_len = 4)] Vec<u8>) tuple(ArrayVec<u8, 4>) tuple(#[wire(max_len = 4)] heapless::Vec<u8, 9>) },
        &fingerprints! { struct { name: ArrayString<4> } struct { #[wire(rename = "name", max_len = 4)] title: String } },
        &fingerprints! { tuple(#[wire(step = 0.1, bits = 8)] [f32; 2]) tuple(#[wire(step = 0.1f32, range = 0..=25.5, clamp)] glam::Vec2) },
        &fingerprints! { #[repr(u8)] enum { A = 0, B(u8) = 1 } #[wire(tag_bits = 8)] enum { #[wire(tag = 1)] B(u8), #[wire(tag = 0)] A } },
        &fingerprints! {
            #[wire(flags, size = 1)] struct { #[wire(bit = 0)] a: bool, #[wire(bit = 1)] b: bool }
            #[wire(flags, bits = 8)] struct { #[wire(bit = 1)] b: bool, #[wire(bit = 0)] a: bool }
        },
    ];
    for group in groups {
        group.iter().for_each(|(declaration, fingerprint)| {
            assert_eq!(*fingerprint, group[0].1, "{declaration}")
        });
    }
}

/// `H` of `docs/wire-format.md`, over runs of words.
fn h(runs: &[&[u64]]) -> u64 {
    runs.concat().into_iter().fold(0x6D61_6E6A_6177_6972, |state, word| {
        let product = u128::from(state ^ word) * 0x9E37_79B9_7F4A_7C15;
        (product % (1 << 64)) as u64 ^ (product / (1 << 64)) as u64
    })
}

fn text(text: &str) -> Vec<u64> {
    [text.len() as u64].into_iter().chain(text.bytes().map(u64::from)).collect()
}

fn unsigned(meaning: u64, width: u64, greatest: u64) -> u64 {
    h(&[&[1, meaning, width, 0, 0, 0, 0], &[0, 0, 0, 0, 0, greatest, 0, 0]])
}

fn structure(magic: &str, fields: &[(&str, u64)]) -> u64 {
    let words: Vec<_> =
        fields.iter().flat_map(|&(name, node)| [text(name), vec![node]].concat()).collect();
    h(&[&[11], &text(magic), &[0, 0, 0, fields.len() as u64], &words])
}

// Golden: these values hold in every release.

#[test]
fn the_kite_and_the_header_follow_the_specification() {
    let [byte, short] = [unsigned(0, 8, 255), unsigned(0, 16, 65535)];
    let flag = |bit, name| h(&[&[bit], &text(name), &[unsigned(2, 1, 1), 0]]);
    let flags = h(&[&[
        11,
        0,
        0,
        0,
        1,
        8,
        0,
        flag(0, "pulling").wrapping_add(flag(1, "cut")).wrapping_add(flag(2, "boosting")),
    ]]);
    let tenths = h(&[&[3, 32, 10f64.to_bits(), 1f64.to_bits(), 0, short]]);
    let heading = h(&[&[3, 32, 256f64.to_bits(), 360f64.to_bits(), 1, byte]]);
    let kite = structure(
        "",
        &[
            ("id", unsigned(0, 8, 15)),
            ("x", tenths),
            ("y", tenths),
            ("heading", heading),
            ("tension", byte),
            ("flags", flags),
        ],
    );
    let header = structure(
        "MA",
        &[("sequence", short), ("ack", short), ("ack_bits", unsigned(0, 32, 0xFFFF_FFFF))],
    );
    assert_eq!([kite, header], [0xBB4D_0370_E7A8_D2E4, 0x932A_7307_9E72_C7B7]);
    assert_eq!([Kite::FINGERPRINT, Header::FINGERPRINT], [kite, header]);
}

#[test]
fn every_other_node_follows_the_specification() {
    #[derive(WireFormat)]
    #[wire(pad_to_byte, ignore_reserved)]
    struct Rest(
        #[wire(varint, range = -2..=5)] i16,
        #[wire(range = -0.0..=0.1, little_endian)] f32,
        #[wire(quaternion = 9)] Option<[f32; 4]>,
        #[wire(reserved_after = 3)] [Ipv4Addr; 2],
        #[wire(bitflags, bits = 3)] Buttons,
        #[wire(with = ZeroEnded)] String,
        Weapon,
        #[wire(max_len = 7)] String,
    );
    let variant = |tag, name| h(&[&[tag], &text(name), &[0, 0]]);
    let nodes = [
        h(&[&[1, 0, 16, 1, 1, 0, 0], &[0, 0, !0, !1, 0, 5, 0, 0]]),
        h(&[&[2, 32, 1, 0, 0, f64::from(0.1f32).to_bits()]]),
        h(&[&[7, h(&[&[4, 9]])]]),
        h(&[&[9, 0, 3, 1, h(&[&[6, 2, h(&[&[5, 4]])]])]]),
        h(&[&[1, 4, 3, 0, 0, 0, 1], &[0, 0, 0, 0, 0, 7, 0, 5]]),
        h(&[&[10], &text("zero-ended text"), &[8, 128, 1]]),
        h(&[
            &[11, 0, 0, 0, 2, 3, 0, variant(5, "Line").wrapping_add(variant(1, "Blade"))],
            &text("Unknown"),
        ]),
        h(&[&[8, 1, 7, 8, 0, unsigned(0, 8, 255)]]),
    ];
    let fields: Vec<_> = (0..).zip(nodes).flat_map(|(place, node)| [0, place, node]).collect();
    assert_eq!(Rest::FINGERPRINT, h(&[&[11, 0, 1, 1, 0, 8], &fields]));
}
