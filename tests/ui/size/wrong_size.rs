use manja_wire::WireFormat;

#[derive(WireFormat)]
#[wire(magic = b"MA", size = 8)]
struct ForgetsMagic {
    sequence: u16,
    ack: u16,
    ack_bits: u32,
    channel: u8,
}

#[derive(WireFormat)]
#[wire(size = 8)]
struct SizeInMemory {
    id: u8,
    score: u32,
}

#[derive(WireFormat)]
#[wire(bits = 12)]
struct WrongBits(#[wire(bits = 10)] u16, bool);

#[derive(WireFormat)]
#[wire(max_size = 100)]
struct OverBudget {
    #[wire(max_len = 50)]
    scores: Vec<u16>,
}

#[derive(WireFormat)]
#[wire(size = 5)]
struct Varies(#[wire(varint)] u32);

// Neither holding nor using a wrong type adds an error.
#[derive(WireFormat)]
struct Holder(SizeInMemory);

fn main() {
    let _: [u8; 8] = SizeInMemory { id: 0, score: 0 }.pack().unwrap();
}
