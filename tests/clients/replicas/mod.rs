//! Replicas: the same verdicts, values, changes, ticks and acks as Rust's receiver.

mod by_hand;
pub mod floods;
mod forgery;
mod links;
mod transcript;
mod wrapping;

use manja_wire::WireFormat;
use manja_wire::export::Protocol;

use crate::common::{deep, filled, governed, hex, library_types};
use crate::{large, protocol, shapes};
use transcript::Transcript;

pub fn with_types(types: Protocol) -> Protocol {
    types
        .with_replica::<protocol::Entity>()
        .with_replica::<deep::Packet>()
        .with_replica::<governed::Ruled>()
        .with_replica::<filled::Filled>()
        .with_replica::<library_types::LibraryType>()
        .with_replica::<shapes::Nothing>()
        .with_replica::<large::Slab>()
        .with_replica::<by_hand::Parcel>()
        .with_replica::<Freighter>()
        .with_replica::<Counter>()
}

/// The entity of the worked stream in `docs/replica-format.md`.
#[derive(WireFormat, Clone)]
#[wire(stream_id = 1)]
struct Counter(u16);

/// The entity of `tests/golden/v0_3/replicas.txt`.
#[derive(WireFormat, Clone)]
#[wire(stream_id = 2)]
struct Freighter {
    x: i16,
    #[wire(little_endian)]
    y: u16,
    #[wire(max_len = 3)]
    cargo: Vec<u8>,
}

#[test]
#[ignore = "needs .ci/install"]
fn the_golden_streams() {
    let mut worked = Transcript::<Counter>::new(None);
    let page = include_str!("../../../docs/replica-format.md");
    let packets = page.lines().filter_map(|line| line.strip_prefix("packet  "));
    let ticks: Vec<_> = packets.map(|packet| worked.deliver(&hex(packet))).collect();
    assert_eq!(ticks, [Ok(100), Ok(101), Ok(102)]);

    let mut recorded = Transcript::<Freighter>::new(None);
    for line in include_str!("../../golden/v0_3/replicas.txt").lines() {
        _ = recorded.deliver(&hex(line.split('|').next().unwrap()));
        recorded.list();
    }
    assert_eq!(recorded.both.receiver.len(), 8);
    transcript::assert_agreed([worked.finish(), recorded.finish()]);
}
