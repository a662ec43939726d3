//! The time that a receiver takes for a packet of the town, in each language.
//!
//! Each program replays the packets as `replay` does. It prints its nanoseconds a packet, and then what `state` gives.

use std::fmt::Write;
use std::hint::black_box;
use std::time::{Duration, Instant};

use game::Entity;
use manja_wire::WireFormat;
use manja_wire::export::Protocol;
use manja_wire::replica::Receiver;

use super::programs::{Host, to_hex};
use crate::Outcome;
use crate::report::head;
use crate::wall_time::sorted;

const PROGRAMS: [(Host, &str); 4] = [
    (Host::DotNet, "Town.cs"),
    (Host::Mono, "Town.cs"),
    (Host::Node, "town.ts"),
    (Host::Python, "town.py"),
];
const DURATION: Duration = Duration::from_secs(5);

pub fn table() -> Outcome<String> {
    let packets = manja_wire_benches::replicas::received_packets();
    let (receiver, changes) = replay(&packets)?;
    let expected = state(&receiver, changes)?;
    let protocol = Protocol::new("game").with_replica::<Entity>();

    let in_rust = nanoseconds_a_packet(&packets)?;
    let row =
        |title, time: f64| format!("| {title} | {:.1} | {:.1}× |\n", time / 1e3, time / in_rust);
    let mut out =
        head(&["Receiver", "Microseconds a packet", "Against Rust"]) + &row("Rust", in_rust);
    for (host, program) in PROGRAMS {
        let printed = host.run(program, &protocol, &packets)?;
        let Some((time, _)) = printed.split_once('\n').filter(|(_, state)| *state == expected)
        else {
            return Err(
                format!("{} ends in another state than Rust:\n{printed}", host.title()).into()
            );
        };
        out += &row(host.title(), time.parse()?);
    }

    let mean = |total: usize| total as f64 / packets.len() as f64;
    writeln!(
        out,
        "\nThe {} packets have {:.0} bytes and {:.0} changes on average, and leave {} entities.",
        packets.len(),
        mean(packets.iter().map(Vec::len).sum()),
        mean(changes),
        receiver.len()
    )?;
    Ok(out)
}

/// Returns a new receiver that has taken all the packets, and the number of its changes.
fn replay(packets: &[Vec<u8>]) -> Outcome<(Receiver<Entity>, usize)> {
    let (mut receiver, mut changes) = (Receiver::new(), 0);
    for packet in packets {
        receiver.unpack(packet)?;
        for change in receiver.changes() {
            black_box(change);
            changes += 1;
        }
        black_box(receiver.ack().pack()?);
    }
    Ok((receiver, changes))
}

fn nanoseconds_a_packet(packets: &[Vec<u8>]) -> Outcome<f64> {
    let (began, mut times) = (Instant::now(), Vec::new());
    while began.elapsed() < DURATION {
        let start = Instant::now();
        replay(packets)?;
        times.push(start.elapsed().as_nanos() as f64 / packets.len() as f64);
    }
    let times = sorted(times.into_iter());
    Ok(times[times.len() / 10])
}

/// The number of changes and the ack, and then a line for each entity: its id, its tick and its value, packed again.
fn state(receiver: &Receiver<Entity>, changes: usize) -> Outcome<String> {
    let mut out = format!("{changes} {}", to_hex(&receiver.ack().pack()?));
    for (id, entity) in receiver.iter() {
        let tick = receiver.tick_of(id).ok_or("an entity that is held has a tick")?;
        write!(out, "\n{id} {tick} {}", to_hex(&entity.pack()?))?;
    }
    Ok(out)
}
