//! Forged packets that try to fill a decoder with cells. The tests of every language use them.

use manja_wire::WireFormat;
use manja_wire::delta::{Decoder, Encoder};

use crate::common::model::Bits;

pub const CELLS: u32 = 9000;

#[derive(WireFormat, Debug)]
pub struct Flooded(#[wire(max_len = 1_000_000, until_end)] pub Vec<u8>);

pub struct Forged {
    pub packet: Vec<u8>,
    pub is_good: bool,
    /// The decoder's ack after it.
    pub ack: [u8; 4],
}

fn put_count(bits: &mut Bits, count: u32) {
    match count.checked_ilog2() {
        Some(below) => bits.put(1, 1).put(below, 5).put(count - (1 << below), below),
        None => bits.put(0, 1),
    };
}

/// A delta on the packet before it.
fn header(sequence: u32) -> Bits {
    let mut bits = Bits::default();
    bits.put(sequence, 8).put(1, 1);
    bits
}

fn wake_one_bit_cells() -> Bits {
    let mut bits = header(1);
    bits.put(0b10, 2).put(0b101, 3).put(0, 5).put(1, 1);
    (1..CELLS).for_each(|_| _ = bits.put(0b1001, 4));
    bits.put(0, 1);
    bits
}

/// Copies those cells over the whole image, and then ends before their misses.
fn copy_them_everywhere(sequence: u32, len: u32) -> Bits {
    let mut bits = header(sequence);
    bits.put(0b110, 3);
    for at in (0..8 * len).step_by(CELLS as usize) {
        bits.put(1, 1);
        put_count(&mut bits, CELLS.min(8 * len - at));
        put_count(&mut bits, if at == 0 { 0 } else { 2 * CELLS - 1 });
    }
    bits
}

/// A value of `len` bytes, a packet that wakes `CELLS`, and then `rounds` of a flood and a packet of no change.
pub fn flood(len: u32, rounds: u32, checksum: fn(u16, &[u8]) -> [u8; 2]) -> Vec<Forged> {
    let (mut decoder, mut packets) = (Decoder::<Flooded>::new(), vec![]);
    let mut send = |mut packet: Vec<u8>, is_good| {
        if packet[0] < 0x80 {
            let [high, low, ..] = decoder.ack().pack().unwrap();
            packet.extend(checksum(u16::from_be_bytes([high, low]), &packet));
        }
        assert_eq!(decoder.unpack(&packet).is_ok(), is_good);
        packets.push(Forged { packet, is_good, ack: decoder.ack().pack().unwrap() });
    };
    send(Encoder::new().pack_to_vec(&Flooded(vec![0; len as usize])).unwrap(), true);
    send(wake_one_bit_cells().bytes(), true);
    for sequence in 2..2 + rounds {
        send(copy_them_everywhere(sequence, len).bytes(), false);
        send(header(sequence).put(0, 1).bytes(), true);
    }
    packets
}
