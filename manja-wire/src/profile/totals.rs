//! A profile's sums, and their table.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::ops::RangeInclusive;

use crate::error::Counted;

#[derive(Clone, Default)]
pub(super) struct Totals {
    pub(super) name: &'static str,
    pub(super) values: u64,
    pub(super) plain_bytes: u64,
    pub(super) delta_bytes: u64,
    /// By path, with `[]` for every element.
    pub(super) rows: BTreeMap<String, FieldTotals>,
}

#[derive(Clone, Default)]
pub(super) struct FieldTotals {
    pub(super) plain_bits: f64,
    pub(super) delta_bits: f64,
    pub(super) seen: Option<[Reading; 2]>,
    pub(super) declared: Option<[Reading; 2]>,
}

/// A number in its field's own type. All those of one row are of one kind.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Reading {
    Signed(i128),
    Unsigned(u128),
    Single(f32),
    Double(f64),
}

impl FieldTotals {
    pub(super) fn see(&mut self, reading: Reading) {
        // NaN is neither least nor greatest.
        if reading.partial_cmp(&reading).is_some() {
            let [least, greatest] = self.seen.unwrap_or([reading; 2]);
            self.seen = Some([
                if reading < least { reading } else { least },
                if reading > greatest { reading } else { greatest },
            ]);
        }
    }
}

impl Reading {
    fn as_f64(self) -> f64 {
        match self {
            Self::Signed(value) => value as f64,
            Self::Unsigned(value) => value as f64,
            Self::Single(value) => value.into(),
            Self::Double(value) => value,
        }
    }
}

/// What one field has cost, from [`Profile::rows`](super::Profile::rows).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProfileRow {
    /// As in the table, with `[]` for every element, such as `bodies[].position[]`.
    pub path: String,
    /// Its mean bits in a plain value.
    pub plain_bits: f64,
    /// Its mean bits in a delta.
    pub delta_bits: f64,
    /// The least and greatest number that it has held, or the length of a list or text. A 64-bit integer may be rounded.
    pub seen: Option<RangeInclusive<f64>>,
    /// What its declaration allows of the same.
    pub declared: Option<RangeInclusive<f64>>,
}

impl Totals {
    /// The rows that take any bits, the costliest first.
    fn by_cost(&self) -> Vec<(&str, &FieldTotals)> {
        let rows = self.rows.iter().filter(|(_, row)| row.plain_bits > 0.0);
        let mut rows: Vec<_> = rows.map(|(path, row)| (&**path, row)).collect();
        rows.sort_by(|(_, a), (_, b)| {
            b.delta_bits.total_cmp(&a.delta_bits).then(b.plain_bits.total_cmp(&a.plain_bits))
        });
        rows
    }

    pub(super) fn means(&self) -> Vec<ProfileRow> {
        let range =
            |ends: Option<[Reading; 2]>| ends.map(|[low, high]| low.as_f64()..=high.as_f64());
        let mean = |(path, row): (&str, &FieldTotals)| ProfileRow {
            path: path.into(),
            plain_bits: row.plain_bits / self.values as f64,
            delta_bits: row.delta_bits / self.values as f64,
            seen: range(row.seen),
            declared: range(row.declared),
        };
        self.by_cost().into_iter().map(mean).collect()
    }
}

impl Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Signed(value) => value.fmt(f),
            Self::Unsigned(value) => value.fmt(f),
            Self::Single(value) => write!(f, "{value:?}"),
            Self::Double(value) => write!(f, "{value:?}"),
        }
    }
}

impl Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, Counted(self.values, "value"))?;
        if self.values == 0 {
            return writeln!(f);
        }
        let (values, plain, delta) =
            (self.values as f64, self.plain_bytes as f64, self.delta_bytes as f64);
        writeln!(
            f,
            ", on average {:.1} bytes plain and {:.1} as deltas",
            plain / values,
            delta / values
        )?;

        let mut rows = self.by_cost();
        let rest = rows.iter().fold(
            FieldTotals {
                plain_bits: 8.0 * plain,
                delta_bits: 8.0 * delta,
                ..FieldTotals::default()
            },
            |rest, (_, row)| FieldTotals {
                plain_bits: rest.plain_bits - row.plain_bits,
                delta_bits: rest.delta_bits - row.delta_bits,
                ..rest
            },
        );
        rows.push(("(headers and filling)", &rest));

        let share = |bits: f64, bytes: f64| {
            format!("{:.1} {:>3.0}%", bits / values, 100.0 * bits / (8.0 * bytes).max(1.0))
        };
        let range = |ends: Option<[Reading; 2]>| {
            ends.map(|[low, high]| format!("{low}..={high}")).unwrap_or_default()
        };
        let cells = rows.iter().map(|(path, row)| {
            [
                (*path).into(),
                share(row.plain_bits, plain),
                share(row.delta_bits, delta),
                range(row.seen),
                range(row.declared),
            ]
        });
        let head = ["field", "plain bits", "delta bits", "seen", "declared"].map(String::from);
        let table: Vec<[String; 5]> = [head].into_iter().chain(cells).collect();
        let [a, b, c, d] = core::array::from_fn(|column| {
            table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
        });
        table.iter().try_for_each(|[path, plain, delta, seen, declared]| {
            writeln!(
                f,
                "{}",
                format!("{path:a$}  {plain:>b$}  {delta:>c$}  {seen:d$}  {declared}").trim_end()
            )
        })
    }
}
