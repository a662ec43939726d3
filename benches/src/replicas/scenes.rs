//! What the game hands to its store and senders in each tick.

use std::collections::BTreeMap;

use game::{Body, Entity};

use crate::deltas::town::SEED;
use crate::town::Town;

pub struct Frame<T> {
    pub entities: BTreeMap<u64, T>,
    /// For each client, ids with their priorities.
    pub views: Vec<Vec<(u64, f32)>>,
}

/// The ids of each town lie this far above those of the one before.
const IDS_A_TOWN: u64 = 1 << 16;

/// Towns that lie on top of each other, each with a seed of its own.
#[derive(Clone, Copy)]
pub struct Towns {
    pub stored: u64,
    /// The clients see only so many of them.
    pub seen: u64,
    pub clients: usize,
}

impl Towns {
    pub const ONE: Self = Self { stored: 1, seen: 1, clients: crate::town::CLIENTS };

    pub fn frames(self) -> impl Iterator<Item = Frame<Entity>> {
        let mut towns: Vec<_> = (0..self.stored).map(|index| Town::new(SEED + index)).collect();
        std::iter::repeat_with(move || {
            towns.iter_mut().for_each(Town::step);
            let numbered = || (0..).map(|index| index * IDS_A_TOWN).zip(&towns);
            let entities = numbered().flat_map(|(first, town)| {
                town.entities.iter().map(move |(id, entity)| (first + id, *entity))
            });
            let view = |client| {
                let seen = numbered().take(self.seen as usize);
                seen.flat_map(|(first, town)| {
                    town.view(client).map(move |seen| (first + seen.id, seen.priority()))
                })
                .collect()
            };
            Frame { entities: entities.collect(), views: (0..self.clients).map(view).collect() }
        })
    }
}

/// Each body of the recorded match is an entity, and one client sees them all.
pub fn recorded_match() -> impl Iterator<Item = Frame<Body>> {
    crate::inputs::ticks().into_iter().map(|tick| {
        let entities: BTreeMap<_, _> =
            tick.bodies.iter().map(|body| (u64::from(body.id), *body)).collect();
        Frame { views: vec![entities.keys().map(|&id| (id, 1.0)).collect()], entities }
    })
}
