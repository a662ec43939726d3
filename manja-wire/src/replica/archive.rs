//! The versions of entities that one end keeps: what each packet said of each entity.
//!
//! They lie one after another in three vectors, so that entities which come and go allocate nothing. Now and then
//! those that are still needed slide to the front.

use alloc::vec::Vec;
use core::num::NonZero;
use core::ops::Range;

use crate::delta::model::{Cell, Snapshot};

/// A version's index, until the next [`Archive::compact`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct VersionId(NonZero<u32>);

impl VersionId {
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
    pub(super) occasion: Occasion,
    pub(super) said: Said,
    pub(super) has_cells: bool,
    span: u16,
    /// Its bytes and cells start where those of the version before it end.
    bytes_end: usize,
    cells_end: usize,
}

/// A number for each of the three vectors.
#[derive(Clone, Copy, Default)]
pub(super) struct Sizes {
    versions: usize,
    bytes: usize,
    cells: usize,
}

#[derive(Clone, Default)]
pub(super) struct Archive {
    versions: Vec<Version>,
    bytes: Vec<u8>,
    cells: Vec<Cell>,
    /// From here on the versions are pending: their packets come after the anchor.
    first_pending: usize,
    /// While compacting, what has become of each version.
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

    /// Fills `snapshot` with a version's value.
    #[inline]
    pub(super) fn load(&self, id: VersionId, snapshot: &mut Snapshot) {
        let (start, version) = (self.start(id.index()), self.version(id));
        snapshot.image.assign(&self.bytes[start.bytes..version.bytes_end]);
        snapshot.cells.clear();
        snapshot.cells.extend_from_slice(&self.cells[start.cells..version.cells_end]);
        snapshot.span = version.span.into();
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
        self.push_version(occasion, Said::Value, !cells.is_empty(), span as u16)
    }

    /// For a version with no value.
    pub(super) fn push(&mut self, occasion: Occasion, said: Said) -> VersionId {
        self.push_version(occasion, said, false, 1)
    }

    #[inline]
    fn push_version(
        &mut self,
        occasion: Occasion,
        said: Said,
        has_cells: bool,
        span: u16,
    ) -> VersionId {
        let (bytes_end, cells_end) = (self.bytes.len(), self.cells.len());
        make_room(&mut self.versions, 1).push(Version {
            occasion,
            said,
            has_cells,
            span,
            bytes_end,
            cells_end,
        });
        VersionId::at(self.versions.len() - 1)
    }

    /// The id that the next version will get.
    pub(super) fn next_id(&self) -> VersionId {
        VersionId::at(self.versions.len())
    }

    /// Takes back this version and all after it.
    pub(super) fn truncate(&mut self, first: VersionId) {
        let kept = self.start(first.index());
        self.versions.truncate(kept.versions);
        self.bytes.truncate(kept.bytes);
        self.cells.truncate(kept.cells);
    }

    /// The pending versions of the packets up to `anchor`, the oldest first.
    pub(super) fn pending_through(
        &self,
        anchor: u32,
    ) -> impl Iterator<Item = (VersionId, &Version)> {
        let pending = self.versions.iter().enumerate().skip(self.first_pending);
        let through = pending.take_while(move |(_, version)| {
            anchor.wrapping_sub(version.occasion.sequence) as i32 >= 0
        });
        through.map(|(index, version)| (VersionId::at(index), version))
    }

    pub(super) fn is_pending(&self, id: VersionId) -> bool {
        id.index() >= self.first_pending
    }

    /// Notes that so many more versions are no longer pending.
    pub(super) fn settle(&mut self, versions: usize) {
        self.first_pending += versions;
    }

    /// Notes that no version before this one is pending.
    pub(super) fn settle_before(&mut self, first_pending: VersionId) {
        self.first_pending = first_pending.index();
    }

    /// How much lies before the version at `index`.
    #[inline]
    fn start(&self, index: usize) -> Sizes {
        let earlier = self.versions.get(index.wrapping_sub(1));
        let (bytes, cells) =
            earlier.map_or((0, 0), |earlier| (earlier.bytes_end, earlier.cells_end));
        Sizes { versions: index, bytes, cells }
    }

    /// How much this version and all after it take.
    pub(super) fn sizes_from(&self, first: VersionId) -> Sizes {
        let (start, end) = (self.start(first.index()), self.start(self.versions.len()));
        Sizes {
            versions: end.versions - start.versions,
            bytes: end.bytes - start.bytes,
            cells: end.cells - start.cells,
        }
    }

    pub(super) fn capacities(&self) -> Sizes {
        Sizes {
            versions: self.versions.capacity(),
            bytes: self.bytes.capacity(),
            cells: self.cells.capacity(),
        }
    }

