use manja_wire::WireFormat;

#[derive(WireFormat)]
#[wire(bit_paked)]
struct Misspelt {
    #[wire(bist = 4)]
    a: u8,
    #[wire(angle = degree, bits = 8)]
    b: f32,
    #[wire(bits = 4)]
    #[wire(bits = 5)]
    repeated: u8,
    #[wire(size = 1)]
    misplaced: u8,
    #[wire(skip, bits = 4)]
    skipped: u8,
    #[wire(endian = "big")]
    habit: u16,
    // The runtime's checks are reported together with the macro's.
    #[wire(bits = 9)]
    too_wide: u8,
}

fn main() {
    let _ = Misspelt::unpack(&[]);
}
