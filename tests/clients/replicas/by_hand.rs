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
        self.put(0b0011, 4).put_gap(gap.into());
        self.put(1, 1).put_scaled(8 * image.len() as u32, 7, 32).put_bytes(image)
    }
}
