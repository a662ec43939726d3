//! Counts, limits, text and `until_end`.

use arrayvec::{ArrayString, ArrayVec};
use manja_wire::ErrorKind::*;
use manja_wire::WireFormat;

use crate::common::*;

#[test]
fn a_count_never_wraps() {
    wire!(Bytes(#[wire(max_len = 255)] Vec<u8>));
    pack_refused(Bytes(vec![0; 256]), TooLong);
    both_ways(Bytes(vec![7; 255]), &format!("FF {}", "07 ".repeat(255)));
    wire!(Three(#[wire(max_len = 3)] Vec<u8>));
    unpack_refused::<Three>("04 01 02 03 04", TooLong);
}

#[test]
fn the_count_is_as_wide_as_the_limit_needs() {
    wire!(Widths(#[wire(max_len = 256)] Vec<u8>, #[wire(max_len = 65535)] Vec<u8>, #[wire(max_len = 65536)] Vec<u8>, #[wire(max_len = 3, len_bits = 2)] Vec<bool>));
    both_ways(
        Widths(vec![1], vec![], vec![2], vec![true, false, true]),
        "00 01 01  00 00  00 00 00 01 02  E8",
    );
    assert_eq!((Widths::MIN_BITS, Widths::MAX_BITS), (66, 66 + 8 * (256 + 65535 + 65536) + 3));
}

#[test]
fn a_count_beyond_the_input_is_refused_at_the_list() {
    wire!(Huge(#[wire(max_len = u32::MAX)] Vec<u64>));
    let error = unpack_refused::<Huge>("FF FF FF FF", UnexpectedEnd);
    assert_eq!(
        error.to_string(),
        "Huge.0: a count of 4294967295 needs at least 274877906880 bits, but the input has 0 left (byte 0)"
    );
}

#[test]
fn until_end_reads_whole_elements_to_the_end() {
    wire!(Tail(u8, #[wire(max_len = 2, until_end)] Vec<u16>));
    both_ways(Tail(7, vec![]), "07");
    both_ways(Tail(7, vec![1, 2]), "07 00 01 00 02");
    assert_eq!(unpack_refused::<Tail>("07 00 01 02", UnexpectedEnd).bit_offset(), 24);
    unpack_refused::<Tail>("07 00 01 00 02 00 03", TooLong);
    pack_refused(Tail(7, vec![1, 2, 3]), TooLong);

    wire!(Varying(#[wire(max_len = 6, until_end, varint)] Vec<u16>));
    both_ways(Varying(vec![1, 300, 2, 3, 4, 5]), "01 AC 02 02 03 04 05");
    unpack_refused::<Varying>("01 02 03 04 05 06 07", TooLong);
    unpack_refused::<Varying>("01 AC", UnexpectedEnd);
}

#[test]
fn what_sends_nothing_may_follow_until_end() {
    wire!(Tail(#[wire(max_len = 2, until_end)] Vec<u8>));
    wire!(Spaced(
        #[wire(reserved_before = 8)]
        Tail
    ));
    both_ways([Tail(vec![1, 2])], "01 02");
    both_ways((Tail(vec![1, 2]), ()), "01 02");
    both_ways(Spaced(Tail(vec![1, 2])), "00 01 02");
}

#[test]
fn until_end_leaves_the_filling_off_a_byte_boundary() {
    wire!(Tail(
        bool,
        #[wire(max_len = 9, until_end)]
        String
    ));
    both_ways(Tail(true, "A".into()), "A0 80");
    unpack_refused::<Tail>("A0 81", ReservedBits);
}

#[test]
fn text_is_counted_in_bytes_and_may_hold_zero() {
    wire!(Long(
        #[wire(max_len = 255)]
        String
    ));
    both_ways(Long("a\0é".into()), "04 61 00 C3 A9");
    wire!(Short(
        #[wire(max_len = 3)]
        String
    ));
    assert_eq!(
        pack_refused(Short("a\0é".into()), TooLong).to_string(),
        "Short.0: 4 bytes is more than the limit of 3 (byte 0)"
    );
}

#[test]
fn every_kind_of_text_refuses_bad_utf8() {
    wire!(Owned(
        #[wire(max_len = 4)]
        String
    ));
    let error = unpack_refused::<Owned>("02 61 C3", InvalidUtf8);
    assert_eq!(error.to_string(), "Owned.0: the text is not UTF-8 after its first 1 byte (byte 0)");
    unpack_refused::<ArrayString<4>>("02 61 C3", InvalidUtf8);
    unpack_refused::<heapless::String<4>>("02 61 C3", InvalidUtf8);
}

#[test]
fn fixed_capacity_types_default_to_their_capacity() {
    both_ways(ArrayVec::from([1u16, 2]), "02 00 01 00 02");
    both_ways(heapless::Vec::<u8, 300, u16>::from_slice(&[9]).unwrap(), "00 01 09");
    both_ways(ArrayString::<2>::from("é").unwrap(), "02 C3 A9");
    unpack_refused::<ArrayVec<u8, 2>>("03 01 02 03", TooLong);
    unpack_refused::<heapless::String<2>>("03 61 62 63", TooLong);
    wire!(Narrowed(#[wire(max_len = 1)] ArrayVec<u8, 2>));
    pack_refused(Narrowed([1, 2].into()), TooLong);
}

#[test]
fn each_describes_what_the_outermost_container_holds() {
    wire!(Names(#[wire(max_len = 16, each(max_len = 2))] Vec<String>));
    both_ways(Names(vec!["ab".into(), String::new()]), "02 02 61 62 00");
    pack_refused(Names(vec!["abc".into()]), TooLong);

    wire!(Table(#[wire(max_len = 1, bits = 4, len_bits = 4, each(max_len = 3, len_bits = 2, each(reserved_before = 2)))] Vec<Vec<u8>>));
    both_ways(Table(vec![vec![9]]), "14 90");

    wire!(Maybe(#[wire(max_len = 2, each(reserved_before = 7))] Box<Option<String>>));
    both_ways(Maybe(Box::new(Some("a".into()))), "80 01 61");
}

#[test]
fn attributes_outside_each_reach_what_it_describes() {
    wire!(Outside(
        #[wire(range = 0..=2, each(reserved_after = 6))] [u8; 1],
        #[wire(angle = degrees, bits = 8, each(signed))] [f32; 1],
        #[wire(max_len = 3, len_bits = 2, each(reserved_after = 6))] [Vec<u8>; 1],
        #[wire(quaternion = 10, each(reserved_before = 0))] [[f32; 4]; 1]
    ));
    both_ways(Outside([2], [-90.0], [vec![]], [[0.0, 0.0, 0.0, 1.0]]), "80 C0 00 C0 00 00 00");
}

#[test]
fn a_large_inline_list_is_read_whole_or_names_its_bad_element() {
    wire!(Pair(
        #[wire(range = 0..=9, bits = 8)]
        u64,
        u8
    ));
    wire!(Aligned(ArrayVec<Pair, 16>));
    wire!(Shifted(#[wire(bits = 4)] u8, heapless::Vec<Pair, 16>));
    let pairs = [Pair(1, 2), Pair(9, 4)];
    both_ways(Aligned(pairs.iter().cloned().collect()), "02 01 02 09 04");
    both_ways(Shifted(7, pairs.into_iter().collect()), "70 20 10 20 90 40");
    let error = unpack_refused::<Aligned>("02 01 02 0A 04", OutOfRange);
    assert!(error.to_string().starts_with("Aligned.0[1].0:"), "{error}");
    unpack_refused::<Aligned>("02 01 02 09", UnexpectedEnd);
}
