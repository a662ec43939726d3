use manja_wire::WireFormat;

#[derive(WireFormat)]
#[wire(stream_id = 0x1_0000_0000)]
struct TooLarge(u8);

const BELOW: i32 = -1;

#[derive(WireFormat)]
#[wire(tag_bits = 8, stream_id = BELOW)]
enum Negative {
    #[wire(tag = 0)]
    Only,
}

#[derive(WireFormat)]
#[wire(stream_id = ID)]
struct Generic<const ID: u64>(u8);

#[derive(WireFormat)]
struct Holder(Generic<{ 1 << 40 }>, TooLarge);

#[derive(WireFormat)]
#[wire(stream_id = 1.5)]
struct Fraction(u8);

#[derive(WireFormat)]
#[wire(stream_id = "world")]
struct Text(u8);

#[derive(WireFormat)]
#[wire(stream_id)]
struct NoNumber(u8);

#[derive(WireFormat)]
struct OnAField(#[wire(stream_id = 1)] u8);

fn main() {}
