use manja_wire::WireFormat;

#[derive(WireFormat)]
struct Varies(#[wire(varint)] u32);

const _: usize = Varies::SIZE;

fn main() {
    let _: [u8; 2] = [1u8, 2].pack().unwrap();
}
