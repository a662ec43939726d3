//! The workloads, the contenders, and the list of cases that pairs them.

mod by_hand;
mod case;
mod contender;
pub mod deltas;
mod dhcp;
mod frame;
mod inputs;
#[cfg(feature = "peers")]
mod peers;
mod quantize;
pub mod replicas;
pub mod town;

use by_hand::ByHand;
pub use case::Case;
use case::Workload;
use contender::Manja;
pub use inputs::snapshots;

/// Every case, after asserting that its contender round-trips and gives the bytes it claims to.
pub fn cases() -> Vec<Case> {
    let kite = Workload::new("kite", inputs::kites())
        .with(Manja)
        .with(ByHand)
        .refusing("last field bad", |bytes| bytes[7] |= 0x80)
        .refusing("a byte short", |bytes| bytes.truncate(7));
    let snapshot = Workload::new("snapshot", inputs::snapshots())
        .with(Manja)
        .with(ByHand)
        .refusing("last field bad", |bytes| bytes[138] |= 0x80)
        .refusing("a byte short", |bytes| bytes.truncate(138))
        .refusing("a byte long", |bytes| bytes.push(0))
        .refusing("wrong magic", |bytes| bytes[0] = b'X');
    let inline =
        Workload::new("inline snapshot", inputs::inline_snapshots()).with(Manja).with(ByHand);
    let records = Workload::new("records", inputs::records())
        .with(Manja)
        .with(ByHand)
        .refusing("a byte short", |bytes| bytes.truncate(97))
        .refusing("a byte long", |bytes| bytes.push(0));
    let motion = Workload::new("match", inputs::ticks())
        .with(Manja)
        .with(ByHand)
        .refusing("last field bad", inputs::spoil_last_velocity)
        .refusing("a byte short", |bytes| bytes.truncate(bytes.len() - 1))
        .refusing("a byte long", |bytes| bytes.push(0));
    #[cfg(feature = "peers")]
    let (kite, snapshot, records, motion) = (
        peers::kite(kite),
        peers::snapshot(snapshot),
        peers::records(records),
        peers::motion(motion),
    );
    let [short, long] = [("short list", 100), ("long list", 1000)]
        .map(|(name, len)| Workload::new(name, inputs::crowds(len)).with(Manja).cases);
    let input = Workload::new("input", inputs::inputs()).with(Manja);
    let live = Workload::new("extensible input", inputs::live_inputs()).with(Manja);
    [
        kite.cases,
        snapshot.cases,
        inline.cases,
        records.cases,
        motion.cases,
        dhcp::cases(),
        frame::cases(),
        input.cases,
        live.cases,
        short,
        long,
    ]
    .into_iter()
    .flatten()
    .collect()
}
