//! `pad_to`.

use manja_wire::{ErrorKind::*, WireFormat};

use crate::common::filled::{Aligned, Forgiving};
use crate::common::*;

#[test]
fn each_value_ends_with_zeros_up_to_a_multiple() {
    both_ways(Aligned("ab".into(), true), "02 61 62 80");
    both_ways(Aligned("abc".into(), true), "03 61 62 63 80 00 00 00");
    assert_eq!((Aligned::MIN_SIZE, Aligned::MAX_SIZE), (4, 8));
    unpack_refused::<Aligned>("03 61 62 63 80 00 00 01", ReservedBits);
    assert_eq!(unpack_refused::<Aligned>("03 61 62 63 80", UnexpectedEnd).needed(), Some(3));
}

#[test]
fn it_counts_from_the_start_of_the_value_and_its_magic() {
    wire!(Magic(u8) magic = b"M", pad_to = 3, size = 3);
    wire!(Shifted(
        #[wire(bits = 4)]
        u8,
        [Magic; 2]
    ));
    both_ways(Shifted(1, [Magic(2), Magic(3)]), "14 D0 20 04 D0 30 00");
}

#[test]
fn ignore_reserved_lets_the_padding_be_anything() {
    both_ways(Forgiving::Nothing, "00 00 00");
    unpacks_to("3F FF FF", Forgiving::Nothing);
    both_ways(Forgiving::Number(1), "40 00 00 00 40 00");
}

#[test]
fn a_length_around_it_counts_the_padding_and_one_inside_does_not() {
    wire!(Attribute(#[wire(computed)] u8, #[wire(byte_len = 0, max_len = 9)] Vec<u8>) pad_to = 4);
    wire!(Message(#[wire(computed)] u8, #[wire(byte_len = 0 * 4, max_len = 2)] Vec<Attribute>));
    packs_to(
        Message(0, vec![Attribute(0, vec![7]), Attribute(0, vec![1, 2, 3, 4])]),
        "03 01 07 00 00 04 01 02 03 04 00 00 00",
    );
}

#[test]
fn an_extensible_type_pads_what_each_version_sends() {
    wire!(Old(u8,) extensible = 8, pad_to = 4);
    wire!(New(u8, #[wire(default)] u32) extensible = 8, pad_to = 4);
    both_ways(New(1, 2), "28 01 00 00 00 02 00 00");
    unpacks_to("28 01 00 00 00 02 00 00", Old(1));
    unpacks_to("08 01 00 00", New(1, 0));
}

#[test]
fn the_fingerprint_counts_only_padding_that_can_add_bits() {
    wire!(Plain(u32));
    wire!(Needless(u32) pad_to = 4);
    wire!(Longer(u32) pad_to = 8);
    wire!(ToByte(bool) pad_to_byte);
    wire!(ToOne(bool) pad_to = 1);
    assert_eq!(
        (Needless::FINGERPRINT, ToOne::FINGERPRINT),
        (Plain::FINGERPRINT, ToByte::FINGERPRINT)
    );
    assert_ne!(Longer::FINGERPRINT, Plain::FINGERPRINT);
    assert!(Longer::LAYOUT.to_string().contains("32     32  (padding)"), "{}", Longer::LAYOUT);
}
