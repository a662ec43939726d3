//! Turns items into records, before it is known which of them will fit the packet.

use alloc::vec::Vec;

use super::agenda::Item;
use super::tracking::Tracking;
use crate::delta::coder::{Code, Input, Output, tracked, woken};
use crate::delta::model::{Image, Predictor, locate};
use crate::layout::Layout;
use crate::replica::archive::{Archive, Occasion, Revision, Said, VersionId};
use crate::replica::buffers::{lengthen, make_room};
use crate::replica::format::{Place, Record, RecordWriter, elapsed};
use crate::replica::roster::Roster;
use crate::replica::store::{Shelf, Slot};
use crate::replica::waking::Waking;

/// An update of a few bits adds a whole version to the archive. Past this much in flight, values are sent whole, so
/// that a client which withholds its acks can take no more memory than the bytes that it is sent.
const MOST_PENDING_BYTES: usize = 2 << 20;

/// What all the records of one packet share.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) layout: &'static Layout,
    pub(super) shelf: &'a Shelf,
    pub(super) sequence: u32,
    pub(super) tick: u32,
    /// Whether the client may still hold anything from an earlier epoch.
    pub(super) awaits_sweep: bool,
    /// The bits that the packet has for records.
    pub(super) room: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Draft {
    pub(super) place: Place,
    pub(super) record: Record,
    pub(super) entry: u32,
    /// Drafts get their versions in the order in which they are made.
    pub(super) version: VersionId,
    /// For an update, where its body starts in the `bodies`, which [`MOST_PENDING_BYTES`] keeps short. For a whole
    /// value, its slot in the store.
    body: u32,
}

impl Draft {
    /// Its bits, as the next record of `writer`.
    #[inline]
    pub(super) fn measure(&self, writer: &mut RecordWriter) -> u64 {
        let mut head = 0;
        let body = writer.write(self.place, self.record, |code| head += code.width);
        u64::from(head) + u64::from(body)
    }

    /// Its bits, as the only record of a packet.
    pub(super) fn measure_alone(&self) -> u64 {
        self.measure(&mut RecordWriter::default())
    }

    /// The fewest bits that it can take.
    pub(super) fn least_bits(&self) -> u64 {
        match self.record {
            Record::Update { bits, .. } => bits.into(),
            Record::Whole { bits, .. } => 11 + u64::from(bits),
            Record::Remove | Record::Keep => 10,
        }
    }
}

/// Its buffers are kept between packets.
#[derive(Clone, Default)]
pub(super) struct Drafts {
    pub(super) list: Vec<Draft>,
    /// The bodies of updates, each from the start of a byte.
    bodies: Vec<u8>,
    bodies_end: usize,
    /// The entity in hand, as the receiver will have it so far.
    image: Image,
    waking: Waking,
}

impl Drafts {
    /// Forgets all drafts, whose versions start at `first`.
    pub(super) fn discard(&mut self, archive: &mut Archive, first: VersionId) {
        archive.truncate(first);
        self.list.clear();
        self.bodies_end = 0;
    }

    /// Makes the record for `item`, and adds its version to the archive.
    pub(super) fn add(
        &mut self,
        item: Item,
        roster: &mut Roster<Tracking>,
        setting: &Setting<'_>,
    ) -> &Draft {
        let (entry, archive) = (&roster.entries[item.entry as usize], &mut roster.archive);
        let occasion = Occasion { id: entry.id, sequence: setting.sequence, tick: setting.tick };
        let (place, version) = (item.place(entry.id), archive.next_id());
        let draft = |record, body| Draft { place, record, entry: item.entry, version, body };
        let draft = if item.said == Said::Value {
            let slot = setting.shelf.slot(entry.own.slot);
            let (baseline, body) =
                (entry.baseline.filter(|_| !entry.own.replaces), self.bodies_end);
            let update = baseline.and_then(|baseline| {
                self.update(archive, occasion, baseline, slot, setting.layout)
            });
            // Whatever fits a packet whole must still be sent.
            let fits = |update: &Draft| {
                update.least_bits() + RecordWriter::MOST_BITS <= setting.room
                    || update.measure_alone() <= setting.room
            };
            if let Some(update) = update.map(|record| draft(record, body as u32)).filter(fits) {
                update
            } else {
                self.bodies_end = body;
                archive.truncate(version);
                archive.push_whole(occasion, slot.image.bytes());
                let replaced = entry.own.age_to_tell(setting.sequence, setting.awaits_sweep);
                draft(Record::Whole { bits: slot.bits, replaced }, entry.own.slot)
            }
        } else {
            archive.push(occasion, item.said);
            draft(if item.said == Said::Keep { Record::Keep } else { Record::Remove }, 0)
        };
        make_room(&mut self.list, 1).push(draft);
        &self.list[self.list.len() - 1]
    }

    /// Adds the body and the version of an update, unless the value has another length or would be far shorter whole.
    fn update(
        &mut self,
        archive: &mut Archive,
        occasion: Occasion,
        baseline: VersionId,
        slot: &Slot,
        layout: &'static Layout,
    ) -> Option<Record> {
        let (new, len) = (&slot.image, slot.image.bytes().len());
        if archive.bytes(baseline).len() != len || archive.pending_bytes() > MOST_PENDING_BYTES {
            return None;
        }
        // Cells cost more than the value when they wake, and repay that later.
        let (start, most) = (self.bodies_end, 2 * len + 4);
        let mut output =
            Output::new(&mut lengthen(&mut self.bodies, start + most + Output::SLACK, 0)[start..]);

        let version = archive.version(baseline);
        let span = elapsed(version.tick, occasion.tick);
        let mut predictor = Predictor::new(span, version.span.into());
        let Revision { bytes, cells } = archive.revise(baseline);
        tracked::write(&mut predictor, cells, bytes, new.padded(), &mut output, &mut ());
        let mut cell_count = predictor.drop_rested(cells);
        let wakes = bytes[..len] != *new.bytes();
        if wakes {
            self.image.assign(&bytes[..len]);
            bytes[..len].copy_from_slice(new.bytes());
            locate(layout, &self.image, new, &[], &mut self.waking.woken);
            woken::find_changes(&mut self.waking.woken, &mut self.image, new);
            woken::write(&self.waking.woken, &mut output, &mut ());
            let cells = self.waking.merge(&cells[..cell_count]);
            archive.replace_revised_cells(cells);
            cell_count = cells.len();
        } else {
            output.put_bit(false);
        }

        let bits = output.position().try_into().ok()?;
        self.bodies_end += output.finish(&[])?;
        archive.push_revision(occasion, len, cell_count, span);
        Some(Record::Update { bits, wakes })
    }

    /// Writes the drafts, which must be in order of id.
    pub(super) fn write(&self, shelf: &Shelf, output: &mut Output<'_>) {
        let mut writer = RecordWriter::default();
        for draft in &self.list {
            let mut left = writer.write(draft.place, draft.record, |code| output.put(code));
            let mut body = Input::new(match draft.record {
                Record::Update { .. } => &self.bodies[draft.body as usize..],
                Record::Whole { .. } => shelf.slot(draft.body).image.padded(),
                Record::Remove | Record::Keep => continue,
            });
            while left > 0 {
                let width = left.min(32);
                output.put(Code { value: body.take(width), width });
                left -= width;
            }
        }
    }
}
