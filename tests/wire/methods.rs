//! What each method of the trait promises.

use manja_wire::ErrorKind::*;
use manja_wire::{Packed, WireFormat};

use crate::common::kite::*;
use crate::common::*;

wire!(Varying(#[wire(max_len = 3, bits = 4)] Vec<u8>));

#[test]
fn extra_bytes_are_refused_or_returned() {
    assert_eq!(unpack_refused::<u8>("01 02", TrailingBytes).bit_offset(), 8);
    assert_eq!(u8::unpack_prefix(&[1, 2]).unwrap(), (1, &[2][..]));
    assert_eq!(Varying::unpack_prefix(&[1, 0x50, 9]).unwrap(), (Varying(vec![5]), &[9][..]));
    assert_eq!(Varying::unpack_prefix(&[1, 0x51, 9]).unwrap_err().kind(), ReservedBits);
    assert_eq!(u16::unpack_prefix(&[1]).unwrap_err().kind(), UnexpectedEnd);
    unpack_refused::<Varying>("01 50 09", TrailingBytes);
}

#[test]
fn pack_returns_the_used_part_of_a_stack_buffer() {
    let packed: Packed<3> = Varying(vec![5]).pack().unwrap();
    assert_eq!(*packed, [1, 0x50]);
    assert_eq!(format!("{packed:?}"), "[1, 80]");
    assert_eq!(Varying(vec![16]).pack().unwrap_err().kind(), OutOfRange);
}

#[test]
fn pack_append_leaves_the_vector_alone_on_an_error() {
    let mut bytes = vec![9];
    assert_eq!(Varying(vec![1, 2]).pack_append(&mut bytes).unwrap(), 2);
    assert_eq!(Varying(vec![1, 16]).pack_append(&mut bytes).unwrap_err().kind(), OutOfRange);
    assert_eq!(Kite { y: -1.0, ..KITE }.pack_append(&mut bytes).unwrap_err().kind(), OutOfRange);
    assert_eq!(bytes, [9, 2, 0x12]);
}

#[test]
fn sizes_round_bits_up() {
    assert_eq!(
        (Varying::MIN_BITS, Varying::MAX_BITS, Varying::MIN_SIZE, Varying::MAX_SIZE),
        (8, 20, 1, 3)
    );
    assert_eq!((<[bool; 9]>::SIZE, <()>::SIZE), (2, 0));
}

#[test]
fn a_large_array_fits_a_small_stack_in_a_debug_build() {
    #[derive(WireFormat)]
    struct Level {
        id: u8,
        cells: [u64; 16000],
    }
    #[derive(WireFormat)]
    struct Ranged(#[wire(range = 1..=u64::MAX)] [[u64; 16]; 1000]);

    fn round_trip<T: WireFormat>() {
        let bytes: Vec<u8> = (0..T::MAX_SIZE).map(|at| at as u8).collect();
        assert_eq!(T::unpack(&bytes).unwrap().pack_to_vec().unwrap(), bytes);
        assert_eq!(T::unpack(&bytes[1..]).err().unwrap().kind(), UnexpectedEnd);
    }
    for run in [
        round_trip::<[u64; 16000]>,
        round_trip::<Level>,
        round_trip::<Ranged>,
        round_trip::<[(u32, u32); 16000]>,
    ] {
        std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
    }
}
