//! The parts of a replica packet, written from `docs/replica-format.md`.

use manja_wire::WireFormat;

use crate::common::model::Bits;

pub const STREAM_ID: u32 = 3;

/// Most images of one to six bytes are one of these.
#[derive(WireFormat, Clone)]
#[wire(stream_id = STREAM_ID)]
pub struct Parcel(#[wire(range = 0..=250)] pub u8, #[wire(max_len = 5, until_end)] pub Vec<u8>);

#[derive(Clone, Copy, Default)]
pub struct Opening {
    pub session: u64,
    pub start: u32,
    pub sequence: u32,
    pub tick: u32,
    pub echo: Option<u32>,
}

impl Opening {
    pub fn bits(self) -> Bits {
        let mut bits = Bits::default();
        bits.put(0x81, 8).put(STREAM_ID, 32).put(self.session, 64);
        bits.put(self.sequence, 32).put(self.tick, 32);
        bits.put(self.sequence.wrapping_sub(self.start), 9).put(self.echo.is_some(), 1);
        self.echo.inspect(|&echo| _ = bits.put(echo, 32));
        bits
    }
}

impl Bits {
    pub fn put_gap(&mut self, mut gap: i128) -> &mut Self {
        while gap >= 32 {
            self.put(1, 1).put(gap, 5);
            gap /= 32;
        }
        self.put(gap, 6)
    }

    /// The code *scaled*(`order`, `width`).
    pub fn put_scaled(&mut self, number: u32, order: u32, width: u32) -> &mut Self {
        let length = u32::BITS - number.leading_zeros();
        match length.saturating_sub(order) {
            _ if order + 1 >= width => self.put(number, width),
            0 => self.put(1, 1).put(number, order),
            zeros => self.put(0, zeros).put(number, length),
        }
    }

    /// A Whole record.
    pub fn put_whole(&mut self, gap: u64, image: &[u8]) -> &mut Self {
        self.put(0b0011, 4).put_gap(gap.into()).put_image(image)
    }

    /// A Replace record.
    pub fn put_replace(&mut self, gap: u64, age: u32, image: &[u8]) -> &mut Self {
        self.put(0b00001, 5).put_gap(gap.into()).put_scaled(age, 0, 32).put_image(image)
    }

    /// An Update of the entity at the cursor, which wakes its first 16 bits with a change of 3.
    pub fn put_update(&mut self) -> &mut Self {
        self.put(0b0010, 4).put_gap(0).put(0b101, 3).put(15, 5).put(0, 1);
        self.put_scaled(6, 8, 16).put(0, 1)
    }

    /// A Move of an entity that has had such an Update, at the pace that it had.
    pub fn put_move(&mut self) -> &mut Self {
        self.put(1, 1).put(0b1000, 4)
    }

    /// A Skip past one lively entity.
    pub fn put_skip(&mut self) -> &mut Self {
        self.put(0b010, 3).put_scaled(0, 0, 32)
    }

    fn put_image(&mut self, image: &[u8]) -> &mut Self {
        self.put(1, 1).put_scaled(8 * image.len() as u32, 7, 32).put_bytes(image)
    }
}
