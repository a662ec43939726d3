//! A decoder written from `docs/delta-format.md`, one bit at a time. It shares no code with the crate.

use std::collections::HashMap;

use manja_wire::ErrorKind::{self, *};

use crate::common::model::Bits;

#[derive(Clone, Default)]
pub struct Cell {
    at: usize,
    width: usize,
    reversed: bool,
    change: i64,
    level: i64,
    idle: u32,
}

#[derive(Clone, Default)]
pub struct Snapshot {
    pub sequence: i64,
    pub name: u32,
    pub image: Vec<bool>,
    pub cells: Vec<Cell>,
    pub span: i64,
}

#[derive(Clone)]
pub struct Decoder {
    fingerprint: u32,
    max_size: usize,
    slots: HashMap<i64, Snapshot>,
    newest: Option<i64>,
}

const SEQUENCES: i64 = 1 << 24;

fn is_newer(a: i64, b: i64) -> bool {
    (1..SEQUENCES / 2).contains(&(a - b).rem_euclid(SEQUENCES))
}

pub fn checksum(seed: u16, contents: &[u8]) -> [u8; 2] {
    let bits = bits_of(contents).into_iter();
    let step = |crc: u16, bit| crc << 1 ^ if (crc >> 15 == 1) != bit { 0x1021 } else { 0 };
    (!bits.fold(seed, step)).to_be_bytes()
}

fn name(start: u32, contents: &[u8]) -> u32 {
    let (words, rest) = contents.as_chunks();
    let words = words.iter().map(|word| u32::from_be_bytes(*word));
    let all = words.chain(rest.iter().map(|&byte| byte.into())).chain([contents.len() as u32]);
    all.fold(start, |h, that| (h ^ that).wrapping_mul(0x9E37_79B1).rotate_left(15)) | 1
}

pub fn bits_of(bytes: &[u8]) -> Vec<bool> {
    std::mem::take(&mut Bits::default().put_bytes(bytes).0)
}

fn number(bits: &[bool]) -> i64 {
    bits.iter().fold(0, |number, &bit| 2 * number + i64::from(bit))
}

fn length(number: i64) -> i64 {
    (64 - number.leading_zeros()).into()
}

fn zigzag(value: i64) -> i64 {
    if value >= 0 { 2 * value } else { -2 * value - 1 }
}

fn unzigzag(number: i64) -> i64 {
    if number % 2 == 0 { number / 2 } else { -(number + 1) / 2 }
}

fn wrap(value: i64, width: usize) -> i64 {
    (value + (1 << (width - 1))).rem_euclid(1 << width) - (1 << (width - 1))
}

pub fn require(holds: bool, fault: ErrorKind) -> Result<(), ErrorKind> {
    if holds { Ok(()) } else { Err(fault) }
}

pub struct Reader<'a>(pub &'a [bool]);

impl<'a> Reader<'a> {
    pub fn bits(&mut self, len: usize) -> Result<&'a [bool], ErrorKind> {
        self.0.split_off(..len).ok_or(Invalid)
    }

    pub fn number(&mut self, width: usize) -> Result<i64, ErrorKind> {
        self.bits(width).map(number)
    }

    pub fn bit(&mut self) -> Result<bool, ErrorKind> {
        Ok(self.number(1)? == 1)
    }

    fn count(&mut self) -> Result<i64, ErrorKind> {
        if !self.bit()? {
            return Ok(0);
        }
        let n = self.number(5)?;
        Ok((1 << n) + self.number(n as usize)?)
    }

    pub fn scaled(&mut self, k: usize, w: usize) -> Result<i64, ErrorKind> {
        if k + 1 >= w {
            return self.number(w);
        }
        let z = self.0.iter().take(w - k).take_while(|&&bit| !bit).count();
        self.bits(z.max(1))?;
        self.number(k + z)
    }

    fn filling(&mut self) -> Result<(), ErrorKind> {
        require(self.number(self.0.len() % 8)? == 0, Invalid)
    }
}

impl Cell {
    fn end(&self) -> usize {
        self.at + self.width
    }

