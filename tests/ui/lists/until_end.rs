use manja_wire::WireFormat;

#[derive(WireFormat)]
struct Tail(#[wire(max_len = 9, until_end)] Vec<u8>);

#[derive(WireFormat)]
struct Followed {
    tail: Tail,
    checksum: u16,
}

#[derive(WireFormat)]
struct Repeated {
    array: [Tail; 2],
    #[wire(max_len = 2)]
    list: Vec<Tail>,
    tuple: (Tail, u8),
    #[wire(max_len = 9, until_end)]
    ragged: Vec<bool>,
    #[wire(max_len = 9, until_end, len_bits = 8)]
    counted: Vec<u8>,
}

#[derive(WireFormat)]
#[wire(pad_to_byte)]
struct Padded(bool, Tail);

#[derive(WireFormat)]
struct Reserved(#[wire(reserved_after = 8)] Tail);

fn main() {}
