//! Counts instructions with callgrind.

use std::fs;
use std::path::Path;
use std::process::Command;

use manja_wire_benches::Case;

use crate::{cargo, run};

/// The instructions for one value of each case, built with a cargo profile.
pub fn count(cases: &[Case], profile: &str, scratch: &Path) -> Vec<f64> {
    let target = scratch.join(profile);
    run(cargo()
        .args(["build", "--quiet", "--bin", "count", "--profile", profile])
        .arg("--target-dir")
        .arg(&target));
    let dumps = target.join("callgrind");
    run(Command::new("valgrind")
        .args(["--quiet", "--tool=callgrind", "--toggle-collect=*::measured_*"])
        .args(["--zero-before=count::run_case", "--dump-after=count::run_case"])
        .arg(format!("--callgrind-out-file={}", dumps.display()))
        .arg(target.join("release/count")));
    let per_value = |(index, case): (usize, &Case)| {
        let dump = fs::read_to_string(dumps.with_extension((index + 1).to_string()))
            .expect("a dump for each case");
        let total = dump.lines().find_map(|line| line.strip_prefix("totals: ")).expect("a total");
        total.parse::<f64>().unwrap() / case.values as f64
    };
    cases.iter().enumerate().map(per_value).collect()
}
