//! Builds `driver.ts`, `Driver.cs` and `driver.py`, and compares what they print with what Rust gives.
//!
//! A driver answers each line of its input with one of its own:
//!
//! - `unpack TYPE HEX`: the value's leaves, `=`, and the value packed again.
//! - `convert TYPE HEX OTHER`: the value, packed as `OTHER`, which has the same members.
//! - `delta TYPE HEX`: the leaves, and the ack. `restart TYPE` makes a new decoder.
//! - `feed TYPE HEX`: as `delta`, but only the ack.
//! - `receiver TYPE`, or `receiver TYPE LIMIT`: makes a new receiver.
//! - `absorb TYPE HEX`: the tick, the ack, and how many entities are held.
//! - `replica TYPE HEX`: the same, and the changes: `+ENTITY`, `~ENTITY` or `-ID`. An entity is `ID@TICK` and its leaves.
//! - `held TYPE`: every entity. `find TYPE ID`: that entity, or `none`.
//! - `memory`: the bytes that are held after a collection, from any origin.
//! - `case NAME`: the outcome of something that only that language can say.
//!
//! A refusal is `!`, its kind and, outside streams, its path. A driver overwrites each packet once it is unpacked,
//! as a program does that has one buffer.

use std::sync::LazyLock;

use manja_wire::export::Protocol;
use manja_wire::{Error, WireFormat};
use serde_json::Value;

use crate::common::schema_model::{Leaf, leaves};
use crate::hosts::{Host, LANGUAGES, Language, Program};

impl Language {
    pub fn driver(self) -> &'static Program {
        static TYPESCRIPT: LazyLock<Program> =
            LazyLock::new(|| Program::build(Language::TypeScript, &crate::protocol(), "driver.ts"));
        static CSHARP: LazyLock<Program> =
            LazyLock::new(|| Program::build(Language::CSharp, &crate::protocol(), "Driver.cs"));
        static PYTHON: LazyLock<Program> =
            LazyLock::new(|| Program::build(Language::Python, &crate::protocol(), "driver.py"));
        match self {
            Self::TypeScript => &TYPESCRIPT,
            Self::CSharp => &CSHARP,
            Self::Python => &PYTHON,
        }
    }

    /// Each pair is a line of input and its answer, which every host must give.
    pub fn assert_answers(self, lines: impl IntoIterator<Item = (String, String)>) {
        let lines: Vec<_> = lines.into_iter().collect();
        let faults = |host: Host| {
            let lines =
                &lines[..if host.is_variant() { lines.len().min(1000) } else { lines.len() }];
            let questions: Vec<_> = lines.iter().map(|(question, _)| &**question).collect();
            faults(host, lines, &self.driver().run(host, &questions.join("\n")))
        };
        let faults: Vec<_> = self.hosts().into_iter().filter_map(faults).collect();
        assert!(faults.is_empty(), "{}", faults.concat());
    }

    fn leaf(self, leaf: &Leaf) -> String {
        match *leaf {
            Leaf::Tag { number, variant: Some((ref name, listed)) } if self == Self::TypeScript => {
                let unlisted = if listed { String::new() } else { format!("{number} ") };
                format!("'{} {unlisted}", to_hex(name.as_bytes()))
            }
            Leaf::Integer(number) | Leaf::Tag { number, .. } => format!("{number} "),
            Leaf::Wide(bits, true) if self != Self::CSharp => format!("{} ", bits as i128),
            Leaf::Wide(bits, _) => format!("{bits} "),
            Leaf::Real(number) if number.is_nan() => "NaN ".into(),
            Leaf::Real(number) if number.fract() == 0.0 && number.abs() <= 2f64.powi(53) => {
                format!("{} ", number as i64)
            }
            Leaf::Real(number) => format!("#{:x} ", number.to_bits()),
            Leaf::Text(ref text) => format!("'{} ", to_hex(text.as_bytes())),
        }
    }
}

