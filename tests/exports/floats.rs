//! C rounds each float operation once, to a `double`, however it is compiled.

use std::fmt::Write;

use fastrand::Rng;
use manja_wire::WireFormat;
use manja_wire::export::Protocol;

use crate::common::kite::Kite;
use crate::common::wire;
use crate::compile::{BOTH_LANGUAGES, Program, code, to_hex};

/// The usual builds, and those that keep excess precision or fuse operations on this CPU.
pub fn every_arithmetic() -> Vec<&'static str> {
    let mut commands = Vec::from(BOTH_LANGUAGES);
    commands.push("gcc -xc -std=gnu99 -O2 -march=native -ffp-contract=fast");
    if cfg!(any(target_arch = "x86", target_arch = "x86_64")) {
        commands.extend([
            "gcc -xc -std=c99 -mfpmath=387 -fsanitize=undefined -fno-sanitize-recover=all",
            "gcc -xc -std=c99 -mfpmath=387 -O2",
            "gcc -xc -std=gnu99 -mfpmath=387 -O2",
            "g++ -xc++ -std=c++11 -mfpmath=387 -O2",
        ]);
    }
    commands
}

/// Declares the grids, numbered as in `grids.c`.
macro_rules! grids {
    ($($name:ident $float:ident ($($attribute:tt)*))*) => {
        $(wire!($name(#[wire($($attribute)*)] $float));)*

        fn protocol() -> Protocol {
            Protocol::new("deep")$(.with::<$name>())*
        }

        /// For each grid, the line that C must print for a value.
        const LINES: &[fn(f64) -> String] = &[$(|value| match $name(value as $float).pack_to_vec() {
            Ok(bytes) => {
                let decoded = f64::from($name::unpack(&bytes).unwrap().0);
                format!("0 {} {:x}\n", to_hex(&bytes), decoded.to_bits())
            }
            Err(error) => format!("{} \n", code(&error)),
        }),*];
    };
}
grids! {
    Percent f64 (range = 0.0..=100.0, bits = 10)
    Fine f64 (range = -0.3..=0.3, bits = 48)
    // Read as a long double and then narrowed, this step is another double.
    Twice f64 (step = 0.002877, bits = 40, signed)
    Tiny f64 (range = 0.0..=2.4e-305, bits = 10)
    Huge f64 (range = 0.0..=1e305, bits = 10, clamp)
    Turn f64 (angle = radians, bits = 32)
    Single f32 (step = 0.3, bits = 20, signed)
}

fn record(grid: u8, value: f64) -> impl Iterator<Item = u8> {
    [grid].into_iter().chain(value.to_ne_bytes())
}

#[test]
#[ignore = "needs gcc and g++"]
fn every_midpoint_follows_the_formula() {
    let index = |value: f64| (value * 1023.0 / 100.0).round_ties_even();
    let reported = 0.342_130_987_292_277_6;
    assert_eq!(index(reported), 4.0);

    let midpoints = (0..1023).map(|below| (f64::from(below) + 0.5) / 1023.0 * 100.0);
    let (mut input, mut expected) = (Vec::new(), String::new());
    for value in midpoints.flat_map(|tie| [tie.next_down(), tie, tie.next_up()]).chain([reported]) {
        input.extend(record(0, value));
        let (sent, decoded) = ((index(value) as u16) << 6, index(value) / 1023.0 * 100.0);
        writeln!(expected, "0 {sent:04x} {:x}", decoded.to_bits()).unwrap();
    }
    let program = Program::new("midpoints", "grids", &protocol());
    program.assert_prints(&every_arithmetic(), &input, &expected);
}

#[test]
#[ignore = "needs gcc and g++"]
fn fine_and_extreme_grids_agree_with_rust() {
    let steps_and_reaches: [(f64, i64); 7] = [
        (100.0 / 1023.0, 1 << 10),
        (0.3 / ((1u64 << 47) - 1) as f64, 1 << 47),
        (0.002877, 1 << 39),
        (2.4e-305 / 1023.0, 1 << 3),
        (1e305 / 1023.0, 1 << 12),
        (std::f64::consts::TAU / 2f64.powi(32), 1 << 49),
        (0.3, 1 << 19),
    ];
    let (mut rng, mut input, mut expected) = (Rng::with_seed(11), Vec::new(), String::new());
    for (grid, (step, reach)) in (0..).zip(steps_and_reaches) {
        // Rounding twice spoils about one operation in 4,000.
        for _ in 0..10_000 {
            let tie = (rng.i64(-reach..reach) as f64 + 0.5) * step;
            for value in [tie.next_down(), tie, tie.next_up(), f64::from_bits(rng.u64(..))] {
                input.extend(record(grid, value));
                expected += &LINES[usize::from(grid)](value);
            }
        }
    }
    Program::new("grids", "grids", &protocol()).assert_prints(
        &every_arithmetic(),
        &input,
        &expected,
    );
}

/// A rotation shows a wrong sum or root too seldom to test them through one.
#[test]
#[ignore = "needs gcc and g++"]
fn each_operation_of_the_runtime_is_that_of_ieee_754() {
    let edges = [0.0, 5e-324, f64::MIN_POSITIVE, 0.5, 1f64.next_down(), 1.0, 3.0, f64::MAX];
    let mut pairs: Vec<_> = edges.iter().flat_map(|&a| edges.map(|b| (a, b))).collect();
    pairs.retain(|&pair| pair != (0.0, 0.0));
    let mut rng = Rng::with_seed(12);
    for _ in 0..30_000 {
        let mut any = || f64::from_bits(rng.u64(..f64::INFINITY.to_bits()));
        pairs.extend([(-any(), any()), (rng.f64(), -rng.f64()), (rng.f64() * 1e-308, rng.f64())]);
    }
    let (mut input, mut expected) = (Vec::new(), String::new());
    for (a, b) in pairs {
        input.extend([a, b].map(f64::to_ne_bytes).concat());
        let [product, quotient, sum, root] =
            [a * b, a / b, a.abs() + b.abs(), a.abs().sqrt()].map(f64::to_bits);
        writeln!(expected, "{product:x} {quotient:x} {sum:x} {root:x}").unwrap();
    }
    let program = Program::new("arithmetic", "arithmetic", &Protocol::new("deep").with::<Kite>());
    program.assert_prints(&every_arithmetic(), &input, &expected);
}
