//! Makes a node from its shape, and sums up its parts.

use super::extent::Extent;
use super::fingerprint;
use super::flaw::Flaw;
use super::leaf::Leaf;
use super::lsb_first::LsbFirst;
use super::tree::{Ending, Governed, Layout, Record, Shape};
use crate::rule::{self, Rule};

/// Heavier nodes are reached through a call, or build time would grow with every level of nesting.
const INLINE_WEIGHT: u32 = 40;

impl Layout {
    /// The layout of `record`, which `get` must return.
    pub(crate) const fn of(record: &Record, get: fn() -> &'static Record) -> Self {
        let shape = Shape::Record { name: record.name, get };
        let mut layout = Self::alone(shape, record.extent(None), fingerprint::of_record(record));
        layout.runs_user_code = record.runs_user_code;
        layout.skips = record.skips;
        layout.poisoned = record.broken || !record.has_sound_width() || !record.has_sound_padding();
        layout.weight += record.variants.len() as u32;
        let mut fields = record.fields;
        while let [field, rest @ ..] = fields {
            (layout, fields) = (layout.holding(field.layout, 1), rest);
            layout.keyed |= field.key;
            layout.fills_in |= field.computed || field.checksum.is_some();
        }
        layout.lsb_first = LsbFirst::of_record(record, layout.extent);
        layout.rules = [None; 3];
        if layout.keyed || layout.keys != 0 {
            layout.keys = fingerprint::of_keys(record);
        }
        if let Some(id) = record.stream_id {
            // `check` refuses a number that this would cut.
            layout.stream_id = Some(id as u32);
        }
        layout.extensible |= record.extensible.is_some();
        layout.written_bits =
            if layout.extensible { record.written_bits() } else { layout.rigid_bits() };
        layout
    }

    /// The same, or else the flaw that `verdict` holds.
    pub(crate) const fn checked(
        record: &Record,
        get: fn() -> &'static Record,
        verdict: Result<(), Flaw>,
    ) -> Self {
        match verdict {
            Ok(()) => Self::of(record, get),
            Err(flaw) => Self::planned(Err(flaw)),
        }
    }

    pub(crate) const fn leaf(plan: Result<Leaf, Flaw>) -> Self {
        Self::planned(match plan {
            Ok(leaf) => Ok(Shape::Leaf(leaf)),
            Err(flaw) => Err(flaw),
        })
    }

    /// The node of anything but a record.
    pub(crate) const fn planned(plan: Result<Shape, Flaw>) -> Self {
        let shape = match plan {
            Ok(shape) => shape,
            Err(flaw) => Shape::Flawed(flaw),
        };
        let mut layout = Self::summed(shape, fingerprint::of(&shape));
        layout.lsb_first = LsbFirst::of(&shape, layout.extent);
        layout.written_bits =
            if layout.extensible { written_bits(&shape) } else { layout.rigid_bits() };
        layout
    }

    const fn summed(shape: Shape, hash: u64) -> Self {
        match shape {
            Shape::Leaf(leaf) => {
                let codec = matches!(leaf, Leaf::Codec { .. });
                Self {
                    runs_user_code: codec,
                    has_codec: codec,
                    rounds: leaf.rounds(),
                    has_varying_codec: codec && !leaf.extent().is_fixed(),
                    ..Self::alone(shape, leaf.extent(), hash)
                }
            }
            Shape::Array { element, len } => {
                Self::alone(shape, element.extent.times(len as u64), hash).holding(element, 3)
            }
            Shape::List(list) => {
                let layout = Self::alone(shape, list.extent(), hash).holding(list.element, 3);
                if let Ending::Given(rule) = list.ending {
                    layout.ruled(rule::COUNT, rule)
                } else {
                    layout
                }
            }
            Shape::When(Governed { rule, inner }) => {
                Self::alone(shape, inner.extent.up_to(1), hash)
                    .holding(inner, 1)
                    .ruled(rule::WHEN, rule)
            }
            Shape::Sized(Governed { rule, inner }) => {
                Self::alone(shape, inner.extent.with_open(false), hash)
                    .holding(inner, 1)
                    .ruled(rule::BYTE_LEN, rule)
            }
            Shape::Option(inner) => {
                let extent = Extent::exactly(1).then(inner.extent.up_to(1));
                Self::alone(shape, extent, hash).holding(inner, 1)
            }
            Shape::Reserved(zeros) => {
                let extent = Extent::exactly(zeros.before)
                    .then(zeros.inner.extent)
                    .then(Extent::exactly(zeros.after));
                Self::alone(shape, extent, hash).holding(zeros.inner, 1)
            }
            Shape::Flawed(_) => Self { poisoned: true, ..Self::alone(shape, Extent::EMPTY, hash) },
            Shape::Record { .. } => panic!("a record's node is made by `Layout::of`"),
        }
    }

