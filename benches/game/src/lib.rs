//! The types that every contender packs. They have a crate of their own, as in a real game.

use manja_wire::WireFormat;

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(size = 8)]
pub struct Kite {
    #[wire(range = 0..=15, bits = 8)]
    pub id: u8,
    #[wire(step = 0.1, bits = 16)]
    pub x: f32,
    #[wire(step = 0.1, bits = 16)]
    pub y: f32,
    #[wire(angle = degrees, bits = 8)]
    pub heading: f32,
    pub tension: u8,
    pub flags: KiteFlags,
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(flags, size = 1)]
pub struct KiteFlags {
    #[wire(bit = 0)]
    pub pulling: bool,
    #[wire(bit = 1)]
    pub cut: bool,
    #[wire(bit = 2)]
    pub boosting: bool,
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(magic = b"MA", size = 10)]
pub struct Header {
    pub sequence: u16,
    pub ack: u16,
    pub ack_bits: u32,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(max_size = 139)]
pub struct Snapshot {
    pub header: Header,
    #[wire(max_len = 16)]
    pub kites: Vec<Kite>,
}

/// The same bytes, with no heap.
#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(max_size = 139)]
pub struct InlineSnapshot {
    pub header: Header,
    pub kites: arrayvec::ArrayVec<Kite, 16>,
}

#[derive(WireFormat, Clone, Copy, Debug, Default, PartialEq)]
#[wire(bits = 49)]
pub struct Record {
    #[wire(bits = 4)]
    pub id: u8,
    #[wire(bits = 13)]
    pub x: u16,
    #[wire(bits = 13)]
    pub y: u16,
    pub heading: u8,
    pub tension: u8,
    pub pulling: bool,
    pub cut: bool,
    pub boosting: bool,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(size = 98)]
pub struct Records(pub [Record; 16]);

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(bits = 117)]
pub struct Body {
    #[wire(key, bits = 4)]
    pub id: u8,
    #[wire(range = -63..=63, step = 1 / 512)]
    pub position: [f32; 3],
    #[wire(quaternion = 9)]
    pub rotation: [f32; 4],
    #[wire(range = -63..=63, step = 1 / 32)]
    pub velocity: [f32; 3],
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(bit_packed)]
pub struct Tick {
    #[wire(max_len = 16, len_bits = 5)]
    pub bodies: Vec<Body>,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
pub struct Crowd(#[wire(max_len = 1000)] pub Vec<Kite>);

/// A [`Body`] with 20 more fields.
#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(bits = 437)]
pub struct LadenBody {
    #[wire(key, bits = 4)]
    pub id: u8,
    #[wire(range = -63..=63, step = 1 / 512)]
    pub position: [f32; 3],
    #[wire(quaternion = 9)]
    pub rotation: [f32; 4],
    #[wire(range = -63..=63, step = 1 / 32)]
    pub velocity: [f32; 3],
    pub stats: [i16; 20],
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(bit_packed)]
pub struct LadenTick {
    #[wire(max_len = 16, len_bits = 5)]
    pub bodies: Vec<LadenBody>,
}

/// A [`Body`] with room for more ids.
#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(bits = 127)]
pub struct WideBody {
    #[wire(key, bits = 14)]
    pub id: u16,
    #[wire(range = -63..=63, step = 1 / 512)]
    pub position: [f32; 3],
    #[wire(quaternion = 9)]
    pub rotation: [f32; 4],
    #[wire(range = -63..=63, step = 1 / 32)]
    pub velocity: [f32; 3],
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(bit_packed)]
pub struct WideTick {
    #[wire(max_len = 16_383, len_bits = 14)]
    pub bodies: Vec<WideBody>,
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(size = 5)]
pub struct Input {
    pub tick: u16,
    #[wire(range = -1..=1, bits = 8)]
    pub steer: f32,
    pub buttons: KiteFlags,
    pub throttle: u8,
}

/// An [`Input`] that may gain fields.
#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(extensible = 24)]
pub struct LiveInput {
    pub tick: u16,
    #[wire(range = -1..=1, bits = 8)]
    pub steer: f32,
    pub buttons: KiteFlags,
    #[wire(default = 100)]
    pub throttle: u8,
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
pub struct Position(#[wire(range = -511..=511, step = 1 / 64, clamp)] pub [f32; 3]);

/// What stands or moves in the town.
#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(tag_bits = 2, bit_packed)]
pub enum Entity {
    #[wire(tag = 0)]
    Body {
        position: Position,
        #[wire(quaternion = 9)]
        rotation: [f32; 4],
        #[wire(range = -63..=63, step = 1 / 32)]
        velocity: [f32; 3],
        #[wire(range = 0..=100)]
        health: u8,
        #[wire(bits = 5)]
        weapon: u8,
    },
    #[wire(tag = 1)]
    Shot {
        position: Position,
        #[wire(unit_vector = 10)]
        direction: [f32; 3],
        #[wire(bits = 7)]
        owner: u8,
    },
    #[wire(tag = 2)]
    Loot {
        position: Position,
        item: u8,
        #[wire(bits = 6)]
        count: u8,
    },
    #[wire(tag = 3)]
    Door {
        position: Position,
        #[wire(bits = 4)]
        opening: u8,
    },
}

impl Entity {
    pub fn position(&self) -> [f32; 3] {
        match self {
            Self::Body { position, .. }
            | Self::Shot { position, .. }
            | Self::Loot { position, .. }
            | Self::Door { position, .. } => position.0,
        }
    }
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(bit_packed)]
pub struct Seen {
    #[wire(key)]
    pub id: u16,
    pub entity: Entity,
}

/// All that one client sees of the town.
#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(bit_packed)]
pub struct View(#[wire(max_len = 4000)] pub Vec<Seen>);
