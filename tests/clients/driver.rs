//! Builds `driver.ts` and `Driver.cs`, and compares what they print with what Rust gives.
//!
//! A driver answers each line of its input with one of its own:
//!
//! - `unpack TYPE HEX`: the value's leaves, `=`, and the value packed again.
//! - `convert TYPE HEX OTHER`: the value, packed as `OTHER`, which has the same members.
//! - `delta TYPE HEX`: the leaves, and the ack. `restart TYPE` makes a new decoder.
//! - `feed TYPE HEX`: as `delta`, but only the ack.
//! - `case NAME`: the outcome of something that only that language can say.
//!
//! A refusal is `!`, its kind and its path.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use manja_wire::export::Protocol;
use manja_wire::{Error, WireFormat};
use serde_json::Value;

use crate::common::schema_model::{Leaf, leaves};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    TypeScript,
    CSharp,
}

pub const BOTH: [Language; 2] = [Language::TypeScript, Language::CSharp];

fn folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("clients")
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [printed, complaint] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}: {complaint}\n{:.6000}", printed);
    printed.into()
}

fn build(script: &str, export: &str, text: String, driver: &str) {
    let folder = folder().join(script);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(export), text).unwrap();
    output(
        Command::new(in_repository(".ci").join(script))
            .args([folder.join(export), in_repository("tests/clients").join(driver)]),
    );
}

/// What `program` prints, beside an export of its own.
pub fn run_csharp(export: String, program: &str) -> String {
    let folder = folder().join("alone");
    fs::create_dir_all(&folder).unwrap();
    let files = ["Export.cs", "Program.cs"].map(|name| folder.join(name));
    fs::write(&files[0], export).unwrap();
    fs::write(&files[1], program).unwrap();
    output(Command::new(in_repository(".ci/csharp")).args(files));
    output(&mut Command::new(folder.join("run")))
}

impl Language {
    fn command(self) -> Command {
        static TYPESCRIPT: LazyLock<()> = LazyLock::new(|| {
            build("typescript", "deep.ts", crate::protocol().typescript().unwrap(), "driver.ts")
        });
        static CSHARP: LazyLock<()> = LazyLock::new(|| {
            build("csharp", "Deep.cs", crate::protocol().csharp().unwrap(), "Driver.cs")
        });
        let (built, program) = match self {
            Self::TypeScript => (&TYPESCRIPT, "typescript/run"),
            Self::CSharp => (&CSHARP, "csharp/run"),
        };
        LazyLock::force(built);
        Command::new(folder().join(program))
    }

    /// Each pair is a line of input and its answer.
    pub fn assert_answers(self, lines: impl IntoIterator<Item = (String, String)>) {
        static RUNS: AtomicU32 = AtomicU32::new(0);
        let (questions, answers): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
        let (mut command, input) = (
            self.command(),
            folder().join(format!("input-{}", RUNS.fetch_add(1, Ordering::Relaxed))),
        );
        fs::write(&input, questions.join("\n")).unwrap();
        let printed = output(command.stdin(File::open(input).unwrap()));
        assert_eq!(printed.lines().count(), answers.len());
        let wrong: Vec<_> = questions
            .iter()
            .zip(&answers)
            .zip(printed.lines())
            .filter(|((_, answer), printed)| without_payloads(answer) != without_payloads(printed))
            .map(|((question, answer), printed)| {
                format!("{question}\n  Rust: {answer}\n  here: {printed}\n")
            })
            .collect();
        assert!(
            wrong.is_empty(),
            "{self:?}, {} of {}:\n{}",
            wrong.len(),
            answers.len(),
            wrong[..wrong.len().min(6)].concat()
        );
    }

    /// The leaves of a good packet, as the schema's model finds them.
    pub fn leaves(self, schema: &Value, bytes: &[u8]) -> String {
        let typescript = self == Self::TypeScript;
        let text = |leaf| match leaf {
            Leaf::Tag { number, variant: Some((name, listed)) } if typescript => {
                format!(
                    "'{} {}",
                    hex(name.as_bytes()),
                    if listed { String::new() } else { format!("{number} ") }
                )
            }
            Leaf::Integer(number) | Leaf::Tag { number, .. } => format!("{number} "),
            Leaf::Wide(bits, true) if typescript => format!("{} ", bits as i128),
            Leaf::Wide(bits, _) => format!("{bits} "),
            Leaf::Real(number) if number.is_nan() => "NaN ".into(),
            Leaf::Real(number) if number.fract() == 0.0 && number.abs() <= 2f64.powi(53) => {
                format!("{} ", number as i64)
            }
            Leaf::Real(number) => format!("#{:x} ", number.to_bits()),
            Leaf::Text(text) => format!("'{} ", hex(text.as_bytes())),
        };
        leaves(schema, bytes).unwrap().into_iter().map(text).collect()
    }
}

/// Neither language promises to keep the bits of a NaN.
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
    packed.map_or_else(|error| refusal(&error), |bytes| hex(&bytes))
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Asserts that both languages give Rust's verdict on each packet, and pack its value to the bytes of `again`.
pub fn assert_agree_with<T: WireFormat>(
    packets: &[Vec<u8>],
    again: fn(&T, &[u8]) -> Result<Vec<u8>, Error>,
) {
    let (name, schema) = describe::<T>();
    for language in BOTH {
        language.assert_answers(packets.iter().map(|bytes| {
            let answer = match T::unpack(bytes) {
                Ok(value) => format!(
                    "{}= {}",
                    language.leaves(&schema, bytes),
                    outcome(again(&value, bytes))
                ),
                Err(error) => refusal(&error),
            };
            (format!("unpack {name} {}", hex(bytes)), answer)
        }));
    }
}

pub fn assert_agree<T: WireFormat>(packets: &[Vec<u8>]) {
    assert_agree_with::<T>(packets, |value, _| value.pack_to_vec());
}
