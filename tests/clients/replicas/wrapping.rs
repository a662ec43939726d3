//! Sequences and ticks wrap at 2³², which the numbers of JavaScript and Python do not do by themselves.

use manja_wire::ErrorKind::*;

use super::by_hand::{Opening, Parcel};
use super::transcript::{Lines, Transcript, Verdict, assert_agreed};
use crate::common::model::Bits;
use crate::model::Report::{Added, Changed, Removed};

/// One epoch, whose packets are numbered from its start. Each one's tick equals its sequence.
struct Epoch {
    start: u32,
    transcript: Transcript<Parcel>,
}

impl Epoch {
    fn sequence(&self, number: u32) -> u32 {
        self.start.wrapping_add(number)
    }

    fn opening(&self, number: u32) -> Bits {
        let sequence = self.sequence(number);
        Opening { session: 1, start: self.start, sequence, tick: sequence, echo: None }.bits()
    }

    fn anchored(&self, number: u32, anchor: u32) -> Bits {
        let mut bits = Bits::default();
        bits.put(0, 1).put(self.sequence(number), 10);
        bits.put(1, 1).put(number - anchor - 1, 9).put(0, 1);
        bits
    }

    fn send(&mut self, contents: &Bits) -> Verdict {
        self.transcript.deliver_sealed(&contents.bytes())
    }
}

/// Meets each rule that subtracts two sequences or two ticks.
fn play_from(start: u32) -> Lines {
    let mut epoch = Epoch { start, transcript: Transcript::new(None) };
    epoch.send(epoch.opening(0).put_whole(0, &[0, 20]).put_whole(0, &[1])).unwrap();
    epoch.send(epoch.anchored(1, 0).put_update()).unwrap();
    assert_eq!(epoch.send(epoch.anchored(3, 1).put_move()), Ok(epoch.sequence(3)));
    assert_eq!(epoch.transcript.both.receiver.get(0).unwrap().1, [20 + 3 + 2 * 3]);
    assert_eq!(epoch.send(&epoch.anchored(2, 1)), Err(Stale));
    assert_eq!(epoch.send(&epoch.anchored(4, 0)), Err(MissingBaseline));

    epoch.send(epoch.anchored(4, 3).put_replace(1, 3, &[2])).unwrap();
    assert_eq!(epoch.transcript.both.model.changes(), [Removed(1), Added(1)]);
    epoch.send(epoch.anchored(5, 4).put_replace(1, 1, &[3])).unwrap();
    assert_eq!(epoch.transcript.both.model.changes(), [Changed(1)]);

    epoch.send(&epoch.opening(6)).unwrap();
    assert_eq!(epoch.send(&epoch.opening(5)), Err(Stale));

    // Entity 0 last moved in packet 3, so it is lively at 34 and no longer at 35.
    epoch.send(&epoch.anchored(34, 6)).unwrap();
    epoch.send(&epoch.anchored(35, 34)).unwrap();
    assert_eq!(epoch.send(epoch.anchored(36, 35).put_skip()), Err(Invalid));
    epoch.send(epoch.anchored(36, 34).put_skip()).unwrap();
    epoch.transcript.finish()
}

#[test]
#[ignore = "needs .ci/install"]
fn an_epoch_goes_on_wherever_its_numbers_wrap() {
    // At 2³¹, JavaScript's bit operations turn negative.
    let starts = (0..=36).flat_map(|before| [0, 1 << 31].map(|at: u32| at.wrapping_sub(before)));
    assert_agreed(starts.map(play_from));
}
