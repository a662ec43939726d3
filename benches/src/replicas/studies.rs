//! Bytes, freshness, memory and wall time of replicas.

use std::collections::HashMap;
use std::ops::Range;
use std::time::Instant;

use super::freshness::Truth;
use super::game::Game;
use super::scenes::{self, Towns};
use crate::deltas::Link;
use crate::deltas::town::PLAYED_TICKS;

pub const BUDGET: usize = 1200;
const OUTAGE: Range<usize> = 100..300;

#[derive(Default)]
struct Mean {
    sum: f64,
    count: f64,
}

impl Mean {
    fn add(&mut self, value: impl Into<f64>) {
        (self.sum, self.count) = (self.sum + value.into(), self.count + 1.0);
    }

    fn get(&self) -> f64 {
        self.sum / self.count
    }
}

/// In which ticks an entity has its priority. In the others it has 0.
#[derive(Clone, Copy)]
pub enum Rate {
    Full,
    /// All entities in the same ticks.
    Third,
    /// A third of the entities in each tick.
    ThirdInTurns,
}

pub struct Traffic {
    /// A client a tick.
    pub bytes: f64,
    pub largest: usize,
    /// Of a view, after a packet has arrived.
    pub current_share: f64,
}

pub fn traffic(towns: Towns, budget: usize, rate: Rate) -> Traffic {
    let mut game = Game::new(towns.clients, budget, Link::in_town);
    let (mut bytes, mut current, mut largest) = (Mean::default(), Mean::default(), 0);
    for (tick, mut frame) in towns.frames().take(PLAYED_TICKS.end).enumerate() {
        for (id, priority) in frame.views.iter_mut().flatten() {
            let turn = match rate {
                Rate::Full => 0,
                Rate::Third => tick % 3,
                Rate::ThirdInTurns => (tick + *id as usize) % 3,
            };
            *priority = if turn == 0 { *priority } else { 0.0 };
        }
        game.play(&frame);
        let truth = Truth::of(&frame, tick as u32);
        for (client, view) in game.clients.iter().zip(&frame.views) {
            largest = largest.max(client.len);
            if PLAYED_TICKS.contains(&tick) {
                bytes.add(client.len as u32);
                let seen = view.iter().filter(|_| client.is_reached);
                seen.for_each(|&(id, _)| current.add(truth.is_current(&client.receiver, id)));
            }
        }
    }
    Traffic { bytes: bytes.get(), largest, current_share: current.get() }
}

pub fn large_traffic() -> Traffic {
    traffic(Towns { stored: 10, seen: 10, clients: 8 }, 10 * BUDGET, Rate::Full)
}

pub fn town_traffic(budget: usize, rate: Rate) -> Traffic {
    traffic(Towns::ONE, budget, rate)
}

/// The mean ticks until a client holds exactly its view: from joining, and from the end of an outage.
pub fn catching_up() -> [f64; 2] {
    let mut game = Game::new(Towns::ONE.clients, BUDGET, Link::in_town);
    let (mut is_behind, mut means) =
        (vec![true; game.clients.len()], [0, 1].map(|_| Mean::default()));
    for (tick, frame) in Towns::ONE.frames().take(OUTAGE.end + 100).enumerate() {
        game.is_down = OUTAGE.contains(&tick);
        game.play(&frame);
        if game.is_down {
            assert!(
                tick > OUTAGE.start || !is_behind.contains(&true),
                "a client has not caught up"
            );
            is_behind.fill(true);
            continue;
        }
        let truth = Truth::of(&frame, tick as u32);
        let (mean, since) =
            if tick < OUTAGE.start { (&mut means[0], 0) } else { (&mut means[1], OUTAGE.end) };
        for ((client, view), is_behind) in game.clients.iter().zip(&frame.views).zip(&mut is_behind)
        {
            if *is_behind && truth.is_held_by(&client.receiver, view) {
                mean.add((tick + 1 - since) as u32);
                *is_behind = false;
            }
        }
    }
    assert!(!is_behind.contains(&true), "a client has not caught up");
    means.map(|mean| mean.get())
}

