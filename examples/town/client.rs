//! A player who strolls through the town and keeps a copy of what is in sight. It knows nothing of sockets.

use std::collections::BTreeMap;

use manja_wire::replica::{Change, Receiver};
use manja_wire::{Error, ErrorKind, WireFormat};

use crate::protocol::{Entity, Input, Point, TICKS_A_SECOND};

/// In metres a second.
const CAMERA_SPEED: f32 = 8.0;

pub struct Client {
    pub receiver: Receiver<Entity>,
    /// These stand for a game's own objects, which follow the receiver's changes.
    pub sprites: BTreeMap<u64, Entity>,
    pub camera: Point,
    heading: f32,
}

impl Client {
    /// It starts in the middle of the town, and walks along a `heading` in radians.
    pub fn new(heading: f32) -> Self {
        Self { receiver: Receiver::new(), sprites: BTreeMap::new(), camera: Point::MIDDLE, heading }
    }

    pub fn walk(&mut self) -> Result<(), Error> {
        self.camera = self.camera.moved(self.heading, CAMERA_SPEED / TICKS_A_SECOND as f32);
        // Both ends then agree on what is in sight, even at its very edge.
        self.camera.round_to_wire()
    }

    /// The packet to send on every tick, whether or not anything has arrived.
    pub fn input(&self) -> Result<Vec<u8>, Error> {
        Input { ack: self.receiver.ack(), camera: self.camera }.pack_to_vec()
    }

    /// Takes a packet of the server's, and returns whether it was accepted.
    pub fn receive(&mut self, packet: &[u8]) -> Result<bool, Error> {
        match self.receiver.unpack(packet) {
            Ok(_tick) => {}
            Err(error) if is_part_of_life_on_a_network(&error) => return Ok(false),
            Err(error) => return Err(error),
        }
        for change in self.receiver.changes() {
            match change {
                Change::Added(id, entity) | Change::Changed(id, entity) => {
                    self.sprites.insert(id, *entity)
                }
                Change::Removed(id) => self.sprites.remove(&id),
            };
        }
        Ok(true)
    }
}

/// The stream mends itself after these, as long as the client goes on sending acks.
fn is_part_of_life_on_a_network(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Stale | ErrorKind::MissingBaseline | ErrorKind::BadChecksum)
}
