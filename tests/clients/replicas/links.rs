//! Real senders, on a link that loses, repeats, reorders, damages and forges, while both ends restart.

use std::collections::VecDeque;

use manja_wire::ErrorKind::*;
use manja_wire::WireFormat;
use manja_wire::replica::{Sender, Store};

use super::transcript::{Lines, Transcript, assert_agreed};
use crate::common::corpus::packed;
use crate::common::generate::Generator;
use crate::common::{deep, filled, governed, library_types};
use crate::deltas::drifting;
use crate::large::Slab;
use crate::protocol::{BUDGET, Point};
use crate::scene::Scene;
use crate::shapes::Nothing;

type View = Vec<(u64, f32)>;

/// `play` changes the store for a step, and gives the view. Every kind of mishap comes within 300 steps.
fn over_a_bad_link<T: WireFormat>(
    limit: Option<usize>,
    steps: u64,
    budget: usize,
    mut play: impl FnMut(u64, &mut Store<T>) -> View,
) -> Transcript<T> {
    let (generator, mut transcript) = (&mut Generator::new(23), Transcript::new(limit));
    let (mut store, mut sender) = (Store::new(), Sender::with_session(0));
    let (mut link, mut acks) = (Vec::<Vec<u8>>::new(), VecDeque::new());
    let mut buffer = vec![0; budget];
    for step in 0..steps {
        let (view, tick) = (play(step, &mut store), (step as u32).wrapping_sub(100));
        match step % 300 {
            50 => sender.restart(),
            110 | 270 => sender = Sender::with_session(step << 40),
            170 => transcript.replace_receiver(),
            _ => {}
        }
        // The longer outage outlasts every anchor.
        let lost_in_outage = match step % 300 {
            80 => 70,
            210 => 520,
            _ => 0,
        };
        for _ in 0..=lost_in_outage {
            let len = sender.pack_into(&store, tick, view.iter().copied(), &mut buffer).unwrap();
            link.push(buffer[..len].to_vec());
        }

        let mut packet = link.last().unwrap().clone();
        match generator.rng.u32(..40) {
            0..4 => continue,
            4..7 => {
                let late = generator.rng.usize(link.len().saturating_sub(40)..link.len());
                _ = transcript.deliver(&link[late]);
            }
            7 | 8 => generator.damage(&mut packet),
            9 | 10 => {
                let mut contents = packet[..packet.len() - 4].to_vec();
                generator.damage(&mut contents);
                _ = transcript.deliver_sealed(&contents);
            }
            _ => {}
        }
        _ = transcript.deliver(&packet);
        let &(id, _) = generator.rng.choice(&view).unwrap();
        transcript.find(id ^ u64::from(generator.rng.bool()) << 60);
        if step % 60 == 59 {
            transcript.list();
        }

        acks.push_back(transcript.both.receiver.ack());
        while acks.len() > [0, 2, 6, 1][(step / 40 % 4) as usize] {
            sender.acknowledge(acks.pop_front().unwrap());
        }
    }
    transcript
}

#[test]
#[ignore = "needs .ci/install"]
fn the_town() {
    let mut scene = Scene::new(23);
    let transcript = over_a_bad_link(None, 300, BUDGET, |step, store| {
        scene.step().into_iter().for_each(|id| _ = store.remove(id));
        scene.entities().for_each(|(id, entity)| store.set(id, entity).unwrap());
        let camera = Point::MIDDLE.moved(step as f32 / 50.0, 40.0);
        let distances = scene.entities().map(|(id, it)| (id, camera.distance_to(it.position())));
        let seen = distances.filter(|&(_, distance)| distance < 90.0);
        seen.map(|(id, distance)| (id, 20.0 / distance.max(20.0))).collect()
    });
    transcript.assert_covers(150, &[BadChecksum, Stale, MissingBaseline, Invalid]);
    assert!(transcript.both.receiver.len() > 500);
    assert_agreed([transcript.finish()]);
}

/// Some pairs of these are one number as doubles, or as 32 bits.
const IDS: [u64; 12] =
    [0, 1, 2, 40, 1 << 31, 1 << 32, 1 << 53, (1 << 53) + 1, (1 << 63) - 1, 1 << 63, !1, !0];

/// Each id goes through `values` at its own pace, leaves the view for a while, and is used again.
fn parade<T: WireFormat>(limit: Option<usize>, steps: u64, values: &[T]) -> Transcript<T> {
    let budget = Sender::<T>::MIN_BUFFER + 60;
    over_a_bad_link(limit, steps, budget, |step, store| {
        let mut view = View::new();
        for (place, id) in (0..).zip(IDS) {
            if (step + 5 * place) % 47 == 0 {
                store.remove(id);
            }
            let at = 499 * place + step / (1 + place % 3);
            store.set(id, &values[at as usize % values.len()]).unwrap();
            view.extend(((place + step / 20) % 5 > 0).then_some((id, (1 + place % 3) as f32)));
        }
        view
    })
}

fn paraded<T: WireFormat>(values: &[T]) -> Lines {
    let transcript = parade(None, 600, values);
    transcript.assert_covers(250, &[BadChecksum, Stale]);
    transcript.finish()
}

#[test]
#[ignore = "needs .ci/install"]
fn entities_that_change_their_shape_and_ids_of_64_bits() {
    let mut generator = Generator::new(17);
    assert_agreed([
        paraded(&drifting::<deep::Packet>(&[(); 99].map(|()| generator.packet().1))),
        paraded(&drifting::<governed::Ruled>(&packed(&governed::values()))),
        paraded(&drifting::<filled::Filled>(&packed(&filled::values()))),
        paraded(&library_types::values()),
        paraded(&[Nothing]),
    ]);
}

#[test]
#[ignore = "needs .ci/install"]
fn a_small_limit() {
    let transcript = parade(Some(9), 900, &governed::values());
    transcript.assert_covers(200, &[TooLong]);
    assert_agreed([transcript.finish()]);
}

#[test]
#[ignore = "needs .ci/install"]
fn a_large_entity() {
    let (mut store, mut sender) = (Store::new(), Sender::with_session(1));
    let (mut transcript, mut buffer) = (Transcript::<Slab>::new(None), [0; 20_000]);
    for tick in 0..3 {
        store.set(7, &Slab::new(tick)).unwrap();
        let len = sender.pack_into(&store, tick.into(), [(7, 1.0)], &mut buffer).unwrap();
        assert_eq!(transcript.deliver(&buffer[..len]), Ok(tick.into()));
        sender.acknowledge(transcript.both.receiver.ack());
    }
    transcript.find(7);
    transcript.find(8);
    assert_agreed([transcript.finish()]);
}
