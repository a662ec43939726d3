//! Which sender a receiver follows, and which of its packets it has accepted.

use alloc::collections::VecDeque;

use crate::delta::coder::Input;
use crate::error::ReplicaFault;
use crate::replica::format::{
    Ack, Anchored, CHECKSUM, Epoch, History, Opening, checksum, is_opening,
};

/// So many of the senders that a receiver has left can never take over again, even if they hear its acks.
const LEFT_SESSIONS: usize = 16;

/// How a packet stands to those accepted before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Footing {
    /// It is another sender's, and nothing of the last one's stays.
    TakesOver,
    /// The entities stay, but are no baselines any more.
    StartsEpoch,
    /// It is a later opening of the same epoch.
    Opens,
    Anchored {
        anchor: u32,
    },
}

/// A packet whose header and checksum hold.
#[derive(Clone, Copy)]
pub(super) struct Admission {
    pub(super) footing: Footing,
    pub(super) sequence: u32,
    pub(super) tick: u32,
    epoch: Epoch,
    checksum: u32,
}

#[derive(Clone, Copy)]
struct Accepted {
    sequence: u32,
    tick: u32,
    /// Up to and including this packet.
    history: History,
}

#[derive(Clone, Default)]
pub(super) struct Session {
    epoch: Option<Epoch>,
    /// The packets of the epoch from the last anchor on, the oldest first.
    accepted: VecDeque<Accepted>,
    /// As in an ack.
    earlier: u32,
    left: VecDeque<u64>,
}

impl Session {
    pub(super) fn newest(&self) -> Option<u32> {
        self.accepted.back().map(|newest| newest.sequence)
    }

    pub(super) fn ack(&self) -> Ack {
        let (Some(epoch), Some(newest)) = (self.epoch, self.accepted.back()) else {
            return Ack::default();
        };
        Ack::new(epoch, newest.sequence, self.earlier, newest.history.tally)
    }

    /// Checks all but the records, at which it leaves the input.
    pub(super) fn admit<'a>(
        &self,
        packet: &'a [u8],
        fingerprint: u32,
    ) -> Result<(Admission, Input<'a>), ReplicaFault> {
        let Some((contents @ &[first, _, ..], sum)) = packet.split_last_chunk::<CHECKSUM>() else {
            return Err(ReplicaFault::BadChecksum);
        };
        let (sum, mut input) = (u32::from_be_bytes(*sum), Input::new(contents));
        let require_seed = |seed| {
            if checksum(seed, contents) == sum { Ok(()) } else { Err(ReplicaFault::BadChecksum) }
        };
        if is_opening(first) {
            require_seed(0)?;
            let opening = Opening::read(&mut input)?;
            if opening.fingerprint != fingerprint {
                return Err(ReplicaFault::Fingerprint {
                    theirs: opening.fingerprint,
                    ours: fingerprint,
                });
            }
            let Opening { epoch, sequence, tick, .. } = opening;
            return Ok((
                Admission {
                    footing: self.footing(&opening)?,
                    sequence,
                    tick,
                    epoch,
                    checksum: sum,
                },
                input,
            ));
        }
        let (epoch, newest) = self.epoch.zip(self.newest()).ok_or(ReplicaFault::MissingBaseline)?;
        let Anchored { sequence, distance, ticks } =
            Anchored::read(newest, &mut input).ok_or(ReplicaFault::Stale)?;
        let anchor =
            self.accepted.iter().find(|packet| packet.sequence == sequence.wrapping_sub(distance));
        let anchor = anchor.ok_or(ReplicaFault::MissingBaseline)?;
        require_seed(anchor.history.seed(sequence))?;
        let (footing, tick) =
            (Footing::Anchored { anchor: anchor.sequence }, anchor.tick.wrapping_add(ticks));
        Ok((Admission { footing, sequence, tick, epoch, checksum: sum }, input))
    }

    fn footing(&self, opening: &Opening) -> Result<Footing, ReplicaFault> {
        let Some((epoch, newest)) = self.epoch.zip(self.newest()) else {
            return Ok(Footing::TakesOver);
        };
        let is_ours = opening.epoch.session == epoch.session;
        if is_ours && opening.sequence.wrapping_sub(newest) as i32 > 0 {
            return Ok(if opening.epoch == epoch { Footing::Opens } else { Footing::StartsEpoch });
        }
        // A packet that repeats our ack was made after our newest, whoever has sent it.
        if opening.echo == Some(self.ack().echo()) && !self.left.contains(&opening.epoch.session) {
            return Ok(Footing::TakesOver);
        }
        Err(if is_ours { ReplicaFault::Stale } else { ReplicaFault::OtherSender })
    }

    pub(super) fn accept(&mut self, packet: &Admission) {
        let Admission { footing, sequence, tick, epoch, checksum } = *packet;
        if let Some(last) = self.epoch.replace(epoch).filter(|last| last.session != epoch.session) {
            self.left.truncate(LEFT_SESSIONS - 1);
            self.left.push_front(last.session);
        }
        match footing {
            Footing::TakesOver | Footing::StartsEpoch => self.accepted.clear(),
            Footing::Opens => {}
            Footing::Anchored { anchor } => {
                let passed =
                    self.accepted.iter().take_while(|packet| packet.sequence != anchor).count();
                self.accepted.drain(..passed);
            }
        }
        let newest = self.accepted.back();
        self.earlier = newest.map_or(0, |newest| {
            (self.earlier << 1 | 1).unbounded_shl(sequence.wrapping_sub(newest.sequence) - 1)
        });
        let history = newest.map(|newest| newest.history).unwrap_or_default().and(checksum);
        // Room for the round trips of most links, so that a burst of loss allocates nothing.
        self.accepted.reserve(32usize.saturating_sub(self.accepted.len()));
        self.accepted.push_back(Accepted { sequence, tick, history });
    }
}
