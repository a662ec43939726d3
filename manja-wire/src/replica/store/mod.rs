//! The server's world, packed once for all its clients.

mod id_map;

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use crate::bits::{Outcome, Stop, write_counting_bits};
use crate::delta::model::{Image, LARGEST, strong_hash};
use crate::error::{Error, ReplicaFault};
use crate::form::Bare;
use crate::layout::Layout;
use crate::{WireFormat, check, passes};
use id_map::IdMap;

/// Every slot has room for this many bytes, or for any value, so that entities can take each other's slots.
const SLOT_BYTES: usize = 64;

/// The entities of a world, by id, as their packed bytes.
///
/// A server has one, and every [`Sender`](super::Sender) reads it. Ids are any `u64`, such as an ECS's own;
/// those that lie close together cost fewer bytes.
pub struct Store<T> {
    pub(super) shelf: Shelf,
    /// The value in hand.
    packed: Vec<u8>,
    of: PhantomData<fn(&T)>,
}

/// All that does not depend on the type.
#[derive(Clone, Default)]
pub(super) struct Shelf {
    slots: Vec<Slot>,
    free: Vec<u32>,
    by_id: IdMap,
    /// How many times an entity has been added or has changed.
    events: u64,
}

#[derive(Clone, Default)]
pub(super) struct Slot {
    /// `None` if the slot is free.
    id: Option<u64>,
    /// Tells this entity from an earlier one with its id.
    pub(super) birth: u32,
    /// Changes whenever the slot does. It holds a hash of the id and the value, so that it also tells two stores apart.
    pub(super) stamp: u64,
    /// The value's length, without the filling of its last byte.
    pub(super) bits: u32,
    pub(super) image: Image,
}

impl<T: WireFormat> Store<T> {
    const LAYOUT: &'static Layout = check::streamable(T::LAYOUT);

    /// An empty store.
    ///
    /// It fails the build if `T` holds a `with` field whose length varies.
    #[must_use]
    pub fn new() -> Self {
        let _ = Self::LAYOUT;
        Self { shelf: Shelf::default(), packed: Vec::new(), of: PhantomData }
    }

    /// Adds an entity, or gives it a new value. One that packs to the same bytes as before is no change.
    ///
    /// # Errors
    /// What a plain [`pack`](WireFormat::pack) refuses. The entity then keeps its old value.
    pub fn set(&mut self, id: u64, entity: &T) -> Result<(), Error> {
        let bits = match self.pack(entity) {
            Ok(bits) => bits,
            Err(Stop) => self.pack_with_more_room(id, entity)?,
        };
        self.shelf.set(
            id,
            &self.packed[..bits.div_ceil(8) as usize],
            bits,
            T::MAX_SIZE.min(SLOT_BYTES),
        );
        Ok(())
    }

    /// Returns the length in bits.
    #[inline(never)]
    fn pack(&mut self, entity: &T) -> Outcome<u32> {
        write_counting_bits::<T, Bare<T>>(entity, &mut self.packed).map(|bits| bits as u32)
    }

    #[cold]
    fn pack_with_more_room(&mut self, id: u64, entity: &T) -> Result<u32, Error> {
        let len = entity.packed_size()?;
        if len > LARGEST {
            return Err(ReplicaFault::EntityTooLarge { id }.into_error());
        }
        self.packed.resize((2 * len).clamp(SLOT_BYTES, LARGEST), 0);
        self.pack(entity).map_err(|Stop| passes::unsteady(T::LAYOUT))
    }

    /// Removes an entity, and returns whether it was there.
    ///
    /// If its id is set again, that is a new entity: clients see `Removed`, and then `Added`.
    pub fn remove(&mut self, id: u64) -> bool {
        let Some(index) = self.shelf.by_id.remove(id) else { return false };
        let slot = &mut self.shelf.slots[index as usize];
        (slot.id, slot.stamp) = (None, !slot.stamp);
        self.shelf.free.push(index);
        true
    }
}

impl Shelf {
    fn set(&mut self, id: u64, bytes: &[u8], bits: u32, least_room: usize) {
        let index = match self.by_id.get(id) {
            Some(index) if self.slots[index as usize].image.bytes() == bytes => return,
            Some(index) => index,
            None => self.add(id, least_room),
        };
        self.events += 1;
        let slot = &mut self.slots[index as usize];
        if slot.image.capacity() < bytes.len()
            || slot.image.capacity() > 4 * bytes.len() + SLOT_BYTES
        {
            slot.image.refit(least_room.max(bytes.len() + bytes.len() / 4));
        }
        slot.image.assign(bytes);
        (slot.stamp, slot.bits) =
            ((strong_hash(bytes) ^ id).rotate_left(32).wrapping_add(self.events), bits);
    }

    fn add(&mut self, id: u64, least_room: usize) -> u32 {
        let index = self.free.pop().unwrap_or_else(|| {
            let mut slot = Slot::default();
            slot.image.refit(least_room);
            self.slots.push(slot);
            self.free.reserve(self.slots.len());
            self.slots.len() as u32 - 1
        });
        let slot = &mut self.slots[index as usize];
        (slot.id, slot.birth) = (Some(id), self.events as u32);
        self.by_id.insert(id, index);
        index
    }

    /// The slot of an entity, which is most likely the one at `guess`.
    #[inline]
    pub(super) fn find(&self, id: u64, guess: u32) -> Option<u32> {
        let is_right = self.slots.get(guess as usize).is_some_and(|slot| slot.id == Some(id));
        if is_right { Some(guess) } else { self.by_id.get(id) }
    }

    #[inline]
    pub(super) fn has_stamp(&self, index: u32, stamp: u64) -> bool {
        self.slots.get(index as usize).is_some_and(|slot| slot.stamp == stamp)
    }

    #[inline]
    pub(super) fn slot(&self, index: u32) -> &Slot {
        &self.slots[index as usize]
    }
}

impl<T: WireFormat> Default for Store<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Clone for Store<T> {
    fn clone(&self) -> Self {
        Self { shelf: self.shelf.clone(), packed: self.packed.clone(), of: PhantomData }
    }
}

impl<T> fmt::Debug for Store<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").field("entities", &self.shelf.by_id.len()).finish_non_exhaustive()
    }
}
