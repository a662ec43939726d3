//! The versions of entities that one end keeps: what each packet said of each entity.
//!
//! They lie one after another in a few vectors, so that entities which come and go allocate nothing. Now and then
//! those that are still needed slide to the front.

use alloc::vec::Vec;
use core::num::NonZero;
use core::ops::Range;

use super::buffers::{make_room, trim};
use crate::delta::model::{Cell, PADDING, Snapshot};

/// A version's index, until the next [`Archive::compact`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct VersionId(NonZero<u32>);

impl VersionId {
    #[inline]
    fn at(index: usize) -> Self {
        Self(NonZero::<u32>::MIN.saturating_add(index as u32))
    }

    /// The id of the version that comes so many after this one.
    pub(super) fn plus(self, versions: usize) -> Self {
        Self::at(self.index() + versions)
    }

    #[inline]
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Said {
    Value,
    Removal,
    /// That the entity is to stay as an earlier epoch left it.
    Keep,
}

/// Which entity a packet speaks of, and when.
#[derive(Clone, Copy)]
pub(super) struct Occasion {
    pub(super) id: u64,
    pub(super) sequence: u32,
    pub(super) tick: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Version {
    pub(super) sequence: u32,
    pub(super) tick: u32,
    pub(super) said: Said,
    pub(super) has_cells: bool,
    pub(super) span: u16,
    /// Its bytes and cells start where those of the version before it end.
    bytes_end: usize,
    cells_end: usize,
}

/// A number for the versions, their bytes and their cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Sizes {
    versions: usize,
    bytes: usize,
    cells: usize,
}

impl Sizes {
    pub(super) fn with(self, other: Self, combine: impl Fn(usize, usize) -> usize) -> Self {
        Self {
            versions: combine(self.versions, other.versions),
            bytes: combine(self.bytes, other.bytes),
            cells: combine(self.cells, other.cells),
        }
    }

    pub(super) fn exceeds(self, other: Self) -> bool {
        self.versions > other.versions || self.bytes > other.bytes || self.cells > other.cells
    }
}

/// The room that an archive has.
#[derive(Clone, Copy)]
pub(super) struct Capacities {
    pub(super) sizes: Sizes,
    pending: usize,
}

/// A copy of a version at the end of the archive, which is being changed into a new one.
pub(super) struct Revision<'a> {
    /// Padded, as an image is.
    pub(super) bytes: &'a mut [u8],
    pub(super) cells: &'a mut [Cell],
}

#[derive(Clone, Default)]
pub(super) struct Archive {
    versions: Vec<Version>,
    bytes: Vec<u8>,
    cells: Vec<Cell>,
    /// The entities of the last versions. Those are pending: their packets come after the anchor.
    pending: Vec<u64>,
    /// While compacting, what has become of each version that is not pending.
    moves: Vec<Option<VersionId>>,
}

impl Archive {
    #[inline]
    pub(super) fn version(&self, id: VersionId) -> &Version {
        &self.versions[id.index()]
    }

    #[inline]
    pub(super) fn bytes(&self, id: VersionId) -> &[u8] {
        &self.bytes[self.start(id.index()).bytes..self.version(id).bytes_end]
    }

    /// Fills `snapshot` with a version's image and cells.
    #[inline]
    pub(super) fn load(&self, id: VersionId, snapshot: &mut Snapshot) {
        let (start, version) = (self.start(id.index()), self.version(id));
        snapshot.image.assign(&self.bytes[start.bytes..version.bytes_end]);
        snapshot.cells.clear();
        snapshot.cells.extend_from_slice(&self.cells[start.cells..version.cells_end]);
    }

    #[inline]
    pub(super) fn push_value(
        &mut self,
        occasion: Occasion,
        bytes: &[u8],
        cells: &[Cell],
        span: u32,
    ) -> VersionId {
        make_room(&mut self.bytes, bytes.len()).extend_from_slice(bytes);
        make_room(&mut self.cells, cells.len()).extend_from_slice(cells);
        self.push_version(occasion, Said::Value, !cells.is_empty(), span)
    }

