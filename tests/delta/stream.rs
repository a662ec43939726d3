//! Both ends of a stream, and the types that most tests send over it.

use manja_wire::delta::{Ack, Decoder, Encoder};
use manja_wire::{ErrorKind, WireFormat};

use super::model;

#[derive(WireFormat, Clone, Debug, Default, PartialEq)]
#[wire(bit_packed)]
pub struct Body {
    #[wire(key, bits = 14)]
    pub id: u16,
    #[wire(bits = 19)]
    pub position: [i32; 3],
}

#[derive(WireFormat, Clone, Debug, Default, PartialEq)]
#[wire(bit_packed)]
pub struct World(#[wire(max_len = 10_000)] pub Vec<Body>);

pub fn body(id: u16) -> Body {
    Body { id, position: [1, 2, 3].map(|axis| i32::from(id) * 7919 * axis % 100_003) }
}

pub fn world(len: u16) -> World {
    World((0..len).map(body).collect())
}

pub struct Stream<T> {
    pub encoder: Encoder<T>,
    pub decoder: Decoder<T>,
}

impl<T: WireFormat> Stream<T> {
    pub fn new() -> Self {
        Self { encoder: Encoder::new(), decoder: Decoder::new() }
    }

    /// One in which `value` has come to rest.
    pub fn resting_at(value: &T) -> Self {
        let mut stream = Self::new();
        stream.round_trip(value);
        stream.round_trip(value);
        stream
    }

    pub fn pack(&mut self, value: &T) -> Vec<u8> {
        let packet = self.encoder.pack_to_vec(value).unwrap();
        assert!(packet.len() <= value.packed_size().unwrap() + 12);
        packet
    }

    #[track_caller]
    pub fn expect(&mut self, packet: &[u8], sent: &T) {
        let received = self.decoder.unpack(packet).unwrap();
        assert_eq!(received.pack_to_vec().unwrap(), plainly_received(sent));
    }

    #[track_caller]
    pub fn refusal(&mut self, packet: &[u8]) -> ErrorKind {
        let ack = self.decoder.ack();
        let kind = self.decoder.unpack(packet).map(drop).unwrap_err().kind();
        assert_eq!(self.decoder.ack(), ack);
        kind
    }

    pub fn acknowledge(&mut self) {
        self.encoder.acknowledge(self.decoder.ack());
    }

    /// Returns the packet's length.
    #[track_caller]
    pub fn round_trip(&mut self, value: &T) -> usize {
        let packet = self.pack(value);
        self.expect(&packet, value);
        self.acknowledge();
        packet.len()
    }

    /// Two round trips that may fail, and a third that must not.
    #[track_caller]
    pub fn recover(&mut self, value: &T) {
        for _ in 0..2 {
            let packet = self.pack(value);
            if let Ok(received) = self.decoder.unpack(&packet) {
                assert_eq!(received.pack_to_vec().unwrap(), plainly_received(value));
            }
            self.acknowledge();
        }
        self.round_trip(value);
    }
}

/// What a plain pack and unpack give, packed again so that it can be compared, NaN and all.
pub fn plainly_received<T: WireFormat>(value: &T) -> Vec<u8> {
    T::unpack(&value.pack_to_vec().unwrap()).unwrap().pack_to_vec().unwrap()
}

pub fn ack(name: u32) -> Ack {
    Ack::unpack(&name.to_be_bytes()).unwrap()
}

/// The specification's decoder. It takes the stream's fingerprint on trust; the golden streams pin that.
pub fn model_for<T: WireFormat>(value: &T) -> model::Decoder {
    let keyframe = Encoder::new().pack_to_vec(value).unwrap();
    model::Decoder::new(u32::unpack(&keyframe[1..5]).unwrap(), T::MAX_SIZE)
}

/// Gives a packet to both decoders, which must agree. Returns the value's plain bytes.
#[track_caller]
pub fn unpack_in_both<T: WireFormat>(
    (decoder, model): (&mut Decoder<T>, &mut model::Decoder),
    packet: &[u8],
) -> Result<Vec<u8>, ErrorKind> {
    let repack = |value: T| value.pack_to_vec().unwrap();
    let expected = model.unpack(packet, |plain| T::unpack(plain).map_err(|error| error.kind()));
    let outcome = decoder.unpack(packet).map(repack).map_err(|error| error.kind());
    assert_eq!(outcome, expected.map(repack), "{packet:02X?}");
    assert_eq!(decoder.ack(), ack(model.ack()));
    outcome
}
