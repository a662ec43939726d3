//! A seeded network that loses, repeats, delays and damages, between ends that restart.

use std::hash::{DefaultHasher, Hasher};
use std::mem;

use manja_wire::WireFormat;
use manja_wire::delta::{Ack, Decoder, Encoder};

use crate::common::generate::Generator;
pub use crate::common::generate::nudge;
use crate::stream::{Stream, ack, model_for, plainly_received, unpack_in_both};

/// Chances in a hundred, and the longest delay in packets.
#[derive(Clone, Copy)]
struct Weather {
    loss: u32,
    repeat: u32,
    damage: u32,
    restart: u32,
    delay: u32,
}

const WEATHERS: [Weather; 5] = [
    Weather { loss: 0, repeat: 0, damage: 0, restart: 0, delay: 0 },
    Weather { loss: 10, repeat: 5, damage: 3, restart: 0, delay: 4 },
    Weather { loss: 60, repeat: 20, damage: 5, restart: 0, delay: 12 },
    Weather { loss: 5, repeat: 30, damage: 0, restart: 1, delay: 64 },
    Weather { loss: 10, repeat: 10, damage: 3, restart: 8, delay: 6 },
];

fn happens(generator: &mut Generator, chance: u32) -> bool {
    generator.rng.u32(..100) < chance
}

struct Link<M>(Vec<(u32, M)>);

impl<M: Clone> Link<M> {
    fn send(&mut self, generator: &mut Generator, weather: Weather, now: u32, message: M) {
        for _ in 0..=u32::from(happens(generator, weather.repeat)) {
            if !happens(generator, weather.loss) {
                self.0.push((now + generator.rng.u32(..=weather.delay), message.clone()));
            }
        }
    }

    fn arrivals(&mut self, now: u32) -> Vec<M> {
        let (due, later) = mem::take(&mut self.0).into_iter().partition(|(at, _)| *at <= now);
        self.0 = later;
        Vec::into_iter(due).map(|(_, message)| message).collect()
    }
}

/// Sends `value` through each weather as `change` alters it. Both the decoder and the specification's
/// must give what was sent or the same refusal, and recover. Prints a digest of all packets, which CI
/// compares between CPUs.
pub fn simulate<T: WireFormat>(
    seed: u64,
    mut value: T,
    mut change: impl FnMut(&mut Generator, &mut T),
) {
    let (generator, mut digest) = (&mut Generator::new(seed), DefaultHasher::new());
    let (mut stream, new_model) = (Stream::<T>::new(), model_for(&value));
    let (mut model, mut accepted, mut deltas) = (new_model.clone(), 0, 0);
    let (mut packets, mut acks) = (Link(vec![]), Link::<Ack>(vec![]));
    for weather in WEATHERS.repeat(2) {
        for now in 0..generator.rng.u32(20..120) {
            if happens(generator, weather.restart) {
                stream.encoder = Encoder::new();
            }
            if happens(generator, weather.restart) {
                (stream.decoder, model) = (Decoder::new(), new_model.clone());
            }
            change(generator, &mut value);
            let packet = stream.pack(&value);
            assert!(packet.len() <= Encoder::<T>::MAX_SIZE);
            digest.write(&packet);
            packets.send(generator, weather, now, (packet, plainly_received(&value)));
            for (mut packet, sent) in packets.arrivals(now) {
                if happens(generator, weather.damage) {
                    generator.damage(&mut packet);
                }
                if let Ok(received) = unpack_in_both((&mut stream.decoder, &mut model), &packet) {
                    assert_eq!(received, sent);
                    (accepted, deltas) = (accepted + 1, deltas + u32::from(packet[0] < 0x80));
                }
            }
            let forged = happens(generator, weather.damage).then(|| ack(generator.rng.u32(..)));
            acks.send(generator, weather, now, forged.unwrap_or(stream.decoder.ack()));
            acks.arrivals(now).into_iter().for_each(|ack| stream.encoder.acknowledge(ack));
        }
        (packets.0, acks.0) = (vec![], vec![]);
        for round_trip in 1..=3 {
            change(generator, &mut value);
            let packet = stream.pack(&value);
            match unpack_in_both((&mut stream.decoder, &mut model), &packet) {
                Ok(received) => assert_eq!(received, plainly_received(&value)),
                Err(kind) => assert!(round_trip < 3, "{kind:?} after two clean round trips"),
            }
            stream.acknowledge();
        }
    }
    assert!(accepted > 100 && deltas > 50, "{accepted} packets accepted, {deltas} of them deltas");
    println!("digest of stream {seed}: {:016X}", digest.finish());
}
