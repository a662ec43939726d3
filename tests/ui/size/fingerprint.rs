use manja_wire::WireFormat;

#[derive(WireFormat)]
#[wire(fingerprint = 0)]
struct Ping {
    sequence: u16,
}

fn main() {}
