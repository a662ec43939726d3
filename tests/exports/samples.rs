//! What each generator prints for one small protocol, so that a change to it shows in review.
//!
//! The runtimes are left out, since they are files of their own.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use manja_wire::WireFormat;
use manja_wire::export::Protocol;

#[derive(WireFormat)]
#[wire(magic = b"MA", pad_to_byte)]
struct Packet {
    len: u8,
    #[wire(count = len, max_len = 4)]
    entities: Vec<Entity>,
    #[wire(when = len > 0)]
    weather: Option<Weather>,
    #[wire(max_len = 2)]
    scores: BTreeMap<(u8, u8), u16>,
}

#[derive(WireFormat)]
#[wire(tag_bits = 8, extensible = 32)]
enum Entity {
    #[wire(tag = 0)]
    Kite {
        #[wire(step = 0.1, bits = 16)]
        x: f32,
        buttons: Buttons,
    },
    #[wire(tag = 1)]
    Sign {
        #[wire(zero_terminated, max_len = 8)]
        text: String,
        #[wire(default)]
        size: u8,
    },
}

#[derive(WireFormat)]
#[wire(flags, size = 1)]
struct Buttons {
    #[wire(bit = 0)]
    pulling: bool,
    #[wire(bit = 1)]
    cut: bool,
}

#[derive(WireFormat)]
#[wire(tag_bits = 1, bit_packed)]
enum Weather {
    #[wire(tag = 0)]
    Calm,
    #[wire(tag = 1)]
    Gale,
}

#[test]
fn the_committed_samples_are_what_the_generators_print() {
    let protocol = Protocol::new("manja").with_delta::<Packet>().with_replica::<Entity>();
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let samples = [
        ("c", protocol.c()),
        ("csharp", protocol.csharp()),
        ("lua", protocol.wireshark(7777)),
        ("python", protocol.python()),
        ("typescript", protocol.typescript()),
    ];
    for (language, printed) in samples {
        let mut printed = printed.unwrap();
        for file in fs::read_dir(root.join("manja-wire/src/export").join(language)).unwrap() {
            let (name, path) = file.map(|file| (file.file_name(), file.path())).unwrap();
            let text = fs::read_to_string(path).unwrap();
            let runtime = text.replace("PREFIX_", "MANJA_").replace("prefix_", "manja_");
            printed = printed.replace(&runtime, &format!("[{}]\n", name.display()));
        }
        let path = root.join(format!("tests/exports/samples/{language}.txt"));
        if env::var("SNAPSHOT").is_ok_and(|mode| mode == "overwrite") {
            fs::write(&path, &printed).unwrap();
        }
        assert!(
            fs::read_to_string(path).unwrap() == printed,
            "{language} has changed; run `SNAPSHOT=overwrite cargo test --test exports samples`"
        );
    }
}
