//! Reads the records of a packet. It adds their versions to the archive, and changes nothing else.

use alloc::vec::Vec;

use super::entry::Holding;
use super::session::{Admission, Footing};
use crate::delta::coder::{Input, tracked, woken};
use crate::delta::model::{Image, LARGEST, Predictor};
use crate::replica::archive::{Archive, Occasion, Revision, VersionId};
use crate::replica::format::{Operation, elapsed, read_id_gap, read_length};
use crate::replica::roster::{Entry, index_of, is_lively_baseline};
use crate::replica::waking::Waking;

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
    /// The whole value in hand.
    image: Image,
    waking: Waking,
}

/// The room that a [`Reader`] had before a packet.
#[derive(Clone, Copy)]
pub(super) struct ReaderRoom {
    mentions: usize,
    bytes: usize,
    cells: [usize; 2],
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
    /// Steps past the next lively entity, and returns its id, the index of its entry and its baseline.
    #[inline(always)]
    fn pass_lively(&mut self, archive: &Archive) -> Option<(u64, u32, VersionId)> {
        let anchor = self.anchor?;
        loop {
            let (index, entry) = (self.index, self.entries.get(self.index)?);
            self.index += 1;
            if entry.own.may_be_lively && is_lively_baseline(entry.baseline, archive, anchor) {
                self.last_id = Some(entry.id);
                return Some((entry.id, index as u32, entry.baseline?));
            }
        }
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
        reader.image.refit(max_size.min(256));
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
            let occasion = |id| Occasion { id, sequence: packet.sequence, tick: packet.tick };
            let value = |version| Statement::Value { version, replaced: None };
            // By far the commonest record has a loop of its own, in which nothing else takes up registers.
            if input.peek_bit() {
                self.read_moves(occasion(0), &mut cursor, archive, &mut input)?;
                continue;
            }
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
                Operation::Move | Operation::MoveAndWake => {
                    cursor.pass_lively(archive).map(|(id, entry, _)| (id, Some(entry)))?
                }
                _ => cursor.pass_named(&mut input)?,
            };
            let statement = match operation {
                Operation::Move | Operation::MoveAndWake | Operation::Update => {
                    let baseline = cursor.baseline(entry)?;
                    value(self.read_waking(occasion(id), baseline, archive, &mut input)?)
                }
                Operation::Whole | Operation::Replace => {
                    let replaced = matches!(operation, Operation::Replace)
                        .then(|| Operation::read_count(&mut input));
                    cursor.last_length = read_length(cursor.last_length, &mut input);
                    let version =
                        self.read_whole(occasion(id), cursor.last_length, archive, &mut input)?;
                    Statement::Value { version, replaced }
                }
                Operation::Keep => Statement::Keep,
                _ => Statement::Remove,
            };
            self.mentions.push(Mention { id, entry, statement });
        }
        (!input.has_overrun()).then_some(())
    }

    /// Reads a run of `Move` records.
    #[inline(never)]
    fn read_moves(
        &mut self,
        occasion: Occasion,
        cursor: &mut Cursor<'_>,
        archive: &mut Archive,
        input: &mut Input<'_>,
    ) -> Option<()> {
        while input.peek_bit() {
            input.take_bit();
            let (id, entry, baseline) = cursor.pass_lively(archive)?;
            let (revision, span) = read_misses(occasion.tick, baseline, archive, input);
            let (len, cells) = (revision.len(), revision.cells.len());
            let version = archive.push_revision(Occasion { id, ..occasion }, len, cells, span);
            let statement = Statement::Value { version, replaced: None };
            self.mentions.push(Mention { id, entry: Some(entry), statement });
        }
        Some(())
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
        let image = &mut self.image;
        image.resize(len);
        image.fill(0, bits, |_, width| input.take(width));
        image.fill(bits, image.bits() - bits, |_, _| 0);
        Some(archive.push_whole(occasion, image.bytes()))
    }

    /// Reads an update that lists the cells that wake.
    fn read_waking(
        &mut self,
        occasion: Occasion,
        baseline: VersionId,
        archive: &mut Archive,
        input: &mut Input<'_>,
    ) -> Option<VersionId> {
        let (revision, span) = read_misses(occasion.tick, baseline, archive, input);
        woken::read(&mut self.waking.woken, revision.bytes, input)?;
        let (len, cells) = (revision.len(), self.waking.merge(revision.cells));
        archive.replace_revised_cells(cells);
        Some(archive.push_revision(occasion, len, cells.len(), span))
    }

    pub(super) fn room(&self) -> ReaderRoom {
        ReaderRoom {
            mentions: self.mentions.capacity(),
            bytes: self.image.capacity(),
            cells: self.waking.room(),
        }
    }

    pub(super) fn shrink_to(&mut self, room: ReaderRoom) {
        self.mentions.clear();
        self.mentions.shrink_to(room.mentions);
        self.image.refit(room.bytes);
        self.waking.shrink_to(room.cells);
    }
}

/// Moves the cells of a copy of `baseline`. Returns it with those that are still tracked, and the time elapsed.
#[inline(always)]
fn read_misses<'a>(
    tick: u32,
    baseline: VersionId,
    archive: &'a mut Archive,
    input: &mut Input<'_>,
) -> (Revision<'a>, u32) {
    let version = archive.version(baseline);
    let span = elapsed(version.tick, tick);
    let mut predictor = Predictor::new(span, version.span.into());
    let Revision { bytes, cells } = archive.revise(baseline);
    tracked::read(&mut predictor, cells, bytes, input);
    let tracked = predictor.drop_rested(cells);
    (Revision { bytes, cells: &mut cells[..tracked] }, span)
}
