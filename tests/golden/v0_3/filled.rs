//! `computed`, `checksum`, `pad_to` and `lsb_first`, and an element that ends its list.

use manja_wire::checksum::{CRC_16_IBM_3740, INTERNET};
use manja_wire::export::Protocol;
use manja_wire::{ErrorKind, WireFormat};

use crate::check::*;

#[derive(WireFormat, Debug)]
struct Frame {
    #[wire(computed)]
    len: u8,
    #[wire(count = len, max_len = 200)]
    data: Vec<u8>,
    #[wire(checksum = CRC_16_IBM_3740, over = data)]
    crc: u16,
}

#[derive(WireFormat, Debug)]
#[wire(magic = b"M")]
struct Salted {
    data: [u8; 3],
    #[wire(checksum = INTERNET, salt = b"id")]
    sum: u16,
}

#[derive(WireFormat, Debug)]
#[wire(pad_to = 4, ignore_reserved)]
struct Padded {
    #[wire(max_len = 5)]
    name: Vec<u8>,
}

#[derive(WireFormat, Debug)]
#[wire(lsb_first)]
struct Low {
    #[wire(bits = 3)]
    mode: u8,
    #[wire(bits = 13)]
    volts: u16,
}

#[derive(WireFormat, Debug)]
struct Options(#[wire(until_end, max_len = 4)] Vec<Choice>);

#[derive(WireFormat, Debug)]
#[repr(u8)]
enum Choice {
    Pad = 0,
    End(#[wire(until_end, max_len = 4)] Vec<u8>) = 255,
}

#[test]
fn lengths_and_sums() {
    fingerprint::<Frame>(0xED6E0BF6668C0E3B);
    let frame = |len, crc| Frame { len, data: b"123456789".into(), crc };
    lossy(frame(0, 0), "09 31 32 33 34 35 36 37 38 39 29 B1", frame(9, 0x29B1));
    refuses::<Frame>("09 31 32 33 34 35 36 37 38 38 29 B1", ErrorKind::BadChecksum);

    fingerprint::<Salted>(0x6A14384687296D63);
    both_ways(Salted { data: [1, 2, 3], sum: 0x4797 }, "4D 01 02 03 47 97");
}

#[test]
fn padding() {
    fingerprint::<Padded>(0xF70784F42F7121C5);
    both_ways(Padded { name: vec![7; 3] }, "03 07 07 07");
    both_ways(Padded { name: vec![7; 4] }, "04 07 07 07 07 00 00 00");
    unpacks("00 01 02 03", Padded { name: vec![] });
}

#[test]
fn lowest_bit_first() {
    fingerprint::<Low>(0xDB0F56843B725BAF);
    both_ways(Low { mode: 5, volts: 1000 }, "45 1F");
}

#[test]
fn an_element_that_ends_its_list() {
    both_ways(Options(vec![Choice::Pad, Choice::End(vec![0, 7])]), "00 FF 00 07");
}

#[test]
fn their_schema_is_written_and_read_as_ever() {
    let protocol =
        Protocol::new("manja").with::<Frame>().with::<Salted>().with::<Padded>().with::<Low>();
    let golden = include_str!("filled.json");
    assert_eq!(protocol.schema().unwrap(), golden);
    assert_eq!(protocol.breaks_from(golden).unwrap(), []);
}