    /// Adds a version that `revise` makes of a copy of `baseline`, in place. It returns how many of the cells stay.
    #[inline(always)]
    pub(super) fn push_revision(
        &mut self,
        occasion: Occasion,
        baseline: VersionId,
        span: u32,
        revise: impl FnOnce(Revision<'_>) -> usize,
    ) -> VersionId {
        let (start, end) = (self.start(baseline.index()), *self.version(baseline));
        let (first_byte, first_cell, len) =
            (self.bytes.len(), self.cells.len(), end.bytes_end - start.bytes);
        make_room(&mut self.bytes, len + PADDING).extend_from_within(start.bytes..end.bytes_end);
        self.bytes.extend_from_slice(&[0; PADDING]);
        make_room(&mut self.cells, end.cells_end - start.cells)
            .extend_from_within(start.cells..end.cells_end);
        let cells = revise(Revision {
            bytes: &mut self.bytes[first_byte..],
            cells: &mut self.cells[first_cell..],
        });
        self.bytes.truncate(first_byte + len);
        self.cells.truncate(first_cell + cells);
        self.push_version(occasion, Said::Value, cells > 0, span)
    }

    /// For a version with no value.
    pub(super) fn push(&mut self, occasion: Occasion, said: Said) -> VersionId {
        self.push_version(occasion, said, false, 1)
    }

    #[inline(always)]
    fn push_version(
        &mut self,
        occasion: Occasion,
        said: Said,
        has_cells: bool,
        span: u32,
    ) -> VersionId {
        let (Occasion { id, sequence, tick }, next) = (occasion, self.next_id());
        let (bytes_end, cells_end, span) = (self.bytes.len(), self.cells.len(), span as u16);
        make_room(&mut self.versions, 1).push(Version {
            sequence,
            tick,
            said,
            has_cells,
            span,
            bytes_end,
            cells_end,
        });
        self.pending.push(id);
        next
    }

    /// The id that the next version will get.
    #[inline]
    pub(super) fn next_id(&self) -> VersionId {
        VersionId::at(self.versions.len())
    }

    /// Takes back this version and all after it, which must be pending.
    pub(super) fn truncate(&mut self, first: VersionId) {
        let kept = self.start(first.index());
        self.pending.truncate(first.index() - self.first_pending());
        self.versions.truncate(kept.versions);
        self.bytes.truncate(kept.bytes);
        self.cells.truncate(kept.cells);
    }

    #[inline]
    fn first_pending(&self) -> usize {
        self.versions.len() - self.pending.len()
    }

    /// The pending versions of the packets up to `anchor`, the oldest first, each with the id of its entity.
    pub(super) fn pending_through(
        &self,
        anchor: u32,
    ) -> impl Iterator<Item = (u64, VersionId, &Version)> {
        let (first, versions) = (self.first_pending(), &self.versions[self.first_pending()..]);
        let count =
            versions.partition_point(|version| anchor.wrapping_sub(version.sequence) as i32 >= 0);
        let (entities, versions) = (&self.pending[..count], &versions[..count]);
        (0..count)
            .map(move |place| (entities[place], VersionId::at(first + place), &versions[place]))
    }

    /// The memory that the values of the pending versions take.
    pub(super) fn pending_bytes(&self) -> usize {
        let pending = self.sizes_from(VersionId::at(self.first_pending()));
        pending.bytes + pending.cells * size_of::<Cell>()
    }

    pub(super) fn is_pending(&self, id: VersionId) -> bool {
        id.index() >= self.first_pending()
    }

    /// Notes that so many more versions are no longer pending.
    pub(super) fn settle(&mut self, versions: usize) {
        self.pending.drain(..versions);
    }

    /// Notes that no version before this one is pending.
    pub(super) fn settle_before(&mut self, first_pending: VersionId) {
        self.settle(first_pending.index() - self.first_pending());
    }

    /// How much lies before the version at `index`.
    #[inline]
    fn start(&self, index: usize) -> Sizes {
        let earlier = self.versions.get(index.wrapping_sub(1));
        let (bytes, cells) =
            earlier.map_or((0, 0), |earlier| (earlier.bytes_end, earlier.cells_end));
        Sizes { versions: index, bytes, cells }
    }

    pub(super) fn sizes(&self) -> Sizes {
        self.start(self.versions.len())
    }

    /// How much this version and all after it take.
    pub(super) fn sizes_from(&self, first: VersionId) -> Sizes {
        self.sizes().with(self.start(first.index()), |end, start| end - start)
    }

    pub(super) fn capacities(&self) -> Capacities {
        let sizes = Sizes {
            versions: self.versions.capacity(),
            bytes: self.bytes.capacity(),
            cells: self.cells.capacity(),
        };
        Capacities { sizes, pending: self.pending.capacity() }
    }

    pub(super) fn shrink_to(&mut self, Capacities { sizes, pending }: Capacities) {
        self.versions.shrink_to(sizes.versions);
        self.bytes.shrink_to(sizes.bytes);
        self.cells.shrink_to(sizes.cells);
        self.pending.shrink_to(pending);
    }

    /// Gives each vector that has room for fewer than `least` room for `ample`.
    pub(super) fn grow(&mut self, least: Sizes, ample: Sizes) {
        fn grow<T>(items: &mut Vec<T>, least: usize, ample: usize) {
            if items.capacity() < least {
                items.reserve_exact(ample - items.len());
            }
        }
        grow(&mut self.versions, least.versions, ample.versions);
        grow(&mut self.bytes, least.bytes, ample.bytes);
        grow(&mut self.cells, least.cells, ample.cells);
        self.moves.clear();
        self.moves.reserve_exact(self.versions.capacity());
    }

    /// Gives back the room that is far beyond `ample`.
    pub(super) fn trim(&mut self, ample: Sizes) {
        trim(&mut self.versions, ample.versions);
        trim(&mut self.bytes, ample.bytes);
        trim(&mut self.cells, ample.cells);
        trim(&mut self.pending, ample.versions / 2);
        self.moves.shrink_to(self.versions.capacity());
    }

    /// Keeps the pending versions, and those that are `needed`. [`moved`](Self::moved) then gives their new ids.
    pub(super) fn compact(&mut self, needed: impl Iterator<Item = [Option<VersionId>; 2]>) {
        let (first_pending, mut moves) = (self.first_pending(), core::mem::take(&mut self.moves));
        moves.clear();
        moves.resize(first_pending, None);
        for ids in needed {
            for id in ids {
                if let Some(place) = id.and_then(|id| moves.get_mut(id.index())) {
                    *place = id;
                }
            }
        }
        let (mut kept, mut index) = (Sizes::default(), 0);
        while index < first_pending {
            let run =
                moves[index..].iter().position(Option::is_none).unwrap_or(first_pending - index);
            if kept.versions != index {
                let new_ids = (kept.versions..).map(|new| Some(VersionId::at(new)));
                moves[index..index + run]
                    .iter_mut()
                    .zip(new_ids)
                    .for_each(|(place, new)| *place = new);
            }
            kept = self.slide(index..index + run, kept);
            index += run + moves[index + run..].iter().take_while(|place| place.is_none()).count();
        }
        let end = self.slide(first_pending..self.versions.len(), kept);
        self.versions.truncate(end.versions);
        self.bytes.truncate(end.bytes);
        self.cells.truncate(end.cells);
        self.moves = moves;
    }

    /// The id that a needed version has just after `compact`.
    #[inline]
    pub(super) fn moved(&self, old: VersionId) -> Option<VersionId> {
        let pending = || Some(VersionId::at(self.first_pending() + old.index() - self.moves.len()));
        self.moves.get(old.index()).map_or_else(pending, |&new| new)
    }

    /// Moves a run of versions down to `to`, and returns where they then end.
    fn slide(&mut self, run: Range<usize>, to: Sizes) -> Sizes {
        // The version before the run has not been overwritten, since what has moved so far ends before it.
        let (start, end) = (self.start(run.start), self.start(run.end));
        if to.versions == run.start {
            return end;
        }
        self.bytes.copy_within(start.bytes..end.bytes, to.bytes);
        self.cells.copy_within(start.cells..end.cells, to.cells);
        self.versions.copy_within(run.clone(), to.versions);
        let down = start.with(to, |start, to| start - to);
        for version in &mut self.versions[to.versions..][..run.len()] {
            (version.bytes_end, version.cells_end) =
                (version.bytes_end - down.bytes, version.cells_end - down.cells);
        }
        end.with(down, |end, down| end - down)
    }
}
