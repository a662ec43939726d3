//! DHCPv4 with its options: a format whose fields govern each other. The peers derive on the same types.

mod by_hand;
mod computed;
#[cfg(feature = "peers")]
mod peers;

#[cfg(feature = "peers")]
use deku::prelude::*;
use manja_wire::WireFormat;

use crate::by_hand::ByHand;
use crate::case::{Case, Workload};
use crate::contender::Manja;
use crate::inputs::seeded;

const COOKIE: [u8; 4] = [0x63, 0x82, 0x53, 0x63];
const MOST_OPTIONS: usize = 1236;

#[derive(WireFormat, Debug, PartialEq)]
#[cfg_attr(
    feature = "peers",
    derive(DekuRead, DekuWrite, binrw::BinRead, binrw::BinWrite),
    deku(endian = "big"),
    brw(big)
)]
pub struct Dhcp {
    operation: u8,
    hardware: [u8; 3],
    transaction: u32,
    seconds: u16,
    flags: u16,
    addresses: [u32; 4],
    hardware_address: [u8; 16],
    #[wire(max_len = 64, padded)]
    #[cfg_attr(
        feature = "peers",
        deku(reader = "peers::deku_text::<64, _>(deku::reader)", writer = "peers::deku_pad::<64, _>(deku::writer, &self.server_name)"),
        br(try_map = |bytes: [u8; 64]| by_hand::unpad(&bytes).ok_or("bad text")),
        bw(try_map = |text| by_hand::pad::<64>(text).ok_or("bad text"))
    )]
    server_name: String,
    #[wire(max_len = 128, padded)]
    #[cfg_attr(
        feature = "peers",
        deku(reader = "peers::deku_text::<128, _>(deku::reader)", writer = "peers::deku_pad::<128, _>(deku::writer, &self.boot_file)"),
        br(try_map = |bytes: [u8; 128]| by_hand::unpad(&bytes).ok_or("bad text")),
        bw(try_map = |text| by_hand::pad::<128>(text).ok_or("bad text"))
    )]
    boot_file: String,
    options: Options,
}

#[derive(WireFormat, Debug, PartialEq)]
#[wire(magic = COOKIE)]
#[cfg_attr(
    feature = "peers",
    derive(DekuRead, DekuWrite, binrw::BinRead, binrw::BinWrite),
    deku(magic = b"\x63\x82\x53\x63", ctx = "_: deku::ctx::Endian"),
    brw(magic = b"\x63\x82\x53\x63")
)]
pub struct Options(
    #[wire(max_len = MOST_OPTIONS, until_end)]
    #[cfg_attr(feature = "peers", deku(read_all), br(parse_with = peers::binrw_options))]
    Vec<DhcpOption>,
);

#[derive(WireFormat, Debug, PartialEq)]
#[wire(tag_bits = 8)]
#[cfg_attr(
    feature = "peers",
    derive(DekuRead, DekuWrite, binrw::BinRead, binrw::BinWrite),
    deku(id_type = "u8"),
    br(return_unexpected_error)
)]
pub enum DhcpOption {
    #[wire(tag = 0)]
    #[cfg_attr(feature = "peers", deku(id = 0), brw(magic = 0u8))]
    Pad,
    #[wire(tag = 255)]
    #[cfg_attr(feature = "peers", deku(id = 255), brw(magic = 255u8))]
    End,
    #[wire(other)]
    #[cfg_attr(feature = "peers", deku(id_pat = "_"))]
    Other {
        code: u8,
        length: u8,
        #[wire(count = length, max_len = 255)]
        #[cfg_attr(feature = "peers", deku(count = "length"), br(count = length))]
        data: Vec<u8>,
    },
}

/// Each has four to ten options of 1 to 18 bytes, and half have names.
pub fn cases() -> Vec<Case> {
    let packets = seeded(|rng| {
        let mut name = |len| {
            if rng.bool() { (0..len).map(|_| rng.lowercase()).collect() } else { String::new() }
        };
        let (server_name, boot_file) = (name(12), name(20));
        let others = (0..rng.u8(4..=10)).map(|_| {
            let length = [1, 2, 4, 4, 6, 18][rng.usize(..6)];
            DhcpOption::Other {
                code: rng.u8(1..255),
                length,
                data: (0..length).map(|_| rng.u8(..)).collect(),
            }
        });
        let options = Options(others.chain([DhcpOption::End, DhcpOption::Pad]).collect());
        Dhcp {
            operation: 2,
            hardware: [1, 6, 0],
            transaction: rng.u32(..),
            seconds: rng.u16(..),
            flags: 0,
            addresses: [(); 4].map(|()| rng.u32(..)),
            hardware_address: rng.u128(..).to_be_bytes(),
            server_name,
            boot_file,
            options,
        }
    });
    let computed = computed::cases(&packets);
    let workload = Workload::new("DHCP", packets).with(Manja).with(ByHand);
    #[cfg(feature = "peers")]
    let workload = workload.with(peers::Deku).with(peers::Binrw);
    workload.cases.into_iter().chain(computed).collect()
}
