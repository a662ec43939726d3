//! Real packets from tcpdump's test suite, with tshark as the judge.

#[path = "../../examples/internet/babel.rs"]
mod babel;
#[path = "../common/mod.rs"]
mod common;
#[path = "../../examples/internet/dhcp.rs"]
mod dhcp;
#[path = "../../examples/internet/headers.rs"]
mod headers;
#[path = "../../examples/internet/ipv4.rs"]
mod ipv4;
#[path = "../../examples/internet/tftp.rs"]
mod tftp;

mod governed;

use std::collections::HashMap;
use std::fs;
use std::net::{IpAddr, Ipv6Addr};

use common::capture::{Capture, tshark};
use headers::{Dns, Ntp, Timestamp};
use ipv4::{Ipv4, Protocol};
use manja_wire::{WireFormat, udp};

struct Frame {
    bytes: Vec<u8>,
    /// tshark's outermost value of each field, or all of them.
    fields: HashMap<String, String>,
}

fn frames(fields: &str) -> Vec<Frame> {
    frames_with(fields, "occurrence=f")
}

fn frames_with(fields: &str, occurrence: &str) -> Vec<Frame> {
    let files =
        fs::read_dir(common::outside::path("captures")).unwrap().map(|entry| entry.unwrap().path());
    let mut frames = Vec::new();
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "pcap")) {
        let options =
            ["-o", "udp.check_checksum:TRUE", "-o", "ip.check_checksum:TRUE", "-E", occurrence];
        let rows = tshark(&file, &options, &fields.split_whitespace().collect::<Vec<_>>());
        let capture = Capture::unpack(&fs::read(&file).unwrap()).unwrap();
        assert_eq!(capture.frames.len(), rows.len());
        frames.extend(
            capture
                .frames
                .into_iter()
                .zip(rows)
                .map(|(frame, fields)| Frame { bytes: frame.bytes, fields }),
        );
    }
    frames
}

impl Frame {
    fn ipv4(&self) -> Option<&[u8]> {
        self.bytes[12..].strip_prefix(&[0x08, 0x00])
    }

    /// The addresses, and the datagram with any link padding.
    fn udp(&self) -> Option<(IpAddr, IpAddr, &[u8])> {
        if let Some(packet) = self.ipv4() {
            let (ip, _) = Ipv4::unpack_prefix(packet).unwrap();
            return (ip.protocol == Protocol::Udp).then(|| {
                (ip.source.into(), ip.destination.into(), &packet[4 * usize::from(ip.words)..])
            });
        }
        let packet = self.bytes[12..].strip_prefix(&[0x86, 0xDD])?;
        let ((_, next_header, _, from, to), rest) =
            <([u8; 6], u8, u8, Ipv6Addr, Ipv6Addr)>::unpack_prefix(packet).unwrap();
        (next_header == 17).then_some((from.into(), to.into(), rest))
    }

    /// Compares our numbers with those that tshark shows for `names`, and returns how many it showed.
    #[track_caller]
    fn assert_numbers(&self, names: &str, ours: &[f64]) -> usize {
        let number = |text: &str| match text.strip_prefix("0x") {
            Some(digits) => u64::from_str_radix(digits, 16).unwrap() as f64,
            None => text.replace("True", "1").replace("False", "0").parse().unwrap(),
        };
        assert_eq!(names.split_whitespace().count(), ours.len());
        let shown =
            names.split_whitespace().zip(ours).filter(|(name, _)| !self.fields[*name].is_empty());
        shown
            .inspect(|(name, ours)| assert_eq!(number(&self.fields[*name]), **ours, "{name}"))
            .count()
    }
}

fn repacked<T: WireFormat>(bytes: &[u8]) -> T {
    let (header, rest) = T::unpack_prefix(bytes).unwrap();
    assert_eq!(header.pack_to_vec().unwrap(), bytes[..bytes.len() - rest.len()]);
    header
}

macro_rules! numbers {
    ($($value:expr),* $(,)?) => { &[$(f64::from($value)),*] };
}

#[test]
#[ignore = "needs tshark, and the captures in the folder that MANJA_DATA names"]
fn udp_agrees_with_tshark() {
    const HEADER: &str = "udp.srcport udp.dstport udp.length udp.checksum";
    let (mut good, mut bad, mut absent) = (0, 0, 0);
    for frame in frames(&format!("{HEADER} udp.checksum.status")) {
        let Some((from, to, datagram)) = frame.udp() else { continue };
        let parsed = udp::parse(from, to, datagram);
        if frame.fields["udp.checksum.status"] == "0" {
            assert_eq!(parsed, Err(udp::Error::BadChecksum));
            bad += 1;
            continue;
        }
        let (header, payload) = parsed.unwrap();
        assert_eq!(
            frame.assert_numbers(
                HEADER,
                numbers![
                    header.source_port,
                    header.destination_port,
                    header.length,
                    header.checksum
                ]
            ),
            4
        );
        if frame.fields["udp.checksum.status"] == "1" {
            let mut rebuilt = vec![0; header.length.into()];
            udp::build(
                (from, header.source_port).into(),
                (to, header.destination_port).into(),
                payload,
                &mut rebuilt,
            )
            .unwrap();
            assert_eq!(rebuilt, datagram[..rebuilt.len()]);
            good += 1;
        } else {
            assert_eq!(header.checksum, 0);
            absent += 1;
        }
    }
    assert_eq!((good, bad, absent), (114, 89, 10));
}

