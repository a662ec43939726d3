//! How many bits a schema's values take, worked out from its shapes alone.

use alloc::vec::Vec;

use super::leaf::{Ending, Integer, Leaf, Length};
use super::types::{Field, Node, Part, Schema, Shape, Type};

/// A set of lengths in bits, or a little more than it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lengths {
    pub(crate) min: u64,
    pub(crate) max: u64,
    /// Bit n is set if a length may be n more than whole bytes.
    residues: u8,
}

impl Lengths {
    pub(crate) fn exactly(bits: u64) -> Self {
        Self { min: bits, max: bits, residues: 1 << (bits % 8) }
    }

    fn between(min: u64, max: u64, whole_bytes: bool) -> Self {
        if min == max {
            Self::exactly(min)
        } else {
            Self { min, max, residues: if whole_bytes { 1 } else { u8::MAX } }
        }
    }

    pub(crate) fn fixed(self) -> Option<u64> {
        (self.min == self.max).then_some(self.min)
    }

    pub(crate) fn is_whole_bytes(self) -> bool {
        self.residues == 1
    }

    pub(crate) fn then(self, next: Self) -> Self {
        let shifts = (0..8).filter(|shift| next.residues >> shift & 1 == 1);
        Self {
            min: self.min.saturating_add(next.min),
            max: self.max.saturating_add(next.max),
            residues: shifts.fold(0, |all, shift| all | self.residues.rotate_left(shift)),
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            residues: self.residues | other.residues,
        }
    }

    fn times(self, count: u64) -> Self {
        // The residues of a sum repeat after eight terms, once they have spread.
        let terms = if count < 16 { count } else { 8 + count % 8 };
        let residues = (0..terms).fold(Self::exactly(0), |sum, _| sum.then(self)).residues;
        Self { min: self.min.saturating_mul(count), max: self.max.saturating_mul(count), residues }
    }

    /// Whether each is surely a multiple of `unit` bits, which is whole bytes.
    pub(crate) fn is_multiple_of(self, unit: u64) -> bool {
        if unit == 8 {
            self.is_whole_bytes()
        } else {
            self.fixed().is_some_and(|bits| bits % unit == 0)
        }
    }

    fn padded(self, unit: u64) -> Self {
        let up = |bits: u64| bits.div_ceil(unit).saturating_mul(unit);
        Self::between(up(self.min), up(self.max), true)
    }
}

/// Measures the nodes of one schema.
pub(crate) struct Ruler {
    /// An extensible type counts with every length that it reads, not only those that it writes.
    reading: bool,
    types: Vec<Lengths>,
}

impl Ruler {
    pub(crate) fn of_writing(schema: &Schema) -> Self {
        Self::new(schema, false)
    }

    pub(crate) fn of_reading(schema: &Schema) -> Self {
        Self::new(schema, true)
    }

    fn new(schema: &Schema, reading: bool) -> Self {
        let mut ruler = Self { reading, types: Vec::new() };
        for ty in &schema.types {
            let lengths = ruler.unpadded(ty);
            ruler
                .types
                .push(ty.padding().map_or(lengths, |padding| lengths.padded(padding.unit())));
        }
        ruler
    }

    pub(crate) fn unpadded(&self, ty: &Type) -> Lengths {
        let body = |fields: &[Field]| match ty.extensible {
            None => self.fields(fields),
            Some(extension) => {
                Lengths::exactly(extension.length.width.into()).then(if self.reading {
                    Lengths::between(0, extension.max_bits, extension.whole_bytes)
                } else {
                    self.fields(fields)
                })
            }
        };
        let each = ty.parts.iter().map(|part| match part {
            Part::Magic(magic) => Lengths::exactly(8 * magic.len() as u64),
            Part::Fields(fields) => body(fields),
            Part::Flags(flags) => Lengths::exactly(flags.word.width.into()),
            Part::Enum(choice) => {
                let any = choice.bodies().map(|(_, fields)| body(fields)).reduce(Lengths::or);
                Lengths::exactly(choice.tag.width.into()).then(any.unwrap_or(Lengths::exactly(0)))
            }
            Part::Padding(_) => Lengths::exactly(0),
        });
        each.fold(Lengths::exactly(0), Lengths::then)
    }

    pub(crate) fn fields(&self, fields: &[Field]) -> Lengths {
        fields.iter().map(|field| self.node(&field.node)).fold(Lengths::exactly(0), Lengths::then)
    }

    pub(crate) fn node(&self, node: &Node) -> Lengths {
        match &node.shape {
            Shape::Leaf(value) => leaf(value),
            Shape::Named(to) => self.types[to.index],
            Shape::Tuple(fields) => self.fields(fields),
            Shape::Array { element, len } => self.node(element).times(*len),
            Shape::List { element, length, .. } => list(length, self.node(element)),
            Shape::Option(inner) => {
                Lengths::exactly(1).then(self.node(inner).or(Lengths::exactly(0)))
            }
            Shape::When { inner, .. } => self.node(inner).or(Lengths::exactly(0)),
            Shape::Sized { inner, .. } => self.node(inner),
            Shape::Reserved { before, inner, after, .. } => {
                Lengths::exactly(*before).then(self.node(inner)).then(Lengths::exactly(*after))
            }
        }
    }
}

fn list(length: &Length, element: Lengths) -> Lengths {
    let elements = element.or(Lengths::exactly(0)).times(length.max);
    match length.ends {
        Ending::Count(count) => Lengths::exactly(count.width.into()).then(elements),
        Ending::Input | Ending::Given(_) => elements,
        Ending::Zero => elements.then(Lengths::exactly(8)),
        Ending::Padded { .. } => element.times(length.max),
    }
}

fn leaf(leaf: &Leaf) -> Lengths {
    match leaf {
        Leaf::Integer(number) => integer(number),
        Leaf::Float(number) => Lengths::exactly(number.precision.width().into()),
        Leaf::Quantized(number) => integer(&number.index),
        Leaf::Quaternion { width } => Lengths::exactly(2 + 3 * u64::from(*width)),
        Leaf::UnitVector { width } => Lengths::exactly(2 * u64::from(*width)),
        Leaf::Address { octets } => Lengths::exactly(8 * u64::from(*octets)),
        Leaf::Text(length) => list(length, Lengths::exactly(8)),
        Leaf::Codec { bits, .. } => Lengths::between(bits.min, bits.max, false),
    }
}

fn integer(number: &Integer) -> Lengths {
    if !number.varint {
        return Lengths::exactly(number.width.into());
    }
    let magnitude = if number.signed {
        number.high.max(!number.low).unsigned_abs() << 1 | 1
    } else {
        number.high.unsigned_abs()
    };
    Lengths::between(8, 8 * u64::from((magnitude | 1).ilog2() / 7 + 1), true)
}
