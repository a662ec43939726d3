//! Measures replicas: bytes, freshness, instructions, memory and wall time.

mod goals;
mod heaps;
mod replicon;

use std::fmt::Write;

use manja_wire_benches::replicas::studies::{self, BUDGET, PRIORITY_BANDS, Rate};
use manja_wire_benches::replicas::{self, LARGE_STORE, LARGE_VIEWS, SENDERS, TOWN};

use crate::figures::{Figures, OURS};
use crate::report::{Text, head};
use crate::{Outcome, instructions};
use heaps::Heaps;

const SMALL_BUDGET: usize = 300;

pub fn check_limits() -> Outcome {
    let cases = replicas::cases();
    let goals = goals::measure(&Figures::new(&cases, &instructions::of_replicas(&cases)?))?;
    println!("{}", goals::table(&goals, None)?);
    goals::check(&goals)
}

pub fn tables(smoke: bool) -> Outcome<String> {
    let cases = replicas::cases();
    let counts = Figures::new(&cases, &instructions::of_replicas(&cases)?);
    let peer = replicon::measure()?;
    Ok(format!(
        "{}.\n\n### The town\n\n{}\n{}\n\n### A budget of {SMALL_BUDGET} bytes\n\n{}\n### Growth\n\n{}",
        peer.version,
        goals::table(&goals::measure(&counts)?, Some(&peer))?,
        outage()?,
        small_budget()?,
        growth(&counts, if smoke { 10 } else { 1000 })?,
    ))
}

fn outage() -> Outcome<String> {
    let Heaps { mean, largest } = Heaps::measure(&["outage"])?;
    Ok(format!(
        "In an outage of 200 packets, a sender's heap grows to {mean:.0} kB on average, and to {largest:.0} kB at most."
    ))
}

fn small_budget() -> Text {
    let traffic = studies::town_traffic(SMALL_BUDGET, Rate::Full);
    let mut out = format!(
        "A client gets {:.0} bytes a tick, and {:.1}% of its view is current after a packet arrives.\n\n{}",
        traffic.bytes,
        100.0 * traffic.current_share,
        head(&["Priority", "Mean ticks out of date", "Most"]),
    );
    for (end, band) in PRIORITY_BANDS.iter().zip(studies::staleness(SMALL_BUDGET)) {
        writeln!(out, "| {} to {end} | {:.2} | {} |", end - 3.0, band.mean_ticks, band.most_ticks)?;
    }
    Ok(out)
}

fn growth(counts: &Figures, clients: usize) -> Text {
    let count = |workload| counts.best(workload, OURS, SENDERS).value;
    let mut out = head(&["Scene", "A sender's instructions a packet", "Against the town"]);
    for workload in [TOWN, LARGE_STORE, LARGE_VIEWS] {
        writeln!(
            out,
            "| {workload} | {:.0} | {:.2}× |",
            count(workload),
            count(workload) / count(TOWN)
        )?;
    }
    let large = studies::large_traffic();
    let [one, two] = [1, 2].map(|threads| 1e3 * studies::seconds_a_tick(clients, threads));
    writeln!(
        out,
        "\nWith views ten times as large and a budget of {}, a client gets {:.0} bytes a tick, and {:.1}% of its view is current.\n\n\
         A tick of the town for {clients} clients takes {one:.1} ms on one thread, and {two:.1} ms on two.",
        10 * BUDGET,
        large.bytes,
        100.0 * large.current_share,
    )?;
    Ok(out)
}
