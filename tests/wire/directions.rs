//! `unit_vector`, against the specification.

use std::f32::consts::FRAC_1_SQRT_2;

use fastrand::Rng;
use manja_wire::{ErrorKind::*, WireFormat};

use crate::common::model::{Bits, direction_indexes, direction_value};
use crate::common::*;

#[derive(WireFormat, Debug, PartialEq)]
#[wire(bit_packed)]
struct Aim<const N: u32>(#[wire(unit_vector = N)] [f32; 3]);

fn sent<const N: u32>([a, b]: [i64; 2]) -> Vec<u8> {
    Bits::default().put(a, N).put(b, N).bytes()
}

fn degrees_between(a: [f32; 3], b: [f32; 3]) -> f64 {
    let [a, b] = [a, b].map(|vector| glam::Vec3::from(vector).as_dvec3());
    // On PowerPC, glibc's `atan2` has an instruction that qemu 7 lacks.
    libm::atan2(a.cross(b).length(), a.dot(b)).to_degrees()
}

/// Checks the bytes and the values of random directions, and returns the worst error.
fn worst_error<const N: u32>() -> f64 {
    let mut rng = Rng::with_seed(N.into());
    let each = (0..20_000).map(|_| {
        let direction = glam::Vec3::from([(); 3].map(|()| rng.f32() - 0.5)).normalize().to_array();
        let indexes = direction_indexes(direction, N);
        assert_eq!(Aim::<N>(direction).pack_to_vec().unwrap(), sent::<N>(indexes));
        let mut read = Aim::<N>::unpack(&sent::<N>(indexes)).unwrap();
        let value = read.0;
        assert_eq!(Some(value), direction_value(indexes, N));
        read.round_to_wire().unwrap();
        assert_eq!(read.0, value);
        degrees_between(direction, value)
    });
    each.fold(0.0, f64::max)
}

#[test]
fn the_worst_errors_are_those_in_the_manual() {
    let worst = [
        worst_error::<6>(),
        worst_error::<8>(),
        worst_error::<10>(),
        worst_error::<12>(),
        worst_error::<16>(),
    ];
    for (worst, stated) in worst.into_iter().zip([3.93, 0.96, 0.24, 0.06, 0.0038]) {
        assert!(worst <= stated && worst > 0.93 * stated, "{worst} is not just under {stated}");
    }
    assert!(worst_error::<2>() < 90.0 && worst_error::<20>() < 0.0003);
}

#[test]
fn the_six_axes_are_exact() {
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let direction = std::array::from_fn(|at| if at == axis { sign } else { 0.0 });
        assert_eq!(
            Aim::<8>::unpack(&Aim::<8>(direction).pack_to_vec().unwrap()).unwrap().0,
            direction
        );
    }
}

#[test]
fn a_tie_on_the_equator_is_not_folded() {
    // 127 ÷ 2 rounds to 64 twice, and a fold would make each 63.
    packs_to(Aim::<8>([FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0]), "40 40");
}

#[test]
fn every_code_is_refused_or_settles() {
    for indexes in (-128..128).flat_map(|a| (-128..128).map(move |b| [a, b])) {
        let read = Aim::<8>::unpack(&sent::<8>(indexes)).ok();
        assert_eq!(read.as_ref().map(|aim| aim.0), direction_value(indexes, 8));
        if let Some(aim) = read {
            assert_eq!(Aim::unpack(&aim.pack_to_vec().unwrap()).unwrap(), aim);
        }
    }
}

#[test]
fn what_is_no_direction_is_refused() {
    pack_refused(Aim::<8>([0.0; 3]), OutOfRange);
    pack_refused(Aim::<8>([0.99, 0.0, 0.0]), OutOfRange);
    pack_refused(Aim::<8>([f32::NAN, 0.0, 1.0]), NotFinite);
    packs_to(Aim::<8>([1.004, 0.0, 0.0]), "7F 00");
}
