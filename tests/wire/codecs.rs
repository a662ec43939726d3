//! The user's own code: `with` and `validate`.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use manja_wire::ErrorKind::*;
use manja_wire::{BitReader, BitWriter, Codec, Error, WireFormat};

use crate::common::deep::ZeroEnded;
use crate::common::*;

/// Claims `MIN..=MAX` bits, but writes `(value, width)` as told and reads `READS` bits.
struct Claims<const MIN: u64, const MAX: u64, const WHOLE: bool, const READS: u32>;

impl<const MIN: u64, const MAX: u64, const WHOLE: bool, const READS: u32> Codec<(u64, u32)>
    for Claims<MIN, MAX, WHOLE, READS>
{
    const NAME: &'static str = "claims";
    const MIN_BITS: u64 = MIN;
    const MAX_BITS: u64 = MAX;
    const WHOLE_BYTES: bool = WHOLE;

    fn write(&(value, width): &(u64, u32), writer: &mut BitWriter<'_>) -> Result<(), Error> {
        writer.write_bits(value, width)
    }

    fn read(reader: &mut BitReader<'_>) -> Result<(u64, u32), Error> {
        Ok((reader.read_bits(READS)?, reader.remaining_bits() as u32))
    }
}

#[test]
fn text_can_end_in_a_zero_byte() {
    wire!(Named(
        u8,
        #[wire(with = ZeroEnded)]
        String,
        #[wire(each(with = ZeroEnded))]
        [String; 1]
    ));
    both_ways(Named(1, "ab".into(), [String::new()]), "01 61 62 00 00");
    let error = pack_refused(Named(1, "a\0".into(), [String::new()]), Invalid);
    assert_eq!(error.to_string(), "Named.1: the text holds a zero byte (byte 1)");
    assert_eq!(unpack_refused::<Named>("01 61 62", UnexpectedEnd).bit_offset(), 8);
    assert_eq!(Error::invalid("alone").to_string(), "alone");
}

#[test]
fn widths_are_checked() {
    wire!(Any(
        #[wire(with = Claims<0, 99, false, 65>)]
        (u64, u32)
    ));
    packs_to(Any((u64::MAX, 64)), "FF FF FF FF FF FF FF FF");
    packs_to(Any((0, 0)), "");
    pack_refused(Any((8, 3)), OutOfRange);
    pack_refused(Any((0, 65)), OutOfRange);
    unpack_refused::<Any>("00 00 00 00 00 00 00 00 00", OutOfRange);
}

#[test]
fn remaining_bits_counts_the_whole_input() {
    wire!(Inner(
        #[wire(with = Claims<8, 8, true, 8>)]
        (u64, u32)
    ));
    unpacks_to("07 00 00", (Inner((7, 16)), 0u16));
    wire!(Word(#[wire(bit = 1, with = Claims<3, 3, false, 3>)] (u64, u32)) flags, size = 1);
    unpacks_to("0A", Word((5, 0)));
    packs_to(Word((5, 3)), "0A");
}

#[test]
fn a_codec_that_breaks_its_constants_is_invalid() {
    wire!(Bounded(
        #[wire(with = Claims<8, 16, true, 24>)]
        (u64, u32)
    ));
    packs_to(Bounded((1, 16)), "00 01");
    for (width, rule) in [
        (0, "fewer than its `MIN_BITS`"),
        (24, "more than its `MAX_BITS`"),
        (9, "against its `WHOLE_BYTES`"),
    ] {
        let error = pack_refused(Bounded((0, width)), Invalid);
        assert_eq!(
            error.to_string(),
            format!("Bounded.0: the codec `claims` took {width} bits, {rule} (byte 0)")
        );
    }
    assert_eq!(Bounded((0, 24)).pack().unwrap_err().kind(), Invalid);
    unpack_refused::<Bounded>("00 00 00", Invalid);
    wire!(Lazy(
        #[wire(with = Claims<8, 16, true, 0>)]
        (u64, u32)
    ));
    unpack_refused::<Lazy>("00", Invalid);
}

#[test]
fn a_swallowed_write_error_is_still_an_error() {
    struct Careless;
    impl Codec<u8> for Careless {
        const NAME: &'static str = "careless";
        const MIN_BITS: u64 = 0;
        const MAX_BITS: u64 = 16;
        const WHOLE_BYTES: bool = true;

        fn write(count: &u8, writer: &mut BitWriter<'_>) -> Result<(), Error> {
            (0..*count).for_each(|byte| drop(writer.write(&byte)));
            Ok(())
        }

        fn read(_: &mut BitReader<'_>) -> Result<u8, Error> {
            Ok(0)
        }
    }
    wire!(Run(
        #[wire(with = Careless)]
        u8
    ));
    pack_refused(Run(3), Invalid);
    assert_eq!(Run(2).pack_into(&mut [0]).unwrap_err().kind(), BufferTooSmall);
}

#[test]
fn validate_runs_both_ways_and_never_on_placeholders() {
    wire!(Span(u8, u8) validate = ordered);
    fn ordered(span: &Span) -> Result<(), &'static str> {
        assert_ne!(span, &Span(0, 0), "no packet here holds this");
        if span.0 <= span.1 { Ok(()) } else { Err("the start is after the end") }
    }
    both_ways([Span(1, 2), Span(3, 3)], "01 02 03 03");
    pack_refused(Span(2, 1), Invalid);
    let error = unpack_refused::<[Span; 2]>("01 02 04 03", Invalid);
    assert_eq!(error.to_string(), "array[1]: the start is after the end (byte 2)");
}

#[test]
fn user_code_that_changes_its_mind_gives_an_error_in_two_runs() {
    static RUNS: AtomicU32 = AtomicU32::new(0);
    wire!(Fickle(#[wire(varint)] u8) validate = every_other);
    fn every_other(_: &Fickle) -> Result<(), &'static str> {
        if RUNS.fetch_add(1, Relaxed).is_multiple_of(2) { Err("not now") } else { Ok(()) }
    }
    assert_eq!(Fickle(0).pack().unwrap_err().kind(), Invalid);
    assert_eq!(Fickle::unpack(&[0]).unwrap_err().kind(), Invalid);
    assert_eq!(RUNS.swap(1, Relaxed), 4);
    let mut bytes = vec![7];
    assert_eq!(Fickle(0).pack_append(&mut bytes).unwrap_err().kind(), Invalid);
    assert_eq!((bytes, RUNS.load(Relaxed)), (vec![7], 3));
}

#[test]
fn a_skip_field_gets_one_default_for_each_value() {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    #[derive(Clone, Debug, PartialEq)]
    struct Id(u32);
    impl Default for Id {
        fn default() -> Self {
            Self(NEXT.fetch_add(1, Relaxed))
        }
    }
    wire!(Entity(
        u8,
        #[wire(skip)]
        Id
    ));
    unpacks_to("07 08", [Entity(7, Id(0)), Entity(8, Id(1))]);
}

#[test]
fn no_placeholder_is_ever_dropped() {
    static DROPS: AtomicU32 = AtomicU32::new(0);
    wire!(Tracked(u8));
    impl Drop for Tracked {
        fn drop(&mut self) {
            DROPS.fetch_add(1, Relaxed);
        }
    }
    let values = <[Tracked; 3]>::unpack(&[1, 2, 3]).unwrap();
    assert_eq!((values[2].0, DROPS.load(Relaxed)), (3, 0));
}
