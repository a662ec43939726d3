//! The most bytes and instructions that a delta stream may take. CI fails past any of these.

use manja_wire_benches::deltas::sizes::{self, Row};
use manja_wire_benches::deltas::town::{self, Churn};

use crate::Outcome;
use crate::figures::{Figures, OURS};

pub const OPERATIONS: [&str; 2] = ["encode", "decode"];

enum Bytes {
    AtMost(f64),
    /// Over the same packets of the match alone.
    More(f64),
}

const BYTES: [(&str, Bytes); 7] = [
    (sizes::LAG_1, Bytes::AtMost(56.5)),
    (sizes::LAG_3, Bytes::AtMost(74.35)),
    (sizes::TOWN, Bytes::AtMost(483.0)),
    (sizes::RESTING_FIELDS, Bytes::More(2.0)),
    (sizes::RESTING_BODIES, Bytes::More(10.0)),
    (sizes::DEPARTURE, Bytes::More(16.0)),
    (sizes::UNCHANGED, Bytes::AtMost(6.0)),
];

enum Instructions {
    AtMost {
        encode: f64,
        decode: f64,
    },
    ToEncode(f64),
    TimesPlainPack(f64),
    /// Against the same operation in another workload.
    Times(f64, &'static str),
}

/// A multiple holds for encoding and for decoding.
const INSTRUCTIONS: [(&str, Instructions); 8] = [
    ("match", Instructions::AtMost { encode: 10_993.0, decode: 9_940.0 }),
    (town::NAME, Instructions::ToEncode(30_000_000.0)),
    (Churn::Joins.name(), Instructions::ToEncode(300_000.0)),
    (Churn::Leaves.name(), Instructions::ToEncode(300_000.0)),
    (Churn::StartsToMove.name(), Instructions::ToEncode(300_000.0)),
    ("1,000 resting bodies", Instructions::TimesPlainPack(3.0)),
    ("10,000 in order", Instructions::Times(12.0, "1,000 in order")),
    ("10,000 reordered", Instructions::Times(12.0, "1,000 reordered")),
];

pub struct Verdict {
    /// The limit, and what it is compared with where that is not the figure itself.
    pub text: String,
    pub within: bool,
}

pub fn on_bytes(row: &Row) -> Option<Verdict> {
    let more = row.ours - row.match_alone;
    let (text, within) = match BYTES.iter().find(|(name, _)| *name == row.name)?.1 {
        Bytes::AtMost(most) => (most.to_string(), row.ours <= most),
        Bytes::More(most) => (format!("{most} more than the match; is {more:.1}"), more <= most),
    };
    Some(Verdict { text, within })
}

pub fn on_instructions(counts: &Figures, workload: &str) -> Option<Verdict> {
    let count = |workload, operation| counts.best(workload, OURS, operation).value;
    let pair = |workload| OPERATIONS.map(|operation| count(workload, operation));
    let times = |most: f64, what: &str, base| {
        let [encode, decode] = crate::figures::ratios(pair(workload), base);
        (format!("{most}× {what}; is {encode:.2}× / {decode:.2}×"), encode.max(decode) <= most)
    };
    let (text, within) = match INSTRUCTIONS.iter().find(|(name, _)| *name == workload)?.1 {
        Instructions::AtMost { encode, decode } => (
            format!("{encode} / {decode}"),
            count(workload, "encode") <= encode && count(workload, "decode") <= decode,
        ),
        Instructions::ToEncode(most) => {
            (format!("{most} to encode"), count(workload, "encode") <= most)
        }
        Instructions::TimesPlainPack(most) => {
            times(most, "a plain pack", [count(workload, "pack"); 2])
        }
        Instructions::Times(most, other) => times(most, other, pair(other)),
    };
    Some(Verdict { text, within })
}

pub fn check(rows: &[Row], counts: &Figures) -> Outcome {
    let bytes =
        BYTES.map(|(name, _)| (name, rows.iter().find(|row| row.name == name).and_then(on_bytes)));
    let instructions = INSTRUCTIONS.map(|(name, _)| (name, on_instructions(counts, name)));
    let missed: Vec<_> = (bytes.into_iter().chain(instructions))
        .filter(|(_, verdict)| !verdict.as_ref().is_some_and(|verdict| verdict.within))
        .map(|(name, _)| format!("`{name}`"))
        .collect();
    if missed.is_empty() {
        return Ok(());
    }
    Err(format!("past the limit for deltas: {}", missed.join(", ")).into())
}
