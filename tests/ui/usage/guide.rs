use manja_wire::WireFormat;

#[derive(WireFormat)]
#[wire(size = 1)]
struct Line {
    #[wire(range = 0..=100)]
    tension: u8,
    cut: bool,
    boosting: bool,
}

fn main() {}
