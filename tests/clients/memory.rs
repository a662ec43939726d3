//! What forged packets can make a decoder hold.

use crate::cell_flood::{Forged, flood};
use crate::delta_model::checksum;
use crate::driver::{BOTH, hex};

#[test]
#[ignore = "needs Node and .NET"]
fn a_flood_of_cells_is_refused_before_it_takes_memory() {
    let packets = flood(280_000, 8, checksum);
    for language in BOTH {
        let lines = packets.iter().map(|Forged { packet, is_good, ack }| {
            let verdict = if *is_good { "" } else { "! Invalid " };
            (format!("feed Flooded {}", hex(packet)), format!("{verdict}{}", hex(ack)))
        });
        language.assert_answers(lines.chain([("case modest-memory".into(), "yes".into())]));
    }
}
