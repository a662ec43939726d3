//! What a careful netcode programmer would write, in safe Rust and with the same checks.
//!
//! Each loop takes the code for one element as an argument, so that a peer can stand in for it.
#![expect(clippy::redundant_closure, reason = "a large function passed by name is not inlined")]

use arrayvec::ArrayVec;
use game::{Body, Header, InlineSnapshot, Kite, Record, Records, Snapshot, Tick};

use crate::contender::contender;
use crate::quantize::*;

#[derive(Clone)]
pub struct ByHand;

contender!(
    ByHand,
    "by hand",
    Kite,
    |_, kite, buffer| pack_kite(kite, buffer.first_chunk_mut().ok_or(Refused)?).map(|()| 8),
    |_, bytes| unpack_kite(bytes.try_into().map_err(|_| Refused)?),
);
contender!(
    ByHand,
    "by hand",
    Snapshot,
    |_, snapshot, buffer| pack_snapshot(snapshot, buffer, pack_kite),
    |_, bytes| unpack_snapshot(bytes, unpack_kite)
);
contender!(
    ByHand,
    "by hand",
    InlineSnapshot,
    |_, snapshot, buffer| pack_kites(&snapshot.header, &snapshot.kites, buffer, pack_kite),
    |_, bytes| unpack_inline_snapshot(bytes)
);
contender!(
    ByHand,
    "by hand",
    Records,
    |_, records, buffer| pack_records(records, buffer, record_word),
    |_, bytes| unpack_records(bytes, word_record)
);
contender!(
    ByHand,
    "by hand",
    Tick,
    |_, tick, buffer| pack_tick(
        tick,
        buffer,
        #[inline(always)]
        |body, out| pack_body(body, out)
    ),
    |_, bytes| unpack_tick(
        bytes,
        #[inline(always)]
        |bytes, at, bodies| unpack_body(bytes, at, bodies)
    )
);

#[inline(always)]
fn pack_kite(kite: &Kite, bytes: &mut [u8; 8]) -> Result<(), Refused> {
    require(kite.id <= 15)?;
    bytes[0] = kite.id;
    bytes[1..3].copy_from_slice(&to_tenths(kite.x)?.to_be_bytes());
    bytes[3..5].copy_from_slice(&to_tenths(kite.y)?.to_be_bytes());
    bytes[5] = to_heading(kite.heading)?;
    bytes[6] = kite.tension;
    bytes[7] = to_flags(kite.flags);
    Ok(())
}

#[inline(always)]
fn unpack_kite(bytes: &[u8; 8]) -> Result<Kite, Refused> {
    require(bytes[0] <= 15)?;
    Ok(Kite {
        id: bytes[0],
        x: from_tenths(u16::from_be_bytes([bytes[1], bytes[2]])),
        y: from_tenths(u16::from_be_bytes([bytes[3], bytes[4]])),
        heading: from_heading(bytes[5]),
        tension: bytes[6],
        flags: from_flags(bytes[7])?,
    })
}

#[inline(always)]
pub fn pack_snapshot(
    snapshot: &Snapshot,
    buffer: &mut [u8],
    pack_kite: impl FnMut(&Kite, &mut [u8; 8]) -> Result<(), Refused>,
) -> Result<usize, Refused> {
    pack_kites(&snapshot.header, &snapshot.kites, buffer, pack_kite)
}

#[inline(always)]
fn pack_kites(
    header: &Header,
    kites: &[Kite],
    buffer: &mut [u8],
    mut pack_kite: impl FnMut(&Kite, &mut [u8; 8]) -> Result<(), Refused>,
) -> Result<usize, Refused> {
    require(kites.len() <= 16)?;
    let len = 11 + 8 * kites.len();
    let (head, body) = buffer.get_mut(..len).ok_or(Refused)?.split_at_mut(11);
    head[..2].copy_from_slice(b"MA");
    head[2..4].copy_from_slice(&header.sequence.to_be_bytes());
    head[4..6].copy_from_slice(&header.ack.to_be_bytes());
    head[6..10].copy_from_slice(&header.ack_bits.to_be_bytes());
    head[10] = kites.len() as u8;
    for (kite, bytes) in kites.iter().zip(body.as_chunks_mut().0) {
        pack_kite(kite, bytes)?;
    }
    Ok(len)
}

