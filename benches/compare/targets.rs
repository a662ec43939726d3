//! The most wall time that manja-wire should take. Times are too noisy for CI, so a miss is only marked.

use std::fmt::Write;

use manja_wire_benches::Case;

use crate::figures::{Figures, OPERATIONS, OURS};
use crate::report::{Text, head};
use crate::wall_time::{Times, sorted};

/// A workload, and its limits for each operation as a multiple of hand-written code.
const LIMITS: [(&str, [f64; 2]); 5] = [
    ("kite", [1.05, 1.05]),
    ("snapshot", [1.10, 1.10]),
    ("inline snapshot", [1.10, 1.10]),
    ("records", [1.10, 1.15]),
    ("match", [1.05, 1.05]),
];

pub fn limit_cell(ratio: f64, most: f64) -> String {
    format!("{most:.2}×{}", if ratio <= most { "" } else { ", **missed**" })
}

pub fn table(cases: &[Case], times: &Times) -> Text {
    let mut out =
        head(&["Workload", "Operation", "Wall time against by hand", "Least and most", "Limit"]);
    let processes: Vec<_> = times.0.iter().map(|times| Figures::new(cases, times)).collect();
    for workload in processes[0].contests() {
        let limits = LIMITS.iter().find(|(name, _)| *name == workload);
        for (at, operation) in OPERATIONS.into_iter().enumerate() {
            let ratios =
                sorted(processes.iter().map(|figures| figures.times_by_hand(workload, OURS)[at]));
            let [least, median, most] =
                [0, ratios.len() / 2, ratios.len() - 1].map(|place| ratios[place]);
            let limit = limits.map(|(_, most)| limit_cell(median, most[at])).unwrap_or_default();
            writeln!(
                out,
                "| {workload} | {operation} | {median:.2}× | {least:.2} to {most:.2} | {limit} |"
            )?;
        }
    }
    Ok(out)
}
