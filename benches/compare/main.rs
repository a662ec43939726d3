//! Measures every case in instructions and in wall time.

mod build_time;
mod instructions;
mod wall_time;

use std::path::Path;
use std::process::Command;

fn cargo() -> Command {
    Command::new(env!("CARGO"))
}

fn run(command: &mut Command) {
    let status = command.status().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(status.success(), "{command:?}: {status}");
}

fn main() {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let mut cases = manja_wire_benches::cases();
    let lto = instructions::count(&cases, "bench", scratch);
    let plain = instructions::count(&cases, "release", scratch);
    let time = wall_time::measure(&mut cases, scratch);
    for (index, case) in cases.iter().enumerate() {
        println!(
            "{} {} {}: {:.1} {:.1} {:.1}ns",
            case.workload, case.contender, case.operation, lto[index], plain[index], time[index]
        );
    }
    println!("{:?}", build_time::measure(scratch));
}
