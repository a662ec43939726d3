//! A value's plain bytes, read and changed at any bit.

use alloc::vec;
use alloc::vec::Vec;

/// The most bits that one load reaches, wherever in a byte it starts.
pub(super) const CHUNK: u32 = 56;
/// Larger values are always sent whole, so that every position fits 31 bits.
pub(crate) const LARGEST: usize = (1 << 28) - 1;
/// So that a load can start in any of the value's bytes.
pub(crate) const PADDING: usize = 8;
/// The bytes that are copied or compared at once, which the compiler does in vector registers.
const BLOCK: usize = 16;
/// The bits from which going by blocks repays its preparation.
const LONG: u32 = 256;

#[derive(Clone, Default)]
pub(crate) struct Image {
    buffer: Vec<u8>,
    len: usize,
}

impl Image {
    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.buffer[..self.len]
    }

    #[inline]
    pub(crate) fn bits(&self) -> u32 {
        self.len as u32 * 8
    }

    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        self.buffer.len().saturating_sub(PADDING)
    }

    /// Gives it room for exactly so many bytes. The value may be lost.
    #[inline]
    pub(crate) fn refit(&mut self, capacity: usize) {
        if self.buffer.len() != capacity + PADDING {
            *self = Self { buffer: vec![0; capacity + PADDING], len: 0 };
        }
    }

    /// Makes the value `len` bytes long, and returns them for the caller to fill.
    #[inline]
    pub(crate) fn resize(&mut self, len: usize) -> &mut [u8] {
        if self.buffer.len() < len + PADDING {
            self.buffer.reserve_exact(len + PADDING - self.buffer.len());
            self.buffer.resize(len + PADDING, 0);
        }
        self.len = len;
        &mut self.buffer[..len]
    }

    #[inline]
    pub(crate) fn assign(&mut self, bytes: &[u8]) {
        self.resize(bytes.len()).copy_from_slice(bytes);
    }

    /// The bytes with their padding, for loops that should not reload the vector.
    #[inline]
    pub(crate) fn padded(&self) -> &[u8] {
        &self.buffer[..self.len + PADDING]
    }

    #[inline]
    pub(crate) fn padded_mut(&mut self) -> &mut [u8] {
        &mut self.buffer[..self.len + PADDING]
    }

    /// From 1 to `CHUNK` bits.
    #[inline]
    pub(crate) fn get(&self, at: u32, width: u32) -> u64 {
        load(&self.buffer, at) << (at % 8) >> (64 - width)
    }

    /// Sets `len` bits from a source that is asked for an offset and a width. Later bits may be lost.
    #[inline]
    pub(crate) fn fill(&mut self, at: u32, len: u32, mut source: impl FnMut(u32, u32) -> u64) {
        let (skip, padded) = (at % 8, self.padded_mut());
        for (offset, width) in chunks(len) {
            let earlier = load(padded, at + offset) & !(u64::MAX >> skip);
            store(padded, at + offset, earlier | source(offset, width) << (64 - skip - width));
        }
    }

    /// Sets `len` bits to those of `other` that start at `from`. Later bits may be lost.
    pub(crate) fn copy(&mut self, at: u32, len: u32, other: &Self, from: u32) {
        let mut done = 0;
        if len >= LONG {
            done = at.wrapping_neg() % 8;
            self.fill(at, done, |_, width| other.get(from, width));
            let bytes = &mut self.buffer[(at + done) as usize / 8..][..(len - done) as usize / 8];
            let blocks = bytes.as_chunks_mut().0;
            blocks
                .iter_mut()
                .zip(other.blocks(from + done))
                .for_each(|(block, copy)| *block = copy);
            done += (8 * BLOCK * blocks.len()) as u32;
        }
        self.fill(at + done, len - done, |offset, width| other.get(from + done + offset, width));
    }

    /// Whether the `len` bits at `at` also stand in `other`, at `from`.
    #[inline]
    pub(crate) fn repeats(&self, at: u32, len: u32, other: &Self, from: u32) -> bool {
        from + len <= other.bits() && self.common_bits(at, len, other, from) == len
    }

    /// How many of the bits from `at` on, `most` at most, also stand in `other` from `from` on.
    pub(crate) fn common_bits(&self, at: u32, most: u32, other: &Self, from: u32) -> u32 {
        let mut same = 0;
        if most >= LONG {
            same = self.common_blocks(at, most, other, from);
        }
        while same < most {
            let differing = self.get(at + same, CHUNK) ^ other.get(from + same, CHUNK);
            if differing != 0 {
                return most.min(same + differing.leading_zeros() - (64 - CHUNK));
            }
            same += CHUNK;
        }
        most
    }

    /// The same, but only as far as whole blocks go.
    fn common_blocks(&self, at: u32, most: u32, other: &Self, from: u32) -> u32 {
        let head = at.wrapping_neg() % 8;
        if head > 0 && self.get(at, head) != other.get(from, head) {
            return 0;
        }
        let (at, from) = (at + head, from + head);
        let ours =
            self.buffer[at as usize / 8..][..(most - head) as usize / 8].as_chunks().0.iter();
        let blocks = if from % 8 == 0 {
            let theirs = other.buffer[from as usize / 8..].as_chunks::<BLOCK>().0;
            ours.zip(theirs).take_while(|(ours, theirs)| ours == theirs).count()
        } else {
            ours.zip(other.blocks(from)).take_while(|(ours, theirs)| *ours == theirs).count()
        };
        head + (8 * BLOCK * blocks) as u32
    }

    /// The first bit, from `at` on, that differs in `other`, which is as long.
    pub(crate) fn first_difference(&self, other: &Self, at: u32) -> Option<u32> {
        Some(at + self.common_bits(at, self.bits() - at, other, at))
            .filter(|&bit| bit < self.bits())
    }

    /// The bits from `at` on, moved to the start of a byte.
    #[inline]
    fn blocks(&self, at: u32) -> impl Iterator<Item = [u8; BLOCK]> {
        let (bytes, shift) = (&self.buffer[at as usize / 8..], at % 8);
        let pairs = bytes.as_chunks::<BLOCK>().0.iter().zip(bytes[1..].as_chunks::<BLOCK>().0);
        pairs.map(move |(high, low)| {
            core::array::from_fn(|index| high[index] << shift | low[index] >> 1 >> (7 - shift))
        })
    }
}

/// The offset and width of each chunk of `len` bits.
#[inline]
pub(crate) fn chunks(len: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..len.div_ceil(CHUNK)).map(move |chunk| (chunk * CHUNK, CHUNK.min(len - chunk * CHUNK)))
}

/// The eight bytes of a padded image that start with the one that holds bit `at`.
#[inline(always)]
pub(super) fn load(padded: &[u8], at: u32) -> u64 {
    let byte = at as usize / 8;
    u64::from_be_bytes(padded[byte..byte + 8].try_into().expect("eight bytes"))
}

#[inline(always)]
pub(super) fn store(padded: &mut [u8], at: u32, word: u64) {
    let byte = at as usize / 8;
    padded[byte..byte + 8].copy_from_slice(&word.to_be_bytes());
}
