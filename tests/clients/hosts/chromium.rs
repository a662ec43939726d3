//! One browser serves all tests, since starting it takes longer than most of them.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::{LazyLock, Mutex};

use serde_json::json;

use super::{in_tests, node};

/// It ends with its input, and so with this process.
static LAUNCHER: LazyLock<Mutex<Child>> = LazyLock::new(|| {
    let mut node = node();
    node.arg("--disable-warning=ExperimentalWarning").arg(in_tests("hosts/chromium.ts"));
    node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap().into()
});

fn ask(request: &str) -> std::io::Result<String> {
    let (mut launcher, mut reply) = (LAUNCHER.lock().unwrap(), String::new());
    writeln!(launcher.stdin.as_mut().unwrap(), "{request}")?;
    BufReader::new(launcher.stdout.as_mut().unwrap()).read_line(&mut reply)?;
    Ok(reply)
}

/// What a TypeScript file logs in a new page, given the file `input`.
pub fn run(program: &Path, input: &Path) -> String {
    let reply = ask(&json!([program, input]).to_string()).expect("Chromium has stopped");
    let outcome: Result<String, String> =
        serde_json::from_str(&reply).expect("Chromium has stopped");
    outcome.unwrap_or_else(|error| panic!("{} in Chromium: {error}", program.display()))
}
