//! The replicas whose instructions are counted.

use super::game::{Counted, Game};
use super::scenes::Towns;
use super::studies::BUDGET;
use crate::Case;
use crate::deltas::Link;
use crate::deltas::town::COUNTED_TICKS;

pub const TOWN: &str = "the town";
pub const LARGE_STORE: &str = "a store ten times as large";
pub const LARGE_VIEWS: &str = "a store and views ten times as large";
/// For a tick of the store and of every sender.
pub const SERVER: &str = "server";
/// For one packet.
pub const SENDERS: &str = "sender";
pub const CLIENT: &str = "receiver";

pub fn cases() -> Vec<Case> {
    // Callgrind is slow, so growth is counted on fewer clients.
    let few = Towns { clients: 4, ..Towns::ONE };
    vec![
        case(TOWN, Towns::ONE, Counted::Server),
        case(TOWN, Towns::ONE, Counted::Receivers),
        case(TOWN, few, Counted::Senders),
        case(LARGE_STORE, Towns { stored: 10, ..few }, Counted::Senders),
        case(LARGE_VIEWS, Towns { stored: 10, seen: 10, ..few }, Counted::Senders),
    ]
}

fn case(workload: &'static str, towns: Towns, counted: Counted) -> Case {
    let arrivals = |client| {
        let turns = Link::in_town(client).turns().take(COUNTED_TICKS.end).skip(COUNTED_TICKS.start);
        turns.filter(|turn| turn.arrives).count()
    };
    let (operation, values) = match counted {
        Counted::Server | Counted::Nothing => (SERVER, COUNTED_TICKS.len()),
        Counted::Senders => (SENDERS, COUNTED_TICKS.len() * towns.clients),
        Counted::Receivers => (CLIENT, (0..towns.clients).map(arrivals).sum()),
    };
    let run = move || {
        let mut game = Game::new(towns.clients, BUDGET * towns.seen as usize, Link::in_town);
        for (tick, frame) in towns.frames().take(COUNTED_TICKS.end).enumerate() {
            game.counted = if COUNTED_TICKS.contains(&tick) { counted } else { Counted::Nothing };
            game.play(&frame);
        }
    };
    Case {
        workload,
        contender: "manja-wire",
        harness: "whole",
        operation,
        values,
        mean_bytes: 0.0,
        run: Box::new(run),
    }
}