/// The header, and the bytes of each kite.
#[inline(always)]
fn split_snapshot(bytes: &[u8]) -> Result<(Header, &[[u8; 8]]), Refused> {
    let (head, body) = bytes.split_first_chunk::<11>().ok_or(Refused)?;
    let count = usize::from(head[10]);
    require(head[..2] == *b"MA" && count <= 16 && body.len() == 8 * count)?;
    let header = Header {
        sequence: u16::from_be_bytes([head[2], head[3]]),
        ack: u16::from_be_bytes([head[4], head[5]]),
        ack_bits: u32::from_be_bytes([head[6], head[7], head[8], head[9]]),
    };
    Ok((header, body.as_chunks().0))
}

#[inline(always)]
pub fn unpack_snapshot(
    bytes: &[u8],
    mut unpack_kite: impl FnMut(&[u8; 8]) -> Result<Kite, Refused>,
) -> Result<Snapshot, Refused> {
    let (header, chunks) = split_snapshot(bytes)?;
    let mut kites = Vec::with_capacity(chunks.len());
    for (_, bytes) in (0..chunks.len()).zip(chunks) {
        push(&mut kites, unpack_kite(bytes)?)?;
    }
    Ok(Snapshot { header, kites })
}

#[inline(always)]
fn unpack_inline_snapshot(bytes: &[u8]) -> Result<InlineSnapshot, Refused> {
    let (header, chunks) = split_snapshot(bytes)?;
    let mut kites = ArrayVec::new();
    for bytes in chunks {
        kites.push(unpack_kite(bytes)?);
    }
    Ok(InlineSnapshot { header, kites })
}

#[inline(always)]
fn record_word(record: &Record) -> Result<u64, Refused> {
    require(record.id < 16 && record.x < 1 << 13 && record.y < 1 << 13)?;
    Ok(u64::from(record.id) << 45
        | u64::from(record.x) << 32
        | u64::from(record.y) << 19
        | u64::from(record.heading) << 11
        | u64::from(record.tension) << 3
        | u64::from(record.pulling) << 2
        | u64::from(record.cut) << 1
        | u64::from(record.boosting))
}

/// Takes the low 49 bits.
#[inline(always)]
fn word_record(word: u64) -> Result<Record, Refused> {
    Ok(Record {
        id: (word >> 45) as u8 & 15,
        x: (word >> 32) as u16 & 0x1FFF,
        y: (word >> 19) as u16 & 0x1FFF,
        heading: (word >> 11) as u8,
        tension: (word >> 3) as u8,
        pulling: word & 4 != 0,
        cut: word & 2 != 0,
        boosting: word & 1 != 0,
    })
}

/// Eight records are 49 whole bytes, so every shift is a constant.
#[inline(always)]
pub fn pack_records(
    records: &Records,
    buffer: &mut [u8],
    mut record_word: impl FnMut(&Record) -> Result<u64, Refused>,
) -> Result<usize, Refused> {
    let buffer = buffer.first_chunk_mut::<98>().ok_or(Refused)?;
    for (group, bytes) in records.0.as_chunks::<8>().0.iter().zip(buffer.as_chunks_mut::<49>().0) {
        let mut store =
            |at: usize, word: u64| bytes[8 * at..8 * at + 8].copy_from_slice(&word.to_be_bytes());
        let (a, b) = (record_word(&group[0])?, record_word(&group[1])?);
        store(0, a << 15 | b >> 34);
        let c = record_word(&group[2])?;
        store(1, b << 30 | c >> 19);
        let d = record_word(&group[3])?;
        store(2, c << 45 | d >> 4);
        let (e, f) = (record_word(&group[4])?, record_word(&group[5])?);
        store(3, d << 60 | e << 11 | f >> 38);
        let g = record_word(&group[6])?;
        store(4, f << 26 | g >> 23);
        let h = record_word(&group[7])?;
        store(5, g << 41 | h >> 8);
        bytes[48] = h as u8;
    }
    Ok(98)
}

#[inline(always)]
pub fn unpack_records(
    bytes: &[u8],
    mut word_record: impl FnMut(u64) -> Result<Record, Refused>,
) -> Result<Records, Refused> {
    let bytes: &[u8; 98] = bytes.try_into().map_err(|_| Refused)?;
    let word = |index: usize| {
        let at = (49 * index / 8).min(90);
        u64::from_be_bytes(bytes[at..at + 8].try_into().unwrap()) >> (8 * at + 15 - 49 * index)
    };
    macro_rules! unrolled {
        ($($index:literal)*) => { [$(word_record(word($index))?),*] };
    }
    Ok(Records(unrolled!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)))
}

