//! Quaternions in C: they settle, and their bytes are Rust's.

use fastrand::Rng;
use manja_wire::WireFormat;
use manja_wire::export::Protocol;

use crate::common::wire;
use crate::compile::{Program, to_hex};
use crate::floats::every_arithmetic;

macro_rules! rotations {
    ($($name:ident $width:tt)*) => {
        $(wire!($name(#[wire(quaternion = $width)] [f32; 4]));)*

        fn program(test: &'static str) -> Program {
            Program::new(test, "rotations", &Protocol::new("deep")$(.with::<$name>())*)
        }

        fn pack(width: u8, parts: [f32; 4]) -> Vec<u8> {
            match width {
                $($width => $name(parts).pack_to_vec().unwrap(),)*
                _ => unreachable!(),
            }
        }

        fn unpack(width: u8, bytes: &[u8]) -> Option<[f32; 4]> {
            match width {
                $($width => $name::unpack(bytes).ok().map(|rotation| rotation.0),)*
                _ => unreachable!(),
            }
        }
    };
}
rotations!(Coarse 4 Usual 9 Fine 20);

/// A width and what C is to do at that width: unpack bytes first, or start from floats.
enum Case {
    Bytes(u8, Vec<u8>),
    Floats(u8, [f32; 4]),
}

impl Case {
    fn start(&self) -> (u8, Option<[f32; 4]>) {
        match self {
            Self::Bytes(width, bytes) => (*width, unpack(*width, bytes)),
            Self::Floats(width, parts) => (*width, Some(*parts)),
        }
    }
}

fn input(cases: &[Case]) -> Vec<u8> {
    let record = |case: &Case| match case {
        Case::Bytes(width, bytes) => [&[*width, bytes.len() as u8], &bytes[..]].concat(),
        Case::Floats(width, parts) => {
            [&[*width, 16], &parts.map(f32::to_ne_bytes).concat()[..]].concat()
        }
    };
    cases.iter().flat_map(record).collect()
}

/// Every pattern of 4 bits a component; at 9 and 20, any patterns and those near a tie.
fn patterns() -> Vec<Case> {
    let case = |width: u8, word: u64| {
        let bits = 2 + 3 * usize::from(width);
        Case::Bytes(width, (word << (64 - bits)).to_be_bytes()[..bits.div_ceil(8)].to_vec())
    };
    let mut cases: Vec<_> = (0..1 << 14).map(|word| case(4, word)).collect();
    cases.extend([0x417F_57F8, 0xC16F_FFA8].map(|word| case(9, word >> 3)));
    let mut rng = Rng::with_seed(13);
    for width in [9, 20] {
        let limit = (1i64 << (width - 1)) - 1;
        for _ in 0..5000 {
            let (a, b) = (rng.i64(-limit / 2..limit / 2), rng.i64(-limit / 2..limit / 2));
            let tie = ((2 * limit * limit - a * a - b * b) / 2).isqrt() + rng.i64(-1..=1);
            let mut indexes = [a, b, if rng.bool() { tie } else { -tie }];
            rng.shuffle(&mut indexes);
            let join = |word: u64, index: i64| word << width | index as u64 & ((1 << width) - 1);
            cases.push(case(width, indexes.into_iter().fold(rng.u64(0..4), join)));
            cases.push(case(width, rng.u64(..)));
        }
    }
    cases
}

fn shown(parts: [f32; 4]) -> String {
    parts.map(|part| format!("{:08x}", part.to_bits())).concat()
}

/// What `rotations.c` prints, as Rust has it.
fn line(case: &Case) -> String {
    let (width, Some(parts)) = case.start() else { return "refused\n".into() };
    let bytes = pack(width, parts);
    format!("{} {} {}\n", shown(parts), to_hex(&bytes), shown(unpack(width, &bytes).unwrap()))
}

#[test]
#[ignore = "needs gcc and g++"]
fn whatever_c_unpacks_is_unchanged_by_another_pack_and_unpack() {
    let (cases, program) = (patterns(), program("settle"));
    for command in every_arithmetic() {
        let printed = program.run(command, &input(&cases));
        assert_eq!(printed.lines().count(), cases.len());
        for (line, case) in printed.lines().zip(&cases) {
            let expected = case.start().1.map_or("refused".into(), shown);
            let ends = [line.split(' ').next().unwrap(), line.rsplit(' ').next().unwrap()];
            assert_eq!(ends, [&expected; 2], "{command}: {line}");
        }
    }
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_packs_unpacked_rotations_as_rust_does() {
    let cases = patterns();
    let expected: String = cases.iter().map(line).collect();
    program("repack").assert_prints(&every_arithmetic(), &input(&cases), &expected);
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_packs_fresh_rotations_as_rust_does() {
    let mut rng = Rng::with_seed(14);
    let mut fresh = |width| {
        let parts = [(); 4].map(|()| rng.f64() - 0.5);
        let length = parts.iter().map(|part| part * part).sum::<f64>().sqrt();
        let scale = (0.996 + 0.008 * rng.f64()) / length;
        Case::Floats(width, parts.map(|part| (part * scale) as f32))
    };
    let cases: Vec<_> = [4, 9, 20].repeat(5000).into_iter().map(&mut fresh).collect();
    let expected: String = cases.iter().map(line).collect();
    program("fresh").assert_prints(&every_arithmetic(), &input(&cases), &expected);
}
