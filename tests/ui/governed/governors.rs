use manja_wire::WireFormat;

#[derive(WireFormat)]
struct Inner {
    on: u8,
    #[wire(skip)]
    cached: bool,
}

#[derive(WireFormat)]
struct Missing {
    len: u8,
    #[wire(count = length, max_len = 4)]
    list: Vec<u8>,
}

#[derive(WireFormat)]
struct Later {
    #[wire(count = len, max_len = 4)]
    list: Vec<u8>,
    len: u8,
}

#[derive(WireFormat)]
struct Skipped {
    #[wire(skip)]
    len: u8,
    #[wire(count = len, max_len = 4)]
    list: Vec<u8>,
}

#[derive(WireFormat)]
struct Float {
    len: f32,
    #[wire(count = len, max_len = 4)]
    list: Vec<u8>,
}

#[derive(WireFormat)]
struct Bool {
    #[wire(bits = 8)]
    len: bool,
    #[wire(byte_len = len, max_len = 4)]
    list: Vec<u8>,
}

#[derive(WireFormat)]
struct Number {
    kind: u8,
    #[wire(when = kind)]
    part: Option<u8>,
}

#[derive(WireFormat)]
struct Clamped {
    #[wire(range = 0..=200, clamp)]
    len: u8,
    #[wire(count = len, max_len = 4)]
    list: Vec<u8>,
}

#[derive(WireFormat)]
struct Beyond {
    kind: u8,
    #[wire(when = kind == 256)]
    part: Option<u8>,
}

#[derive(WireFormat)]
struct MissingInside {
    inner: Inner,
    #[wire(when = inner.off == 1)]
    part: Option<u8>,
}

#[derive(WireFormat)]
struct SkippedInside {
    inner: Inner,
    #[wire(when = inner.cached)]
    part: Option<u8>,
}

#[derive(WireFormat)]
struct Whole {
    inner: Inner,
    #[wire(when = inner)]
    part: Option<u8>,
}

#[derive(WireFormat)]
struct TwoFields {
    len: u8,
    head: u8,
    #[wire(count = len - head, max_len = 4)]
    list: Vec<u8>,
}

#[derive(WireFormat)]
struct TwoConditions {
    kind: u8,
    #[wire(when = kind == 1 || kind == 2)]
    part: Option<u8>,
}

#[derive(WireFormat)]
struct Wide {
    len: u128,
    #[wire(count = len, max_len = 4)]
    list: Vec<u8>,
}

#[derive(WireFormat)]
struct SentWide {
    #[wire(via = u128)]
    len: u64,
    #[wire(count = len, max_len = 4)]
    list: Vec<u8>,
}

#[derive(WireFormat)]
struct Constants {
    len: u8,
    #[wire(count = len * 0, max_len = 4)]
    no_factor: Vec<u8>,
    #[wire(count = len * 0x1_0000_0000, max_len = 4)]
    large_factor: Vec<u8>,
    #[wire(count = len - 0x1_0000_0000, max_len = 4)]
    large_term: Vec<u8>,
}

fn main() {}
