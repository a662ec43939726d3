//! Floats: the cases that break other packers.

use std::f32::consts::PI;

use manja_wire::ErrorKind::*;
use manja_wire::WireFormat;

use crate::common::*;

wire!(Tenths(
    #[wire(step = 0.1, bits = 16)]
    f32
));
wire!(Heading(
    #[wire(angle = degrees, bits = 8)]
    f32
));

#[test]
fn values_round_to_the_nearest_index() {
    wire!(Fine(
        #[wire(step = 0.025, bits = 16)]
        f32
    ));
    both_ways(Fine(52.8), "08 40");
    packs_to(Tenths(0.25), "00 02");
    packs_to(Tenths(0.75), "00 08");
    wire!(Hundredths(
        #[wire(step = 0.01, bits = 8)]
        f32
    ));
    packs_to(Hundredths(0.005), "00");
}

#[test]
fn the_range_is_checked_after_rounding() {
    packs_to(Tenths(6553.54), "FF FF");
    pack_refused(Tenths(6553.56), OutOfRange);
    packs_to(Tenths(-0.04), "00 00");
    pack_refused(Tenths(-0.06), OutOfRange);
    wire!(Clamped(
        #[wire(step = 0.1, bits = 16, clamp)]
        f32
    ));
    packs_to(Clamped(6553.56), "FF FF");
    packs_to(Clamped(f32::MAX), "FF FF");
    packs_to(Clamped(f32::MIN), "00 00");
}

#[test]
fn the_step_after_the_end_is_refused_where_an_f32_grows_coarse() {
    wire!(Far(
        #[wire(range = 0..=1 << 22, step = 1)]
        f32
    ));
    both_ways(Far(4_194_304.0), "80 00 00");
    pack_refused(Far(4_194_305.0), OutOfRange);
}

#[test]
fn zero_and_the_ends_are_exact() {
    wire!(Stick(
        #[wire(range = -1..=1, bits = 8)]
        f32
    ));
    both_ways(Stick(-1.0), "81");
    both_ways(Stick(0.0), "00");
    both_ways(Stick(1.0), "7F");
    unpack_refused::<Stick>("80", OutOfRange);
    wire!(Health(
        #[wire(range = 0..=100, bits = 7)]
        f64
    ));
    both_ways(Health(100.0), "FE");
}

#[test]
fn offset_counts_from_the_lower_end() {
    wire!(Wind(
        #[wire(range = 10..=20, step = 0.5, offset)]
        f32
    ));
    both_ways(Wind(12.5), "28");
    unpack_refused::<Wind>("A8", OutOfRange);
}

#[test]
fn angles_wrap() {
    for degrees in [-1e-17, 359.9, 360.0, 720.0] {
        packs_to(Heading(degrees), "00");
    }
    packs_to(Heading(-90.0), "C0");
    packs_to(Heading(1.0), "01");
    pack_refused(Heading(1e16), OutOfRange);
    wire!(Signed(
        #[wire(angle = degrees, bits = 8, signed)]
        f32
    ));
    both_ways(Signed(-90.0), "C0");
    packs_to(Signed(180.0), "80");
    unpacks_to("80", Signed(-180.0));
}

#[test]
fn non_finite_values_stay_home() {
    unpack_refused::<f32>("7F 80 00 00", NotFinite);
    wire!(Clamped(
        #[wire(range = -1..=1, step = 1 / 64, clamp)]
        f32
    ));
    wire!(Raw(
        #[wire(range = -1..=1, clamp)]
        f32
    ));
    for value in [f32::NAN, -f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        pack_refused(value, NotFinite);
        pack_refused(f64::from(value), NotFinite);
        pack_refused(Tenths(value), NotFinite);
        pack_refused(Heading(value), NotFinite);
        pack_refused(Clamped(value), NotFinite);
        pack_refused(Raw(value), NotFinite);
    }
}

#[test]
fn non_finite_keeps_every_bit() {
    wire!(Any(
        #[wire(non_finite)]
        f32
    ));
    for bytes in [[0x7F, 0x80, 0, 0], [0xFF, 0xA0, 0, 1], [0x80, 0, 0, 0]] {
        assert_eq!(Any::unpack(&bytes).unwrap().pack().unwrap(), bytes);
    }
}

#[test]
fn a_raw_range_checks_against_ends_of_the_fields_type() {
    wire!(Raw(
        #[wire(range = -0.1..=0.1)]
        f32
    ));
    both_ways(Raw(0.1), "3D CC CC CD");
    both_ways(Raw(-0.1), "BD CC CC CD");
    pack_refused(Raw(0.1f32.next_up()), OutOfRange);
    unpack_refused::<Raw>("BD CC CC CE", OutOfRange);
    wire!(Clamped(
        #[wire(range = 0..=1, clamp)]
        f32
    ));
    packs_to(Clamped(7.0), "3F 80 00 00");
    packs_to(Clamped(-7.0), "00 00 00 00");
}

#[test]
fn a_range_may_hold_one_value() {
    wire!(Ones(
        #[wire(range = 1.0..=1.0)]
        f32,
        #[wire(range = 1.0..1.5, step = 0.5, bits = 8)]
        f32
    ));
    both_ways(Ones(1.0, 1.0), "3F 80 00 00 02");
    unpack_refused::<Ones>("3F 80 00 01 02", OutOfRange);
    unpack_refused::<Ones>("3F 80 00 00 03", OutOfRange);
}

#[test]
fn a_step_means_the_same_however_it_is_written() {
    const SINGLE: f32 = 0.1;
    const DOUBLE: f64 = 0.1;
    const TOP: u32 = 100;
    macro_rules! spellings {
        ($([$($attributes:tt)*])*) => {$({
            wire!(Spelled(#[wire($($attributes)*)] f64));
            both_ways(Spelled(0.3), "00 C0");
        })*};
    }
    spellings! {
        [range = 0..=100, step = 0.1]
        [range = 0.0..=1e2, step = 1 / 10]
        [range = 0..=TOP, step = SINGLE]
        [range = 0f32..=100f32, step = DOUBLE]
        [range = (0..=201 / 2), step = 1.0 / 10]
        [range = -0.0..={ 10 * (4 + 6) }, step = 0.1f32]
    }
}

#[test]
fn ends_may_be_off_the_grid_by_the_rounding_of_an_f32() {
    const END: f32 = 8000.001;
    wire!(Fine(
        #[wire(range = 0..=END, step = 0.001)]
        f64
    ));
    packs_to(Fine(8000.001), "F4 24 02");
    wire!(Turn(
        #[wire(range = -PI..=PI, step = PI / 100.0)]
        f32
    ));
    packs_to(Turn(PI), "64");
}

#[test]
fn number_attributes_reach_through_containers() {
    wire!(Deep(#[wire(max_len = 2, step = 0.5, bits = 7)] Vec<Option<Box<[f32; 1]>>>));
    both_ways(Deep(vec![Some(Box::new([1.5]))]), "01 83");
}
