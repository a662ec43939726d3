//! Counts the instructions for one value of each case, with callgrind.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use manja_wire_benches::Case;

use crate::Outcome;
use crate::tools::{cargo, run, scratch};

pub fn with_lto(cases: &[Case]) -> Outcome<Vec<f64>> {
    count(cases, Path::new(env!("CARGO_BIN_EXE_count")), &[])
}

pub fn of_deltas(cases: &[Case]) -> Outcome<Vec<f64>> {
    count(cases, Path::new(env!("CARGO_BIN_EXE_count")), &["deltas"])
}

pub fn of_replicas(cases: &[Case]) -> Outcome<Vec<f64>> {
    count(cases, Path::new(env!("CARGO_BIN_EXE_count")), &["replicas"])
}

/// All that a program of its own does in `measured_*` functions.
pub fn in_all(program: &Path, argument: &str) -> Outcome<f64> {
    total(&callgrind(program, &[argument])?.join("dump"))
        .ok_or_else(|| format!("nothing was counted in {program:?}").into())
}

pub fn without_lto(cases: &[Case]) -> Outcome<Vec<f64>> {
    let target = scratch("without-lto");
    run(cargo().args(["build", "--release", "--bin", "count", "--target-dir"]).arg(&target))?;
    count(cases, &target.join("release/count"), &[])
}

/// Returns the folder of the dumps.
fn callgrind(program: &Path, arguments: &[&str]) -> Outcome<PathBuf> {
    let folder = scratch("callgrind");
    // An earlier run's dump must not stand in for one that is missing.
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    run(Command::new("valgrind")
        .args(["--quiet", "--tool=callgrind", "--toggle-collect=*::measured_*"])
        .args(["--zero-before=count::run_case", "--dump-after=count::run_case"])
        .arg(format!("--callgrind-out-file={}", folder.join("dump").display()))
        .arg(program)
        .args(arguments))?;
    Ok(folder)
}

fn total(dump: &Path) -> Option<f64> {
    let dump = fs::read_to_string(dump).ok()?;
    dump.lines()
        .find_map(|line| line.strip_prefix("totals: ")?.parse().ok())
        .filter(|total| *total > 0.0)
}

fn count(cases: &[Case], program: &Path, arguments: &[&str]) -> Outcome<Vec<f64>> {
    let folder = callgrind(program, arguments)?;
    let per_value = |(case, number): (&Case, usize)| {
        let total = total(&folder.join(format!("dump.{number}"))).ok_or_else(|| {
            let Case { workload, contender, operation, .. } = case;
            format!("nothing was counted in a `measured_*` function: {workload}, {contender}, {operation}")
        })?;
        Ok(total / case.values as f64)
    };
    cases.iter().zip(1..).map(per_value).collect()
}
