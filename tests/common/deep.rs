//! A protocol that uses every attribute. `Packet` has all but `with`, which `Envelope` adds.

use std::marker::PhantomData;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::num::{NonZeroI16, Wrapping};

use arrayvec::{ArrayString, ArrayVec};
use manja_wire::{BitReader, BitWriter, Codec, Error, WireFormat};

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(bit_packed)]
pub struct Envelope {
    #[wire(with = ZeroEnded)]
    pub sender: String,
    pub urgent: bool,
    pub packet: Packet,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(magic = b"DEEP\"*/\\\0\xFF", max_size = 1200, crate = manja_wire)]
pub struct Packet {
    #[wire(rename = "seq")]
    pub sequence: Wrapping<u16>,
    #[wire(reserved_before = 7)]
    pub session: Option<u32>,
    #[wire(skip)]
    pub received_at: u64,
    #[wire(max_len = 4, until_end)]
    pub messages: Vec<Message>,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(tag_bits = 8, pad_to_byte)]
pub enum Message {
    #[wire(tag = 0, size = 1)]
    Ping,
    #[wire(tag = 1)]
    Numbers(Box<Numbers>),
    #[wire(tag = 2)]
    Floats(Floats),
    #[wire(tag = 3)]
    Lists(Lists),
    #[wire(tag = 4, rename = "Legacy")]
    Foreign(Foreign),
    #[wire(tag = 9)]
    Crowd {
        #[wire(max_len = 20, len_bits = 8)]
        aligned: Vec<Cell>,
        grid: [Cell; 9],
        #[wire(max_len = 9, len_bits = 4)]
        unaligned: Vec<Status>,
    },
    /// Not canonical: several packets give one value.
    #[wire(tag = 200)]
    Lossy {
        #[wire(quaternion = 9)]
        rotation: [f32; 4],
        lenient: Lenient,
    },
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(bit_packed, validate = Numbers::check)]
pub struct Numbers {
    #[wire(bits = 5)]
    pub narrow: i8,
    #[wire(range = 1000..1004, offset)]
    pub shifted: u16,
    #[wire(range = -3..=100, clamp)]
    pub clamped: i32,
    pub long: u64,
    pub huge: i128,
    #[wire(varint)]
    pub count: u64,
    #[wire(varint, range = -1000..=1000)]
    pub delta: i16,
    pub nonzero: NonZeroI16,
    #[wire(bits = 3)]
    pub wide_bool: bool,
    pub letter: char,
    #[wire(via = u8, range = 0..=15)]
    pub slot: usize,
    pub pair: (u8, bool),
    pub marker: PhantomData<String>,
}

impl Numbers {
    fn check(&self) -> Result<(), &'static str> {
        if self.slot < 16 { Ok(()) } else { Err("no such slot") }
    }
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(bit_packed)]
pub struct Floats {
    #[wire(range = -32.0..=32.0, step = 0.01)]
    pub velocity: Option<[f32; 3]>,
    #[wire(step = 0.3, bits = 40, signed)]
    pub distance: f64,
    #[wire(range = 10..=20, step = 0.5, offset, clamp)]
    pub wind: f32,
    #[wire(range = -1..=1, bits = 8)]
    pub stick: f32,
    #[wire(angle = radians, bits = 11, signed)]
    pub pitch: f32,
    #[wire(angle = degrees, bits = 8)]
    pub heading: f64,
    #[wire(range = 0.0..=0.9, clamp)]
    pub volume: f32,
    pub plain: f64,
    #[wire(non_finite)]
    pub anything: f32,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(bit_packed)]
pub struct Lists {
    pub odd: bool,
    #[wire(max_len = 3, len_bits = 2, each(max_len = 9))]
    pub names: Vec<String>,
    #[wire(bits = 3)]
    pub maybe: ArrayVec<Option<u8>, 5>,
    pub title: ArrayString<9>,
    #[wire(max_len = 3)]
    pub weapons: heapless::Vec<Weapon, 8>,
    pub note: heapless::String<9>,
    #[wire(step = 0.25, bits = 7, each(reserved_after = 1))]
    pub point: glam::Vec2,
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(tag_bits = 3)]
pub enum Weapon {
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
pub struct Foreign {
    #[wire(bits = 24)]
    pub offset: i32,
    pub gain: f32,
    #[wire(max_len = 3, len_bits = 16)]
    pub samples: Vec<u16>,
    pub v4: Ipv4Addr,
    pub v6: Ipv6Addr,
    pub id: u128,
    pub status: Status,
    #[wire(bitflags, bits = 16)]
    pub buttons: Buttons,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Buttons: u32 {
        const PULL = 1;
        const CUT = 4;
        const MENU = 0x100;
    }
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(flags, size = 2, little_endian)]
pub struct Status {
    #[wire(bit = 15)]
    pub alive: bool,
    #[wire(bit = 5, bits = 6)]
    pub trim: i8,
    #[wire(bit = 0)]
    pub weapon: Weapon,
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(bits = 11)]
pub struct Cell {
    #[wire(range = 0..=99)]
    pub height: u8,
    #[wire(reserved_before = 1, reserved_after = 2)]
    pub wet: bool,
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(ignore_reserved, pad_to_byte)]
pub struct Lenient {
    #[wire(bitflags, bits = 9, reserved_after = 2)]
    pub buttons: Buttons,
}

/// Up to 15 bytes of text, and then a zero byte.
pub struct ZeroEnded;

impl Codec<String> for ZeroEnded {
    const NAME: &'static str = "zero-ended text";
    const MIN_BITS: u64 = 8;
    const MAX_BITS: u64 = 16 * 8;
    const WHOLE_BYTES: bool = true;

    fn write(text: &String, writer: &mut BitWriter<'_>) -> Result<(), Error> {
        if text.contains('\0') {
            return Err(Error::invalid("the text holds a zero byte"));
        }
        text.bytes().chain([0]).try_for_each(|byte| writer.write(&byte))
    }

    fn read(reader: &mut BitReader<'_>) -> Result<String, Error> {
        let mut bytes = Vec::new();
        loop {
            match reader.read::<u8>()? {
                0 => return String::from_utf8(bytes).map_err(|_| Error::invalid("not UTF-8")),
                byte => bytes.push(byte),
            }
        }
    }
}

impl Packet {
    /// Whether no other bytes unpack to this value.
    pub fn is_canonical(&self) -> bool {
        !self.messages.iter().any(|message| matches!(message, Message::Lossy { .. }))
    }
}
