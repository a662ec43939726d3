//! Two formats in which no field governs another: the DNS header and an NTP packet.

use manja_wire::WireFormat;

/// RFC 1035, with the AD and CD bits of RFC 4035.
#[derive(WireFormat, Debug)]
#[wire(size = 12)]
pub struct Dns {
    pub id: u16,
    pub response: bool,
    #[wire(bits = 4)]
    pub opcode: u8,
    pub authoritative: bool,
    pub truncated: bool,
    pub recursion_desired: bool,
    pub recursion_available: bool,
    /// The Z bit. It is sent as 0, but kept, since it may gain a meaning as its neighbours did.
    pub reserved: bool,
    pub authentic_data: bool,
    pub checking_disabled: bool,
    #[wire(bits = 4)]
    pub response_code: u8,
    pub questions: u16,
    pub answers: u16,
    pub authorities: u16,
    pub additionals: u16,
}

/// RFC 5905.
#[derive(WireFormat, Debug)]
pub struct Ntp {
    #[wire(bits = 2)]
    pub leap: u8,
    #[wire(bits = 3)]
    pub version: u8,
    #[wire(bits = 3)]
    pub mode: u8,
    pub stratum: u8,
    /// A power of two of seconds, like `precision`.
    pub poll: i8,
    pub precision: i8,
    /// Seconds, in 16.16 fixed point.
    #[wire(step = 1 / 65536, bits = 32)]
    pub root_delay: f64,
    #[wire(step = 1 / 65536, bits = 32)]
    pub root_dispersion: f64,
    pub reference_id: [u8; 4],
    pub reference: Timestamp,
    pub origin: Timestamp,
    pub receive: Timestamp,
    pub transmit: Timestamp,
    /// Any extension fields, and then any MAC. No rule can part them: only the length that is left tells.
    #[wire(max_len = 65_535, until_end)]
    pub rest: Vec<u8>,
}

/// Too fine for one `f64`, so only the fraction is a float.
#[derive(WireFormat, Debug)]
pub struct Timestamp {
    pub seconds_since_1900: u32,
    #[wire(step = 1 / 4_294_967_296, bits = 32)]
    pub fraction: f64,
}
