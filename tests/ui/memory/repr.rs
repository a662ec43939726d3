use manja_wire::WireFormat;

#[derive(WireFormat)]
#[repr(C)]
struct Copied(u8, u32);

#[derive(WireFormat)]
#[repr(C, packed)]
struct Packed(u8, u32);

#[derive(WireFormat)]
union Either {
    integer: u32,
    float: f32,
}

#[derive(WireFormat)]
#[wire(allow_repr_c)]
struct NotC(u8);

fn main() {}
