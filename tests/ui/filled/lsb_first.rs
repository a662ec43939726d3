use manja_wire::WireFormat;
use manja_wire::checksum::CRC_5_USB;

#[derive(WireFormat)]
#[wire(lsb_first)]
struct Ragged(#[wire(bits = 11)] u16);

#[derive(WireFormat)]
#[wire(lsb_first, bit_packed)]
struct StillRagged(#[wire(bits = 11)] u16);

#[derive(WireFormat)]
#[wire(lsb_first)]
struct Varies(u8, #[wire(max_len = 9)] Vec<u8>);

#[derive(WireFormat)]
struct Point(u8, u8);

#[derive(WireFormat)]
#[wire(lsb_first)]
struct Nested(Point);

#[derive(WireFormat)]
#[wire(lsb_first, pad_to_byte)]
struct OffTheByte(bool, std::net::Ipv4Addr);

#[derive(WireFormat)]
#[wire(lsb_first)]
struct ShortSum(u8, #[wire(checksum = CRC_5_USB, bits = 5, reserved_after = 3)] u8);

#[derive(WireFormat)]
#[wire(lsb_first, extensible = 4)]
struct Grows(u8);

#[derive(WireFormat)]
#[wire(lsb_first, flags, size = 1)]
struct Word(#[wire(bit = 0)] bool);

#[derive(WireFormat)]
#[wire(lsb_first, tag_bits = 8)]
enum Choice {
    Only = 0,
}

fn main() {}
