//! Seeded values of the deep protocol, each made together with the bits that the model gives it.

use std::array;
use std::f64::consts::TAU;
use std::marker::PhantomData;
use std::num::{NonZeroI16, Wrapping};

use fastrand::Rng;
use manja_wire::WireFormat;

use super::deep::*;
use super::model::{self, Bits};

pub struct Generator {
    pub rng: Rng,
    bits: Bits,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), bits: Bits::default() }
    }

    pub fn packet(&mut self) -> (Packet, Vec<u8>) {
        self.bits = Bits::default();
        (self.packet_body(), self.bits.bytes())
    }

    pub fn envelope(&mut self) -> (Envelope, Vec<u8>) {
        self.bits = Bits::default();
        let sender = self.characters().replace('\0', "");
        self.bits.put_bytes(sender.as_bytes()).put(0, 8);
        (Envelope { sender, urgent: self.flag(), packet: self.packet_body() }, self.bits.bytes())
    }

    /// Flips, overwrites, cuts or extends.
    pub fn damage(&mut self, bytes: &mut Vec<u8>) {
        for _ in 0..self.rng.u32(1..=2) {
            let at = self.rng.u32(..bytes.len().max(1) as u32) as usize;
            match self.rng.u32(..8) {
                0 => bytes.truncate(at),
                1 => bytes.push(self.rng.u8(..)),
                _ if bytes.is_empty() => {}
                2 => bytes[at] = self.rng.u8(..),
                3 => bytes[at] = [0, 0x7F, 0x80, 0xFF][self.rng.u32(..4) as usize],
                _ => bytes[at] ^= 1 << self.rng.u32(..8),
            }
        }
    }

    /// A number in `low..=high`, often one of the ends.
    fn pick(&mut self, low: i128, high: i128) -> i128 {
        match self.rng.u32(..8) {
            0 => low,
            1 => high,
            _ => self.rng.i128(low..=high),
        }
    }

    fn number(&mut self, low: i128, high: i128, width: u32) -> i128 {
        let value = self.pick(low, high);
        self.bits.put(value, width);
        value
    }

    fn reversed(&mut self, low: i128, high: i128, width: u32) -> i128 {
        let value = self.pick(low, high);
        self.bits.put_little_endian(value, width);
        value
    }

    fn flag(&mut self) -> bool {
        self.number(0, 1, 1) == 1
    }

    fn quantized(&mut self, low: i128, high: i128, width: u32, mul: f64, div: f64) -> f64 {
        model::value(self.number(low, high, width) as i64, mul, div)
    }

    fn list<T, L: FromIterator<T>>(
        &mut self,
        max_len: i128,
        width: u32,
        element: impl Fn(&mut Self) -> T,
    ) -> L {
        (0..self.number(0, max_len, width)).map(|_| element(self)).collect()
    }

    /// At most nine bytes.
    fn characters(&mut self) -> String {
        (0..self.rng.u32(..3))
            .map(|_| ['a', '\0', 'é', '€', '🪁'][self.rng.u32(..5) as usize])
            .collect()
    }

    fn text(&mut self) -> String {
        let text = self.characters();
        self.bits.put(text.len() as u8, 8).put_bytes(text.as_bytes());
        text
    }

    fn packet_body(&mut self) -> Packet {
        self.bits.put_bytes(b"DEEP\"*/\\\0\xFF");
        Packet {
            sequence: Wrapping(self.number(0, 0xFFFF, 16) as u16),
            session: (self.number(0, 1, 8) == 1).then(|| self.number(0, 0xFFFF_FFFF, 32) as u32),
            received_at: 0,
            messages: (0..self.pick(0, 4)).map(|_| self.message()).collect(),
        }
    }

    fn message(&mut self) -> Message {
        let start = self.bits.0.len();
        let tag = [0, 1, 2, 3, 4, 9, 200][self.rng.u32(..7) as usize];
        self.bits.put(tag, 8);
        let message = match tag {
            0 => Message::Ping,
            1 => Message::Numbers(Box::new(self.numbers())),
            2 => Message::Floats(self.floats()),
            3 => Message::Lists(self.lists()),
            4 => Message::Foreign(self.foreign()),
            9 => Message::Crowd {
                aligned: self.list(20, 8, Self::cell),
                grid: array::from_fn(|_| self.cell()),
                unaligned: self.list(9, 4, Self::status),
            },
            _ => {
                let largest = self.number(0, 3, 2) as usize;
                let rotation = model::quaternion_value(
                    largest,
                    array::from_fn(|_| self.number(-170, 170, 9) as i64),
                    9,
                )
                .unwrap();
                let buttons = self.buttons();
                self.bits.put(buttons.bits(), 9).put(0, 7);
                Message::Lossy { rotation, lenient: Lenient { buttons } }
            }
        };
        self.bits.pad_since(start);
        message
    }

    fn numbers(&mut self) -> Numbers {
        let (count, delta) =
            (self.rng.u64(..) >> self.rng.u32(..64), self.pick(-1000, 1000) as i16);
        let (nonzero, letter) =
            (NonZeroI16::new(self.rng.i16(..)).unwrap_or(NonZeroI16::MIN), self.rng.char(..));
        let (narrow, shifted, clamped) = (
            self.number(-16, 15, 5) as i8,
            1000 + self.number(0, 3, 2) as u16,
            self.number(-3, 100, 8) as i32,
        );
        let (long, huge) =
            (self.number(0, u64::MAX.into(), 64) as u64, self.number(i128::MIN, i128::MAX, 128));
        self.bits.put_varint(count).put_varint(model::zigzag(delta.into())).put(nonzero.get(), 16);
        let wide_bool = self.number(0, 1, 3) == 1;
        self.bits.put(u32::from(letter), 32);
        let (slot, pair) =
            (self.number(0, 15, 4) as usize, (self.number(0, 255, 8) as u8, self.flag()));
        Numbers {
            narrow,
            shifted,
            clamped,
            long,
            huge,
            count,
            delta,
            nonzero,
            wide_bool,
            letter,
            slot,
            pair,
            marker: PhantomData,
        }
    }

    fn floats(&mut self) -> Floats {
        Floats {
            velocity: self
                .flag()
                .then(|| array::from_fn(|_| self.quantized(-3200, 3200, 13, 100.0, 1.0) as f32)),
            distance: self.quantized(-1 << 39, (1 << 39) - 1, 40, 1.0, 0.3),
            wind: model::value(20 + self.number(0, 20, 5) as i64, 2.0, 1.0) as f32,
            stick: self.quantized(-127, 127, 8, 127.0, 1.0) as f32,
            pitch: self.quantized(-1024, 1023, 11, 2048.0, TAU) as f32,
            heading: self.quantized(0, 255, 8, 256.0, 360.0),
            volume: f32::from_bits(self.number(0, 0.9f32.to_bits().into(), 32) as u32),
            plain: f64::from_bits(self.number(0, f64::MAX.to_bits().into(), 64) as u64),
            anything: f32::from_bits(self.number(0, f32::INFINITY.to_bits().into(), 32) as u32),
        }
    }

    fn lists(&mut self) -> Lists {
        Lists {
            odd: self.flag(),
            names: self.list(3, 2, Self::text),
            maybe: self.list(5, 8, |this| this.flag().then(|| this.number(0, 7, 3) as u8)),
            title: self.text().parse().unwrap(),
            weapons: self.list(3, 8, |this| weapon(this.number(0, 7, 3))),
            note: self.text().parse().unwrap(),
            point: glam::Vec2::from_array(array::from_fn(|_| {
                let coordinate = self.quantized(0, 127, 7, 4.0, 1.0) as f32;
                self.bits.put(0, 1);
                coordinate
            })),
        }
    }

    fn foreign(&mut self) -> Foreign {
        let buttons = self.buttons();
        let foreign = Foreign {
            offset: self.reversed(-1 << 23, (1 << 23) - 1, 24) as i32,
            gain: f32::from_bits(self.reversed(0, f32::MAX.to_bits().into(), 32) as u32),
            samples: (0..self.reversed(0, 3, 16))
                .map(|_| self.reversed(0, 0xFFFF, 16) as u16)
                .collect(),
            v4: (self.number(0, u32::MAX.into(), 32) as u32).into(),
            v6: (self.number(i128::MIN, i128::MAX, 128) as u128).into(),
            id: self.reversed(i128::MIN, i128::MAX, 128) as u128,
            status: self.status(),
            buttons,
        };
        self.bits.put_little_endian(buttons.bits(), 16);
        foreign
    }

    fn buttons(&mut self) -> Buttons {
        Buttons::from_bits_truncate(self.rng.u32(..))
    }

    fn status(&mut self) -> Status {
        let (alive, trim, tag) = (self.pick(0, 1), self.pick(-32, 31), self.pick(0, 7));
        self.bits.put_little_endian(alive * 0x8000 + trim.rem_euclid(64) * 32 + tag, 16);
        Status { alive: alive == 1, trim: trim as i8, weapon: weapon(tag) }
    }

    fn cell(&mut self) -> Cell {
        let cell = Cell { height: self.number(0, 99, 7) as u8, wet: self.number(0, 1, 2) == 1 };
        self.bits.put(0, 2);
        cell
    }
}

fn weapon(tag: i128) -> Weapon {
    match tag {
        5 => Weapon::Line,
        1 => Weapon::Blade,
        _ => Weapon::Unknown(tag as u8),
    }
}

/// Changes any value a little: to the first that damaging its plain bytes gives.
pub fn nudge<T: WireFormat>(generator: &mut Generator, value: &mut T) {
    let plain = value.pack_to_vec().unwrap();
    for _ in 0..generator.rng.u32(..8) {
        let mut bytes = plain.clone();
        generator.damage(&mut bytes);
        if let Ok(near) = T::unpack(&bytes) {
            return *value = near;
        }
    }
}