    const fn alone(shape: Shape, extent: Extent, fingerprint: u64) -> Self {
        Self {
            shape,
            extent,
            fingerprint,
            weight: 1,
            runs_user_code: false,
            has_codec: false,
            has_varying_codec: false,
            keys: 0,
            stream_id: None,
            keyed: false,
            skips: false,
            rounds: false,
            fills_in: false,
            lsb_first: LsbFirst::UNFIT,
            extensible: false,
            written_bits: None,
            rules: [None; 3],
            converts: false,
            poisoned: false,
        }
    }

    /// Takes on the traits of a part whose code appears `copies` times.
    const fn holding(mut self, part: &Self, copies: u32) -> Self {
        self.weight += copies * if part.is_heavy() { 1 } else { part.weight };
        self.runs_user_code |= part.runs_user_code;
        self.has_codec |= part.has_codec;
        self.has_varying_codec |= part.has_varying_codec;
        self.extensible |= part.extensible;
        self.skips |= part.skips;
        self.rounds |= part.rounds;
        self.fills_in |= part.fills_in;
        self.keys |= part.keys;
        self.keyed |= part.keyed && !matches!(self.shape, Shape::Array { .. } | Shape::List(_));
        self.poisoned |= part.poisoned;
        self.rules = part.rules;
        self
    }

    const fn ruled(mut self, kind: usize, rule: &'static Rule) -> Self {
        self.rules[kind] = Some(rule);
        self
    }

    /// Whether it needs the numbers of earlier fields.
    #[inline]
    pub(crate) const fn is_governed(&self) -> bool {
        !matches!(self.rules, [None, None, None])
    }

    /// Not `Clone`, which would be a public promise.
    pub(crate) const fn copy(&self) -> Self {
        Self { ..*self }
    }

    /// This node as the element of a set.
    pub(crate) const fn as_key(&self) -> Self {
        Self { keyed: true, ..*self }
    }

    /// Containers hand a flaw outward, up to the field whose attributes or type caused it.
    pub(crate) const fn soundness(&self) -> Result<(), Flaw> {
        if let Shape::Flawed(flaw) = self.shape { Err(flaw) } else { Ok(()) }
    }

    pub(crate) const fn is_heavy(&self) -> bool {
        self.weight > INLINE_WEIGHT
    }

    /// The length in bits, if it is fixed and no codec could stray from it or look past it.
    pub(crate) const fn rigid_bits(&self) -> Option<u64> {
        if self.has_codec { None } else { self.fixed_bits() }
    }

    /// The length in bits, if every value has the same.
    #[inline]
    pub(crate) const fn fixed_bits(&self) -> Option<u64> {
        if self.extent.is_fixed() && !self.extent.open { Some(self.extent.max) } else { None }
    }

    /// The length in bits of all that this version packs, if that is always the same.
    #[inline]
    pub(crate) const fn packed_bits(&self) -> Option<u64> {
        if self.written_bits.is_some() { self.written_bits } else { self.fixed_bits() }
    }

    /// Whether this is made of parts that gain from being moved together.
    pub(crate) const fn is_compound(&self) -> bool {
        match self.shape {
            Shape::Array { .. } | Shape::Record { .. } | Shape::Reserved(_) => true,
            Shape::Leaf(_)
            | Shape::Option(_)
            | Shape::List(_)
            | Shape::When(_)
            | Shape::Sized(_)
            | Shape::Flawed(_) => false,
        }
    }

    /// What to call the type at the root of a path.
    pub(crate) const fn name(&self) -> &'static str {
        match &self.shape {
            Shape::Leaf(leaf) => leaf.name(),
            Shape::Array { .. } => "array",
            Shape::Option(_) => "Option",
            Shape::List(list) => list.contents.name(),
            Shape::Record { name, .. } => name,
            Shape::Reserved(_) | Shape::When(_) | Shape::Sized(_) | Shape::Flawed(_) => "value",
        }
    }
}

/// For a container of something extensible.
const fn written_bits(shape: &Shape) -> Option<u64> {
    let (inner, count, around) = match shape {
        Shape::Array { element, len } => (element, *len as u64, 0),
        Shape::Reserved(zeros) => (&zeros.inner, 1, zeros.before + zeros.after),
        Shape::Sized(sized) => (&sized.inner, 1, 0),
        Shape::Leaf(_)
        | Shape::When(_)
        | Shape::Option(_)
        | Shape::List(_)
        | Shape::Record { .. }
        | Shape::Flawed(_) => return None,
    };
    let Some(bits) = inner.written_bits else { return None };
    Some(bits.saturating_mul(count).saturating_add(around))
}
