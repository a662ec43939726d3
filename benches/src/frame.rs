//! A frame whose length and CRC-32 are worked out in packing.

use crc::Crc;
use manja_wire::WireFormat;
use manja_wire::checksum::CRC_32_ISO_HDLC;

use crate::by_hand::ByHand;
use crate::case::{Case, Workload};
use crate::contender::{Manja, contender};
use crate::inputs::seeded;
use crate::quantize::{Refused, require};

const MAGIC: [u8; 2] = *b"FR";
const MOST_BYTES: usize = 1200;

#[derive(WireFormat, Debug, PartialEq)]
#[wire(magic = MAGIC)]
struct Frame {
    kind: u8,
    sequence: u16,
    #[wire(computed)]
    length: u16,
    #[wire(count = length, max_len = MOST_BYTES)]
    payload: Vec<u8>,
    #[wire(checksum = CRC_32_ISO_HDLC)]
    crc: u32,
}

/// The payloads are short, since the sum of a long one would hide all else.
pub fn cases() -> Vec<Case> {
    let frames = seeded(|rng| Frame {
        kind: rng.u8(..),
        sequence: rng.u16(..),
        length: 0,
        payload: (0..rng.u8(8..=64)).map(|_| rng.u8(..)).collect(),
        crc: 0,
    });
    Workload::new("CRC frame", frames).with(Manja).with(ByHand).cases
}

contender!(ByHand, "by hand", Frame, |_, frame, buffer| pack(frame, buffer), |_, bytes| unpack(
    bytes
));

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
const HEADER: usize = 7;

#[inline(always)]
fn pack(frame: &Frame, buffer: &mut [u8]) -> Result<usize, Refused> {
    let length = frame.payload.len();
    require(length <= MOST_BYTES)?;
    let out = buffer.get_mut(..HEADER + length + 4).ok_or(Refused)?;
    let (summed, crc) = out.split_at_mut(HEADER + length);
    summed[..2].copy_from_slice(&MAGIC);
    summed[2] = frame.kind;
    summed[3..5].copy_from_slice(&frame.sequence.to_be_bytes());
    summed[5..HEADER].copy_from_slice(&(length as u16).to_be_bytes());
    summed[HEADER..].copy_from_slice(&frame.payload);
    crc.copy_from_slice(&CRC.checksum(summed).to_be_bytes());
    Ok(out.len())
}

#[inline(always)]
fn unpack(bytes: &[u8]) -> Result<Frame, Refused> {
    let (summed, crc) = bytes.split_last_chunk().ok_or(Refused)?;
    let (header, payload) = summed.split_first_chunk::<HEADER>().ok_or(Refused)?;
    let (length, crc) = (u16::from_be_bytes([header[5], header[6]]), u32::from_be_bytes(*crc));
    require(header[..2] == MAGIC)?;
    require(payload.len() == usize::from(length) && payload.len() <= MOST_BYTES)?;
    require(CRC.checksum(summed) == crc)?;
    Ok(Frame {
        kind: header[2],
        sequence: u16::from_be_bytes([header[3], header[4]]),
        length,
        payload: payload.to_vec(),
        crc,
    })
}
