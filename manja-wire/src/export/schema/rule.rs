//! How one field governs another.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::{Deserialize, Serialize};

use super::spelling::{exact, is_default};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GovernorPath {
    /// The name of each field on the way, from the struct or variant in. With none, it is the tag.
    pub(crate) path: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) signed: bool,
}

/// `of * times + plus`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Amount {
    pub(crate) of: GovernorPath,
    pub(crate) times: u32,
    pub(crate) plus: i64,
}

/// A `bool` counts as 0 or 1.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Condition {
    pub(crate) of: GovernorPath,
    pub(crate) is: Operator,
    #[serde(with = "exact")]
    pub(crate) constant: i128,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Operator {
    #[serde(rename = "==")]
    Equal,
    #[serde(rename = "!=")]
    Unequal,
    #[serde(rename = "<")]
    Less,
    #[serde(rename = "<=")]
    AtMost,
    #[serde(rename = ">")]
    Greater,
    #[serde(rename = ">=")]
    AtLeast,
}

impl Operator {
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        }
    }
}

impl fmt::Display for GovernorPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&if self.path.is_empty() { "the tag".into() } else { self.path.join(".") })
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.of)?;
        if self.times != 1 {
            write!(f, " * {}", self.times)?;
        }
        match self.plus {
            0 => Ok(()),
            plus => write!(f, " {} {}", if plus < 0 { '-' } else { '+' }, plus.unsigned_abs()),
        }
    }
}

impl Condition {
    pub(crate) fn holds(&self, governor: i128) -> bool {
        match self.is {
            Operator::Equal => governor == self.constant,
            Operator::Unequal => governor != self.constant,
            Operator::Less => governor < self.constant,
            Operator::AtMost => governor <= self.constant,
            Operator::Greater => governor > self.constant,
            Operator::AtLeast => governor >= self.constant,
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.of, self.is.symbol(), self.constant)
    }
}
