//! `zero_terminated` and `padded`.

use std::collections::VecDeque;

use manja_wire::{ErrorKind::*, WireFormat};

use crate::common::model::Bits;
use crate::common::*;

wire!(Ended(
    #[wire(zero_terminated, max_len = 3)]
    String
));
wire!(Padded(
    #[wire(padded, max_len = 3)]
    String
));

/// On a byte boundary and off it, which are read in different ways.
#[track_caller]
fn check<T: WireFormat + std::fmt::Debug + PartialEq + Clone>(
    bytes: &str,
    expected: Result<T, manja_wire::ErrorKind>,
) {
    let shifted = Bits::default().put(1, 1).put_bytes(&hex(bytes)).bytes();
    assert_eq!(T::unpack(&hex(bytes)).map_err(|error| error.kind()), expected);
    assert_eq!(
        <(bool, T)>::unpack(&shifted).map(|pair| pair.1).map_err(|error| error.kind()),
        expected
    );
    if let Ok(value) = expected {
        both_ways(value.clone(), bytes);
        assert_bytes(&(true, value), &shifted);
    }
}

#[test]
fn a_zero_byte_ends_it_and_the_limit_leaves_that_out() {
    check("00", Ok(Ended(String::new())));
    check("61 62 63 00", Ok(Ended("abc".into())));
    check::<Ended>("61 62 63 64 00", Err(TooLong));
    check::<Ended>("61 62", Err(UnexpectedEnd));
    check::<Ended>("C3 28 00", Err(InvalidUtf8));
    pack_refused(Ended("a\0".into()), Invalid);
    pack_refused(Ended("\0\0".into()), Invalid);
    pack_refused(Ended("abcd".into()), TooLong);
    assert_eq!((Ended::MIN_SIZE, Ended::MAX_SIZE), (1, 4));
}

#[test]
fn padding_is_zeros_and_full_text_has_none() {
    check("61 00 00", Ok(Padded("a".into())));
    check("61 62 63", Ok(Padded("abc".into())));
    check::<Padded>("61 00 63", Err(ReservedBits));
    check::<Padded>("00 63 63", Err(ReservedBits));
    check::<Padded>("61 00", Err(UnexpectedEnd));
    pack_refused(Padded("\0".into()), Invalid);
    pack_refused(Padded("abcd".into()), TooLong);
    assert_eq!(Padded::SIZE, 3);
    unpacks_to("00 63", governed::Tag(String::new()));
}

#[test]
fn they_serve_lists_of_bytes_and_fixed_capacities() {
    wire!(Bytes(#[wire(zero_terminated, max_len = 3)] Vec<u8>, #[wire(padded)] [arrayvec::ArrayString<2>; 2], #[wire(padded, max_len = 2)] std::sync::Arc<[u8]>));
    check(
        "FF 00 61 00 62 63 07 00",
        Ok(Bytes(vec![0xFF], ["a", "bc"].map(|text| text.parse().unwrap()), [7].into())),
    );
    wire!(Shared(#[wire(zero_terminated, max_len = 3)] std::sync::Arc<str>));
    check("61 62 00", Ok(Shared("ab".into())));
}

#[test]
fn a_queue_that_has_wrapped_is_sent_and_checked_whole() {
    wire!(Queue(#[wire(padded, max_len = 3)] VecDeque<u8>));
    let wrapped = |last| {
        let mut queue = VecDeque::from([last, 9]);
        queue.pop_back();
        queue.push_front(1);
        assert_eq!(queue.as_slices().1, [last]);
        Queue(queue)
    };
    packs_to(wrapped(2), "01 02 00");
    pack_refused(wrapped(0), Invalid);
}

#[test]
fn the_zero_byte_must_lie_within_a_governed_length() {
    #[derive(WireFormat, Clone, Debug, PartialEq)]
    struct Framed {
        len: u8,
        #[wire(byte_len = len)]
        text: Ended,
        after: u8,
    }
    check("03 61 62 00 07", Ok(Framed { len: 3, text: Ended("ab".into()), after: 7 }));
    check::<Framed>("02 61 62 00 07", Err(UnexpectedEnd));
}
