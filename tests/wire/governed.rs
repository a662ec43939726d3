//! `when`, `count`, `byte_len`, and the variants that existing formats need.

use std::collections::BTreeMap;
use std::num::{NonZeroU8, Wrapping};

use arrayvec::ArrayVec;
use manja_wire::{ErrorKind::*, WireFormat};

use crate::common::corpus::{corpus, packed};
use crate::common::governed::{Ruled, values};
use crate::common::laws::assert_laws;
use crate::common::*;

#[test]
fn the_laws_hold() {
    assert_laws::<Ruled>(&corpus::<Ruled>(14, &packed(&values()), 12_000));
}

#[derive(WireFormat, Debug, PartialEq)]
#[wire(bit_packed)]
struct Will {
    has_will: bool,
    #[wire(when = has_will, bits = 7)]
    will: Option<u8>,
}

#[test]
fn a_condition_is_checked_both_ways() {
    both_ways(Will { has_will: true, will: Some(5) }, "85");
    both_ways(Will { has_will: false, will: None }, "00");
    let message = |has_will, will| pack_refused(Will { has_will, will }, Invalid).to_string();
    assert_eq!(
        message(false, Some(5)),
        "Will.will: it is `Some`, but `has_will` is false (byte 0, bit 1)"
    );
    assert_eq!(
        message(true, None),
        "Will.will: it is `None`, but `has_will` is true (byte 0, bit 1)"
    );
    assert_eq!((Will::MIN_BITS, Will::MAX_BITS), (1, 8));
}

#[test]
fn each_comparison_holds_where_it_would_in_rust() {
    wire!(All(
        i8,
        #[wire(when = 0 == -1)] Option<()>,
        #[wire(when = 0 != -1)] Option<()>,
        #[wire(when = 0 < -1)] Option<()>,
        #[wire(when = 0 <= -1)] Option<()>,
        #[wire(when = 0 > -1)] Option<()>,
        #[wire(when = 0 >= -1)] Option<()>,
    ));
    for kind in [-128, -2, -1, 0, 127i8] {
        let all = All::unpack(&kind.to_be_bytes()).unwrap();
        let present = [all.1, all.2, all.3, all.4, all.5, all.6].map(|part| part.is_some());
        assert_eq!(present, [kind == -1, kind != -1, kind < -1, kind <= -1, kind > -1, kind >= -1]);
    }
}

#[derive(WireFormat, Debug, PartialEq)]
struct Header {
    ihl: u8,
    #[wire(byte_len = ihl * 4 - 20, max_len = 4)]
    options: Vec<u16>,
}

#[test]
fn a_length_is_checked_both_ways() {
    both_ways(Header { ihl: 6, options: vec![1, 2] }, "06 00 01 00 02");
    let negative = "Header.options: a length cannot be negative, but `ihl * 4 - 20` is -4, as `ihl` is 4 (byte 1)";
    assert_eq!(unpack_refused::<Header>("04", OutOfRange).to_string(), negative);
    assert_eq!(pack_refused(Header { ihl: 4, options: vec![] }, OutOfRange).to_string(), negative);
    assert_eq!(
        pack_refused(Header { ihl: 6, options: vec![1] }, Invalid).to_string(),
        "Header.options: it takes 2 bytes, but `ihl * 4 - 20` is 4, as `ihl` is 6 (byte 1)"
    );
    unpack_refused::<Header>("06 00 01 00", UnexpectedEnd);
    unpack_refused::<Header>("08 00 01 00 02 00 03 00 04 00 05 00 06", TooLong);
}

