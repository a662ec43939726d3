use manja_wire::WireFormat;
use manja_wire::checksum::*;

#[derive(WireFormat)]
struct Narrow(u8, #[wire(checksum = CRC_32_ISO_HDLC)] u16);

#[derive(WireFormat)]
struct Signed(u8, #[wire(checksum = INTERNET)] i16);

#[derive(WireFormat)]
struct Real(u8, #[wire(checksum = INTERNET)] f32);

#[derive(WireFormat)]
struct Varint(u8, #[wire(checksum = INTERNET, varint)] u16);

#[derive(WireFormat)]
struct TooWide(u8, #[wire(checksum = CRC_82_DARC)] u128);

#[derive(WireFormat)]
struct NoAlgorithm(u8, #[wire(checksum = 0x1021)] u16);

#[derive(WireFormat)]
struct NoValue(u8, #[wire(checksum)] u16);

#[derive(WireFormat)]
struct RaggedEnd(#[wire(bits = 3)] u8, #[wire(checksum = CRC_5_USB, bits = 5)] u8);

#[derive(WireFormat)]
#[wire(bit_packed)]
struct RaggedStart(bool, u8, #[wire(checksum = INTERNET, over = 1)] u16);

#[derive(WireFormat)]
struct NothingBefore(#[wire(checksum = INTERNET)] u16, u8);

#[derive(WireFormat)]
struct Unknown {
    data: u8,
    #[wire(checksum = INTERNET, over = date)]
    sum: u16,
}

#[derive(WireFormat)]
struct Backward(u8, u8, u8, #[wire(checksum = INTERNET, over = 2..=0)] u16);

#[derive(WireFormat)]
struct Path(u8, #[wire(checksum = INTERNET, over = self.0.1)] u16);

#[derive(WireFormat)]
struct OverAlone(u8, #[wire(over = 0)] u16);

#[derive(WireFormat)]
struct TextSalt(u8, #[wire(checksum = INTERNET, salt = "id")] u16);

#[derive(WireFormat)]
struct Circle(#[wire(checksum = INTERNET, over = ..)] u16, #[wire(checksum = INTERNET)] u16);

#[derive(WireFormat)]
struct Governs(u8, #[wire(checksum = INTERNET)] u16, #[wire(when = 1 == 0)] Option<u8>);

#[derive(WireFormat)]
#[wire(extensible = 9)]
struct Grows(#[wire(checksum = INTERNET, over = ..)] u16, u8);

#[derive(WireFormat)]
#[wire(flags, size = 3)]
struct Word(#[wire(bit = 0)] u8, #[wire(bit = 8, checksum = INTERNET)] u16);

fn main() {}
