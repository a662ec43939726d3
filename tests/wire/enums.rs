//! Tags, variants with fields, and the `other` variant.

use manja_wire::ErrorKind::*;
use manja_wire::WireFormat;

use crate::common::*;

#[test]
fn the_discriminant_is_sent_and_not_the_position() {
    #[derive(WireFormat, Debug, PartialEq)]
    #[repr(u8)]
    enum Written {
        A = 2,
        B = !0,
        C = b'c',
        #[wire(tag = 7)]
        D = Self::A as u8 + 1,
    }
    both_ways(Written::A, "02");
    both_ways(Written::B, "FF");
    both_ways(Written::C, "63");
    both_ways(Written::D, "07");
    unpack_refused::<Written>("00", UnknownTag);
    unpack_refused::<Written>("03", UnknownTag);
}

#[test]
fn other_keeps_unlisted_tags_in_the_tags_own_width() {
    #[derive(WireFormat, Debug, PartialEq)]
    #[wire(tag_bits = 16)]
    enum Open {
        #[wire(other, size = 2)]
        Unknown(u32),
        #[wire(tag = 0)]
        A,
    }
    assert_eq!(Open::SIZE, 2);
    both_ways(Open::A, "00 00");
    both_ways(Open::Unknown(1), "00 01");
    both_ways(Open::Unknown(0xFFFF), "FF FF");
    assert_eq!(
        pack_refused(Open::Unknown(0), OutOfRange).to_string(),
        "Open: the tag 0 belongs to `A`, so the `other` variant cannot hold it (byte 0)"
    );
    assert_eq!(
        pack_refused(Open::Unknown(0x1_0000), OutOfRange).to_string(),
        "Open: the tag 65536 is outside 0..=65535 (byte 0)"
    );
}

#[test]
fn magic_then_tag_then_fields() {
    #[derive(WireFormat, Debug, PartialEq)]
    #[wire(magic = b"E", tag_bits = 16, little_endian)]
    enum Event {
        #[wire(tag = 0x0102, size = 3)]
        Unit,
        #[wire(tag = 2, size = 6)]
        Tuple(u16, #[wire(skip)] u8, u8),
        #[wire(tag = 3)]
        Named {
            #[wire(varint)]
            count: u32,
        },
    }
    both_ways(Event::Unit, "45 02 01");
    both_ways(Event::Tuple(1, 0, 9), "45 02 00 01 00 09");
    both_ways(Event::Named { count: 128 }, "45 03 00 80 01");
    assert_eq!((Event::MIN_SIZE, Event::MAX_SIZE), (3, 8));
    assert_eq!(
        unpack_refused::<Event>("45 09 00", UnknownTag).to_string(),
        "Event: the tag 9 is none of 258, 2, 3 (byte 1)"
    );
}

#[test]
fn narrow_tags_nest_without_gaps_and_wide_ones_keep_every_bit() {
    #[derive(WireFormat, Debug, PartialEq)]
    #[wire(tag_bits = 2)]
    enum Team {
        Red = 1,
        Blue = 2,
    }
    both_ways([Team::Red, Team::Blue, Team::Red], "64");

    #[derive(WireFormat, Debug, PartialEq)]
    #[repr(u64)]
    enum Wide {
        Last = u64::MAX,
    }
    both_ways(Wide::Last, "FF FF FF FF FF FF FF FF");
}

#[test]
fn variants_of_one_length_make_a_fixed_size_type() {
    #[derive(WireFormat, Debug, PartialEq)]
    #[wire(tag_bits = 1, size = 1)]
    enum Either {
        #[wire(tag = 0)]
        Number(#[wire(bits = 7)] u8),
        #[wire(tag = 1)]
        Flag(#[wire(reserved_before = 6)] bool),
    }
    let bytes: [u8; 1] = Either::Flag(true).pack().unwrap();
    assert_eq!(bytes, [0x81]);
    both_ways([Either::Number(5), Either::Flag(false)], "05 80");
}
