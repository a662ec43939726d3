//! The most instructions that manja-wire may take for one value. CI fails past any of these.

use std::fmt::{self, Write};

use self::Limit::{Instructions, Times, TimesByHand};
use crate::Outcome;
use crate::figures::{BY_HAND, Figures, OPERATIONS, OURS};

enum Limit {
    TimesByHand(f64),
    /// Against another workload.
    Times(f64, &'static str),
    /// For a workload that is not also written by hand.
    Instructions(u32),
}

/// A workload, its operations, and the limit of each.
const LIMITS: &[(&str, &[&str], Limit)] = &[
    ("kite", &OPERATIONS, TimesByHand(1.05)),
    ("snapshot", &OPERATIONS, TimesByHand(1.00)),
    // A second copy of the list would add 0.04, and far more on the clock.
    ("inline snapshot", &OPERATIONS, TimesByHand(1.05)),
    ("records", &OPERATIONS, TimesByHand(1.15)),
    ("match", &OPERATIONS, TimesByHand(1.00)),
    ("DHCP", &OPERATIONS, TimesByHand(1.25)),
    ("computed DHCP", &OPERATIONS, TimesByHand(1.25)),
    ("CRC frame", &OPERATIONS, TimesByHand(1.15)),
    ("extensible input", &OPERATIONS, Times(1.30, "input")),
    ("long list", &["pack"], Instructions(48_400)),
    ("long list", &["unpack"], Instructions(33_000)),
];

struct Row {
    workload: &'static str,
    operation: &'static str,
    /// The cells for what was measured, and for its limit.
    cells: String,
    within: bool,
}

fn rows(instructions: &Figures) -> Vec<Row> {
    let mut rows = Vec::new();
    for (workload, operations, limit) in LIMITS {
        for operation in *operations {
            let count = |contender| instructions.best(workload, contender, operation).value;
            let ours = count(OURS);
            let (cells, within) = match *limit {
                TimesByHand(most) => {
                    let ratio = ours / count(BY_HAND);
                    (format!("{ours:.0}, {ratio:.3}× by hand | {most:.2}×"), ratio <= most)
                }
                Times(most, other) => {
                    let ratio = ours / instructions.best(other, OURS, operation).value;
                    (format!("{ours:.0}, {ratio:.3}× the {other} | {most:.2}×"), ratio <= most)
                }
                Instructions(most) => (format!("{ours:.0} | {most}"), ours <= most.into()),
            };
            rows.push(Row { workload, operation, cells, within });
        }
    }
    rows
}

pub fn table(instructions: &Figures) -> Result<String, fmt::Error> {
    let mut out = "| Workload | Operation | Instructions | Limit |\n|---|---|---|---|\n".to_owned();
    for Row { workload, operation, cells, within } in rows(instructions) {
        let verdict = if within { "" } else { ", **missed**" };
        writeln!(out, "| {workload} | {operation} | {cells}{verdict} |")?;
    }
    Ok(out)
}

pub fn check(instructions: &Figures) -> Outcome {
    let missed = rows(instructions).into_iter().filter(|row| !row.within);
    let missed: Vec<_> = missed.map(|row| format!("{} {}", row.workload, row.operation)).collect();
    if missed.is_empty() {
        return Ok(());
    }
    Err(format!("past the instruction limit: {}", missed.join(", ")).into())
}
