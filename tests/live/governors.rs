//! A rule is judged by the bits that it reads, whatever they are called.

use manja_wire::ErrorKind;

use crate::common::wire;
use crate::pairs::{assert_broken, assert_compatible, breaks, declare, read_as};

#[test]
fn a_field_in_reserved_bits_renumbers_the_governor() {
    wire!(Old(#[wire(reserved_before = 4, bits = 4)] u8, #[wire(count = 0, max_len = 15)] Vec<u8>) ignore_reserved);
    wire!(Right(#[wire(bits = 4)] u8, #[wire(bits = 4)] u8, #[wire(count = 1, max_len = 15)] Vec<u8>) ignore_reserved);
    wire!(Wrong(#[wire(bits = 4)] u8, #[wire(bits = 4)] u8, #[wire(count = 0, max_len = 15)] Vec<u8>) ignore_reserved);

    assert_eq!(read_as::<Right>(Old(1, vec![9])).unwrap(), Right(0, 1, vec![9]));
    assert_compatible::<Old, Right>();
    assert!(read_as::<Wrong>(Old(1, vec![9])).is_err());
    assert_eq!(
        breaks::<Old, Wrong>(),
        [
            "Wrong.2: is still a list of at most 15 elements, counted by `0`, but that governor is now other bits or another constant; a peer may misread the packet"
        ]
    );
}

#[test]
fn so_it_does_for_every_kind_of_rule_and_inside_a_path() {
    #[derive(manja_wire::WireFormat, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
    #[wire(ignore_reserved)]
    struct Short(#[wire(reserved_before = 4, bits = 4)] u8);
    #[derive(manja_wire::WireFormat, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
    #[wire(ignore_reserved)]
    struct Full(#[wire(bits = 4)] u8, #[wire(bits = 4)] u8);
    macro_rules! judge {
        ($ty:ty: [$($first:tt)*], [$($second:tt)*]) => {{
            declare! {
                #[wire(bit_packed)] struct Old { head: Short, #[wire($($first)*)] body: $ty }
                #[wire(bit_packed)] struct Wrong { head: Full, #[wire($($first)*)] body: $ty }
                #[wire(bit_packed)] struct Right { head: Full, #[wire($($second)*)] body: $ty }
            }
            assert_broken::<Old, Wrong>();
            assert_compatible::<Old, Right>();
        }};
    }
    judge!(Option<u8>: [when = head.0 == 1], [when = head.1 == 1]);
    judge!(u16: [byte_len = head.0], [byte_len = head.1]);
    judge!(String: [count = head.0, max_len = 9], [count = head.1, max_len = 9]);
}

#[test]
fn two_fields_of_one_type_are_two_governors() {
    declare! {
        #[wire(flags, size = 1)] struct Word { #[wire(bit = 0)] low: bool, #[wire(bit = 1)] high: bool }
        #[wire(bit_packed)] struct First { a: Word, b: Word, #[wire(when = a.low)] c: Option<u8> }
        #[wire(bit_packed)] struct Second { a: Word, b: Word, #[wire(when = b.low)] c: Option<u8> }
        #[wire(bit_packed)] struct High { a: Word, b: Word, #[wire(when = a.high)] c: Option<u8> }
    }
    assert_broken::<First, Second>();
    assert_broken::<First, High>();
}

#[test]
fn a_governor_with_no_bits_is_its_constant() {
    declare! {
        #[wire(bit_packed)] struct One { #[wire(range = 1..=1, offset)] n: u8, #[wire(count = n, max_len = 2)] data: Vec<u8> }
        #[wire(bit_packed)] struct Two { #[wire(range = 2..=2, offset)] n: u8, #[wire(count = n, max_len = 2)] data: Vec<u8> }
        #[wire(bit_packed)] struct Same { #[wire(range = 2..=2, offset)] m: u8, #[wire(count = m - 1, max_len = 2)] data: Vec<u8> }
        #[wire(bit_packed)] struct Present { #[wire(range = 1..=1, offset)] n: u8, #[wire(when = n == 1)] data: Option<u8> }
        #[wire(bit_packed)] struct Absent { #[wire(range = 2..=2, offset)] n: u8, #[wire(when = n == 1)] data: Option<u8> }
    }
    let refusal = read_as::<Two>(One { n: 1, data: vec![9] }).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::UnexpectedEnd);
    assert!(breaks::<One, Two>()[0].starts_with("Two.data: "));
    assert!(breaks::<Present, Absent>()[0].starts_with("Absent.data: "));
    assert_compatible::<One, Same>();
}

#[test]
fn a_constant_that_gains_bits_is_another_governor() {
    wire!(Old(#[wire(range = 1..=1, offset, reserved_after = 2)] u8, #[wire(count = 0, max_len = 4)] Vec<u8>) ignore_reserved);
    wire!(New(#[wire(range = 1..=4, offset)] u8, #[wire(count = 0, max_len = 4)] Vec<u8>) ignore_reserved);
    assert!(read_as::<Old>(New(2, vec![8, 9])).is_err());
    assert_broken::<Old, New>();
}

#[test]
fn a_constant_that_governs_nothing_must_keep_its_value_too() {
    wire!(One(
        #[wire(range = 1..=1, offset)]
        u8,
        u8
    ));
    wire!(Two(
        #[wire(range = 2..=2, offset)]
        u8,
        u8
    ));
    wire!(Neither(u8));
    assert_eq!(read_as::<Two>(One(1, 9)).unwrap(), Two(2, 9));
    assert_broken::<One, Two>();
    assert_compatible::<One, Neither>();
}

#[test]
fn another_spelling_of_the_same_bits_is_no_break() {
    wire!(Count(u8));
    wire!(Old(u8, #[wire(count = 0, max_len = 9)] Vec<u8>));
    wire!(Skipping(#[wire(skip)] u8, u8, #[wire(count = 1, max_len = 9)] Vec<u8>));
    declare! {
        #[wire(bit_packed)] struct Named { n: u8, #[wire(count = n, max_len = 9)] data: Vec<u8> }
        #[wire(bit_packed)] struct Signed { #[wire(range = 0..=255)] n: i32, #[wire(count = n, max_len = 9)] data: Vec<u8> }
    }
    #[derive(manja_wire::WireFormat)]
    struct Wrapped {
        n: Count,
        #[wire(count = n.0, max_len = 9)]
        data: Vec<u8>,
    }
    assert_compatible::<Old, Skipping>();
    assert_compatible::<Old, Named>();
    assert_compatible::<Named, Signed>();
    assert_compatible::<Named, Wrapped>();
}

#[test]
fn conditions_are_compared_over_the_values_of_the_governor() {
    wire!(NotZero(u8, #[wire(when = 0 != 0)] Option<u8>));
    wire!(Positive(u8, #[wire(when = 0 > 0)] Option<u8>));
    wire!(AtLeastOne(u8, #[wire(when = 0 >= 1)] Option<u8>));
    wire!(SignedNotZero(i8, #[wire(when = 0 != 0)] Option<u8>));
    wire!(SignedPositive(i8, #[wire(when = 0 > 0)] Option<u8>));
    assert_compatible::<NotZero, Positive>();
    assert_compatible::<NotZero, AtLeastOne>();
    assert_broken::<SignedNotZero, SignedPositive>();
}

#[test]
fn a_governor_stays_itself_while_a_header_grows() {
    declare! {
        #[wire(extensible = 4)] struct OldHeader { kind: u8, len: u8 }
        #[wire(extensible = 4)] struct Header { kind: u8, len: u8, #[wire(default)] extra: u8 }
        #[wire(bit_packed)] struct Old { header: OldHeader, #[wire(count = header.len, max_len = 9)] data: Vec<u8> }
        #[wire(bit_packed)] struct New { header: Header, #[wire(count = header.len, max_len = 9)] data: Vec<u8> }
        #[wire(bit_packed)] struct Wrong { header: Header, #[wire(count = header.kind, max_len = 9)] data: Vec<u8> }
    }
    assert_compatible::<Old, New>();
    assert_broken::<Old, Wrong>();
}

#[test]
fn a_change_between_the_governor_and_its_field_is_told_once() {
    wire!(Old(u8, u8, #[wire(count = 0, max_len = 9)] Vec<u8>));
    wire!(New(u8, u16, #[wire(count = 0, max_len = 9)] Vec<u8>));
    assert_eq!(
        breaks::<Old, New>(),
        [
            "New.1: was 0..=255 in 8 bits, and is now 0..=65535 in 16 bits; a peer may misread the packet"
        ]
    );
}
