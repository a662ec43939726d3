//! The dissector, in the real tshark and under Lua 5.4 with a stand-in for Wireshark.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::path::Path;
use std::process::Command;

use manja_wire::export::Protocol;
use manja_wire::{WireFormat, udp};

use crate::common::capture::{Capture, Frame, tshark};
use crate::common::deep::Packet;
use crate::common::generate::Generator;
use crate::compile::to_hex;
use crate::leaves::{Leaf, Leaves};
use crate::{AWKWARD_BYTES, Awkward, arena, scratch};

type Rows = Vec<HashMap<String, String>>;

/// Runs a script over packets, and returns each one's values of the fields.
pub type Host = fn(test: &str, script: &Path, packets: &[Vec<u8>], fields: &[&str]) -> Rows;

/// Makes two tests of each function that takes a [`Host`].
macro_rules! in_both_hosts {
    ($($test:ident)*) => {$(
        mod $test {
            #[test]
            #[ignore = "needs tshark"]
            fn tshark() {
                super::$test(crate::wireshark::in_tshark, concat!(stringify!($test), "_tshark"));
            }

            #[test]
            #[ignore = "needs lua5.4"]
            fn lua_5_4() {
                super::$test(crate::wireshark::in_lua_5_4, concat!(stringify!($test), "_lua"));
            }
        }
    )*};
}
pub(crate) use in_both_hosts;

in_both_hosts! {
    reads_what_the_arena_packs_and_marks_what_is_malformed
    agrees_with_rust_on_every_attribute
    keywords_odd_text_and_bits_above_31_load_and_keep_their_values
    a_wide_and_deep_layout_loads
}

/// Each packet's values of `fields`, and of `_ws.malformed`.
pub fn dissect<T: WireFormat>(
    host: Host,
    test: &str,
    packets: &[Vec<u8>],
    fields: &[&str],
) -> Rows {
    let script =
        scratch(test, "manja.lua", Protocol::new("manja").with::<T>().wireshark(7777).unwrap());
    let rows = host(test, &script, packets, &[fields, &["_ws.malformed"]].concat());
    assert_eq!(rows.len(), packets.len());
    rows
}

pub fn in_lua_5_4(test: &str, script: &Path, packets: &[Vec<u8>], fields: &[&str]) -> Rows {
    let input: String = packets.iter().map(|packet| to_hex(packet) + "\n").collect();
    let output = Command::new("lua5.4")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/exports/stand_in.lua"))
        .arg(script)
        .args(fields)
        .stdin(File::open(scratch(test, "packets.txt", input)).unwrap())
        .output()
        .expect("lua5.4 must be installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let row = |line: &str| {
        fields.iter().map(|&field| field.into()).zip(line.split('\t').map(String::from)).collect()
    };
    String::from_utf8(output.stdout).unwrap().lines().map(row).collect()
}

/// Asserts that the packets which Rust refuses are marked, and no others.
pub fn assert_marks<T: WireFormat>(host: Host, test: &str, packets: &[Vec<u8>]) {
    // UDP hands no empty payload to a dissector.
    let packets: Vec<_> = packets.iter().filter(|bytes| !bytes.is_empty()).cloned().collect();
    for (row, bytes) in dissect::<T>(host, test, &packets, &[]).iter().zip(&packets) {
        assert_eq!(
            row["_ws.malformed"].is_empty(),
            T::unpack(bytes).is_ok(),
            "{}",
            T::explain(bytes)
        );
    }
}

