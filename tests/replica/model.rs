//! A receiver written from `docs/replica-format.md`, one bit at a time. It shares no code with the crate.

use std::collections::BTreeMap;
use std::rc::Rc;

use manja_wire::ErrorKind::{self, *};

use crate::common::model::Bits;
use crate::delta::model::{Cell, Reader, Snapshot, bits_of, require, track, wake};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Report {
    Added(u64),
    Changed(u64),
    Removed(u64),
}

struct Version {
    image: Vec<bool>,
    cells: Vec<Cell>,
    span: i64,
    sequence: u32,
    tick: u32,
}

type Baselines = BTreeMap<u64, Rc<Version>>;

#[derive(Clone, Default)]
struct Accepted {
    sequence: u32,
    tick: u32,
    tally: u32,
    proof: u32,
    baselines: Rc<Baselines>,
}

#[derive(Clone)]
struct Entity {
    image: Rc<[u8]>,
    sequence: u32,
    tick: u32,
    is_unconfirmed: bool,
}

enum Record {
    Value { id: u64, version: Rc<Version>, image: Rc<[u8]>, age: Option<u32> },
    Remove(u64),
    Keep(u64),
    Sweep,
}

enum Role {
    TakesOver { session: u64, start: u32 },
    StartsEpoch { start: u32 },
    GoesOn,
    Anchored(Accepted),
}

struct Header {
    role: Role,
    sequence: u32,
    tick: u32,
    len: usize,
}

#[derive(Clone, Default)]
pub struct Receiver {
    fingerprint: u32,
    max_size: usize,
    limit: usize,
    session: u64,
    start: u32,
    left: Vec<u64>,
    accepted: Vec<Accepted>,
    /// The sequences that the ack's bits can name, whether or not they are still in `accepted`.
    recent: Vec<u32>,
    entities: BTreeMap<u64, Entity>,
    changes: Vec<Report>,
}

pub fn crc(seed: u32, bytes: &[u8]) -> u32 {
    let mut register = !seed;
    for &byte in bytes {
        register ^= u32::from(byte);
        for _ in 0..8 {
            register = register >> 1 ^ if register & 1 == 1 { 0xEDB8_8320 } else { 0 };
        }
    }
    !register
}

fn mix(x: u32) -> u32 {
    (0..3).fold(x, |x, _| (x ^ (x / 65_536)).wrapping_mul(0x9E37_79B1))
}

fn word(reader: &mut Reader<'_>, width: usize) -> Result<u32, ErrorKind> {
    Ok(reader.number(width)? as u32)
}

impl Receiver {
    pub fn new(fingerprint: u32, max_size: usize, limit: usize) -> Self {
        Self { fingerprint, max_size, limit, ..Self::default() }
    }

    pub fn ack(&self) -> [u8; 12] {
        let Some(newest) = self.accepted.last() else { return [0; 12] };
        let mut ack = Bits::default();
        ack.put(newest.sequence, 16);
        for n in (0..32).rev() {
            ack.put(self.recent.contains(&newest.sequence.wrapping_sub(n + 1)), 1);
        }
        ack.put(newest.tally, 32);
        let epoch = Bits::default().put(self.session, 64).put(self.start, 32).bytes();
        let check = crc(0, &[epoch, ack.bytes()].concat());
        ack.put(check, 16).bytes().try_into().unwrap()
    }

    /// The seed for the checksum of these contents, if they get as far as that check.
    pub fn seed(&self, contents: &[u8]) -> Option<u32> {
        if *contents.get(..2)?.first()? >= 0x80 {
            return Some(0);
        }
        self.anchored(contents).ok().map(|(_, seed)| seed)
    }

    /// The id, the image and the tick of each entity, by id.
    pub fn entities(&self) -> Vec<(u64, Vec<u8>, u32)> {
        self.entities.iter().map(|(&id, held)| (id, held.image.to_vec(), held.tick)).collect()
    }

