//! The versions of entities that one end keeps: what each packet said of each entity.
//!
//! They lie one after another in a few vectors, so that entities which come and go allocate nothing. Now and then
//! those that are still needed slide to the front.

use alloc::vec;
use alloc::vec::Vec;
use core::num::NonZero;
use core::ops::Range;

use super::buffers::{is_wasteful, lengthen, make_room, set_length, trim};
use crate::delta::model::{Cell, PADDING};

/// Most values are at most this long, and copying a fixed length takes no call. So this many bytes are spare.
const SHORT: usize = 32;

/// A version's index, until the next [`Archive::compact`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct VersionId(NonZero<u32>);

impl VersionId {
    #[inline]
    fn at(index: usize) -> Self {
        Self(NonZero::new(index as u32).expect("the origin has no id"))
    }

    /// The id of the version that comes so many after this one.
    pub(super) fn plus(self, versions: usize) -> Self {
        Self::at(self.index() + versions)
    }

    #[inline]
    fn index(self) -> usize {
        self.0.get() as usize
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
    cells_end: u32,
}

impl Version {
    /// It comes first in an archive, so that every true version has one before it.
    const ORIGIN: Self = Self {
        sequence: 0,
        tick: 0,
        said: Said::Keep,
        has_cells: false,
        span: 1,
        bytes_end: 0,
        cells_end: 0,
    };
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

/// A copy of a version just past the end of the archive, to be changed into a new one.
pub(super) struct Revision<'a> {
    /// Padded, as an image is.
    pub(super) bytes: &'a mut [u8],
    pub(super) cells: &'a mut [Cell],
}

impl Revision<'_> {
    /// Of the value, in bytes.
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.bytes.len() - PADDING
    }
}

#[derive(Clone)]
pub(super) struct Archive {
    versions: Vec<Version>,
    /// These two are as long as they have room. What lies past the last version's end is spare.
    bytes: Vec<u8>,
    cells: Vec<Cell>,
    /// The entities of the last versions. Those are pending: their packets come after the anchor.
    pending: Vec<u64>,
    /// While compacting, what has become of each version that is not pending.
    moves: Vec<Option<VersionId>>,
}

impl Default for Archive {
    fn default() -> Self {
        Self {
            versions: vec![Version::ORIGIN],
            bytes: Vec::new(),
            cells: Vec::new(),
            pending: Vec::new(),
            moves: Vec::new(),
        }
    }
}

impl Archive {
    #[inline]
    pub(super) fn version(&self, id: VersionId) -> &Version {
        &self.versions[id.index()]
    }

    #[inline]
    pub(super) fn bytes(&self, id: VersionId) -> &[u8] {
        let end = self.version(id).bytes_end;
        &self.bytes[self.start(id.index()).bytes..end]
    }

    /// Adds a value that has no cells.
    #[inline]
    pub(super) fn push_whole(&mut self, occasion: Occasion, bytes: &[u8]) -> VersionId {
        let end = self.sizes().bytes;
        lengthen(&mut self.bytes, end + bytes.len(), 0)[end..].copy_from_slice(bytes);
        self.push_version(occasion, Said::Value, bytes.len(), 0, 1)
    }

    /// For a version with no value.
    pub(super) fn push(&mut self, occasion: Occasion, said: Said) -> VersionId {
        self.push_version(occasion, said, 0, 0, 1)
    }

