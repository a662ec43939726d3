use manja_wire::WireFormat;

#[derive(WireFormat)]
#[wire(pad_to = 0)]
struct Zero(bool);

#[derive(WireFormat)]
#[wire(pad_to = 4, pad_to_byte)]
struct Twice(bool);

#[derive(WireFormat)]
#[wire(pad_to = 4)]
struct Open(#[wire(until_end, max_len = 9)] Vec<u8>);

#[derive(WireFormat)]
#[wire(flags, size = 1, pad_to = 4)]
struct Word(#[wire(bit = 0)] bool);

#[derive(WireFormat)]
struct OnField(#[wire(pad_to = 4)] u8);

#[derive(WireFormat)]
#[repr(u8)]
enum Choice {
    Pad = 0,
    End(#[wire(until_end, max_len = 9)] Vec<u8>) = 255,
}

#[derive(WireFormat)]
struct Counted(#[wire(max_len = 9)] Vec<Choice>);

fn main() {}
