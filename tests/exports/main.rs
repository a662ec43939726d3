//! The Wireshark dissector and the C header. The tests that need those tools are ignored by default.

#[path = "../../examples/arena/protocol.rs"]
mod arena;
#[path = "../common/mod.rs"]
mod common;

mod c;
mod compile;
mod filled;
mod floats;
mod generics;
mod governed;
mod leaves;
mod library_types;
mod live;
mod macros;
mod names;
mod rotations;
mod samples;
mod streams;
mod wireshark;

use std::fs;
use std::path::{Path, PathBuf};

use manja_wire::WireFormat;

/// Names that are keywords, text that could escape its quotes, and the widest numbers.
#[derive(WireFormat, Debug)]
#[wire(magic = b"??/]]\"\n7")]
struct Awkward {
    class: u8,
    int: i8,
    end: u8,
    #[wire(rename = "hit \"points\" */ --[[")]
    health: u8,
    wide: WideFlags,
    #[wire(rename = "deep_nothing")]
    nothing: Nothing,
    #[wire(range = -(1 << 100) - 2..=-(1 << 100) + 1, offset, bits = 8, clamp)]
    far: i128,
    #[wire(max_len = 4, until_end)]
    tail: String,
}

#[derive(WireFormat, Debug)]
#[wire(flags, size = 8)]
struct WideFlags {
    #[wire(bit = 0)]
    low: bool,
    #[wire(bit = 1)]
    unset: bool,
    #[wire(bit = 32)]
    middle: bool,
    #[wire(bit = 63)]
    high: bool,
}

#[derive(WireFormat, Debug)]
struct Nothing(#[wire(rename = "SIZE_MAX")] [u8; 0], ());

const AWKWARD_BYTES: &[u8] = b"??/]]\"\n7\x01\xFE\x03\x04\x80\0\0\x01\0\0\0\x01\x03ok";

#[test]
fn the_awkward_bytes_are_what_rust_packs() {
    let wide = WideFlags { low: true, unset: false, middle: true, high: true };
    let awkward = Awkward {
        class: 1,
        int: -2,
        end: 3,
        health: 4,
        wide,
        nothing: Nothing([], ()),
        far: 0,
        tail: "ok".into(),
    };
    assert_eq!(*awkward.pack().unwrap(), *AWKWARD_BYTES);
}

/// Writes a file into a folder of the test's own, and returns its path.
fn scratch(test: &str, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name), contents).unwrap();
    folder.join(name)
}
