//! Lines up two rows of fields, and the reserved bits between them.

use alloc::format;

use super::stretches::{Row, Stretch};
use super::versions::{Both, Comparison, Effect, NEW, OLD, ONLY_IN, Place};
use crate::export::schema::{Field, Lengths, Node};

impl<'a> Comparison<'a> {
    pub(super) fn row(&self, side: usize, fields: &'a [Field]) -> Row<'a> {
        Row::of_fields(fields, &self.versions[side].spans)
    }

    fn lengths(&self, side: usize, stretch: &Stretch<'_>) -> Lengths {
        stretch
            .value
            .map_or(Lengths::exactly(stretch.zeros), |node| self.versions[side].writes.node(node))
    }

    /// With `extensible`, a length says where the rows end.
    pub(super) fn rows(&mut self, mut rows: Both<Row<'a>>, extensible: bool, place: &Place) {
        while let [Some(old), Some(new)] = rows.each_ref().map(Row::head) {
            if self.open_a_head(&mut rows) {
                continue;
            }
            // Whether the other side has each head's name, there or further on.
            let known = [rows[NEW].has_twin_of(&old), rows[OLD].has_twin_of(&new)];
            let last = !extensible && rows.iter().all(|row| row.len() == 1);
            match (old.value, new.value, known) {
                (None, None, _) => {
                    rows.iter_mut().for_each(|row| row.take_zeros(old.zeros.min(new.zeros)))
                }
                (None, Some(_), [_, true]) | (Some(_), Some(_), [false, true]) => {
                    self.drop_head(&mut rows, OLD, place)
                }
                (Some(_), _, [true, false]) => self.drop_head(&mut rows, NEW, place),
                (None, Some(_), _) => self.fill_zeros(&mut rows, NEW, place),
                (Some(_), None, _) => self.fill_zeros(&mut rows, OLD, place),
                (Some(_), Some(is), [true, true]) if old.name() != new.name() => {
                    let moved = new.place(place, false);
                    self.report(
                        &moved,
                        Effect::Misread,
                        format_args!(
                            "the field has moved ahead of `{}`",
                            old.name().unwrap_or_default()
                        ),
                    );
                    rows[NEW].take_head();
                    if let Some(was) = rows[OLD].take_twin_of(&new).and_then(|twin| twin.value) {
                        self.nodes([was, is], &moved);
                    }
                }
                (Some(was), Some(is), _) => {
                    let named = if new.field.is_some() { new } else { old };
                    match (old.name(), new.name()) {
                        (Some(was), Some(is)) if was != is => self.report(
                            &named.place(place, last),
                            Effect::Misread,
                            format_args!("the field stands where `{was}` stood (if only its name has changed, add `rename = {was:?}`)"),
                        ),
                        _ => self.nodes([was, is], &named.place(place, last)),
                    }
                    rows.iter_mut().for_each(|row| _ = row.take_head());
                }
            }
        }
        for side in [OLD, NEW] {
            self.tail(&rows[side], side, extensible, place);
        }
        self.constants(rows.map(|row| row.constants), place);
    }

    fn drop_head(&mut self, rows: &mut Both<Row<'a>>, side: usize, place: &Place) {
        if let Some(head) = rows[side].take_head() {
            let change = format!("{} {} ahead of others", head.what(), ONLY_IN[side]);
            self.report(&head.place(place, false), Effect::Shifted, change);
        }
    }

    /// The head of `side` is a value that the other side lacks, and the other head is reserved bits.
    fn fill_zeros(&mut self, rows: &mut Both<Row<'a>>, side: usize, place: &Place) {
        if let Some(head @ Stretch { value: Some(node), .. }) = rows[side].head()
            && let Some(width) = self.lengths(side, &head).fixed()
            && let Some(lenient) = leniency_of_zeros(&rows[1 - side], width)
        {
            self.in_reserved_bits(side, node, lenient, &head.place(place, false));
            rows[side].take_head();
            rows[1 - side].take_zeros(width);
        } else {
            self.drop_head(rows, side, place);
        }
    }

    /// A value that `side` has where the other side sends zeros.
    pub(super) fn in_reserved_bits(
        &mut self,
        side: usize,
        node: &Node,
        lenient: bool,
        place: &Place,
    ) {
        let problem = if !lenient {
            "must be zero, as it has no `ignore_reserved`"
        } else if !self.reads_zeros(side, node) {
            "are sent as zeros, which the field cannot hold"
        } else {
            return self.dropped(place, format_args!("the field was {}", ONLY_IN[side]));
        };
        let change = format!(
            "the field was {}, and the other version's bits there {problem}",
            ONLY_IN[side]
        );
        self.report(place, Effect::Refused, change);
    }

    /// What `side` has after the other's row has ended.
    fn tail(&mut self, row: &Row<'a>, side: usize, extensible: bool, place: &Place) {
        let least = row
            .iter()
            .fold(0u64, |sum, stretch| sum.saturating_add(self.lengths(side, stretch).min));
        let (effect, why) = match (extensible, place.is_last() && least >= 8) {
            (true, _) => (Effect::Refused, "has no `default`"),
            (false, true) => (Effect::Refused, "the type is not `extensible`"),
            (false, false) => (Effect::Shifted, "the type is not `extensible`"),
        };
        let mut optional = false;
        for stretch in row.iter() {
            optional |= extensible && stretch.optional;
            let place = &stretch.place(place, false);
            let change = format!("{} {}", stretch.what(), ONLY_IN[side]);
            if !optional {
                self.report(place, effect, format_args!("{change}, and {why}"));
            } else if stretch.value.is_some() {
                self.dropped(place, change);
            }
        }
    }
}

/// Whether a reader ignores the first `width` bits of the row. `None` if they are not all reserved.
fn leniency_of_zeros(row: &Row<'_>, width: u64) -> Option<bool> {
    let (mut zeros, mut lenient) = (0u64, true);
    for stretch in row.iter().take_while(|stretch| stretch.value.is_none()) {
        zeros = zeros.saturating_add(stretch.zeros);
        lenient &= stretch.lenient;
        if zeros >= width {
            return Some(lenient);
        }
    }
    None
}
