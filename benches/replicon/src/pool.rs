//! Bevy entities that are used again, because that keeps their names short on the wire.
//!
//! A despawned entity's index comes back with a generation, which costs a byte in every mention.
//! An idle entity is also hidden from every client already, while a new one is visible to all.

use std::collections::BTreeSet;

use bevy::prelude::*;

/// An entity whose index is below this takes one byte on the wire.
const ONE_BYTE_INDICES: u32 = 64;

pub struct Pool {
    /// The indices of idle entities, which all keep their first generation.
    idle: BTreeSet<u32>,
}

impl Pool {
    /// Call this before adding plugins, whose resources and observers would take the short names.
    pub fn reserve_short_names(world: &mut World) -> Self {
        let indices = std::iter::repeat_with(|| world.spawn_empty().id().index_u32());
        Self { idle: indices.take_while(|&index| index < ONE_BYTE_INDICES).collect() }
    }

    pub fn idle(&self) -> impl Iterator<Item = Entity> {
        self.idle.iter().copied().map(first_generation)
    }

    /// Gives the idle entity with the shortest name.
    pub fn take(&mut self) -> Option<Entity> {
        self.idle.pop_first().map(first_generation)
    }

    /// No client may see the entity, and the server must send a tick before it is taken again.
    pub fn put_back(&mut self, world: &mut World, entity: Entity) {
        world.entity_mut(entity).clear();
        self.idle.insert(entity.index_u32());
    }
}

fn first_generation(index: u32) -> Entity {
    Entity::from_raw_u32(index).expect("the index came from an entity")
}
