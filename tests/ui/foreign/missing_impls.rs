use manja_wire::WireFormat;

struct Vector;

#[derive(WireFormat)]
struct NoDerive(Vector);

#[derive(WireFormat)]
struct NoDeriveInside(#[wire(max_len = 4)] Vec<Option<Vector>>);

#[derive(WireFormat)]
struct NoConversion(#[wire(via = [f32; 3])] Vector);

#[derive(WireFormat)]
struct NoCodec(#[wire(with = Vector)] u8);

#[derive(WireFormat)]
struct NoBitflags(#[wire(bitflags)] u8);

#[derive(WireFormat)]
struct NoContainer(#[wire(each(bits = 4))] u8);

#[derive(WireFormat)]
struct NoDefault(#[wire(skip)] Vector);

#[derive(WireFormat)]
#[wire(validate = is_fine)]
struct WrongValidator(u8);

fn is_fine(_: &WrongValidator) -> bool {
    true
}

fn main() {}
