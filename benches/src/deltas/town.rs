//! The town as delta streams: one keyed list for each client.

use std::ops::Range;

use game::{Entity, Seen, View};

use super::{Link, Stream};
use crate::town::{CLIENTS, Sighting, Town};

pub const NAME: &str = "the town, a tick of 64 clients";
pub const SEED: u64 = 1;
/// The ticks whose bytes count. Before them the clients are still joining.
pub const PLAYED_TICKS: Range<usize> = 30..600;
/// The ticks whose instructions count.
pub const COUNTED_TICKS: Range<usize> = 30..60;

fn seen(id: u64, entity: &Entity) -> Seen {
    Seen { id: id.try_into().expect("the town's ids stay small"), entity: *entity }
}

fn towns(ticks: usize) -> Vec<Town> {
    let mut town = Town::new(SEED);
    let step = |_| {
        town.step();
        town.clone()
    };
    (0..ticks).map(step).collect()
}

/// Each client's stream, with its list in order of id.
pub fn streams(ticks: usize) -> impl Iterator<Item = Stream<View>> {
    arranged_streams(ticks, |_| {})
}

/// The same with the nearest entities first.
pub fn streams_by_distance(ticks: usize) -> impl Iterator<Item = Stream<View>> {
    arranged_streams(ticks, |view| view.sort_by(|a, b| a.distance.total_cmp(&b.distance)))
}

fn arranged_streams(
    ticks: usize,
    arrange: fn(&mut [Sighting<'_>]),
) -> impl Iterator<Item = Stream<View>> {
    let towns = towns(ticks);
    (0..CLIENTS).map(move |client| {
        let view = |town: &Town| {
            let mut view: Vec<_> = town.view(client).collect();
            arrange(&mut view);
            View(view.iter().map(|sighting| seen(sighting.id, sighting.entity)).collect())
        };
        Stream::record(towns.iter().map(view).collect(), Link::in_town(client))
    })
}

/// The packets before anything happens in [`Churn::views`].
pub const CALM: usize = 12;

/// What happens to one of 1,000 resting entities in each packet.
#[derive(Clone, Copy)]
pub enum Churn {
    Joins,
    Leaves,
    StartsToMove,
}

impl Churn {
    pub const ALL: [Self; 3] = [Self::Joins, Self::Leaves, Self::StartsToMove];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Joins => "1,000 entities, one joins",
            Self::Leaves => "1,000 entities, one leaves",
            Self::StartsToMove => "1,000 entities, one starts to move",
        }
    }

    /// The list holds the town's first 1,000 entities. Ten changes fall all along it.
    pub fn views(self) -> Vec<View> {
        let town = Town::new(SEED);
        let mut entities = town.entities.iter().map(|(&id, entity)| seen(id, entity));
        let mut list: Vec<_> = entities.by_ref().take(1000).collect();
        let mut views = vec![View(list.clone()); CALM];
        for (at, newcomer) in (49..990).step_by(100).zip(entities) {
            match self {
                Self::Joins => list.insert(at, newcomer),
                Self::Leaves => drop(list.remove(at)),
                Self::StartsToMove => {
                    let (Entity::Body { position, .. }
                    | Entity::Shot { position, .. }
                    | Entity::Loot { position, .. }
                    | Entity::Door { position, .. }) = &mut list[at].entity;
                    position.0 = position.0.map(|coordinate| coordinate + 0.5);
                }
            }
            views.push(View(list.clone()));
        }
        views
    }
}
