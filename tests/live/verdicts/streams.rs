//! The same for streams and replicas, from the sending end of one version into the receiving end of the other.

use fastrand::Rng;
use manja_wire::delta::{self, Decoder, Encoder};
use manja_wire::export::Protocol;
use manja_wire::{WireFormat, replica};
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
type Sender = Box<dyn FnMut(&[u8], &[u8]) -> Vec<u8>>;
/// Takes a packet, and gives what it holds and an ack.
type Receiver = Box<dyn FnMut(&[u8]) -> (Option<Value>, Vec<u8>)>;

struct Streamed {
    version: Version,
    sender: fn() -> Sender,
    receiver: fn() -> Receiver,
    /// Whether a packet for these plain bytes builds on an earlier one.
    is_delta: fn(&[u8], &[u8]) -> bool,
}

fn streamed<T: WireFormat + Serialize + 'static>(values: impl Iterator<Item = T>) -> Streamed {
    let protocol = Protocol::new("manja").with_delta::<T>();
    Streamed {
        version: Version { schema: protocol.schema().unwrap(), protocol, ..version(values) },
        sender: || {
            let mut encoder = Encoder::new();
            Box::new(move |plain, ack| {
                encoder.acknowledge(delta::Ack::unpack(ack).unwrap_or_default());
                encoder.pack_to_vec(&T::unpack(plain).unwrap()).unwrap()
            })
        },
        receiver: || {
            let mut decoder = Decoder::<T>::new();
            Box::new(move |packet| {
                let read = decoder.unpack(packet).ok().map(|value| to_value(value).unwrap());
                (read, decoder.ack().pack_to_vec().unwrap())
            })
        },
        is_delta: |packet, plain| packet.len() < plain.len(),
    }
}

/// One entity takes each of the values in turn.
fn replicated<T: WireFormat + Serialize + 'static>(values: impl Iterator<Item = T>) -> Streamed {
    let protocol = Protocol::new("manja").with_replica::<T>();
    Streamed {
        version: Version { schema: protocol.schema().unwrap(), protocol, ..version(values) },
        sender: || {
            let (mut store, mut sender) = (replica::Store::new(), replica::Sender::with_session(1));
            Box::new(move |plain, ack| {
                sender.acknowledge(replica::Ack::unpack(ack).unwrap_or_default());
                store.set(7, &T::unpack(plain).unwrap()).unwrap();
                let mut packet = [0; 1200];
                let len = sender.pack_into(&store, 0, [(7, 1.0)], &mut packet).unwrap();
                packet[..len].to_vec()
            })
        },
        receiver: || {
            let mut receiver = replica::Receiver::<T>::new();
            Box::new(move |packet| {
                let read = receiver.unpack(packet).ok().map(|_| to_value(receiver.get(7)).unwrap());
                (read, receiver.ack().pack_to_vec().unwrap())
            })
        },
        is_delta: |packet, _| packet[0] < 0x80,
    }
}

fn streams<T: WireFormat + Serialize + Clone + 'static>() -> [Streamed; 6] {
    streams_of(&values::<T>(&mut Rng::with_seed(12)))
}

/// Streams and replicas of these parts with no `stream_id`, and with each of two.
fn streams_of<T: WireFormat + Serialize + Clone + 'static>(parts: &[T]) -> [Streamed; 6] {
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
        replicated(worlds()),
        replicated(worlds().map(Identified::<T, 1>)),
        replicated(worlds().map(Identified::<T, 2>)),
    ]
}

/// Returns whether there is a break.
fn check(old: &Streamed, new: &Streamed) -> bool {
    let (mut readings, mut deltas) = (Vec::new(), 0);
    for (writer, reader) in [(old, new), (new, old)] {
        let (mut send, mut receive, mut ack) = ((writer.sender)(), (reader.receiver)(), Vec::new());
        for (plain, sent) in &writer.version.sent {
            let packet = send(plain, &ack);
            deltas += usize::from((writer.is_delta)(&packet, plain));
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

fn check_family(family: &[[Streamed; 6]]) {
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
