//! A struct that sends only its fields leaves no trace on the wire, so one may come or go.

use std::marker::PhantomData;

use manja_wire::WireFormat;

use crate::common::wire;
use crate::pairs::{assert_broken, assert_compatible, breaks, declare};

#[derive(WireFormat)]
#[wire(bit_packed)]
struct Newtype<T>(T);

#[derive(WireFormat)]
#[wire(bit_packed)]
struct Marked<T> {
    inner: T,
    marker: PhantomData<u8>,
}

#[derive(WireFormat)]
#[wire(pad_to_byte)]
struct Padded<T>(T);

declare! {
    #[wire(bit_packed)] struct Point { x: u8, y: u8 }
    #[wire(tag_bits = 3)] enum Choice { #[wire(tag = 0)] A, #[wire(tag = 1)] B(u8) }
}

#[track_caller]
fn assert_wraps<T: WireFormat>() {
    assert_compatible::<T, Newtype<T>>();
    assert_compatible::<T, Newtype<Newtype<T>>>();
    assert_compatible::<Newtype<T>, Newtype<Newtype<T>>>();
    assert_compatible::<T, Marked<T>>();
    assert_compatible::<Newtype<(T, bool)>, Newtype<(Newtype<T>, bool)>>();
}

#[test]
fn a_newtype_round_any_kind_of_type() {
    declare! {
        #[wire(flags, size = 1)] struct Word { #[wire(bit = 0)] a: bool }
        #[wire(extensible = 4)] struct Growing { a: u8 }
        #[wire(magic = b"MA")] struct Magic { at: Point }
        #[wire(pad_to_byte)] struct Ragged { a: u8, b: bool }
        #[wire(bit_packed)] struct OfAStruct { at: Point }
        #[wire(bit_packed)] struct OfAnEnum { choice: Choice }
    }
    assert_wraps::<Point>();
    assert_wraps::<Choice>();
    assert_wraps::<Word>();
    assert_wraps::<Growing>();
    assert_wraps::<Magic>();
    assert_wraps::<Ragged>();
    assert_wraps::<OfAStruct>();
    assert_wraps::<OfAnEnum>();
}

#[test]
fn padding_is_no_change_round_a_whole_packet_only() {
    assert_compatible::<Choice, Padded<Choice>>();
    assert_broken::<Newtype<(Choice, u8)>, Newtype<(Padded<Choice>, u8)>>();
}

#[test]
fn a_wrapper_that_sends_something_is_a_break() {
    wire!(Magic(Point) magic = b"M");
    wire!(Growing(Point) extensible = 4);
    assert_broken::<Point, Magic>();
    assert_broken::<Point, Growing>();
}

macro_rules! message {
    ($name:ident $fields:tt $($attributes:tt)*) => {
        #[derive(WireFormat)]
        #[wire(tag_bits = 8, $($attributes)*)]
        enum $name {
            #[wire(tag = 1)]
            Move $fields,
        }
    };
}

#[test]
fn the_fields_of_a_variant_may_move_into_a_struct() {
    message!(Loose { x: u8, y: u8 });
    message!(Unnamed(u8, u8));
    message!(Held(Point));
    message!(HeldTwice(Newtype<Point>));
    message!(HeldByName { to: Point });
    message!(Tuple((u8, u8)));
    message!(Array([u8; 2]));
    assert_compatible::<Loose, Held>();
    assert_compatible::<Unnamed, Held>();
    assert_compatible::<Loose, HeldTwice>();
    assert_compatible::<Loose, HeldByName>();
    assert_compatible::<Loose, Tuple>();
    assert_compatible::<Loose, Array>();
}

#[test]
fn so_may_some_of_them_while_the_variant_grows() {
    message!(Loose { id: u8, x: u8, y: u8 } extensible = 8);
    message!(Held(u8, Point, #[wire(default)] u8) extensible = 8);
    message!(Required(u8, Point, u8) extensible = 8);
    assert_compatible::<Loose, Held>();
    assert_broken::<Loose, Required>();
}

#[test]
fn so_may_a_governor_and_reserved_bits() {
    declare! {
        #[wire(bit_packed)] struct Counted { #[wire(reserved_before = 4, bits = 4)] n: u8, #[wire(count = n, max_len = 9)] data: Vec<u8> }
    }
    message!(Loose {
        #[wire(reserved_before = 4, bits = 4)]
        n: u8,
        #[wire(count = n, max_len = 9)]
        data: Vec<u8>
    });
    message!(Held(Counted));
    assert_compatible::<Loose, Held>();
}

#[test]
fn a_change_inside_the_struct_is_still_found() {
    message!(Held(Point));
    message!(Swapped { y: u8, x: u8 });
    message!(Renamed { x: u8, z: u8 });
    message!(Wider { x: u8, y: u16 });
    message!(Shorter { x: u8 });
    assert_broken::<Swapped, Held>();
    assert_broken::<Renamed, Held>();
    assert_broken::<Shorter, Held>();
    assert_eq!(
        breaks::<Held, Wider>(),
        [
            "Wider.Move.y: was 0..=255 in 8 bits, and is now 0..=65535 in 16 bits; a peer would refuse the packet"
        ]
    );
}

#[test]
fn an_extensible_struct_does_not_fit_in_reserved_bits() {
    wire!(Growing(u8) extensible = 1);
    wire!(Old(#[wire(reserved_after = 16)] u8) ignore_reserved);
    wire!(New(u8, Growing) ignore_reserved);
    assert_eq!(New(1, Growing(2)).packed_bits().unwrap(), 24);
    assert!(New::unpack(&Old(1).pack().unwrap()).is_err());
    assert_broken::<Old, New>();
}
