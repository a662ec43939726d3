//! Checks clients against what a plain pack and unpack gave on the server. A game needs none of this.

use std::collections::BTreeMap;

use manja_wire::{Error, WireFormat};

use crate::client::Client;
use crate::protocol::Entity;
use crate::scene::Scene;
use crate::view;

#[derive(Default)]
pub struct Audit {
    /// For each tick from 0 on, every entity as a client should see it.
    ticks: Vec<BTreeMap<u64, Entity>>,
    pub values_checked: usize,
}

impl Audit {
    /// Call it once on every tick.
    pub fn record(&mut self, scene: &Scene) -> Result<(), Error> {
        let (mut entities, mut buffer) = (Vec::new(), [0; Entity::MAX_SIZE]);
        for (id, entity) in scene.entities() {
            let len = entity.pack_into(&mut buffer)?;
            entities.push((id, Entity::unpack(&buffer[..len])?));
        }
        self.ticks.push(entities.into_iter().collect());
        Ok(())
    }

    /// Checks all that a client holds, and not only what its last packet has changed.
    pub fn check(&mut self, client: &Client) -> Result<(), String> {
        for (id, held) in client.receiver.iter() {
            let tick =
                client.receiver.tick_of(id).ok_or_else(|| format!("entity {id} has no tick"))?;
            let expected = self.ticks.get(tick as usize).and_then(|entities| entities.get(&id));
            if expected != Some(held) {
                return Err(format!(
                    "entity {id} is {held:?}, but at tick {tick} the server had {expected:?}"
                ));
            }
            self.values_checked += 1;
        }
        if !client.receiver.iter().eq(client.sprites.iter().map(|(&id, sprite)| (id, sprite))) {
            return Err("the changes do not add up to what the receiver holds".into());
        }
        Ok(())
    }

    /// Whether the client holds the value that this entity has on the newest tick.
    pub fn is_current(&self, client: &Client, id: u64) -> bool {
        let newest = self.ticks.last().and_then(|entities| entities.get(&id));
        newest.is_some() && client.receiver.get(id) == newest
    }

    /// Whether the client holds exactly its view, and all of it is current.
    pub fn has_caught_up(&self, client: &Client, scene: &Scene) -> bool {
        let in_view = || view::around(client.camera, scene).map(|(id, _priority)| id);
        in_view().count() == client.receiver.len()
            && in_view().all(|id| self.is_current(client, id))
    }
}
