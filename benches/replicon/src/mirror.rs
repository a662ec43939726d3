//! Keeps the server's Bevy world equal to the town.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use manja_wire_benches::town::Town;

use crate::activity::Activity;
use crate::parts;
use crate::pool::Pool;
use crate::sight::{Sight, View};

pub struct Mirror {
    twins: HashMap<u64, Twin>,
    pool: Pool,
    sight: Sight,
    tick: usize,
}

/// The Bevy entity that stands for one of the town's.
struct Twin {
    entity: Entity,
    value: game::Entity,
    last_tick_in_town: usize,
    activity: Activity,
}

impl Mirror {
    pub fn new(world: &mut World, pool: Pool, sight: Sight) -> Self {
        pool.idle().for_each(|entity| sight.hide_from_all(world, entity));
        Self { twins: HashMap::new(), pool, sight, tick: 0 }
    }

    pub fn update(&mut self, world: &mut World, town: &Town, views: &[View]) {
        self.tick += 1;
        self.write_values(world, town);
        self.update_sight(world, views);
        self.retire_or_mark(world);
    }

    pub fn entity(&self, id: u64) -> Entity {
        self.twins[&id].entity
    }

    fn write_values(&mut self, world: &mut World, town: &Town) {
        for (&id, value) in &town.entities {
            let Some(twin) = self.twins.get_mut(&id) else {
                self.add_twin(world, id, value);
                continue;
            };
            twin.last_tick_in_town = self.tick;
            if twin.value != *value {
                twin.value = *value;
                twin.activity.note_change(self.tick);
                parts::write(&mut world.entity_mut(twin.entity), value);
            }
        }
    }

    fn add_twin(&mut self, world: &mut World, id: u64, value: &game::Entity) {
        let entity = self.pool.take().unwrap_or_else(|| {
            let entity = world.spawn_empty().id();
            self.sight.hide_from_all(world, entity);
            entity
        });
        parts::write(&mut world.entity_mut(entity), value);
        let twin = Twin {
            entity,
            value: *value,
            last_tick_in_town: self.tick,
            activity: Activity::default(),
        };
        self.twins.insert(id, twin);
    }

    fn update_sight(&mut self, world: &mut World, views: &[View]) {
        self.sight.update(world, views, |id, visible| {
            let twin = self.twins.get_mut(&id).expect("twins retire after they leave all views");
            if visible {
                twin.activity.note_entry();
            }
            twin.entity
        });
    }

    fn retire_or_mark(&mut self, world: &mut World) {
        self.twins.retain(|_, twin| {
            let is_in_town = twin.last_tick_in_town == self.tick;
            if is_in_town {
                twin.activity.update_marks(world, twin.entity, self.tick);
            } else {
                self.pool.put_back(world, twin.entity);
            }
            is_in_town
        });
    }
}
