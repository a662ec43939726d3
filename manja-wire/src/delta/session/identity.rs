//! What tells one encoder's packets from those of the encoder before it.
//!
//! An ack is only a name, so an encoder must never make a name that another has given to another value. The
//! hash behind names is frozen, and weak: a difference in the top 15 bits of one word stays within 15 bits, where
//! a difference in the next word can cancel it. So an encoder uses the two things that the format leaves to it,
//! which are its sequences, and the echo of a keyframe that needs none.

use super::frame::Sequence;
use crate::delta::model::strong_hash;

/// Sequences lie on a circle, of which the half ahead counts as newer. This is a quarter of it.
const QUARTER: u32 = 1 << 22;
/// An encoder starts within this much of the start of a quarter.
const SPREAD: u32 = 1 << 18;

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// Another encoder may have started in just the same way, and the decoder may still be following that one.
    Newcomer,
    /// The same, but it has seen an ack of another encoder's packet, and has moved its sequences ahead of those.
    Overtaking,
    /// It has a session number, or one of its deltas has been acknowledged.
    Established,
}

#[derive(Clone)]
pub(crate) struct Identity {
    /// Without a session number, this is unknown until there is a first value.
    next: Option<Sequence>,
    salt_seed: u16,
    standing: Standing,
}

impl Identity {
    pub(crate) fn anonymous() -> Self {
        Self { next: None, salt_seed: 0, standing: Standing::Newcomer }
    }

    /// Each session starts a quarter ahead of the one before, and so its packets are newer than all of those.
    pub(crate) fn of_session(session: u64) -> Self {
        let hash = strong_hash(&session.to_be_bytes());
        Self {
            next: Some(Sequence::wrapping((session % 4) as u32 * QUARTER + hash as u32 % SPREAD)),
            salt_seed: (hash >> 49) as u16,
            standing: Standing::Established,
        }
    }

    /// The sequence of the next packet, which holds `image`, and `echoes` another encoder's name or not.
    pub(super) fn sequence(&self, image: &[u8], echoes: bool) -> Sequence {
        // The low seven bits, which are all that a delta shows, count from 0.
        let next = self
            .next
            .unwrap_or_else(|| Sequence::wrapping((strong_hash(image) as u32 % SPREAD) & !0x7F));
        // The other encoder has most likely started in the first quarter too. Its late keyframes must be stale.
        if echoes && self.standing == Standing::Newcomer { next.plus(QUARTER as i32) } else { next }
    }

    pub(super) fn next(&self) -> Option<Sequence> {
        self.next
    }

    /// Notes a packet that has been sent.
    pub(super) fn advance(&mut self, sequence: Sequence, echoes: bool) {
        self.next = Some(sequence.plus(1));
        if echoes && self.standing == Standing::Newcomer {
            self.standing = Standing::Overtaking;
        }
    }

    pub(super) fn establish(&mut self) {
        self.standing = Standing::Established;
    }

    pub(super) fn is_established(&self) -> bool {
        self.standing == Standing::Established
    }

    /// What a keyframe that needs no echo has in its place. It is even, so no decoder takes it for one.
    ///
    /// It is a hash of just the bits whose difference could be cancelled, and changes whenever those of one word do.
    /// A hash of all the bits would be worse: it would leave such a pair of differences unnoticed once in 32,768 times.
    pub(super) fn salt(&self, image: &[u8]) -> u16 {
        // The echo and the image's first two bytes make one word.
        let words = image.get(2..).unwrap_or_default().as_chunks::<4>().0;
        let salt = words.iter().fold(self.salt_seed, |salt, &[first, second, ..]| {
            let product =
                (salt ^ u16::from_be_bytes([first, second]) >> 1).wrapping_mul(0x4F1B) & 0x7FFF;
            product ^ product >> 7
        });
        salt << 1
    }
}
