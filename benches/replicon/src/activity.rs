//! Keeps bevy_replicon from visiting what has nothing to send.
//!
//! In every tick it visits each component of each `Replicated` entity for each client, changed or
//! not. Without that mark replication pauses and clients keep the entity, so resting entities sleep.

use bevy::prelude::*;
use bevy_replicon::prelude::Replicated;

/// A change travels unreliably, and is repeated only while its entity is awake.
const TICKS_AWAKE_AFTER_CHANGE: usize = 30;

/// Marks an entity that enters a view in this tick. Parts that never change are visited only then.
#[derive(Component)]
pub struct Entering;

#[derive(Default)]
pub struct Activity {
    first_tick_asleep: usize,
    enters_a_view: bool,
    marks: Marks,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Marks {
    #[default]
    Asleep,
    Awake,
    Entering,
}

impl Activity {
    pub fn note_change(&mut self, tick: usize) {
        self.first_tick_asleep = tick + TICKS_AWAKE_AFTER_CHANGE;
    }

    /// This wakes the entity for one tick, which is enough because it is then sent reliably.
    pub fn note_entry(&mut self) {
        self.enters_a_view = true;
    }

    pub fn update_marks(&mut self, world: &mut World, entity: Entity, tick: usize) {
        let marks = if std::mem::take(&mut self.enters_a_view) {
            Marks::Entering
        } else if tick < self.first_tick_asleep {
            Marks::Awake
        } else {
            Marks::Asleep
        };
        if marks == self.marks {
            return;
        }
        self.marks = marks;
        let mut entity = world.entity_mut(entity);
        match marks {
            Marks::Asleep => entity.remove::<(Replicated, Entering)>(),
            Marks::Awake => entity.insert(Replicated).remove::<Entering>(),
            Marks::Entering => entity.insert((Replicated, Entering)),
        };
    }
}