/// The upper ends of the bands of priority in [`staleness`].
pub const PRIORITY_BANDS: [f32; 3] = [4.0, 7.0, 10.0];

pub struct Staleness {
    /// For how many ticks an entity has been out of date. One that has just arrived counts 0, and one at rest not at all.
    pub mean_ticks: f64,
    pub most_ticks: u32,
}

/// For each band of priority.
pub fn staleness(budget: usize) -> [Staleness; 3] {
    let mut game = Game::new(Towns::ONE.clients, budget, Link::in_town);
    let mut stale_for = vec![HashMap::<u64, u32>::new(); game.clients.len()];
    let mut bands = PRIORITY_BANDS.map(|_| (Mean::default(), 0));
    for (tick, frame) in Towns::ONE.frames().take(PLAYED_TICKS.end).enumerate() {
        game.play(&frame);
        let truth = Truth::of(&frame, tick as u32);
        for ((client, view), stale_for) in game.clients.iter().zip(&frame.views).zip(&mut stale_for)
        {
            let before = std::mem::take(stale_for);
            for &(id, priority) in view {
                let is_current = truth.is_current(&client.receiver, id);
                let ticks = if is_current { 0 } else { before.get(&id).unwrap_or(&0) + 1 };
                stale_for.extend((ticks > 0).then_some((id, ticks)));
                let is_moving = !is_current || client.receiver.tick_of(id) == Some(tick as u32);
                // With so small a budget, joining takes longer.
                if is_moving && tick >= 100 {
                    let (mean, most) =
                        &mut bands[PRIORITY_BANDS.partition_point(|&end| end < priority)];
                    mean.add(ticks);
                    *most = ticks.max(*most);
                }
            }
        }
    }
    bands.map(|(mean, most_ticks)| Staleness { mean_ticks: mean.get(), most_ticks })
}

/// The mean bytes of the recorded match, at lag 3.
pub fn match_bytes() -> f64 {
    let (mut game, mut bytes) = (Game::new(1, BUDGET, |_| Link::LAG_3), Mean::default());
    for (tick, frame) in (0..).zip(scenes::recorded_match()) {
        game.play(&frame);
        assert!(Truth::of(&frame, tick).is_held_by(&game.clients[0].receiver, &frame.views[0]));
        bytes.add(game.clients[0].len as u32);
    }
    bytes.get()
}

/// For each of the town's senders, the most bytes that it holds between packets. `held` gives those of the program.
pub fn sender_heaps(held: fn() -> usize, has_outage: bool) -> Vec<usize> {
    let mut game = Game::new(Towns::ONE.clients, BUDGET, Link::in_town);
    let mut heaps = vec![(0usize, 0); game.clients.len()];
    for (tick, frame) in Towns::ONE.frames().take(PLAYED_TICKS.end).enumerate() {
        game.is_down = has_outage && OUTAGE.contains(&tick);
        game.update_store(&frame);
        for ((client, view), (now, most)) in
            game.clients.iter_mut().zip(&frame.views).zip(&mut heaps)
        {
            let before = held();
            client.send(&game.store, game.tick, view);
            *now = *now + held() - before;
            *most = (*most).max(*now);
        }
        game.deliver();
    }
    heaps.into_iter().map(|(_, most)| most).collect()
}

/// The median wall time of the store and all senders. The clients share the town's 64 views.
pub fn seconds_a_tick(clients: usize, threads: usize) -> f64 {
    let (mut game, mut seconds) = (Game::new(clients, BUDGET, Link::in_town), Vec::new());
    for frame in Towns::ONE.frames().take(100) {
        let start = Instant::now();
        game.update_store(&frame);
        let (store, tick, views) = (&game.store, game.tick, &frame.views);
        std::thread::scope(|scope| {
            for share in game.clients.chunks_mut(clients.div_ceil(threads)) {
                scope.spawn(move || {
                    share
                        .iter_mut()
                        .zip(views.iter().cycle())
                        .for_each(|(client, view)| client.send(store, tick, view))
                });
            }
        });
        seconds.push(start.elapsed().as_secs_f64());
        game.deliver();
    }
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}
