//! The scene, and the one store from which every client's packets are made.

use manja_wire::Error;
use manja_wire::replica::Store;

use crate::protocol::Entity;
use crate::scene::Scene;

pub struct World {
    pub scene: Scene,
    pub store: Store<Entity>,
}

impl World {
    pub fn new(scene: Scene) -> Result<Self, Error> {
        let mut world = Self { scene, store: Store::new() };
        world.fill_store()?;
        Ok(world)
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
}
