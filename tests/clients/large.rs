//! Large values. .NET cannot load an array of large structs, and Mono cannot pass one as an argument.

use std::collections::{BTreeMap, BTreeSet};

use manja_wire::WireFormat;
use manja_wire::export::Protocol;

use crate::driver::assert_agree;
use crate::hosts::Language::CSharp;

pub fn with_types(protocol: Protocol) -> Protocol {
    protocol.with::<Large>().with::<Stacked>().with::<Filed>()
}

#[derive(WireFormat)]
pub struct Large {
    #[wire(max_len = 1)]
    chunks: Vec<Terrain>,
    map: Box<[u16; 40_000]>,
}

#[derive(WireFormat)]
struct Terrain(#[wire(reserved_before = 7)] Option<Box<[[u8; 200]; 500]>>);

#[test]
#[ignore = "needs .ci/install"]
fn large_arrays() {
    let good = [vec![1, 1], vec![7; 180_000]].concat();
    assert!(Large::unpack(&good).is_ok());
    let packets = [3, 100_005, good.len()].map(|len| good[..len].to_vec());
    assert_agree::<Large>(&packets);
    CSharp.assert_answers([("case large".into(), "True ! Invalid Large.map".into())]);
}

#[derive(WireFormat, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slab {
    heights: [u16; 4096],
    kinds: [u8; 4096],
}

impl Slab {
    pub fn new(seed: u8) -> Self {
        let mut slab = Self { heights: std::array::from_fn(|at| at as u16), kinds: [3; 4096] };
        slab.kinds[4095] = seed;
        slab
    }
}

#[derive(WireFormat)]
#[wire(bit_packed)]
pub struct Stacked {
    bytes: Option<[u8; 10_000]>,
    slab: Option<Slab>,
    elements: [Slab; 1],
    pair: (u8, [u8; 10_000]),
}

#[derive(WireFormat)]
pub struct Filed {
    #[wire(max_len = 2)]
    values: BTreeMap<u8, Slab>,
    #[wire(max_len = 2)]
    keys: BTreeSet<Slab>,
    #[wire(max_len = 2)]
    list: Vec<Slab>,
}

/// The packet whole, cut short, and with a byte too many.
fn whole_and_damaged(value: &impl WireFormat) -> [Vec<u8>; 3] {
    let good = value.pack_to_vec().unwrap();
    [good[..good.len() / 2].to_vec(), [&good[..], &[0]].concat(), good]
}

#[test]
#[ignore = "needs .ci/install"]
fn large_structs_in_options_arrays_and_tuples() {
    let stacked = |is_there: bool| Stacked {
        bytes: is_there.then_some([7; 10_000]),
        slab: is_there.then(|| Slab::new(1)),
        elements: [Slab::new(2)],
        pair: (4, [5; 10_000]),
    };
    assert_agree::<Stacked>(&[true, false].map(|it| whole_and_damaged(&stacked(it))).concat());
}

#[test]
#[ignore = "needs .ci/install"]
fn large_structs_in_maps_sets_and_lists() {
    let filed = Filed {
        values: [(1, Slab::new(1)), (2, Slab::new(2))].into(),
        keys: [Slab::new(1), Slab::new(2)].into(),
        list: vec![Slab::new(3)],
    };
    let mut repeated_key = filed.pack_to_vec().unwrap();
    let end_of_keys = repeated_key.len() - 1 - Slab::MAX_SIZE;
    repeated_key[end_of_keys - 1] = 1;
    assert!(Filed::unpack(&repeated_key).is_err());
    assert_agree::<Filed>(&[&whole_and_damaged(&filed)[..], &[repeated_key]].concat());
}
