//! What went wrong, with the numbers to say so.

use core::fmt::{self, Display};

use super::breach::Breach;
use super::delta::DeltaFault;
use super::kind::ErrorKind;
use super::length::{Enclosure, Length};
use super::replica::ReplicaFault;
use super::wording::{Counted, Decimal};
use crate::layout::{Float, Integer, Meaning, Precision, Quantized, Record, Variant};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cause {
    /// In bits.
    End {
        needed: u64,
        left: u64,
    },
    CountPastEnd {
        count: u64,
        element_bits: u64,
        left: u64,
    },
    /// The input ends where a `byte_len` says, so more of it would not help. In bits.
    Cramped {
        needed: u64,
        left: u64,
        by: &'static crate::rule::Rule,
    },
    /// The same for any other length. One variant for both would make an `Error` larger.
    Enclosed {
        needed: u64,
        left: u64,
        by: Enclosure,
    },
    /// The input ends within a `byte_len` that no value could fill anyway. In bytes.
    Unfillable {
        bytes: u64,
        most: u64,
        by: &'static crate::rule::Rule,
    },
    Trailing {
        bytes: usize,
    },
    /// What a codec sees; the caller of `pack_into` gets `Room`.
    Full,
    Room {
        capacity: usize,
        largest: usize,
    },
    /// Of a stream's next packet, whose length is known.
    PacketRoom {
        capacity: usize,
        needed: usize,
        largest: usize,
    },
    /// `found` holds the up to eight bytes at `offset` in the magic.
    Magic {
        of: &'static Record,
        offset: usize,
        found: u64,
    },
    Integer {
        value: Wide,
        of: &'static Integer,
    },
    Zero,
    NoScalar(u32),
    Varint {
        width: u32,
    },
    Width {
        value: u64,
        width: u32,
    },
    Float {
        value: f64,
        of: &'static Float,
    },
    Quantized {
        value: f64,
        of: &'static Quantized,
    },
    NotFinite(f64),
    #[cfg(any(feature = "std", feature = "libm"))]
    NotUnit {
        squares: f64,
        of: &'static str,
    },
    #[cfg(any(feature = "std", feature = "libm"))]
    NoRotation {
        indexes: [i32; 3],
        limit: i32,
    },
    /// `what` names the bits that must be zero.
    NotZero {
        what: &'static &'static str,
        found: u64,
    },
    UnknownFlags(Wide),
    UnknownTag {
        tag: u64,
        of: &'static Record,
    },
    ListedTag(&'static Variant),
    TagWidth {
        tag: Wide,
        of: &'static Record,
    },
    TooLong {
        len: u64,
        max_len: u64,
        text: bool,
    },
    Utf8 {
        valid: usize,
    },
    Invalid(&'static str),
    Conversion {
        packing: bool,
    },
    CodecBounds {
        name: &'static &'static str,
        bits: u64,
        rule: Rule,
    },
    /// The length of an extensible record's fields.
    FieldsTooLong {
        bits: u64,
        most: u64,
    },
    FieldsRagged {
        bits: u64,
    },
    /// A variant that only a newer version can write.
    BodyLost {
        tag: Wide,
    },
    RepeatedKey,
    /// The input ends after these bytes of a `zero_terminated` list, and `spare` bits.
    Unended {
        bytes: u64,
        spare: u8,
    },
    Governed(Breach),
    Checksum {
        sent: u64,
        sum: u64,
    },
    /// A `skip` variant, by its name.
    Unsent(&'static str),
    /// A value that the wire has no place for.
    Unsendable(&'static str),
    Delta(DeltaFault),
    Replica(ReplicaFault),
}

/// The constant that a codec broke.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Rule {
    Min,
    Max,
    WholeBytes,
}

/// An `i128` in two halves, which keeps `Error` from being aligned and padded to 16 bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wide([u64; 2]);

impl Wide {
    #[inline]
    pub(crate) fn new(value: i128) -> Self {
        Self([value as u64, (value >> 64) as u64])
    }

    fn get(self) -> i128 {
        i128::from(self.0[0]) | i128::from(self.0[1]) << 64
    }
}

impl Cause {
    /// The bits needed and the bits left, if the input itself has ended too soon.
    pub(super) fn shortfall(&self) -> Option<(u64, u64)> {
        match *self {
            Self::End { needed, left } => Some((needed, left)),
            Self::CountPastEnd { count, element_bits, left } => {
                Some((count.saturating_mul(element_bits), left))
            }
            Self::Unended { bytes, spare } => Some((8 * bytes + 8, 8 * bytes + u64::from(spare))),
            _ => None,
        }
    }

    /// The same fault, of input that was ended `by` a length.
    pub(crate) fn bounded(self, by: Length) -> Self {
        match (self.shortfall(), by) {
            (Some((needed, left)), Length::ByteLen(by)) => Self::Cramped { needed, left, by },
            (Some((needed, left)), Length::Of(by)) => Self::Enclosed { needed, left, by },
            (None, _) => self,
        }
    }

    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::End { .. }
            | Self::Unended { .. }
            | Self::CountPastEnd { .. }
            | Self::Cramped { .. }
            | Self::Enclosed { .. }
            | Self::Unfillable { .. } => ErrorKind::UnexpectedEnd,
            Self::Trailing { .. } => ErrorKind::TrailingBytes,
            Self::Full | Self::Room { .. } | Self::PacketRoom { .. } => ErrorKind::BufferTooSmall,
            Self::Magic { .. } => ErrorKind::BadMagic,
            Self::Integer { .. }
            | Self::Zero
            | Self::NoScalar(_)
            | Self::Varint { .. }
            | Self::Width { .. }
            | Self::Float { .. }
            | Self::Quantized { .. }
            | Self::FieldsRagged { .. }
            | Self::Unsendable(_)
            | Self::ListedTag(_)
            | Self::TagWidth { .. } => ErrorKind::OutOfRange,
            #[cfg(any(feature = "std", feature = "libm"))]
            Self::NotUnit { .. } | Self::NoRotation { .. } => ErrorKind::OutOfRange,
            Self::NotFinite(_) => ErrorKind::NotFinite,
            Self::NotZero { .. } | Self::UnknownFlags(_) => ErrorKind::ReservedBits,
            Self::UnknownTag { .. } | Self::BodyLost { .. } | Self::Unsent(_) => {
                ErrorKind::UnknownTag
            }
            Self::TooLong { .. } | Self::FieldsTooLong { .. } => ErrorKind::TooLong,
            Self::Delta(fault) => fault.kind(),
            Self::Replica(fault) => fault.kind(),
            Self::Governed(breach) => breach.kind(),
            Self::Checksum { .. } => ErrorKind::BadChecksum,
            Self::Utf8 { .. } => ErrorKind::InvalidUtf8,
            Self::Invalid(_)
            | Self::RepeatedKey
            | Self::Conversion { .. }
            | Self::CodecBounds { .. } => ErrorKind::Invalid,
        }
    }
}

impl Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::End { needed, left } => {
                write!(f, "needs {}, but the input has {left} left", Counted(needed, "bit"))
            }
            Self::CountPastEnd { count, element_bits, left } => write!(
                f,
                "a count of {count} needs at least {} bits, but the input has {left} left",
                u128::from(count) * u128::from(element_bits)
            ),
            Self::Cramped { needed, left, by } => {
                write!(f, "needs {}, but `{}` leaves {left}", Counted(needed, "bit"), by.text)
            }
            Self::Enclosed { needed, left, by } => {
                write!(f, "needs {}, but the length of {by} leaves {left}", Counted(needed, "bit"))
            }
            Self::Unfillable { bytes, most, by } => {
                write!(f, "takes at most {}, but `{}` is {bytes}", Counted(most, "byte"), by.text)
            }
            Self::Trailing { bytes } => write!(
                f,
                "{} left after the value; `unpack_prefix` allows that",
                Counted(bytes as u64, "byte")
            ),
            Self::Full => f.write_str("the buffer is full"),
            Self::Room { capacity, largest } => write!(
                f,
                "does not fit the buffer of {}; {largest} would hold any value",
                Counted(capacity as u64, "byte")
            ),
            Self::PacketRoom { capacity, needed, largest } => write!(
                f,
                "this packet needs {}, and does not fit the buffer of {capacity}; {largest} would hold any",
                Counted(needed as u64, "byte")
            ),
            Self::Magic { of, offset, found } => {
                let (matched, rest) = of.magic.split_at(offset);
                let found = &found.to_be_bytes()[8 - rest.len().min(8)..];
                write!(
                    f,
                    "the magic is \"{}{}\", not \"{}\"",
                    matched.escape_ascii(),
                    found.escape_ascii(),
                    of.magic.escape_ascii()
                )
            }
            Self::Integer { value, of } => {
                let value = value.get();
                match of.meaning {
                    Meaning::Flags { .. } => write!(
                        f,
                        "the flags {value:#x} do not fit {}",
                        Counted(of.width.into(), "bit")
                    ),
                    _ if of.native.signed => {
                        write!(f, "{value} is outside {}..={}", of.low, of.high)
                    }
                    _ => write!(f, "{} is outside {}..={}", value as u128, of.low, of.high),
                }
            }
            Self::Zero => f.write_str("0 is not allowed in a `NonZero`"),
            Self::NoScalar(value) => {
                write!(f, "{value:#x} is a surrogate, not a Unicode scalar value")
            }
            Self::Varint { width } => {
                write!(f, "the varint is not the shortest form of a {width}-bit number")
            }
            Self::Width { value, width } if width <= 64 => {
                write!(f, "{value} does not fit {}", Counted(width.into(), "bit"))
            }
            Self::Width { width, .. } => write!(f, "a width of {width} is outside 0..=64"),
            Self::Float { value, of } => {
                let (low, high) = of.range.unwrap_or((f64::MIN, f64::MAX));
                outside(f, of.precision, value, low, high)
            }
            Self::Quantized { value, of } if of.unit.is_some() => {
                write!(f, "the angle {} is beyond ±2^50 steps", Decimal(of.precision, value))
            }
            Self::Quantized { value, of: of @ &Quantized { open_end: Some(end), .. } } => {
                let [value, low, end] = [value, of.value(of.index.low), end]
                    .map(|number| Decimal(of.precision, number));
                write!(f, "{value} is outside {low}..{end}")
            }
            Self::Quantized { value, of } => {
                outside(f, of.precision, value, of.value(of.index.low), of.value(of.index.high))
            }
            Self::NotFinite(value) => write!(f, "{value} is not a finite number"),
            #[cfg(any(feature = "std", feature = "libm"))]
            Self::NotUnit { squares, of } => {
                write!(f, "the {of}'s squared length {squares:?} is outside 0.99..=1.01")
            }
            #[cfg(any(feature = "std", feature = "libm"))]
            Self::NoRotation { indexes, limit } => write!(
                f,
                "{indexes:?} is no rotation: each index must be within ±{limit}, and their squares sum to at most 2 × {limit}²"
            ),
            Self::NotZero { what, found } => write!(f, "{what} must be zero, but hold {found:#b}"),
            Self::UnknownFlags(bits) => write!(f, "the bits {:#x} are no known flags", bits.get()),
            Self::UnknownTag { tag, of } => unknown_tag(f, of.tag_in(tag), of),
            Self::ListedTag(Variant { tag, name, .. }) => write!(
                f,
                "the tag {tag} belongs to `{name}`, so the `other` variant cannot hold it"
            ),
            Self::TagWidth { tag, of } if of.signed => write!(
                f,
                "the tag {} is outside {:?}",
                tag.get(),
                of.tag_limits().0..=of.tag_limits().1
            ),
            Self::TagWidth { tag, of } => {
                write!(f, "the tag {} is outside 0..={}", tag.get() as u128, of.tag_limits().1)
            }
            Self::TooLong { len, max_len, text } => write!(
                f,
                "{} is more than the limit of {max_len}",
                Counted(len, if text { "byte" } else { "element" })
            ),
            Self::Utf8 { valid } => {
                write!(f, "the text is not UTF-8 after its first {}", Counted(valid as u64, "byte"))
            }
            Self::Invalid(text) | Self::Unsendable(text) => f.write_str(text),
            Self::Unended { bytes, .. } => {
                write!(f, "the input ends after {}, with no zero byte", Counted(bytes, "byte"))
            }
            Self::RepeatedKey => f.write_str("the key is repeated"),
            Self::FieldsTooLong { bits, most } => write!(
                f,
                "the fields' length of {bits} bits is more than the {most} that `extensible` allows"
            ),
            Self::FieldsRagged { bits } => {
                write!(f, "the fields' length of {} is not whole bytes", Counted(bits, "bit"))
            }
            Self::BodyLost { tag } => write!(
                f,
                "the variant with the unlisted tag {} cannot be sent, since its fields are not known",
                tag.get()
            ),
            Self::Delta(fault) => fault.fmt(f),
            Self::Replica(fault) => fault.fmt(f),
            Self::Governed(breach) => breach.fmt(f),
            Self::Checksum { sent, sum } => {
                write!(f, "the checksum is {sent:#x}, but the bytes sum to {sum:#x}")
            }
            Self::Unsent(name) => write!(f, "the variant `{name}` has `skip`, and is never sent"),
            Self::Conversion { packing: true } => {
                f.write_str("the value does not convert to its `via` type")
            }
            Self::Conversion { packing: false } => {
                f.write_str("the value does not convert back from its `via` type")
            }
            Self::CodecBounds { name, bits, rule } => {
                let broken = match rule {
                    Rule::Min => "fewer than its `MIN_BITS`",
                    Rule::Max => "more than its `MAX_BITS`",
                    Rule::WholeBytes => "against its `WHOLE_BYTES`",
                };
                write!(f, "the codec `{name}` took {}, {broken}", Counted(bits, "bit"))
            }
        }
    }
}

fn outside(
    f: &mut fmt::Formatter<'_>,
    precision: Precision,
    value: f64,
    low: f64,
    high: f64,
) -> fmt::Result {
    let [value, low, high] = [value, low, high].map(|number| Decimal(precision, number));
    write!(f, "{value} is outside {low}..={high}")
}

fn unknown_tag(f: &mut fmt::Formatter<'_>, tag: i128, record: &Record) -> fmt::Result {
    const SHOWN: usize = 8;
    write!(f, "the tag {tag} is none of ")?;
    for (index, variant) in record.variants.iter().take(SHOWN).enumerate() {
        write!(f, "{}{}", if index == 0 { "" } else { ", " }, variant.tag)?;
    }
    match record.variants.len().saturating_sub(SHOWN) {
        0 => Ok(()),
        more => write!(f, " and {more} more"),
    }
}
