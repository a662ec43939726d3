//! Compares what receivers hold with the world.

use std::collections::HashMap;
use std::fmt::Debug;

use manja_wire::WireFormat;
use manja_wire::replica::Receiver;

use super::scenes::Frame;

/// The world as a plain pack and unpack gives it in one tick.
pub struct Truth<T> {
    now: HashMap<u64, T>,
    tick: u32,
}

impl<T: WireFormat + Debug + PartialEq> Truth<T> {
    pub fn of(frame: &Frame<T>, tick: u32) -> Self {
        let plainly = |entity: &T| T::unpack(&entity.pack_to_vec().unwrap()).unwrap();
        Self {
            now: frame.entities.iter().map(|(&id, entity)| (id, plainly(entity))).collect(),
            tick,
        }
    }

    /// Asserts that an entity which came in this tick's packet is right.
    pub fn is_current(&self, receiver: &Receiver<T>, id: u64) -> bool {
        let is_current = receiver.get(id) == self.now.get(&id);
        assert!(
            is_current || receiver.tick_of(id) != Some(self.tick),
            "entity {id} has a wrong value"
        );
        is_current
    }

    /// Whether it holds exactly the view, as it is now.
    pub fn is_held_by(&self, receiver: &Receiver<T>, view: &[(u64, f32)]) -> bool {
        receiver.len() == view.len() && view.iter().all(|&(id, _)| self.is_current(receiver, id))
    }
}
