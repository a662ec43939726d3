//! The snapshot in each language, beside a hand-written codec.

use std::fmt::Write;

use game::Snapshot;
use manja_wire::WireFormat;
use manja_wire::export::Protocol;

use super::programs::Host;
use crate::Outcome;
use crate::figures::ratios;
use crate::report::{head, multiples, timed};
use crate::targets::limit_cell;

/// Each with the most time that packing and unpacking should take, as a multiple of hand-written code.
const PROGRAMS: [(Host, &str, f64); 3] = [
    (Host::DotNet, "Snapshot.cs", 1.5),
    (Host::Node, "snapshot.ts", 1.7),
    (Host::Python, "snapshot.py", 3.0),
];

pub fn table() -> Outcome<String> {
    let snapshots = manja_wire_benches::snapshots();
    let packets: Vec<_> = snapshots.iter().map(Snapshot::pack_to_vec).collect::<Result<_, _>>()?;
    let protocol = Protocol::new("game").with::<Snapshot>();
    let mut out =
        head(&["Pack / unpack, in nanoseconds", "Exported", "By hand", "Against by hand", "Limit"]);
    for (host, program, most) in PROGRAMS {
        let printed = host.run(program, &protocol, &packets)?;
        let times: Vec<f64> = printed.split(' ').map(str::parse).collect::<Result<_, _>>()?;
        let (&[ours, by_hand], []) = times.as_chunks() else {
            return Err(format!("{program} printed `{printed}`").into());
        };
        let [pack, unpack] = ratios(ours, by_hand);
        writeln!(
            out,
            "| {} | {} | {} | {} | {} |",
            host.title(),
            timed(ours),
            timed(by_hand),
            multiples([pack, unpack]),
            limit_cell(pack.max(unpack), most)
        )?;
    }
    Ok(out)
}
