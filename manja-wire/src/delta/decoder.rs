//! The receiving end.

use core::fmt;
use core::marker::PhantomData;

use super::coder::{BodyReader, Growth, Input};
use super::model::Room;
use super::session::{
    Ack, CHECKSUM, DeltaHeader, KEYFRAME_SEED, KeyframeHeader, Received, Window, checksum,
    is_keyframe,
};
use crate::error::{DeltaFault, Enclosure, Error, Length};
use crate::layout::Layout;
use crate::{WireFormat, check};

/// Unpacks the packets of one [`Encoder`](super::Encoder).
///
/// It keeps the values of the last 64 packets, as plain bytes.
pub struct Decoder<T> {
    state: State,
    of: PhantomData<fn() -> T>,
}

/// All that does not depend on the type.
#[derive(Clone)]
struct State {
    window: Window,
    /// The packet in hand. It joins the window only once its bytes have been accepted as a value.
    draft: Received,
    reader: BodyReader,
    room: Room,
}

impl<T: WireFormat> Decoder<T> {
    const LAYOUT: &'static Layout = check::streamable(T::LAYOUT);

    /// A decoder that holds nothing. It can join any stream, new or not.
    #[must_use]
    pub fn new() -> Self {
        let mut state = State {
            window: Window::default(),
            draft: Received::default(),
            reader: BodyReader::default(),
            room: Room::new(Self::LAYOUT),
        };
        state.refit();
        Self { state, of: PhantomData }
    }

    /// Returns exactly the value that a plain pack and unpack would give. No input makes it panic.
    ///
    /// # Errors
    /// `Stale`, `MissingBaseline` and `BadChecksum` are part of life on a network: drop the packet
    /// and go on. `WrongFingerprint` means that the encoder has another type. Whatever a plain
    /// [`unpack`](WireFormat::unpack) refuses is refused too. The decoder has then not changed.
    pub fn unpack(&mut self, packet: &[u8]) -> Result<T, Error> {
        let fingerprint = const { Self::LAYOUT.stream_fingerprint() };
        let opened =
            self.state.open(packet, fingerprint, T::MAX_SIZE).map_err(DeltaFault::into_error);
        let value = match opened {
            Ok(()) => T::unpack(self.state.draft.snapshot.image.bytes())
                .map_err(|error| error.bounded(Length::Of(Enclosure::Streamed))),
            Err(error) => Err(error),
        };
        if value.is_ok() {
            self.state.commit();
        }
        self.state.refit();
        value
    }

    /// What to tell the encoder in the client's next packet, whether or not `unpack` succeeded.
    #[must_use]
    pub fn ack(&self) -> Ack {
        self.state.window.ack()
    }
}

impl State {
    /// Turns a packet into the draft.
    fn open(&mut self, packet: &[u8], fingerprint: u32, max_size: usize) -> Result<(), DeltaFault> {
        match packet.split_last_chunk() {
            Some((contents @ &[first, _, ..], sum)) if is_keyframe(first) => {
                self.open_keyframe(contents, *sum, fingerprint, max_size)
            }
            Some((contents @ [_, _, ..], sum)) => self.open_delta(contents, *sum, max_size),
            _ => Err(DeltaFault::BadChecksum),
        }
    }

    fn open_keyframe(
        &mut self,
        contents: &[u8],
        sum: [u8; CHECKSUM],
        fingerprint: u32,
        max_size: usize,
    ) -> Result<(), DeltaFault> {
        if checksum(KEYFRAME_SEED, contents) != sum {
            return Err(DeltaFault::BadChecksum);
        }
        let (header, plain) = KeyframeHeader::split(contents)?;
        if header.fingerprint != fingerprint {
            return Err(DeltaFault::Fingerprint { theirs: header.fingerprint, ours: fingerprint });
        }
        // A packet that repeats our ack was made after our newest, whatever its number.
        if Some(header.echo) != self.window.ack().echo() {
            self.window.require_newer(header.sequence)?;
        }
        if plain.len() > max_size {
            return Err(DeltaFault::Malformed);
        }
        let draft = &mut self.draft;
        draft.snapshot.image.assign(plain);
        draft.snapshot.forget_cells();
        (draft.sequence, draft.name) = (header.sequence, Ack::default().after(contents));
        Ok(())
    }

    fn open_delta(
        &mut self,
        contents: &[u8],
        sum: [u8; CHECKSUM],
        max_size: usize,
    ) -> Result<(), DeltaFault> {
        let mut input = Input::new(contents);
        let header =
            DeltaHeader::read(self.window.newest().ok_or(DeltaFault::MissingBaseline)?, &mut input);
        let order = self.window.require_newer(header.sequence);
        let Some(baseline) = self.window.find(header.baseline()) else {
            return order.and(Err(DeltaFault::MissingBaseline));
        };
        if checksum(baseline.name.seed(), contents) != sum {
            return Err(DeltaFault::BadChecksum);
        }
        order?;
        let (draft, growth) = (&mut self.draft, Growth { by: contents.len(), up_to: max_size });
        (draft.sequence, draft.name) = (header.sequence, baseline.name.after(contents));
        let body = self.reader.read(
            &baseline.snapshot,
            &mut draft.snapshot,
            header.distance,
            growth,
            input,
        );
        body.ok_or(DeltaFault::Malformed)
    }

    fn commit(&mut self) {
        self.room.need_bytes(self.draft.snapshot.image.bytes().len());
        self.room.need_cells(self.draft.snapshot.cells.len());
        self.room.count_packet();
        self.window.push(&mut self.draft);
    }

    /// Readies the buffers for the next packet. This also gives back whatever a refused one has made them take.
    fn refit(&mut self) {
        self.draft.snapshot.refit(&self.room);
        self.reader.refit(&self.room);
    }
}

impl<T: WireFormat> Default for Decoder<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Clone for Decoder<T> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), of: PhantomData }
    }
}

impl<T> fmt::Debug for Decoder<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder")
            .field("newest", &self.state.window.newest().map(|newest| newest.short()))
            .finish_non_exhaustive()
    }
}
