//! DHCPv4: RFC 2131, with the options of RFC 2132.

use std::net::Ipv4Addr;

use manja_wire::WireFormat;

#[derive(WireFormat, Debug, PartialEq)]
pub struct Dhcp {
    pub operation: u8,
    pub hardware_type: u8,
    /// How much of `hardware_address` counts. It moves nothing on the wire, so it governs nothing.
    pub hardware_length: u8,
    pub hops: u8,
    pub transaction: u32,
    pub seconds: u16,
    pub broadcast: bool,
    /// Servers and relays must ignore these (RFC 2131, 2).
    #[wire(bits = 15)]
    pub other_flags: u16,
    pub client: Ipv4Addr,
    pub offered: Ipv4Addr,
    pub next_server: Ipv4Addr,
    pub relay: Ipv4Addr,
    pub hardware_address: [u8; 16],
    /// Text up to a zero, or [`Overloaded`]. Only the later option 52 says which, so it stays as bytes.
    pub server_name: [u8; 64],
    /// The same.
    pub boot_file: [u8; 128],
    pub options: Options,
}

#[derive(WireFormat, Debug, PartialEq)]
#[wire(magic = b"\x63\x82\x53\x63")]
pub struct Options(#[wire(max_len = 1236, until_end)] pub Vec<DhcpOption>);

/// The options in `boot_file` or `server_name` (RFC 2132, 9.3).
#[derive(WireFormat, Debug, PartialEq)]
pub struct Overloaded(#[wire(max_len = 128, until_end)] pub Vec<DhcpOption>);

/// An option that is split as in RFC 3396 is not joined, so each part of a named one must hold whole values.
#[derive(WireFormat, Debug, PartialEq)]
#[repr(u8)]
pub enum DhcpOption {
    Pad = 0,
    Routers {
        #[wire(computed)]
        length: u8,
        #[wire(byte_len = length, max_len = 63)]
        addresses: Vec<Ipv4Addr>,
    } = 3,
    DomainName {
        #[wire(computed)]
        length: u8,
        #[wire(count = length, max_len = 255)]
        name: String,
    } = 15,
    LeaseTime {
        #[wire(computed)]
        length: u8,
        #[wire(byte_len = length)]
        seconds: u32,
    } = 51,
    #[wire(other)]
    Other {
        code: u8,
        #[wire(computed)]
        length: u8,
        #[wire(count = length, max_len = 255)]
        data: Vec<u8>,
    },
    /// What follows it is no option, whatever it looks like (RFC 2132, 3.2).
    End(#[wire(max_len = 1235, until_end)] Vec<u8>) = 255,
}
