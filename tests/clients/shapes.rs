//! Shapes that are rare in a protocol, and that a generator could easily get wrong.

use std::collections::{BTreeMap, BTreeSet};
use std::num::{NonZeroU64, NonZeroU128};

use manja_wire::WireFormat;

use crate::common::corpus::corpus;
use crate::common::deep::{Buttons, Cell, Status, Weapon};
use crate::common::kite::{Kite, KiteFlags};
use crate::driver::assert_agree_with;

#[derive(WireFormat)]
#[wire(tag_bits = 8, bit_packed)]
pub enum Shapes {
    #[wire(tag = 0)]
    Options(
        Option<Option<Option<u8>>>,
        Option<()>,
        Option<(Option<bool>, Option<Cell>)>,
        [Option<Weapon>; 2],
    ),
    #[wire(tag = 1)]
    Nothings(Nothing, (), [u8; 0], [Nothing; 2], (u8,), NoFlags),
    #[wire(tag = 2)]
    Nests(
        [[u8; 2]; 2],
        #[wire(max_len = 2, len_bits = 2, each(max_len = 2, len_bits = 2))]
        Vec<Vec<(u8, Option<i8>)>>,
        [bool; 19],
        #[wire(max_len = 2, len_bits = 40, little_endian)] Vec<[i16; 2]>,
    ),
    #[wire(tag = 3)]
    Wides(
        #[wire(range = -(1 << 100) - 2..=-(1 << 100) + 1, offset, bits = 8)] i128,
        #[wire(range = u64::MAX - 9..=u64::MAX, offset)] u64,
        #[wire(varint)] i64,
        #[wire(varint)] u32,
        #[wire(little_endian, bits = 48)] i64,
        Option<(NonZeroU64, NonZeroU128)>,
    ),
    #[wire(tag = 4)]
    Words(Word, Far, Option<FarUnion>),
    #[wire(tag = 5)]
    Keys(
        #[wire(max_len = 3, len_bits = 2)] BTreeSet<Option<bool>>,
        #[wire(max_len = 3, len_bits = 2)] BTreeMap<(bool, bool), Option<bool>>,
        #[wire(max_len = 3, len_bits = 2, each(bits = 2))] BTreeSet<u8>,
        #[wire(max_len = 2, len_bits = 2)] BTreeSet<[u8; 1]>,
    ),
    #[wire(tag = 6)]
    Instances(Slot<u8>, Slot<Slot<i16>>, Slot<Weapon>),
    #[wire(tag = 7)]
    Fixed(Kite, #[wire(max_len = 2, len_bits = 3)] Vec<Kite>, Mixed, [Mixed; 2]),
    #[wire(tag = 8)]
    Unused(
        Ignoring,
        #[wire(max_len = 3, len_bits = 2, each(reserved_before = 2))] Vec<()>,
        #[wire(max_len = 3, len_bits = 2, each(reserved_before = 2))] BTreeSet<()>,
        #[wire(max_len = 3, len_bits = 2)] BTreeMap<(), u8>,
    ),
}

/// Its last word holds nothing to read, in any language's size of word.
#[derive(WireFormat)]
#[wire(ignore_reserved)]
pub struct Ignoring(u32, u32, u32, #[wire(reserved_after = 32)] u32);

#[derive(WireFormat, Clone)]
pub struct Nothing;

#[derive(WireFormat)]
#[wire(flags, size = 1)]
pub struct NoFlags {}

#[derive(WireFormat)]
#[wire(bit_packed)]
pub struct Slot<T> {
    item: T,
}

#[derive(WireFormat)]
#[wire(flags, size = 8)]
pub struct Word {
    #[wire(bit = 63)]
    top: bool,
    #[wire(bit = 20, bits = 33)]
    middle: i64,
    #[wire(bit = 12)]
    inner: KiteFlags,
    #[wire(bit = 1, step = 0.5, bits = 4)]
    level: f32,
}

#[derive(WireFormat)]
#[wire(tag_bits = 64)]
pub enum Far {
    #[wire(tag = 0)]
    Near,
    #[wire(tag = 0x8000_0000_0000_0000)]
    Away,
}

#[derive(WireFormat)]
#[repr(i64)]
pub enum FarUnion {
    Zero(u8) = 0,
    Least = i64::MIN,
}

/// Of one length, with a leaf of most kinds.
#[derive(WireFormat)]
#[wire(magic = b"\0", bit_packed)]
pub struct Mixed {
    #[wire(bits = 3, reserved_before = 2)]
    small: i8,
    #[wire(range = 100..=200, offset)]
    shifted: u8,
    on: bool,
    full: u32,
    signed: i32,
    #[wire(little_endian)]
    reversed: i16,
    #[wire(bits = 27)]
    long: u32,
    cell: Cell,
    status: Status,
    #[wire(bitflags, bits = 9)]
    buttons: Buttons,
    #[wire(range = -3..=3, step = 0.25)]
    pair: [f32; 2],
    letter: char,
    plain: f32,
}

#[test]
#[ignore = "needs .ci/install"]
fn rare_shapes() {
    let zeros = |tag| {
        (1..200)
            .map(|len| [vec![tag], vec![0; len]].concat())
            .find(|bytes| Shapes::unpack(bytes).is_ok())
    };
    let good: Vec<_> = (0..9).map(|tag| zeros(tag).unwrap()).collect();
    assert_agree_with::<Shapes>(&corpus::<Shapes>(15, &good, 40_000), |value, bytes| {
        if let Shapes::Keys(..) = value { Ok(bytes.into()) } else { value.pack_to_vec() }
    });
}
