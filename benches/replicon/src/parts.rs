//! The town's entities, cut into components that keep the steps of [`game::Entity`].
//!
//! A component is sent whole, behind a byte that names it, and the server visits each one for each
//! client. So an entity has two at most: what changes in every tick, and what does not.

use bevy::ecs::change_detection::DetectChangesMut;
use bevy::prelude::{Component, EntityRef, EntityWorldMut};
use game::{Entity, Position};
use manja_wire::WireFormat;

/// A value of fixed size, whose bytes are an array.
pub trait Part: WireFormat<Bytes: PartialEq + for<'a> TryFrom<&'a [u8]>> + 'static {}

impl<T: WireFormat<Bytes: PartialEq + for<'a> TryFrom<&'a [u8]>> + 'static> Part for T {}

/// A part is kept packed, so that a change too small to reach the wire is no change.
#[derive(Component)]
pub struct Packed<T: Part>(pub T::Bytes);

impl<T: Part> PartialEq for Packed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

#[derive(WireFormat)]
#[wire(bits = 120)]
pub struct BodyMotion {
    position: Position,
    #[wire(quaternion = 9)]
    rotation: [f32; 4],
    #[wire(range = -63..=63, step = 1 / 32)]
    velocity: [f32; 3],
    /// Health travels free here, in the seven bits that would pad the last byte.
    #[wire(range = 0..=100)]
    health: u8,
}

#[derive(WireFormat)]
#[wire(bits = 5)]
pub struct BodyGear {
    #[wire(bits = 5)]
    weapon: u8,
}

#[derive(WireFormat)]
#[wire(bits = 48)]
pub struct ShotMotion {
    position: Position,
}

#[derive(WireFormat)]
#[wire(bits = 27)]
pub struct ShotLaunch {
    #[wire(unit_vector = 10)]
    direction: [f32; 3],
    #[wire(bits = 7)]
    owner: u8,
}

#[derive(WireFormat)]
#[wire(bits = 62)]
pub struct Loot {
    position: Position,
    item: u8,
    #[wire(bits = 6)]
    count: u8,
}

/// Doors come into sight far more often than they swing, so one component is cheaper than two.
#[derive(WireFormat)]
#[wire(bits = 52)]
pub struct Door {
    position: Position,
    #[wire(bits = 4)]
    opening: u8,
}

/// Touches only the components whose bytes change.
pub fn write(target: &mut EntityWorldMut, entity: &Entity) {
    match *entity {
        Entity::Body { position, rotation, velocity, health, weapon } => {
            write_part(target, BodyMotion { position, rotation, velocity, health });
            write_part(target, BodyGear { weapon });
        }
        Entity::Shot { position, direction, owner } => {
            write_part(target, ShotMotion { position });
            write_part(target, ShotLaunch { direction, owner });
        }
        Entity::Loot { position, item, count } => {
            write_part(target, Loot { position, item, count });
        }
        Entity::Door { position, opening } => write_part(target, Door { position, opening }),
    }
}

fn write_part<T: Part>(target: &mut EntityWorldMut, part: T) {
    let packed = Packed::<T>(part.pack().expect("the town's values are in range"));
    if let Some(mut held) = target.get_mut::<Packed<T>>() {
        held.set_if_neq(packed);
    } else {
        target.insert(packed);
    }
}

/// Gives `None` if a component is missing.
pub fn read(source: EntityRef) -> Option<Entity> {
    if let Some(BodyMotion { position, rotation, velocity, health }) = read_part(source) {
        let BodyGear { weapon } = read_part(source)?;
        Some(Entity::Body { position, rotation, velocity, health, weapon })
    } else if let Some(ShotMotion { position }) = read_part(source) {
        let ShotLaunch { direction, owner } = read_part(source)?;
        Some(Entity::Shot { position, direction, owner })
    } else if let Some(Loot { position, item, count }) = read_part(source) {
        Some(Entity::Loot { position, item, count })
    } else {
        let Door { position, opening } = read_part(source)?;
        Some(Entity::Door { position, opening })
    }
}

fn read_part<T: Part>(source: EntityRef) -> Option<T> {
    let Packed(bytes) = source.get::<Packed<T>>()?;
    Some(T::unpack(bytes.as_ref()).expect("the server packed these bytes"))
}
