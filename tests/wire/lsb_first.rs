//! `lsb_first`.

use manja_wire::checksum::INTERNET;
use manja_wire::{ErrorKind::*, WireFormat};

use crate::common::filled::{Drive, Low, low};
use crate::common::*;

wire!(Pair(#[wire(bits = 3)] u8, #[wire(bits = 13)] u16) lsb_first);

#[test]
fn fields_fill_from_the_lowest_bit() {
    both_ways(Pair(5, 1000), "45 1F");
    assert_eq!(pack_refused(Pair(5, 9000), OutOfRange).bit_offset(), 3);
    assert_eq!(unpack_refused::<Pair>("45", UnexpectedEnd).needed(), Some(1));
    assert!(Pair::LAYOUT.diagram().to_string().contains("from its lowest bit up"));
    assert!(Pair::explain(&[0x45, 0x1F]).to_string().contains("1000"));
}

#[test]
fn its_bytes_are_sent_as_any_others_at_any_bit() {
    wire!(Shifted(
        #[wire(bits = 4)]
        u8,
        [Pair; 2]
    ));
    both_ways(Shifted(0xA, [Pair(5, 1000), Pair(1, 0)]), "A4 51 F0 10 00");
}

/// Appends each number to one long little-endian number.
fn model(numbers: &[(u64, u32)]) -> Vec<u8> {
    let bits: Vec<u8> = numbers
        .iter()
        .flat_map(|&(number, width)| (0..width).map(move |bit| (number >> bit & 1) as u8))
        .collect();
    bits.chunks(8).map(|byte| byte.iter().rfold(0, |all, bit| all << 1 | bit)).collect()
}

#[test]
fn every_kind_of_field_takes_its_place() {
    let numbers = [
        (b'L'.into(), 8),
        (-3i64 as u64, 3),
        (1, 11),
        (2047, 11),
        (992, 11),
        (2, 2),
        (0, 2),
        (0xF412, 16),
        (1, 1),
        (1025, 11),
        (0x0123_4567_89AB_CDEF, 64),
        (-7i64 as u64, 9),
        (3 << 21, 23),
        (1.5f32.to_bits().into(), 32),
        (0, 4),
        (0x0102_00C0, 32),
        (0x0102, 16),
        (1 | 17 << 3, 8),
        (1 << 9, 16),
        (b'a'.into(), 16),
        (u64::from_le_bytes(*b"12345678"), 64),
        (b'9'.into(), 8),
        (5, 3),
    ];
    let mut bytes = model(&numbers);
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    assert_bytes(&low(), &bytes);

    *bytes.iter_mut().rfind(|byte| **byte != 0).unwrap() |= 0x80;
    assert_eq!(Low::unpack(&bytes).unwrap_err().kind(), ReservedBits);
}

#[test]
fn numbers_of_any_width_at_any_offset_agree_with_the_model() {
    wire!(Wide(bool, u64, #[wire(bits = 63)] [u64; 9], #[wire(bits = 7)] u8, u32, bool) lsb_first);
    let mut rng = fastrand::Rng::with_seed(24);
    for _ in 0..200 {
        let value = Wide(
            rng.bool(),
            rng.u64(..),
            [(); 9].map(|()| rng.u64(..) >> 1),
            rng.u8(..128),
            rng.u32(..),
            rng.bool(),
        );
        let mut numbers = vec![(value.0.into(), 1), (value.1, 64)];
        numbers.extend(value.2.map(|number| (number, 63)));
        numbers.extend([(value.3.into(), 7), (value.4.into(), 32), (value.5.into(), 1)]);
        assert_bytes(&value, &model(&numbers));
    }
}

#[test]
fn a_refusal_names_the_field_and_counts_bits_from_the_lowest() {
    wire!(Modes(#[wire(bits = 4)] u8, [Drive; 2]) lsb_first);
    assert_eq!(
        unpack_refused::<Modes>("C0", UnknownTag).to_string(),
        "Modes.1[1]: the tag 3 is none of 0, 1, 2 (byte 0, bit 6)"
    );
}

#[test]
fn a_checksum_in_it_sums_the_bytes_as_sent_and_has_its_low_byte_first() {
    wire!(Summed(#[wire(bits = 3)] u8, #[wire(bits = 13)] u16, #[wire(checksum = INTERNET)] u16) lsb_first);
    // RFC 1071, section 2 (B): the bytes are the same in either order of the words.
    packs_to(Summed(5, 1000, 0), "45 1F BA E0");
    unpacks_to("45 1F BA E0", Summed(5, 1000, 0xE0BA));
    unpack_refused::<Summed>("45 1F E0 BA", BadChecksum);

    wire!(Little(u16, #[wire(checksum = INTERNET)] u16) little_endian);
    packs_to(Little(0x1F45, 0), "45 1F BA E0");
    unpacks_to("45 1F BA E0", Little(0x1F45, 0xE0BA));

    wire!(Outer(#[wire(bits = 4)] [u8; 2], Summed) lsb_first);
    packs_to(Outer([1, 2], Summed(5, 1000, 0)), "21 45 1F BA E0");
    unpack_refused::<Outer>("21 45 1F E0 BA", BadChecksum);
}

#[test]
fn it_counts_in_the_fingerprint_but_a_needless_little_endian_does_not() {
    wire!(High(
        #[wire(bits = 3)]
        u8,
        #[wire(bits = 13)]
        u16
    ));
    wire!(Both(#[wire(bits = 3)] u8, #[wire(bits = 13)] u16) lsb_first, little_endian);
    assert_ne!(Pair::FINGERPRINT, High::FINGERPRINT);
    assert_eq!(Pair::FINGERPRINT, Both::FINGERPRINT);
    both_ways(Both(5, 1000), "45 1F");
}
