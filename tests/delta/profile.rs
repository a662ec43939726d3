//! `Profile`, which says what each field costs.

use manja_wire::{Profile, WireFormat};

use crate::common::generate::Generator;
use crate::common::wire;
use crate::stream::Stream;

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
