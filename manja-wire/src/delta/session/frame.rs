//! The headers and the checksum of the two kinds of packet.

use crate::delta::coder::{Code, Input, Output, Scale};
use crate::error::DeltaFault;

pub(crate) const VERSION: u8 = 1;
/// How far back a baseline may be, plus one.
pub(crate) const WINDOW: u32 = 64;
pub(crate) const CHECKSUM: usize = 2;
pub(crate) const KEYFRAME_SEED: u16 = 0xFFFF;
/// What a keyframe adds to the plain bytes, and so the most that any packet does.
pub(crate) const OVERHEAD: usize = KeyframeHeader::SIZE + CHECKSUM;
const KEYFRAME: u8 = 0x80;
const DISTANCE: Scale = Scale { order: 0, width: 6 };

/// A packet's number. It has 24 bits, and wraps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sequence(u32);

impl Sequence {
    pub(crate) fn wrapping(number: u32) -> Self {
        Self(number % (1 << 24))
    }

    pub(crate) fn plus(self, steps: i32) -> Self {
        Self::wrapping(self.0.wrapping_add_signed(steps))
    }

    /// Where a decoder keeps this packet's snapshot.
    pub(crate) fn slot(self) -> usize {
        (self.0 % WINDOW) as usize
    }

    /// How far this is ahead of `other`, by the shorter way round.
    pub(crate) fn since(self, other: Self) -> i32 {
        (self.0.wrapping_sub(other.0) << 8) as i32 >> 8
    }

    /// The first byte of a delta.
    pub(crate) fn short(self) -> u8 {
        self.0 as u8 & !KEYFRAME
    }

    /// The number that ends in `short`, from 64 behind this one to 63 ahead.
    pub(crate) fn nearest(self, short: u8) -> Self {
        self.plus(((short.wrapping_sub(self.short()) << 1) as i8 >> 1).into())
    }
}

/// What comes before a value that is sent whole.
pub(crate) struct KeyframeHeader {
    pub(crate) fingerprint: u32,
    pub(crate) sequence: Sequence,
    pub(crate) echo: u16,
}

impl KeyframeHeader {
    pub(crate) const SIZE: usize = 10;

    pub(crate) fn bytes(&self) -> [u8; Self::SIZE] {
        let ([a, b, c, d], [_, e, f, g], [h, i]) = (
            self.fingerprint.to_be_bytes(),
            self.sequence.0.to_be_bytes(),
            self.echo.to_be_bytes(),
        );
        [KEYFRAME | VERSION, a, b, c, d, e, f, g, h, i]
    }

    /// Returns the header and the plain bytes.
    pub(crate) fn split(contents: &[u8]) -> Result<(Self, &[u8]), DeltaFault> {
        match *contents {
            [first, ..] if first != KEYFRAME | VERSION => {
                Err(DeltaFault::Version(first & !KEYFRAME))
            }
            [_, a, b, c, d, e, f, g, h, i, ref plain @ ..] => {
                let sequence = Sequence(u32::from_be_bytes([0, e, f, g]));
                Ok((
                    Self {
                        fingerprint: u32::from_be_bytes([a, b, c, d]),
                        sequence,
                        echo: u16::from_be_bytes([h, i]),
                    },
                    plain,
                ))
            }
            _ => Err(DeltaFault::Malformed),
        }
    }
}

/// What comes before a value's changes.
pub(crate) struct DeltaHeader {
    pub(crate) sequence: Sequence,
    /// How many packets before this one its baseline is.
    pub(crate) distance: u32,
}

impl DeltaHeader {
    #[inline]
    pub(crate) fn write(&self, output: &mut Output<'_>) {
        output.put(Code { value: self.sequence.short().into(), width: 8 });
        output.put(DISTANCE.code(self.distance - 1));
    }

    /// The packet holds only the end of its sequence, and the rest is guessed from the `newest`.
    #[inline]
    pub(crate) fn read(newest: Sequence, input: &mut Input<'_>) -> Self {
        let sequence = newest.nearest(input.take(8) as u8);
        Self { sequence, distance: input.take_scaled(DISTANCE) + 1 }
    }

    pub(crate) fn baseline(&self) -> Sequence {
        self.sequence.plus(-(self.distance as i32))
    }
}

pub(crate) fn is_keyframe(first_byte: u8) -> bool {
    first_byte & KEYFRAME != 0
}

/// CRC-16/GENIBUS, but starting from `seed`.
pub(crate) fn checksum(seed: u16, bytes: &[u8]) -> [u8; CHECKSUM] {
    let step = |table: usize, byte: u8| REMAINDERS[table][usize::from(byte)];
    let (words, rest) = bytes.as_chunks();
    let crc = words.iter().fold(seed, |crc, &[a, b, c, d]| {
        step(3, a ^ (crc >> 8) as u8) ^ step(2, b ^ crc as u8) ^ step(1, c) ^ step(0, d)
    });
    (!rest.iter().fold(crc, |crc, byte| crc << 8 ^ step(0, byte ^ (crc >> 8) as u8))).to_be_bytes()
}

/// The remainder of each byte, followed by none to three zero bytes.
static REMAINDERS: [[u16; 256]; 4] = {
    let (mut tables, mut byte) = ([[0; 256]; 4], 0);
    while byte < 256 {
        let (mut crc, mut bit) = ((byte as u16) << 8, 0);
        while bit < 32 {
            crc = crc << 1 ^ if crc >> 15 == 1 { 0x1021 } else { 0 };
            tables[bit / 8][byte] = crc;
            bit += 1;
        }
        byte += 1;
    }
    tables
};

#[cfg(test)]
mod tests {
    use super::{KEYFRAME_SEED, Sequence, checksum};

    #[test]
    fn the_checksum_has_the_catalogued_check_value() {
        assert_eq!(checksum(KEYFRAME_SEED, b"123456789"), [0xD6, 0x4E]);
    }

    #[test]
    fn numbers_compare_across_the_wrap() {
        let last = Sequence(0xFF_FFFE);
        assert_eq!(
            (last.plus(3), last.plus(3).since(last), last.since(Sequence(1))),
            (Sequence(1), 3, -3)
        );
        for steps in -64..64 {
            assert_eq!(last.nearest(last.plus(steps).short()), last.plus(steps));
        }
    }
}
