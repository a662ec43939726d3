//! The components that both ends have, and how they are sent.

use bevy_ecs::prelude::*;
use manja_wire::WireFormat;

/// In metres.
#[derive(Component, WireFormat, Clone, Copy, Debug, PartialEq)]
pub struct Position(#[wire(step = 0.1, bits = 16)] pub [f32; 2]);

#[derive(Component, WireFormat, Clone, Copy, Debug, PartialEq)]
pub struct Health(pub u8);

/// What a replica sends of one entity. A component that only some entities have is an `Option`.
#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(pad_to_byte)]
pub struct Replicated {
    pub position: Position,
    pub health: Option<Health>,
}