/// The first few wrong answers, each around its first difference.
fn faults(host: Host, lines: &[(String, String)], printed: &str) -> Option<String> {
    assert_eq!(printed.lines().count(), lines.len(), "{host:?}");
    println!("{host:?} answered {} lines", lines.len());
    let wrong: Vec<_> = (lines.iter().zip(printed.lines()))
        .filter(|((_, answer), printed)| without_payloads(answer) != without_payloads(printed))
        .map(|((question, answer), printed)| {
            let alike = answer.bytes().zip(printed.bytes()).take_while(|(a, b)| a == b).count();
            let [answer, printed] = [&**answer, printed].map(|it| &it[alike.saturating_sub(100)..]);
            format!("{question:.300}\n  Rust: {answer:.200}\n  here: {printed:.200}\n")
        })
        .collect();
    let first = wrong[..wrong.len().min(4)].concat();
    (!wrong.is_empty()).then(|| format!("{host:?}, {} of {}:\n{first}", wrong.len(), lines.len()))
}

/// An answer as each of `LANGUAGES` spells it.
#[derive(Clone, Default)]
pub struct Answer([String; LANGUAGES.len()]);

impl Answer {
    pub fn of(text: &str) -> Self {
        Self::default().text(text)
    }

    pub fn text(self, more: &str) -> Self {
        Self(self.0.map(|text| text + more))
    }

    /// Adds the leaves of a good packet, as the schema's model finds them.
    pub fn leaves(mut self, schema: &Value, bytes: &[u8]) -> Self {
        let leaves = leaves(schema, bytes).unwrap();
        for (text, language) in self.0.iter_mut().zip(LANGUAGES) {
            text.extend(leaves.iter().map(|leaf| language.leaf(leaf)));
        }
        self
    }
}

/// Asserts that every host of every language answers each line so.
pub fn assert_all_answer(lines: impl IntoIterator<Item = (String, Answer)>) {
    let lines: Vec<_> = lines.into_iter().collect();
    for (at, language) in LANGUAGES.into_iter().enumerate() {
        let own = lines.iter().map(|(question, answer)| (question.clone(), answer.0[at].clone()));
        language.assert_answers(own);
    }
}

/// No language promises to keep the bits of a NaN.
fn without_payloads(line: &str) -> &str {
    line.split_once('=').filter(|_| line.contains("NaN ")).map_or(line, |(leaves, _)| leaves)
}

/// The name and the schema of a type.
pub fn describe<T: WireFormat>() -> (String, Value) {
    let schema: Value =
        serde_json::from_str(&Protocol::new("deep").with::<T>().schema().unwrap()).unwrap();
    (schema["roots"][0].as_str().unwrap().into(), schema)
}

pub fn refusal(error: &Error) -> String {
    format!(
        "! {:?} {}",
        error.kind(),
        error.to_string().split(": ").next().unwrap().replace('\n', " ")
    )
}

pub fn outcome(packed: Result<Vec<u8>, Error>) -> String {
    packed.map_or_else(|error| refusal(&error), |bytes| to_hex(&bytes))
}

pub fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Asserts that all languages give Rust's verdict on each packet, and pack its value to the bytes of `again`.
pub fn assert_agree_with<T: WireFormat>(
    packets: &[Vec<u8>],
    again: fn(&T, &[u8]) -> Result<Vec<u8>, Error>,
) {
    let (name, schema) = describe::<T>();
    assert_all_answer(packets.iter().map(|bytes| {
        let answer = match T::unpack(bytes) {
            Ok(value) => Answer::default()
                .leaves(&schema, bytes)
                .text(&format!("= {}", outcome(again(&value, bytes)))),
            Err(error) => Answer::of(&refusal(&error)),
        };
        (format!("unpack {name} {}", to_hex(bytes)), answer)
    }));
}

pub fn assert_agree<T: WireFormat>(packets: &[Vec<u8>]) {
    assert_agree_with::<T>(packets, |value, _| value.pack_to_vec());
}
