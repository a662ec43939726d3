//! Runs bevy_replicon on the town. It is a crate of its own, since it takes minutes to build.

use std::process::Command;

use manja_wire_benches::deltas::town::COUNTED_TICKS;

use crate::tools::{cargo, repository, run, scratch};
use crate::{Outcome, instructions};

pub struct Peer {
    pub version: String,
    /// A client a tick.
    pub bytes: f64,
    pub largest: f64,
    /// The server's, a tick.
    pub instructions: f64,
}

pub fn measure() -> Outcome<Peer> {
    let (folder, target) = (repository("benches/replicon"), scratch("replicon"));
    run(cargo()
        .current_dir(&folder)
        .args(["build", "--release", "--locked", "--target-dir"])
        .arg(&target))?;
    let id = run(cargo().current_dir(&folder).args(["pkgid", "bevy_replicon"]))?;
    let program = target.join("release/replicon");
    let printed = run(&mut Command::new(&program))?;
    let (bytes, largest) = printed.split_once('\t').ok_or("replicon must print two numbers")?;
    Ok(Peer {
        version: format!("bevy_replicon {}", id.rsplit('@').next().unwrap_or_default()),
        bytes: bytes.parse()?,
        largest: largest.parse()?,
        instructions: instructions::in_all(&program, "count")? / COUNTED_TICKS.len() as f64,
    })
}
