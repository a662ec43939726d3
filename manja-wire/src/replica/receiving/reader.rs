//! Reads the records of a packet. It adds their versions to the archive, and changes nothing else.

use alloc::vec::Vec;

use super::session::{Admission, Footing};
use crate::delta::coder::{Input, tracked, woken};
use crate::delta::model::{Cell, LARGEST, Predictor, Snapshot, merge_cells};
use crate::replica::archive::{Archive, Occasion, VersionId};
use crate::replica::format::{Operation, elapsed, read_id_gap, read_length};
use crate::replica::roster::Entry;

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
    pub(super) entry: Option<usize>,
    pub(super) statement: Statement,
}

/// Its buffers are kept between packets.
#[derive(Clone, Default)]
pub(super) struct Reader {
    /// In order of id.
    pub(super) mentions: Vec<Mention>,
    pub(super) sweeps: bool,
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

/// How far the records have come through the ids.
struct Cursor<'a, Own> {
    entries: &'a [Entry<Own>],
    /// The index of the first entry that is still ahead.
    index: usize,
    /// The lowest id that is still ahead, if any is.
    next_id: Option<u64>,
}

impl<Own> Cursor<'_, Own> {
    /// Steps past the next lively entity, and returns its index.
    fn pass_lively(&mut self, archive: &Archive, anchor: u32) -> Option<usize> {
        let index = self.index
            + self.entries[self.index..]
                .iter()
                .position(|entry| entry.is_lively(archive, anchor))?;
        (self.index, self.next_id) = (index + 1, self.entries[index].id.checked_add(1));
        Some(index)
    }

    /// Reads an id and steps past it. Returns it, with the index of its entry if it has one.
    fn pass_named(&mut self, input: &mut Input<'_>) -> Option<(u64, Option<usize>)> {
        let id = self.next_id?.checked_add(read_id_gap(input)?)?;
        let index = self.index + self.entries[self.index..].partition_point(|entry| entry.id < id);
        let found = self.entries.get(index).is_some_and(|entry| entry.id == id);
        (self.index, self.next_id) = (index + usize::from(found), id.checked_add(1));
        Some((id, found.then_some(index)))
    }
}

impl Reader {
    /// It has room for a small entity from the start.
    pub(super) fn new(max_size: usize) -> Self {
        let mut reader = Self::default();
        reader.snapshot.image.refit(max_size.min(256));
        reader
    }

    /// The baselines of the `entries` must be those as of the packet's anchor. Returns `None` if a record
    /// breaks a rule.
    pub(super) fn read<Own>(
        &mut self,
        packet: &Admission,
        entries: &[Entry<Own>],
        archive: &mut Archive,
        max_size: usize,
        mut input: Input<'_>,
    ) -> Option<()> {
        self.mentions.clear();
        self.sweeps = false;
        let anchor =
            if let Footing::Anchored { anchor } = packet.footing { Some(anchor) } else { None };
        let (mut cursor, mut length) = (Cursor { entries, index: 0, next_id: Some(0) }, 0);
        while !input.is_finished() {
            let operation = Operation::read(&mut input)?;
            let (id, entry) = match operation {
                Operation::Sweep => {
                    self.sweeps = true;
                    continue;
                }
                Operation::Skip => {
                    for _ in 0..=Operation::read_count(&mut input) {
                        cursor.pass_lively(archive, anchor?)?;
                    }
                    continue;
                }
                Operation::Move | Operation::MoveAndWake => {
                    let index = cursor.pass_lively(archive, anchor?)?;
                    (entries[index].id, Some(index))
                }
                _ => cursor.pass_named(&mut input)?,
            };
            let mut replaced = None;
            match operation {
                Operation::Remove | Operation::Keep => {
                    let statement = if let Operation::Keep = operation {
                        Statement::Keep
                    } else {
                        Statement::Remove
                    };
                    self.mentions.push(Mention { id, entry, statement });
                    continue;
                }
                Operation::Whole | Operation::Replace => {
                    replaced = matches!(operation, Operation::Replace)
                        .then(|| Operation::read_count(&mut input));
                    length = read_length(length, &mut input);
                    self.whole(length, max_size, &mut input)?;
                }
                _ => {
                    let baseline = entries[entry?].baseline.filter(|_| anchor.is_some())?;
                    self.update(
                        archive,
                        baseline,
                        packet.tick,
                        !matches!(operation, Operation::Move),
                        &mut input,
                    )?;
                }
            }
            let (occasion, Snapshot { image, cells, span }) =
                (Occasion { id, sequence: packet.sequence, tick: packet.tick }, &self.snapshot);
            let version = archive.push_value(occasion, image.bytes(), cells, *span);
            self.mentions.push(Mention {
                id,
                entry,
                statement: Statement::Value { version, replaced },
            });
        }
        (!input.has_overrun()).then_some(())
    }

    fn whole(&mut self, bits: u32, max_size: usize, input: &mut Input<'_>) -> Option<()> {
        let len = bits.div_ceil(8) as usize;
        if len > max_size.min(LARGEST) || u64::from(bits) > input.remaining() {
            return None;
        }
        let image = &mut self.snapshot.image;
        image.resize(len);
        image.fill(0, bits, |_, width| input.take(width));
        image.fill(bits, image.bits() - bits, |_, _| 0);
        self.snapshot.forget_cells();
        Some(())
    }

    fn update(
        &mut self,
        archive: &Archive,
        baseline: VersionId,
        tick: u32,
        wakes: bool,
        input: &mut Input<'_>,
    ) -> Option<()> {
        archive.load(baseline, &mut self.snapshot);
        let Snapshot { image, cells, span } = &mut self.snapshot;
        let elapsed = elapsed(archive.version(baseline).occasion.tick, tick);
        let mut predictor = Predictor::new(elapsed, core::mem::replace(span, elapsed));
        tracked::read(&mut predictor, cells, image.padded_mut(), input);
        predictor.drop_rested(cells);
        if wakes {
            woken::read(&mut self.woken, image, input)?;
            merge_cells(cells, &self.woken, &mut self.spare);
        }
        Some(())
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
