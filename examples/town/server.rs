//! Keeps one store for the town and one sender for each client. It knows nothing of sockets.

use std::collections::BTreeMap;
use std::io;

use manja_wire::replica::{Sender, Store};
use manja_wire::{Error, WireFormat};

use crate::protocol::{BUDGET, Entity, Input, Point};
use crate::scene::Scene;
use crate::view;

const MOST_PLAYERS: usize = 16;

struct Player {
    sender: Sender<Entity>,
    camera: Point,
}

/// `Address` is whatever the transport tells its clients apart by.
pub struct Server<Address> {
    pub scene: Scene,
    store: Store<Entity>,
    players: BTreeMap<Address, Player>,
}

impl<Address: Ord + Copy> Server<Address> {
    pub fn new(scene: Scene) -> Result<Self, Error> {
        let mut server = Self { scene, store: Store::new(), players: BTreeMap::new() };
        server.fill_store()?;
        Ok(server)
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

    /// Plays one tick of the scene.
    pub fn step(&mut self) -> Result<(), Error> {
        for id in self.scene.step() {
            self.store.remove(id);
        }
        self.fill_store()
    }

    /// The store finds out what has changed, so the scene need not keep track of that.
    fn fill_store(&mut self) -> Result<(), Error> {
        self.scene.entities().try_for_each(|(id, entity)| self.store.set(id, entity))
    }

    /// Makes one packet for each client, and hands it to `transmit`.
    pub fn send(
        &mut self,
        tick: u32,
        mut transmit: impl FnMut(&[u8], Address) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut buffer = [0; BUDGET];
        for (&address, player) in &mut self.players {
            let view = view::around(player.camera, &self.scene);
            let len = player.sender.pack_into(&self.store, tick, view, &mut buffer)?;
            transmit(&buffer[..len], address)?;
        }
        Ok(())
    }
}
