//! No datagram panics, and `build` gives back whatever `parse` accepts.
#![no_main]

use std::net::{IpAddr, Ipv6Addr};

use manja_wire::udp;

libfuzzer_sys::fuzz_target!(|input: (bool, u128, u128, &[u8])| {
    let (ipv4, from, to, datagram) = input;
    let [from, to] = [from, to].map(|bits| {
        if ipv4 { IpAddr::V4((bits as u32).into()) } else { Ipv6Addr::from(bits).into() }
    });
    if let Ok((header, payload)) = udp::parse(from, to, datagram) {
        let mut rebuilt = vec![0; header.length.into()];
        udp::build(
            (from, header.source_port).into(),
            (to, header.destination_port).into(),
            payload,
            &mut rebuilt,
        )
        .unwrap();
        assert_eq!(udp::parse(from, to, &rebuilt).unwrap().1, payload);
        if header.checksum == 0 {
            rebuilt[6..8].fill(0);
        }
        assert_eq!(rebuilt, datagram[..rebuilt.len()]);
    }
});
