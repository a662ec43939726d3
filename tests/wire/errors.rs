//! What errors say.

use std::io;

use manja_wire::ErrorKind::*;
use manja_wire::WireFormat;

use crate::common::deep::{Status, Weapon};
use crate::common::kite::*;
use crate::common::*;

#[derive(WireFormat, Debug)]
struct Packet {
    header: Header,
    #[wire(max_len = 4, until_end)]
    messages: Vec<Message>,
}

#[derive(WireFormat, Debug)]
#[wire(tag_bits = 8)]
enum Message {
    #[wire(tag = 1)]
    Input(u8, u8),
    #[wire(tag = 2)]
    Snapshot {
        #[wire(max_len = 16)]
        kites: Vec<Kite>,
    },
}

#[test]
fn a_deep_error_has_its_path_value_limits_and_byte() {
    let expected = "Packet.messages[0].Snapshot.kites[3].id: 17 is outside 0..=15 (byte 36)";
    let kites = vec![KITE, KITE, KITE, Kite { id: 17, ..KITE }];
    let packing = pack_refused(
        Packet { header: HEADER, messages: vec![Message::Snapshot { kites }] },
        OutOfRange,
    );
    let unpacking = unpack_refused::<Packet>(
        &format!(
            "{HEADER_BYTES} 02 04 {KITE_BYTES} {KITE_BYTES} {KITE_BYTES} 11 01 9A 00 E1 40 C8 05"
        ),
        OutOfRange,
    );
    for error in [packing, unpacking] {
        assert_eq!((error.to_string().as_str(), error.bit_offset()), (expected, 36 * 8));
    }
}

#[test]
fn short_input_and_short_buffers_name_the_field() {
    let bytes = hex(KITE_BYTES);
    for (len, (field, start)) in [
        ("id", 0),
        ("x", 1),
        ("x", 1),
        ("y", 3),
        ("y", 3),
        ("heading", 5),
        ("tension", 6),
        ("flags", 7),
    ]
    .into_iter()
    .enumerate()
    {
        for (error, kind) in [
            (Kite::unpack(&bytes[..len]).unwrap_err(), UnexpectedEnd),
            (KITE.pack_into(&mut vec![0; len]).unwrap_err(), BufferTooSmall),
        ] {
            assert_eq!((error.kind(), error.bit_offset()), (kind, start * 8));
            assert!(error.to_string().starts_with(&format!("Kite.{field}: ")), "{error}");
        }
    }
}

#[test]
fn each_message_has_the_value_and_what_was_allowed() {
    wire!(Wind(
        bool,
        #[wire(range = 10..=20, step = 0.5, offset)]
        f32
    ));
    wire!(Raw(
        #[wire(range = 0..=0.1)]
        f32
    ));
    wire!(Huge(
        #[wire(bits = 8)]
        u128
    ));
    wire!(Long(u8) magic = b"MANJA-WIRE");
    for (error, message) in [
        (
            pack_refused(Kite { x: -0.3, ..KITE }, OutOfRange),
            "Kite.x: -0.3 is outside 0.0..=6553.5 (byte 1)",
        ),
        (
            pack_refused(Kite { y: f32::NAN, ..KITE }, NotFinite),
            "Kite.y: NaN is not a finite number (byte 3)",
        ),
        (
            pack_refused(Kite { heading: 1e20, ..KITE }, OutOfRange),
            "Kite.heading: the angle 1e20 is beyond ±2^50 steps (byte 5)",
        ),
        (
            unpack_refused::<Wind>("54", OutOfRange),
            "Wind.1: 20.5 is outside 10.0..=20.0 (byte 0, bit 1)",
        ),
        (pack_refused(Raw(0.2), OutOfRange), "Raw.0: 0.2 is outside 0.0..=0.1 (byte 0)"),
        (
            pack_refused(Huge(u128::MAX), OutOfRange),
            "Huge.0: 340282366920938463463374607431768211455 is outside 0..=255 (byte 0)",
        ),
        (
            unpack_refused::<Header>("4D 00 04", BadMagic),
            "Header: the magic is \"M\\x00\", not \"MA\" (byte 0)",
        ),
        (
            unpack_refused::<Long>("4D 41 4E 4A 41 2D 57 49 46 45 00", BadMagic),
            "Long: the magic is \"MANJA-WIFE\", not \"MANJA-WIRE\" (byte 0)",
        ),
        (
            unpack_refused::<KiteFlags>("25", ReservedBits),
            "KiteFlags: the unnamed flag bits must be zero, but hold 0b100000 (byte 0)",
        ),
        (
            unpack_refused::<Header>("4D 41 04", UnexpectedEnd),
            "Header.sequence: needs 16 bits, but the input has 8 left (byte 2)",
        ),
        (
            unpack_refused::<u128>(&"00 ".repeat(9), UnexpectedEnd),
            "u128: needs 128 bits, but the input has 72 left (byte 0)",
        ),
        (
            unpack_refused::<u8>("01 02 03", TrailingBytes),
            "u8: 2 bytes left after the value; `unpack_prefix` allows that (byte 1)",
        ),
        (
            KITE.pack_into(&mut [0; 4]).unwrap_err(),
            "Kite.y: does not fit the buffer of 4 bytes; 8 would hold any value (byte 3)",
        ),
    ] {
        assert_eq!(error.to_string(), message);
    }
}

