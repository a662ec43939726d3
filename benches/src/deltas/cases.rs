//! The delta streams whose instructions are counted.

use std::fmt::Debug;
use std::hint::black_box;
use std::rc::Rc;

use manja_wire::WireFormat;
use manja_wire::delta::{Decoder, Encoder};

use super::town::{self, Churn};
use super::{Link, Stream, scenes};
use crate::Case;

/// Enough for the decoder's history to fill.
const WARM_UP: usize = 70;
/// Long lists are slow under callgrind, so growth is counted on few snapshots.
const SHORT_WARM_UP: usize = 3;

pub fn cases() -> Vec<Case> {
    let ticks = scenes::ticks();
    let mid_play = &ticks[ticks.len() / 2..];
    let crowd = scenes::with_resting_bodies(&mid_play[..WARM_UP + 100], 1000);
    let [short, long] = [1000, 10_000]
        .map(|count| scenes::with_resting_bodies(&mid_play[..SHORT_WARM_UP + 6], count));
    [
        workload("match", ticks.clone(), Link::LAG_1, 0),
        workload("match, lag 3", ticks, Link::LAG_3, 0),
        workload("1,000 resting bodies", crowd, Link::LAG_1, WARM_UP),
        workload("1,000 in order", short.clone(), Link::LAG_1, SHORT_WARM_UP),
        workload("10,000 in order", long.clone(), Link::LAG_1, SHORT_WARM_UP),
        workload("1,000 reordered", scenes::reordered(short), Link::LAG_1, SHORT_WARM_UP),
        workload("10,000 reordered", scenes::reordered(long), Link::LAG_1, SHORT_WARM_UP),
    ]
    .into_iter()
    .chain(Churn::ALL.map(|churn| workload(churn.name(), churn.views(), Link::LAG_1, town::CALM)))
    .chain([town_workload()])
    .flatten()
    .collect()
}

#[inline(never)]
fn measured_plain_pack<T: WireFormat>(value: &T, buffer: &mut [u8]) {
    black_box(&value.pack_into(buffer));
}

#[inline(never)]
fn measured_encode<T: WireFormat + Debug + PartialEq>(
    stream: &Stream<T>,
    turn: usize,
    encoder: &mut Encoder<T>,
    buffer: &mut [u8],
) -> usize {
    stream.replay(turn, encoder, buffer)
}

#[inline(never)]
fn measured_decode<T: WireFormat>(decoder: &mut Decoder<T>, packet: &[u8]) {
    black_box(&(decoder.unpack(packet).unwrap(), decoder.ack()));
}

/// One value is a tick of all the clients.
fn town_workload() -> [Case; 3] {
    let streams = town::streams(town::COUNTED_TICKS.end).collect();
    workload_of(town::NAME, streams, town::COUNTED_TICKS.start)
}

/// The first `uncounted` values only bring the encoder and decoder to their steady state.
fn workload<T>(name: &'static str, values: Vec<T>, link: Link, uncounted: usize) -> [Case; 3]
where
    T: WireFormat + Debug + PartialEq + 'static,
{
    workload_of(name, vec![Stream::record(values, link)], uncounted)
}

fn workload_of<T>(name: &'static str, streams: Vec<Stream<T>>, uncounted: usize) -> [Case; 3]
where
    T: WireFormat + Debug + PartialEq + 'static,
{
    let streams: Rc<[_]> = streams.into();
    let values = streams[0].packets.len() - uncounted;
    let counted = streams.iter().flat_map(|stream| &stream.packets[uncounted..]);
    let mean_bytes = counted.map(Vec::len).sum::<usize>() as f64 / values as f64;
    let case = |operation, run: fn(&Stream<T>, usize, &mut [u8])| {
        let (streams, mut buffer) = (streams.clone(), vec![0; Encoder::<T>::MAX_SIZE]);
        Case {
            workload: name,
            contender: "manja-wire",
            harness: "whole",
            operation,
            values,
            mean_bytes,
            run: Box::new(move || {
                streams.iter().for_each(|stream| run(stream, uncounted, &mut buffer))
            }),
        }
    };
    [
        case("pack", |stream, uncounted, buffer| {
            for value in &stream.values[uncounted..] {
                measured_plain_pack(black_box(value), black_box(buffer));
            }
        }),
        case("encode", |stream, uncounted, buffer| {
            let mut encoder = Encoder::new();
            for (turn, packet) in stream.packets.iter().enumerate() {
                let len = if turn < uncounted {
                    stream.replay(turn, &mut encoder, buffer)
                } else {
                    measured_encode(stream, turn, &mut encoder, buffer)
                };
                assert_eq!(&buffer[..len], packet);
            }
        }),
        case("decode", |stream, uncounted, _| {
            let mut decoder = Decoder::<T>::new();
            for packet in &stream.packets[..uncounted] {
                decoder.unpack(packet).unwrap();
            }
            for packet in &stream.packets[uncounted..] {
                measured_decode(&mut decoder, black_box(packet));
            }
        }),
    ]
}