    pub(super) fn shrink_to(&mut self, capacities: Sizes) {
        self.versions.shrink_to(capacities.versions);
        self.bytes.shrink_to(capacities.bytes);
        self.cells.shrink_to(capacities.cells);
    }

    /// Whether a packet somewhat larger than the `last` would fit.
    pub(super) fn has_room_after(&self, last: Sizes) -> bool {
        fn has_room<T>(items: &Vec<T>, last: usize) -> bool {
            items.capacity() - items.len() >= last + last / 2
        }
        has_room(&self.versions, last.versions)
            && has_room(&self.bytes, last.bytes)
            && has_room(&self.cells, last.cells)
    }

    /// Keeps the pending versions, and those that are `needed`. [`moved`](Self::moved) then gives their new ids.
    pub(super) fn compact(&mut self, needed: impl Iterator<Item = VersionId>, last_packet: Sizes) {
        self.moves.clear();
        self.moves.resize(self.first_pending, None);
        needed.for_each(|id| {
            self.moves.get_mut(id.index()).into_iter().for_each(|place| *place = Some(id))
        });
        let (mut kept, mut index) = (Sizes::default(), 0);
        while index < self.first_pending {
            let run = self.moves[index..].iter().take_while(|place| place.is_some()).count();
            for (place, new) in self.moves[index..index + run].iter_mut().zip(kept.versions..) {
                *place = Some(VersionId::at(new));
            }
            kept = self.slide(index..index + run, kept);
            index +=
                run + self.moves[index + run..].iter().take_while(|place| place.is_none()).count();
        }
        let pending = self.first_pending..self.versions.len();
        self.first_pending = kept.versions;
        let end = self.slide(pending, kept);
        fit(&mut self.versions, end.versions, last_packet.versions);
        fit(&mut self.bytes, end.bytes, last_packet.bytes);
        fit(&mut self.cells, end.cells, last_packet.cells);
    }

    /// The id that a needed version has after the last `compact`.
    #[inline]
    pub(super) fn moved(&self, old: VersionId) -> Option<VersionId> {
        let pending = || Some(VersionId::at(self.first_pending + old.index() - self.moves.len()));
        self.moves.get(old.index()).map_or_else(pending, |&new| new)
    }

    /// Gives back memory after a `compact`, once `moved` has been asked.
    pub(super) fn finish_compacting(&mut self) {
        let room = self.versions.capacity();
        self.moves.clear();
        self.moves.shrink_to(room);
        self.moves.reserve_exact(room);
    }

    /// Moves a run of versions down to `to`, and returns where they then end.
    fn slide(&mut self, run: Range<usize>, to: Sizes) -> Sizes {
        // The version before the run has not been overwritten, unless nothing has moved yet.
        let (start, end) = (self.start(run.start), self.start(run.end));
        if to.versions == run.start {
            return end;
        }
        self.bytes.copy_within(start.bytes..end.bytes, to.bytes);
        self.cells.copy_within(start.cells..end.cells, to.cells);
        self.versions.copy_within(run.clone(), to.versions);
        let (bytes_down, cells_down) = (start.bytes - to.bytes, start.cells - to.cells);
        for version in &mut self.versions[to.versions..][..run.len()] {
            (version.bytes_end, version.cells_end) =
                (version.bytes_end - bytes_down, version.cells_end - cells_down);
        }
        Sizes {
            versions: to.versions + run.len(),
            bytes: end.bytes - bytes_down,
            cells: end.cells - cells_down,
        }
    }
}

/// Grows by a quarter, since doubling would waste much of a sender's memory.
#[inline]
pub(super) fn make_room<T>(items: &mut Vec<T>, more: usize) -> &mut Vec<T> {
    if items.capacity() - items.len() < more {
        items.reserve_exact(more.max(items.len() / 4 + 8));
    }
    items
}

/// Cuts `items` to `len`, with room for some packets more. Its capacity changes only if it is far from that.
fn fit<T>(items: &mut Vec<T>, len: usize, packet: usize) {
    items.truncate(len);
    let (least, ample) = (len + len / 8 + 2 * packet, len + len / 2 + 2 * packet + 32);
    if items.capacity() < least {
        items.reserve_exact(ample - len);
    }
    trim(items, ample);
}

/// Gives back memory if `items` has far more room than is `ample`.
pub(super) fn trim<T>(items: &mut Vec<T>, ample: usize) {
    const NEGLIGIBLE_BYTES: usize = 2048;
    if items.capacity().saturating_sub(2 * ample) * size_of::<T>() > NEGLIGIBLE_BYTES {
        items.shrink_to(ample);
    }
}
