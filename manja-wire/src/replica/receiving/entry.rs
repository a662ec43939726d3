//! What only a receiver keeps of an entity.

use crate::replica::archive::Archive;
use crate::replica::roster::{Entry, Own};

#[derive(Clone, Copy, Default)]
pub(super) struct Holding {
    /// Where its value is. There is none while the entity is removed, but may still be built on.
    pub(super) slot: Option<u32>,
    /// It is from an earlier epoch, and no packet of this one has spoken of it.
    pub(super) is_unconfirmed: bool,
    /// False if its baseline has no cells, which spares most entities a look at the archive.
    pub(super) may_be_lively: bool,
}

impl Own for Holding {
    const COMPACTING_PERIOD: u32 = 64;
    const PRUNING_PERIOD: u32 = 16;

    fn least_room(live: usize, packet: usize) -> usize {
        live + (20 * packet).min(4 * live + 2 * packet)
    }

    /// A client has one receiver, so time matters more.
    fn ample_room(live: usize, packet: usize) -> usize {
        live + (64 * packet).min(12 * live + 2 * packet) + 32
    }

    fn is_spent(entry: &Entry<Self>, archive: &Archive) -> bool {
        entry.own.slot.is_none() && !entry.latest.is_some_and(|latest| archive.is_pending(latest))
    }
}
