//! The hash of a layout. `docs/wire-format.md` specifies it, and it never changes.

use super::checksum::Checksum;
use super::float::{Float, Quantized};
use super::integer::{Integer, Meaning, limits};
use super::leaf::Leaf;
use super::tree::{Contents, Ending, Field, Governed, Kind, Layout, List, Record, Reserved, Shape};
use crate::rule::{Comparison, Formula, Rule};
use crate::sum::Method;

/// Absorbs words one at a time.
#[derive(Clone, Copy)]
struct Hash(u64);

macro_rules! hash {
    ($start:expr $(, $word:expr)* $(,)?) => { $start $(.word($word as u64))* };
}

const START: Hash = Hash(u64::from_be_bytes(*b"manjawir"));

impl Hash {
    const fn word(self, word: u64) -> Self {
        let product = (self.0 ^ word) as u128 * 0x9E37_79B9_7F4A_7C15;
        Self(product as u64 ^ (product >> 64) as u64)
    }

    const fn wide(self, value: i128) -> Self {
        hash!(self, value >> 64, value)
    }

    /// The length goes first, so that `ab, c` differs from `a, bc`.
    const fn bytes(mut self, mut bytes: &[u8]) -> Self {
        self = self.word(bytes.len() as u64);
        while let [byte, rest @ ..] = bytes {
            (self, bytes) = (self.word(*byte as u64), rest);
        }
        self
    }

    /// An unnamed field counts by its place among those that are sent, which a `skip` cannot move.
    const fn field(self, field: &Field, place: usize) -> Self {
        let named = if field.positional {
            hash!(self, 0, place)
        } else {
            self.bytes(field.name.as_bytes())
        };
        named.word(match field.checksum {
            Some(declared) => hash!(checksum(declared), field.layout.fingerprint).0,
            None => field.layout.fingerprint,
        })
    }

    const fn fields(mut self, fields: &[Field]) -> Self {
        let (count, mut place) = (fields.len(), 0);
        self = self.word(count as u64);
        while place < count {
            (self, place) = (self.field(&fields[place], place), place + 1);
        }
        self
    }
}

/// Of any shape but a record, whose parts a constant cannot reach from there.
pub(super) const fn of(shape: &Shape) -> u64 {
    let hash = match shape {
        Shape::Leaf(value) => leaf(value),
        Shape::Array { element, len } => hash!(START, 6, *len, element.fingerprint),
        Shape::Option(inner) => hash!(START, 7, inner.fingerprint),
        Shape::When(Governed { rule, inner }) => {
            hash!(governor(hash!(START, 16), rule), inner.fingerprint)
        }
        Shape::Sized(Governed { rule, inner }) => {
            hash!(governor(hash!(START, 17), rule), inner.fingerprint)
        }
        Shape::List(List { element, max_len, ending, contents }) => {
            let (width, reversed) = if let Ending::Count(count) = ending {
                (count.width, count.reversed)
            } else {
                (0, false)
            };
            let list = hash!(
                START,
                8,
                matches!(contents, Contents::Text),
                *max_len,
                width,
                reversed,
                element.fingerprint
            );
            let list = match ending {
                Ending::Count(_) | Ending::Input => list,
                Ending::Given(rule) => hash!(governor(hash!(START, 18), rule), list.0),
                Ending::Zero => hash!(START, 19, list.0),
                Ending::Padded { lenient } => hash!(START, 20, *lenient, list.0),
            };
            match contents {
                Contents::Items | Contents::Text => list,
                Contents::Set => hash!(START, 13, list.0),
                Contents::Map => hash!(START, 14, list.0),
            }
        }
        Shape::Reserved(Reserved { before: 0, after: 0, inner, .. }) => Hash(inner.fingerprint),
        Shape::Reserved(Reserved { before, inner, after, lenient }) => {
            hash!(START, 9, *before, *after, *lenient, inner.fingerprint)
        }
        Shape::Record { .. } | Shape::Flawed(_) => START,
    };
    hash.0
}

const fn checksum(checksum: &Checksum) -> Hash {
    let method = match checksum.method {
        Method::Internet => hash!(START, 21, 0),
        Method::Crc(crc) => {
            hash!(START, 21, crc.width, crc.poly, crc.init, crc.refin, crc.refout, crc.xorout)
        }
    };
    match checksum.over {
        Some(over) => hash!(method.bytes(checksum.salt), 1, over.first, over.end),
        None => hash!(method.bytes(checksum.salt), 0),
    }
}

const fn governor(hash: Hash, rule: &Rule) -> Hash {
    let (mut hash, mut step) = (hash!(hash, rule.depth), 0);
    while step < rule.depth {
        (hash, step) = (hash!(hash, rule.places[step]), step + 1);
    }
    match (rule.formula, rule.formula.comparison()) {
        (Formula::Linear(times, plus), _) => hash.wide(times).wide(plus),
        (_, Some((Comparison { less, equal, greater }, constant))) => {
            hash!(hash, less, equal, greater).wide(constant)
        }
        (_, None) => hash,
    }
}

