use manja_wire::WireFormat;

#[derive(WireFormat)]
struct Inner(u8);

#[derive(WireFormat)]
struct Wrong {
    #[wire(offset)]
    no_range: u8,
    #[wire(clamp)]
    no_limits: u8,
    #[wire(signed, bits = 4)]
    signed_integer: i8,
    #[wire(range = 0..=1)]
    ranged_bool: bool,
    #[wire(max_len = 4)]
    array: [u8; 4],
    #[wire(bits = 4)]
    derived: Inner,
    #[wire(little_endian)]
    address: std::net::Ipv4Addr,
    #[wire(bits = 4)]
    tuple: (u8, u8),
}

fn main() {}
