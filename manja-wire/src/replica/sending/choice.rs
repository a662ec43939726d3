//! Chooses which of the items go into a packet.

use super::agenda::Agenda;
use super::drafts::{Drafts, Setting};
use super::tracking::Tracking;
use crate::replica::archive::{Said, VersionId};
use crate::replica::format::RecordWriter;
use crate::replica::roster::Roster;

/// An entity whose record does not fit the packet even alone.
pub(super) struct Misfit {
    pub(super) id: u64,
    pub(super) bits: u64,
}

/// Leaves in `drafts` those of the first items of the `agenda`, in order of id. After an error there are none.
pub(super) fn choose(
    agenda: &mut Agenda,
    drafts: &mut Drafts,
    roster: &mut Roster<Tracking>,
    setting: &Setting<'_>,
) -> Result<(), Misfit> {
    let first = roster.archive.next_id();
    drafts.discard(&mut roster.archive, first);
    let (mut writer, mut bits) = (RecordWriter::default(), 0);
    let all_fit = agenda.items.iter().all(|&item| {
        bits += drafts.add(item, roster, setting).measure(&mut writer);
        bits <= setting.room
    });
    if all_fit {
        return Ok(());
    }
    drafts.discard(&mut roster.archive, first);
    agenda.rank(&roster.entries);
    refuse_misfits(agenda, drafts, roster, setting)?;

    // What a record costs depends on its neighbours by id. So draft some more than can fit, and then cut back.
    let mut least_bits = 0;
    for &item in &agenda.items {
        least_bits += drafts.add(item, roster, setting).least_bits();
        if least_bits > setting.room {
            break;
        }
    }
    drafts.list.sort_unstable_by_key(|draft| draft.entry);
    let end = first.plus(most_that_fit(drafts, first, setting.room));
    drafts.list.retain(|draft| draft.version < end);
    roster.archive.truncate(end);
    Ok(())
}

/// An entity that can never be sent is reported at once, and not only when its turn has come.
fn refuse_misfits(
    agenda: &Agenda,
    drafts: &mut Drafts,
    roster: &mut Roster<Tracking>,
    setting: &Setting<'_>,
) -> Result<(), Misfit> {
    let first = roster.archive.next_id();
    for &item in &agenda.items {
        let slot = roster.entries[item.entry as usize].own.slot;
        let value_bits = if item.said == Said::Value { setting.shelf.slot(slot).bits } else { 0 };
        if u64::from(value_bits) + RecordWriter::MOST_BITS > setting.room {
            let draft = *drafts.add(item, roster, setting);
            drafts.discard(&mut roster.archive, first);
            if draft.measure_alone() > setting.room {
                return Err(Misfit { id: draft.place.id, bits: draft.measure_alone() });
            }
        }
    }
    Ok(())
}

/// How many of the drafts fit the `room`, if the earliest made are taken. The first is known to.
fn most_that_fit(drafts: &Drafts, first: VersionId, room: u64) -> usize {
    let (mut fitting, mut too_many) = (1, drafts.list.len() + 1);
    while fitting + 1 < too_many {
        let (count, mut writer) = (fitting.midpoint(too_many), RecordWriter::default());
        let taken = drafts.list.iter().filter(|draft| draft.version < first.plus(count));
        if taken.map(|draft| draft.measure(&mut writer)).sum::<u64>() <= room {
            fitting = count;
        } else {
            too_many = count;
        }
    }
    fitting
}
