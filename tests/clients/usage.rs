//! What a program needs of an export in its own language. Each test runs a file of `programs`.

use std::collections::{BTreeMap, BTreeSet};

use manja_wire::WireFormat;
use manja_wire::delta::Encoder;
use manja_wire::export::Protocol;
use manja_wire::replica::{Sender, Store};

use crate::common::deep::Weapon;
use crate::common::kite::Kite;
use crate::driver::to_hex;
use crate::hosts::Language::{CSharp, Python, TypeScript};
use crate::hosts::{assert_compiles_for_the_web, assert_passes};
use crate::large::{Filed, Stacked};

#[derive(WireFormat)]
struct Score {
    points: u16,
    #[wire(max_len = 99)]
    name: String,
    #[wire(max_len = 99)]
    badge: Vec<u8>,
}

#[derive(WireFormat, PartialEq, Eq, PartialOrd, Ord)]
#[repr(i8)]
enum Button {
    Back = -1,
    Duck = 0,
    Jump = 1,
}

/// Unity has classes with the names of this and `Transform`.
#[derive(WireFormat)]
#[wire(bit_packed)]
struct Input {
    button: Button,
    weapon: Weapon,
    held: bool,
}

#[derive(WireFormat)]
#[wire(bit_packed)]
struct Transform {
    scale: [f32; 2],
    position: glam::Vec3,
    #[wire(quaternion = 9)]
    rotation: [f32; 4],
}

#[derive(WireFormat)]
#[wire(bit_packed)]
struct Bag {
    #[wire(max_len = 9)]
    weights: Vec<f32>,
    #[wire(max_len = 9, each(max_len = 9))]
    rows: Vec<Vec<u8>>,
    #[wire(max_len = 9)]
    label: String,
    #[wire(max_len = 9)]
    prices: BTreeMap<u8, f64>,
    #[wire(max_len = 9)]
    seen: BTreeSet<u8>,
    spare: Option<(f32, [u8; 2])>,
    total: u128,
    #[wire(max_len = 9)]
    note: Option<String>,
    order: Order,
}

#[derive(WireFormat)]
#[repr(u8)]
enum Order {
    Rest = 0,
    Walk { pace: f32 } = 1,
    Say(#[wire(max_len = 9)] String) = 2,
}

/// A set of each kind of key that Python must be able to hash.
#[derive(WireFormat)]
#[wire(bit_packed)]
struct Index {
    #[wire(max_len = 9)]
    buttons: BTreeSet<Button>,
    #[wire(max_len = 9)]
    spots: BTreeSet<Spot>,
    #[wire(max_len = 9)]
    groups: BTreeSet<Group>,
    #[wire(max_len = 9, each(max_len = 9))]
    paths: BTreeSet<Vec<i8>>,
}

#[derive(WireFormat, PartialEq, Eq, PartialOrd, Ord)]
struct Spot {
    row: u8,
    #[wire(max_len = 9)]
    path: Vec<i8>,
}

#[derive(WireFormat, PartialEq, Eq, PartialOrd, Ord)]
struct Group(#[wire(max_len = 9)] BTreeSet<u8>);

fn protocol() -> Protocol {
    let streams = Protocol::new("deep").with_delta::<Score>().with_replica::<Score>();
    streams.with::<Input>().with::<Kite>().with::<Transform>().with::<Bag>()
}

/// One score as a plain packet, as a keyframe, and as entity 7 of a replica.
fn packets_of_a_score() -> String {
    let name = "é".repeat(40);
    let score = Score { points: 258, name, badge: vec![1, 2, 3] };
    let (mut store, mut opening) = (Store::new(), vec![0; 1200]);
    store.set(7, &score).unwrap();
    let len = Sender::with_session(1).pack_into(&store, 0, [(7, 1.0)], &mut opening).unwrap();
    let (plain, keyframe) = (score.pack_to_vec(), Encoder::new().pack_to_vec(&score));
    [to_hex(&plain.unwrap()), to_hex(&keyframe.unwrap()), to_hex(&opening[..len])].join(" ")
}

#[test]
#[ignore = "needs .ci/install"]
fn typescript_takes_any_buffer_or_view_and_nothing_else() {
    assert_passes(TypeScript, &protocol(), "programs/buffers.ts", &packets_of_a_score());
}

#[test]
#[ignore = "needs .ci/install"]
fn every_typescript_compiles_the_export_and_lets_its_bytes_be_sent() {
    assert_compiles_for_the_web(&crate::protocol(), "programs/sending.ts");
}

#[test]
#[ignore = "needs .ci/install"]
fn typescript_enums_are_erasable_and_still_enums() {
    assert_passes(TypeScript, &protocol(), "programs/enums.ts", "");
    assert_compiles_for_the_web(&protocol(), "programs/enums.ts");
}

#[test]
#[ignore = "needs .ci/install"]
fn csharp_types_are_values_that_compare_and_print() {
    assert_passes(CSharp, &protocol().with::<Stacked>().with::<Filed>(), "programs/Values.cs", "");
}

#[test]
#[ignore = "needs .ci/install"]
fn python_takes_what_acts_as_the_right_type_and_nothing_else() {
    assert_passes(Python, &protocol().with::<Index>(), "programs/values.py", &packets_of_a_score());
}
