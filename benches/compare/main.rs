//! Measures every case in instructions and wall time, and rewrites the figures and chart in `docs/`.

mod build_time;
mod chart;
mod instructions;
mod report;
mod wall_time;

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

/// What follows this line of the page is generated.
const MARKER: &str = "<!-- `cargo bench` writes the rest of this page. -->\n";
const PEERS: [&str; 7] =
    ["speedy", "wincode", "postcard", "packed_struct", "deku", "bitcode", "criterion"];

/// The cost of one value.
struct Figure {
    workload: &'static str,
    contender: &'static str,
    operation: &'static str,
    bytes: f64,
    instructions: f64,
    without_lto: f64,
    nanoseconds: f64,
}

fn cargo() -> Command {
    Command::new(env!("CARGO"))
}

/// Runs a command, which must succeed, and returns what it printed.
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn main() -> Result<(), Box<dyn Error>> {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let mut cases = manja_wire_benches::cases();
    let [lto, plain] =
        ["bench", "release"].map(|profile| instructions::count(&cases, profile, scratch));
    let time = wall_time::measure(&mut cases, scratch);
    let figure = |(index, case): (usize, &manja_wire_benches::Case)| Figure {
        workload: case.workload,
        contender: case.contender,
        operation: case.operation,
        bytes: case.mean_bytes,
        instructions: lto[index],
        without_lto: plain[index],
        nanoseconds: time[index],
    };
    let figures: Vec<_> = cases.iter().enumerate().map(figure).collect();
    let generated =
        format!("\n{}\n\n{}", setting()?, report::tables(&figures, build_time::measure(scratch))?);
    println!("{generated}");

    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    let page = fs::read_to_string(docs.join("performance.md"))?;
    let (written, _) = page.split_once(MARKER).ok_or("the page has lost its marker")?;
    fs::write(docs.join("performance.md"), [written, MARKER, &generated].concat())?;
    Ok(fs::write(docs.join("performance.svg"), chart::svg(&figures)?)?)
}

/// The hardware and the versions.
fn setting() -> Result<String, Box<dyn Error>> {
    let cpuinfo = fs::read_to_string("/proc/cpuinfo")?;
    let cpu = cpuinfo
        .lines()
        .find_map(|line| line.strip_prefix("model name"))
        .unwrap_or_default()
        .trim_start_matches([':', ' ', '\t']);
    let [rustc, valgrind] =
        ["rustc", "valgrind"].map(|tool| run(Command::new(tool).arg("--version")));
    let version = |peer| {
        format!(
            "{peer} {}",
            run(cargo().args(["pkgid", peer])).rsplit('@').next().unwrap_or_default().trim()
        )
    };
    let cores = std::thread::available_parallelism()?;
    Ok(format!(
        "{cpu}, {cores} cores; {}; {};\n{}.",
        rustc.trim(),
        valgrind.trim(),
        PEERS.map(version).join(", ")
    ))
}
