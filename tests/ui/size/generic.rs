use manja_wire::WireFormat;

#[derive(WireFormat)]
struct Framed<T> {
    sequence: u16,
    body: T,
}

#[derive(WireFormat)]
struct Holder(Framed<bool>);

manja_wire::assert_wire_size!(Framed<u64>, 16);

#[derive(WireFormat)]
struct TwoMistakes<const N: u32>(#[wire(bits = N)] u8, usize);

#[derive(WireFormat)]
struct SecondHolder(TwoMistakes<9>);

fn main() {}
