//! Packets that no sender would write, whose checksum holds. Their numbers lie at the format's bounds.

use fastrand::Rng;
use manja_wire::ErrorKind::*;

use super::by_hand::{Opening, Parcel};
use super::transcript::{Lines, Transcript, assert_agreed};
use crate::common::model::Bits;
use crate::model::crc;

struct Forger {
    rng: Rng,
    transcript: Transcript<Parcel>,
    /// The session and start of the receiver's epoch.
    epoch: Opening,
    /// The sequences accepted in it.
    accepted: Vec<u32>,
}

impl Forger {
    /// `usual`, or once in `odds` one of the `others`.
    fn mostly<T: Copy>(&mut self, usual: T, odds: u32, others: &[T]) -> T {
        if self.rng.u32(..odds) == 0 { *self.rng.choice(others).unwrap() } else { usual }
    }

    fn newest(&self) -> u32 {
        self.accepted.last().copied().unwrap_or(u32::MAX - 20)
    }

    fn opening(&mut self) -> Opening {
        let ahead = self.mostly(1, 3, &[0, 2, 33, 511, (1 << 31) - 1, 1 << 31]);
        let (sequence, mut opening) = (self.newest().wrapping_add(ahead), self.epoch);
        // A receiver remembers 16 sessions. Some of these differ in only one half.
        let stranger = self.rng.u64(..5) << 61 | self.rng.u64(..4);
        let echo = crc(0, &self.transcript.both.model.ack());
        opening.session = self.mostly(opening.session, 2, &[stranger]);
        opening.echo = self.mostly(Some(echo), 4, &[None, Some(echo ^ 1 << 31)]);
        let start = self.mostly(opening.start, 2, &[sequence]);
        opening.start = sequence.wrapping_sub(sequence.wrapping_sub(start) % 512);
        Opening { sequence, tick: self.rng.u32(..), ..opening }
    }

    /// The header, and its sequence.
    fn anchored(&mut self) -> (Bits, u32) {
        let ahead = self.mostly(1, 8, &[0, 2, 15, 30, 31, 32, 33, 34, 511, 512, 513]);
        let sequence = self.newest().wrapping_add(ahead);
        let older = self.accepted.iter().rev().take(4).copied();
        let others: Vec<_> = older.chain([self.newest().wrapping_add(1)]).collect();
        let anchor = self.mostly(others[0], 3, &others);
        let distance = sequence.wrapping_sub(anchor).wrapping_sub(1) % 512;
        let is_long = distance >= 8 || self.rng.u32(..8) == 0;
        let mut bits = Bits::default();
        bits.put(0, 1).put(sequence, 10).put(is_long, 1).put(distance, if is_long { 9 } else { 3 });
        match self.rng.u32(..4) {
            0 => bits.put(0b10, 2).put(self.mostly(1, 2, &[0, 3, 255]), 8),
            1 => bits.put(0b11, 2).put(self.mostly(4095, 2, &[0, 4096, 1 << 31, u32::MAX]), 32),
            _ => bits.put(0, 1),
        };
        (bits, sequence)
    }

    fn put_gap(&mut self, bits: &mut Bits) {
        let last = i128::from(u64::MAX);
        let near = self.rng.i128(0..3);
        let gap = self.mostly(near, 12, &[last, last - 1, last - 2, last + 1, 2 * last, 1 << 53]);
        if self.rng.u32(..40) == 0 {
            // Groups of zeros at the top are allowed, up to thirteen in all.
            bits.put(1, 1).put(near, 5);
            (0..self.rng.u32(10..13)).for_each(|_| _ = bits.put(0b100000, 6));
            bits.put(0, 6);
        } else {
            bits.put_gap(gap);
        }
    }

    fn put_value(&mut self, bits: &mut Bits) {
        let length = self.mostly(48, 5, &[0, 1, 8, 33, 47, 49, 1 << 31, u32::MAX - 6, u32::MAX]);
        if self.rng.u32(..8) == 0 {
            bits.put(0, 1);
        } else {
            bits.put(1, 1).put_scaled(length, 7, 32);
        }
        let random = self.rng.u64(..);
        bits.put(self.mostly(random, 4, &[0, 0, u64::MAX]), length.min(49));
    }

