//! The sending end.

mod agenda;
mod choice;
mod drafts;
mod link;
mod state;
mod tracking;

use core::fmt;
use core::marker::PhantomData;

use super::format::{Ack, CHECKSUM, Header, Operation, RecordWriter};
use super::store::Store;
use crate::error::{Error, ReplicaFault};
use crate::layout::{self, Layout};
use crate::{WireFormat, check};
use state::State;

/// Makes the packets for one client, from a [`Store`] and that client's view of it.
///
/// It only reads the store, so the senders of a server can run on several threads.
pub struct Sender<T> {
    state: State,
    of: PhantomData<fn(&T)>,
}

impl<T: WireFormat> Sender<T> {
    /// A buffer of this many bytes holds any one entity.
    pub const MIN_BUFFER: usize = {
        let framing =
            Header::MOST_BITS + Operation::Sweep.code().width as u64 + RecordWriter::MOST_BITS;
        layout::bytes(Self::LAYOUT.extent.max.saturating_add(framing)).saturating_add(CHECKSUM)
    };

    const LAYOUT: &'static Layout = check::streamable(T::LAYOUT);

    /// A sender with a random session number.
    #[cfg(feature = "std")]
    #[must_use]
    pub fn new() -> Self {
        use core::hash::BuildHasher;
        Self::with_session(std::hash::RandomState::new().hash_one(()))
    }

    /// A sender whose bytes depend only on this number and on the calls that it gets.
    ///
    /// The senders that one receiver meets need different numbers, in no order.
    #[must_use]
    pub fn with_session(session: u64) -> Self {
        let _ = Self::LAYOUT;
        Self { state: State::new(session), of: PhantomData }
    }

    /// Packs the next packet into the start of `buffer`, and returns its length. **The buffer's length is the budget.**
    ///
    /// The `view` lists the ids that the client should hold, in any order, each with a priority. An id that is not
    /// in it, or not in the store, is removed from the client. Of a repeated id the highest priority counts.
    ///
    /// What does not fit waits, and gains its priority with each packet. So entities are sent about as often as their
    /// priorities say. A priority of 0 keeps an entity on the client as it is, and sends nothing for it now.
    ///
    /// The `tick` is passed on to the receiver. It may wrap, skip or repeat. Movement is predicted by it, so
    /// packets are smallest if it counts the game's time.
    ///
    /// # Errors
    /// `OutOfRange` for a negative or NaN priority. `BufferTooSmall` for an entity that would not fit even alone,
    /// with its id and the bytes needed. No packet has then been made, and the buffer has not changed.
    pub fn pack_into(
        &mut self,
        store: &Store<T>,
        tick: u32,
        view: impl IntoIterator<Item = (u64, f32)>,
        buffer: &mut [u8],
    ) -> Result<usize, Error> {
        self.state.agenda.take_view(view.into_iter()).map_err(ReplicaFault::into_error)?;
        let fingerprint = const { Self::LAYOUT.stream_fingerprint() };
        self.state
            .pack(Self::LAYOUT, fingerprint, &store.shelf, tick, buffer)
            .map_err(ReplicaFault::into_error)
    }

    /// Takes the [`ack`](super::Receiver::ack) of the client's receiver.
    ///
    /// Any ack is safe: late, repeated, damaged, forged or from another receiver. At worst it costs bytes.
    pub fn acknowledge(&mut self, ack: Ack) {
        self.state.acknowledge(ack);
    }

    /// Acknowledges every packet made so far.
    ///
    /// It is for TCP, WebSocket and files, which lose nothing and so need no acks: call it after each packet.
    pub fn assume_delivered(&mut self) {
        self.state.assume_delivered();
    }

    /// Makes the next packet build on nothing, and sends the whole view again, as fast as the budget allows.
    ///
    /// A new receiver can start at that packet, as when seeking in a recording. A running one loses nothing.
    pub fn restart(&mut self) {
        self.state.restart();
    }

    /// How many entities the last packet had no room for.
    #[must_use]
    pub fn waiting(&self) -> usize {
        self.state.waiting
    }
}

#[cfg(feature = "std")]
impl<T: WireFormat> Default for Sender<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), of: PhantomData }
    }
}

impl<T> fmt::Debug for Sender<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sender")
            .field("next", &self.state.link.next)
            .field("acknowledged", &self.state.link.anchor())
            .field("waiting", &self.state.waiting)
            .finish_non_exhaustive()
    }
}
