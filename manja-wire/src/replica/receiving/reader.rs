//! Reads the records of a packet. It adds their versions to the archive, and changes nothing else.

use alloc::vec::Vec;

use super::entry::Holding;
use super::session::{Admission, Footing};
use crate::delta::coder::{Input, tracked, woken};
use crate::delta::model::{Cell, LARGEST, Predictor, Snapshot, merge_cells};
use crate::replica::archive::{Archive, Occasion, Revision, VersionId};
use crate::replica::format::{Operation, elapsed, read_id_gap, read_length};
use crate::replica::roster::{Entry, index_of, is_lively_baseline};

/// What a record says.
#[derive(Clone, Copy)]
pub(super) enum Statement {
    /// `replaced` is how many packets ago this entity took the id from another.
    Value {
        version: VersionId,
        replaced: Option<u32>,
    },
    Remove,
    Keep,
}

#[derive(Clone, Copy)]
pub(super) struct Mention {
    pub(super) id: u64,
    /// Its index in the roster, if it is there.
    pub(super) entry: Option<u32>,
    pub(super) statement: Statement,
}

/// Its buffers are kept between packets.
#[derive(Clone, Default)]
pub(super) struct Reader {
    /// In order of id.
    pub(super) mentions: Vec<Mention>,
    pub(super) sweeps: bool,
    max_size: usize,
    /// The entity in hand.
    snapshot: Snapshot,
    woken: Vec<Cell>,
    spare: Vec<Cell>,
}

/// The room that a [`Reader`] had before a packet.
#[derive(Clone, Copy)]
pub(super) struct ReaderRoom {
    mentions: usize,
    bytes: usize,
    cells: [usize; 3],
}

/// How far the records have come.
struct Cursor<'a> {
    entries: &'a [Entry<Holding>],
    anchor: Option<u32>,
    /// The index of the first entry that is still ahead.
    index: usize,
    /// The last id that was named.
    last_id: Option<u64>,
    /// The bits of the last whole value.
    last_length: u32,
}

impl Cursor<'_> {
    /// Steps past the next lively entity, and returns its id and the index of its entry.
    #[inline(always)]
    fn pass_lively(&mut self, archive: &Archive) -> Option<(u64, Option<u32>)> {
        let anchor = self.anchor?;
        let is_lively = |entry: &Entry<Holding>| {
            entry.own.may_be_lively && is_lively_baseline(entry.baseline, archive, anchor)
        };
        let index = self.index + self.entries[self.index..].iter().position(is_lively)?;
        let id = self.entries[index].id;
        (self.index, self.last_id) = (index + 1, Some(id));
        Some((id, Some(index as u32)))
    }

    /// Reads an id and steps past it. Returns it, with the index of its entry if it has one.
    fn pass_named(&mut self, input: &mut Input<'_>) -> Option<(u64, Option<u32>)> {
        let id = self
            .last_id
            .map_or(Some(0), |last| last.checked_add(1))?
            .checked_add(read_id_gap(input)?)?;
        let index = self.index + index_of(&self.entries[self.index..], id, 0);
        let is_there = self.entries.get(index).is_some_and(|entry| entry.id == id);
        (self.index, self.last_id) = (index + usize::from(is_there), Some(id));
        Some((id, is_there.then_some(index as u32)))
    }

    #[inline(always)]
    fn baseline(&self, entry: Option<u32>) -> Option<VersionId> {
        self.anchor.and(self.entries[entry? as usize].baseline)
    }
}

impl Reader {
    /// It has room for a small entity from the start.
    pub(super) fn new(max_size: usize) -> Self {
        let mut reader = Self { max_size: max_size.min(LARGEST), ..Self::default() };
        reader.snapshot.image.refit(max_size.min(256));
        reader
    }

