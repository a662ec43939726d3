//! What a `checksum` field declares.

use super::flaw::{Flaw, flaw};
use super::integer::{Integer, Meaning, limits};
use super::leaf::Leaf;
use super::tree::{Field, Record, Shape};
use crate::sum::{Engine, Method, Named};

/// An algorithm, and the bytes that it sums.
#[derive(Debug)]
pub struct Checksum {
    pub(crate) method: Method,
    pub(crate) engine: Engine,
    pub(crate) salt: &'static [u8],
    /// With `None`, it sums all of its type that comes before it.
    pub(crate) over: Option<Over>,
    /// It stands in an `lsb_first` struct, and so its low byte comes first.
    lsb_first: bool,
}

/// The fields `first..end` of a struct or variant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Over {
    pub(crate) first: usize,
    pub(crate) end: usize,
}

impl Checksum {
    /// With no `salt` and no `over`.
    pub const fn new(named: &'static Named) -> Self {
        Self {
            method: named.method(),
            engine: Engine::new(named),
            salt: &[],
            over: None,
            lsb_first: false,
        }
    }

    /// Adds `salt`.
    pub const fn salt(self, salt: &'static [u8]) -> Self {
        Self { salt, ..self }
    }

    /// Adds `over`.
    pub const fn over(self, first: usize, end: usize) -> Self {
        Self { over: Some(Over { first, end }), ..self }
    }

    /// Notes that its struct is `lsb_first`.
    pub const fn lsb_first(self) -> Self {
        Self { lsb_first: true, ..self }
    }

    /// The position of the first field that is not summed, if the checksum's own is `own`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn end(&self, own: usize) -> usize {
        if let Some(over) = self.over { over.end } else { own }
    }

    /// How many fields must have been read before it can be checked.
    pub(crate) const fn due(&self, own: usize) -> usize {
        if self.end(own) > own { self.end(own) } else { own + 1 }
    }
}

impl Field {
    /// The integer that holds a checksum, and the reserved bits before it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn sum_holder(&self) -> Option<(Integer, u64)> {
        let (holder, before) = match &self.layout.shape {
            Shape::Reserved(zeros) => (zeros.inner, zeros.before),
            _ => (self.layout, 0),
        };
        let (Shape::Leaf(Leaf::Integer(number)), Some(checksum)) = (&holder.shape, self.checksum)
        else {
            return None;
        };
        Some((Integer { reversed: number.reversed || checksum.lsb_first, ..*number }, before))
    }
}

impl Record {
    /// What can be wrong with the checksum of the field at `index`.
    pub(crate) const fn check_checksum(
        &self,
        index: usize,
        checksum: &Checksum,
    ) -> Result<(), Flaw> {
        let (field, width) = (&self.fields[index], checksum.method.width());
        if width < 1 || width > 64 {
            flaw!(
                "a checksum has 1 to 64 bits, but this CRC has {}; choose another, or check it in `validate`",
                Int(width as i128)
            );
        }
        let enough = if width < 8 { 8 } else { width.next_power_of_two() };
        let (number, before) = match field.sum_holder() {
            Some(holder) if is_plain_unsigned(&holder.0) && !field.layout.runs_user_code => holder,
            _ => flaw!(
                "a checksum needs an unsigned integer of at most 64 bits, with no `range`, `varint` or `via`; make it a `u{}`",
                Int(enough as i128),
            ),
        };
        if number.width < width {
            flaw!(
                "the checksum has {} bits, but the field only {}; make it a `u{}`, with at least `bits = {}` or no `bits`",
                Int(width as i128),
                Int(number.width as i128),
                Int(enough as i128),
                Int(width as i128),
            );
        }
        let (row, first) = self.row_holding(index);
        if self.lsb_first && !is_any_poisoned(row) {
            let offset =
                self.fields_extent(Some(row.split_at(index).0)).max.wrapping_add(before) % 8;
            if offset != 0 || number.width % 8 != 0 {
                flaw!(
                    "a checksum in an `lsb_first` struct must be whole bytes and start on one, but this has {} bits and starts at bit {}; \
                     widen it, or move it with `reserved_before`",
                    Int(number.width as i128),
                    Int(offset as i128),
                );
            }
        }
        let start = if let Some(over) = checksum.over { Some(over.first) } else { None };
        let ends = [(start, "start"), (Some(checksum.end(index - first)), "end")];
        let mut which = 0;
        while which < ends.len() {
            if let (Some(position), what) = ends[which] {
                let offset = self.unextended().unpadded_extent(Some(row.split_at(position).0));
                if !offset.is_whole_bytes() && !is_any_poisoned(row) {
                    flaw!(
                        "a checksum sums whole bytes, but what this one sums can {} at bit {} of a byte; \
                         fill that byte with `reserved_before` or `reserved_after`, or name other fields with `over`",
                        Text(what),
                        Int((offset.ragged_length() % 8) as i128),
                    );
                }
            }
            which += 1;
        }
        Ok(())
    }
}

const fn is_plain_unsigned(number: &Integer) -> bool {
    matches!(number.meaning, Meaning::Number)
        && !(number.native.signed || number.varint || number.native.bits > 64)
        && number.low == 0
        && number.high == limits(number.width, false).1
}

/// Such a field has its own error, and its width would only mislead.
const fn is_any_poisoned(mut fields: &[Field]) -> bool {
    while let [field, rest @ ..] = fields {
        if field.layout.poisoned {
            return true;
        }
        fields = rest;
    }
    false
}
