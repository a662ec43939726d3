//! No packet or ack panics either end, the decoder agrees with the specification's, and the stream recovers.
//! A refused packet leaves no memory behind, and accepted ones no more than the manual says.
#![no_main]
#![allow(dead_code, reason = "the tests' modules serve more than this")]

#[path = "../../tests/common"]
mod common {
    pub mod deep;
    pub mod heap;
    pub mod model;
}
#[path = "../../tests/delta/model.rs"]
mod model;
#[path = "../../tests/delta/stream.rs"]
mod stream;

use common::heap;
use manja_wire::WireFormat;
use manja_wire::delta::{Ack, Decoder, Encoder};
use stream::{Stream, model_for, plainly_received, unpack_in_both};

/// A second decoder, which gets the same packets with nothing else allocating in between.
struct Weighed<T> {
    decoder: Decoder<T>,
    held: isize,
    longest_packet: usize,
}

impl<T: WireFormat> Weighed<T> {
    fn new() -> Self {
        let (decoder, held) = heap::growth(Decoder::new);
        Self { decoder, held, longest_packet: 0 }
    }

    fn take(&mut self, packet: &[u8]) {
        let (is_accepted, growth) = heap::growth(|| self.decoder.unpack(packet).is_ok());
        assert!(is_accepted || growth == 0, "a refused packet has left {growth} bytes");
        self.held += growth;
        if is_accepted {
            self.longest_packet = self.longest_packet.max(packet.len());
        }
        assert!(self.held as usize <= 65 * T::MAX_SIZE + 13_000 * self.longest_packet + 200_000);
    }
}

/// The input is a script: each step is an action, a length and that many bytes.
fn run<T: WireFormat>(mut value: T, mut script: &[u8]) {
    let (mut stream, mut model) = (Stream::<T>::new(), model_for(&value));
    let mut weighed = Weighed::<T>::new();
    while let [action, len, rest @ ..] = script {
        let (bytes, later) = rest.split_at(rest.len().min((*len).into()));
        match action % 8 {
            0 => {
                weighed.take(bytes);
                _ = unpack_in_both((&mut stream.decoder, &mut model), bytes);
            }
            1 => {
                let sum = model::checksum(model.seed(bytes).unwrap_or(0), bytes);
                let packet = [bytes, &sum].concat();
                weighed.take(&packet);
                _ = unpack_in_both((&mut stream.decoder, &mut model), &packet);
            }
            2 => stream.encoder.acknowledge(Ack::unpack(bytes).unwrap_or_default()),
            3 => stream.acknowledge(),
            4 if bytes.is_empty() => stream.encoder = Encoder::new(),
            4 if bytes.len() == 1 => stream.encoder = Encoder::with_session(bytes[0].into()),
            5 if bytes.is_empty() => stream.encoder.restart(),
            6 if bytes.is_empty() => stream.encoder.assume_delivered(),
            _ => {
                value = T::unpack_prefix(bytes).map_or(value, |(next, _)| next);
                let packet = stream.pack(&value);
                weighed.take(&packet);
                let outcome = unpack_in_both((&mut stream.decoder, &mut model), &packet);
                assert!(outcome.ok().is_none_or(|received| received == plainly_received(&value)));
            }
        }
        script = later;
    }
    stream.recover(&value);
}

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    run(stream::world(3), script);
    run(common::deep::Message::Ping, script);
});
