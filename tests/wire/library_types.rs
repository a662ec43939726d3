//! The types of `std` and other libraries, beyond the bytes that `tests/golden` pins.

use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, Ipv6Addr, SocketAddr, SocketAddrV6};
use std::sync::Arc;
use std::time::Duration;

use half::{bf16, f16};
use manja_wire::{ErrorKind::*, WireFormat};
use smallvec::SmallVec;

use crate::common::corpus::{corpus, packed};
use crate::common::laws::assert_laws;
use crate::common::library_types::{LibraryType, values};
use crate::common::*;

#[test]
fn the_laws_hold() {
    assert_laws::<LibraryType>(&corpus::<LibraryType>(13, &packed(&values()), 8000));
}

#[test]
fn a_queue_that_has_wrapped_goes_in_its_order() {
    wire!(Queue(#[wire(max_len = 4, bits = 4)] VecDeque<u8>));
    let mut queue = VecDeque::from([2, 3, 4, 5]);
    queue.pop_back();
    queue.push_front(1);
    assert!(!queue.as_slices().1.is_empty());
    both_ways(Queue(queue.clone()), "04 12 34");
    queue[3] = 16;
    assert!(pack_refused(Queue(queue), OutOfRange).to_string().starts_with("Queue.0[3]: "));
}

#[test]
fn what_the_wire_has_no_place_for_is_refused() {
    unpack_refused::<Duration>("00 00 00 00 00 00 00 00 3B 9A CA 00", OutOfRange);
    unpack_refused::<IpAddr>("05 01 02 03 04", UnknownTag);
    for (flow, scope) in [(1, 0), (0, 1)] {
        let address = SocketAddrV6::new(Ipv6Addr::LOCALHOST, 1, flow, scope);
        pack_refused(address, OutOfRange);
        pack_refused(SocketAddr::V6(address), OutOfRange);
    }
    wire!(Millis(
        #[wire(step = 0.001, bits = 8)]
        Duration
    ));
    pack_refused(Millis(Duration::from_millis(256)), OutOfRange);
    pack_refused(Millis(Duration::MAX), OutOfRange);
}

#[test]
fn the_finest_step_of_a_duration_is_ten_nanoseconds() {
    wire!(Fine(
        #[wire(step = 1e-8, bits = 8)]
        Duration
    ));
    for index in 0..=255 {
        assert_bytes(&Fine(Duration::from_nanos(10 * u64::from(index))), &[index]);
    }
}

#[test]
fn every_short_float_goes_as_its_bits_unless_it_is_not_finite() {
    for bits in (0..=u16::MAX).step_by(7) {
        let (bytes, half, brain) =
            (bits.to_be_bytes(), f16::from_bits(bits), bf16::from_bits(bits));
        assert_eq!(
            f16::unpack(&bytes).map(|value| value.pack().unwrap()).ok(),
            half.is_finite().then_some(bytes)
        );
        assert_eq!(
            bf16::unpack(&bytes).map(|value| value.pack().unwrap()).ok(),
            brain.is_finite().then_some(bytes)
        );
    }
    wire!(Tenths(
        #[wire(step = 0.1, bits = 10)]
        f16
    ));
    for index in 0..1024u16 {
        both_ways(
            Tenths(f16::from_f64(f64::from(index) / 10.0)),
            &format!("{:02X} {:02X}", index >> 2, index << 6 & 0xFF),
        );
    }
}

#[test]
fn short_floats_keep_their_signs_in_a_range() {
    wire!(Half(
        #[wire(range = -2.0..=1.0, clamp)]
        f16
    ));
    wire!(Brain(
        #[wire(range = -2.0..=1.0, clamp)]
        bf16
    ));
    for (value, half, brain) in
        [(-9.0, "C0 00", "C0 00"), (-1.5, "BE 00", "BF C0"), (9.0, "3C 00", "3F 80")]
    {
        packs_to(Half(f16::from_f32(value)), half);
        packs_to(Brain(bf16::from_f32(value)), brain);
    }
    unpack_refused::<Half>("C0 01", OutOfRange);
    unpack_refused::<Brain>("3F 81", OutOfRange);
    for (bytes, name) in [("FC 00", ": -inf "), ("7E 00", ": NaN ")] {
        let message = unpack_refused::<f16>(bytes, NotFinite).to_string();
        assert!(message.contains(name), "{message}");
    }
}

#[test]
fn a_short_float_may_be_clamped_to_a_subnormal_end() {
    wire!(Tiny(
        #[wire(range = 1.0 / 65536.0..=1.0, clamp)]
        f16
    ));
    packs_to(Tiny(f16::ZERO), "01 00");
}

#[test]
fn shared_text_and_small_vectors_are_read_at_any_length() {
    wire!(Counted(#[wire(max_len = 300)] Arc<str>));
    wire!(Tail(#[wire(max_len = 300, until_end)] Arc<str>));
    wire!(Small(#[wire(max_len = 300, until_end, varint)] SmallVec<[u16; 4]>));
    for len in [1, 256, 257u16] {
        let text = "a".repeat(len.into());
        let counted = [&len.to_be_bytes(), text.as_bytes()].concat();
        let shifted = model::Bits::default().put(1, 1).put_bytes(&counted).bytes();
        assert_bytes(&(true, Counted(text.as_str().into())), &shifted);
        let shifted = model::Bits::default().put(1, 1).put_bytes(text.as_bytes()).bytes();
        assert_bytes(&(true, Tail(text.as_str().into())), &shifted);
        assert_bytes(&Small(text.bytes().map(u16::from).collect()), text.as_bytes());
    }
}

#[test]
fn an_axis_replaces_only_the_attributes_that_it_names() {
    wire!(Position(
        #[wire(range = -500.0..=500.0, step = 0.01, y(range = 0.0..=50.0))]
        glam::Vec3
    ));
    assert_eq!(Position::MAX_BITS, 17 + 13 + 17);
    let error = pack_refused(Position(glam::vec3(-1.0, -1.0, 0.0)), OutOfRange);
    assert_eq!(error.to_string(), "Position.0.y: -1.0 is outside 0.0..=50.0 (byte 2, bit 1)");

    wire!(Inside(#[wire(max_len = 2, x(bits = 3), y(bits = 4))] Vec<Option<[u8; 2]>>));
    both_ways(Inside(vec![Some([7, 1])]), "01 F1");
    wire!(Values(#[wire(max_len = 2, bits = 4, w(bits = 12))] BTreeMap<u8, [u16; 4]>));
    both_ways(Values([(9, [1, 2, 3, 0x456])].into()), "01 09 12 34 56");
}

#[test]
fn a_half_open_range_leaves_out_its_end() {
    wire!(Phase(
        #[wire(range = 0.0..1.0, step = 1 / 256)]
        f32
    ));
    assert_eq!(Phase::MAX_BITS, 8);
    packs_to(Phase(1f32.next_down()), "FF");
    both_ways(Phase(255.0 / 256.0), "FF");
    assert_eq!(
        pack_refused(Phase(1.0), OutOfRange).to_string(),
        "Phase.0: 1.0 is outside 0.0..1.0 (byte 0)"
    );

    wire!(Raw(
        #[wire(range = 0.0..1.0)]
        f32
    ));
    both_ways(Raw(1f32.next_down()), "3F 7F FF FF");
    unpack_refused::<Raw>("3F 80 00 00", OutOfRange);
    wire!(Clamped(
        #[wire(range = 0.0..1.0, step = 0.25, clamp)]
        f64
    ));
    packs_to(Clamped(7.0), "C0");
}

#[test]
fn rounding_keeps_the_skipped_fields_of_a_map_and_a_result() {
    wire!(Ball(
        #[wire(step = 0.5, bits = 8)]
        f32,
        #[wire(skip)]
        u8
    ));
    wire!(All(#[wire(max_len = 2)] BTreeMap<u8, Ball>, Result<u8, Ball>, #[wire(max_len = 2)] Box<[Ball]>));
    let all =
        |height| All([(1, Ball(height, 2))].into(), Err(Ball(height, 3)), [Ball(height, 4)].into());
    let mut value = all(1.3);
    value.round_to_wire().unwrap();
    assert_eq!(value, all(1.5));
}
