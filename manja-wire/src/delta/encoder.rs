//! The sending end.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::coder::{BodyWriter, Ledger, Output};
use super::model::{self, LARGEST, Room};
use super::session::{
    Ack, CHECKSUM, DeltaHeader, History, Identity, KEYFRAME_SEED, KeyframeHeader, OVERHEAD, Sent,
    checksum,
};
use crate::error::{Cause, Error};
use crate::layout::{self, Layout};
use crate::{WireFormat, check};

/// Packs values for one client, each as its difference from one that the client has acknowledged.
///
/// It keeps the last 63 packets at most. Until an ack names one of those, it sends values whole.
pub struct Encoder<T> {
    state: State,
    of: PhantomData<fn(&T)>,
}

/// All that does not depend on the type.
#[derive(Clone)]
struct State {
    history: History,
    /// The packet in hand. It joins the history only once it has been handed over.
    draft: Sent,
    packet: Vec<u8>,
    writer: BodyWriter,
    room: Room,
}

impl<T: WireFormat> Encoder<T> {
    /// The most bytes that a packet takes. None is more than 12 longer than the plain bytes of its value.
    pub const MAX_SIZE: usize = layout::bytes(Self::LAYOUT.extent.max).saturating_add(OVERHEAD);

    const LAYOUT: &'static Layout = check::streamable(T::LAYOUT);

    /// The start of a stream. Any decoder can follow it, new or not.
    ///
    /// Where it may replace another encoder of the same client, [`with_session`](Self::with_session) is safer.
    ///
    /// It fails the build if `T` holds a `with` field whose length varies.
    #[must_use]
    pub fn new() -> Self {
        Self::with_identity(Identity::anonymous())
    }

    /// As [`new`](Self::new), for an encoder that must never be mistaken for the one before it.
    ///
    /// Give each encoder that a client meets the next number. All that the last one still has in flight is
    /// then refused, and its acks cannot mislead this one. Any decoder can follow it, and it costs no bytes.
    ///
    /// ```
    /// # use manja_wire::{ErrorKind, delta};
    /// let late = delta::Encoder::with_session(1).pack_to_vec(&1u8)?;
    /// let current = delta::Encoder::with_session(2).pack_to_vec(&2u8)?;
    ///
    /// let mut decoder = delta::Decoder::<u8>::new();
    /// assert_eq!(decoder.unpack(&current)?, 2);
    /// assert_eq!(decoder.unpack(&late).unwrap_err().kind(), ErrorKind::Stale);
    /// # Ok::<(), manja_wire::Error>(())
    /// ```
    #[must_use]
    pub fn with_session(session: u64) -> Self {
        Self::with_identity(Identity::of_session(session))
    }

    fn with_identity(identity: Identity) -> Self {
        let state = State {
            history: History::new(identity),
            draft: Sent::default(),
            packet: Vec::new(),
            writer: BodyWriter::default(),
            room: Room::new(Self::LAYOUT),
        };
        Self { state, of: PhantomData }
    }

    /// Packs the next packet into the start of `buffer`, and returns its length.
    ///
    /// # Errors
    /// What a plain [`pack`](WireFormat::pack) refuses, and `BufferTooSmall`, which says how many
    /// bytes this packet needs. Neither the encoder nor the buffer has then changed.
    pub fn pack_into(&mut self, value: &T, buffer: &mut [u8]) -> Result<usize, Error> {
        let (packet, capacity) = (self.draft(value, &mut ())?, buffer.len());
        let Some(room) = buffer.get_mut(..packet.len()) else {
            let cause =
                Cause::PacketRoom { capacity, needed: packet.len(), largest: Self::MAX_SIZE };
            return Err(Error { root: Some(Self::LAYOUT), ..Error::unplaced(cause) });
        };
        room.copy_from_slice(packet);
        self.state.commit();
        Ok(room.len())
    }

    /// Packs the next packet into a new vector.
    ///
    /// # Errors
    /// What a plain [`pack`](WireFormat::pack) refuses. The encoder has then not changed.
    pub fn pack_to_vec(&mut self, value: &T) -> Result<Vec<u8>, Error> {
        let packet = self.draft(value, &mut ())?.to_vec();
        self.state.commit();
        Ok(packet)
    }

    /// Takes the [`ack`](super::Decoder::ack) of the client's decoder.
    ///
    /// Any ack is safe: late, repeated, forged or from another decoder. At worst it costs bytes.
    pub fn acknowledge(&mut self, ack: Ack) {
        self.state.history.acknowledge(ack);
    }

    /// Acknowledges every packet made so far.
    ///
    /// It is for TCP, WebSocket and files, which lose nothing and so need no acks: call it after each packet.
    pub fn assume_delivered(&mut self) {
        if let Some(newest) = self.state.history.newest() {
            self.acknowledge(newest.name);
        }
    }

