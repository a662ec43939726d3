use manja_wire::WireFormat;

const HALF: f32 = 0.5;

#[derive(WireFormat)]
#[wire(magic = "MA", validate = "check")]
struct Wrong {
    #[wire(bits = "4")]
    quoted: u8,
    #[wire(bits(4), clamp = true)]
    other_syntax: u8,
    #[wire(range = 15)]
    no_range: u8,
    #[wire(range = 0..)]
    open: u8,
    #[wire(bits = 4 clamp)]
    no_comma: u8,
    #[wire]
    bare: u8,
    #[wire(bits = HALF)]
    float_width: u8,
}

fn main() {}
