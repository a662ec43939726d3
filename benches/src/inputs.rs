//! Seeded values for most workloads, and the recorded match.

use std::path::Path;
use std::{array, env, fs};

use fastrand::Rng;
use game::{
    Body, Crowd, Header, InlineSnapshot, Input, Kite, KiteFlags, LiveInput, Record, Records,
    Snapshot, Tick,
};

const VALUES: usize = 256;

pub fn seeded<T>(mut make: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    let mut rng = Rng::with_seed(7777);
    (0..VALUES).map(|_| make(&mut rng)).collect()
}

fn kite(rng: &mut Rng) -> Kite {
    Kite {
        id: rng.u8(..16),
        x: rng.f32() * 6500.0,
        y: rng.f32() * 6500.0,
        heading: rng.f32() * 360.0,
        tension: rng.u8(..),
        flags: KiteFlags { pulling: rng.bool(), cut: rng.bool(), boosting: rng.bool() },
    }
}

pub fn kites() -> Vec<Kite> {
    seeded(kite)
}

pub fn inputs() -> Vec<Input> {
    seeded(|rng| Input {
        tick: rng.u16(..),
        steer: 2.0 * rng.f32() - 1.0,
        buttons: kite(rng).flags,
        throttle: rng.u8(..),
    })
}

pub fn live_inputs() -> Vec<LiveInput> {
    let live =
        |Input { tick, steer, buttons, throttle }| LiveInput { tick, steer, buttons, throttle };
    inputs().into_iter().map(live).collect()
}

pub fn snapshots() -> Vec<Snapshot> {
    seeded(|rng| Snapshot {
        header: Header { sequence: rng.u16(..), ack: rng.u16(..), ack_bits: rng.u32(..) },
        kites: (0..16).map(|_| kite(rng)).collect(),
    })
}

pub fn inline_snapshots() -> Vec<InlineSnapshot> {
    let inline =
        |Snapshot { header, kites }| InlineSnapshot { header, kites: kites.into_iter().collect() };
    snapshots().into_iter().map(inline).collect()
}

pub fn crowds(len: usize) -> Vec<Crowd> {
    seeded(|rng| Crowd((0..len).map(|_| kite(rng)).collect()))
}

pub fn records() -> Vec<Records> {
    seeded(|rng| {
        Records(array::from_fn(|_| Record {
            id: rng.u8(..16),
            x: rng.u16(..1 << 13),
            y: rng.u16(..1 << 13),
            heading: rng.u8(..),
            tension: rng.u8(..),
            pulling: rng.bool(),
            cut: rng.bool(),
            boosting: rng.bool(),
        }))
    })
}

pub fn ticks() -> Vec<Tick> {
    let folder =
        env::var_os("MANJA_DATA").expect("set MANJA_DATA to the folder that holds motion.csv");
    let table = fs::read_to_string(Path::new(&folder).join("motion.csv")).expect("motion.csv");
    let rows: Vec<Vec<f32>> = table
        .lines()
        .skip(1)
        .map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect())
        .collect();
    let body = |row: &Vec<f32>| Body {
        id: row[1] as u8,
        position: [row[2], row[3], row[4]],
        rotation: [row[5], row[6], row[7], row[8]],
        velocity: [row[9], row[10], row[11]],
    };
    rows.chunk_by(|a, b| a[0] == b[0])
        .map(|rows| Tick { bodies: rows.iter().map(body).collect() })
        .collect()
}

/// Sets the last 12-bit index to 2047, beyond the range's 2016.
#[expect(clippy::ptr_arg, reason = "other kinds of damage change the length")]
pub fn spoil_last_velocity(bytes: &mut Vec<u8>) {
    let first = 5 + 117 * usize::from(bytes[0] >> 3) - 12;
    for bit in first..first + 12 {
        bytes[bit / 8] |= 0x80 >> (bit % 8);
    }
    bytes[first / 8] ^= 0x80 >> (first % 8);
}
