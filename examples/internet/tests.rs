//! Packets that are written from the RFCs: what packing must work out, and what a receiver must accept.

use std::fmt::Debug;
use std::net::Ipv4Addr;

use manja_wire::{ErrorKind, WireFormat};

use crate::babel::{Babel, Heard, Hello, Hop, Ihu, NextHop, OpaqueTlv, RouterId, Tlv};
use crate::dhcp::{Dhcp, DhcpOption, Overloaded};
use crate::headers::{Dns, Ntp};
use crate::ipv4::{IpOption, Ipv4};
use crate::tftp::Tftp;

fn hex(text: &str) -> Vec<u8> {
    text.split_whitespace().map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect()
}

/// Unpacks `bytes`, and asserts that none of them is lost.
#[track_caller]
fn kept<T: WireFormat + Debug>(bytes: &[u8]) -> T {
    let value = T::unpack(bytes).unwrap();
    assert_eq!(value.pack_to_vec().unwrap(), bytes, "{value:?}");
    value
}

const PLAIN_IPV4: &str = "45 00 00 20 00 00 40 00 40 11 B6 C9 C0 00 02 01 C0 00 02 02";

#[test]
fn ipv4_works_out_its_header_length_and_checksum() {
    let mut header = kept::<Ipv4>(&hex(PLAIN_IPV4));
    header.options = vec![
        IpOption::RouterAlert { length: 0, value: 0 },
        IpOption::Other { kind: 7, length: 0, data: vec![4] },
        IpOption::End(vec![]),
    ];
    let expected = "47 00 00 20 00 00 40 00 40 11 15 C2 C0 00 02 01 C0 00 02 02 \
        94 04 00 00 07 03 04 00";
    assert_eq!(header.pack_to_vec().unwrap(), hex(expected));

    header.options.pop();
    assert_eq!(header.pack_to_vec().unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn ipv4_refuses_a_damaged_header() {
    let mut bytes = hex(PLAIN_IPV4);
    bytes[19] ^= 1;
    assert_eq!(Ipv4::unpack(&bytes).unwrap_err().kind(), ErrorKind::BadChecksum);
}

#[test]
fn ipv4_reads_no_option_after_end() {
    let bytes = hex("46 00 00 20 00 00 40 00 40 11 B5 C2 C0 00 02 01 C0 00 02 02 00 07 00 00");
    assert_eq!(kept::<Ipv4>(&bytes).options, [IpOption::End(hex("07 00 00"))]);
}

#[test]
fn ipv4_keeps_its_reserved_flag() {
    let header = kept::<Ipv4>(&hex("45 00 00 20 00 00 80 00 40 11 76 C9 C0 00 02 01 C0 00 02 02"));
    assert!(header.reserved && !header.dont_fragment);
}

const DHCP_FLAGS: usize = 10;
const DHCP_SERVER_NAME: usize = 44;
const DHCP_BOOT_FILE: usize = 108;

fn dhcp_with(options: &str) -> Vec<u8> {
    [hex("01 01 06"), vec![0; 233], hex("63 82 53 63"), hex(options)].concat()
}

#[test]
fn dhcp_works_out_its_lengths() {
    let mut packet = kept::<Dhcp>(&dhcp_with(""));
    packet.options.0 = vec![
        DhcpOption::Routers { length: 0, addresses: vec![Ipv4Addr::new(192, 0, 2, 1)] },
        DhcpOption::DomainName { length: 0, name: "lan".into() },
        DhcpOption::LeaseTime { length: 0, seconds: 3600 },
        DhcpOption::Other { code: 53, length: 0, data: vec![1] },
        DhcpOption::End(vec![]),
    ];
    let expected = dhcp_with("03 04 C0 00 02 01 0F 03 6C 61 6E 33 04 00 00 0E 10 35 01 01 FF");
    assert_eq!(packet.pack_to_vec().unwrap(), expected);
}

#[test]
fn dhcp_reads_no_option_after_end() {
    for options in ["FF 33 04 00 00 00 01", "FF 41 42"] {
        let rest = hex(options).split_off(1);
        assert_eq!(kept::<Dhcp>(&dhcp_with(options)).options.0, [DhcpOption::End(rest)]);
    }
}

#[test]
fn dhcp_keeps_its_overloaded_fields() {
    let mut bytes = dhcp_with("34 01 01 FF");
    bytes[DHCP_BOOT_FILE..][..7].copy_from_slice(&hex("33 04 00 00 0E 10 FF"));
    bytes[DHCP_SERVER_NAME..][..4].copy_from_slice(&hex("61 00 62 63"));
    let packet = kept::<Dhcp>(&bytes);
    assert!(packet.server_name.starts_with(b"a\0bc"));
    assert_eq!(
        kept::<Overloaded>(&packet.boot_file).0,
        [DhcpOption::LeaseTime { length: 4, seconds: 3600 }, DhcpOption::End(vec![0; 121])]
    );
}

#[test]
fn dhcp_keeps_unknown_flags() {
    let mut bytes = dhcp_with("FF");
    bytes[DHCP_FLAGS..][..2].copy_from_slice(&[0x40, 0x01]);
    let packet = kept::<Dhcp>(&bytes);
    assert_eq!((packet.broadcast, packet.other_flags), (false, 0x4001));
}

#[test]
fn babel_works_out_its_nested_lengths() {
    let extras = vec![OpaqueTlv::Other { kind: 3, length: 0, body: vec![1, 2, 3, 4] }];
    let body = Hello { unicast: true, other_flags: 0, sequence: 7, interval: 400, extras };
    let body = vec![Tlv::Hello { length: 0, body }, Tlv::Pad1];
    let packet = Babel { body_length: 0, body, trailer: vec![OpaqueTlv::Pad1] };
    let expected = hex("2A 02 00 0F 04 0C 80 00 00 07 01 90 03 04 01 02 03 04 00 00");
    assert_eq!(packet.pack_to_vec().unwrap(), expected);
}

#[track_caller]
fn assert_only_tlv(packet: &str, expected: Tlv) {
    assert_eq!(kept::<Babel>(&hex(packet)).body, [expected]);
}

#[test]
fn babel_keeps_unknown_flags_and_reserved_fields() {
    let body = Hello { unicast: false, other_flags: 1, sequence: 7, interval: 400, extras: vec![] };
    assert_only_tlv("2A 02 00 08 04 06 00 01 00 07 01 90", Tlv::Hello { length: 6, body });

    let heard = Heard { reserved: 0xFF, cost: 96, interval: 400, address: (), extras: vec![] };
    let body = Ihu::Wildcard(heard);
    assert_only_tlv("2A 02 00 08 05 06 00 FF 00 60 01 90", Tlv::Ihu { length: 6, body });

    let body = RouterId { reserved: 0xABCD, id: 9, extras: vec![] };
    let packet = "2A 02 00 0C 06 0A AB CD 00 00 00 00 00 00 00 09";
    assert_only_tlv(packet, Tlv::RouterId { length: 10, body });

    let address = Ipv4Addr::new(192, 0, 2, 1);
    let body = NextHop::Ipv4(Hop { reserved: 0xFF, address, extras: vec![] });
    assert_only_tlv("2A 02 00 08 07 06 01 FF C0 00 02 01", Tlv::NextHop { length: 6, body });
}

/// Read as a sub-TLV, the address `C0 09` would run past the end.
#[test]
fn babel_keeps_an_unknown_address_encoding() {
    let body = Ihu::Unknown { encoding: 9, rest: hex("00 00 60 01 90 C0 09") };
    assert_only_tlv("2A 02 00 0A 05 08 09 00 00 60 01 90 C0 09", Tlv::Ihu { length: 8, body });

    let body = NextHop::Unknown { encoding: 9, rest: hex("00 C0 09") };
    assert_only_tlv("2A 02 00 06 07 04 09 00 C0 09", Tlv::NextHop { length: 4, body });
}

#[test]
fn babel_does_not_look_into_a_hello_in_the_trailer() {
    let packet = kept::<Babel>(&hex("2A 02 00 00 04 01 AA"));
    assert_eq!(packet.trailer, [OpaqueTlv::Other { kind: 4, length: 1, body: vec![0xAA] }]);
}

#[test]
fn babel_takes_a_datagram_full_of_padding() {
    let bytes = [hex("2A 02 05 A8"), vec![0; 1448]].concat();
    assert_eq!(kept::<Babel>(&bytes).body.len(), 1448);
}

#[test]
fn dns_keeps_its_z_bit() {
    let header = kept::<Dns>(&hex("1E 61 01 40 00 01 00 00 00 00 00 00"));
    assert!(header.reserved && !header.recursion_available && !header.authentic_data);
}

#[test]
fn ntp_keeps_a_mac() {
    let mac = [hex("00 00 00 01"), vec![0xAA; 16]].concat();
    assert_eq!(kept::<Ntp>(&[&[0x23][..], &[0; 47], &mac].concat()).rest, mac);
}

#[test]
fn tftp_takes_any_settings_that_fit_a_request() {
    let long = format!("{}\0{}\0", "n".repeat(200), "v".repeat(200));
    let request = format!("\0\x01f\0octet\0{long}{}", "a\0b\0".repeat(25));
    assert_eq!(request.len(), 512);
    let packet = kept::<Tftp>(request.as_bytes());
    assert!(matches!(packet, Tftp::Read(request) if request.settings.len() == 26));
}
