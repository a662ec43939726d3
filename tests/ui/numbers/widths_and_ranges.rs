use manja_wire::WireFormat;

#[derive(WireFormat)]
struct Wrong {
    #[wire(bits = 9)]
    too_wide: u8,
    #[wire(bits = 0)]
    no_width: u8,
    #[wire(range = 0..=300)]
    beyond_type: u8,
    #[wire(range = 0..=16, bits = 4)]
    beyond_width: u8,
    #[wire(range = 5..5)]
    empty: u8,
    #[wire(range = 0.0..=1.5)]
    float_ends: u8,
    #[wire(range = 0..=1 << 70)]
    beyond_64: u128,
    #[wire(varint, bits = 8)]
    varint_width: u32,
    #[wire(bits = 12, little_endian)]
    ragged_reversal: u16,
    #[wire(reserved_after = -1)]
    negative: u8,
}

fn main() {}
