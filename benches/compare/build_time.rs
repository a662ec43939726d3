//! The CPU time of a debug build of 200 plain structs, each packed and unpacked.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::{cargo, run};

const STRUCTS: usize = 200;
const ROUNDS: usize = 5;
const TYPES: [&str; 8] = ["u8", "u16", "u32", "u64", "i16", "i32", "f32", "f64"];

struct Library {
    name: &'static str,
    dependency: String,
    import: &'static str,
    round_trip: &'static str,
}

/// Seconds with manja-wire and with speedy: the least of several rounds, dependencies excluded.
pub fn measure(scratch: &Path) -> [f64; 2] {
    let libraries = [
        Library {
            name: "with-manja-wire",
            dependency: format!(
                "manja-wire = {{ path = {:?} }}",
                concat!(env!("CARGO_MANIFEST_DIR"), "/../manja-wire")
            ),
            import: "manja_wire::{WireFormat}",
            round_trip: "unpack(bytes).unwrap().pack_into(out).unwrap()",
        },
        Library {
            name: "with-speedy",
            dependency: "speedy = \"0.8\"".to_owned(),
            import: "speedy::{Readable, Writable}",
            round_trip: "read_from_buffer(bytes).unwrap().write_to_buffer(out).unwrap()",
        },
    ];
    libraries.map(|library| {
        let folder = scratch.join(library.name);
        fs::create_dir_all(folder.join("src")).unwrap();
        let manifest = format!(
            "[workspace]\n[package]\nname = {:?}\nedition = \"2024\"\n[dependencies]\n{}\n",
            library.name, library.dependency
        );
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        let build = |_| {
            fs::write(folder.join("src/main.rs"), source(&library)).unwrap();
            let before = children_cpu_seconds();
            run(cargo()
                .args(["build", "--quiet"])
                .env("CARGO_INCREMENTAL", "0")
                .current_dir(&folder));
            children_cpu_seconds() - before
        };
        // The first round also builds the dependencies.
        (0..=ROUNDS).map(build).fold(f64::INFINITY, f64::min)
    })
}

fn source(library: &Library) -> String {
    let derives = library.import.split(['{', '}']).nth(1).unwrap();
    let (mut types, mut calls) = (String::new(), String::new());
    for index in 0..STRUCTS {
        let fields: Vec<_> = (0..8)
            .map(|field| format!("field_{field}: {}", TYPES[(index + field * (index / 8 + 1)) % 8]))
            .collect();
        writeln!(types, "#[derive({derives})] struct Plain{index} {{ {} }}", fields.join(", "))
            .unwrap();
        writeln!(calls, "Plain{index}::{};", library.round_trip).unwrap();
    }
    format!(
        "use {};\n{types}fn main() {{\nlet (bytes, out) = (&[0u8; 64][..], &mut [0u8; 64][..]);\n{calls}}}\n",
        library.import
    )
}

/// User and system time of finished child processes: fields 16 and 17 in proc_pid_stat(5), at 100 ticks a second.
fn children_cpu_seconds() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let from_third_field = stat.rsplit_once(')').unwrap().1.split_whitespace();
    from_third_field.skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}
