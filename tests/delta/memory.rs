//! What each end holds, after hostile packets, outages and bursts.

use manja_wire::WireFormat;
use manja_wire::delta::{Decoder, Encoder};

use crate::cell_flood::{Flooded, flood};
use crate::heap::{allocations, growth, weigh};
use crate::model::checksum;
use crate::stream::{Stream, world};

#[test]
fn a_refused_packet_leaves_no_memory_behind() {
    let (packets, mut decoder) = (flood(16_000, 64, checksum), Decoder::<Flooded>::new());
    for forged in &packets {
        let (is_good, growth) = growth(|| decoder.unpack(&forged.packet).is_ok());
        assert!(is_good || growth == 0, "{growth} bytes");
        assert_eq!(decoder.ack().pack().unwrap(), forged.ack);
    }
    let mut spared = Decoder::<Flooded>::new();
    packets
        .iter()
        .filter(|forged| forged.is_good)
        .for_each(|forged| drop(spared.unpack(&forged.packet)));
    assert_eq!(weigh(decoder), weigh(spared));
}

#[test]
fn an_image_that_does_not_unpack_leaves_no_memory_behind() {
    #[derive(WireFormat)]
    #[wire(stream_id = 1)]
    struct Bytes(#[wire(max_len = 99_000, until_end)] Vec<u8>);
    #[derive(WireFormat)]
    #[wire(stream_id = 1)]
    struct Text(#[wire(max_len = 99_000, until_end)] String);
    let packet = Encoder::new().pack_to_vec(&Bytes(vec![0xFF; 90_000])).unwrap();
    let mut decoder = Decoder::<Text>::new();
    assert_eq!(growth(|| decoder.unpack(&packet).is_ok()), (false, 0));
}

/// The first `moving` of the numbers count the ticks.
fn counters(moving: usize, tick: u32) -> [u32; 1000] {
    std::array::from_fn(|index| if index < moving { tick } else { 0 })
}

/// One packet, with no allocation of its own.
fn send(stream: &mut Stream<[u32; 1000]>, value: &[u32; 1000], arrives: bool) {
    let mut buffer = [0; Encoder::<[u32; 1000]>::MAX_SIZE];
    let len = stream.encoder.pack_into(value, &mut buffer).unwrap();
    if arrives {
        assert_eq!(&stream.decoder.unpack(&buffer[..len]).unwrap(), value);
        stream.acknowledge();
    }
}

#[test]
fn memory_returns_to_normal_after_an_outage() {
    let [calm, recovered] = [0..0, 100..190].map(|outage| {
        let mut stream = Stream::new();
        (0..800).for_each(|tick| send(&mut stream, &counters(500, tick), !outage.contains(&tick)));
        weigh(stream.encoder)
    });
    assert!(recovered <= calm + calm / 10 && calm <= 125_000, "{recovered} bytes against {calm}");
}

#[test]
fn memory_returns_to_normal_after_a_large_value() {
    let [calm, recovered] = [10, 3000].map(|most| {
        let mut stream = Stream::new();
        for tick in 0..650 {
            let mut value = world(if tick < 20 { most } else { 10 });
            value.0.iter_mut().for_each(|body| body.position[0] += tick);
            stream.round_trip(&value);
        }
        weigh(stream)
    });
    assert!(recovered <= calm + calm / 4, "{recovered} bytes against {calm}");
}

#[test]
fn a_few_more_moving_fields_allocate_nothing() {
    for moving in [64, 128, 256, 512] {
        let mut stream = Stream::new();
        (0..80).for_each(|tick| send(&mut stream, &counters(moving, tick), true));
        let more =
            || (80..150).for_each(|tick| send(&mut stream, &counters(moving + 1, tick), true));
        assert_eq!(allocations(more), 0, "{moving}");
    }
}