    fn add_change(&self, image: &mut [bool]) {
        let bits = &mut image[self.at..self.end()];
        let in_order = |bits: &[bool]| match self.reversed {
            true => bits.rchunks(8).collect::<Vec<_>>().concat(),
            false => bits.to_vec(),
        };
        let value = number(&in_order(bits)) + self.change;
        bits.copy_from_slice(&in_order(&Bits::default().put(value, self.width as u32).0));
    }
}

impl Decoder {
    pub fn new(fingerprint: u32, max_size: usize) -> Self {
        Self { fingerprint, max_size, slots: HashMap::new(), newest: None }
    }

    pub fn ack(&self) -> u32 {
        self.newest.map_or(0, |newest| self.slots[&(newest % 64)].name)
    }

    /// The seed for the checksum of these contents, if they get as far as that check.
    pub fn seed(&self, contents: &[u8]) -> Option<u16> {
        if *contents.first()? >= 0x80 {
            return Some(0xFFFF);
        }
        let (_, _, baseline) = self.header(contents).ok()?;
        Some((baseline.name >> 16) as u16)
    }

    pub fn unpack<T>(
        &mut self,
        packet: &[u8],
        plain: impl Fn(&[u8]) -> Result<T, ErrorKind>,
    ) -> Result<T, ErrorKind> {
        require(packet.len() >= 4, BadChecksum)?;
        let (contents, sum) = packet.split_at(packet.len() - 2);
        let snapshot = if contents[0] >= 0x80 {
            self.keyframe(contents, sum)?
        } else {
            self.delta(contents, sum)?
        };
        let value = plain(&Bits(snapshot.image.clone()).bytes())?;
        if self.newest.is_some_and(|newest| !is_newer(snapshot.sequence, newest)) {
            self.slots.clear();
        }
        self.newest = Some(snapshot.sequence);
        self.slots.insert(snapshot.sequence % 64, snapshot);
        Ok(value)
    }

    fn keyframe(&self, contents: &[u8], sum: &[u8]) -> Result<Snapshot, ErrorKind> {
        require(checksum(0xFFFF, contents) == sum, BadChecksum)?;
        let bits = bits_of(contents);
        let mut reader = Reader(&bits);
        require(reader.number(8)? == 0x81, WrongFingerprint)?;
        let (fingerprint, sequence, echo) =
            (reader.number(32)?, reader.number(24)?, reader.number(16)?);
        require(fingerprint == i64::from(self.fingerprint), WrongFingerprint)?;
        let is_fresh = self.newest.is_none_or(|newest| is_newer(sequence, newest));
        require(is_fresh || echo == i64::from(self.ack() as u16), Stale)?;
        require(reader.0.len() / 8 <= self.max_size, Invalid)?;
        let (name, image) = (name(0, contents), reader.0.to_vec());
        Ok(Snapshot { sequence, name, image, cells: vec![], span: 1 })
    }

    /// The sequence, the distance and the baseline.
    fn header(&self, contents: &[u8]) -> Result<(i64, i64, &Snapshot), ErrorKind> {
        let padded = bits_of(&[contents, &[0; 2]].concat());
        let mut reader = Reader(&padded);
        let newest = self.newest.ok_or(MissingBaseline)?;
        let sequence = (newest + wrap(reader.number(8)? - newest, 7)).rem_euclid(SEQUENCES);
        let distance = reader.scaled(0, 6)? + 1;
        let wanted = (sequence - distance).rem_euclid(SEQUENCES);
        let held = self.slots.get(&(wanted % 64)).filter(|held| held.sequence == wanted);
        let fault = if is_newer(sequence, newest) { MissingBaseline } else { Stale };
        Ok((sequence, distance, held.ok_or(fault)?))
    }

