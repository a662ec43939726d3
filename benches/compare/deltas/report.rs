//! The measurements of delta streams as Markdown tables.

use std::fmt::Write;

use manja_wire_benches::deltas::sizes::Row;

use super::limits::{self, Verdict};
use crate::figures::{Figures, OURS};
use crate::report::{Text, head};

fn limit_cell(verdict: Option<Verdict>) -> String {
    match verdict {
        Some(Verdict { text, within: true }) => text,
        Some(Verdict { text, within: false }) => format!("{text}, **missed**"),
        None => String::new(),
    }
}

pub fn bytes(rows: &[Row]) -> Text {
    let rivals: Vec<_> = rows[0].rivals.iter().map(|(name, _)| *name).collect();
    let mut out = head(&[&["Case", "Plain"][..], &rivals, &[OURS, "Limit"]].concat());
    for row in rows {
        write!(out, "| {} | {:.1} |", row.name, row.plain)?;
        row.rivals.iter().try_for_each(|(_, bytes)| write!(out, " {bytes:.1} |"))?;
        out.push_str(&" |".repeat(rivals.len() - row.rivals.len()));
        writeln!(out, " {:.1} | {} |", row.ours, limit_cell(limits::on_bytes(row)))?;
    }
    Ok(out)
}

pub fn instructions(counts: &Figures) -> Text {
    let mut out = head(&["Workload", "Plain pack", "Encode / decode", "Limit"]);
    for workload in counts.workloads() {
        let count = |operation| counts.best(workload, OURS, operation).value;
        let (plain, [encode, decode]) = (count("pack"), limits::OPERATIONS.map(count));
        let limit = limit_cell(limits::on_instructions(counts, workload));
        writeln!(out, "| {workload} | {plain:.0} | {encode:.0} / {decode:.0} | {limit} |")?;
    }
    Ok(out)
}
