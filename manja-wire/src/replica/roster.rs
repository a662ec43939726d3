//! The entities that one end knows of, in order of id, with their versions. Both ends keep the same baselines.

use alloc::vec::Vec;

use super::archive::{Archive, VersionId, make_room, trim};
use super::format::is_lively;

/// After so many packets the archive is compacted even if it has room, so that its size can follow the need.
const COMPACTING_PERIOD: u32 = 32;

#[derive(Clone, Default)]
pub(super) struct Entry<Own> {
    pub(super) id: u64,
    /// The entity's value as of the anchor, if it had one then in this epoch.
    pub(super) baseline: Option<VersionId>,
    /// The last that a packet has said of it.
    pub(super) latest: Option<VersionId>,
    /// What only this end keeps.
    pub(super) own: Own,
}

#[derive(Clone)]
pub(super) struct Roster<Own> {
    pub(super) entries: Vec<Entry<Own>>,
    pub(super) archive: Archive,
    packets_since_compacting: u32,
}

impl<Own: Default> Roster<Own> {
    pub(super) fn new() -> Self {
        Self { entries: Vec::new(), archive: Archive::default(), packets_since_compacting: 0 }
    }

    /// Adds entries that are in order of id.
    pub(super) fn admit(
        &mut self,
        newcomers: impl DoubleEndedIterator<Item = Entry<Own>> + ExactSizeIterator,
    ) {
        let (mut unmoved, count) = (self.entries.len(), newcomers.len());
        make_room(&mut self.entries, count).resize_with(unmoved + count, Entry::default);
        // From the back, so that no entry moves twice. The empty ones lie just after those that have not moved.
        for (earlier, newcomer) in newcomers.enumerate().rev() {
            let place = self.entries[..unmoved].partition_point(|entry| entry.id < newcomer.id);
            let (empty, moving) = (earlier + 1, unmoved - place);
            if empty <= moving {
                self.entries[place..unmoved + empty].rotate_right(empty);
            } else {
                let (front, back) = self.entries[place..].split_at_mut(empty);
                front[..moving].swap_with_slice(&mut back[..moving]);
            }
            (self.entries[place + earlier], unmoved) = (newcomer, place);
        }
    }

    /// Tidies up after a packet, whose versions start at `first`.
    pub(super) fn end_packet(&mut self, first: VersionId) {
        let packet = self.archive.sizes_from(first);
        self.packets_since_compacting += 1;
        if self.archive.has_room_after(packet) && self.packets_since_compacting < COMPACTING_PERIOD
        {
            return;
        }
        self.packets_since_compacting = 0;
        let needed =
            self.entries.iter().flat_map(|entry| entry.baseline.into_iter().chain(entry.latest));
        self.archive.compact(needed, packet);
        for entry in &mut self.entries {
            entry.baseline = entry.baseline.and_then(|old| self.archive.moved(old));
            entry.latest = entry.latest.and_then(|old| self.archive.moved(old));
        }
        self.archive.finish_compacting();
        let ample = self.ample_entries();
        trim(&mut self.entries, ample);
    }

    /// How many items a list with one for each entity should keep room for.
    pub(super) fn ample_entries(&self) -> usize {
        self.entries.len() + self.entries.len() / 4
    }
}

/// The index at which an entity's entry is, or would be.
#[inline]
pub(super) fn index_of<Own>(entries: &[Entry<Own>], id: u64) -> usize {
    entries.partition_point(|entry| entry.id < id)
}

impl<Own> Entry<Own> {
    #[inline]
    pub(super) fn is_lively(&self, archive: &Archive, anchor: u32) -> bool {
        let baseline = self.baseline.map(|id| archive.version(id));
        baseline.is_some_and(|baseline| {
            is_lively(baseline.has_cells, baseline.occasion.sequence, anchor)
        })
    }
}
