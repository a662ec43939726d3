//! Runs the parts of the benchmark that its arguments name. `docs/performance.md` describes them.

mod build_time;
mod chart;
mod clients;
mod deltas;
mod figures;
mod instructions;
mod limits;
mod page;
mod replicas;
mod report;
mod targets;
mod tools;
mod wall_time;

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use figures::Figures;
use page::Section;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const USAGE: &str =
    "cargo bench -- [limits] [speed] [deltas] [replicas] [clients] [build-time] [--smoke]";
const HEADLINE: Section = Section { file: "README.md", name: "cargo bench" };
const SPEED: Section = Section { file: "docs/performance.md", name: "cargo bench -- speed" };
const DELTAS: Section = Section { file: "docs/performance.md", name: "cargo bench -- deltas" };
const REPLICAS: Section = Section { file: "docs/performance.md", name: "cargo bench -- replicas" };
const CLIENTS: Section = Section { file: "docs/performance.md", name: "cargo bench -- clients" };
const BUILD_TIME: Section =
    Section { file: "docs/performance.md", name: "cargo bench -- build-time" };

fn main() -> ExitCode {
    let Err(error) = run_parts() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn run_parts() -> Outcome {
    let [mut limits, mut speed, mut deltas, mut replicas, mut clients, mut build_time, mut smoke] =
        [false; 7];
    for argument in env::args().skip(1) {
        match argument.as_str() {
            "limits" => limits = true,
            "speed" => speed = true,
            "deltas" => deltas = true,
            "replicas" => replicas = true,
            "clients" => clients = true,
            "build-time" => build_time = true,
            "--smoke" => smoke = true,
            // Cargo adds this.
            "--bench" => {}
            _ => return Err(format!("unknown argument `{argument}`; usage: {USAGE}").into()),
        }
    }
    if !(limits || speed || deltas || replicas || clients || build_time) {
        [speed, deltas, replicas, clients, build_time] = [true; 5];
    }
    if (speed || deltas) && !cfg!(feature = "peers") {
        return Err("`speed` and `deltas` need the feature `peers`".into());
    }
    // Before minutes are spent on figures that have nowhere to go.
    for (section, wanted) in [
        (HEADLINE, speed),
        (SPEED, speed),
        (DELTAS, deltas),
        (REPLICAS, replicas),
        (CLIENTS, clients),
        (BUILD_TIME, build_time),
    ] {
        if wanted && !smoke {
            section.surroundings()?;
        }
    }

    if limits {
        check_limits()?;
    }
    if speed {
        measure_speed(smoke)?;
    }
    if deltas {
        let (machine, versions) = (tools::machine()?, tools::versions(&tools::DELTA_PEERS)?);
        publish(&DELTAS, &format!("{machine};\n{versions}.\n\n{}", deltas::tables(smoke)?), smoke)?;
    }
    if replicas {
        publish(
            &REPLICAS,
            &format!("{};\n{}", tools::machine()?, replicas::tables(smoke)?),
            smoke,
        )?;
    }
    if clients {
        publish(&CLIENTS, &format!("{}.\n\n{}", tools::machine()?, clients::tables()?), smoke)?;
    }
    if build_time {
        let table = build_time::table(smoke)?;
        publish(&BUILD_TIME, &format!("{}.\n\n{table}", tools::machine()?), smoke)?;
    }
    Ok(())
}

fn check_limits() -> Outcome {
    let cases = manja_wire_benches::cases();
    let counts = instructions::with_lto(&cases)?;
    println!("{}", report::counts(&Figures::new(&cases, &counts))?);
    // All run before any fails, so that one miss does not hide another.
    let misses = [
        limits::check(&Figures::new(&cases, &counts)),
        deltas::check_limits(),
        replicas::check_limits(),
    ];
    let misses: Vec<_> =
        misses.iter().filter_map(|miss| Some(miss.as_ref().err()?.to_string())).collect();
    if misses.is_empty() { Ok(()) } else { Err(misses.join("; ").into()) }
}

fn measure_speed(smoke: bool) -> Outcome {
    let cases = manja_wire_benches::cases();
    let (lto, plain) = (instructions::with_lto(&cases)?, instructions::without_lto(&cases)?);
    let (debug_cases, debug_times) = wall_time::unoptimized("snapshot", smoke)?;
    let times = wall_time::with_lto(smoke)?;
    let [instructions, without_lto, nanoseconds] =
        [&lto, &plain, &times.medians()].map(|values| Figures::new(&cases, values));

    let tables = format!(
        "### On the clock\n\n{}\n{}\n### In a debug build\n\n{}",
        targets::table(&cases, &times)?,
        report::tables(&instructions, &without_lto, &nanoseconds)?,
        report::unoptimized(&Figures::new(&debug_cases, &debug_times.medians()))?
    );
    publish(
        &SPEED,
        &format!("{};\n{}.\n\n{tables}", tools::machine()?, tools::versions(&tools::PEERS)?),
        smoke,
    )?;
    publish(&HEADLINE, &report::headline(&instructions, &nanoseconds)?, smoke)?;
    let chart = chart::svg(&instructions)?;
    if !smoke {
        fs::write(tools::repository("docs/performance.svg"), chart)?;
    }
    Ok(())
}

fn publish(section: &Section, text: &str, smoke: bool) -> Outcome {
    println!("{text}");
    if smoke { Ok(()) } else { section.replace(text) }
}
