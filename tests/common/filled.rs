//! A protocol whose fields fill themselves in, with padding and both bit orders, and values of it.

use std::net::Ipv4Addr;
use std::num::NonZeroU8;

use manja_wire::WireFormat;
use manja_wire::checksum::*;

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(tag_bits = 5, bit_packed)]
pub enum Filled {
    /// Its odd tag puts all that follows off the bytes.
    #[wire(tag = 0)]
    Nested(Outer),
    #[wire(tag = 1)]
    Rules {
        #[wire(computed)]
        has_note: bool,
        #[wire(computed, range = 1..=9, offset)]
        len: i8,
        #[wire(computed, varint)]
        pairs: i32,
        #[wire(computed, bits = 3)]
        rows: NonZeroU8,
        #[wire(when = !has_note, max_len = 12, count = len - 1)]
        note: Option<String>,
        #[wire(byte_len = len - 1, max_len = 12)]
        name: String,
        #[wire(when = len > 2, bits = 3)]
        extra: Option<u8>,
        #[wire(byte_len = pairs * 2, max_len = 150)]
        bytes: Vec<u8>,
        #[wire(count = rows - 1, max_len = 3, bits = 5)]
        grid: [Vec<u8>; 2],
    },
    #[wire(tag = 2)]
    Headed {
        #[wire(computed)]
        head: Preamble,
        #[wire(when = head.flags.urgent)]
        pointer: Option<u8>,
        #[wire(when = head.version >= 2)]
        newer: Option<bool>,
        #[wire(byte_len = head.len, max_len = 140)]
        body: String,
        #[wire(count = head.low.count, max_len = 3)]
        words: Vec<u16>,
    },
    #[wire(tag = 3)]
    Summed {
        #[wire(bits = 3)]
        odd: u8,
        #[wire(reserved_before = 3, checksum = CRC_5_USB, bits = 5, over = first..)]
        #[wire(salt = b"\0\"m\xFF")]
        first: u8,
        #[wire(computed, varint)]
        len: u16,
        #[wire(checksum = CRC_8_SMBUS, over = len..=before)]
        before: u8,
        #[wire(count = len, max_len = 130)]
        data: Vec<u8>,
        #[wire(checksum = INTERNET, over = data, salt = b"x", little_endian)]
        last: u16,
    },
    #[wire(tag = 4)]
    Padded(Aligned, [Forgiving; 2]),
    #[wire(tag = 5)]
    Low(Low, [Nibbles; 2]),
    #[wire(tag = 6)]
    Grown(Sealed),
    #[wire(tag = 7)]
    Options {
        #[wire(computed)]
        len: u8,
        #[wire(byte_len = len, max_len = 4)]
        first: Vec<Choice>,
        #[wire(until_end, max_len = 4)]
        rest: Vec<Choice>,
    },
    #[wire(tag = 8)]
    Kinds(Kinds),
    #[wire(tag = 9)]
    Tagged(#[wire(bits = 3)] u8, #[wire(checksum = CRC_16_XMODEM)] u16),
    #[wire(tag = 10)]
    Telemetry(Telemetry, Relayed),
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(lsb_first)]
pub struct Relayed(#[wire(bits = 4)] pub [u8; 2], pub Telemetry);

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(lsb_first, magic = b"T", pad_to = 4)]
pub struct Telemetry {
    #[wire(checksum = INTERNET, over = ..=last)]
    pub first: u16,
    #[wire(bits = 3)]
    pub mode: u8,
    #[wire(bits = 13)]
    pub volts: u16,
    #[wire(checksum = CRC_24_BLE, bits = 24, over = mode..=volts)]
    pub inner: u32,
    #[wire(bits = 8)]
    pub last: i16,
    #[wire(checksum = CRC_8_DVB_S2)]
    pub all: u8,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
pub struct Outer {
    #[wire(computed, varint)]
    pub len: u32,
    #[wire(computed, little_endian)]
    pub same: u16,
    #[wire(byte_len = len, count = same, max_len = 3)]
    pub inner: Vec<Inner>,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
pub struct Inner(
    #[wire(computed, varint)] pub u16,
    #[wire(byte_len = 0 - 1, max_len = 140)] pub Vec<u8>,
);

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(magic = b"H", pad_to = 2)]
pub struct Preamble {
    pub version: u8,
    pub flags: Signals,
    #[wire(varint)]
    pub len: u16,
    pub low: Count,
    #[wire(checksum = CRC_8_MAXIM_DOW)]
    pub crc: u8,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(flags, size = 2, little_endian)]
pub struct Signals {
    #[wire(bit = 9)]
    pub urgent: bool,
    #[wire(bit = 0)]
    pub spare: bool,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(lsb_first)]
pub struct Count {
    #[wire(bits = 3)]
    pub spare: u8,
    #[wire(bits = 5)]
    pub count: u8,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(pad_to = 4)]
pub struct Aligned(#[wire(max_len = 5)] pub String, pub bool);

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(pad_to = 3, ignore_reserved, tag_bits = 2)]
pub enum Forgiving {
    #[wire(tag = 0)]
    Nothing,
    #[wire(tag = 1)]
    Number(u32),
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(lsb_first, little_endian, magic = b"L", pad_to = 4)]
pub struct Low {
    #[wire(bits = 3)]
    pub small: i8,
    #[wire(bits = 11)]
    pub channels: [u16; 3],
    pub mode: Drive,
    #[wire(reserved_before = 2)]
    pub bytes: [u8; 2],
    pub pair: (bool, Channel),
    pub wide: u64,
    #[wire(step = 0.5, bits = 9, signed)]
    pub height: f32,
    #[wire(quaternion = 7)]
    pub turn: [f32; 4],
    #[wire(reserved_after = 4)]
    pub raw: f32,
    pub address: Ipv4Addr,
    #[wire(little_endian)]
    pub same: u16,
    pub inner: Count,
    pub flags: Signals,
    #[wire(padded, max_len = 2)]
    pub name: String,
    pub long: [u8; 9],
    #[wire(range = 0..=5)]
    pub last: u8,
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(tag_bits = 2)]
pub enum Drive {
    Off = 0,
    On = 1,
    Auto = 2,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(bit_packed)]
pub struct Channel(#[wire(bits = 11)] pub u16);

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(lsb_first)]
pub struct Nibbles(#[wire(bits = 4)] pub [u8; 4]);

#[derive(WireFormat, Clone, Debug, PartialEq)]
pub struct Sealed {
    #[wire(computed)]
    pub len: u8,
    #[wire(byte_len = len)]
    pub grown: Growing,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(extensible = 200)]
pub struct Growing {
    #[wire(computed, varint)]
    pub len: u16,
    #[wire(count = len, max_len = 130)]
    pub bytes: Vec<u8>,
    #[wire(checksum = CRC_16_MODBUS, little_endian)]
    pub crc: u16,
    #[wire(default = 7)]
    pub last: u8,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Choice {
    Pad = 0,
    Sized(#[wire(computed)] u8, #[wire(byte_len = 0, max_len = 3)] Vec<u8>) = 1,
    End(#[wire(until_end, max_len = 3)] Vec<u8>) = 2,
}

/// A CRC of each kind: reflected or not or half, narrower than a byte, than its field, or as wide as can be.
#[derive(WireFormat, Clone, Debug, Default, PartialEq)]
pub struct Kinds {
    pub data: [u8; 9],
    #[wire(checksum = CRC_3_GSM, over = data, bits = 3)]
    pub gsm: u8,
    #[wire(checksum = CRC_5_USB, over = data, bits = 5)]
    pub usb: u8,
    #[wire(checksum = CRC_12_UMTS, over = data)]
    pub umts: u16,
    #[wire(checksum = CRC_16_RIELLO, over = data)]
    pub riello: u16,
    #[wire(checksum = CRC_24_OPENPGP, over = data, bits = 24)]
    pub pgp: u32,
    #[wire(checksum = CRC_32_ISO_HDLC, over = data, little_endian)]
    pub zip: u32,
    #[wire(checksum = CRC_32_BZIP2, over = data)]
    pub bzip: u32,
    #[wire(checksum = CRC_40_GSM, over = data, bits = 40)]
    pub long: u64,
    #[wire(checksum = CRC_64_XZ, over = data)]
    pub xz: u64,
    #[wire(checksum = CRC_64_WE, over = data)]
    pub we: u64,
    #[wire(checksum = INTERNET, over = data)]
    pub internet: u16,
}

fn telemetry() -> Telemetry {
    Telemetry { first: 1, mode: 5, volts: 1000, inner: 2, last: -2, all: 3 }
}

pub fn low() -> Low {
    Low {
        small: -3,
        channels: [1, 2047, 992],
        mode: Drive::Auto,
        bytes: [0x12, 0xF4],
        pair: (true, Channel(1025)),
        wide: 0x0123_4567_89AB_CDEF,
        height: -3.5,
        turn: [0.0, 0.0, 0.0, 1.0],
        raw: 1.5,
        address: Ipv4Addr::new(192, 0, 2, 1),
        same: 0x0102,
        inner: Count { spare: 1, count: 17 },
        flags: Signals { urgent: true, spare: false },
        name: "a".into(),
        long: *b"123456789",
        last: 5,
    }
}

/// Every number that is filled in is stale here.
pub fn stale_values() -> Vec<Filled> {
    let bytes = |len: u8| Vec::from_iter(0..len);
    let rules = |note: Option<&str>, extra, len, rows: u8| Filled::Rules {
        has_note: false,
        len: -1,
        pairs: 77,
        rows: NonZeroU8::MAX,
        note: note.map(String::from),
        name: note.unwrap_or("a").into(),
        extra,
        bytes: bytes(len),
        grid: [bytes(rows), bytes(rows)],
    };
    let headed = |version, pointer, body: &str, words| Filled::Headed {
        head: Preamble {
            version,
            flags: Signals { urgent: false, spare: true },
            len: 999,
            low: Count { spare: 5, count: 255 },
            crc: 1,
        },
        pointer,
        newer: (version >= 2).then_some(true),
        body: body.into(),
        words,
    };
    let summed =
        |len| Filled::Summed { first: 255, odd: 5, len: 0, before: 1, data: bytes(len), last: 2 };
    let grown =
        |len| Sealed { len: 0, grown: Growing { len: 300, bytes: bytes(len), crc: 3, last: 9 } };
    let nested = |inner| Filled::Nested(Outer { len: 1, same: 9, inner });
    vec![
        nested(vec![Inner(0, bytes(2)), Inner(0, bytes(0))]),
        nested(vec![Inner(0, bytes(130)), Inner(999, bytes(126))]),
        rules(Some("aé"), Some(5), 4, 3),
        rules(None, None, 140, 0),
        headed(2, Some(4), "hi", vec![1, 2]),
        headed(1, None, &"x".repeat(129), vec![]),
        summed(3),
        summed(129),
        Filled::Padded(Aligned("abc".into(), true), [Forgiving::Nothing, Forgiving::Number(7)]),
        Filled::Low(low(), [Nibbles([1, 2, 3, 4]), Nibbles([15, 0, 9, 8])]),
        Filled::Grown(grown(2)),
        Filled::Grown(grown(128)),
        Filled::Options {
            len: 0,
            first: vec![Choice::Sized(0, bytes(2)), Choice::End(vec![1, 0])],
            rest: vec![Choice::Pad, Choice::Sized(9, bytes(1)), Choice::Pad, Choice::End(bytes(3))],
        },
        Filled::Kinds(Kinds { data: *b"123456789", ..Kinds::default() }),
        Filled::Tagged(6, 0),
        Filled::Telemetry(telemetry(), Relayed([1, 2], telemetry())),
    ]
}

/// The same as a reader gets them.
pub fn values() -> Vec<Filled> {
    let mut values = stale_values();
    values.iter_mut().for_each(|value| value.round_to_wire().unwrap());
    values
}
