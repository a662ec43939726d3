use manja_wire::WireFormat;

#[derive(WireFormat)]
#[wire(flags, size = 1)]
struct Crowded {
    #[wire(bit = 0, bits = 3)]
    weapon: u8,
    #[wire(bit = 2)]
    overlapping: bool,
    #[wire(bit = 8)]
    outside: bool,
    #[wire(bit = 4)]
    varying: Option<bool>,
    unplaced: bool,
}

#[derive(WireFormat)]
#[wire(flags)]
struct NoWidth(#[wire(bit = 0)] bool);

#[derive(WireFormat)]
#[wire(flags, size = 9)]
struct TooWide(#[wire(bit = 0)] bool);

#[derive(WireFormat)]
struct NoFlags(#[wire(bit = 0)] bool, #[wire(bit = 1)] bool);

fn main() {}
