//! The packets that reach one client of the town, for receivers in every language to replay.

use super::game::Game;
use super::scenes::Towns;
use super::studies::BUDGET;
use crate::deltas::Link;
use crate::deltas::town::PLAYED_TICKS;

pub fn received_packets() -> Vec<Vec<u8>> {
    let towns = Towns { clients: 1, ..Towns::ONE };
    let mut game = Game::new(towns.clients, BUDGET, Link::in_town);
    let play = |frame| {
        game.play(&frame);
        let client = &game.clients[0];
        client.is_reached.then(|| client.packet().to_vec())
    };
    towns.frames().take(PLAYED_TICKS.end).filter_map(play).collect()
}
