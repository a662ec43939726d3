//! Version 1 of the replica format. Only decoding and acks are pinned, since a sender may learn to choose better.

use manja_wire::WireFormat;
use manja_wire::replica::{Change, Receiver};

use crate::check::*;

#[test]
fn the_worked_stream_of_the_specification() {
    #[derive(WireFormat, Debug, PartialEq)]
    #[wire(stream_id = 1)]
    struct Number(u16);

    let mut receiver = Receiver::<Number>::new();
    let mut next = |packet, tick, changes: &[Change<'_, Number>], ack| {
        assert_eq!(receiver.unpack(&bytes(packet)).unwrap(), tick);
        assert_eq!(receiver.changes().collect::<Vec<_>>(), changes);
        assert_eq!(receiver.ack().pack_to_vec().unwrap(), bytes(ack));
    };
    next(
        "81 00 00 00 01 00 00 00 00 00 00 00 01 00 00 00 00 00 00 00 64 00 0C 7C 80 00 A1 80 00 23 09 F6 2A 09",
        100,
        &[Change::Added(7, &Number(20)), Change::Added(8, &Number(35))],
        "00 00 00 00 00 00 36 D1 9A 4F AC E3",
    );
    next(
        "00 20 21 EB D0 60 80 00 09 71 AA",
        101,
        &[Change::Changed(7, &Number(23)), Change::Removed(8)],
        "00 01 00 00 00 01 78 A6 21 C4 ED 10",
    );
    next(
        "00 40 C0 59 11 D4 63",
        102,
        &[Change::Changed(7, &Number(26))],
        "00 02 00 00 00 03 A2 7C D4 75 FD 4C",
    );
}

#[derive(WireFormat, Debug, PartialEq)]
#[wire(stream_id = 2)]
struct Body {
    x: i16,
    #[wire(little_endian)]
    y: u16,
    #[wire(max_len = 3)]
    cargo: Vec<u8>,
}

/// The value that the store had for an id at a tick.
fn scene(id: u64, tick: u32) -> Body {
    let (kind, time) = ((id % 8) as u16, tick as u16);
    // Some rest, some move in bursts, and the others never stop.
    let moved = match kind {
        0 => 0,
        1 | 4 => time / 16 * 8 + (time % 16).min(8),
        _ => time,
    };
    Body {
        x: moved.wrapping_mul(3 * kind).wrapping_sub(100) as i16,
        y: (moved / 10).wrapping_mul(77 * kind),
        cargo: vec![kind as u8; if kind == 5 { usize::from(time / 25 % 4) } else { 1 }],
    }
}

/// The stream has loss, repeats, late acks, a restart, a takeover and every kind of record.
///
/// A line has a packet, its tick or its refusal, the ack, the changes, and each id that is held with its tick.
/// All but the packet come from the receiver that was written from the specification.
#[test]
fn a_recorded_stream() {
    let mut receiver = Receiver::<Body>::new();
    for line in include_str!("replicas.txt").lines() {
        let fields: Vec<_> = line.split('|').map(str::trim).collect();
        let [packet, verdict, ack, changes, held] = fields[..] else { panic!("{line}") };
        let outcome = match receiver.unpack(&bytes(packet)) {
            Ok(tick) => tick.to_string(),
            Err(error) => format!("{:?}", error.kind()),
        };
        assert_eq!(outcome, verdict, "{line}");
        assert_eq!(receiver.ack().pack_to_vec().unwrap(), bytes(ack), "{line}");

        let sign = |change| match change {
            Change::Added(id, _) => format!("+{id}"),
            Change::Changed(id, _) => format!("~{id}"),
            Change::Removed(id) => format!("-{id}"),
        };
        assert_eq!(receiver.changes().map(sign).collect::<Vec<_>>().join(" "), changes, "{line}");

        assert_eq!(receiver.len(), held.split_whitespace().count(), "{line}");
        for (id, tick) in held.split_whitespace().map(|entity| entity.split_once('@').unwrap()) {
            let (id, tick) = (id.parse().unwrap(), tick.parse().unwrap());
            assert_eq!(receiver.tick_of(id), Some(tick), "{line}");
            assert_eq!(receiver.get(id), Some(&scene(id, tick)), "{line}");
        }
    }
    assert_eq!(receiver.len(), 8);
}
