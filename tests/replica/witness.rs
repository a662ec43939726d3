//! A client that checks every packet against what the store held when it was made.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use manja_wire::WireFormat;
use manja_wire::replica::Change;

use crate::both::Both;

/// An entity as the store has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Truth {
    /// What its value packs to after a plain pack and unpack.
    pub plain: Rc<[u8]>,
    /// How often its id has been removed from the store.
    pub life: u32,
}

pub type Truths = BTreeMap<u64, Truth>;

/// For each tick, its place in time and what the store held.
pub type History = HashMap<u32, (usize, Truths)>;

pub struct Witness<T> {
    pub both: Both<T>,
    /// What applying the changes gives. Each life is the one that was added.
    pub replayed: Truths,
    /// The latest place in time from which each id has had a value.
    newest: BTreeMap<u64, usize>,
}

impl<T: WireFormat> Witness<T> {
    pub fn new() -> Self {
        Self { both: Both::new(), replayed: Truths::new(), newest: BTreeMap::new() }
    }

    /// Returns whether the packet, which was made at `tick`, is accepted.
    pub fn take(&mut self, packet: &[u8], tick: u32, history: &History) -> bool {
        let Ok(received_tick) = self.both.unpack(packet) else { return false };
        assert_eq!(received_tick, tick);
        self.replay(&history[&tick].1);

        let receiver = &self.both.receiver;
        assert_eq!(receiver.len(), self.replayed.len());
        for (id, value) in receiver.iter() {
            let (place, truths) = &history[&receiver.tick_of(id).unwrap()];
            assert_eq!(value.pack_to_vec().unwrap(), *truths[&id].plain, "entity {id} is wrong");
            assert_eq!(self.replayed[&id], truths[&id], "the changes of entity {id} are wrong");
            let before = self.newest.insert(id, *place);
            assert!(before <= Some(*place), "entity {id} has gone back in time");
        }
        true
    }

    fn replay(&mut self, truths: &Truths) {
        let plain = |value: &T| value.pack_to_vec().unwrap().into();
        for change in self.both.receiver.changes() {
            match change {
                Change::Added(id, value) => {
                    let added = Truth { plain: plain(value), life: truths[&id].life };
                    assert_eq!(self.replayed.insert(id, added), None);
                }
                Change::Changed(id, value) => {
                    self.replayed.get_mut(&id).unwrap().plain = plain(value);
                }
                Change::Removed(id) => assert!(self.replayed.remove(&id).is_some()),
            }
        }
    }
}
