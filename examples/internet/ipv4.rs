//! The IPv4 header, whose length governs its options.

use std::net::Ipv4Addr;

use manja_wire::WireFormat;
use manja_wire::checksum::INTERNET;

/// RFC 791, with the DSCP and ECN of RFC 2474 and RFC 3168.
#[derive(WireFormat, Debug)]
pub struct Ipv4 {
    #[wire(range = 4..=4, bits = 4)]
    pub version: u8,
    #[wire(computed, range = 5..=15)]
    pub words: u8,
    #[wire(bits = 6)]
    pub dscp: u8,
    #[wire(bits = 2)]
    pub ecn: u8,
    /// It counts the payload too, which no rule can declare: its length is this less four times `words`,
    /// and a rule names one field.
    pub total_length: u16,
    pub identification: u16,
    /// It is sent as 0, but kept, so that a router can pass it on.
    pub reserved: bool,
    pub dont_fragment: bool,
    pub more_fragments: bool,
    /// In units of eight bytes.
    #[wire(bits = 13)]
    pub fragment_offset: u16,
    pub time_to_live: u8,
    pub protocol: Protocol,
    #[wire(checksum = INTERNET, over = ..)]
    pub checksum: u16,
    pub source: Ipv4Addr,
    pub destination: Ipv4Addr,
    /// They must come to whole words, which `End` can fill.
    #[wire(byte_len = words * 4 - 20, max_len = 40)]
    pub options: Vec<IpOption>,
}

#[derive(WireFormat, Debug, PartialEq)]
#[repr(u8)]
pub enum Protocol {
    Icmp = 1,
    Igmp = 2,
    Tcp = 6,
    Udp = 17,
    #[wire(other)]
    Other(u8),
}

#[derive(WireFormat, Debug, PartialEq)]
#[repr(u8)]
pub enum IpOption {
    /// What follows it only fills the header.
    End(#[wire(max_len = 39, until_end)] Vec<u8>) = 0,
    NoOperation = 1,
    /// RFC 2113.
    RouterAlert {
        #[wire(computed)]
        length: u8,
        #[wire(byte_len = length - 2)]
        value: u16,
    } = 148,
    #[wire(other)]
    Other {
        kind: u8,
        /// Of the whole option.
        #[wire(computed)]
        length: u8,
        #[wire(count = length - 2, max_len = 38)]
        data: Vec<u8>,
    },
}
