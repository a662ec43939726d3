//! The wall time of the exports. The programs that time them are in `benches/clients`.

mod programs;
mod snapshot;
mod town;

use crate::Outcome;

pub fn tables() -> Outcome<String> {
    Ok(format!(
        "### The snapshot\n\n{}\n### A packet of the town\n\n{}",
        snapshot::table()?,
        town::table()?
    ))
}
