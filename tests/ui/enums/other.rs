use manja_wire::WireFormat;

#[derive(WireFormat)]
#[wire(tag_bits = 8)]
enum WithBodies {
    #[wire(tag = 1)]
    Chat(u8),
    #[wire(other)]
    Unknown(u8),
}

#[derive(WireFormat)]
#[wire(tag_bits = 16)]
enum Narrow {
    #[wire(other)]
    Unknown(u8),
}

#[derive(WireFormat)]
#[wire(tag_bits = 8)]
enum Forgetful {
    #[wire(other)]
    Unknown,
}

#[derive(WireFormat)]
#[wire(tag_bits = 8)]
enum NoInteger {
    #[wire(other)]
    Unknown(f32),
}

#[derive(WireFormat)]
#[wire(tag_bits = 16)]
enum WrongSize {
    #[wire(other, size = 1)]
    Unknown(u16),
}

fn main() {}
