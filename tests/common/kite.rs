//! The README's types.

use manja_wire::WireFormat;

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(size = 8)]
pub struct Kite {
    #[wire(range = 0..=15, bits = 8)]
    pub id: u8,
    #[wire(step = 0.1, bits = 16)]
    pub x: f32,
    #[wire(step = 0.1, bits = 16)]
    pub y: f32,
    #[wire(angle = degrees, bits = 8)]
    pub heading: f32,
    pub tension: u8,
    pub flags: KiteFlags,
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(flags, size = 1)]
pub struct KiteFlags {
    #[wire(bit = 0)]
    pub pulling: bool,
    #[wire(bit = 1)]
    pub cut: bool,
    #[wire(bit = 2)]
    pub boosting: bool,
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(magic = b"MA", size = 10)]
pub struct Header {
    pub sequence: u16,
    pub ack: u16,
    pub ack_bits: u32,
}

pub const KITE: Kite = Kite {
    id: 5,
    x: 41.0,
    y: 22.5,
    heading: 90.0,
    tension: 200,
    flags: KiteFlags { pulling: true, cut: false, boosting: true },
};
pub const KITE_BYTES: &str = "05 01 9A 00 E1 40 C8 05";
pub const HEADER: Header = Header { sequence: 1042, ack: 1039, ack_bits: 0b1101 };
pub const HEADER_BYTES: &str = "4D 41 04 12 04 0F 00 00 00 0D";
