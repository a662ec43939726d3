//! Adds one value to a profile: a visitor of the walk.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::convert::Infallible;
use core::ops::Range;

use super::totals::{FieldTotals, Reading};
use crate::bits::Recorder;
use crate::delta::Ledger;
use crate::layout::{Layout, Leaf, Meaning, Precision, Shape};
use crate::walk::{Found, Name, Piece, Slot, Step, Value, Visitor, walk};

/// What each bit of the plain value cost in its delta.
#[derive(Default)]
pub(super) struct Costs(Vec<f64>);

impl Ledger for Costs {
    fn restart(&mut self, plain_bits: usize) {
        self.0.clear();
        self.0.resize(plain_bits, 0.0);
    }

    fn spend(&mut self, plain: Range<usize>, bits: usize) {
        let share = bits as f64 / plain.len() as f64;
        self.0[plain].iter_mut().for_each(|cost| *cost += share);
    }
}

pub(super) fn tally(
    layout: &'static Layout,
    plain: &[u8],
    costs: &Costs,
    rows: &mut BTreeMap<String, FieldTotals>,
) {
    let mut tally = Tally { rows, costs: &costs.0, node: layout, words: Vec::new() };
    // These bytes were packed from this layout, so the walk refuses nothing.
    let _ = walk(layout, plain, &Recorder::new(), &mut tally);
}

struct Tally<'a> {
    rows: &'a mut BTreeMap<String, FieldTotals>,
    costs: &'a [f64],
    /// The node that was entered last.
    node: &'static Layout,
    /// The rows of the open flag words, which keep only the bits that their fields leave.
    words: Vec<String>,
}

impl Visitor for Tally<'_> {
    type Error = Infallible;
    /// How many flag words were open.
    type Mark = usize;

    fn enter(
        &mut self,
        layout: &'static Layout,
        _: Slot,
        _: u64,
    ) -> Result<Step<usize>, Infallible> {
        self.node = layout;
        Ok(Step::Into(self.words.len()))
    }

    fn leave(&mut self, words: usize, _: u64) {
        self.words.truncate(words);
    }

    fn visit(&mut self, piece: Piece<'_>) -> Result<(), Infallible> {
        let (path, plain) = (path(piece.name), piece.raw.width as f64);
        let delta: f64 =
            self.costs.iter().skip(piece.at as usize).take(piece.raw.width as usize).sum();
        if let Some(word) = self.words.last().and_then(|word| self.rows.get_mut(word)) {
            (word.plain_bits, word.delta_bits) = (word.plain_bits - plain, word.delta_bits - delta);
        }
        if let Found::FlagWord(_) = piece.found {
            self.words.push(path.clone());
        }
        let row = self.rows.entry(path).or_default();
        (row.plain_bits, row.delta_bits) = (row.plain_bits + plain, row.delta_bits + delta);
        if let Some(reading) = reading(piece.found) {
            row.see(reading);
            row.declared = declared(self.node);
        }
        Ok(())
    }
}

/// With `[]` for each index.
fn path(name: &Name<'_>) -> String {
    match name {
        Name::Root | Name::Field(Name::Root, _) | Name::Framing(Name::Root, _) => name.to_string(),
        Name::Field(parent, field) => format!("{}.{field}", path(parent)),
        Name::Index(parent, _) | Name::Each(parent) => format!("{}[]", path(parent)),
        Name::Framing(parent, part) => format!("{} ({part})", path(parent)),
    }
}

fn integer(signed: bool, value: i128) -> Reading {
    if signed { Reading::Signed(value) } else { Reading::Unsigned(value as u128) }
}

fn float(precision: Precision, value: f64) -> Reading {
    if precision.is_double() {
        Reading::Double(value)
    } else {
        Reading::Single(precision.round(value) as f32)
    }
}

/// The number in a piece, if a range could narrow it.
fn reading(found: Found<'_>) -> Option<Reading> {
    match found {
        Found::Value(Value::Integer(number, value)) => {
            matches!(number.meaning, Meaning::Number | Meaning::NonZero)
                .then(|| integer(number.native.signed, value))
        }
        Found::Value(Value::Float(precision, value)) => Some(float(precision, value)),
        Found::Value(Value::Index(number, index)) => {
            Some(float(number.precision, number.value(index.into())))
        }
        Found::Count(len) => Some(Reading::Unsigned(len as u128)),
        Found::Text(bytes) => Some(Reading::Unsigned(bytes.len() as u128)),
        #[cfg(any(feature = "std", feature = "libm"))]
        Found::Value(Value::Rotation(_) | Value::Direction(_)) => None,
        Found::Value(Value::Address(_) | Value::Codec(_))
        | Found::Magic(_)
        | Found::Tag { .. }
        | Found::FlagWord(_)
        | Found::Presence(_)
        | Found::Length(_)
        | Found::Absent(_)
        | Found::Skipped
        | Found::Defaulted
        | Found::Zeros { .. }
        | Found::Unreadable => None,
    }
}

fn declared(layout: &Layout) -> Option<[Reading; 2]> {
    match layout.shape {
        Shape::Leaf(Leaf::Integer(number)) => (number.width < 128)
            .then(|| [number.low, number.high].map(|end| integer(number.native.signed, end))),
        Shape::Leaf(Leaf::Float(number)) => {
            number.range.map(|(low, high)| [low, high].map(|end| float(number.precision, end)))
        }
        Shape::Leaf(Leaf::Quantized(number)) => Some(
            [number.index.low, number.index.high]
                .map(|end| float(number.precision, number.value(end))),
        ),
        Shape::List(list) => Some([0, list.max_len].map(|end| Reading::Unsigned(end.into()))),
        Shape::Leaf(
            Leaf::Quaternion(_) | Leaf::UnitVector(_) | Leaf::Address { .. } | Leaf::Codec { .. },
        )
        | Shape::Array { .. }
        | Shape::Option(_)
        | Shape::Reserved(_)
        | Shape::When(_)
        | Shape::Sized(_)
        | Shape::Record { .. }
        | Shape::Flawed(_) => None,
    }
}
