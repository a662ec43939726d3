//! Keeps the world, and one sender for each client. It knows nothing of sockets.

use std::collections::BTreeMap;
use std::io;

use manja_wire::WireFormat;
use manja_wire::replica::Sender;

use crate::protocol::{BUDGET, Entity, Input, Point};
use crate::view;
use crate::world::World;

const MOST_PLAYERS: usize = 16;

struct Player {
    sender: Sender<Entity>,
    camera: Point,
}

/// `Address` is whatever the transport tells its clients apart by.
pub struct Server<Address> {
    pub world: World,
    players: BTreeMap<Address, Player>,
}

impl<Address: Ord + Copy> Server<Address> {
    pub fn new(world: World) -> Self {
        Self { world, players: BTreeMap::new() }
    }

    /// Takes a client's packet, and drops anything else.
    pub fn receive(&mut self, packet: &[u8], from: Address) {
        let Ok(Input { ack, camera }) = Input::unpack(packet) else { return };
        if self.players.len() == MOST_PLAYERS && !self.players.contains_key(&from) {
            return;
        }
        let player =
            self.players.entry(from).or_insert_with(|| Player { sender: Sender::new(), camera });
        player.sender.acknowledge(ack);
        player.camera = camera;
    }

    /// Makes one packet for each client, and hands it to `transmit`.
    pub fn send(
        &mut self,
        tick: u32,
        mut transmit: impl FnMut(&[u8], Address) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut buffer = [0; BUDGET];
        for (&address, player) in &mut self.players {
            let view = view::around(player.camera, &self.world.scene);
            let len = player.sender.pack_into(&self.world.store, tick, view, &mut buffer)?;
            transmit(&buffer[..len], address)?;
        }
        Ok(())
    }
}
