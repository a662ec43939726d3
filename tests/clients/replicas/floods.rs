//! Streams that name new ids without end, as lines for a driver.

use manja_wire::replica::{Receiver, Sender, Store};

use super::by_hand::{Opening, Parcel};
use super::transcript::outcome;
use crate::driver::{Answer, assert_all_answer, to_hex};
use crate::model::crc;

fn absorb(receiver: &mut Receiver<Parcel>, packet: &[u8]) -> (String, String) {
    let verdict = receiver.unpack(packet).map_err(|error| error.kind());
    (format!("absorb Parcel {}", to_hex(packet)), outcome(verdict, receiver))
}

/// In each packet a real sender changes 15 entities and replaces 25. It may restart on every other one.
pub fn churn(packets: u32, restarts: bool) -> Vec<(String, String)> {
    let (mut store, mut sender) = (Store::new(), Sender::with_session(1));
    let (mut receiver, mut buffer) = (Receiver::with_limit(100), [0; 1200]);
    let mut lines = vec![("receiver Parcel 100".into(), String::new())];
    for tick in 0..packets {
        if restarts && tick % 2 == 0 {
            sender.restart();
        }
        let ids = (0..15).chain(25 * u64::from(tick + 1)..25 * u64::from(tick + 2));
        ids.clone().for_each(|id| store.set(id, &Parcel(7, vec![tick as u8])).unwrap());
        let len = sender.pack_into(&store, tick, ids.map(|id| (id, 1.0)), &mut buffer).unwrap();
        lines.push(absorb(&mut receiver, &buffer[..len]));
        sender.acknowledge(receiver.ack());
        assert!(receiver.get(25 * u64::from(tick + 1)).is_some());
    }
    lines
}

/// An opening that starts an epoch with `count` entities, of which all but 15 are new. It sweeps nothing.
fn new_epoch(sequence: u32, count: u64, last_image: u8) -> Vec<u8> {
    let mut bits = Opening { start: sequence, sequence, ..Opening::default() }.bits();
    for at in 0..count {
        let gap = if at == 15 { u64::from(sequence) << 20 } else { 0 };
        bits.put_whole(gap, &[if at + 1 == count { last_image } else { 7 }]);
    }
    let contents = bits.bytes();
    [&contents[..], &crc(0, &contents).to_be_bytes()].concat()
}

/// Each packet starts an epoch. Of every four, one has too many entities, and one ends in a bad image.
pub fn epochs(packets: u32) -> Vec<(String, String)> {
    let mut receiver = Receiver::with_limit(50);
    let mut lines = vec![("receiver Parcel 50".into(), String::new())];
    for sequence in 0..packets {
        let (count, last_image, verdict) =
            [(40, 7, "0 "), (51, 7, "! TooLong"), (20, 7, "0 "), (40, 255, "! OutOfRange")]
                [sequence as usize % 4];
        let line = absorb(&mut receiver, &new_epoch(sequence, count, last_image));
        assert!(line.1.starts_with(verdict), "{line:?}");
        lines.push(line);
    }
    lines
}

#[test]
#[ignore = "needs .ci/install"]
fn the_usual_limit_is_100_000_entities() {
    let mut receiver = Receiver::new();
    let [refused, accepted] =
        [100_001, 100_000].map(|count| absorb(&mut receiver, &new_epoch(0, count, 7)));
    assert!(refused.1.starts_with("! TooLong") && receiver.len() == 100_000);
    let lines = [("receiver Parcel".into(), String::new()), refused, accepted];
    assert_all_answer(lines.map(|(question, answer)| (question, Answer::of(&answer))));
}
