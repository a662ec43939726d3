//! The same packets, with lengths that packing works out.

use manja_wire::WireFormat;

use super::{COOKIE, MOST_OPTIONS};
use crate::by_hand::ByHand;
use crate::case::{Case, Workload};
use crate::contender::Manja;

#[derive(WireFormat, Debug, PartialEq)]
pub struct Dhcp {
    pub operation: u8,
    pub hardware: [u8; 3],
    pub transaction: u32,
    pub seconds: u16,
    pub flags: u16,
    pub addresses: [u32; 4],
    pub hardware_address: [u8; 16],
    #[wire(max_len = 64, padded)]
    pub server_name: String,
    #[wire(max_len = 128, padded)]
    pub boot_file: String,
    pub options: Options,
}

#[derive(WireFormat, Debug, PartialEq)]
#[wire(magic = COOKIE)]
pub struct Options(#[wire(max_len = MOST_OPTIONS, until_end)] pub Vec<DhcpOption>);

#[derive(WireFormat, Debug, PartialEq)]
#[wire(tag_bits = 8)]
pub enum DhcpOption {
    #[wire(tag = 0)]
    Pad,
    #[wire(tag = 255)]
    End,
    #[wire(other)]
    Other {
        code: u8,
        #[wire(computed)]
        length: u8,
        #[wire(count = length, max_len = 255)]
        data: Vec<u8>,
    },
}

pub fn cases(packets: &[super::Dhcp]) -> Vec<Case> {
    let without_lengths = |packet: &super::Dhcp| {
        let mut packet = Dhcp::unpack(&packet.pack_to_vec().unwrap()).unwrap();
        for option in &mut packet.options.0 {
            if let DhcpOption::Other { length, .. } = option {
                *length = 0;
            }
        }
        packet
    };
    let packets = packets.iter().map(without_lengths).collect();
    Workload::new("computed DHCP", packets).with(Manja).with(ByHand).cases
}