    pub fn changes(&self) -> &[Report] {
        &self.changes
    }

    pub fn unpack(
        &mut self,
        packet: &[u8],
        plain: impl Fn(&[u8]) -> Result<(), ErrorKind>,
    ) -> Result<u32, ErrorKind> {
        require(packet.len() >= 6, BadChecksum)?;
        let (contents, checksum) = packet.split_last_chunk().unwrap();
        let (bits, checksum) = (bits_of(contents), u32::from_be_bytes(*checksum));
        let header = if bits[0] {
            require(crc(0, contents) == checksum, BadChecksum)?;
            self.opening(&bits)?
        } else {
            let (header, seed) = self.anchored(contents)?;
            require(crc(seed, contents) == checksum, BadChecksum)?;
            header
        };
        let records = self.records(&header, bits.get(header.len..).ok_or(Invalid)?)?;

        let mut after = self.after(&header, &records, checksum);
        let has_sweep = records.iter().any(|record| matches!(record, Record::Sweep));
        if has_sweep || after.entities.len() > self.limit {
            after.remove_each(|entity| entity.is_unconfirmed);
        }
        require(after.entities.len() <= self.limit, TooLong)?;
        for record in &records {
            if let Record::Value { image, .. } = record {
                plain(image)?;
            }
        }
        *self = after;
        Ok(header.tick)
    }

    fn opening(&self, bits: &[bool]) -> Result<Header, ErrorKind> {
        let reader = &mut Reader(bits);
        require(word(reader, 8)? == 0x81, WrongFingerprint)?;
        let fingerprint = word(reader, 32)?;
        let session = u64::from(word(reader, 32)?) << 32 | u64::from(word(reader, 32)?);
        let (sequence, tick) = (word(reader, 32)?, word(reader, 32)?);
        let start = sequence.wrapping_sub(word(reader, 9)?);
        let echo = if reader.bit()? { Some(word(reader, 32)?) } else { None };
        require(fingerprint == self.fingerprint, WrongFingerprint)?;

        let is_newer =
            |newest: &Accepted| (1..1 << 31).contains(&sequence.wrapping_sub(newest.sequence));
        let role =
            match self.accepted.last() {
                None => Role::TakesOver { session, start },
                Some(newest) if session == self.session && is_newer(newest) => {
                    if start == self.start { Role::GoesOn } else { Role::StartsEpoch { start } }
                }
                _ if echo == Some(crc(0, &self.ack())) && !self.left.contains(&session) => {
                    Role::TakesOver { session, start }
                }
                _ => return Err(Stale),
            };
        Ok(Header { role, sequence, tick, len: bits.len() - reader.0.len() })
    }

    /// The header, and the checksum's seed.
    fn anchored(&self, contents: &[u8]) -> Result<(Header, u32), ErrorKind> {
        let mut padded = bits_of(&contents[..contents.len().min(7)]);
        padded.resize(56, false);
        let reader = &mut Reader(&padded);
        let low_bits = word(reader, 11)?;
        let distance = 1 + if reader.bit()? { word(reader, 9)? } else { word(reader, 3)? };
        let ticks = if !reader.bit()? {
            distance
        } else if !reader.bit()? {
            word(reader, 8)?
        } else {
            word(reader, 32)?
        };

        let newest = self.accepted.last().ok_or(MissingBaseline)?;
        let ahead = low_bits.wrapping_sub(newest.sequence) % 1024;
        require((1..=512).contains(&ahead), Stale)?;
        let sequence = newest.sequence.wrapping_add(ahead);
        let is_anchor = |packet: &&Accepted| packet.sequence == sequence.wrapping_sub(distance);
        let anchor = self.accepted.iter().find(is_anchor).ok_or(MissingBaseline)?;
        let header = Header {
            role: Role::Anchored(anchor.clone()),
            sequence,
            tick: anchor.tick.wrapping_add(ticks),
            len: padded.len() - reader.0.len(),
        };
        Ok((header, anchor.proof.wrapping_add(sequence)))
    }

