//! What a `checksum` field holds.

use alloc::vec::Vec;
use core::ops::Range;

use serde::{Deserialize, Serialize};

use super::spelling::{exact, hex, is_default};
use crate::{layout, sum};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Checksum {
    pub(crate) algorithm: Algorithm,
    #[serde(with = "hex", default, skip_serializing_if = "is_default")]
    pub(crate) salt: Vec<u8>,
    /// With none, it sums all of its type that comes before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) over: Option<Over>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Algorithm {
    Internet,
    Crc(Crc),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Crc {
    pub(crate) width: u32,
    #[serde(with = "exact")]
    pub(crate) poly: u64,
    #[serde(with = "exact")]
    pub(crate) init: u64,
    pub(crate) refin: bool,
    pub(crate) refout: bool,
    #[serde(with = "exact")]
    pub(crate) xorout: u64,
}

/// Positions among the fields of a struct or variant. The one at `end` is the first that is not summed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Over {
    pub(crate) first: usize,
    pub(crate) end: usize,
}

impl Checksum {
    pub(super) fn of(declared: &layout::Checksum) -> Self {
        let algorithm = match declared.method {
            sum::Method::Internet => Algorithm::Internet,
            sum::Method::Crc(sum::Parameters { width, poly, init, refin, refout, xorout }) => {
                Algorithm::Crc(Crc { width, poly, init, refin, refout, xorout })
            }
        };
        let over = declared.over.map(|over| Over { first: over.first, end: over.end });
        Self { algorithm, salt: declared.salt.into(), over }
    }

    /// The positions of the fields that it sums, if its own is `own`.
    pub(crate) fn fields(&self, own: usize) -> Range<usize> {
        self.over.map_or(0..own, |over| over.first..over.end)
    }
}