    /// The baselines of the `entries` must be those as of the packet's anchor. Returns `None` if a record
    /// breaks a rule.
    pub(super) fn read(
        &mut self,
        packet: &Admission,
        entries: &[Entry<Holding>],
        archive: &mut Archive,
        mut input: Input<'_>,
    ) -> Option<()> {
        self.mentions.clear();
        self.sweeps = false;
        let anchor =
            if let Footing::Anchored { anchor } = packet.footing { Some(anchor) } else { None };
        let mut cursor = Cursor { entries, anchor, index: 0, last_id: None, last_length: 0 };
        while !input.is_finished() {
            let operation = Operation::read(&mut input)?;
            let (id, entry) = match operation {
                Operation::Sweep => {
                    self.sweeps = true;
                    continue;
                }
                Operation::Skip => {
                    (0..=Operation::read_count(&mut input))
                        .try_for_each(|_| cursor.pass_lively(archive).map(drop))?;
                    continue;
                }
                Operation::Move | Operation::MoveAndWake => cursor.pass_lively(archive)?,
                _ => cursor.pass_named(&mut input)?,
            };
            let occasion = Occasion { id, sequence: packet.sequence, tick: packet.tick };
            let value = |version| Statement::Value { version, replaced: None };
            let statement = match operation {
                Operation::Move => {
                    value(read_misses(occasion, cursor.baseline(entry)?, archive, &mut input))
                }
                Operation::MoveAndWake | Operation::Update => {
                    let moved = read_misses(occasion, cursor.baseline(entry)?, archive, &mut input);
                    value(self.read_woken(occasion, moved, archive, &mut input)?)
                }
                Operation::Whole | Operation::Replace => {
                    let replaced = matches!(operation, Operation::Replace)
                        .then(|| Operation::read_count(&mut input));
                    cursor.last_length = read_length(cursor.last_length, &mut input);
                    Statement::Value {
                        version: self.read_whole(
                            occasion,
                            cursor.last_length,
                            archive,
                            &mut input,
                        )?,
                        replaced,
                    }
                }
                Operation::Keep => Statement::Keep,
                _ => Statement::Remove,
            };
            self.mentions.push(Mention { id, entry, statement });
        }
        (!input.has_overrun()).then_some(())
    }

    fn read_whole(
        &mut self,
        occasion: Occasion,
        bits: u32,
        archive: &mut Archive,
        input: &mut Input<'_>,
    ) -> Option<VersionId> {
        let len = bits.div_ceil(8) as usize;
        if len > self.max_size || u64::from(bits) > input.remaining() {
            return None;
        }
        let image = &mut self.snapshot.image;
        image.resize(len);
        image.fill(0, bits, |_, width| input.take(width));
        image.fill(bits, image.bits() - bits, |_, _| 0);
        Some(archive.push_value(occasion, image.bytes(), &[], 1))
    }

    /// Replaces `moved`, which is the last version, with one in which cells have woken.
    fn read_woken(
        &mut self,
        occasion: Occasion,
        moved: VersionId,
        archive: &mut Archive,
        input: &mut Input<'_>,
    ) -> Option<VersionId> {
        archive.load(moved, &mut self.snapshot);
        let (Snapshot { image, cells, .. }, span) =
            (&mut self.snapshot, archive.version(moved).span);
        woken::read(&mut self.woken, image, input)?;
        merge_cells(cells, &self.woken, &mut self.spare);
        archive.truncate(moved);
        Some(archive.push_value(occasion, image.bytes(), cells, span.into()))
    }

    pub(super) fn room(&self) -> ReaderRoom {
        let cells = [&self.snapshot.cells, &self.woken, &self.spare].map(Vec::capacity);
        ReaderRoom {
            mentions: self.mentions.capacity(),
            bytes: self.snapshot.image.capacity(),
            cells,
        }
    }

    pub(super) fn shrink_to(&mut self, room: ReaderRoom) {
        self.mentions.clear();
        self.mentions.shrink_to(room.mentions);
        self.snapshot.image.refit(room.bytes);
        for (cells, room) in
            [&mut self.snapshot.cells, &mut self.woken, &mut self.spare].into_iter().zip(room.cells)
        {
            cells.clear();
            cells.shrink_to(room);
        }
    }
}

/// Adds the version in which the cells of `baseline` have moved.
#[inline(always)]
fn read_misses(
    occasion: Occasion,
    baseline: VersionId,
    archive: &mut Archive,
    input: &mut Input<'_>,
) -> VersionId {
    let version = archive.version(baseline);
    let elapsed = elapsed(version.tick, occasion.tick);
    let mut predictor = Predictor::new(elapsed, version.span.into());
    archive.push_revision(
        occasion,
        baseline,
        elapsed,
        #[inline(always)]
        |Revision { bytes, cells }| {
            tracked::read(&mut predictor, cells, bytes, input);
            predictor.drop_rested(cells)
        },
    )
}
