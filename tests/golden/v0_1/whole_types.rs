//! Types that combine many attributes, such as the kite.

use std::marker::PhantomData;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::num::{NonZeroI16, Wrapping};

use manja_wire::WireFormat;

use crate::check::*;

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(size = 8)]
struct Kite {
    #[wire(range = 0..=15, bits = 8)]
    id: u8,
    #[wire(step = 0.1, bits = 16)]
    x: f32,
    #[wire(step = 0.1, bits = 16)]
    y: f32,
    #[wire(angle = degrees, bits = 8)]
    heading: f32,
    tension: u8,
    flags: KiteFlags,
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(flags, size = 1)]
struct KiteFlags {
    #[wire(bit = 0)]
    pulling: bool,
    #[wire(bit = 1)]
    cut: bool,
    #[wire(bit = 2)]
    boosting: bool,
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(magic = b"MA", size = 10)]
struct Header {
    sequence: u16,
    ack: u16,
    ack_bits: u32,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(magic = b"DEEP\"*/\\\0\xFF", max_size = 1200, crate = manja_wire)]
struct Packet {
    #[wire(rename = "seq")]
    sequence: Wrapping<u16>,
    #[wire(reserved_before = 7)]
    session: Option<u32>,
    #[wire(skip)]
    received_at: u64,
    #[wire(max_len = 4, until_end)]
    messages: Vec<Message>,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(tag_bits = 8, pad_to_byte)]
enum Message {
    #[wire(tag = 0, size = 1)]
    Ping,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(bit_packed)]
struct Numbers {
    #[wire(bits = 5)]
    narrow: i8,
    #[wire(range = 1000..1004, offset)]
    shifted: u16,
    #[wire(range = -3..=100, clamp)]
    clamped: i32,
    long: u64,
    huge: i128,
    #[wire(varint)]
    count: u64,
    #[wire(varint, range = -1000..=1000)]
    delta: i16,
    nonzero: NonZeroI16,
    #[wire(bits = 3)]
    wide_bool: bool,
    letter: char,
    #[wire(via = u8, range = 0..=15)]
    slot: usize,
    pair: (u8, bool),
    marker: PhantomData<String>,
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(tag_bits = 3)]
enum Weapon {
    #[wire(tag = 5)]
    Line,
    #[wire(tag = 1)]
    Blade,
    #[wire(other)]
    Unknown(u8),
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[repr(C)]
#[wire(little_endian, allow_repr_c)]
struct Foreign {
    #[wire(bits = 24)]
    offset: i32,
    gain: f32,
    #[wire(max_len = 3, len_bits = 16)]
    samples: Vec<u16>,
    v4: Ipv4Addr,
    v6: Ipv6Addr,
    id: u128,
    status: Status,
    #[wire(bitflags, bits = 16)]
    buttons: Buttons,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Buttons: u32 {
        const PULL = 1;
        const CUT = 4;
        const MENU = 0x100;
    }
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(flags, size = 2, little_endian)]
struct Status {
    #[wire(bit = 15)]
    alive: bool,
    #[wire(bit = 5, bits = 6)]
    trim: i8,
    #[wire(bit = 0)]
    weapon: Weapon,
}

const KITE: Kite = Kite {
    id: 5,
    x: 41.0,
    y: 22.5,
    heading: 90.0,
    tension: 200,
    flags: KiteFlags { pulling: true, cut: false, boosting: true },
};
const HEADER: Header = Header { sequence: 1042, ack: 1039, ack_bits: 0b1101 };

#[test]
fn port() {
    assert_eq!(7777u16.pack().unwrap(), [0x1E, 0x61]);
    both_ways(7777u16, "1E 61");
}

#[test]
fn kite() {
    let bytes: [u8; 8] = KITE.pack().unwrap();
    assert_eq!(bytes, [0x05, 0x01, 0x9A, 0x00, 0xE1, 0x40, 0xC8, 0x05]);
    both_ways(KITE, "05 01 9A 00 E1 40 C8 05");
    both_ways(Kite { heading: 270.0, ..KITE }, "05 01 9A 00 E1 C0 C8 05");
}

#[test]
fn header() {
    assert_eq!(Header::SIZE, 10);
    both_ways(HEADER, "4D 41 04 12 04 0F 00 00 00 0D");
    both_ways([HEADER], "4D 41 04 12 04 0F 00 00 00 0D");
}

#[test]
fn packet() {
    both_ways(
        Packet {
            sequence: Wrapping(258),
            session: Some(7),
            received_at: 0,
            messages: vec![Message::Ping, Message::Ping],
        },
        "44 45 45 50 22 2A 2F 5C 00 FF  01 02  01 00 00 00 07  00 00",
    );
}

#[test]
fn numbers() {
    let numbers = Numbers {
        narrow: -2,
        shifted: 1003,
        clamped: -1,
        long: 1,
        huge: -1,
        count: 300,
        delta: -2,
        nonzero: NonZeroI16::new(2).unwrap(),
        wide_bool: true,
        letter: 'A',
        slot: 15,
        pair: (0, true),
        marker: PhantomData,
    };
    // The first three fields take 15 bits, so the next ones lie one bit to the left.
    both_ways(
        numbers,
        "F7 FE  00 00 00 00 00 00 00 03  FF FF FF FF FF FF FF FF FF FF FF FF FF FF FF FF  58 04  06  00 04  40 00 00 10 7C 02",
    );
}

#[test]
fn little_endian() {
    let status = Status { alive: true, trim: -1, weapon: Weapon::Line };
    both_ways(
        Foreign {
            offset: -2,
            gain: 1.0,
            samples: vec![0x0102],
            v4: [10, 0, 0, 1].into(),
            v6: Ipv6Addr::LOCALHOST,
            id: 1,
            status,
            buttons: Buttons::MENU,
        },
        "FE FF FF  00 00 80 3F  01 00 02 01  0A 00 00 01  00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 01 \
         01 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00  E5 87  00 01",
    );
}
