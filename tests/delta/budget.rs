//! `packed_bits`, `round_to_wire` and `Profile`.

use std::num::Wrapping;

use manja_wire::{ErrorKind, Profile, WireFormat};

use crate::common::generate::Generator;
use crate::common::wire;
use crate::stream::Stream;

#[test]
fn packed_bits_leaves_out_the_filling() {
    wire!(Mixed(bool, #[wire(max_len = 5, len_bits = 3, bits = 6)] Vec<u8>, #[wire(varint)] u16));
    assert_eq!(Mixed(true, vec![1, 2], 300).packed_bits().unwrap(), 1 + 3 + 12 + 16);
    assert_eq!(Mixed(true, vec![], 0).packed_bits().unwrap(), 1 + 3 + 8);
    assert_eq!(Mixed(true, vec![64], 0).packed_bits().unwrap_err().kind(), ErrorKind::OutOfRange);
}

wire!(Ball(
    #[wire(step = 0.5, bits = 8)]
    f32,
    #[wire(skip)]
    u8
));

#[test]
fn rounding_keeps_skipped_fields_at_every_depth() {
    #[derive(WireFormat, Clone, Debug, PartialEq)]
    #[wire(tag_bits = 8)]
    enum Holder {
        #[wire(tag = 0)]
        One(Box<Ball>, #[wire(skip)] String),
    }
    wire!(All(#[wire(max_len = 3000)] Vec<Ball>, Option<Ball>, [(Ball, u8); 1], Holder));
    let all = |height| {
        let holder = Holder::One(Box::new(Ball(height, 5)), "kept".into());
        All(
            vec![Ball(height, 1), Ball(height, 2)],
            Some(Ball(height, 3)),
            [(Ball(height, 4), 9)],
            holder,
        )
    };
    let mut value = all(1.3);
    value.round_to_wire().unwrap();
    assert_eq!(value, all(1.5));
}

#[test]
fn rounding_keeps_skipped_fields_behind_rules_reserved_bits_and_axes() {
    wire!(All(
        u8,
        #[wire(when = 0 == 1)] Option<Ball>,
        #[wire(byte_len = 0)] Ball,
        #[wire(reserved_before = 8)] Ball,
        Result<Ball, u8>,
        Wrapping<Ball>,
        #[wire(x(little_endian))] [(u16, Ball); 2],
    ));
    let all = |height| {
        let [a, b, c, d, e, f, g] = [1, 2, 3, 4, 5, 6, 7].map(|kept| Ball(height, kept));
        All(1, Some(a), b, c, Ok(d), Wrapping(e), [(1, f), (2, g)])
    };
    let mut value = all(1.3);
    value.round_to_wire().unwrap();
    assert_eq!(value, all(1.5));
}

#[test]
fn rounding_gives_what_the_other_end_sees_or_changes_nothing() {
    let generator = &mut Generator::new(5);
    for _ in 0..200 {
        let (mut envelope, bytes) = generator.envelope();
        envelope.packet.received_at = 77;
        envelope.round_to_wire().unwrap();
        assert_eq!(std::mem::take(&mut envelope.packet.received_at), 77);
        assert_eq!(envelope, WireFormat::unpack(&bytes).unwrap());
    }
    let mut pair = (Ball(1.3, 1), Ball(999.0, 2));
    assert_eq!(pair.round_to_wire().unwrap_err().kind(), ErrorKind::OutOfRange);
    assert_eq!(pair, (Ball(1.3, 1), Ball(999.0, 2)));
}

#[test]
fn a_profile_puts_the_costliest_field_first_beside_its_range() {
    #[derive(WireFormat)]
    struct Kite {
        #[wire(range = 0..=200)]
        tension: u8,
        #[wire(range = -500..=500, step = 0.25, bits = 16)]
        height: f32,
    }
    let (mut profile, mut stream, mut bytes) = (Profile::new(), Stream::new(), 0);
    assert_eq!(profile.to_string(), "Kite: 0 values\n");
    for tick in 0..50 {
        let kite = Kite { tension: 9, height: (tick * tick % 41) as f32 - 2.5 };
        profile.record(&kite).unwrap();
        bytes += stream.round_trip(&kite);
    }
    let text = profile.to_string();
    assert!(profile.record(&Kite { tension: 201, height: 0.0 }).is_err());
    assert_eq!(profile.to_string(), text);

    let mean = bytes as f64 / 50.0;
    let head = format!("Kite: 50 values, on average 3.0 bytes plain and {mean:.1} as deltas");
    assert_eq!(text.lines().next().unwrap(), head);
    let rows: Vec<Vec<_>> = text.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows[2][..3], ["height", "16.0", "67%"]);
    assert_eq!(rows[2][5..], ["-2.5..=37.5", "-500.0..=500.0"]);
    assert_eq!(rows[3], ["tension", "8.0", "33%", "0.2", "0%", "9..=9", "0..=200"]);
}

#[test]
fn a_profile_accounts_for_every_plain_bit_of_any_type() {
    let (generator, mut profile) = (&mut Generator::new(9), Profile::new());
    let mut bits = 0;
    for _ in 0..10 {
        let (packet, bytes) = generator.packet();
        profile.record(&packet).unwrap();
        bits += 8 * bytes.len();
    }
    let text = profile.to_string();
    let plain = |line: &str| line.split_whitespace().find_map(|cell| cell.parse::<f64>().ok());
    let sum: f64 = text.lines().skip(2).map(|line| plain(line).unwrap()).sum();
    assert_eq!((10.0 * sum).round() as usize, bits, "{text}");
}

#[test]
fn a_profile_charges_the_plain_end_of_a_delta_to_its_own_fields() {
    wire!(Noisy([u8; 3], [u8; 60], u64));
    let (mut rng, mut profile, mut stream) =
        (fastrand::Rng::with_seed(3), Profile::new(), Stream::new());
    let mut noise = || Noisy([0; 3], std::array::from_fn(|_| rng.u8(..)), rng.u64(..));
    let lens = [noise(), noise()].map(|value| {
        profile.record(&value).unwrap();
        stream.round_trip(&value)
    });
    assert!(lens[1] < lens[0], "the second packet is a delta");
    let text = profile.to_string();
    let delta_bits = |field| {
        let row = text.lines().find(|line| line.starts_with(field)).unwrap();
        row.split_whitespace().nth(3).unwrap()
    };
    assert_eq!([delta_bits("0[]"), delta_bits("2")], ["12.0", "64.0"], "{text}");
}
