//! The CPU time of debug builds, with the dependencies already built.

mod programs;

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use programs::{Library, Program};

use crate::Outcome;
use crate::targets::limit_cell;
use crate::tools::{cargo, repository, run, scratch};

/// A build that explodes is stopped here, and not tried again.
const PATIENCE_SECONDS: u32 = 30;
/// What `timeout` exits with when it has stopped its command.
const TIMED_OUT: i32 = 124;

/// A title, two programs by their places, and the limit of their ratio.
const RATIOS: [(&str, usize, usize, f64); 2] = [
    ("Plain structs, against speedy", 0, 1, 0.85),
    ("Structs with attributes, against plain ones", 2, 0, 2.6),
];

pub fn table(smoke: bool) -> Outcome<String> {
    let (rounds, structs, depths, variants): (_, _, &[_], &[_]) =
        if smoke { (1, 2, &[2], &[3]) } else { (5, 200, &[10, 20], &[1000, 3000]) };
    let mut programs = Vec::new();
    for library in [Library::Manja, Library::Speedy] {
        build_dependencies(library)?;
        programs.push(Program::plain_structs(library, structs));
    }
    programs.push(Program::quantized_structs(structs));
    programs.extend(depths.iter().copied().map(Program::nested_enums));
    programs.extend(variants.iter().copied().map(Program::wide_enum));

    let mut least = vec![Some(f64::INFINITY); programs.len()];
    for _ in 0..rounds {
        for (program, least) in programs.iter().zip(&mut least) {
            if let Some(so_far) = *least {
                *least = cpu_seconds(program)?.map(|seconds| seconds.min(so_far));
            }
        }
    }

    let mut out = "| Program | Library | CPU seconds |\n|---|---|---|\n".to_owned();
    for (Program { title, library, .. }, seconds) in programs.iter().zip(&least) {
        let stopped = || format!("stopped after {PATIENCE_SECONDS} s");
        let seconds = seconds.map_or_else(stopped, |seconds| format!("{seconds:.2}"));
        writeln!(out, "| {title} | {} | {seconds} |", library.name())?;
    }
    out += "\n| Build time of | Ratio | Limit |\n|---|---|---|\n";
    for (title, of, to, most) in RATIOS {
        let ratio = least[of].zip(least[to]).map_or(f64::INFINITY, |(of, to)| of / to);
        writeln!(out, "| {title} | {ratio:.2}× | {} |", limit_cell(ratio, most))?;
    }
    Ok(out)
}

fn folder(library: Library) -> PathBuf {
    scratch(&format!("with-{}", library.name()))
}

fn build_dependencies(library: Library) -> Outcome {
    let folder = folder(library);
    fs::create_dir_all(folder.join("src"))?;
    let manifest = format!(
        "[workspace]\n[package]\nname = \"timed\"\nedition = \"2024\"\n\
         [profile.dev]\nincremental = false\n[dependencies]\n{}\n",
        library.dependency()
    );
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::copy(repository("benches/Cargo.lock"), folder.join("Cargo.lock"))?;
    fs::write(folder.join("src/main.rs"), "fn main() {}")?;
    run(cargo().arg("build").current_dir(folder)).map(drop)
}

/// `None` if the build had to be stopped.
fn cpu_seconds(program: &Program) -> Outcome<Option<f64>> {
    let folder = folder(program.library);
    fs::write(folder.join("src/main.rs"), &program.source)?;
    let before = children_cpu_seconds()?;
    let status = Command::new("timeout")
        .args([&PATIENCE_SECONDS.to_string(), env!("CARGO"), "build", "--quiet"])
        .current_dir(folder)
        .status()?;
    match status.code() {
        Some(0) => Ok(Some(children_cpu_seconds()? - before)),
        Some(TIMED_OUT) => Ok(None),
        _ => Err(format!("{} did not build: {status}", program.title).into()),
    }
}

/// User and system time of finished child processes: fields 16 and 17 in proc_pid_stat(5), at 100 ticks a second.
fn children_cpu_seconds() -> Outcome<f64> {
    let stat = fs::read_to_string("/proc/self/stat")?;
    let from_third_field = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    from_third_field.skip(13).take(2).map(|ticks| Ok(ticks.parse::<f64>()? / 100.0)).sum()
}
