//! Every fast route against the plain one.
//!
//! A codec's `BitWriter` and `BitReader` take no fast route, so `Plain<T>` sends a `T` a field at
//! a time. The lead shifts both to each bit offset.

use std::fmt::Debug;
use std::num::NonZeroU8;

use arrayvec::ArrayVec;
use fastrand::Rng;
use manja_wire::{BitReader, BitWriter, Codec, Error, WireFormat};

use crate::common::deep::{Cell, Status};
use crate::common::kite::Kite;
use crate::common::wire;

struct Stepwise;

impl<T: WireFormat> Codec<T> for Stepwise {
    const NAME: &'static str = "stepwise";
    const MIN_BITS: u64 = T::MIN_BITS;
    const MAX_BITS: u64 = T::MAX_BITS;
    const WHOLE_BYTES: bool = false;

    fn write(value: &T, writer: &mut BitWriter<'_>) -> Result<(), Error> {
        writer.write(value)
    }

    fn read(reader: &mut BitReader<'_>) -> Result<T, Error> {
        reader.read()
    }
}

#[derive(WireFormat, Debug, PartialEq)]
#[wire(bit_packed)]
struct Plain<T>(#[wire(with = Stepwise)] T);

#[derive(WireFormat, Debug, PartialEq)]
#[wire(bit_packed)]
struct Led<T>(#[wire(max_len = 15, len_bits = 4)] Vec<bool>, T);

/// Random bytes, with bits cleared at each fault until they are a value or `patience` runs out.
fn plausible_bytes<T: WireFormat>(rng: &mut Rng) -> Vec<u8> {
    let mut bytes: Vec<u8> = (0..T::MAX_SIZE).map(|_| rng.u8(..)).collect();
    for _patience in 0..rng.u32(..400) {
        match T::unpack_prefix(&bytes) {
            Ok((_, rest)) => return bytes[..bytes.len() - rest.len()].to_vec(),
            Err(error) => {
                let bit =
                    (error.bit_offset() as usize + rng.u32(..16) as usize).min(8 * bytes.len() - 1);
                bytes[bit / 8] = bytes[bit / 8] & !(0x80 >> (bit % 8))
                    | (u8::from(rng.u8(..) < 32) << 7) >> (bit % 8);
            }
        }
    }
    bytes
}

fn routes_agree_on<T: WireFormat + Debug + PartialEq>() {
    let (mut rng, mut accepted) = (Rng::with_seed(T::MAX_BITS), 0);
    for _ in 0..60 {
        let bytes = plausible_bytes::<T>(&mut rng);
        for input in [&bytes[..], &bytes[..rng.u32(..bytes.len() as u32) as usize]] {
            match (T::unpack(input), Plain::<T>::unpack(input)) {
                (Ok(fast), Ok(plain)) => {
                    assert_eq!(fast, plain.0);
                    assert_eq!(
                        (fast.pack_to_vec().unwrap(), plain.pack_to_vec().unwrap()),
                        (input.to_vec(), input.to_vec())
                    );
                    accepted += 1;
                }
                (fast, plain) => assert_eq!(fast.unwrap_err().kind(), plain.unwrap_err().kind()),
            }
        }
    }
    assert!(accepted >= 10, "only {accepted} values were tried");
}

macro_rules! routes_agree {
    ($($test:ident: $type:ty;)*) => {$(
        #[test]
        fn $test() {
            routes_agree_on::<$type>();
            routes_agree_on::<Led<$type>>();
        }
    )*};
}

wire!(Odd49(
    #[wire(bits = 4)]
    u8,
    #[wire(bits = 13)]
    [i16; 2],
    [u8; 2],
    [bool; 3]
));
wire!(Odd63(
    #[wire(bits = 62)]
    u64,
    bool
));
wire!(Odd117(
    #[wire(bits = 4)]
    u8,
    #[wire(range = -63..=63, step = 1 / 512)]
    [f32; 3],
    #[wire(bits = 29)]
    u32,
    #[wire(bits = 12)]
    [i16; 3]
));
wire!(Wide(
    bool,
    u64,
    #[wire(bits = 7)]
    i8,
    u128,
    #[wire(bits = 56)]
    u64,
    #[wire(bits = 24)]
    u32
));
wire!(Words(
    u64,
    #[wire(bits = 62)]
    u64,
    u64,
    Padded,
    Odd49
));
// Its padded part lies across the seam between two pieces of a run.
wire!(Seam(
    #[wire(bits = 60)]
    u64,
    Padded,
    u8
));
wire!(Padded(#[wire(bits = 7)] u8) pad_to_byte);
wire!(Heavy([Wide; 2], [Odd63; 8], [Odd49; 8]));
wire!(HeavyOdd(Heavy, bool));
wire!(Exacting(
    #[wire(range = 1..=7, step = 1)]
    f32,
    #[wire(range = 1e-30..=1e30)]
    f32,
    Late
));

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(tag_bits = 1)]
enum Late {
    Only = 1,
}

routes_agree! {
    whole_bytes: (Kite, Wide);
    one_word: (Odd49, Odd63, Status);
    several_words: (Odd117, Words, Seam);
    array_of_whole_bytes: [Kite; 3];
    array_by_eights: [Odd49; 19];
    array_of_bits: [bool; 77];
    array_of_nearly_full_words: [Odd63; 9];
    array_whose_placeholders_are_not_zeros: [(NonZeroU8, Exacting); 2];
    array_with_no_placeholders: [Box<Cell>; 9];
    list_of_bytes: ArrayVec<u8, 40>;
    list_of_whole_bytes: ArrayVec<Status, 7>;
    list_by_eights: ArrayVec<Cell, 31>;
    list_of_several_words: ArrayVec<Odd117, 7>;
    through_a_call: (Heavy, [HeavyOdd; 2]);
}

#[test]
fn every_route_reports_the_index_and_offset_of_the_bad_element() {
    for bad in 0..19 {
        let mut cells = [Cell { height: 0, wet: false }; 19];
        let mut bytes = cells.pack_to_vec().unwrap();
        for bit in 11 * bad..11 * bad + 7 {
            bytes[bit / 8] |= 0x80 >> (bit % 8);
        }
        cells[bad].height = 127;
        for error in [<[Cell; 19]>::unpack(&bytes).unwrap_err(), cells.pack_to_vec().unwrap_err()] {
            assert!(
                error.to_string().starts_with(&format!("array[{bad}].height: 127 ")),
                "{error}"
            );
            assert_eq!(error.bit_offset(), 11 * bad as u64);
        }
    }
}

#[test]
fn short_input_names_the_missing_field_inside_a_word_or_a_run() {
    let error = <(bool, Odd49)>::unpack(&[0; 3]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "tuple.1.1[1]: needs 13 bits, but the input has 6 left (byte 2, bit 2)"
    );
    let error = <(bool, Odd117)>::unpack(&[0; 10]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "tuple.1.2: needs 29 bits, but the input has 27 left (byte 6, bit 5)"
    );
}

#[test]
fn a_full_word_off_a_byte_boundary_needs_its_ninth_byte() {
    let error = <(bool, u64)>::unpack(&[0; 8]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "tuple.1: needs 64 bits, but the input has 63 left (byte 0, bit 1)"
    );
}
