//! The figures of the town that have limits. CI fails past any of these.

use std::fmt::Write;

use manja_wire_benches::replicas::studies::{self, BUDGET, Rate};
use manja_wire_benches::replicas::{CLIENT, SERVER, TOWN};

use super::heaps::Heaps;
use super::replicon::Peer;
use crate::Outcome;
use crate::figures::{Figures, OURS};
use crate::report::{Text, head};

const BYTES: &str = "Bytes a client a tick";
const LARGEST: &str = "Largest packet";
const SERVER_MILLIONS: &str = "Server, millions of instructions a tick";

enum Limit {
    AtMost(f64),
    AtLeast(f64),
}

pub struct Goal {
    name: &'static str,
    value: f64,
    decimals: usize,
    limit: Limit,
}

impl Goal {
    fn is_met(&self) -> bool {
        match self.limit {
            Limit::AtMost(most) => self.value <= most,
            Limit::AtLeast(least) => self.value >= least,
        }
    }
}

pub fn measure(counts: &Figures) -> Outcome<Vec<Goal>> {
    let [full, third, in_turns] = [Rate::Full, Rate::Third, Rate::ThirdInTurns]
        .map(|rate| studies::town_traffic(BUDGET, rate));
    let [joining, outage] = studies::catching_up();
    let heaps = Heaps::measure(&[])?;
    let count = |operation| counts.best(TOWN, OURS, operation).value;
    let at_most =
        |name, value, decimals, most| Goal { name, value, decimals, limit: Limit::AtMost(most) };
    Ok(vec![
        at_most(BYTES, full.bytes, 1, 440.0),
        at_most(LARGEST, full.largest as f64, 0, 1200.0),
        Goal {
            name: "Percent of a view that is current after a packet arrives",
            value: 100.0 * full.current_share,
            decimals: 2,
            limit: Limit::AtLeast(99.0),
        },
        at_most(SERVER_MILLIONS, count(SERVER) / 1e6, 2, 10.0),
        at_most("Client, instructions a packet", count(CLIENT), 0, 75_000.0),
        at_most("A sender's heap at its peak, mean kB", heaps.mean, 1, 150.0),
        at_most("The largest sender's, kB", heaps.largest, 1, 150.0),
        at_most("Ticks from joining to a current view", joining, 1, 15.0),
        at_most("Ticks from the end of an outage of 200", outage, 1, 15.0),
        at_most(
            "Bytes with priority 0 on two ticks of three, against the full rate",
            third.bytes / full.bytes,
            2,
            0.6,
        ),
        at_most("The same, if the entities take turns", in_turns.bytes / full.bytes, 2, 0.6),
        at_most("The match as eight entities at lag 3, bytes", studies::match_bytes(), 1, 90.0),
    ])
}

pub fn table(goals: &[Goal], peer: Option<&Peer>) -> Text {
    let mut out = head(&["Measure", "bevy_replicon", OURS, "Limit"]);
    for goal @ Goal { name, value, decimals, limit } in goals {
        let theirs = peer.and_then(|peer| match *name {
            BYTES => Some(peer.bytes),
            LARGEST => Some(peer.largest),
            SERVER_MILLIONS => Some(peer.instructions / 1e6),
            _ => None,
        });
        let theirs = theirs.map(|theirs| format!("{theirs:.decimals$}")).unwrap_or_default();
        let (Limit::AtMost(limit) | Limit::AtLeast(limit)) = limit;
        let verdict = if goal.is_met() { "" } else { ", **missed**" };
        writeln!(out, "| {name} | {theirs} | {value:.decimals$} | {limit}{verdict} |")?;
    }
    Ok(out)
}

pub fn check(goals: &[Goal]) -> Outcome {
    let missed: Vec<_> =
        goals.iter().filter(|goal| !goal.is_met()).map(|goal| format!("`{}`", goal.name)).collect();
    if missed.is_empty() {
        return Ok(());
    }
    Err(format!("past the limit for replicas: {}", missed.join(", ")).into())
}