#[test]
fn a_part_fills_its_length_exactly() {
    #[derive(WireFormat, Debug, PartialEq)]
    struct Part<T>(u8, #[wire(byte_len = 0)] T, u8);
    unpack_refused::<Part<u32>>("03 00 00 00 00 00", UnexpectedEnd);
    let spare = unpack_refused::<Part<u16>>("03 00 00 00", TrailingBytes).to_string();
    assert!(spare.contains("it ends 1 byte early"), "{spare}");
    both_ways(Part(2, 0x0102u16, 3), "02 01 02 03");
    pack_refused(Part(3, 0u16, 0), Invalid);
    both_ways(Part(2, governed::Rest(1, vec![2]), 3), "02 01 02 03");
    // From a start that is no byte boundary.
    both_ways((true, Part(2, governed::Rest(1, vec![2]), 3)), "81 00 81 01 80");
    pack_refused((true, Part(1, governed::Rest(1, vec![2]), 3)), Invalid);
}

#[test]
fn a_varint_on_a_list_is_for_its_elements_and_a_count_can_be_one() {
    wire!(Elements(#[wire(varint, max_len = 9)] Vec<u16>));
    both_ways(Elements(vec![300]), "01 AC 02");
    wire!(Counted(#[wire(varint)] u32, #[wire(count = 0, max_len = 200)] Vec<u8>));
    assert_bytes(&Counted(130, vec![7; 130]), &[&[0x82, 0x01][..], &[7; 130]].concat());
    assert_eq!(
        pack_refused(Counted(2, vec![7]), Invalid).to_string(),
        "Counted.1: it has 1 element, but `0` is 2 (byte 1)"
    );
    unpack_refused::<Counted>("C9 01", TooLong);
}

#[test]
fn a_hostile_number_overflows_nothing() {
    wire!(Count(u64, #[wire(count = 0 * 0xFFFF_FFFF + 0xFFFF_FFFF, max_len = 1 << 40)] Vec<u8>));
    wire!(Length(i64, #[wire(byte_len = 0 * 8, max_len = 1 << 40)] Vec<u8>));
    unpack_refused::<Count>("FF FF FF FF FF FF FF FF", TooLong);
    unpack_refused::<Count>("00 00 00 00 00 00 00 01", UnexpectedEnd);
    unpack_refused::<Length>("20 00 00 00 00 00 00 00", UnexpectedEnd);
    unpack_refused::<Length>("80 00 00 00 00 00 00 00", OutOfRange);
}

#[test]
fn rules_are_written_in_many_ways() {
    const WORD: usize = 2;
    macro_rules! declare {
        ($name:ident, $condition:expr, $amount:expr) => {
            #[derive(WireFormat)]
            #[wire(bit_packed)]
            struct $name {
                #[wire(skip)]
                _cache: (),
                r#type: bool,
                len: u8,
                #[wire(when = $condition, count = $amount, max_len = 9)]
                list: Option<Vec<u8>>,
            }
        };
    }
    declare!(Plain, !r#type, len * 2 + 1);
    declare!(Spelled, self.r#type == false, (self.len * WORD) + WORD / 2);
    declare!(Turned, (r#type != true), 2 * len - -1);
    declare!(Other, r#type, len * 2 + 1);
    assert_eq!([Spelled::FINGERPRINT, Turned::FINGERPRINT], [Plain::FINGERPRINT; 2]);
    assert_ne!(Other::FINGERPRINT, Plain::FINGERPRINT);
}

#[test]
fn a_governor_is_found_by_its_whole_name() {
    #[derive(WireFormat, Clone, Debug, PartialEq)]
    struct Lengths {
        len: u8,
        len_of_names: u8,
        len_of_name: u8,
    }
    wire!(Named(Lengths, #[wire(count = self.0.len_of_name, max_len = 4)] Vec<u8>));
    both_ways(Named(Lengths { len: 3, len_of_names: 2, len_of_name: 1 }, vec![9]), "03 02 01 09");
    let dump = Named::explain(&hex("03 02 01 09")).to_string();
    assert!(!dump.contains("error"), "{dump}");
}

#[test]
fn a_governor_is_compared_with_the_ends_of_its_type() {
    wire!(Ends(i8, #[wire(when = 0 == -128)] Option<u8>, #[wire(when = 0 == 127)] Option<u16>));
    both_ways(Ends(-128, Some(1), None), "80 01");
    both_ways(Ends(127, None, Some(1)), "7F 00 01");
}

#[test]
fn any_kind_of_number_governs_any_kind_of_list() {
    wire!(Kinds(
        #[wire(via = u8)] usize,
        NonZeroU8,
        #[wire(count = 0)] ArrayVec<u8, 2>,
        #[wire(count = 1, max_len = 2)] Box<str>,
        #[wire(count = 0, max_len = 2)] BTreeMap<u8, u8>,
        #[wire(byte_len = 1 + 1, max_len = 2, little_endian)] Vec<u16>,
        #[wire(when = 0 == 1, via = u8)] Option<usize>,
    ));
    let kinds = Kinds(
        1,
        NonZeroU8::MIN,
        [7].into_iter().collect(),
        "a".into(),
        [(8, 9)].into(),
        vec![0x0102],
        Some(5),
    );
    both_ways(kinds, "01 01 07 61 08 09 02 01 05");
}

#[test]
fn a_wrapping_number_governs_as_its_value() {
    wire!(Counted(Wrapping<u8>, #[wire(count = 0, max_len = 2)] Vec<u8>));
    both_ways(Counted(Wrapping(2), vec![7, 8]), "02 07 08");
}

#[test]
fn other_keeps_the_tag_and_a_body() {
    #[derive(WireFormat, Debug, PartialEq)]
    #[wire(tag_bits = 8)]
    enum Tlv {
        #[wire(tag = 1)]
        Known(u16),
        #[wire(other)]
        Unknown {
            code: u8,
            #[wire(max_len = 255)]
            data: Vec<u8>,
        },
    }
    both_ways([Tlv::Unknown { code: 9, data: vec![7] }, Tlv::Known(2)], "09 01 07 01 00 02");
    pack_refused(Tlv::Unknown { code: 1, data: vec![] }, OutOfRange);
    assert!(
        unpack_refused::<Tlv>("09 02 07", UnexpectedEnd)
            .to_string()
            .starts_with("Tlv.Unknown.data: ")
    );
    assert_eq!((Tlv::MIN_SIZE, Tlv::MAX_SIZE), (2, 257));
}

#[test]
fn a_negative_tag_is_twos_complement() {
    #[derive(WireFormat, Debug, PartialEq)]
    #[repr(i16)]
    #[wire(little_endian)]
    enum Status {
        Lost = -2,
        Fine = 1,
    }
    both_ways([Status::Lost, Status::Fine], "FE FF 01 00");
    assert!(unpack_refused::<Status>("FD FF", UnknownTag).to_string().contains("-3"));

    #[derive(WireFormat, Debug, PartialEq)]
    #[repr(i8)]
    #[wire(tag_bits = 3)]
    enum Narrow {
        Least = -4,
        #[wire(other)]
        Unknown(i8),
    }
    both_ways([Narrow::Least, Narrow::Unknown(-1)], "9C");
    pack_refused(Narrow::Unknown(4), OutOfRange);
    pack_refused(Narrow::Unknown(-4), OutOfRange);
}

#[test]
fn a_skipped_variant_is_never_sent() {
    #[derive(WireFormat, Debug, PartialEq)]
    #[wire(tag_bits = 8)]
    enum Event {
        #[wire(skip)]
        Local(std::time::Instant),
        #[wire(tag = 0)]
        Remote(u8),
    }
    both_ways(Event::Remote(7), "00 07");
    let error = pack_refused(Event::Local(std::time::Instant::now()), UnknownTag);
    assert_eq!(
        error.to_string(),
        "Event: the variant `Local` has `skip`, and is never sent (byte 0)"
    );
    assert_eq!(Event::SIZE, 2);
}

#[test]
fn the_tools_show_the_rules() {
    assert!(Will::explain(&[0]).to_string().contains("None, since `has_will` is false"));
    let table = Ruled::LAYOUT.to_string();
    for rule in [
        "there only if !head.flags.urgent",
        "takes len * 2 + 1 bytes",
        "counted by words * 2 - 2",
        "filled with zeros",
        "Unknown.extra",
    ] {
        assert!(table.contains(rule), "{rule} is not in {table}");
    }
}