    fn delta(&self, contents: &[u8], sum: &[u8]) -> Result<Snapshot, ErrorKind> {
        let (sequence, distance, baseline) = self.header(contents)?;
        require(checksum((baseline.name >> 16) as u16, contents) == sum, BadChecksum)?;
        require(is_newer(sequence, self.newest.unwrap()), Stale)?;

        let bits = bits_of(contents);
        let reader = &mut Reader(&bits[8..]);
        reader.scaled(0, 6)?;
        let mut new =
            Snapshot { sequence, name: name(baseline.name, contents), ..baseline.clone() };
        if !reader.bit()? {
            reader.filling()?;
            return require(reader.0.is_empty(), Invalid).map(|()| new);
        }
        if reader.bit()? {
            self.splice(reader, baseline, contents.len(), &mut new)?;
        }
        track(reader, (256 * distance + baseline.span / 2) / baseline.span, &mut new)?;
        wake(reader, &mut new)?;
        reader.filling()?;
        let kept = new.image.len().checked_sub(reader.0.len()).ok_or(Invalid)?;
        new.image[kept..].copy_from_slice(reader.0);
        Ok(Snapshot { span: distance, ..new })
    }

    fn splice(
        &self,
        reader: &mut Reader<'_>,
        baseline: &Snapshot,
        contents: usize,
        new: &mut Snapshot,
    ) -> Result<(), ErrorKind> {
        let (growth, old_end) = (unzigzag(reader.count()?), baseline.image.len() as i64);
        let end = old_end + 8 * growth;
        require(
            growth <= contents as i64 && (0..=self.max_size as i64).contains(&(end / 8)),
            Invalid,
        )?;
        (new.image, new.cells) = (vec![false; end as usize], vec![]);
        let (mut at, mut shift) = (0, 0);
        while at < end {
            let (is_copy, count) = (reader.bit()?, reader.count()?);
            let len = if count == 0 { end - at } else { count };
            require(at + len <= end, Invalid)?;
            let bits = if is_copy {
                shift = wrap(shift + unzigzag(reader.count()?), 32);
                require(at + shift >= 0 && at + shift + count <= old_end, Invalid)?;
                let (from, to) = ((at + shift) as usize, (at + shift + len).min(old_end) as usize);
                let within =
                    baseline.cells.iter().filter(|cell| cell.at >= from && cell.end() <= to);
                new.cells.extend(
                    within.map(|cell| Cell { at: cell.at - from + at as usize, ..cell.clone() }),
                );
                &baseline.image[from..to]
            } else {
                reader.bits(len as usize)?
            };
            new.image[at as usize..][..bits.len()].copy_from_slice(bits);
            at += len;
        }
        Ok(())
    }
}

pub fn track(reader: &mut Reader<'_>, pace: i64, new: &mut Snapshot) -> Result<(), ErrorKind> {
    let mut surprise = 0;
    for cell in &mut new.cells {
        let order = (8 * cell.level + 3 * surprise).max(0) / 32;
        let miss = reader.scaled(order as usize, cell.width)?;
        cell.change = wrap((cell.change * pace + 128).div_euclid(256) + unzigzag(miss), cell.width);
        cell.add_change(&mut new.image);
        surprise = 4 * length(miss) - cell.level;
        cell.level =
            cell.level / 4 + 2 * length(miss) + length(zigzag(cell.change)).min(2 * length(miss));
        cell.idle = if cell.change == 0 { cell.idle + 1 } else { 0 };
    }
    new.cells.retain(|cell| cell.idle != 16);
    Ok(())
}

pub fn wake(reader: &mut Reader<'_>, new: &mut Snapshot) -> Result<(), ErrorKind> {
    let mut last: Option<Cell> = None;
    while reader.bit()? {
        let at = last.as_ref().map_or(0, Cell::end) as i64 + reader.count()?;
        let (width, reversed) = if reader.bit()? {
            let width = reader.number(5)? as usize + 1;
            (width, [16, 24, 32].contains(&width) && reader.bit()?)
        } else {
            last.map(|last| (last.width, last.reversed)).ok_or(Invalid)?
        };
        require(at + width as i64 <= new.image.len() as i64, Invalid)?;
        let change = unzigzag(reader.scaled(width / 2, width)?);
        let level = 4 * length(zigzag(change));
        let cell = Cell { at: at as usize, width, reversed, change, level, idle: 0 };
        cell.add_change(&mut new.image);
        new.cells.retain(|old| old.end() <= cell.at || old.at >= cell.end());
        new.cells.insert(new.cells.partition_point(|old| old.at < cell.at), cell.clone());
        last = Some(cell);
    }
    Ok(())
}
