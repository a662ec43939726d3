//! Applies a `Receiver`'s changes to the client's world.

use std::collections::HashMap;

use bevy_ecs::prelude::*;
use manja_wire::replica::{Change, Receiver};

use crate::protocol::{Health, Replicated};

#[derive(Resource, Default)]
pub struct Connection {
    pub receiver: Receiver<Replicated>,
    /// The packets that have arrived since the last tick.
    pub inbox: Vec<Vec<u8>>,
    /// The local entity for each of the server's ids.
    pub entities: HashMap<u64, Entity>,
}

pub fn apply_packets(mut commands: Commands, mut connection: ResMut<Connection>) {
    let Connection { receiver, inbox, entities } = &mut *connection;
    for packet in inbox.drain(..) {
        // A refused packet is late or damaged, and a later one makes up for it.
        if receiver.unpack(&packet).is_err() {
            continue;
        }
        for change in receiver.changes() {
            match change {
                Change::Added(id, sent) | Change::Changed(id, sent) => {
                    let local = *entities.entry(id).or_insert_with(|| commands.spawn_empty().id());
                    let mut local = commands.entity(local);
                    match sent.health {
                        Some(health) => local.insert((sent.position, health)),
                        None => local.insert(sent.position).remove::<Health>(),
                    };
                }
                Change::Removed(id) => {
                    if let Some(local) = entities.remove(&id) {
                        commands.entity(local).despawn();
                    }
                }
            }
        }
    }
}