    /// Only the receiver knows how long the misses are, so these are a guess.
    fn put_misses(&mut self, bits: &mut Bits) {
        let (random, len) = (self.rng.u64(..), self.rng.u32(..34));
        bits.put(self.rng.bool(), 1).put(self.mostly(random, 2, &[0]), len);
    }

    fn put_waking(&mut self, bits: &mut Bits) {
        for cell in 0..self.mostly(1, 3, &[0, 2]) {
            let (random, gives_width) = (self.rng.u32(1..=32), cell == 0 || self.rng.bool());
            let width = self.mostly(random, 2, &[1, 16, 24, 31, 32]);
            bits.put(1, 1);
            match self.mostly(None, 2, &[Some(0), Some(3), Some(4), Some(4), Some(31)]) {
                Some(below) => bits.put(1, 1).put(below, 5).put(self.rng.u32(..), below),
                None => bits.put(0, 1),
            };
            bits.put(gives_width, 1);
            if gives_width {
                bits.put(width - 1, 5).put(self.rng.bool(), [16, 24, 32].contains(&width).into());
            }
            let random = self.rng.u32(..);
            let zigzag = self.mostly(random, 2, &[0, u32::MAX]) >> (32 - width);
            bits.put_scaled(zigzag, width / 2, width);
        }
        bits.put(0, 1);
    }

    fn put_record(&mut self, bits: &mut Bits) {
        match self.rng.u32(..24) {
            0..6 => self.put_misses(bits.put(1, 1)),
            6 => {
                self.put_misses(bits.put(0b011, 3));
                self.put_waking(bits);
            }
            7 | 8 => _ = bits.put(0b010, 3).put_scaled(self.mostly(0, 3, &[1, 2, u32::MAX]), 0, 32),
            9..13 => {
                self.put_gap(bits.put(0b0011, 4));
                self.put_value(bits);
            }
            13..18 => {
                self.put_gap(bits.put(0b0010, 4));
                self.put_waking(bits);
            }
            18 => self.put_gap(bits.put(0b0001, 4)),
            19 | 20 => {
                self.put_gap(bits.put(0b00001, 5));
                let age = self.rng.u32(..6);
                bits.put_scaled(self.mostly(age, 4, &[1 << 31, u32::MAX]), 0, 32);
                self.put_value(bits);
            }
            21 | 22 => self.put_gap(bits.put(0b000001, 6)),
            _ => _ = bits.put(self.mostly(1, 4, &[0]), 7),
        }
    }

    fn send_one(&mut self, odds_of_an_opening: u32) {
        let opening = (self.rng.u32(..odds_of_an_opening) == 0).then(|| self.opening());
        let (mut bits, sequence) = match opening {
            Some(opening) => (opening.bits(), opening.sequence),
            None => self.anchored(),
        };
        (0..self.rng.u32(..4)).for_each(|_| self.put_record(&mut bits));
        let mut contents = bits.bytes();
        match self.rng.u32(..40) {
            0 => contents.truncate(self.rng.usize(..contents.len())),
            1 if opening.is_some() => contents[self.rng.usize(..5)] ^= 2,
            _ => {}
        }
        if self.transcript.deliver_sealed(&contents).is_ok() {
            self.epoch = opening.unwrap_or(self.epoch);
            self.accepted.push(sequence);
        }
    }
}

fn forge(seed: u64, limit: usize, odds_of_an_opening: u32) -> Lines {
    let (rng, transcript) = (Rng::with_seed(seed), Transcript::new(Some(limit)));
    let mut forger = Forger { rng, transcript, epoch: Opening::default(), accepted: vec![] };
    for count in 0..5000 {
        forger.send_one(odds_of_an_opening);
        if count % 10 == 0 {
            forger.transcript.list();
        }
    }
    let refusals = [Invalid, Stale, MissingBaseline, BadChecksum, OutOfRange, UnexpectedEnd];
    forger.transcript.assert_covers(1000, &refusals);
    if limit < 5 {
        forger.transcript.assert_covers(1000, &[TooLong, WrongFingerprint]);
    }
    forger.transcript.finish()
}

#[test]
#[ignore = "needs .ci/install"]
fn forged_packets_get_rusts_verdicts() {
    assert_agreed([forge(1, 100, 100), forge(2, 100, 300), forge(3, 3, 12), forge(4, 2, 3)]);
}
