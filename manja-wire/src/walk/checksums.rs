//! Checks each checksum at the same field as `unpack` does.

use super::body::{Body, Bookmark};
use super::cursor::Cursor;
use crate::bits::{Outcome, Source, Stop};
use crate::form::checksum::Summed;
use crate::layout::{Checksum, Field};

impl Body {
    /// Each with its field and that field's position.
    fn checksums(&self) -> impl Iterator<Item = (usize, &'static Field, &'static Checksum)> {
        self.fields
            .iter()
            .enumerate()
            .filter_map(|(own, field)| Some((own, field, field.checksum?)))
    }

    pub(super) fn has_checksums(&self) -> bool {
        self.checksums().next().is_some()
    }

    /// Whether a checksum will need to know where the field at `position` starts.
    pub(super) fn bounds_a_sum(&self, position: usize) -> bool {
        self.checksums().any(|(own, _, checksum)| {
            let first = checksum.over.map_or(own, |over| over.first);
            [own, first, checksum.end(own)].contains(&position)
        })
    }

    /// Checks those that are due now that `read` fields have been read.
    pub(super) fn check_sums(
        &self,
        read: usize,
        earlier: Option<&Bookmark<'_>>,
        source: &Cursor<'_>,
    ) -> Outcome {
        let start_of = |position| {
            Bookmark::find(earlier, position)
                .map_or(source.position(), |field| field.start.position())
        };
        for (own, field, checksum) in
            self.checksums().filter(|(own, _, checksum)| checksum.due(*own) == read)
        {
            let summed = Summed {
                from: checksum.over.map_or(self.start, |over| start_of(over.first)),
                to: start_of(checksum.end(own)),
                own: start_of(own),
            };
            let outcome = field.compare_sum(own, summed, source.stored(), source.report());
            outcome.map_err(|Stop| source.within(self.first + own))?;
        }
        Ok(())
    }
}
