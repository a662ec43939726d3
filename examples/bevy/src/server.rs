//! Keeps a `Store` in step with the server's world, and makes each client's packets.

use bevy_ecs::prelude::*;
use manja_wire::replica::{Sender, Store};

use crate::protocol::{Health, Position, Replicated};

/// How far a client sees, in metres.
pub const SIGHT: f32 = 150.0;

#[derive(Resource, Default)]
pub struct Entities(Store<Replicated>);

#[derive(Resource, Default)]
pub struct Tick(pub u32);

/// A connection. `packet` is what to send it on this tick.
#[derive(Component)]
pub struct Client {
    pub sender: Sender<Replicated>,
    pub eye: Position,
    pub packet: Vec<u8>,
}

/// Indexes lie close together, and so cost fewer bytes than `to_bits`. Bevy uses one again after a despawn, and
/// clients then see a new entity, since the id has left the store in between.
pub fn id_of(entity: Entity) -> u64 {
    entity.index_u32().into()
}

/// Packs only the entities that Bevy knows to have changed.
pub fn feed_store(
    mut store: ResMut<Entities>,
    all: Query<(Entity, Ref<Position>, Option<Ref<Health>>)>,
    mut despawned: RemovedComponents<Position>,
    mut lost_health: RemovedComponents<Health>,
) -> Result {
    // These come first, in case a new entity has taken the index of one.
    for entity in despawned.read() {
        store.0.remove(id_of(entity));
    }
    let changed = all.iter().filter(|(_, position, health)| {
        position.is_changed() || health.as_ref().is_some_and(Ref::is_changed)
    });
    // Losing a component changes none of the others, so those entities are looked up.
    for (entity, position, health) in
        changed.chain(lost_health.read().filter_map(|entity| all.get(entity).ok()))
    {
        store.0.set(
            id_of(entity),
            &Replicated { position: *position, health: health.as_deref().copied() },
        )?;
    }
    Ok(())
}

/// Each client sees what is within sight, and nearer entities go first.
pub fn make_packets(
    store: Res<Entities>,
    tick: Res<Tick>,
    positions: Query<(Entity, &Position)>,
    mut clients: Query<&mut Client>,
) -> Result {
    for mut client in &mut clients {
        let Client { sender, eye, packet } = &mut *client;
        let view = positions.iter().filter_map(|(entity, position)| {
            let distance = distance(*eye, *position);
            (distance < SIGHT).then(|| (id_of(entity), 1.0 / (distance + 10.0)))
        });
        let mut buffer = [0; 1200];
        let len = sender.pack_into(&store.0, tick.0, view, &mut buffer)?;
        *packet = buffer[..len].to_vec();
    }
    Ok(())
}

pub fn distance(Position([x, y]): Position, Position([other_x, other_y]): Position) -> f32 {
    (x - other_x).hypot(y - other_y)
}
