//! A layout as a table.

use core::fmt::{self, Display};

use super::columns::{Cell, Shown, WIDEST_COLUMN, width_of};
use super::description::Described;
use super::outline::{Look, Outline, Role, Stretch};
use crate::layout::{Checksum, Ending, Extent, Field, Layout, Record};

/// A table of offset, width, field and meaning.
///
/// Offsets and widths are in bits. `8+` is an offset of 8 or more, and `[]` stands for every
/// element, at the offset of the first.
impl Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut columns = ["offset".len(), "width".len(), "field".len()];
        rows(self, |stretch| {
            let widths =
                [width_of(offset(stretch)), width_of(span(stretch.extent)), width_of(stretch.name)];
            columns = core::array::from_fn(|column| {
                columns[column].max(widths[column].min(WIDEST_COLUMN))
            });
            Ok(())
        })?;
        let [first, second, third] = columns;
        let bytes = Extent::between(self.extent.min.div_ceil(8), self.extent.max.div_ceil(8));
        writeln!(f, "{}: bytes {}, bits {}", self.name(), span(bytes), span(self.extent))?;
        writeln!(f, "{:>first$}  {:>second$}  {:third$}  meaning", "offset", "width", "field")?;
        rows(self, |stretch| {
            let (offset, width) = (Cell(offset(stretch)), Cell(span(stretch.extent)));
            writeln!(
                f,
                "{offset:>first$}  {width:>second$}  {:third$}  {}",
                Cell(stretch.name),
                stretch.role
            )
        })
    }
}

fn rows(layout: &Layout, mut row: impl FnMut(&Stretch<'_>) -> fmt::Result) -> fmt::Result {
    Outline(&mut |stretch| {
        if !matches!(stretch.role, Role::Optional | Role::Variants) {
            row(stretch)?;
        }
        Ok(if matches!(stretch.role, Role::Elements(list) if list.is_text()) {
            Look::No
        } else {
            Look::Once
        })
    })
    .root(layout)
}

fn offset(&Stretch { offset, .. }: &Stretch<'_>) -> impl Display + use<> {
    Shown(move |f| write!(f, "{}{}", offset.min, if offset.is_fixed() { "" } else { "+" }))
}

pub(super) fn span(Extent { min, max, .. }: Extent) -> impl Display {
    Shown(move |f| if min == max { write!(f, "{min}") } else { write!(f, "{min}..={max}") })
}

impl Display for Role<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Leaf(leaf) => Described(leaf).fmt(f),
            Self::Magic(magic) => write!(f, "\"{}\"", magic.escape_ascii()),
            Self::Tag(record) => tags(record, f),
            Self::Zeros { lenient } => {
                f.write_str(if lenient { "zero, ignored when read" } else { "zero" })
            }
            Self::Presence => f.write_str("1 if the value follows"),
            Self::Count(list) => write!(
                f,
                "0..={}{}",
                list.max_len,
                order(list.count().is_some_and(|count| count.reversed))
            ),
            Self::Length(extension) => write!(
                f,
                "the bits of the fields, 0..={}{}",
                extension.max_bits,
                order(extension.reversed)
            ),
            Self::Room => f.write_str("fields of later versions, skipped"),
            Self::Default => f.write_str("taken if the length ends here"),
            Self::Computed => f.write_str("written from the fields that it governs"),
            Self::Checksum(checksum, fields) => summed(checksum, fields, f),
            Self::LsbFirst => {
                f.write_str("each byte fills from its lowest bit, and offsets count from there")
            }
            Self::Array(len) => write!(f, "array of {len}"),
            Self::Elements(list) => {
                let (what, unit) = if list.is_text() {
                    ("UTF-8 text", " bytes")
                } else {
                    (list.contents.name(), "")
                };
                write!(f, "{what} of up to {}{unit}", list.max_len)?;
                match list.ending {
                    Ending::Count(_) => Ok(()),
                    Ending::Input => f.write_str(", to the end"),
                    Ending::Given(rule) => write!(f, ", counted by {}", rule.text),
                    Ending::Zero => f.write_str(", and then a zero byte"),
                    Ending::Padded { .. } => f.write_str(", filled with zeros"),
                }
            }
            Self::ReversedWord => f.write_str("flag word, little-endian"),
            Self::Split(bit) => {
                write!(f, "from bit {bit} of the word up, in more than one of its bytes")
            }
            Self::When(rule) => write!(f, "there only if {}", rule.text),
            Self::Sized(rule) => write!(f, "takes {} bytes", rule.text),
            Self::Optional | Self::Variants => Ok(()),
        }
    }
}

fn summed(checksum: &Checksum, fields: &[Field], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(f, "{} of ", checksum.method)?;
    if !checksum.salt.is_empty() {
        write!(f, "\"{}\" and ", checksum.salt.escape_ascii())?;
    }
    match checksum.over.map(|over| &fields[over.first..over.end]) {
        Some([only]) => f.write_str(only.name),
        Some([first, .., last]) => write!(f, "{} to {}", first.name, last.name),
        Some([]) | None => f.write_str("all that comes before it in its type"),
    }
}

fn order(reversed: bool) -> &'static str {
    if reversed { ", little-endian" } else { "" }
}

fn tags(record: &Record, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut separator = "";
    for variant in record.variants {
        write!(f, "{separator}{} = {}", variant.tag, variant.name)?;
        separator = ", ";
    }
    if let Some(other) = record.other {
        write!(f, "{separator}any other = {}", other.name)?;
    }
    f.write_str(order(record.is_word_reversed()))
}
