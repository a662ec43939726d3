//! Builds and runs the C programs beside this file, which include the header as `deep.h`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use manja_wire::export::Protocol;
use manja_wire::{Error, ErrorKind, WireFormat};

use crate::scratch;

pub const BOTH_LANGUAGES: [&str; 2] = [
    "gcc -xc -std=c99 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -O1",
    "g++ -xc++ -std=c++11 -O2",
];

pub struct Program {
    test: &'static str,
    source: PathBuf,
    folder: PathBuf,
}

impl Program {
    pub fn new(test: &'static str, name: &str, protocol: &Protocol) -> Self {
        let header = scratch(test, "deep.h", protocol.c().unwrap());
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/exports/{name}.c"));
        Self { test, source, folder: header.parent().unwrap().into() }
    }

    /// `command` is a compiler and its options. A warning is a failure.
    pub fn build(&self, command: &str) -> PathBuf {
        let (binary, mut words) = (self.folder.join("program"), command.split(' '));
        let output = Command::new(words.next().unwrap())
            .args(words)
            .args(["-Wall", "-Wextra", "-Werror", "-pedantic", "-I"])
            .args([&self.folder, &self.source])
            .args(["-lm", "-o"])
            .arg(&binary)
            .output()
            .expect(command);
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        binary
    }

    pub fn run(&self, command: &str, input: &[u8]) -> String {
        let input = File::open(scratch(self.test, "input", input)).unwrap();
        let output = Command::new(self.build(command)).stdin(input).output().unwrap();
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn assert_prints(&self, commands: &[&str], input: &[u8], expected: &str) {
        for command in commands {
            let printed = self.run(command, input);
            for (line, (c, rust)) in printed.lines().zip(expected.lines()).enumerate() {
                assert_eq!(c, rust, "{command}, line {line}");
            }
            assert_eq!(printed.lines().count(), expected.lines().count());
        }
    }
}

/// Builds `name` in both languages, and asserts that each prints `expected` for `input`.
pub fn assert_prints(name: &'static str, protocol: Protocol, input: &[u8], expected: &str) {
    Program::new(name, name, &protocol).assert_prints(&BOTH_LANGUAGES, input, expected);
}

/// Asserts that C gives Rust's verdict on each packet, and packs its value to the bytes of `again`.
/// `name` is `T`'s in C.
pub fn assert_c_agrees<T: WireFormat>(
    name: &'static str,
    packets: &[Vec<u8>],
    again: fn(&T, &[u8]) -> Result<Vec<u8>, Error>,
) {
    let (mut input, mut expected) = (Vec::new(), String::new());
    for bytes in packets {
        input.extend((bytes.len() as u16).to_be_bytes().iter().chain(bytes));
        expected += &match T::unpack(bytes).map(|value| again(&value, bytes)) {
            Ok(Ok(again)) => format!("0 0 {}\n", to_hex(&again)),
            Ok(Err(error)) => format!("0 {} \n", code(&error)),
            Err(error) => format!("{}\n", code(&error)),
        };
    }
    let [c, cpp] = BOTH_LANGUAGES.map(|command| format!("{command} -DTYPE={name}"));
    Program::new(name, "again", &Protocol::new("deep").with::<T>()).assert_prints(
        &[&c, &cpp],
        &input,
        &expected,
    );
}

/// The number that C returns for the error.
pub fn code(error: &Error) -> usize {
    use ErrorKind::*;
    let order = [
        UnexpectedEnd,
        TrailingBytes,
        BufferTooSmall,
        BadMagic,
        OutOfRange,
        NotFinite,
        ReservedBits,
        UnknownTag,
        TooLong,
        InvalidUtf8,
        Invalid,
        BadChecksum,
    ];
    1 + order.iter().position(|kind| *kind == error.kind()).unwrap()
}

pub fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
