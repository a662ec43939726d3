//! Integers, bools, flag words and reserved bits.

use manja_wire::ErrorKind::*;
use manja_wire::WireFormat;

use crate::common::kite::*;
use crate::common::model::Bits;
use crate::common::*;

#[test]
fn narrow_signed_numbers_are_sign_extended() {
    wire!(Nibble(
        #[wire(bits = 4)]
        i8
    ));
    both_ways(Nibble(-1), "F0");
    wire!(Ten(
        #[wire(bits = 10, reserved_before = 6)]
        i16
    ));
    both_ways(Ten(-2), "03 FE");
    both_ways(Ten(511), "01 FF");
    both_ways(Ten(-512), "02 00");
    pack_refused(Ten(512), OutOfRange);
    pack_refused(Ten(-513), OutOfRange);
}

#[test]
fn a_negative_stays_out_of_its_neighbours() {
    wire!(Before(
        #[wire(bits = 12)]
        i16,
        #[wire(bits = 4)]
        u8
    ));
    both_ways(Before(-1, 0), "FF F0");
    wire!(After(
        #[wire(bits = 4)]
        u8,
        #[wire(bits = 12)]
        i16
    ));
    both_ways(After(0, -1), "0F FF");
}

#[test]
fn nothing_is_cut_silently() {
    wire!(Nibble(
        #[wire(bits = 4)]
        u8
    ));
    pack_refused(Nibble(16), OutOfRange);
}

#[test]
fn odd_widths_cross_bytes() {
    wire!(Odd(
        #[wire(bits = 20)]
        u32,
        #[wire(bits = 12)]
        u16
    ));
    both_ways(Odd(0xABC, 0xDEF), "00 AB CD EF");
}

/// The offset is a list's length, so it varies at run time.
#[derive(WireFormat, Debug, PartialEq)]
#[wire(bit_packed)]
struct Shifted<const WIDTH: u32> {
    #[wire(max_len = 70)]
    lead: Vec<bool>,
    #[wire(bits = WIDTH)]
    unsigned: u64,
    #[wire(bits = WIDTH)]
    signed: i64,
}

fn every_offset<const WIDTH: u32>() {
    let (most, top) = (u64::MAX >> (64 - WIDTH), i64::MAX >> (64 - WIDTH));
    for offset in 0..=70u8 {
        for (unsigned, signed) in [(0, !top), (most, top), (most / 3, -1)] {
            let mut bits = Bits::default();
            bits.put(offset, 8).put(-1, offset.into()).put(unsigned, WIDTH).put(signed, WIDTH);
            assert_bytes(
                &Shifted::<WIDTH> { lead: vec![true; offset.into()], unsigned, signed },
                &bits.bytes(),
            );
        }
    }
    if WIDTH < 64 {
        for (unsigned, signed) in [(most + 1, 0), (0, top + 1), (0, !top - 1)] {
            pack_refused(Shifted::<WIDTH> { lead: Vec::new(), unsigned, signed }, OutOfRange);
        }
    }
}

#[test]
fn every_width_at_every_offset() {
    macro_rules! widths {
        ($($eights:literal)*) => { $(widths!($eights: 1 2 3 4 5 6 7 8);)* };
        ($eights:literal: $($ones:literal)*) => { $(every_offset::<{ 8 * $eights + $ones }>();)* };
    }
    widths!(0 1 2 3 4 5 6 7);
}

#[test]
fn a_range_only_checks_unless_it_has_an_offset() {
    wire!(Checked(
        #[wire(range = 20..=65535)]
        u16
    ));
    both_ways(Checked(60), "00 3C");
    pack_refused(Checked(19), OutOfRange);
    unpack_refused::<Checked>("00 13", OutOfRange);
    wire!(Offset(
        #[wire(range = 20..=65535, offset)]
        u16
    ));
    both_ways(Offset(60), "00 28");
    unpack_refused::<Offset>("FF EC", OutOfRange);
    wire!(Full(
        #[wire(range = i64::MIN..=i64::MAX, offset)]
        i64
    ));
    both_ways(Full(-1), "7F FF FF FF FF FF FF FF");
    wire!(Far(
        #[wire(range = (1 << 100)..=(1 << 100) + 3, offset)]
        u128
    ));
    both_ways(Far((1 << 100) + 2), "80");
}