#[test]
#[ignore = "needs tshark, and the captures in the folder that MANJA_DATA names"]
fn ipv4_agrees_with_tshark() {
    const NUMBERS: &str = "ip.version ip.hdr_len ip.dsfield.dscp ip.dsfield.ecn ip.len ip.id ip.flags.rb ip.flags.df ip.flags.mf ip.frag_offset ip.ttl ip.proto ip.checksum";
    let mut with_options = 0;
    for frame in frames(&format!("{NUMBERS} ip.src ip.dst ip.opt.ra ip.checksum.status")) {
        let Some(ip) = frame.ipv4().map(repacked::<Ipv4>) else { continue };
        let ours = numbers![
            ip.version,
            4 * ip.words,
            ip.dscp,
            ip.ecn,
            ip.total_length,
            ip.identification,
            ip.reserved,
            ip.dont_fragment,
            ip.more_fragments,
            ip.fragment_offset,
            ip.time_to_live,
            ip.protocol.pack().unwrap()[0],
            ip.checksum,
        ];
        assert_eq!(frame.assert_numbers(NUMBERS, ours), 13);
        // Offloading has spoiled some UDP checksums in these captures, but none of IPv4.
        assert_eq!(frame.fields["ip.checksum.status"], "1");
        assert_eq!(
            [&frame.fields["ip.src"], &frame.fields["ip.dst"]],
            [&ip.source.to_string(), &ip.destination.to_string()]
        );
        let alert = frame.fields["ip.opt.ra"]
            .parse()
            .map(|value| ipv4::IpOption::RouterAlert { length: 4, value });
        assert_eq!(ip.options, Vec::from_iter(alert));
        with_options += ip.options.len();
    }
    assert!(with_options > 0);
}

#[test]
#[ignore = "needs tshark, and the captures in the folder that MANJA_DATA names"]
fn dns_agrees_with_tshark() {
    const NUMBERS: &str = "dns.id dns.flags.response dns.flags.opcode dns.flags.authoritative dns.flags.truncated dns.flags.recdesired \
        dns.flags.recavail dns.flags.z dns.flags.authenticated dns.flags.checkdisable dns.flags.rcode \
        dns.count.queries dns.count.answers dns.count.auth_rr dns.count.add_rr";
    let mut responses = 0;
    for frame in frames(&format!("{NUMBERS} tcp.payload"))
        .iter()
        .filter(|frame| !frame.fields["dns.id"].is_empty())
    {
        // Over TCP a two-byte length comes first.
        let dns = repacked::<Dns>(match frame.udp() {
            Some((_, _, datagram)) => &datagram[8..],
            None => &frame.bytes[frame.bytes.len() - frame.fields["tcp.payload"].len() / 2 + 2..],
        });
        let ours = numbers![
            dns.id,
            dns.response,
            dns.opcode,
            dns.authoritative,
            dns.truncated,
            dns.recursion_desired,
            dns.recursion_available,
            dns.reserved,
            dns.authentic_data,
            dns.checking_disabled,
            dns.response_code,
            dns.questions,
            dns.answers,
            dns.authorities,
            dns.additionals,
        ];
        // tshark shows some flags only in responses.
        assert!(frame.assert_numbers(NUMBERS, ours) >= if dns.response { 15 } else { 11 });
        responses += usize::from(dns.response);
    }
    assert!(responses > 20, "{responses}");
}

#[test]
#[ignore = "needs tshark, and the captures in the folder that MANJA_DATA names"]
fn ntp_agrees_with_tshark() {
    const NUMBERS: &str = "ntp.flags.li ntp.flags.vn ntp.flags.mode ntp.stratum ntp.ppoll ntp.precision ntp.rootdelay ntp.rootdispersion";
    const TIMES: [&str; 4] = ["ntp.reftime", "ntp.org", "ntp.rec", "ntp.xmt"];
    let mut packets = 0;
    for frame in frames(&format!("{NUMBERS} ntp.refid {}", TIMES.join(" ")))
        .iter()
        .filter(|frame| !frame.fields["ntp.stratum"].is_empty())
    {
        let ntp = repacked::<Ntp>(&frame.udp().unwrap().2[8..]);
        // tshark 4.0 gives the raw fields: unsigned, and in 65,536ths of a second.
        let ours = numbers![
            ntp.leap,
            ntp.version,
            ntp.mode,
            ntp.stratum,
            ntp.poll,
            ntp.precision as u8,
            ntp.root_delay * 65536.0,
            ntp.root_dispersion * 65536.0
        ];
        assert_eq!(frame.assert_numbers(NUMBERS, ours), 8);
        assert_eq!(
            frame.fields["ntp.refid"],
            format!("{:08x}", u32::from_be_bytes(ntp.reference_id))
        );
        for (name, time) in
            TIMES.into_iter().zip([ntp.reference, ntp.origin, ntp.receive, ntp.transmit])
        {
            assert!(
                frame.fields[name].contains(&time_of_day(&time)),
                "{name}: {} is not {time:?}",
                frame.fields[name]
            );
        }
        packets += 1;
    }
    assert_eq!(packets, 8);
}

fn time_of_day(&Timestamp { seconds_since_1900: seconds, fraction }: &Timestamp) -> String {
    if seconds == 0 && fraction == 0.0 {
        return "NULL".to_owned();
    }
    // With the top bit clear, tshark takes it for the era that starts in 2036 (RFC 4330, section 3).
    let seconds = u64::from(seconds) + if seconds >> 31 == 0 { 1 << 32 } else { 0 };
    format!(
        "{:02}:{:02}:{:02}.{:09}",
        seconds / 3600 % 24,
        seconds / 60 % 60,
        seconds % 60,
        (fraction * 1e9) as u32
    )
}
