//! Keeps what `cargo expand --example kite` shows, and the guide's excerpt of it, honest.
//!
//! `SNAPSHOT=overwrite cargo test -p manja-wire-derive` refreshes the file.

use std::path::Path;
use std::{env, fs};

#[test]
fn the_kite_expands_as_documented() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let example =
        syn::parse_file(&fs::read_to_string(root.join("examples/kite.rs")).unwrap()).unwrap();
    let structs = example.items.into_iter().filter_map(|item| match item {
        syn::Item::Struct(item) => Some(crate::derive(item.into())),
        _ => None,
    });
    let expansion = prettyplease::unparse(&syn::parse2(structs.collect()).unwrap());

    let snapshot = root.join("tests/expansion/kite.expanded.txt");
    if env::var("SNAPSHOT").is_ok_and(|mode| mode == "overwrite") {
        fs::write(&snapshot, &expansion).unwrap();
    }
    assert_eq!(expansion, fs::read_to_string(snapshot).unwrap());

    let guide = fs::read_to_string(root.join("docs/guide.md")).unwrap();
    let excerpt = guide.split("```rust,ignore\n").nth(1).unwrap().split("```").next().unwrap();
    let words = |code: &str| code.split_whitespace().collect::<String>();
    assert!(words(&expansion).contains(&words(excerpt)), "the guide's excerpt is out of date");
}
