//! Packing what no packet holds: values between steps, out of range, or at odds with each other.

use fastrand::Rng;
use half::{bf16, f16};
use manja_wire::WireFormat;
use manja_wire::checksum::CRC_32_ISCSI;
use manja_wire::export::Protocol;

use crate::driver::{Answer, assert_all_answer, describe, outcome, to_hex};
use crate::hosts::Language::{CSharp, Python, TypeScript};

/// Declares each strict type beside a loose one, which carries any value of its fields to a driver.
macro_rules! twins {
    ($($loose:ident $strict:ident { $($name:ident: $ty:ty = [$($carried:tt)*] [$($packed:tt)*],)* })*) => {
        $(
            #[derive(WireFormat)]
            #[wire(bit_packed)]
            struct $loose { $(#[wire($($carried)*)] $name: $ty),* }

            #[derive(WireFormat)]
            #[wire(bit_packed)]
            struct $strict { $(#[wire($($packed)*)] $name: $ty),* }

            impl $loose {
                fn line(self) -> (String, String) {
                    let question = format!("convert {} {} {}", stringify!($loose), to_hex(&self.pack_to_vec().unwrap()), stringify!($strict));
                    (question, outcome($strict { $($name: self.$name),* }.pack_to_vec()))
                }
            }
        )*

        pub fn with_types(protocol: Protocol) -> Protocol {
            protocol$(.with::<$loose>().with::<$strict>())*.with::<Halves>().with::<Tenths>().with::<Chat>().with::<Blob>().with::<Counted>().with::<Ended>()
        }
    };
}

twins! {
    LooseSteps Steps {
        tenths: f32 = [non_finite] [step = 0.1, bits = 16],
        clamped: f32 = [non_finite] [range = -2.1..=2.1, step = 0.3, clamp],
        open: f32 = [non_finite] [range = -1.0..5.5, step = 0.25, offset],
        ranged: f32 = [non_finite] [range = -4.0..=6.0],
        kept: f64 = [non_finite] [range = 0.0..=0.9, clamp],
    }
    LooseAngles Angles {
        heading: f32 = [non_finite] [angle = degrees, bits = 8],
        pitch: f64 = [non_finite] [angle = radians, bits = 11, signed],
        turn: f64 = [non_finite] [angle = degrees, bits = 32],
        far: f64 = [non_finite] [step = 0.3, bits = 40, signed, clamp],
    }
    LooseTies Ties {
        tenths: f64 = [non_finite] [step = 0.1, bits = 16, signed],
        whole: f64 = [non_finite] [step = 1, bits = 40, signed],
        single: f32 = [non_finite] [step = 0.1, bits = 16, signed],
        turn: f64 = [non_finite] [angle = degrees, bits = 8],
    }
    LooseTurn Turn { rotation: [f32; 4] = [non_finite] [quaternion = 9], }
    LooseAim Aim { aim: [f32; 3] = [non_finite] [unit_vector = 11], }
    LooseCounts Counts {
        narrow: i8 = [] [bits = 7],
        clamped: i32 = [] [range = -3..=100, clamp],
        high: u64 = [] [range = 5..=u64::MAX - 5, clamp],
        far: i128 = [] [range = (1 << 64) - 2..=(1 << 64) + 1, offset, clamp],
        short: u32 = [] [range = 1..=4_000_000_000, varint],
    }
    LooseSized Sizes { len: u8 = [] [], note: String = [max_len = 30] [byte_len = len - 2, max_len = 3], }
    LooseRules Rules {
        len: u8 = [] [],
        items: Vec<u16> = [max_len = 9] [count = len - 1, max_len = 3, each(bits = 15)],
        name: String = [max_len = 30] [zero_terminated, max_len = 5],
        extra: Option<u8> = [] [when = len > 2],
        note: String = [max_len = 30] [byte_len = len, max_len = 3],
    }
    LooseFilled FilledIn {
        len: u8 = [] [computed, range = 1..=4],
        flag: bool = [] [computed],
        pairs: u64 = [] [computed, varint],
        items: Vec<u8> = [max_len = 9] [count = len - 1, max_len = 9],
        again: Vec<u16> = [max_len = 9] [byte_len = len * 2 - 2, max_len = 9],
        extra: Option<u8> = [] [when = flag],
        large: Option<u8> = [] [when = len > 2],
        bytes: Vec<u8> = [max_len = 300] [byte_len = pairs * 2, max_len = 300],
    }
    LooseAbsent Absent {
        len: u8 = [] [computed],
        name: Option<String> = [max_len = 30] [when = len != 0, count = len, max_len = 30],
    }
    LooseSummed Summed {
        crc: u32 = [] [checksum = CRC_32_ISCSI, over = .., salt = b"id"],
        bytes: Vec<u8> = [max_len = 3000] [max_len = 3000],
    }
}

#[derive(WireFormat)]
struct Halves(f16, #[wire(range = -0.5..=0.5, clamp)] bf16);

#[derive(WireFormat)]
struct Tenths(#[wire(step = 0.1, bits = 8)] f32);

#[derive(WireFormat)]
struct Chat(#[wire(max_len = 8)] String);

#[derive(WireFormat)]
struct Blob(#[wire(max_len = 60_000)] Vec<u8>);

/// The same members as `Ended`, with a count for what ends there.
#[derive(WireFormat)]
struct Counted(#[wire(max_len = 3, each(max_len = 2, reserved_before = 7))] Vec<Option<Vec<u8>>>);

#[derive(WireFormat)]
struct Ended(
    #[wire(max_len = 3, until_end, each(max_len = 2, until_end, reserved_before = 7))]
    Vec<Option<Vec<u8>>>,
);

/// Mostly small, and often halfway between two steps.
fn real(rng: &mut Rng) -> f64 {
    match rng.u32(..16) {
        0 => f32::from_bits(rng.u32(..)).into(),
        1 => [f64::NAN, f64::INFINITY, -0.0, 1e15, 1e17, -1e300][rng.usize(..6)],
        2 => f64::from(rng.i32(-3000..3000)) * 45.0 / 64.0,
        3..9 => f64::from(rng.i32(-4..220)) / 40.0,
        _ => rng.f64() * 6.2 - 0.1,
    }
}

fn near_unit<const N: usize>(rng: &mut Rng) -> [f32; N] {
    let coarse = rng.bool();
    let parts = [(); N].map(|()| if coarse { f64::from(rng.i32(-2..=2)) } else { rng.f64() - 0.5 });
    let length = parts.iter().map(|part| part * part).sum::<f64>().sqrt()
        * if rng.u32(..4) == 0 { 0.99 + rng.f64() / 50.0 } else { 1.0 };
    parts.map(|part| (part / length) as f32)
}

fn text(rng: &mut Rng) -> String {
    (0..rng.u32(..4))
        .map(|_| ['a', 'a', 'b', '%', '\0', 'é', '€', '🪁', '\u{FFFD}'][rng.usize(..9)])
        .collect()
}

#[test]
#[ignore = "needs .ci/install"]
fn they_round_clamp_and_refuse_as_rust_does() {
    let rng = &mut Rng::with_seed(15);
    let mut lines = Vec::new();
    for _ in 0..4000 {
        let [a, b, c, d] = [(); 4].map(|()| real(rng));
        let len = rng.u8(..5);
        lines.extend([
            LooseSteps {
                tenths: a as f32,
                clamped: b as f32,
                open: c as f32,
                ranged: d as f32,
                kept: a,
            }
            .line(),
            LooseAngles { heading: a as f32, pitch: b, turn: c, far: d }.line(),
            LooseTurn { rotation: near_unit(rng) }.line(),
            LooseAim { aim: near_unit(rng) }.line(),
            LooseCounts {
                narrow: rng.i8(-70..70),
                clamped: rng.i32(..) >> rng.u32(..32),
                high: rng.i64(-9..9) as u64,
                far: (rng.i128(-1..3) << 64) + rng.i128(-4..4),
                short: rng.u32(..) >> rng.u32(..32),
            }
            .line(),
            LooseSized { len, note: text(rng) }.line(),
            LooseRules {
                len,
                items: (1..len + u8::from(rng.u32(..8) == 0)).map(|_| rng.u16(..35_000)).collect(),
                name: text(rng),
                extra: ((len > 2) != (rng.u32(..8) == 0)).then_some(7),
                note: text(rng),
            }
            .line(),
        ]);
    }
    for kind in ["NotFinite", "OutOfRange", "Invalid", "TooLong"] {
        assert!(lines.iter().any(|(_, answer)| answer.contains(kind)));
    }
    assert!(lines.iter().filter(|(_, answer)| !answer.starts_with('!')).count() > lines.len() / 2);
    assert_all_answer(lines.into_iter().map(|(question, answer)| (question, Answer::of(&answer))));
}

#[test]
#[ignore = "needs .ci/install"]
fn they_fill_in_stale_fields_as_rust_does() {
    let rng = &mut Rng::with_seed(24);
    let mut lines = Vec::new();
    for round in 0..1500 {
        // Each value has one fault at most, since either of two may be reported.
        let (count, has) = (rng.usize(..4), |fault| usize::from(round % 8 == fault));
        let count = if has(0) == 1 { 4 } else { count };
        let filled = LooseFilled {
            len: rng.u8(..),
            flag: rng.bool(),
            pairs: rng.u64(..),
            items: vec![1; count],
            again: vec![2; if count < 3 { count + has(1) } else { count }],
            extra: rng.bool().then_some(3),
            large: ((count > 1) != (has(2) == 1)).then_some(4),
            bytes: (0..2 * rng.usize(..149) + has(3)).map(|_| rng.u8(..)).collect(),
        };
        let bytes = (0..rng.usize(..3000) >> rng.u32(..8)).map(|_| rng.u8(..)).collect();
        let absent = LooseAbsent { len: rng.u8(..), name: rng.bool().then(|| text(rng)) };
        lines.extend([
            filled.line(),
            absent.line(),
            LooseSummed { crc: rng.u32(..), bytes }.line(),
        ]);
    }
    for kind in [
        "OutOfRange FilledIn.len",
        "Invalid FilledIn.again",
        "Invalid FilledIn.large",
        "Invalid FilledIn.bytes",
    ] {
        assert!(lines.iter().any(|(_, answer)| answer.contains(kind)), "{kind}");
    }
    for ends in 0..8 {
        let rests = [1, 2, 4].map(|bit| (ends & bit != 0).then(|| vec![bit]));
        let counted = Counted(rests.to_vec()).pack_to_vec().unwrap();
        let ended = Ended(rests.into()).pack_to_vec();
        lines.push((format!("convert Counted {} Ended", to_hex(&counted)), outcome(ended)));
    }
    assert_all_answer(lines.into_iter().map(|(question, answer)| (question, Answer::of(&answer))));
}

#[test]
#[ignore = "needs .ci/install"]
fn the_neighbours_of_a_tie_round_to_their_own_side() {
    let below_a_half = Ties { tenths: 0.049999999999999996, whole: 0.0, single: 0.0, turn: 0.0 };
    assert_eq!(below_a_half.pack_to_vec().unwrap(), [0; 10]);
    assert_eq!(0.05f64.next_down(), below_a_half.tenths);
    let line = |steps: i32, floats_away: i32| {
        let tie = f64::from(steps) + 0.5;
        let near = |value: f64| f64::from_bits(value.to_bits().wrapping_add(floats_away as u64));
        let single = f32::from_bits((tie as f32 / 10.0).to_bits().wrapping_add_signed(floats_away));
        let (tenths, whole, turn) = (near(tie / 10.0), near(tie), near(tie * 360.0 / 256.0));
        let (question, answer) = LooseTies { tenths, whole, single, turn }.line();
        (question, Answer::of(&answer))
    };
    assert_all_answer((-100..100).flat_map(|steps| (-2..=2).map(move |away| line(steps, away))));
}

fn cases(answers: &[(&str, &str)]) -> Vec<(String, String)> {
    answers.iter().map(|&(name, answer)| (format!("case {name}"), answer.into())).collect()
}

#[test]
#[ignore = "needs .ci/install"]
fn ties_go_to_even_and_text_is_never_mended() {
    let (name, _) = describe::<Chat>();
    let mut lines = cases(&[
        ("ties", "02 08"),
        ("long", "5000"),
        ("halves", "3c00bf00 3c023e80 ! NotFinite Halves.0"),
        ("surrogates", "! InvalidUtf8 Chat.0 ! InvalidUtf8 Chat.0 04f09faa81"),
    ]);
    let bad = ["02c328", "02c080", "03eda080", "04f4908080", "01ff", "02e282"];
    lines.extend(bad.map(|hex| (format!("unpack {name} {hex}"), "! InvalidUtf8 Chat.0".into())));
    // A byte order mark is text like any other.
    lines.push((format!("unpack {name} 03efbbbf"), "'efbbbf = 03efbbbf".into()));
    assert_all_answer(lines.into_iter().map(|(question, answer)| (question, Answer::of(&answer))));
}

#[test]
#[ignore = "needs .ci/install"]
fn typescript_refuses_what_rust_cannot_say() {
    // As a double, 0.35 is 3.5 steps, which would round to 4.
    assert_eq!(Tenths(0.35).pack_to_vec().unwrap(), [3]);
    TypeScript.assert_answers(cases(&[
        ("double", "03"),
        (
            "fraction",
            "! OutOfRange Kite.tension ! OutOfRange Kite.tension ! OutOfRange Kite.tension",
        ),
        ("short-array", "! Invalid Turn.rotation ! Invalid LooseAim.aim"),
        ("view", "7"),
    ]));
}

#[test]
#[ignore = "needs .ci/install"]
fn python_refuses_what_rust_cannot_say() {
    Python.assert_answers(cases(&[
        ("double", "03"),
        ("short-array", "! Invalid Turn.rotation ! Invalid LooseAim.aim"),
    ]));
}

#[test]
#[ignore = "needs .ci/install"]
fn csharp_allocates_nothing_and_keeps_to_its_buffer() {
    CSharp.assert_answers(cases(&[
        ("allocations", "0 0 0 0"),
        ("hostile-count", "True"),
        ("buffer", "BufferTooSmall 8 ff"),
    ]));
}