#[test]
fn a_range_takes_the_fewest_bits_that_hold_its_ends() {
    macro_rules! widths {
        ($([$($attributes:tt)*] => $bits:literal,)*) => {$({
            wire!(Ranged(#[wire($($attributes)*)] i32));
            assert_eq!(Ranged::MAX_BITS, $bits, stringify!($($attributes)*));
        })*};
    }
    widths! {
        [range = 0..=0] => 0,
        [range = 5..=5] => 3,
        [range = 0..16] => 4,
        [range = 0..=16] => 5,
        [range = -1..=0] => 1,
        [range = -1..=1] => 2,
        [range = -8..=7] => 4,
        [range = -9..=-5] => 5,
        [range = -8..=8] => 5,
        [range = 1000..=1003, offset] => 2,
        [range = 0..=7 / 2] => 2,
    }
}

#[test]
fn a_signed_type_with_no_negative_in_range_is_unsigned() {
    wire!(Percent(
        #[wire(range = 0..=255, bits = 8)]
        i16
    ));
    both_ways(Percent(255), "FF");
}

#[test]
fn clamp_saturates_when_packing_only() {
    wire!(Clamped(
        #[wire(range = -3..=9, bits = 8, clamp)]
        i32
    ));
    packs_to(Clamped(i32::MIN), "FD");
    packs_to(Clamped(10), "09");
    unpack_refused::<Clamped>("0A", OutOfRange);
    wire!(Huge(
        #[wire(range = 1..=9, bits = 8, clamp)]
        u128
    ));
    packs_to(Huge(u128::MAX), "09");
    packs_to(Huge(0), "01");
}

#[test]
fn a_bool_in_more_bits_is_still_zero_or_one() {
    wire!(Byte(
        #[wire(bits = 8)]
        bool
    ));
    both_ways(Byte(true), "01");
    unpack_refused::<Byte>("02", OutOfRange);
    both_ways(true, "80");
    unpack_refused::<bool>("81", ReservedBits);
}

#[test]
fn flag_bits_count_from_the_least_significant() {
    both_ways(KITE.flags, "05");
    unpack_refused::<KiteFlags>("08", ReservedBits);
}

#[test]
fn a_flag_word_holds_any_fixed_size_field() {
    wire!(Pair(
        #[wire(bits = 2)]
        u8,
        bool
    ));
    wire!(Word(#[wire(bit = 63)] bool, #[wire(bit = 0, bits = 4)] i8, #[wire(bit = 32)] Pair, #[wire(bit = 8)] [bool; 2]) flags, size = 8);
    both_ways(Word(true, -2, Pair(2, true), [true, false]), "80 00 00 05 00 00 02 0E");
    wire!(Narrow(#[wire(bit = 2)] bool) flags, bits = 3);
    both_ways([Narrow(true), Narrow(true)], "90");
    wire!(Marked(#[wire(bit = 0)] bool) flags, size = 2, magic = b"F");
    both_ways(Marked(true), "46 01");
}

#[test]
fn reserved_bits_are_zero_unless_the_type_ignores_them() {
    wire!(Strict(
        #[wire(reserved_before = 3, reserved_after = 68)]
        bool
    ));
    both_ways(Strict(true), "10 00 00 00 00 00 00 00 00");
    unpack_refused::<Strict>("30 00 00 00 00 00 00 00 00", ReservedBits);
    unpack_refused::<Strict>("10 00 00 00 00 00 00 00 01", ReservedBits);

    wire!(Lenient(#[wire(reserved_before = 3)] bool, KiteFlags) ignore_reserved);
    unpacks_to("F0 50", Lenient(true, KITE.flags));
    unpack_refused::<Lenient>("F8 50", ReservedBits);
    unpack_refused::<Lenient>("F0 51", ReservedBits);
    wire!(Flags(#[wire(bit = 1)] bool) flags, size = 1, ignore_reserved);
    unpacks_to("FD", Flags(false));
}

#[test]
fn pad_to_byte_counts_from_the_value_and_not_the_packet() {
    wire!(Padded(Option<u8>) pad_to_byte);
    both_ways((true, Padded(None), Padded(Some(0xFF)), true), "80 7F C0 40");
    assert_eq!((Padded::MIN_BITS, Padded::MAX_BITS), (8, 16));
    unpack_refused::<Padded>("01", ReservedBits);
    wire!(Lenient(bool) pad_to_byte, ignore_reserved);
    unpacks_to("FF", Lenient(true));
}

#[test]
fn bytes_are_reversed_off_a_byte_boundary_too() {
    wire!(Reversed(
        bool,
        #[wire(bits = 24, little_endian, reserved_after = 7)]
        u32
    ));
    both_ways(Reversed(true, 255), "FF 80 00 00");
}

#[test]
fn little_endian_reverses_each_number_once() {
    wire!(Twice(#[wire(little_endian)] u16, Header, #[wire(varint)] u16, (u16, [char; 1]), #[wire(step = 1, bits = 16)] f32, #[wire(bits = 16)] bool) little_endian, magic = b"LE");
    both_ways(
        Twice(1, HEADER, 300, (2, ['A']), 3.0, true),
        &format!("4C 45 01 00 {HEADER_BYTES} AC 02 02 00 41 00 00 00 03 00 01 00"),
    );
    wire!(Word(#[wire(bit = 8)] u16) flags, size = 4, little_endian);
    both_ways(Word(0x1234), "00 34 12 00");
}

#[test]
fn varints_are_bounded_by_their_type() {
    wire!(Small(
        #[wire(varint)]
        u8,
        #[wire(skip)]
        u64
    ));
    both_ways(Small(200, 0), "C8 01");
    assert_eq!((Small::MIN_SIZE, Small::MAX_SIZE), (1, 2));

    wire!(Short(
        #[wire(varint)]
        u16
    ));
    both_ways(Short(65535), "FF FF 03");
    both_ways(Short(0), "00");
    for overflowing in ["FF FF 04", "FF FF 83 00", "80 00", "80 80 00"] {
        unpack_refused::<Short>(overflowing, OutOfRange);
    }
    unpack_refused::<Short>("80", UnexpectedEnd);

    wire!(Long(
        #[wire(varint)]
        i64
    ));
    both_ways(Long(-1), "01");
    both_ways(Long(64), "80 01");
    both_ways(Long(i64::MIN), "FF FF FF FF FF FF FF FF FF 01");
    unpack_refused::<Long>("FF FF FF FF FF FF FF FF FF 02", OutOfRange);

    wire!(Ranged(
        #[wire(varint, range = 0..=9)]
        i32
    ));
    both_ways(Ranged(9), "12");
    unpack_refused::<Ranged>("14", OutOfRange);
    assert_eq!(Ranged::MAX_SIZE, 5);
    wire!(Clamped(
        #[wire(varint, range = 0..=9, clamp)]
        u32
    ));
    packs_to(Clamped(300), "09");
}
