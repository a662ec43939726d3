//! The Babel routing protocol: RFC 8966.
//!
//! A receiver must ignore reserved fields and unknown flags. They are plain fields here, so that a packet
//! packs back to the bytes that its MAC covers.

use std::net::{Ipv4Addr, Ipv6Addr};

use manja_wire::WireFormat;

#[derive(WireFormat, Debug, PartialEq)]
#[wire(magic = b"\x2A\x02")]
pub struct Babel {
    #[wire(computed)]
    pub body_length: u16,
    #[wire(byte_len = body_length, max_len = 65_535)]
    pub body: Vec<Tlv>,
    /// The body's TLVs must be ignored here, so none is looked into.
    #[wire(max_len = 65_535, until_end)]
    pub trailer: Vec<OpaqueTlv>,
}

#[derive(WireFormat, Debug, PartialEq)]
#[repr(u8)]
pub enum Tlv {
    Pad1 = 0,
    Hello {
        #[wire(computed)]
        length: u8,
        #[wire(byte_len = length)]
        body: Hello,
    } = 4,
    Ihu {
        #[wire(computed)]
        length: u8,
        #[wire(byte_len = length)]
        body: Ihu,
    } = 5,
    RouterId {
        #[wire(computed)]
        length: u8,
        #[wire(byte_len = length)]
        body: RouterId,
    } = 6,
    NextHop {
        #[wire(computed)]
        length: u8,
        #[wire(byte_len = length)]
        body: NextHop,
    } = 7,
    Update {
        #[wire(computed)]
        length: u8,
        #[wire(byte_len = length)]
        body: Update,
    } = 8,
    #[wire(other)]
    Other {
        kind: u8,
        #[wire(computed)]
        length: u8,
        #[wire(count = length, max_len = 255)]
        body: Vec<u8>,
    },
}

#[derive(WireFormat, Debug, PartialEq)]
pub struct Hello {
    pub unicast: bool,
    #[wire(bits = 15)]
    pub other_flags: u16,
    pub sequence: u16,
    pub interval: u16,
    #[wire(max_len = 249, until_end)]
    pub extras: Vec<OpaqueTlv>,
}

/// "I heard you". Its tag is the address encoding.
#[derive(WireFormat, Debug, PartialEq)]
#[repr(u8)]
pub enum Ihu {
    Wildcard(Heard<()>) = 0,
    Ipv4(Heard<Ipv4Addr>) = 1,
    Ipv6(Heard<Ipv6Addr>) = 2,
    LinkLocal(Heard<[u8; 8]>) = 3,
    /// Nothing says where such an address ends, and the TLV must be ignored.
    #[wire(other)]
    Unknown {
        encoding: u8,
        #[wire(max_len = 254, until_end)]
        rest: Vec<u8>,
    },
}

#[derive(WireFormat, Debug, PartialEq)]
pub struct Heard<Address> {
    pub reserved: u8,
    pub cost: u16,
    pub interval: u16,
    pub address: Address,
    #[wire(max_len = 249, until_end)]
    pub extras: Vec<OpaqueTlv>,
}

#[derive(WireFormat, Debug, PartialEq)]
pub struct RouterId {
    pub reserved: u16,
    pub id: u64,
    #[wire(max_len = 245, until_end)]
    pub extras: Vec<OpaqueTlv>,
}

/// Its tag is the address encoding, as in [`Ihu`], but there is no wildcard.
#[derive(WireFormat, Debug, PartialEq)]
#[repr(u8)]
pub enum NextHop {
    Ipv4(Hop<Ipv4Addr>) = 1,
    Ipv6(Hop<Ipv6Addr>) = 2,
    LinkLocal(Hop<[u8; 8]>) = 3,
    #[wire(other)]
    Unknown {
        encoding: u8,
        #[wire(max_len = 254, until_end)]
        rest: Vec<u8>,
    },
}

#[derive(WireFormat, Debug, PartialEq)]
pub struct Hop<Address> {
    pub reserved: u8,
    pub address: Address,
    #[wire(max_len = 249, until_end)]
    pub extras: Vec<OpaqueTlv>,
}

#[derive(WireFormat, Debug, PartialEq)]
pub struct Update {
    pub encoding: u8,
    pub flags: u8,
    pub prefix_bits: u8,
    pub omitted: u8,
    pub interval: u16,
    pub sequence: u16,
    pub metric: u16,
    /// The prefix and then any sub-TLVs. No rule can part them: it would take two fields, and a division.
    #[wire(max_len = 245, until_end)]
    pub rest: Vec<u8>,
}

/// A sub-TLV, or a TLV of the trailer.
#[derive(WireFormat, Debug, PartialEq)]
#[repr(u8)]
pub enum OpaqueTlv {
    Pad1 = 0,
    #[wire(other)]
    Other {
        kind: u8,
        #[wire(computed)]
        length: u8,
        #[wire(count = length, max_len = 255)]
        body: Vec<u8>,
    },
}
