//! The entities that one end knows of, in order of id, with their versions. Both ends keep the same baselines.

use alloc::vec::Vec;

use super::archive::{Archive, Sizes, VersionId};
use super::buffers::{make_room, trim};
use super::format::is_lively;

/// After so many packets, what has not been needed meanwhile is given back.
const TRIMMING_PERIOD: u32 = 256;

/// What only one end keeps of an entity.
pub(super) trait Own: Copy + Default {
    /// After so many packets the archive is compacted even if it has room, so that its size follows the need.
    const COMPACTING_PERIOD: u32;
    /// After so many packets, spent entries go. A sender's bytes depend on when, so that must not depend on room.
    const PRUNING_PERIOD: u32;

    /// The room that a compacted archive of `live` items must have, if a `packet` adds so many. Room saves
    /// time, and costs memory.
    fn least_room(live: usize, packet: usize) -> usize;

    /// The room that it gets if it has less. That is more, so that it seldom has to grow.
    fn ample_room(live: usize, packet: usize) -> usize;

    /// Whether the entry can go.
    fn is_spent(entry: &Entry<Self>, archive: &Archive) -> bool;
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry<O> {
    pub(super) id: u64,
    /// The entity's value as of the anchor, if it had one then in this epoch.
    pub(super) baseline: Option<VersionId>,
    /// The last that a packet has said of it.
    pub(super) latest: Option<VersionId>,
    pub(super) own: O,
}

/// Whether `baseline` is that of a lively entity.
#[inline]
pub(super) fn is_lively_baseline(
    baseline: Option<VersionId>,
    archive: &Archive,
    anchor: u32,
) -> bool {
    baseline
        .map(|id| archive.version(id))
        .is_some_and(|baseline| is_lively(baseline.has_cells, baseline.sequence, anchor))
}

#[derive(Clone, Default)]
pub(super) struct Roster<O> {
    pub(super) entries: Vec<Entry<O>>,
    pub(super) archive: Archive,
    packets: u32,
    /// What the last packet added to the archive, until `tidy` has seen it.
    last_packet: Option<Sizes>,
    /// The most room that the archive has wanted in this trimming period, and the most entries.
    peak: Sizes,
    most_entries: usize,
}

impl<O: Own> Roster<O> {
    /// Adds entries that are in order of id.
    pub(super) fn admit(
        &mut self,
        newcomers: impl DoubleEndedIterator<Item = Entry<O>> + ExactSizeIterator,
    ) {
        let (mut unmoved, count) = (self.entries.len(), newcomers.len());
        make_room(&mut self.entries, count).resize(unmoved + count, Entry::default());
        // From the back, so that no entry moves twice.
        for (earlier, newcomer) in newcomers.enumerate().rev() {
            let place = index_of(&self.entries[..unmoved], newcomer.id, unmoved);
            self.entries.copy_within(place..unmoved, place + earlier + 1);
            (self.entries[place + earlier], unmoved) = (newcomer, place);
        }
    }

    /// Notes a packet, whose versions start at `first`.
    pub(super) fn end_packet(&mut self, first: VersionId) {
        self.last_packet = Some(self.archive.sizes_from(first));
        self.packets = self.packets.wrapping_add(1);
        self.most_entries = self.most_entries.max(self.entries.len());
        if self.packets % O::PRUNING_PERIOD == 0 {
            self.prune();
        }
    }

    pub(super) fn prune(&mut self) {
        self.entries.retain(|entry| !O::is_spent(entry, &self.archive));
    }

    /// Makes room for a packet like the last. Returns how many items a list with one for each entity should keep
    /// room for, if it is time to give back the rest.
    pub(super) fn tidy(&mut self) -> Option<usize> {
        let packet = self.last_packet.take()?;
        let after_the_next =
            self.archive.sizes().with(packet, |now, packet| now + packet + packet / 4);
        if after_the_next.exceeds(self.archive.capacities().sizes)
            || self.packets % O::COMPACTING_PERIOD == 0
        {
            self.compact();
            let live = self.archive.sizes();
            let (least, ample) =
                (live.with(packet, O::least_room), live.with(packet, O::ample_room));
            self.archive.grow(least, ample);
            self.peak = self.peak.with(ample, usize::max);
        }
        (self.packets % TRIMMING_PERIOD == 0).then(|| {
            let ample = self.most_entries + self.most_entries / 4;
            self.archive.trim(core::mem::take(&mut self.peak));
            trim(&mut self.entries, ample);
            self.most_entries = 0;
            ample
        })
    }

    fn compact(&mut self) {
        let Self { entries, archive, .. } = self;
        archive.compact(entries.iter().map(|entry| [entry.baseline, entry.latest]));
        for entry in entries {
            entry.baseline = entry.baseline.and_then(|old| archive.moved(old));
            entry.latest = entry.latest.and_then(|old| archive.moved(old));
        }
    }
}

/// The index at which an entity's entry is, or would be. It is most likely the `guess`.
#[inline]
pub(super) fn index_of<O>(entries: &[Entry<O>], id: u64, guess: usize) -> usize {
    let is_right = match entries.get(guess) {
        Some(entry) => entry.id == id,
        None => guess == entries.len() && entries.last().is_none_or(|last| last.id < id),
    };
    if is_right {
        return guess;
    }
    // Entities that change together often have close ids.
    let near =
        entries.get(guess..guess + 16).filter(|near| (near[0].id..=near[15].id).contains(&id));
    match near {
        Some(near) => guess + near.partition_point(|entry| entry.id < id),
        None => entries.partition_point(|entry| entry.id < id),
    }
}
