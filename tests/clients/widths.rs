//! Every width at every bit offset, since JavaScript's operators stop at 32 bits.

use fastrand::Rng;
use manja_wire::WireFormat;

use crate::common::model::Bits;
use crate::driver::assert_agree;

macro_rules! widths {
    ($($bits:literal)*) => {
        #[derive(WireFormat)]
        #[wire(bit_packed)]
        pub struct Widths($(#[wire(bits = $bits)] u64, #[wire(bits = $bits)] i64),*);
    };
}
widths!(
    1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
    33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
);

/// The list moves what follows it by up to seven bits.
#[derive(WireFormat)]
#[wire(bit_packed)]
pub struct Offsets(#[wire(max_len = 7)] Vec<bool>, Widths);

#[test]
#[ignore = "needs .ci/install"]
fn least_greatest_and_seeded_values() {
    let mut rng = Rng::with_seed(64);
    let packet = |round: u32| {
        let (mut bits, offset) = (Bits::default(), round % 8);
        bits.put(offset, 8).put(0xFF, offset);
        for width in (1..=64).flat_map(|width| [width; 2]) {
            // Each is the least or the greatest, with a sign or without.
            let ends = [0, -1, 1 << (width - 1), (1 << (width - 1)) - 1];
            bits.put(ends.get(round as usize / 8).copied().unwrap_or(rng.i128(..)), width);
        }
        bits.bytes()
    };
    let packets: Vec<_> = (0..200).map(packet).collect();
    assert!(packets.iter().all(|bytes| Offsets::unpack(bytes).is_ok()));
    assert_agree::<Offsets>(&packets);
}
