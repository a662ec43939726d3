//! Formats of others whose lengths and checksums fill themselves in, each from its specification.

use std::fmt::Debug;

use manja_wire::checksum::*;
use manja_wire::{ErrorKind::*, WireFormat};

use crate::common::*;

/// Asserts that `value`, whose lengths and checksums are 0, packs to `bytes`, and that those pack back.
/// No bit of their last byte may then be flipped.
#[track_caller]
fn fills_in<T: WireFormat + Debug>(value: T, bytes: &str) {
    packs_to(value, bytes);
    packs_to(T::unpack(&hex(bytes)).unwrap(), bytes);
    for bit in 0..8 {
        let mut damaged = hex(bytes);
        *damaged.last_mut().unwrap() ^= 1 << bit;
        assert_eq!(T::unpack(&damaged).unwrap_err().kind(), BadChecksum);
    }
}

#[test]
fn modbus_rtu_has_big_endian_data_and_a_little_endian_crc() {
    #[derive(WireFormat, Debug)]
    struct Frame<Pdu> {
        address: u8,
        pdu: Pdu,
        #[wire(checksum = CRC_16_MODBUS, little_endian)]
        crc: u16,
    }
    #[derive(WireFormat, Debug)]
    #[repr(u8)]
    enum Request {
        ReadRegisters { first: u16, count: u16 } = 3,
    }
    #[derive(WireFormat, Debug)]
    #[repr(u8)]
    enum Response {
        Registers {
            #[wire(computed)]
            bytes: u8,
            #[wire(byte_len = bytes, max_len = 125)]
            values: Vec<u16>,
        } = 3,
    }

    // The bytes are Simply Modbus's example of function 3.
    let pdu = Request::ReadRegisters { first: 0x6B, count: 3 };
    fills_in(Frame { address: 17, pdu, crc: 0 }, "11 03 00 6B 00 03 76 87");
    let pdu = Response::Registers { bytes: 0, values: vec![0xAE41, 0x5652, 0x4340] };
    fills_in(Frame { address: 17, pdu, crc: 0 }, "11 03 06 AE 41 56 52 43 40 49 AD");
}

#[test]
fn crsf_counts_its_crc_and_sums_channels_that_go_lowest_bit_first() {
    #[derive(WireFormat, Debug)]
    struct Frame {
        address: u8,
        #[wire(computed, range = 2..=62, bits = 8)]
        length: u8,
        #[wire(byte_len = length - 1)]
        payload: Payload,
        #[wire(checksum = CRC_8_DVB_S2, over = payload)]
        crc: u8,
    }
    #[derive(WireFormat, Debug)]
    #[repr(u8)]
    enum Payload {
        Channels(Channels) = 0x16,
        #[wire(other)]
        Other(u8, #[wire(until_end, max_len = 60)] Vec<u8>),
    }
    #[derive(WireFormat, Debug)]
    #[wire(lsb_first)]
    struct Channels(#[wire(bits = 11)] [u16; 16]);

    let frame = |payload| Frame { address: 0xC8, length: 0, payload, crc: 0 };
    fills_in(
        frame(Payload::Channels(Channels([992; 16]))),
        "C8 18 16 E0 03 1F F8 C0 07 3E F0 81 0F 7C E0 03 1F F8 C0 07 3E F0 81 0F 7C AD",
    );
    fills_in(frame(Payload::Other(7, vec![0, 5])), "C8 04 07 00 05 08");
}

#[test]
fn a_png_chunk_sums_its_kind_and_data_but_counts_only_the_data() {
    #[derive(WireFormat, Debug)]
    struct Chunk {
        #[wire(computed)]
        length: u32,
        kind: [u8; 4],
        #[wire(count = length, max_len = 0x7FFF_FFFF)]
        data: Vec<u8>,
        #[wire(checksum = CRC_32_ISO_HDLC, over = kind..=data)]
        crc: u32,
    }

    // The CRCs are those of zlib.
    let chunk = |kind: &[u8; 4], data| Chunk { length: 0, kind: *kind, data: hex(data), crc: 0 };
    fills_in(chunk(b"IEND", ""), "00 00 00 00 49 45 4E 44 AE 42 60 82");
    let one_pixel = "00 00 00 01 00 00 00 01 08 02 00 00 00";
    fills_in(
        chunk(b"IHDR", one_pixel),
        &format!("00 00 00 0D 49 48 44 52 {one_pixel} 90 77 53 DE"),
    );
}

#[test]
fn an_icmp_echo_sums_an_odd_number_of_bytes_that_follow_the_checksum() {
    #[derive(WireFormat, Debug)]
    #[wire(magic = b"\x08\0")]
    struct Echo {
        /// `over` names fields only, so the magic is summed as a salt.
        #[wire(checksum = INTERNET, over = .., salt = b"\x08\0")]
        checksum: u16,
        identifier: u16,
        sequence: u16,
        #[wire(until_end, max_len = 1472)]
        data: Vec<u8>,
    }

    // 0800 + 1234 + 0001 + 6162 + 6300 is DE97, whose complement is 2168.
    let echo = Echo { checksum: 0, identifier: 0x1234, sequence: 1, data: b"abc".into() };
    fills_in(echo, "08 00 21 68 12 34 00 01 61 62 63");
}

#[test]
fn stun_pads_its_attributes_and_ends_with_a_crc_of_its_own() {
    const FINGERPRINT: Algorithm<u32> =
        Algorithm { xorout: CRC_32_ISO_HDLC.xorout ^ 0x5354_554E, ..CRC_32_ISO_HDLC };

    #[derive(WireFormat, Debug)]
    struct Message {
        #[wire(reserved_before = 2, bits = 14)]
        kind: u16,
        #[wire(computed)]
        length: u16,
        transaction: Transaction,
        #[wire(byte_len = length - 8, max_len = 64)]
        attributes: Vec<Attribute>,
        fingerprint_header: FingerprintHeader,
        #[wire(checksum = FINGERPRINT, over = kind..=attributes)]
        fingerprint: u32,
    }
    #[derive(WireFormat, Debug)]
    #[wire(magic = b"\x21\x12\xA4\x42")]
    struct Transaction([u8; 12]);
    #[derive(WireFormat, Debug)]
    #[wire(magic = b"\x80\x28\x00\x04")]
    struct FingerprintHeader;
    #[derive(WireFormat, Debug)]
    #[wire(pad_to = 4, ignore_reserved)]
    struct Attribute {
        kind: u16,
        #[wire(computed)]
        length: u16,
        #[wire(count = length, max_len = 763)]
        value: Vec<u8>,
    }

    let response = |padding, fingerprint| {
        format!(
            "01 01 00 3C 21 12 A4 42 B7 E7 A7 01 BC 34 D6 86 FA 87 DF AE \
            80 22 00 0B 74 65 73 74 20 76 65 63 74 6F 72 {padding} \
            00 20 00 08 00 01 A1 47 E1 12 A6 43 \
            00 08 00 14 2B 91 F5 99 FD 9E 90 C3 8C 74 89 F9 2A F9 BA 53 F0 6B E7 D7 \
            80 28 00 04 {fingerprint}"
        )
    };
    // RFC 5769, 2.2 pads with a space, which is summed as it was sent.
    let mut message = Message::unpack(&hex(&response("20", "C0 7D 4C 96"))).unwrap();
    assert_eq!(message.attributes[0].value, b"test vector");

    // Packing pads with a zero. That CRC is zlib's.
    (message.length, message.fingerprint) = (0, 0);
    message.attributes.iter_mut().for_each(|attribute| attribute.length = 0);
    fills_in(message, &response("00", "04 05 F5 EC"));
}