#[test]
fn a_flag_field_starts_where_its_first_bit_is_sent() {
    wire!(Word(#[wire(bit = 4, range = 0..=9)] u8) flags, size = 2);
    assert_eq!(unpack_refused::<(u8, Word)>("00 00 F0", OutOfRange).bit_offset(), 16);
    let reversed = Status { alive: true, trim: 0, weapon: Weapon::Unknown(5) };
    assert_eq!(pack_refused(reversed, OutOfRange).bit_offset(), 5);
}

#[test]
fn names_are_shown_as_renamed_and_without_their_raw_prefix() {
    #[derive(WireFormat, Debug)]
    #[wire(tag_bits = 8)]
    enum Named {
        #[wire(tag = 0, rename = "{Hit}")]
        Damage {
            r#type: u8,
            #[wire(rename = "hit \"points\"")]
            hp: u8,
        },
    }
    assert!(
        unpack_refused::<Named>("00", UnexpectedEnd).to_string().starts_with("Named.{Hit}.type: ")
    );
    assert!(
        unpack_refused::<Named>("00 00", UnexpectedEnd)
            .to_string()
            .starts_with("Named.{Hit}.hit \"points\": ")
    );
}

#[test]
fn a_very_deep_path_is_shortened_and_keeps_its_cause() {
    type Four<T> = [[[[T; 1]; 1]; 1]; 1];
    type Sixteen<T> = Four<Four<Four<Four<T>>>>;
    let error = unpack_refused::<Sixteen<Sixteen<(Header,)>>>("4D 00", BadMagic);
    assert_eq!(
        error.to_string(),
        format!("array{}…: the magic is \"M\\x00\", not \"MA\" (byte 0)", "[0]".repeat(32))
    );
}

#[test]
fn errors_convert_to_io_errors() {
    for (error, kind) in [
        (u8::unpack(&[]).unwrap_err(), io::ErrorKind::UnexpectedEof),
        (0u8.pack_into(&mut []).unwrap_err(), io::ErrorKind::WriteZero),
        (bool::unpack(&[1]).unwrap_err(), io::ErrorKind::InvalidData),
    ] {
        let converted = io::Error::from(error.clone());
        assert_eq!((converted.kind(), converted.to_string()), (kind, error.to_string()));
    }
}

#[test]
fn a_part_longer_than_a_word_is_reported_where_it_starts() {
    wire!(Magic(u8) magic = b"0123456789");
    wire!(Reserved(
        #[wire(reserved_before = 80)]
        u8
    ));
    wire!(Varint(
        #[wire(varint)]
        u64
    ));
    fn check<T: WireFormat + std::fmt::Debug>(value: (u8, T)) {
        let mut bytes = value.pack_to_vec().unwrap();
        assert_eq!(<(u8, T)>::unpack(&bytes[..10]).unwrap_err().bit_offset(), 8);
        assert_eq!(value.pack_into(&mut bytes[..10]).unwrap_err().bit_offset(), 8);
    }
    check((0, Magic(0)));
    check((0, Reserved(0)));
    check((0, Varint(u64::MAX)));
    check((0, 0u128));
}

#[test]
fn a_message_has_the_numbers_at_fault() {
    bitflags::bitflags! {
        #[derive(Clone, Debug, PartialEq)]
        struct Known: u8 { const LOW = 3; }
    }
    wire!(Flags(
        #[wire(bitflags)]
        Known
    ));
    wire!(Varint(
        #[wire(varint)]
        u32
    ));
    wire!(Ended(
        #[wire(zero_terminated, max_len = 9)]
        String
    ));
    for (error, expected) in [
        (pack_refused(Flags(Known::from_bits_retain(0x11)), ReservedBits), "the bits 0x10 are"),
        (unpack_refused::<Varint>("80 80", UnexpectedEnd), "needs 24 bits, but the input has 16"),
        (unpack_refused::<Ended>("61 62", UnexpectedEnd), "the input ends after 2 bytes,"),
    ] {
        assert!(error.to_string().contains(expected), "{error}");
    }
}
