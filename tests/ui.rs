//! Compile errors, which are part of the product.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// The exact text changes with the compiler, so it is compared on this version only.
const COMPARED_ON: &str = "rustc 1.95.";

#[test]
fn mistakes_fail_the_build_with_clear_messages() {
    match texts_are_compared() {
        Ok(()) => trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs"),
        Err(why_not) => {
            // Unlike `eprintln!`, this is shown when the test passes.
            writeln!(io::stderr(), "note: {why_not}; each case need only fail").unwrap();
            each_case_still_fails();
        }
    }
}

/// CI runs the ignored tests, and so cannot pass without comparing.
#[test]
#[ignore = "needs the compiler that `COMPARED_ON` names"]
fn this_compiler_compares_the_texts() {
    assert_eq!(texts_are_compared(), Ok(()));
}

#[test]
fn the_guide_shows_a_real_error() {
    let guide = include_str!("../docs/guide.md");
    let block = |opening: &str| guide.split(opening).nth(1).unwrap().split("```").next().unwrap();
    let words = |text: &str| text.split_whitespace().collect::<String>();
    assert_eq!(block("```rust,compile_fail\n"), include_str!("ui/usage/guide.rs"));
    assert!(words(include_str!("ui/usage/guide.stderr")).contains(&words(block("```text\n"))));
}

fn texts_are_compared() -> Result<(), String> {
    let rustc = env::var_os("RUSTC").unwrap_or("rustc".into());
    let version = Command::new(rustc).arg("--version").output().unwrap().stdout;
    match String::from_utf8_lossy(&version).trim() {
        version if version.starts_with(COMPARED_ON) => Ok(()),
        version => Err(format!(
            "the texts of compile errors are not compared on {version}, only on {COMPARED_ON}x"
        )),
    }
}

/// trybuild cannot expect a failure without comparing its text, so this calls cargo itself.
fn each_case_still_fails() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ui");
    fs::create_dir_all(project.join("src")).unwrap();
    let manifest = format!(
        "[workspace]\n[package]\nname = 'ui'\nedition = '2024'\n[dependencies]\narrayvec = '0.7'\n\
         manja-wire = {{ path = {:?}, features = ['arrayvec', 'bitflags', 'checksum'] }}\n",
        root.join("manja-wire"),
    );
    fs::write(project.join("Cargo.toml"), manifest).unwrap();
    fs::copy(root.join("Cargo.lock"), project.join("Cargo.lock")).unwrap();
    let builds = |source: &str| {
        fs::write(project.join("src/main.rs"), source).unwrap();
        Command::new(env!("CARGO"))
            .arg("check")
            .current_dir(&project)
            .output()
            .unwrap()
            .status
            .success()
    };

    assert!(builds("#[derive(manja_wire::WireFormat)] struct Fine(u8); fn main() {}"));
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for case in entries(&root.join("tests/ui")).flat_map(|topic| entries(&topic)) {
        if case.extension().is_some_and(|extension| extension == "rs") {
            assert!(!builds(&fs::read_to_string(&case).unwrap()), "{} builds", case.display());
        }
    }
}
