//! The receiving end.

mod entry;
mod holdings;
mod reader;
mod session;
mod values;

use alloc::vec::Vec;
use core::fmt;

use super::format::Ack;
use crate::delta::coder::Input;
use crate::error::{Enclosure, Error, Length, ReplicaFault};
use crate::layout::Layout;
use crate::{WireFormat, check};
use holdings::{Event, Holdings};
use reader::{Reader, Statement};
use session::{Admission, Footing, Session};

const DEFAULT_LIMIT: usize = 100_000;

/// What a packet has done to one entity of a [`Receiver`], by its id.
#[derive(Debug, PartialEq, Eq)]
pub enum Change<'a, T> {
    /// The receiver did not hold this entity before.
    Added(u64, &'a T),
    /// It has a new value.
    Changed(u64, &'a T),
    /// It has left the store or the view.
    Removed(u64),
}

impl<T> Clone for Change<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Change<'_, T> {}

/// A client's copy of its part of the world, which the packets of a [`Sender`](super::Sender) keep fresh.
#[derive(Clone)]
pub struct Receiver<T> {
    session: Session,
    holdings: Holdings<T>,
    reader: Reader,
    /// The entities of the packet in hand. They are held only once all of it has been read.
    unpacked: Vec<T>,
    limit: usize,
}

impl<T: WireFormat> Receiver<T> {
    const LAYOUT: &'static Layout = check::streamable(T::LAYOUT);

    /// A receiver that holds nothing yet, and 100,000 entities at most. It can join any sender, new or not.
    #[must_use]
    pub fn new() -> Self {
        Self::with_limit(DEFAULT_LIMIT)
    }

    /// The same, for `limit` entities at most.
    #[must_use]
    pub fn with_limit(limit: usize) -> Self {
        let _ = Self::LAYOUT;
        Self {
            session: Session::default(),
            holdings: Holdings::new(),
            reader: Reader::new(T::MAX_SIZE),
            unpacked: Vec::new(),
            limit,
        }
    }

    /// Applies the whole packet, and returns its tick. No input makes it panic.
    ///
    /// # Errors
    /// `Stale`, `MissingBaseline` and `BadChecksum` are part of life on a network: drop the packet and go on.
    /// `WrongFingerprint` means that the sender has another type, and `TooLong` that the packet would exceed the
    /// limit. Whatever a plain [`unpack`](WireFormat::unpack) refuses is refused too. Nothing has then changed.
    pub fn unpack(&mut self, packet: &[u8]) -> Result<u32, Error> {
        let fingerprint = const { Self::LAYOUT.stream_fingerprint() };
        let (packet, records) =
            self.session.admit(packet, fingerprint).map_err(ReplicaFault::into_error)?;
        let archive = &self.holdings.roster.archive;
        let (first, archive_room) = (archive.next_id(), archive.capacities());
        let (holdings_room, reader_room, unpacked_room) =
            (self.holdings.room(), self.reader.room(), self.unpacked.capacity());
        self.holdings.advance(&packet);
        match self.read(&packet, records) {
            Ok(sweeps) => {
                self.holdings.apply(
                    &packet,
                    first,
                    &self.reader.mentions,
                    self.unpacked.drain(..),
                    sweeps,
                );
                self.session.accept(&packet);
                Ok(packet.tick)
            }
            Err(error) => {
                // A refused packet leaves nothing behind, not even room.
                self.holdings.retreat(holdings_room);
                self.holdings.roster.archive.truncate(first);
                self.holdings.roster.archive.shrink_to(archive_room);
                self.reader.shrink_to(reader_room);
                self.unpacked.clear();
                self.unpacked.shrink_to(unpacked_room);
                Err(error.bounded(Length::Of(Enclosure::Streamed)))
            }
        }
    }

    /// Reads the records and unpacks their entities. Returns whether the packet sweeps.
    fn read(&mut self, packet: &Admission, records: Input<'_>) -> Result<bool, Error> {
        let roster = &mut self.holdings.roster;
        let entries = if packet.footing == Footing::TakesOver { &[] } else { &roster.entries[..] };
        let read = self.reader.read(packet, entries, &mut roster.archive, records);
        read.ok_or_else(|| ReplicaFault::Malformed.into_error())?;
        let Reader { mentions, sweeps, .. } = &self.reader;
        let must_sweep = self
            .holdings
            .check_limit(packet, mentions, self.limit)
            .map_err(ReplicaFault::into_error)?;
        self.unpacked.reserve(mentions.capacity());
        for mention in mentions {
            if let Statement::Value { version, .. } = mention.statement {
                self.unpacked.push(T::unpack(self.holdings.roster.archive.bytes(version))?);
            }
        }
        Ok(*sweeps || must_sweep)
    }
}

impl<T> Receiver<T> {
    /// What the last accepted packet did. Applying these after each one gives exactly what the receiver holds.
    pub fn changes(&self) -> impl ExactSizeIterator<Item = Change<'_, T>> {
        let Holdings { events, values, .. } = &self.holdings;
        events.iter().map(|&event| match event {
            Event::Added { id, slot } => Change::Added(id, values.get(slot)),
            Event::Changed { id, slot } => Change::Changed(id, values.get(slot)),
            Event::Removed { id } => Change::Removed(id),
        })
    }

    /// An entity, exactly as a plain pack and unpack of the store's value gave it at [`tick_of`](Self::tick_of).
    #[must_use]
    pub fn get(&self, id: u64) -> Option<&T> {
        Some(self.holdings.values.get(self.holdings.held(id)?.own.slot?))
    }

    /// The tick of the packet that last brought this entity's value, even if that was no change.
    #[must_use]
    pub fn tick_of(&self, id: u64) -> Option<u32> {
        Some(self.holdings.roster.archive.version(self.holdings.held(id)?.latest?).tick)
    }

    /// All entities with their ids, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = (u64, &T)> {
        let Holdings { roster, values, .. } = &self.holdings;
        roster.entries.iter().filter_map(|entry| Some((entry.id, values.get(entry.own.slot?))))
    }

    /// How many entities it holds.
    #[must_use]
    pub fn len(&self) -> usize {
        self.holdings.values.len()
    }

    /// Whether it holds none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// What to tell the sender in the client's next packet, whether or not `unpack` succeeded.
    #[must_use]
    pub fn ack(&self) -> Ack {
        self.session.ack()
    }
}

impl<T: WireFormat> Default for Receiver<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> fmt::Debug for Receiver<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Receiver")
            .field("newest", &self.session.newest())
            .field("entities", &self.len())
            .finish_non_exhaustive()
    }
}
