use manja_wire::WireFormat;

#[derive(WireFormat)]
struct Player {
    health: u8,
    alive: bool,
}

#[derive(WireFormat)]
#[wire(size = 3)]
struct WithSize(u8, bool);

#[derive(WireFormat)]
struct Optional {
    target: Option<u8>,
    #[wire(max_len = 2, bits = 4)]
    nibbles: Vec<u8>,
}

fn main() {}
