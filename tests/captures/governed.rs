//! Whole packets of the formats whose fields govern each other.

use std::collections::HashMap;
use std::ffi::CStr;
use std::fmt::Display;

use manja_wire::WireFormat;

use crate::babel::{Babel, Heard, Hop, Ihu, NextHop, OpaqueTlv, Tlv};
use crate::dhcp::{Dhcp, DhcpOption};
use crate::frames_with;
use crate::tftp::Tftp;

/// Our values under tshark's names, in wire order.
#[derive(Default)]
struct Seen(HashMap<&'static str, Vec<String>>);

impl Seen {
    fn add(&mut self, field: &'static str, value: impl Display) {
        self.0.entry(field).or_default().push(value.to_string());
    }
}

/// Packs back each payload for which tshark shows the first of `fields`, and returns how many there are.
fn compare<T: WireFormat>(fields: &'static str, read: fn(&T, &mut Seen)) -> usize {
    let names: Vec<_> = fields.split_whitespace().collect();
    let mut frames = frames_with(fields, "occurrence=a");
    frames.retain(|frame| !frame.fields[names[0]].is_empty());
    for frame in &frames {
        let (.., datagram) = frame.udp().unwrap();
        let payload = &datagram[8..usize::from(u16::from_be_bytes([datagram[4], datagram[5]]))];
        let (packet, mut seen) = (T::unpack(payload).unwrap(), Seen::default());
        assert_eq!(packet.pack_to_vec().unwrap(), payload);
        read(&packet, &mut seen);
        for name in &names {
            let decimal = |text: &str| {
                text.strip_prefix("0x").map_or(text.into(), |digits| {
                    u64::from_str_radix(digits, 16).unwrap().to_string()
                })
            };
            let shown: Vec<String> = frame.fields[*name].split(',').map(decimal).collect();
            assert_eq!(
                seen.0.remove(name).unwrap_or_default().join(","),
                shown.join(","),
                "{name}"
            );
        }
        assert!(seen.0.is_empty(), "{:?}", seen.0);
    }
    frames.len()
}

fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn text(bytes: &[u8]) -> &str {
    CStr::from_bytes_until_nul(bytes).unwrap().to_str().unwrap()
}

#[test]
#[ignore = "needs tshark, and the captures in the folder that MANJA_DATA names"]
fn tftp_agrees_with_tshark() {
    let count =
        compare("tftp.opcode tftp.source_file tftp.type tftp.block data.data", |packet, seen| {
            match packet {
                Tftp::Read(request) => {
                    seen.add("tftp.opcode", 1);
                    seen.add("tftp.source_file", &request.file);
                    seen.add("tftp.type", &request.mode);
                }
                Tftp::Data { block, data } => {
                    seen.add("tftp.opcode", 3);
                    seen.add("tftp.block", block);
                    seen.add("data.data", to_hex(data));
                }
                Tftp::Ack { block } => {
                    seen.add("tftp.opcode", 4);
                    seen.add("tftp.block", block);
                }
                other => panic!("{other:?}"),
            }
        });
    assert_eq!(count, 7);
}

#[test]
#[ignore = "needs tshark, and the captures in the folder that MANJA_DATA names"]
fn dhcp_agrees_with_tshark() {
    const FIELDS: &str = "dhcp.type dhcp.hw.len dhcp.hops dhcp.id dhcp.secs dhcp.flags.bc dhcp.ip.client dhcp.ip.your dhcp.ip.server \
        dhcp.ip.relay dhcp.server dhcp.file dhcp.option.length dhcp.option.value dhcp.option.router dhcp.option.domain_name \
        dhcp.option.ip_address_lease_time dhcp.option.end";
    let count = compare(FIELDS, |packet: &Dhcp, seen| {
        let fixed: [&dyn Display; 12] = [
            &packet.operation,
            &packet.hardware_length,
            &packet.hops,
            &packet.transaction,
            &packet.seconds,
            &u8::from(packet.broadcast),
            &packet.client,
            &packet.offered,
            &packet.next_server,
            &packet.relay,
            &text(&packet.server_name),
            &text(&packet.boot_file),
        ];
        FIELDS.split_whitespace().zip(fixed).for_each(|(field, value)| seen.add(field, value));
        for option in &packet.options.0 {
            if let [1..=254, length, value @ ..] = &option.pack_to_vec().unwrap()[..] {
                seen.add("dhcp.option.length", length);
                seen.add("dhcp.option.value", to_hex(value));
            }
            match option {
                DhcpOption::Routers { addresses, .. } => {
                    addresses.iter().for_each(|address| seen.add("dhcp.option.router", address))
                }
                DhcpOption::DomainName { name, .. } => seen.add("dhcp.option.domain_name", name),
                DhcpOption::LeaseTime { seconds, .. } => {
                    seen.add("dhcp.option.ip_address_lease_time", seconds)
                }
                DhcpOption::End(_) => seen.add("dhcp.option.end", 255),
                DhcpOption::Pad | DhcpOption::Other { .. } => {}
            }
        }
    });
    assert_eq!(count, 4);
}

#[test]
#[ignore = "needs tshark, and the captures in the folder that MANJA_DATA names"]
fn babel_agrees_with_tshark() {
    const FIELDS: &str = "babel.bodylen babel.message.type babel.message.length babel.message.seqno babel.message.interval \
        babel.message.rxcost babel.message.routerid babel.message.metric babel.message.plen babel.subtlv.type";
    let count = compare(FIELDS, |packet: &Babel, seen| {
        seen.add("babel.bodylen", packet.body_length);
        let body = packet.body.iter().map(Tlv::pack_to_vec);
        for bytes in body.chain(packet.trailer.iter().map(OpaqueTlv::pack_to_vec)) {
            let bytes = bytes.unwrap();
            seen.add("babel.message.type", bytes[0]);
            seen.add("babel.message.length", bytes[1]);
        }
        for tlv in &packet.body {
            let extras = match tlv {
                Tlv::Hello { body, .. } => {
                    seen.add("babel.message.seqno", body.sequence);
                    seen.add("babel.message.interval", body.interval);
                    &body.extras
                }
                Tlv::Ihu { body: Ihu::LinkLocal(Heard { cost, interval, extras, .. }), .. } => {
                    seen.add("babel.message.rxcost", cost);
                    seen.add("babel.message.interval", interval);
                    extras
                }
                Tlv::RouterId { body, .. } => {
                    seen.add("babel.message.routerid", to_hex(&body.id.to_be_bytes()));
                    &body.extras
                }
                Tlv::NextHop { body: NextHop::Ipv4(Hop { extras, .. }), .. } => extras,
                Tlv::Update { body, .. } => {
                    seen.add("babel.message.plen", body.prefix_bits);
                    seen.add("babel.message.interval", body.interval);
                    seen.add("babel.message.seqno", body.sequence);
                    seen.add("babel.message.metric", body.metric);
                    continue;
                }
                Tlv::Pad1 | Tlv::Other { .. } => continue,
                other => panic!("{other:?}"),
            };
            for extra in extras {
                seen.add(
                    "babel.subtlv.type",
                    if let OpaqueTlv::Other { kind, .. } = extra { *kind } else { 0 },
                );
            }
        }
    });
    assert_eq!(count, 130);
}
