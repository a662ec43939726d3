//! The values that hold no others.

use alloc::format;
use alloc::string::{String, ToString};

use serde::{Deserialize, Serialize};

use super::rule::Amount;
use super::spelling::{exact, is_default};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Leaf {
    Integer(Integer),
    Float(Float),
    Quantized(Quantized),
    /// Two bits for the position of the largest component, then the others in `width` bits each.
    Quaternion {
        width: u32,
    },
    /// Two indexes of `width` bits each.
    UnitVector {
        width: u32,
    },
    Address {
        octets: u32,
    },
    /// UTF-8, counted in bytes.
    Text(Length),
    /// A `with` field. No export of code is given one.
    Codec {
        name: String,
        bits: Extent,
    },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Integer {
    pub(crate) native: Native,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) meaning: Meaning,
    /// For a varint, the width of the number before it is split into groups of seven bits.
    pub(crate) width: u32,
    /// Two's complement, or zigzag in a varint.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) signed: bool,
    /// Subtracted before sending.
    #[serde(with = "exact", default, skip_serializing_if = "is_default")]
    pub(crate) base: i128,
    /// The accepted values. At a width of 128 all are accepted.
    #[serde(with = "exact")]
    pub(crate) low: i128,
    #[serde(with = "exact")]
    pub(crate) high: i128,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) varint: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) little_endian: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) clamp: bool,
}

impl Integer {
    /// In digits, since `high` cannot hold that of a `u128`.
    pub(crate) fn greatest(&self) -> String {
        if self.width == 128 && !self.signed {
            u128::MAX.to_string()
        } else {
            self.high.to_string()
        }
    }

    /// Whether every unsigned number of its width is a value, and stands for itself.
    pub(crate) fn is_plain(&self) -> bool {
        let is_whole = self.width < 128 && (self.low, self.high) == (0, (1 << self.width) - 1);
        is_whole
            && self.meaning == Meaning::Number
            && !(self.varint || self.little_endian || self.clamp)
    }
}

/// The type that holds a decoded integer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Native {
    /// As Rust spells it.
    pub(crate) name: String,
    pub(crate) bits: u32,
    pub(crate) signed: bool,
}

impl From<Native> for String {
    fn from(native: Native) -> Self {
        format!("{}{}", if native.signed { 'i' } else { 'u' }, native.bits)
    }
}

impl TryFrom<String> for Native {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match name.strip_prefix(['i', 'u']).and_then(|bits| bits.parse().ok()) {
            Some(bits @ (8 | 16 | 32 | 64 | 128)) => {
                Ok(Self { bits, signed: name.starts_with('i'), name })
            }
            _ => Err(format!("{name:?} is no integer type")),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Meaning {
    #[default]
    Number,
    NonZero,
    Bool,
    Char,
    /// `lenient` drops unknown bits when reading.
    Flags {
        #[serde(with = "exact")]
        known: u128,
        #[serde(default, skip_serializing_if = "is_default")]
        lenient: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Precision {
    F16,
    Bf16,
    F32,
    F64,
}

impl Precision {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::F16 => "f16",
            Self::Bf16 => "bf16",
            Self::F32 => "f32",
            Self::F64 => "f64",
        }
    }

    pub(crate) fn width(self) -> u32 {
        match self {
            Self::F16 | Self::Bf16 => 16,
            Self::F32 => 32,
            Self::F64 => 64,
        }
    }

    /// The bits of the fraction, by which the runtimes tell the four apart.
    pub(crate) fn fraction(self) -> u32 {
        match self {
            Self::F16 => 10,
            Self::Bf16 => 7,
            Self::F32 => 23,
            Self::F64 => 52,
        }
    }
}

/// IEEE 754 bits.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Float {
    pub(crate) precision: Precision,
    /// The ends of the range, where they are finite.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) low: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) high: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) non_finite: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) little_endian: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) clamp: bool,
}

impl Float {
    pub(crate) fn limits(&self) -> (f64, f64) {
        (self.low.unwrap_or(f64::NEG_INFINITY), self.high.unwrap_or(f64::INFINITY))
    }
}

/// `index = round_ties_even(value × mul ÷ div)` and `value = index ÷ mul × div`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Quantized {
    /// Of the decoded float.
    pub(crate) precision: Precision,
    pub(crate) mul: f64,
    pub(crate) div: f64,
    pub(crate) index: Integer,
    /// An angle, whose index is taken modulo one turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) wraps: bool,
    /// The end of a half-open range. A value below it that rounds to it takes the last index.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) open_end: Option<f64>,
}

/// How a list or text tells its length.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Length {
    #[serde(with = "exact")]
    pub(crate) max: u64,
    pub(crate) ends: Ending,
}

impl Length {
    pub(crate) fn count(&self) -> Option<Word> {
        if let Ending::Count(count) = self.ends { Some(count) } else { None }
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Ending {
    Count(Word),
    /// With the input, or with the `Sized` around it.
    Input,
    Given(Amount),
    Zero,
    /// At the first zero among `max` bytes. `lenient` reads any bytes after it.
    Padded {
        #[serde(default, skip_serializing_if = "is_default")]
        lenient: bool,
    },
}

/// An unsigned number that is no field: a count, a tag or a flag word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Word {
    pub(crate) width: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) little_endian: bool,
}

/// The least and greatest length of a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Extent {
    #[serde(with = "exact")]
    pub(crate) min: u64,
    #[serde(with = "exact")]
    pub(crate) max: u64,
}
