//! Something to replicate: birds that fly, are hurt, and give way to new ones, among trees that stand still.

use bevy_ecs::prelude::*;

use crate::protocol::{Health, Position};
use crate::server::Tick;

/// The side of the square field, in metres.
const SIDE: f32 = 400.0;

/// In metres a tick. Only the server has it.
#[derive(Component)]
pub struct Velocity([f32; 2]);

/// Spreads numbers evenly over the field.
fn place(number: u32) -> Position {
    Position([0.754_877_7, 0.569_840_3].map(|stride| (number as f32 * stride).fract() * SIDE))
}

fn bird(number: u32) -> (Position, Velocity, Health) {
    let (sin, cos) = (number as f32).sin_cos();
    (place(number), Velocity([cos / 2.0, sin / 2.0]), Health(40 + (number % 200) as u8))
}

pub fn populate(world: &mut World) {
    world.spawn_batch((0..200).map(bird));
    world.spawn_batch((200..2000).map(|number| (place(number), Health(100))));
}

pub fn fly(
    mut commands: Commands,
    tick: Res<Tick>,
    mut birds: Query<(Entity, &Velocity, &mut Position, &mut Health)>,
) {
    for (entity, velocity, mut position, mut health) in &mut birds {
        position.0 = [0, 1].map(|axis| (position.0[axis] + velocity.0[axis]).rem_euclid(SIDE));
        health.0 -= 1;
        if health.0 == 0 {
            commands.entity(entity).despawn();
            commands.spawn(bird(tick.0 + entity.index_u32()));
        }
    }
}

/// One tree on each tick loses its `Health`, and stays where it is.
pub fn petrify(mut commands: Commands, trees: Query<Entity, (With<Health>, Without<Velocity>)>) {
    if let Some(tree) = trees.iter().next() {
        commands.entity(tree).remove::<Health>();
    }
}
