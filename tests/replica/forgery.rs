//! Packets whose checksum holds, but that no sender wrote.

use crate::both::Both;
use crate::common::{hex, wire};
use crate::model::Report::{Added, Changed, Removed};
use crate::model::crc;

#[test]
fn the_worked_stream_reads_as_the_page_says() {
    wire!(Number(u16) stream_id = 1);
    let page = include_str!("../../docs/replica-format.md");
    let lines = |label| page.lines().filter_map(move |line| line.strip_prefix(label)).map(hex);
    let (packets, acks): (Vec<_>, Vec<_>) = (lines("packet  ").collect(), lines("ack  ").collect());
    assert_eq!((packets.len(), crc(0, b"123456789")), (3, 0xCBF4_3926));
    let steps = [
        (100, 20, vec![Added(7), Added(8)]),
        (101, 23, vec![Changed(7), Removed(8)]),
        (102, 26, vec![Changed(7)]),
    ];
    let mut both = Both::<Number>::new();
    for (at, (tick, value, changes)) in steps.into_iter().enumerate() {
        assert!(at != 1 || both.model.seed(&packets[at]) == Some(0xAE55_B7C3 + 1));
        assert_eq!(both.unpack(&packets[at]), Ok(tick));
        assert_eq!(both.model.ack()[..], acks[at]);
        assert_eq!(both.model.changes(), changes);
        assert_eq!(both.model.entities()[0], (7, vec![0, value], tick));
    }
}
