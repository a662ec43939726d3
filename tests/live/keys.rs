//! What a reader may drop elsewhere is a break in the key of a map or set, where two keys could become one.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use manja_wire::{ErrorKind, WireFormat};

use crate::pairs::{assert_broken, assert_compatible, breaks, declare, read_as};

#[derive(WireFormat, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[wire(bit_packed)]
struct Set<K: Ord>(#[wire(max_len = 4)] BTreeSet<K>);

#[derive(WireFormat, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[wire(bit_packed)]
struct Map<K: Ord, V>(#[wire(max_len = 4)] BTreeMap<K, V>);

declare! {
    #[wire(extensible = 4)] struct Item { item: u8 }
    #[wire(extensible = 4)] struct Tiered { item: u8, #[wire(default)] tier: u8 }
}

/// `Old` reads both values of `New` as one.
#[track_caller]
fn assert_breaks_only_keys<Old, New>(values: [New; 2])
where
    Old: WireFormat + Ord + Debug,
    New: WireFormat + Ord,
{
    assert_eq!(read_as::<Set<Old>>(Set(values.into())).unwrap_err().kind(), ErrorKind::Invalid);
    assert_broken::<Set<Old>, Set<New>>();
    assert_broken::<Map<Old, u8>, Map<New, u8>>();
    assert_compatible::<Map<u8, Old>, Map<u8, New>>();
}

#[test]
fn a_field_with_a_default() {
    assert_breaks_only_keys::<Item, _>([0, 1].map(|tier| Tiered { item: 1, tier }));
    assert_eq!(
        [breaks::<Set<Item>, Set<Tiered>>(), breaks::<Map<Tiered, u8>, Map<Item, u8>>()].concat(),
        [
            "Set.0[].tier: the field was added inside the key of a map or set, so two keys could arrive as one; a peer would refuse the packet",
            "Map.0[].key.tier: the field was removed inside the key of a map or set, so two keys could arrive as one; a peer would refuse the packet",
        ]
    );
}

#[test]
fn a_field_or_flag_in_reserved_bits() {
    declare! {
        #[wire(ignore_reserved)] struct Spare { #[wire(reserved_after = 7)] a: bool }
        #[wire(ignore_reserved)] struct Used { a: bool, #[wire(reserved_after = 6)] b: bool }
        #[wire(flags, size = 1, ignore_reserved)] struct OneFlag { #[wire(bit = 0)] a: bool }
        #[wire(flags, size = 1, ignore_reserved)] struct TwoFlags { #[wire(bit = 0)] a: bool, #[wire(bit = 1)] b: bool }
    }
    assert_breaks_only_keys::<Spare, _>([false, true].map(|b| Used { a: true, b }));
    assert_breaks_only_keys::<OneFlag, _>([false, true].map(|b| TwoFlags { a: true, b }));
}

#[test]
fn a_flag_of_a_bitflags_type() {
    bitflags::bitflags! {
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
        struct One: u8 { const A = 1; }
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
        struct Two: u8 { const A = 1; const B = 2; }
    }
    declare! {
        #[wire(ignore_reserved)] struct Old { #[wire(bitflags)] held: One }
        #[wire(ignore_reserved)] struct New { #[wire(bitflags)] held: Two }
    }
    assert_breaks_only_keys::<Old, _>([Two::A, Two::all()].map(|held| New { held }));
}

#[test]
fn a_variant_with_fields_but_not_one_without() {
    declare! {
        #[wire(tag_bits = 8, extensible = 4)] enum Old { #[wire(tag = 0)] A, #[wire(other)] Unknown(u8) }
        #[wire(tag_bits = 8, extensible = 4)] enum Bare { #[wire(tag = 0)] A, #[wire(tag = 1)] B, #[wire(other)] Unknown(u8) }
        #[wire(tag_bits = 8, extensible = 4)] enum Full { #[wire(tag = 0)] A, #[wire(tag = 1)] B(#[wire(default)] u8), #[wire(other)] Unknown(u8) }
    }
    assert_breaks_only_keys::<Old, _>([Full::B(0), Full::B(1)]);
    assert_breaks_only_keys::<Bare, _>([Full::B(0), Full::B(1)]);
    assert_compatible::<Set<Old>, Set<Bare>>();
}

#[test]
fn at_any_depth_of_the_key() {
    let deep = |tier| (7u8, Some([Map([(1u8, Tiered { item: 1, tier })].into())]));
    assert_breaks_only_keys::<(u8, Option<[Map<u8, Item>; 1]>), _>([deep(0), deep(1)]);
}

#[test]
fn also_in_a_type_that_was_first_met_outside_a_key() {
    #[derive(WireFormat)]
    struct Both<K: Ord>(K, Set<K>, u8);
    assert_broken::<Both<Item>, Both<Tiered>>();
}

#[test]
fn growth_that_cannot_merge_keys_is_no_break() {
    declare! {
        #[wire(extensible = 4)] struct Spare { item: u8, #[wire(default, reserved_before = 8)] nothing: () }
        #[wire(bit_packed)] struct OldSingle { #[wire(max_len = 1)] only: BTreeSet<Item> }
        #[wire(bit_packed)] struct NewSingle { #[wire(max_len = 1)] only: BTreeSet<Tiered> }
    }
    assert_compatible::<Set<Item>, Set<Spare>>();
    assert_compatible::<OldSingle, NewSingle>();
}
