//! The most memory that the town's senders hold.

use std::process::Command;

use crate::Outcome;
use crate::tools::run;

/// In kB.
pub struct Heaps {
    pub mean: f64,
    pub largest: f64,
}

impl Heaps {
    /// The `options` go to the program that counts.
    pub fn measure(options: &[&str]) -> Outcome<Self> {
        let printed = run(Command::new(env!("CARGO_BIN_EXE_memory")).arg("senders").args(options))?;
        let bytes: Vec<f64> = printed.lines().map(str::parse).collect::<Result<_, _>>()?;
        Ok(Self {
            mean: bytes.iter().sum::<f64>() / bytes.len() as f64 / 1e3,
            largest: bytes.iter().copied().fold(0.0, f64::max) / 1e3,
        })
    }
}
