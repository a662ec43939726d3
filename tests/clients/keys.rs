//! Keys that the language itself would compare by address, or not as Rust does.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use manja_wire::WireFormat;

use crate::driver::assert_agree_with;
use crate::hosts::Language::CSharp;

#[derive(WireFormat)]
pub struct Keyed {
    #[wire(max_len = 3)]
    items: BTreeSet<Gear>,
    #[wire(max_len = 3)]
    modes: BTreeSet<(Weather,)>,
    #[wire(max_len = 3)]
    users: BTreeMap<User, u8>,
    #[wire(max_len = 60_000)]
    peers: BTreeSet<IpAddr>,
}

#[derive(WireFormat, PartialEq, Eq, PartialOrd, Ord)]
#[wire(tag_bits = 8, extensible = 4)]
enum Gear {
    #[wire(tag = 0)]
    Rope(u8),
    #[wire(other)]
    Unknown(u8),
}

#[derive(WireFormat, PartialEq, Eq, PartialOrd, Ord)]
#[wire(tag_bits = 8, extensible = 4)]
enum Weather {
    #[wire(tag = 0)]
    Calm,
    #[wire(other)]
    Unknown(u8),
}

#[derive(WireFormat, PartialEq, Eq, PartialOrd, Ord)]
struct User {
    #[wire(max_len = 100)]
    name: String,
}

#[test]
#[ignore = "needs .ci/install"]
fn keys_are_equal_when_they_are_in_rust() {
    let name = |last| [&[100][..], &[b'a'; 99], &[last, 0]].concat();
    let distinct = [
        vec![2, 7, 8, 1, 8, 8, 1, 0, 0, 0, 0],
        vec![0, 2, 7, 0, 8, 0, 0, 0, 0],
        [vec![0, 0, 2], name(b'a'), name(b'b'), vec![0, 0]].concat(),
    ];
    // What was skipped is no part of a key.
    let repeated = [
        vec![2, 7, 8, 1, 7, 8, 2, 0, 0, 0, 0],
        vec![0, 2, 7, 0, 7, 8, 2, 0, 0, 0],
        [vec![0, 0, 2], name(b'a'), name(b'a'), vec![0, 0]].concat(),
    ];
    assert!(distinct.iter().all(|bytes| Keyed::unpack(bytes).is_ok()));
    assert!(repeated.iter().all(|bytes| Keyed::unpack(bytes).is_err()));
    assert_agree_with::<Keyed>(&[distinct, repeated].concat(), |value, _| value.pack_to_vec());
}

#[test]
#[ignore = "needs .ci/install"]
fn csharp_finds_keys_by_value_and_packs_them_without_allocating() {
    CSharp.assert_answers([("case keys".into(), "True 0 ! Invalid Keyed.users[1]".into())]);
}