    fn records(&self, header: &Header, bits: &[bool]) -> Result<Vec<Record>, ErrorKind> {
        let anchor = match &header.role {
            Role::Anchored(anchor) => anchor.clone(),
            _ => Accepted::default(),
        };
        let (reader, max_size) = (Reader(bits), self.max_size);
        let mut body = Body { reader, header, anchor, max_size, cursor: 0, last_length: 0 };
        let mut records = vec![];
        while body.reader.0.len() >= 8 || body.reader.0.contains(&true) {
            records.extend(body.record()?);
        }
        Ok(records)
    }

    /// The receiver after every step of applying a packet but the sweep.
    fn after(&self, header: &Header, records: &[Record], checksum: u32) -> Self {
        let mut new = Self { changes: vec![], ..self.clone() };
        match &header.role {
            &Role::TakesOver { session, start } => {
                new.remove_each(|_| true);
                if !self.accepted.is_empty() && session != self.session {
                    new.left.insert(0, self.session);
                    new.left.truncate(16);
                }
                new.session = session;
                new.start_epoch(start);
            }
            &Role::StartsEpoch { start } => new.start_epoch(start),
            Role::GoesOn => {}
            Role::Anchored(anchor) => {
                let at = self.accepted.iter().position(|old| old.sequence == anchor.sequence);
                new.accepted.drain(..at.unwrap());
            }
        }
        let before = new.accepted.last().cloned().unwrap_or_default();
        let mut baselines = before.baselines;
        for record in records {
            new.apply(record, Rc::make_mut(&mut baselines));
        }
        new.accepted.push(Accepted {
            sequence: header.sequence,
            tick: header.tick,
            tally: before.tally.wrapping_add(mix(checksum)),
            proof: before.proof.wrapping_add(mix(mix(checksum))),
            baselines,
        });
        new.recent.insert(0, header.sequence);
        new.recent.truncate(33);
        new
    }

    fn start_epoch(&mut self, start: u32) {
        (self.start, self.accepted, self.recent) = (start, vec![], vec![]);
        self.entities.values_mut().for_each(|entity| entity.is_unconfirmed = true);
    }

    fn apply(&mut self, record: &Record, baselines: &mut Baselines) {
        match *record {
            Record::Value { id, ref version, ref image, age } => {
                baselines.insert(id, version.clone());
                let Version { sequence, tick, .. } = **version;
                let new = Entity { image: image.clone(), sequence, tick, is_unconfirmed: false };
                match self.entities.insert(id, new) {
                    None => self.changes.push(Report::Added(id)),
                    Some(old)
                        if age.is_some_and(|age| age < sequence.wrapping_sub(old.sequence)) =>
                    {
                        self.changes.extend([Report::Removed(id), Report::Added(id)]);
                    }
                    Some(old) if old.image != *image => self.changes.push(Report::Changed(id)),
                    Some(_) => {}
                }
            }
            Record::Remove(id) => {
                baselines.remove(&id);
                self.changes.extend(self.entities.remove(&id).map(|_| Report::Removed(id)));
            }
            Record::Keep(id) => {
                self.entities.entry(id).and_modify(|entity| entity.is_unconfirmed = false);
            }
            Record::Sweep => {}
        }
    }

    fn remove_each(&mut self, goes: impl Fn(&Entity) -> bool) {
        let gone = self.entities.iter().filter(|(_, entity)| goes(entity));
        self.changes.extend(gone.map(|(&id, _)| Report::Removed(id)));
        self.entities.retain(|_, entity| !goes(entity));
    }
}

/// The records of one packet, as they are read.
struct Body<'a> {
    reader: Reader<'a>,
    header: &'a Header,
    anchor: Accepted,
    max_size: usize,
    cursor: u128,
    last_length: i64,
}

