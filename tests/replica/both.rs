//! The crate's receiver and the model's, which must agree about every packet.

use manja_wire::replica::{self, Change, Sender, Store};
use manja_wire::{ErrorKind, WireFormat};

use crate::model::{Receiver, Report};

#[derive(Clone)]
pub struct Both<T> {
    pub receiver: replica::Receiver<T>,
    pub model: Receiver,
}

/// The stream fingerprint, as a first packet gives it.
pub fn fingerprint<T: WireFormat>() -> u32 {
    let mut packet = [0; 64];
    Sender::<T>::with_session(0).pack_into(&Store::new(), 0, [], &mut packet).unwrap();
    u32::from_be_bytes(packet[1..5].try_into().unwrap())
}

impl<T: WireFormat> Both<T> {
    pub fn new() -> Self {
        Self { receiver: replica::Receiver::new(), ..Self::with_limit(100_000) }
    }

    pub fn with_limit(limit: usize) -> Self {
        let model = Receiver::new(fingerprint::<T>(), T::MAX_SIZE, limit);
        Self { receiver: replica::Receiver::with_limit(limit), model }
    }

    #[track_caller]
    pub fn unpack(&mut self, packet: &[u8]) -> Result<u32, ErrorKind> {
        let plain = |image: &[u8]| T::unpack(image).map(drop).map_err(|error| error.kind());
        let verdict = self.receiver.unpack(packet).map_err(|error| error.kind());
        assert_eq!(verdict, self.model.unpack(packet, plain), "{packet:02X?}");
        assert_eq!(self.receiver.ack().pack_to_vec().unwrap(), self.model.ack(), "{packet:02X?}");
        assert_eq!(self.reports(), self.model.changes(), "{packet:02X?}");

        // Several images can unpack to one value, so the values are compared by what they pack to.
        let packed = |value: &T| value.pack_to_vec().map_err(|error| error.kind());
        let tick_of = |id| self.receiver.tick_of(id).unwrap();
        let mut held: Vec<_> =
            self.receiver.iter().map(|(id, value)| (id, packed(value), tick_of(id))).collect();
        held.sort_by_key(|&(id, ..)| id);
        let entities = self.model.entities().into_iter();
        let expected: Vec<_> = entities
            .map(|(id, image, tick)| (id, packed(&T::unpack(&image).unwrap()), tick))
            .collect();
        assert_eq!(held, expected, "{packet:02X?}");
        assert_eq!(self.receiver.len(), expected.len());
        verdict
    }

    /// The crate's changes, each of which must carry the value that is held.
    fn reports(&self) -> Vec<Report> {
        let is_held = |id, value: &T| {
            self.receiver.get(id).unwrap().pack_to_vec().ok() == value.pack_to_vec().ok()
        };
        let report = |change| match change {
            Change::Added(id, value) if is_held(id, value) => Report::Added(id),
            Change::Changed(id, value) if is_held(id, value) => Report::Changed(id),
            Change::Removed(id) => Report::Removed(id),
            _ => panic!("a change carries a value that is not held"),
        };
        self.receiver.changes().map(report).collect()
    }
}
