//! C and Wireshark get only the plain form of a type that is sent as deltas or as a replica.

use manja_wire::export::Protocol;

use crate::Awkward;
use crate::common::deep::Packet;

#[track_caller]
fn assert_same_exports(streamed: Protocol, plain: Protocol) {
    assert_eq!(streamed.c().unwrap(), plain.c().unwrap());
    assert_eq!(streamed.wireshark(7777).unwrap(), plain.wireshark(7777).unwrap());
}

#[test]
fn a_replica_may_be_all_that_a_protocol_has() {
    let new = || Protocol::new("manja");
    assert_same_exports(new().with_replica::<Packet>(), new().with::<Packet>());
}

#[test]
fn plain_types_come_first() {
    let new = || Protocol::new("manja");
    let plain = || new().with::<Awkward>().with::<Packet>();
    assert_same_exports(new().with_replica::<Packet>().with::<Awkward>(), plain());
    assert_same_exports(new().with_delta::<Packet>().with::<Awkward>(), plain());
}