    /// Makes the next packet hold the whole value, and no later one build on what came before it.
    ///
    /// A new decoder can start at that packet, as when seeking in a recording. A running decoder carries on.
    ///
    /// ```
    /// # use manja_wire::delta;
    /// let (mut encoder, mut recording) = (delta::Encoder::new(), Vec::new());
    /// for tick in 0..100u32 {
    ///     if tick % 50 == 0 {
    ///         encoder.restart();
    ///     }
    ///     recording.push(encoder.pack_to_vec(&tick)?);
    ///     encoder.assume_delivered();
    /// }
    ///
    /// let mut decoder = delta::Decoder::<u32>::new();
    /// assert_eq!((decoder.unpack(&recording[50])?, decoder.unpack(&recording[51])?), (50, 51));
    /// # Ok::<(), manja_wire::Error>(())
    /// ```
    pub fn restart(&mut self) {
        self.state.history.restart();
    }

    /// Packs for a client that acknowledges each packet at once. Returns its length, and the plain bytes.
    pub(crate) fn rehearse(
        &mut self,
        value: &T,
        ledger: &mut impl Ledger,
    ) -> Result<(usize, &[u8]), Error> {
        let len = self.draft(value, ledger)?.len();
        self.state.commit();
        self.assume_delivered();
        let newest = self.state.history.newest().expect("it has just been made");
        Ok((len, newest.value.snapshot.image.bytes()))
    }

    fn draft(&mut self, value: &T, ledger: &mut impl Ledger) -> Result<&[u8], Error> {
        model::pack(value, &mut self.state.draft.value, &mut self.state.room)?;
        Ok(self.state.frame(Self::LAYOUT, ledger))
    }
}

/// A packet without its checksum.
struct Contents {
    len: usize,
    /// The name of its baseline, if it is a delta.
    baseline: Option<Ack>,
}

impl State {
    /// Makes the packet for the draft's image.
    fn frame(&mut self, layout: &'static Layout, ledger: &mut impl Ledger) -> &[u8] {
        let room = self.room.bytes() + OVERHEAD + Output::SLACK;
        if self.packet.len() != room {
            self.packet = alloc::vec![0; room];
        }
        self.draft.sequence = self.history.sequence(self.draft.value.snapshot.image.bytes());
        let Contents { len, baseline } =
            self.delta(layout, ledger).unwrap_or_else(|| self.keyframe(layout, ledger));
        let (contents, rest) = self.packet.split_at_mut(len);
        rest[..CHECKSUM]
            .copy_from_slice(&checksum(baseline.map_or(KEYFRAME_SEED, Ack::seed), contents));
        (self.draft.name, self.draft.is_delta) =
            (baseline.unwrap_or_default().after(contents), baseline.is_some());
        &self.packet[..len + CHECKSUM]
    }

    /// `None` if there is no baseline, or a keyframe would be no longer.
    fn delta(&mut self, layout: &'static Layout, ledger: &mut impl Ledger) -> Option<Contents> {
        let (draft, baseline) = (&mut self.draft, self.history.baseline()?);
        let len = draft.value.snapshot.image.bytes().len();
        if len.max(baseline.value.snapshot.image.bytes().len()) > LARGEST {
            return None;
        }
        let distance = draft.sequence.since(baseline.sequence) as u32;
        let longest = KeyframeHeader::SIZE + len - 1;
        let mut output = Output::new(&mut self.packet[..longest + Output::SLACK]);
        DeltaHeader { sequence: draft.sequence, distance }.write(&mut output);
        ledger.restart(8 * len);
        self.writer.grow(&self.room);
        let len = self.writer.write(
            layout,
            &baseline.value,
            &mut draft.value,
            distance,
            output,
            ledger,
        )?;
        Some(Contents { len, baseline: Some(baseline.name) })
    }

    fn keyframe(&mut self, layout: &'static Layout, ledger: &mut impl Ledger) -> Contents {
        let snapshot = &mut self.draft.value.snapshot;
        let plain = snapshot.image.bytes();
        let header = KeyframeHeader {
            fingerprint: layout.stream_fingerprint(),
            sequence: self.draft.sequence,
            echo: self.history.echo_or_salt(plain),
        };
        let len = KeyframeHeader::SIZE + plain.len();
        self.packet[..KeyframeHeader::SIZE].copy_from_slice(&header.bytes());
        self.packet[KeyframeHeader::SIZE..len].copy_from_slice(plain);
        ledger.restart(8 * plain.len());
        ledger.spend(0..8 * plain.len(), 8 * plain.len());
        snapshot.forget_cells();
        self.draft.value.rest = 0;
        Contents { len, baseline: None }
    }

    fn commit(&mut self) {
        self.room.need_cells(self.draft.value.snapshot.cells.len());
        self.history.push(&mut self.draft);
        if let Some(period) = self.room.count_packet() {
            self.history.trim();
            if period.has_shrunk {
                self.writer = BodyWriter::default();
            }
        }
    }
}

impl<T: WireFormat> Default for Encoder<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Clone for Encoder<T> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), of: PhantomData }
    }
}

impl<T> fmt::Debug for Encoder<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let history = &self.state.history;
        f.debug_struct("Encoder")
            .field("next", &history.next_sequence().short())
            .field("baseline", &history.baseline().map(|baseline| baseline.sequence.short()))
            .finish_non_exhaustive()
    }
}
