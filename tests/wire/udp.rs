//! `manja_wire::udp` against the RFCs' own way of computing it.

use std::net::{IpAddr, SocketAddr};

use fastrand::Rng;
use manja_wire::udp::{self, Error, Header};

use crate::common::hex;

type Route = [SocketAddr; 2];

fn routes() -> [Route; 2] {
    [["192.0.2.1:50000", "198.51.100.7:7777"], ["[2001:db8::1]:50000", "[2001:db8:ffff::7]:7777"]]
        .map(|route| route.map(|address| address.parse().unwrap()))
}

fn build([from, to]: Route, payload: &[u8]) -> Result<Vec<u8>, Error> {
    let mut out = vec![0xFF; payload.len() + 9];
    let len = udp::build(from, to, payload, &mut out)?;
    assert_eq!(out[len..], [0xFF]);
    Ok(out[..len].to_vec())
}

fn parse([from, to]: Route, datagram: &[u8]) -> Result<&[u8], Error> {
    udp::parse(from.ip(), to.ip(), datagram).map(|(_, payload)| payload)
}

/// RFC 1071's end-around-carry sum over the pseudo-header of RFC 768 or RFC 8200, and the datagram.
fn ones_complement_sum([from, to]: Route, datagram: &[u8]) -> u16 {
    let [high, low] = (datagram.len() as u16).to_be_bytes();
    let bytes = match (from.ip(), to.ip()) {
        (IpAddr::V4(from), IpAddr::V4(to)) => {
            [&from.octets()[..], &to.octets(), &[0, 17, high, low], datagram, &[0]].concat()
        }
        (IpAddr::V6(from), IpAddr::V6(to)) => {
            [&from.octets()[..], &to.octets(), &[0, 0, high, low, 0, 0, 0, 17], datagram, &[0]]
                .concat()
        }
        _ => unreachable!(),
    };
    bytes.chunks_exact(2).fold(0, |sum, word| {
        let (sum, carry) = sum.overflowing_add(u16::from_be_bytes([word[0], word[1]]));
        sum + u16::from(carry)
    })
}

#[test]
fn sizes_at_each_layer() {
    assert_eq!(
        [udp::length(100), udp::length(16), udp::ipv4_size(16), udp::ipv6_size(16)],
        [108, 24, 44, 64]
    );
    assert_eq!(
        [udp::length, udp::ipv4_size, udp::ipv6_size].map(|size| size(usize::MAX - 7)),
        [usize::MAX; 3]
    );
}

#[test]
fn a_datagram_worked_by_hand() {
    // C000 + 0201 + C633 + 6407 + 0011 + 000A + C350 + 1E61 + 000A + 4D41 folds to 1B55.
    let [from, to] = routes()[0];
    let datagram = hex("C3 50 1E 61 00 0A E4 AA 4D 41");
    assert_eq!(build([from, to], b"MA").unwrap(), datagram);
    let header =
        Header { source_port: 50000, destination_port: 7777, length: 10, checksum: 0xE4AA };
    assert_eq!(udp::parse(from.ip(), to.ip(), &datagram), Ok((header, &b"MA"[..])));
}

#[test]
fn built_datagrams_verify_and_any_flipped_bit_does_not() {
    let mut rng = Rng::with_seed(768);
    for (route, len) in routes().into_iter().cycle().zip((0..60).flat_map(|len| [len; 2])) {
        let payload: Vec<u8> = (0..len).map(|_| rng.u8(..)).collect();
        let mut datagram = build(route, &payload).unwrap();
        assert_eq!(ones_complement_sum(route, &datagram), 0xFFFF);
        assert_eq!(parse(route, &[&datagram[..], &[0xAA; 3]].concat()), Ok(&payload[..]));
        for bit in 0..8 * datagram.len() {
            datagram[bit / 8] ^= 1 << (bit % 8);
            assert!(parse(route, &datagram).is_err() || datagram[6..8] == [0, 0]);
            datagram[bit / 8] ^= 1 << (bit % 8);
        }
    }
}

#[test]
fn a_computed_zero_goes_as_ones_and_a_sent_zero_means_none() {
    for (route, unchecked) in routes().into_iter().zip([Ok(2), Err(Error::MissingChecksum)]) {
        // A payload equal to the checksum of a zero payload makes the sum all ones.
        let payload = build(route, &[0, 0]).unwrap()[6..8].to_vec();
        let mut datagram = build(route, &payload).unwrap();
        assert_eq!((&datagram[6..8], parse(route, &datagram)), (&[0xFF; 2][..], Ok(&payload[..])));
        datagram[6..8].fill(0);
        assert_eq!(parse(route, &datagram).map(<[u8]>::len), unchecked);
    }
}

#[test]
fn lengths_are_checked() {
    let route = routes()[0];
    assert_eq!(parse(route, &hex("00 01 00 02 00 08 00")), Err(Error::Truncated));
    assert_eq!(parse(route, &hex("00 01 00 02 00 09 00 00")), Err(Error::Truncated));
    assert_eq!(parse(route, &hex("00 01 00 02 00 07 00 00")), Err(Error::BadLength));
    assert_eq!(parse(route, &hex("00 01 00 02 00 08 00 01")), Err(Error::BadChecksum));

    let mut out = [7; 9];
    assert_eq!(
        (udp::build(route[0], route[1], b"MA", &mut out), out),
        (Err(Error::BufferTooSmall), [7; 9])
    );
    assert_eq!(udp::build(route[0], route[1], b"M", &mut out), Ok(9));
}

#[test]
fn each_family_has_its_own_largest_payload() {
    for (route, largest) in routes().into_iter().zip([65_507, 65_527]) {
        let datagram = build(route, &vec![0xFF; largest]).unwrap();
        assert_eq!(ones_complement_sum(route, &datagram), 0xFFFF);
        assert_eq!(parse(route, &datagram).unwrap().len(), largest);
        assert_eq!(build(route, &vec![0; largest + 1]), Err(Error::PayloadTooLong));
    }
    assert_eq!(parse(routes()[0], &vec![0xFF; 65_535]), Err(Error::PayloadTooLong));
}

#[test]
fn a_mapped_address_is_ipv4() {
    let [[from, to], [_, ipv6]] = routes();
    let mapped = "[::ffff:192.0.2.1]:50000".parse().unwrap();
    assert_eq!(build([mapped, to], b"MA"), build([from, to], b"MA"));
    assert_eq!(build([mapped, ipv6], b"MA"), Err(Error::MixedAddressFamilies));
    assert_eq!(parse([ipv6, to], &[0; 8]), Err(Error::MixedAddressFamilies));
    assert_eq!(Error::MixedAddressFamilies.to_string(), "one address is IPv4 and the other IPv6");
}