impl Body<'_> {
    /// The next record, or `None` for a Skip.
    fn record(&mut self) -> Result<Option<Record>, ErrorKind> {
        let mut first_bits = String::new();
        loop {
            first_bits.push(if self.reader.bit()? { '1' } else { '0' });
            let record = match first_bits.as_str() {
                "1" => self.next_lively().and_then(|id| self.moved(id, false))?,
                "011" => self.next_lively().and_then(|id| self.moved(id, true))?,
                "010" => return self.skip().map(|()| None),
                "0011" => self.by_id().and_then(|id| self.value(id, None))?,
                "0010" => self.by_id().and_then(|id| self.moved(id, true))?,
                "0001" => Record::Remove(self.by_id()?),
                "00001" => {
                    let (id, age) = (self.by_id()?, self.reader.scaled(0, 32)?);
                    self.value(id, Some(age as u32))?
                }
                "000001" => Record::Keep(self.by_id()?),
                "0000001" => Record::Sweep,
                "0000000" => return Err(Invalid),
                _ => continue,
            };
            return Ok(Some(record));
        }
    }

    fn by_id(&mut self) -> Result<u64, ErrorKind> {
        let mut id = self.cursor;
        for group in 0..13 {
            let another_follows = self.reader.bit()?;
            id += (self.reader.number(5)? as u128) << (5 * group);
            if !another_follows {
                self.cursor = id + 1;
                return id.try_into().map_err(|_| Invalid);
            }
        }
        Err(Invalid)
    }

    fn next_lively(&mut self) -> Result<u64, ErrorKind> {
        let cursor: u64 = self.cursor.try_into().map_err(|_| Invalid)?;
        let is_lively = |baseline: &Version| {
            !baseline.cells.is_empty() && self.anchor.sequence.wrapping_sub(baseline.sequence) < 32
        };
        let mut ahead = self.anchor.baselines.range(cursor..);
        let (&id, _) = ahead.find(|(_, baseline)| is_lively(baseline)).ok_or(Invalid)?;
        self.cursor = u128::from(id) + 1;
        Ok(id)
    }

    fn skip(&mut self) -> Result<(), ErrorKind> {
        (0..=self.reader.scaled(0, 32)?).try_for_each(|_| self.next_lively().map(drop))
    }

    fn value(&mut self, id: u64, age: Option<u32>) -> Result<Record, ErrorKind> {
        if self.reader.bit()? {
            self.last_length = self.reader.scaled(7, 32)?;
        }
        let size = ((self.last_length + 7) / 8) as usize;
        require(size <= self.max_size && size < 1 << 28, Invalid)?;
        let mut image = self.reader.bits(self.last_length as usize)?.to_vec();
        image.resize(8 * size, false);
        Ok(self.giving(id, Snapshot { image, span: 1, ..Snapshot::default() }, age))
    }

    fn moved(&mut self, id: u64, may_wake: bool) -> Result<Record, ErrorKind> {
        let baseline = self.anchor.baselines.get(&id).ok_or(Invalid)?;
        let elapsed = i64::from(self.header.tick.wrapping_sub(baseline.tick).clamp(1, 4095));
        let (image, cells) = (baseline.image.clone(), baseline.cells.clone());
        let mut new = Snapshot { image, cells, span: elapsed, ..Snapshot::default() };
        track(&mut self.reader, (256 * elapsed + baseline.span / 2) / baseline.span, &mut new)?;
        if may_wake {
            wake(&mut self.reader, &mut new)?;
        }
        Ok(self.giving(id, new, None))
    }

    fn giving(&self, id: u64, new: Snapshot, age: Option<u32>) -> Record {
        let (Snapshot { image, cells, span, .. }, &Header { sequence, tick, .. }) =
            (new, self.header);
        let bits = Bits(image);
        let image = bits.bytes().into();
        let version = Rc::new(Version { image: bits.0, cells, span, sequence, tick });
        Record::Value { id, version, image, age }
    }
}