pub fn in_tshark(test: &str, script: &Path, packets: &[Vec<u8>], fields: &[&str]) -> Rows {
    let frame = |payload: &Vec<u8>| {
        let [high, low] = (udp::ipv4_size(payload.len()) as u16).to_be_bytes();
        let mut bytes =
            vec![0x45, 0, high, low, 0, 0, 0, 0, 64, 17, 0, 0, 127, 0, 0, 1, 127, 0, 0, 1];
        bytes.resize(udp::ipv4_size(payload.len()), 0);
        udp::build(
            ([127, 0, 0, 1], 50_000).into(),
            ([127, 0, 0, 1], 7777).into(),
            payload,
            &mut bytes[20..],
        )
        .unwrap();
        Frame { time: 0, captured: bytes.len() as u32, original: bytes.len() as u32, bytes }
    };
    const RAW_IPV4: u32 = 228;
    let capture = Capture {
        version: [2, 4],
        zone_and_accuracy: 0,
        snap_length: 65_535,
        link_type: RAW_IPV4,
        frames: packets.iter().map(frame).collect(),
    };
    let file = scratch(test, "packets.pcap", capture.pack_to_vec().unwrap());
    let fields = [fields, &["_ws.lua.error"]].concat();
    let rows = tshark(&file, &["-X", &format!("lua_script:{}", script.display())], &fields);
    assert!(rows.iter().all(|row| row["_ws.lua.error"].is_empty()), "the script failed");
    rows
}

fn reads_what_the_arena_packs_and_marks_what_is_malformed(host: Host, test: &str) {
    use arena::{Header, Kite, KiteFlags, Message};
    let buttons = KiteFlags { pulling: true, cut: false, boosting: true };
    let kites = (0..16)
        .map(|id| Kite {
            id,
            x: 41.0 + f32::from(id),
            y: 22.5,
            heading: 270.0,
            tension: 200,
            flags: buttons,
        })
        .collect();
    let header = Header { sequence: 1042, ack: 1039, ack_bits: 0x8000_000D };
    let input = Message::Input { tick: 9, steer: -1.0, tension: 7, buttons };
    let messages = vec![
        Message::Join { fingerprint: u64::MAX - 1 },
        input,
        Message::Cut { winner: 3, loser: 12 },
        Message::Snapshot { kites },
    ];
    let good = arena::Packet { header, messages }.pack_to_vec().unwrap();

    let expected = [
        ("manja.header.sequence", "1042"),
        ("manja.header.ack_bits", "2147483661"),
        ("manja.messages", "0,1,3,2"),
        ("manja.messages.Join.fingerprint", "18446744073709551614"),
        ("manja.messages.Input.steer", "-1"),
        ("manja.messages.Input.buttons.cut", "0"),
        ("manja.messages.Input.buttons.boosting", "1"),
        ("manja.messages.Cut.loser", "12"),
        ("manja.messages.Snapshot.kites.x", "41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56"),
        ("manja.messages.Snapshot.kites.heading", &["270"; 16].join(",")),
    ];
    let rows = dissect::<arena::Packet>(
        host,
        test,
        &[good.clone(), good[..40].to_vec(), b"GET / HTTP/1.1".to_vec()],
        &expected.map(|(field, _)| field),
    );
    expected.iter().for_each(|(field, value)| assert_eq!(rows[0][*field], *value, "{field}"));
    assert_eq!(
        rows.iter().map(|row| row["_ws.malformed"].is_empty()).collect::<Vec<_>>(),
        [true, false, false]
    );
    assert_eq!(rows[1]["manja.header.sequence"], "1042");
}

/// tshark prints 6 digits of an `f32` and 15 of an `f64`.
fn matches(leaf: &Leaf, shown: &str) -> bool {
    let close = |value: f64, error: f64| {
        shown.parse().is_ok_and(|read: f64| {
            read == value
                || (read - value).abs() <= value.abs() * error
                || read.is_nan() && value.is_nan()
        })
    };
    match leaf {
        Leaf::Integer(value) => {
            shown
                .strip_prefix("0x")
                .map_or(shown.parse(), |digits| i128::from_str_radix(digits, 16))
                == Ok(*value)
        }
        Leaf::Wide(value) => shown == format!("{value:#034x}"),
        Leaf::Single(value) => close(f64::from(*value), 1e-5),
        // Rounded up to 15 digits, the largest `f64` reads as infinity.
        Leaf::Double(value) => {
            close(*value, 1e-14) || *value == f64::MAX && close(f64::INFINITY, 0.0)
        }
        Leaf::Text(text) => text.replace('\0', "␀") == shown,
        Leaf::Address(address) => shown.parse() == Ok(*address),
        Leaf::Count(_) => false,
    }
}