    /// Nothing is added until [`push_revision`](Self::push_revision).
    #[inline(always)]
    pub(super) fn revise(&mut self, baseline: VersionId) -> Revision<'_> {
        let (past, start) = (self.start(baseline.index() + 1), self.start(baseline.index()));
        let (len, end) = (past.bytes - start.bytes, self.sizes());
        let bytes = lengthen(&mut self.bytes, end.bytes + len + SHORT, 0);
        if len <= SHORT {
            bytes.copy_within(start.bytes..start.bytes + SHORT, end.bytes);
        } else {
            bytes.copy_within(start.bytes..past.bytes, end.bytes);
        }
        let (old, cells) =
            lengthen(&mut self.cells, end.cells + past.cells - start.cells, Cell::NONE)
                .split_at_mut(end.cells);
        cells.copy_from_slice(&old[start.cells..past.cells]);
        Revision { bytes: &mut bytes[end.bytes..][..len + PADDING], cells }
    }

    /// Gives the revision these cells in place of its own.
    pub(super) fn replace_revised_cells(&mut self, cells: &[Cell]) {
        let end = self.sizes().cells;
        lengthen(&mut self.cells, end + cells.len(), Cell::NONE)[end..].copy_from_slice(cells);
    }

    /// Adds the revision, with its `len` bytes and so many `cells`.
    #[inline(always)]
    pub(super) fn push_revision(
        &mut self,
        occasion: Occasion,
        len: usize,
        cells: usize,
        span: u32,
    ) -> VersionId {
        self.push_version(occasion, Said::Value, len, cells, span)
    }

    #[inline(always)]
    fn push_version(
        &mut self,
        Occasion { id, sequence, tick }: Occasion,
        said: Said,
        len: usize,
        cells: usize,
        span: u32,
    ) -> VersionId {
        let (end, next) = (self.sizes(), self.next_id());
        make_room(&mut self.versions, 1).push(Version {
            sequence,
            tick,
            said,
            has_cells: cells > 0,
            span: span as u16,
            bytes_end: end.bytes + len,
            cells_end: (end.cells + cells) as u32,
        });
        make_room(&mut self.pending, 1).push(id);
        next
    }

    /// The id that the next version will get.
    #[inline]
    pub(super) fn next_id(&self) -> VersionId {
        VersionId::at(self.versions.len())
    }

    /// Takes back this version and all after it, which must be pending.
    pub(super) fn truncate(&mut self, first: VersionId) {
        self.pending.truncate(first.index() - self.first_pending());
        self.versions.truncate(first.index());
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
        let earlier = &self.versions[index - 1];
        Sizes { versions: index, bytes: earlier.bytes_end, cells: earlier.cells_end as usize }
    }

    #[inline]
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
            bytes: self.bytes.len(),
            cells: self.cells.len(),
        };
        Capacities { sizes, pending: self.pending.capacity() }
    }

    pub(super) fn shrink_to(&mut self, Capacities { sizes, pending }: Capacities) {
        self.versions.shrink_to(sizes.versions);
        set_length(&mut self.bytes, sizes.bytes, 0);
        set_length(&mut self.cells, sizes.cells, Cell::NONE);
        self.pending.shrink_to(pending);
    }

    /// Gives each vector that has room for fewer than `least` room for `ample`.
    pub(super) fn grow(&mut self, least: Sizes, ample: Sizes) {
        if self.versions.capacity() < least.versions {
            self.versions.reserve_exact(ample.versions - self.versions.len());
        }
        if self.bytes.len() < least.bytes + SHORT {
            set_length(&mut self.bytes, ample.bytes + SHORT, 0);
        }
        if self.cells.len() < least.cells {
            set_length(&mut self.cells, ample.cells, Cell::NONE);
        }
        self.moves.clear();
        self.moves.reserve_exact(self.versions.capacity());
    }

    /// Gives back the room that is far beyond `ample`.
    pub(super) fn trim(&mut self, ample: Sizes) {
        trim(&mut self.versions, ample.versions);
        let ample = ample.with(self.sizes(), usize::max);
        if is_wasteful(&self.bytes, ample.bytes) {
            set_length(&mut self.bytes, ample.bytes + SHORT, 0);
        }
        if is_wasteful(&self.cells, ample.cells) {
            set_length(&mut self.cells, ample.cells, Cell::NONE);
        }
        trim(&mut self.pending, ample.versions);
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
        let (mut kept, mut index) = (self.start(1), 1);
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
                (version.bytes_end - down.bytes, version.cells_end - down.cells as u32);
        }
        end.with(down, |end, down| end - down)
    }
}
