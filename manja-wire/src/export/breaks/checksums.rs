//! Compares the checksums of two structs or variants.

use alloc::format;
use alloc::vec::Vec;

use super::spans::{Span, Spans};
use super::versions::{Both, Comparison, Effect, NEW, OLD, ONLY_IN, Place};
use crate::export::schema::{Checksum, Field};

/// A checksum, and where it lies from the first field on. Names and indexes may change while bits do not.
struct Located<'a> {
    name: &'a str,
    checksum: &'a Checksum,
    own: Span,
    /// With `None` it starts with the type, before any magic or tag.
    from: Option<Span>,
    to: Span,
}

fn locate<'a>(fields: &'a [Field], has_prefix: bool, spans: &Spans<'_>) -> Vec<Located<'a>> {
    let before = |position: usize| spans.of_fields(&fields[..position]);
    let each = fields.iter().enumerate().filter_map(|(own, field)| {
        let checksum = field.checksum.as_ref()?;
        let (from, to) = (
            (checksum.over.is_some() || !has_prefix).then(|| before(checksum.fields(own).start)),
            before(checksum.fields(own).end),
        );
        Some(Located { name: &field.name, checksum, own: before(own), from, to })
    });
    each.collect()
}

impl Comparison<'_> {
    /// A magic, a tag or a length before the fields is a prefix.
    pub(super) fn checksums(
        &mut self,
        both: Both<&[Field]>,
        has_prefix: Both<bool>,
        place: &Place,
    ) {
        let located =
            [OLD, NEW].map(|side| locate(both[side], has_prefix[side], &self.versions[side].spans));
        for side in [OLD, NEW] {
            for one in &located[side] {
                let mut others = located[1 - side].iter();
                let change =
                    match others.find(|other| other.own == one.own || other.name == one.name) {
                        None => format!("`checksum` was {}", ONLY_IN[side]),
                        Some(_) if side == OLD => continue,
                        Some(old) if old.checksum.algorithm != one.checksum.algorithm => {
                            "the checksum has another algorithm".into()
                        }
                        Some(old) if old.checksum.salt != one.checksum.salt => {
                            "the checksum has another salt".into()
                        }
                        Some(old) if (old.from, old.to) != (one.from, one.to) => {
                            "the checksum sums other bytes".into()
                        }
                        Some(_) => continue,
                    };
                self.report(
                    &place.inside(format_args!(".{}", one.name), false),
                    Effect::Refused,
                    change,
                );
            }
        }
    }
}
