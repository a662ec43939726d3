//! The headers of the two kinds of packet.

use crate::delta::coder::{Code, Input};
use crate::error::ReplicaFault;

const VERSION: u8 = 1;
const OPENING: u8 = 0x80;
/// The most packets that a sender makes after its anchor, or in an epoch that has none.
pub(crate) const WINDOW: u32 = 512;
/// An anchored packet shows this many bits of its sequence.
const SEQUENCE_BITS: u32 = 10;

/// A stretch of one sender's packets that build on nothing before it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Epoch {
    pub(crate) session: u64,
    /// The sequence of its first packet.
    pub(crate) start: u32,
}

/// Of a packet that builds on nothing, so that any receiver can read it.
#[derive(Clone, Copy)]
pub(crate) struct Opening {
    pub(crate) fingerprint: u32,
    pub(crate) epoch: Epoch,
    pub(crate) sequence: u32,
    pub(crate) tick: u32,
    pub(crate) echo: Option<u32>,
}

/// Of a packet that builds on all that the receiver had accepted up to an earlier one, its anchor.
#[derive(Clone, Copy)]
pub(crate) struct Anchored {
    pub(crate) sequence: u32,
    /// How many packets before this one the anchor is.
    pub(crate) distance: u32,
    /// Its tick less the anchor's.
    pub(crate) ticks: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Header {
    Opening(Opening),
    Anchored(Anchored),
}

pub(crate) fn is_opening(first_byte: u8) -> bool {
    first_byte & OPENING != 0
}

impl Header {
    /// The bits of an opening with an echo.
    pub(crate) const MOST_BITS: u64 = 8 + 32 + 64 + 32 + 9 + 32 + 1 + 32;

    pub(crate) fn write(&self, mut put: impl FnMut(Code)) {
        let mut put = |value: u32, width: u32| put(Code { value: value.into(), width });
        match *self {
            Self::Opening(Opening { fingerprint, epoch, sequence, tick, echo }) => {
                put((OPENING | VERSION).into(), 8);
                for word in [
                    fingerprint,
                    (epoch.session >> 32) as u32,
                    epoch.session as u32,
                    sequence,
                    tick,
                ] {
                    put(word, 32);
                }
                put(sequence.wrapping_sub(epoch.start), 9);
                put(echo.is_some().into(), 1);
                echo.into_iter().for_each(|echo| put(echo, 32));
            }
            Self::Anchored(Anchored { sequence, distance, ticks }) => {
                put(sequence % (1 << SEQUENCE_BITS), 1 + SEQUENCE_BITS);
                if distance <= 8 {
                    put(distance - 1, 4)
                } else {
                    put(1 << 9 | (distance - 1), 10)
                }
                match ticks {
                    _ if ticks == distance => put(0, 1),
                    ..256 => put(0b10 << 8 | ticks, 10),
                    _ => {
                        put(0b11, 2);
                        put(ticks, 32);
                    }
                }
            }
        }
    }
}

impl Opening {
    pub(crate) fn read(input: &mut Input<'_>) -> Result<Self, ReplicaFault> {
        let version = input.take(8) as u8 & !OPENING;
        if version != VERSION {
            return Err(ReplicaFault::Version(version));
        }
        let [fingerprint, high, low, sequence, tick] = [(); 5].map(|()| input.take(32) as u32);
        let epoch = Epoch {
            session: u64::from(high) << 32 | u64::from(low),
            start: sequence.wrapping_sub(input.take(9) as u32),
        };
        let echo = input.take_bit().then(|| input.take(32) as u32);
        if input.has_overrun() {
            return Err(ReplicaFault::Malformed);
        }
        Ok(Self { fingerprint, epoch, sequence, tick, echo })
    }
}

impl Anchored {
    /// Returns `None` if the packet is not newer than the `newest`.
    pub(crate) fn read(newest: u32, input: &mut Input<'_>) -> Option<Self> {
        let ahead =
            (input.take(1 + SEQUENCE_BITS) as u32).wrapping_sub(newest) % (1 << SEQUENCE_BITS);
        let distance_bits = if input.take_bit() { 9 } else { 3 };
        let distance = input.take(distance_bits) as u32 + 1;
        let ticks = if input.take_bit() {
            let width = if input.take_bit() { 32 } else { 8 };
            input.take(width) as u32
        } else {
            distance
        };
        (1..=WINDOW).contains(&ahead).then_some(Self {
            sequence: newest.wrapping_add(ahead),
            distance,
            ticks,
        })
    }
}
