use manja_wire::WireFormat;

#[derive(WireFormat)]
enum NoWidth {
    A = 1,
}

#[derive(WireFormat)]
#[repr(u8)]
enum Untagged {
    Idle = 0,
    Run,
    Jump,
}

#[derive(WireFormat)]
#[wire(tag_bits = 2)]
enum Clashing {
    #[wire(tag = 1)]
    Join,
    #[wire(tag = 1)]
    Leave,
    #[wire(tag = 4)]
    Chat,
}

#[derive(WireFormat)]
#[wire(tag_bits = 65)]
enum TooWide {
    A = 1,
}

#[derive(WireFormat)]
enum Never {}

#[derive(WireFormat)]
#[wire(tag_bits = 8)]
enum Sized {
    #[wire(tag = 1, size = 6)]
    Input { x: u16, y: u16 },
    #[wire(tag = 2)]
    Ready(bool),
}

#[derive(WireFormat)]
#[wire(tag_bits = 8)]
enum Independent {
    #[wire(tag = 1)]
    A(usize),
    #[wire(tag = 2, size = 9)]
    B(u8),
}

#[derive(WireFormat)]
#[wire(tag_bits = 8)]
enum OneMistake {
    #[wire(tag = 1, size = 2)]
    A(bool),
}

#[derive(WireFormat)]
#[wire(bits = 2)]
enum BitsForTagBits {
    A = 1,
}

fn main() {}