const fn leaf(leaf: &Leaf) -> Hash {
    match leaf {
        Leaf::Integer(number) => integer(number),
        Leaf::Float(Float { precision, range, non_finite, reversed, .. }) => {
            let (low, high) = match *range {
                Some(ends) => ends,
                None => (f64::NEG_INFINITY, f64::INFINITY),
            };
            hash!(START, 2, precision.code(), *reversed, *non_finite, low.to_bits(), high.to_bits())
        }
        Leaf::Quantized(Quantized { precision, grid, index, unit, .. }) => {
            hash!(
                START,
                3,
                precision.code(),
                grid.mul.to_bits(),
                grid.div.to_bits(),
                unit.is_some(),
                integer(index).0
            )
        }
        Leaf::Quaternion(quaternion) => hash!(START, 4, quaternion.width),
        Leaf::UnitVector(vector) => hash!(START, 15, vector.width),
        Leaf::Address { octets } => hash!(START, 5, *octets),
        Leaf::Codec { name, extent } => hash!(
            hash!(START, 10).bytes(name.as_bytes()),
            extent.min,
            extent.max,
            extent.is_whole_bytes()
        ),
    }
}

const fn integer(integer: &Integer) -> Hash {
    let Integer { width, signed, varint, reversed, base, low, high, .. } = *integer;
    let (meaning, known, lenient) = match integer.meaning {
        Meaning::Number => (0, 0, false),
        Meaning::NonZero => (1, 0, false),
        Meaning::Bool => (2, 0, false),
        Meaning::Char => (3, 0, false),
        Meaning::Flags { known, lenient } => {
            let sent = if width == 128 { -1 } else { limits(width, false).1 };
            (4, known as i128 & sent, lenient && known as i128 & sent != sent)
        }
    };
    hash!(START, 1, meaning, width, signed, varint, reversed, lenient)
        .wide(base)
        .wide(low)
        .wide(high)
        .wide(known)
}

pub(super) const fn of_record(record: &Record) -> u64 {
    let padding_bytes = match record.padding_unit() {
        Some(unit) if record.may_pad(record.unpadded_extent(None)) => unit / 8,
        _ => 0,
    };
    let flags = matches!(record.kind, Kind::Flags);
    let lenient =
        record.ignore_reserved && (padding_bytes != 0 || flags && record.reserved_mask() != 0);
    let head = hash!(hash!(START, 11).bytes(record.magic), padding_bytes, lenient);
    // Variants and flags are summed, so that the order of their declarations does not count.
    let (mut sum, mut index) = (0u64, 0);
    let hash = match record.kind {
        Kind::Tuple | Kind::Struct => hash!(head, 0).fields(record.fields),
        Kind::Flags => {
            while index < record.fields.len() {
                let field = &record.fields[index];
                sum = sum.wrapping_add(hash!(hash!(START, field.bit).field(field, index), 0).0);
                index += 1;
            }
            hash!(head, 1, record.word_width(), record.is_word_reversed(), sum)
        }
        Kind::Enum => {
            while index < record.variants.len() {
                let variant = &record.variants[index];
                let member = hash!(START, variant.tag).bytes(variant.name.as_bytes());
                sum = sum.wrapping_add(hash!(member.fields(record.fields_of(variant)), 0).0);
                index += 1;
            }
            let other = if let Some(other) = record.other { other.name } else { "" };
            let listed = hash!(head, 2, record.word_width(), record.is_word_reversed(), sum)
                .bytes(other.as_bytes());
            if let Some(body) = record.other_body() {
                listed.fields(record.fields_of(body))
            } else {
                listed
            }
        }
    };
    match record.extension() {
        Some(extension) => {
            hash!(START, 12, extension.max_bits, extension.reversed, extension.whole_bytes, hash.0)
                .0
        }
        None if record.lsb_first => hash!(START, 22, hash.0).0,
        None => hash.0,
    }
}

/// Where `key` stands in a record that has one somewhere inside.
pub(super) const fn of_keys(record: &Record) -> u64 {
    let (mut sum, mut index, mut variants) = (0u64, 0, record.variants);
    while index < record.fields.len() {
        while let [variant, later @ ..] = variants
            && variant.end <= index
        {
            variants = later;
        }
        let field = &record.fields[index];
        let (group, place) = match (record.kind, variants) {
            (Kind::Flags, _) => (field.bit, 0),
            (_, [variant, ..]) => (variant.tag, index - variant.first),
            (_, []) => (0, index),
        };
        if field.key || field.layout.keys != 0 {
            sum = sum.wrapping_add(hash!(START, group, place, field.key, field.layout.keys).0);
        }
        index += 1;
    }
    sum
}

impl Layout {
    /// What both ends of a delta stream must agree on.
    pub(crate) const fn stream_fingerprint(&self) -> u32 {
        match self.stream_id {
            Some(id) => id,
            None => hash!(START, self.fingerprint, self.keys).0 as u32,
        }
    }
}
