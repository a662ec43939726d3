//! `packed_bits` and `round_to_wire`.

use std::num::Wrapping;

use manja_wire::{ErrorKind, WireFormat};

use crate::common::generate::Generator;
use crate::common::wire;

#[test]
fn packed_bits_leaves_out_the_filling() {
    wire!(Mixed(bool, #[wire(max_len = 5, len_bits = 3, bits = 6)] Vec<u8>, #[wire(varint)] u16));
    assert_eq!(Mixed(true, vec![1, 2], 300).packed_bits().unwrap(), 1 + 3 + 12 + 16);
    assert_eq!(Mixed(true, vec![], 0).packed_bits().unwrap(), 1 + 3 + 8);
    assert_eq!(Mixed(true, vec![64], 0).packed_bits().unwrap_err().kind(), ErrorKind::OutOfRange);
}

wire!(Ball(
    #[wire(step = 0.5, bits = 8)]
    f32,
    #[wire(skip)]
    u8
));

#[test]
fn rounding_keeps_skipped_fields_at_every_depth() {
    #[derive(WireFormat, Clone, Debug, PartialEq)]
    #[wire(tag_bits = 8)]
    enum Holder {
        #[wire(tag = 0)]
        One(Box<Ball>, #[wire(skip)] String),
    }
    wire!(All(#[wire(max_len = 3000)] Vec<Ball>, Option<Ball>, [(Ball, u8); 1], Holder));
    let all = |height| {
        let holder = Holder::One(Box::new(Ball(height, 5)), "kept".into());
        All(
            vec![Ball(height, 1), Ball(height, 2)],
            Some(Ball(height, 3)),
            [(Ball(height, 4), 9)],
            holder,
        )
    };
    let mut value = all(1.3);
    value.round_to_wire().unwrap();
    assert_eq!(value, all(1.5));
}

#[test]
fn rounding_keeps_skipped_fields_behind_rules_reserved_bits_and_axes() {
    wire!(All(
        u8,
        #[wire(when = 0 == 1)] Option<Ball>,
        #[wire(byte_len = 0)] Ball,
        #[wire(reserved_before = 8)] Ball,
        Result<Ball, u8>,
        Wrapping<Ball>,
        #[wire(x(little_endian))] [(u16, Ball); 2],
    ));
    let all = |height| {
        let [a, b, c, d, e, f, g] = [1, 2, 3, 4, 5, 6, 7].map(|kept| Ball(height, kept));
        All(1, Some(a), b, c, Ok(d), Wrapping(e), [(1, f), (2, g)])
    };
    let mut value = all(1.3);
    value.round_to_wire().unwrap();
    assert_eq!(value, all(1.5));
}

#[test]
fn rounding_gives_what_the_other_end_sees_or_changes_nothing() {
    let generator = &mut Generator::new(5);
    for _ in 0..200 {
        let (mut envelope, bytes) = generator.envelope();
        envelope.packet.received_at = 77;
        envelope.round_to_wire().unwrap();
        assert_eq!(std::mem::take(&mut envelope.packet.received_at), 77);
        assert_eq!(envelope, WireFormat::unpack(&bytes).unwrap());
    }
    let mut pair = (Ball(1.3, 1), Ball(999.0, 2));
    assert_eq!(pair.round_to_wire().unwrap_err().kind(), ErrorKind::OutOfRange);
    assert_eq!(pair, (Ball(1.3, 1), Ball(999.0, 2)));
}
