//! Every shape of type, over the simulated network.

use manja_wire::{BitReader, BitWriter, Codec, Error, WireFormat};

use crate::common::deep::{Cell, Status, Weapon};
use crate::common::generate::Generator;
use crate::common::kite::KITE;
use crate::common::{filled, governed, library_types, live, wire};
use crate::network::{nudge, simulate};
use crate::stream::{body, world};

/// Inserts, removes, repeats, swaps, reverses or clears, now and then.
pub fn rearrange<E: Clone>(generator: &mut Generator, list: &mut Vec<E>, max_len: usize, new: E) {
    let len = list.len();
    let [a, b] = [(); 2].map(|()| generator.rng.u32(..len.max(1) as u32) as usize);
    match generator.rng.u32(..40) {
        0..6 if len < max_len => list.insert(a, new),
        _ if len == 0 => {}
        6..8 if len < max_len => list.insert(a, list[b].clone()),
        8..12 => drop(list.remove(a)),
        12..14 => list.swap(a, b),
        14 => list.reverse(),
        15 if a == 0 => list.clear(),
        _ => {}
    }
}

#[test]
fn a_protocol_with_every_attribute() {
    for seed in 100..106 {
        simulate(seed, Generator::new(seed).packet().0, |generator, packet| {
            nudge(generator, packet);
            if let Some(message) = generator.packet().0.messages.pop() {
                rearrange(generator, &mut packet.messages, 4, message);
            }
        });
    }
}

#[test]
fn standard_extensible_governed_and_filled_in_types() {
    fn wander<T: WireFormat + Clone>(seed: u64, starts: &[T]) {
        simulate(seed, starts[0].clone(), |generator, value| {
            nudge(generator, value);
            if let Some(start) = starts.get(generator.rng.u32(..60) as usize) {
                value.clone_from(start);
            }
        });
    }
    wander(149, &governed::values());
    wander(152, &filled::stale_values());
    wander(150, &library_types::values());
    wander(
        151,
        &live::packets().iter().map(|bytes| live::Live::unpack(bytes).unwrap()).collect::<Vec<_>>(),
    );
}

#[test]
fn keyed_bodies_that_move_and_rest() {
    for seed in 200..204 {
        simulate(seed, world(12), |generator, world| {
            for body in world.0.iter_mut().filter(|body| body.id % 3 == 0) {
                body.position[0] += i32::from(body.id) + generator.rng.i32(-2..=2);
            }
            let new = body(generator.rng.u16(..30));
            rearrange(generator, &mut world.0, 30, new);
        });
    }
}

#[test]
fn keys_of_every_kind_in_nested_lists() {
    wire!(Item(#[wire(key, varint)] u32, #[wire(little_endian)] u64, Option<Weapon>));
    wire!(Squad(
        #[wire(key, max_len = 5)] String,
        #[wire(max_len = 6, len_bits = 3)] Vec<Item>,
        #[wire(key)] Option<[bool; 2]>,
        [Item; 2],
    ) pad_to_byte);
    wire!(Army(bool, #[wire(max_len = 5, until_end)] Vec<Squad>));
    let item = |generator: &mut Generator| {
        Item(generator.rng.u32(..) >> generator.rng.u32(..32), generator.rng.u64(..), None)
    };
    for seed in 300..304 {
        simulate(seed, Army(true, vec![]), |generator, army| {
            nudge(generator, army);
            for squad in &mut army.1 {
                let new = item(generator);
                rearrange(generator, &mut squad.1, 6, new);
            }
            let name = "abcde"[generator.rng.u32(..6) as usize..].into();
            let new = Squad(name, vec![], None, [item(generator), item(generator)]);
            rearrange(generator, &mut army.1, 5, new);
        });
    }
}

#[test]
fn values_that_are_not_lists() {
    struct Twisted;
    impl Codec<u16> for Twisted {
        const NAME: &'static str = "twisted";
        const MIN_BITS: u64 = 16;
        const MAX_BITS: u64 = 16;
        const WHOLE_BYTES: bool = true;
        fn write(value: &u16, writer: &mut BitWriter<'_>) -> Result<(), Error> {
            writer.write(&value.rotate_left(3))
        }
        fn read(reader: &mut BitReader<'_>) -> Result<u16, Error> {
            Ok(reader.read::<u16>()?.rotate_right(3))
        }
    }
    wire!(Odd(
        bool,
        #[wire(with = Twisted)]
        u16,
        Status,
        [Cell; 3],
        [(); 4],
        [u8; 0]
    ));
    wire!(Text(
        #[wire(max_len = 40, until_end)]
        String
    ));

    simulate(400, (), nudge);
    simulate(401, false, nudge);
    simulate(402, 0i128, nudge);
    simulate(403, KITE, nudge);
    simulate(404, [[0.5f64; 3]; 3], nudge);
    simulate(405, Some((Weapon::Line, 'é')), nudge);
    simulate(406, Odd::unpack(&[0; 9]).unwrap(), nudge);
    simulate(407, Text("a long line of chat".into()), nudge);
}
