use manja_wire::WireFormat;

#[derive(WireFormat)]
struct GovernsNothing {
    #[wire(computed)]
    len: u8,
    data: [u8; 4],
}

#[derive(WireFormat)]
struct OnlyCompared {
    #[wire(computed)]
    kind: u8,
    #[wire(when = kind == 3)]
    port: Option<u16>,
}

#[derive(WireFormat)]
struct Misspelled {
    #[wire(computed)]
    len: u8,
    #[wire(count = length, max_len = 9)]
    data: Vec<u8>,
}

#[derive(WireFormat)]
struct Keyed(#[wire(computed, key)] u8, #[wire(count = 0, max_len = 9)] Vec<u8>);

#[derive(WireFormat)]
struct Negative(#[wire(computed)] i8, #[wire(count = 0 + 2, max_len = 9)] Vec<u8>);

#[derive(WireFormat)]
struct NoNumber(#[wire(computed)] f32, #[wire(count = 0, max_len = 9)] Vec<u8>);

#[derive(WireFormat)]
struct Header {
    len: u8,
}

#[derive(WireFormat)]
struct NoClone {
    #[wire(computed)]
    header: Header,
    #[wire(count = header.len, max_len = 9)]
    data: Vec<u8>,
}

#[derive(WireFormat, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Name {
    #[wire(computed)]
    len: u8,
    #[wire(count = len, max_len = 9)]
    text: String,
}

#[derive(WireFormat)]
struct WrongPath {
    #[wire(computed)]
    name: Name,
    #[wire(count = name.length, max_len = 9)]
    data: Vec<u8>,
}

#[derive(WireFormat)]
struct FilledInside {
    name: Name,
    #[wire(count = name.len, max_len = 9)]
    data: Vec<u8>,
}

#[derive(WireFormat)]
struct AsKeys(#[wire(max_len = 9)] std::collections::BTreeSet<Name>);

fn main() {}
