//! Each release reads the others' streams of deltas.

use std::fmt::Debug;

use manja_wire::export::Protocol;

use super::*;

const TICKS: u16 = 40;

/// A number moves on every tick, and now and then a kite joins or leaves.
fn heights(tick: u16) -> impl Iterator<Item = f32> {
    (0..8 + tick / 10 % 2).map(move |kite| f32::from(if kite == 0 { tick } else { kite }))
}

fn first_at(tick: u16) -> first::Packet {
    use first::{Kite, Message::*, Packet};
    let kites = heights(tick).map(|height| Kite { height }).collect();
    Packet(vec![Input { tick }, Kites { kites }])
}

fn second_at(tick: u16) -> second::Packet {
    use second::{Kite, Message::*, Packet};
    let kites = heights(tick).map(|height| Kite { height }).collect();
    let text = "hi".repeat(usize::from(tick / 15));
    Packet(vec![Input { tick, throttle: tick as u8 }, Chat { text }, Kites { kites }])
}

fn third_at(tick: u16) -> third::Packet {
    use third::{Flyer, Message::*, Packet};
    let kites = heights(tick).map(|height| Flyer { height, tension: tick as u8 / 8 }).collect();
    Packet(vec![Input { tick, throttle: 50 }, Kites { kites }, Wind { speed: -(tick as i8) }])
}

/// The decoder must give what a plain unpack gives, from packets that are mostly true deltas.
fn assert_streams<Sent: WireFormat, Read: WireFormat + Debug + PartialEq>(at: fn(u16) -> Sent) {
    let (mut encoder, mut decoder, mut deltas) = (Encoder::new(), Decoder::<Read>::new(), 0);
    for tick in 0..TICKS {
        let sent = at(tick);
        let (plain, packet) = (sent.pack_to_vec().unwrap(), encoder.pack_to_vec(&sent).unwrap());
        assert_eq!(decoder.unpack(&packet).unwrap(), Read::unpack(&plain).unwrap());
        encoder.acknowledge(decoder.ack());
        // A keyframe holds all the plain bytes.
        deltas += u16::from(packet.len() < plain.len());
    }
    assert!(deltas > TICKS * 3 / 4, "only {deltas} packets were deltas");
}

#[test]
fn every_release_reads_the_stream_of_every_release() {
    fn read_all<Read: WireFormat + Debug + PartialEq>() {
        assert_streams::<_, Read>(first_at);
        assert_streams::<_, Read>(second_at);
        assert_streams::<_, Read>(third_at);
    }
    read_all::<first::Packet>();
    read_all::<second::Packet>();
    read_all::<third::Packet>();
}

#[test]
fn no_stream_breaks_another() {
    let new = || Protocol::new("manja");
    let releases = [
        new().with_delta::<first::Packet>(),
        new().with_delta::<second::Packet>(),
        new().with_delta::<third::Packet>(),
    ];
    for one in &releases {
        for other in &releases {
            assert_eq!(one.breaks_from(&other.schema().unwrap()).unwrap(), []);
        }
    }
}