fn agrees_with_rust_on_every_attribute(host: Host, test: &str) {
    let mut generator = Generator::new(9);
    let (good, mut damaged): (Vec<_>, Vec<_>) = (0..1500).map(|_| generator.packet()).unzip();
    let leaves: Vec<_> = good.iter().map(Leaves::of).collect();
    let paths: BTreeSet<_> = leaves
        .iter()
        .flat_map(|leaves| &leaves.0)
        .filter(|(path, _)| !path.is_empty())
        .map(|(path, _)| format!("manja.{path}"))
        .collect();

    let rows = dissect::<Packet>(
        host,
        test,
        &damaged,
        &paths.iter().map(String::as_str).collect::<Vec<_>>(),
    );
    for (row, leaves) in rows.iter().zip(&leaves) {
        assert_eq!(row["_ws.malformed"], "");
        for field in &paths {
            let ours: Vec<_> = leaves
                .0
                .iter()
                .filter(|(path, _)| *path == field["manja.".len()..])
                .map(|(_, leaf)| leaf)
                .collect();
            // tshark leaves empty text out of its lists.
            let ours: Vec<_> = ours.into_iter().filter(|leaf| !matches(leaf, "")).collect();
            let shown: Vec<_> = row[field].split(',').filter(|value| !value.is_empty()).collect();
            assert!(
                ours.len() == shown.len()
                    && ours.iter().zip(&shown).all(|(leaf, shown)| matches(leaf, shown)),
                "{field}: {shown:?} is not {ours:?}"
            );
        }
    }

    damaged.iter_mut().for_each(|bytes| generator.damage(bytes));
    assert_marks::<Packet>(host, test, &damaged);
}

fn keywords_odd_text_and_bits_above_31_load_and_keep_their_values(host: Host, test: &str) {
    let expected = [
        ("manja.class", "1"),
        ("manja.int", "-2"),
        ("manja.end_", "3"),
        ("manja.hit__points_________", "4"),
        ("manja.wide.low", "1"),
        ("manja.wide.unset", "0"),
        ("manja.wide.middle", "1"),
        ("manja.wide.high", "1"),
        ("manja.far", "0xfffffff0000000000000000000000001"),
        ("manja.tail", "ok"),
        ("_ws.malformed", ""),
    ];
    let rows = dissect::<Awkward>(
        host,
        test,
        &[AWKWARD_BYTES.to_vec()],
        &expected.map(|(field, _)| field)[..10],
    );
    expected.iter().for_each(|(field, value)| assert_eq!(rows[0][*field], *value, "{field}"));
}

fn a_wide_and_deep_layout_loads(host: Host, test: &str) {
    macro_rules! levels {
        ($wide:tt $inner:ident) => {};
        (($($lead:tt)*) $inner:ident $outer:ident $($rest:ident)*) => {
            #[derive(WireFormat)]
            struct $outer($($lead)* $($lead)* $($lead)* $($lead)* $($lead)* $inner);
            levels!(($($lead)*) $outer $($rest)*);
        };
    }
    levels!((u8, u8, u8, u8, u8, u8, u8, u8,) u16 A B C D E F G);
    let deepest = format!("manja{}", ".40".repeat(7));
    let rows = dissect::<G>(host, test, &[vec![1; G::SIZE]], &[&deepest]);
    assert_eq!(rows[0][&deepest], "257");
}

#[test]
#[ignore = "needs tshark"]
fn a_protocol_name_is_refused_or_loads_in_tshark() {
    let names = "x x_ x1 xy all any in not and or eq ne gt ge lt le all_eq any_ne all-ne contains \
        matches bitwise_and NOT len upper of end my.game";
    let (mut loaded, packet) = (Vec::new(), [vec![0]]);
    for name in names.split_whitespace() {
        let protocol = Protocol::new(name).with::<arena::KiteFlags>();
        let Ok(script) = protocol.wireshark(7777) else { continue };
        let field = format!("{}.cut", name.replace('.', "_"));
        let rows = in_tshark("names", &scratch("names", "any.lua", script), &packet, &[&field]);
        assert_eq!(rows[0][&field], "0");
        loaded.push(name);
    }
    assert_eq!(loaded, ["x_", "x1", "xy", "len", "upper", "of", "end", "my.game"]);
}
