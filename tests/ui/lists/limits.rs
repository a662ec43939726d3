use manja_wire::WireFormat;

#[derive(WireFormat)]
struct Wrong {
    unlimited: Vec<u8>,
    #[wire(max_len = 4)]
    unlimited_inside: Vec<String>,
    #[wire(max_len = 4)]
    empty_elements: Vec<()>,
    #[wire(max_len = 16, len_bits = 4)]
    narrow_count: Vec<u8>,
    #[wire(max_len = 9)]
    over_capacity: arrayvec::ArrayVec<u8, 8>,
    #[wire(max_len = 4, bits = 4, each(bits = 4))]
    twice: Vec<u8>,
    #[wire(max_len = 4, bits = 7)]
    narrow_text: String,
}

fn main() {}