/// A 64-bit accumulator. Its callers have checked the buffer's length once.
pub struct Accumulator<'a> {
    buffer: &'a mut [u8],
    at: usize,
    word: u64,
    bits: u32,
}

impl Accumulator<'_> {
    #[inline(always)]
    pub fn put(&mut self, value: u64, width: u32) {
        let total = self.bits + width;
        if total < 64 {
            (self.word, self.bits) = (self.word << width | value, total);
        } else {
            let full = self.word << (64 - self.bits) | value >> (total - 64);
            self.buffer[self.at..self.at + 8].copy_from_slice(&full.to_be_bytes());
            (self.at, self.word, self.bits) = (self.at + 8, value, total - 64);
        }
    }
}

/// Three two's complement numbers of `width` bits.
#[inline(always)]
fn join([a, b, c]: [i64; 3], width: u32) -> u64 {
    let mask = (1 << width) - 1;
    (a as u64 & mask) << (2 * width) | (b as u64 & mask) << width | c as u64 & mask
}

#[inline(always)]
fn split(word: u64, width: u32) -> [i64; 3] {
    let part = |place: u32| (word << (64 - place * width)) as i64 >> (64 - width);
    [part(3), part(2), part(1)]
}

#[inline(always)]
fn pack_body(body: &Body, out: &mut Accumulator) -> Result<(), Refused> {
    require(body.id <= 15)?;
    out.put(u64::from(body.id) << 48 | join(to_vector::<512>(body.position)?, 16), 52);
    let (largest, others) = to_rotation(body.rotation)?;
    out.put(u64::from(largest) << 27 | join(others, 9), 29);
    out.put(join(to_vector::<32>(body.velocity)?, 12), 36);
    Ok(())
}

#[inline(always)]
pub fn pack_tick(
    Tick { bodies }: &Tick,
    buffer: &mut [u8],
    mut pack_body: impl FnMut(&Body, &mut Accumulator) -> Result<(), Refused>,
) -> Result<usize, Refused> {
    let len = (5 + 117 * bodies.len()).div_ceil(8);
    require(bodies.len() <= 16 && len <= buffer.len())?;
    let mut out = Accumulator { buffer, at: 0, word: bodies.len() as u64, bits: 5 };
    for body in bodies {
        pack_body(body, &mut out)?;
    }
    let last = out.word.wrapping_shl(64 - out.bits).to_be_bytes();
    out.buffer[out.at..len].copy_from_slice(&last[..len - out.at]);
    Ok(len)
}

/// `width` bits from bit `at`, which the caller has checked to be there.
#[inline(always)]
pub fn bits_at(bytes: &[u8], at: usize, width: u32) -> u64 {
    let from = (at / 8).min(bytes.len() - 8);
    u64::from_be_bytes(bytes[from..from + 8].try_into().unwrap()) << (at - 8 * from) >> (64 - width)
}

#[inline(always)]
fn unpack_body(bytes: &[u8], at: usize, bodies: &mut Vec<Body>) -> Result<(), Refused> {
    let (first, rotation) = (bits_at(bytes, at, 52), bits_at(bytes, at + 52, 29));
    push(
        bodies,
        Body {
            id: (first >> 48) as u8,
            position: from_vector::<512>(split(first, 16))?,
            rotation: from_rotation((rotation >> 27) as u8, split(rotation, 9))?,
            velocity: from_vector::<32>(split(bits_at(bytes, at + 81, 36), 12))?,
        },
    )
}

#[inline(always)]
pub fn unpack_tick(
    bytes: &[u8],
    mut unpack_body: impl FnMut(&[u8], usize, &mut Vec<Body>) -> Result<(), Refused>,
) -> Result<Tick, Refused> {
    let count = usize::from(bytes.first().ok_or(Refused)? >> 3);
    let bits = 5 + 117 * count;
    require(count <= 16 && bytes.len() == bits.div_ceil(8))?;
    require(u32::from(bytes[bytes.len() - 1]).trailing_zeros() as usize >= 8 * bytes.len() - bits)?;
    let mut bodies = Vec::with_capacity(count);
    for at in (0..count).map(|index| 5 + 117 * index) {
        unpack_body(bytes, at, &mut bodies)?;
    }
    Ok(Tick { bodies })
}
