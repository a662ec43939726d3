use manja_wire::WireFormat;

type Index = usize;

#[derive(WireFormat)]
#[wire(size = 4)]
struct Local<'a> {
    slot: Index,
    deltas: [Option<isize>; 2],
    name: &'a str,
    next: *const u8,
}

fn main() {}
