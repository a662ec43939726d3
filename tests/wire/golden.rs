//! Bytes that every release must keep reading. Add to this file; never change it.

use std::marker::PhantomData;
use std::net::Ipv6Addr;
use std::num::{NonZeroI16, Wrapping};

use manja_wire::WireFormat;

use crate::common::deep::*;
use crate::common::kite::*;
use crate::common::*;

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
    both_ways([HEADER], HEADER_BYTES);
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
