//! Everything that crosses the network.
//!
//! The server's datagram is one replica packet of `Entity`, with nothing around it. The client's is an `Input`.

use manja_wire::{WireFormat, replica};

pub const TICKS_A_SECOND: u32 = 30;
/// The most bytes in a packet from the server.
pub const BUDGET: usize = 1200;

static_assertions::const_assert!(replica::Sender::<Entity>::MIN_BUFFER <= BUDGET);

/// A place, in metres from the middle of the town.
#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(size = 4)]
pub struct Point {
    #[wire(signed, step = 1 / 128, bits = 16)]
    pub x: f32,
    #[wire(signed, step = 1 / 128, bits = 16)]
    pub y: f32,
}

impl Point {
    pub const MIDDLE: Self = Self { x: 0.0, y: 0.0 };

    pub fn distance_to(self, other: Self) -> f32 {
        (self.x - other.x).hypot(self.y - other.y)
    }

    /// The place that lies `metres` away along a `heading` in radians.
    pub fn moved(self, heading: f32, metres: f32) -> Self {
        let (sin, cos) = heading.sin_cos();
        Self { x: self.x + metres * cos, y: self.y + metres * sin }
    }
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(tag_bits = 2, pad_to_byte)]
pub enum Entity {
    #[wire(tag = 0)]
    Body {
        position: Point,
        #[wire(angle = radians, bits = 10)]
        heading: f32,
        #[wire(range = 0..=100)]
        health: u8,
    },
    #[wire(tag = 1)]
    Shot {
        position: Point,
        #[wire(angle = radians, bits = 10)]
        heading: f32,
    },
    #[wire(tag = 2)]
    Loot { position: Point, coins: u8 },
    #[wire(tag = 3)]
    Door { position: Point, is_open: bool },
}

impl Entity {
    pub fn position(&self) -> Point {
        match *self {
            Self::Body { position, .. }
            | Self::Shot { position, .. }
            | Self::Loot { position, .. }
            | Self::Door { position, .. } => position,
        }
    }
}

/// What a client sends on every tick. Its first one also joins the town.
#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
#[wire(magic = b"TOWN")]
pub struct Input {
    pub ack: replica::Ack,
    /// The client is sent what lies around this place.
    pub camera: Point,
}
