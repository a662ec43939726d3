//! The same for streams, from an encoder of one version into a decoder of the other.

use fastrand::Rng;
use manja_wire::WireFormat;
use manja_wire::delta::{Ack, Decoder, Encoder};
use manja_wire::export::Protocol;
use serde::Serialize;
use serde_json::{Value, to_value};

use super::versions::{FullKind, GrownItem, Item, KeyedItem, Kind, RenamedKind, sets_of};
use super::{Version, judge, values, version};

/// `resting` never changes, so that a delta is shorter than a keyframe.
#[derive(WireFormat, Serialize)]
#[wire(bit_packed)]
struct World<T> {
    resting: [u64; 4],
    #[wire(max_len = 3)]
    parts: Vec<T>,
}

#[derive(WireFormat, Serialize)]
#[wire(bit_packed, stream_id = ID)]
struct Identified<T, const ID: u32>(World<T>);

/// Takes the plain bytes of a value and the peer's last ack, and gives a packet.
type Sender = Box<dyn FnMut(&[u8], Ack) -> Vec<u8>>;
/// Takes a packet, and gives what it holds and an ack.
type Receiver = Box<dyn FnMut(&[u8]) -> (Option<Value>, Ack)>;

struct Streamed {
    version: Version,
    sender: fn() -> Sender,
    receiver: fn() -> Receiver,
}

fn streamed<T: WireFormat + Serialize + 'static>(values: impl Iterator<Item = T>) -> Streamed {
    let protocol = Protocol::new("manja").with_delta::<T>();
    Streamed {
        version: Version { schema: protocol.schema().unwrap(), protocol, ..version(values) },
        sender: || {
            let mut encoder = Encoder::new();
            Box::new(move |plain, ack| {
                encoder.acknowledge(ack);
                encoder.pack_to_vec(&T::unpack(plain).unwrap()).unwrap()
            })
        },
        receiver: || {
            let mut decoder = Decoder::<T>::new();
            Box::new(move |packet| {
                (decoder.unpack(packet).ok().map(|value| to_value(value).unwrap()), decoder.ack())
            })
        },
    }
}

fn streams<T: WireFormat + Serialize + Clone + 'static>() -> [Streamed; 3] {
    streams_of(&values::<T>(&mut Rng::with_seed(12)))
}

/// Streams of these parts with no `stream_id`, and with each of two.
fn streams_of<T: WireFormat + Serialize + Clone + 'static>(parts: &[T]) -> [Streamed; 3] {
    let worlds = || {
        let mut rng = Rng::with_seed(13);
        (0..60).map(move |_| World {
            resting: [u64::MAX / 7; 4],
            parts: (0..rng.usize(1..4)).map(|_| rng.choice(parts).unwrap().clone()).collect(),
        })
    };
    [
        streamed(worlds()),
        streamed(worlds().map(Identified::<T, 1>)),
        streamed(worlds().map(Identified::<T, 2>)),
    ]
}

/// Returns whether there is a break.
fn check(old: &Streamed, new: &Streamed) -> bool {
    let (mut readings, mut deltas) = (Vec::new(), 0);
    for (writer, reader) in [(old, new), (new, old)] {
        let (mut send, mut receive, mut ack) =
            ((writer.sender)(), (reader.receiver)(), Ack::default());
        for (plain, sent) in &writer.version.sent {
            let packet = send(plain, ack);
            deltas += usize::from(packet.len() < plain.len());
            let (read, reply) = receive(&packet);
            readings.push((sent, read));
            ack = reply;
        }
    }
    let packets = readings.len();
    let is_broken = judge(&old.version, &new.version, readings.into_iter());
    assert!(is_broken || deltas > packets / 2, "only {deltas} of {packets} packets were deltas");
    is_broken
}

fn check_family(family: &[[Streamed; 3]]) {
    let all = family.as_flattened();
    let pairs = all.iter().flat_map(|old| all.iter().map(move |new| (old, new)));
    let compatible = pairs.filter(|(old, new)| !check(old, new)).count();
    assert!(compatible > all.len(), "no version suits another");
}

#[test]
fn fields_and_keys() {
    check_family(&[streams::<Item>(), streams::<KeyedItem>(), streams::<GrownItem>()]);
}

#[test]
fn variants() {
    check_family(&[streams::<Kind>(), streams::<RenamedKind>(), streams::<FullKind>()]);
}

#[test]
fn sets() {
    check_family(&[
        streams_of(&sets_of::<Item>()),
        streams_of(&sets_of::<KeyedItem>()),
        streams_of(&sets_of::<GrownItem>()),
    ]);
}
