//! A stream's fingerprint, worked out as `docs/delta-format.md` says.

use std::collections::{BTreeMap, BTreeSet};

use manja_wire::WireFormat;
use manja_wire::delta::Encoder;

use crate::common::wire;

fn hash(words: &[u64]) -> u64 {
    words.iter().fold(u64::from_be_bytes(*b"manjawir"), |hash, word| {
        let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    })
}

#[track_caller]
fn assert_keys<T: WireFormat>(value: T, keys: u64) {
    let keyframe = Encoder::new().pack_to_vec(&value).unwrap();
    assert_eq!(keyframe[1..5], (hash(&[T::FINGERPRINT, keys]) as u32).to_be_bytes());
}

#[test]
fn the_key_of_a_map_counts_as_a_key_and_that_of_a_set_does_not() {
    wire!(Map(u8, #[wire(max_len = 3)] BTreeMap<u8, u8>));
    wire!(Set(u8, #[wire(max_len = 3)] BTreeSet<u8>));
    let entry = hash(&[0, 0, 1, 0]);
    assert_keys(Map(0, BTreeMap::new()), hash(&[0, 1, 0, entry]));
    assert_keys(Set(0, BTreeSet::new()), 0);
}
