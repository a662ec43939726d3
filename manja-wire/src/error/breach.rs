//! A governed field that disagrees with its governor.

use core::fmt::{self, Display};

use super::kind::ErrorKind;
use super::wording::Counted;
use crate::rule::{Formula, Rule};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Breach {
    rule: &'static Rule,
    /// The governor's number: its low 64 bits, and whether it is negative.
    number: u64,
    negative: bool,
    found: Found,
    /// It saturates, to keep an `Error` small.
    amount: u32,
}

/// What is wrong, and what `amount` then is.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Found {
    /// The rule gives a count or length below zero.
    Negative,
    /// The value is there, or is not.
    Presence,
    Elements,
    Bytes,
    /// No whole number of a `computed` governor gives this count, or this length.
    OddElements,
    OddBytes,
    /// The value was read, and left these bytes of its length.
    Spare,
}

impl Breach {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(rule: &'static Rule, number: i128, found: Found, amount: u64) -> Self {
        Self {
            rule,
            number: number as u64,
            negative: number < 0,
            found,
            amount: u32::try_from(amount).unwrap_or(u32::MAX),
        }
    }

    pub(super) fn kind(self) -> ErrorKind {
        match self.found {
            Found::Negative => ErrorKind::OutOfRange,
            Found::Presence
            | Found::Elements
            | Found::Bytes
            | Found::OddElements
            | Found::OddBytes => ErrorKind::Invalid,
            Found::Spare => ErrorKind::TrailingBytes,
        }
    }
}

impl Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = i128::from(self.number) - (i128::from(self.negative) << 64);
        let (Rule { text, subject, formula, .. }, result) = (self.rule, self.rule.apply(number));
        match self.found {
            Found::Negative => f.write_str("a length cannot be negative"),
            Found::Presence => {
                f.write_str(if result == 0 { "it is `Some`" } else { "it is `None`" })
            }
            Found::Elements | Found::OddElements => {
                write!(f, "it has {}", Counted(self.amount.into(), "element"))
            }
            Found::Bytes | Found::OddBytes => {
                write!(f, "it takes {}", Counted(self.amount.into(), "byte"))
            }
            Found::Spare => write!(f, "it ends {} early", Counted(self.amount.into(), "byte")),
        }?;
        match formula {
            _ if matches!(self.found, Found::OddElements | Found::OddBytes) => {
                write!(f, ", but no whole `{subject}` makes `{text}` come to that")
            }
            Formula::Flag(set) => write!(f, ", but `{subject}` is {}", *set == (result != 0)),
            Formula::Compare(..) => {
                write!(f, ", but `{text}` is {}, as `{subject}` is {number}", result != 0)
            }
            Formula::Linear(1, 0) => write!(f, ", but `{subject}` is {number}"),
            Formula::Linear(..) => {
                write!(f, ", but `{text}` is {result}, as `{subject}` is {number}")
            }
        }
    }
}
