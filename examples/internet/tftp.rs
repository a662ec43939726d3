//! TFTP: RFC 1350, with the options of RFC 2347.

use manja_wire::WireFormat;

#[derive(WireFormat, Debug, PartialEq)]
#[repr(u16)]
pub enum Tftp {
    Read(Request) = 1,
    Write(Request) = 2,
    Data {
        block: u16,
        /// RFC 2348 allows this much.
        #[wire(max_len = 65_464, until_end)]
        data: Vec<u8>,
    } = 3,
    Ack {
        block: u16,
    } = 4,
    Error {
        code: u16,
        #[wire(max_len = 512, zero_terminated)]
        message: String,
    } = 5,
    OptionAck(#[wire(max_len = 255, until_end)] Vec<Setting>) = 6,
}

#[derive(WireFormat, Debug, PartialEq)]
pub struct Request {
    #[wire(max_len = 512, zero_terminated)]
    pub file: String,
    #[wire(max_len = 8, zero_terminated)]
    pub mode: String,
    #[wire(max_len = 255, until_end)]
    pub settings: Vec<Setting>,
}

/// A server passes over those that it does not know, so only the 512 bytes of a request limit them.
#[derive(WireFormat, Debug, PartialEq)]
pub struct Setting {
    #[wire(max_len = 512, zero_terminated)]
    pub name: String,
    #[wire(max_len = 512, zero_terminated)]
    pub value: String,
}
