//! The description of the wire that sizes, checks, error paths and the layout tools all share.

mod extent;
mod fingerprint;
mod flaw;
pub(crate) mod float;
mod grid;
pub(crate) mod integer;
mod list;
mod quaternion;
mod record;

pub(crate) use extent::{Extent, bytes};
pub(crate) use flaw::{Arg, Flaw, allow_only, flaw, sound};
pub(crate) use float::{Float, Precision, Quantized};
pub(crate) use integer::{Integer, Meaning, Native};
pub(crate) use list::List;
pub(crate) use quaternion::Quaternion;
pub(crate) use record::Kind;
pub use record::{Field, Other, Record, Variant};

pub(crate) use crate::spec::Unit;
use crate::spec::{IGNORE_RESERVED, Spec};

/// How a type lies on the wire: the value of [`WireFormat::LAYOUT`](crate::WireFormat::LAYOUT).
///
/// It displays as a table, and [`diagram`](Self::diagram) draws it.
///
/// ```
/// use manja_wire::WireFormat;
///
/// #[derive(WireFormat)]
/// struct Height(#[wire(step = 0.5, bits = 8)] f32);
///
/// assert!(Height::LAYOUT.to_string().contains("f32 0.0..=127.5, step 0.5, worst error 0.25"));
/// ```
#[derive(Debug)]
pub struct Layout {
    pub(crate) shape: Shape,
    // The rest follows from the shape. It is cached because a shared node would otherwise be
    // visited once for every path to it.
    pub(crate) extent: Extent,
    pub(crate) fingerprint: u64,
    /// Roughly how many leaves this puts into the function that it is inlined in.
    weight: u32,
    /// `validate`, `skip`, `via` or `with` occurs somewhere inside.
    pub(crate) runs_user_code: bool,
    /// `with` occurs somewhere inside.
    pub(crate) has_codec: bool,
    /// A mistake inside is reported elsewhere, so sizes here would only mislead.
    pub(crate) poisoned: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    Integer(Integer),
    Float(Float),
    Quantized(Quantized),
    Quaternion(Quaternion),
    Address { octets: u32 },
    Array { element: &'static Layout, len: usize },
    Option(&'static Layout),
    List(List),
    Reserved(Reserved),
    Record(&'static Record),
    Codec { name: &'static str, extent: Extent },
    Flawed(Flaw),
}

/// A value between runs of zero bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reserved {
    pub(crate) before: u64,
    pub(crate) inner: &'static Layout,
    pub(crate) after: u64,
    pub(crate) lenient: bool,
}

/// Heavier nodes are reached through a call, or build time would grow with every level of nesting.
const INLINE_WEIGHT: u32 = 40;

impl Layout {
    /// The layout of a derived type.
    #[doc(hidden)]
    pub const fn of(record: &'static Record) -> Self {
        Self::new(Shape::Record(record))
    }

    pub(crate) const fn new(shape: Shape) -> Self {
        let extent = match &shape {
            Shape::Integer(integer) => integer.extent(),
            Shape::Float(float) => Extent::exactly(float.precision.width() as u64),
            Shape::Quantized(quantized) => quantized.index.extent(),
            Shape::Quaternion(quaternion) => Extent::exactly(quaternion.bits() as u64),
            Shape::Address { octets } => Extent::exactly(*octets as u64 * 8),
            Shape::Array { element, len } => element.extent.times(*len as u64),
            Shape::Option(inner) => Extent::exactly(1).then(inner.extent.up_to(1)),
            Shape::List(list) => list.extent(),
            Shape::Reserved(reserved) => Extent::exactly(reserved.before)
                .then(reserved.inner.extent)
                .then(Extent::exactly(reserved.after)),
            Shape::Record(record) => record.padded(record.unpadded_extent()),
            Shape::Codec { extent, .. } => *extent,
            Shape::Flawed(_) => Extent::EMPTY,
        };
        let mut layout = Self {
            shape,
            extent,
            fingerprint: fingerprint::of(&shape),
            weight: 1,
            runs_user_code: false,
            has_codec: false,
            poisoned: false,
        };
        match shape {
            Shape::Array { element, .. } | Shape::List(List { element, .. }) => {
                layout.absorb(element, 3)
            }
            Shape::Option(inner) | Shape::Reserved(Reserved { inner, .. }) => {
                layout.absorb(inner, 1)
            }
            Shape::Record(record) => {
                layout.runs_user_code = record.runs_user_code;
                layout.poisoned = record.broken || !record.has_sound_width();
                layout.weight += record.variants.len() as u32;
                let mut fields = record.fields;
                while let [field, rest @ ..] = fields {
                    layout.absorb(field.layout, 1);
                    fields = rest;
                }
            }
            Shape::Codec { .. } => (layout.runs_user_code, layout.has_codec) = (true, true),
            Shape::Flawed(_) => layout.poisoned = true,
            _ => {}
        }
        layout
    }

    /// Takes on the traits of a part whose code appears `copies` times.
    const fn absorb(&mut self, part: &Self, copies: u32) {
        self.weight += copies * if part.weight > INLINE_WEIGHT { 1 } else { part.weight };
        self.runs_user_code |= part.runs_user_code;
        self.has_codec |= part.has_codec;
        self.poisoned |= part.poisoned;
    }

    /// Not `Clone`, which would be a public promise.
    pub(crate) const fn copy(&self) -> Self {
        Self { ..*self }
    }

    pub(crate) const fn planned(plan: Result<Shape, Flaw>) -> Self {
        Self::new(match plan {
            Ok(shape) => shape,
            Err(flaw) => Shape::Flawed(flaw),
        })
    }

    /// Containers hand a flaw outward, up to the field whose attributes or type caused it.
    pub(crate) const fn soundness(&self) -> Result<(), Flaw> {
        match self.shape {
            Shape::Flawed(flaw) => Err(flaw),
            _ => Ok(()),
        }
    }

    /// What an array, list, `Option` or run of reserved bits holds.
    #[cfg(feature = "export")]
    pub(crate) const fn inner(&self) -> Option<&'static Self> {
        match self.shape {
            Shape::Array { element, .. } | Shape::List(List { element, .. }) => Some(element),
            Shape::Option(inner) | Shape::Reserved(Reserved { inner, .. }) => Some(inner),
            _ => None,
        }
    }

    pub(crate) const fn is_heavy(&self) -> bool {
        self.weight > INLINE_WEIGHT
    }

    /// The length in bits, if it is fixed and no codec could stray from it or look past it.
    pub(crate) const fn rigid_bits(&self) -> Option<u64> {
        if self.extent.is_fixed() && !self.extent.open && !self.has_codec {
            Some(self.extent.max)
        } else {
            None
        }
    }

    /// Whether this is made of parts that gain from being moved together.
    pub(crate) const fn is_compound(&self) -> bool {
        matches!(self.shape, Shape::Array { .. } | Shape::Record(_) | Shape::Reserved(_))
    }

    /// What to call the type at the root of a path.
    pub(crate) const fn name(&self) -> &'static str {
        match &self.shape {
            Shape::Integer(integer) => integer.native.name,
            Shape::Float(Float { precision, .. })
            | Shape::Quantized(Quantized { precision, .. }) => precision.name(),
            Shape::Address { octets: 4 } => "Ipv4Addr",
            Shape::Address { .. } => "Ipv6Addr",
            Shape::Array { .. } => "array",
            Shape::Option(_) => "Option",
            Shape::List(List { text: true, .. }) => "text",
            Shape::List(_) => "list",
            Shape::Record(record) => record.name,
            Shape::Quaternion(_) | Shape::Reserved(_) | Shape::Codec { .. } | Shape::Flawed(_) => {
                "value"
            }
        }
    }
}

impl Shape {
    pub(crate) const fn array(element: &'static Layout, len: usize) -> Result<Self, Flaw> {
        sound!(element.soundness());
        if element.extent.open && len > 1 {
            flaw!(
                "the array's {} elements each end in an `until_end` list, and nothing may follow one; remove that `until_end` to send a count",
                Int(len as i128)
            );
        }
        Ok(Self::Array { element, len })
    }

    pub(crate) const fn option(inner: &'static Layout) -> Result<Self, Flaw> {
        sound!(inner.soundness());
        Ok(Self::Option(inner))
    }

    pub(crate) const fn reserved(inner: &'static Layout, spec: &Spec) -> Result<Self, Flaw> {
        const MOST: i128 = u32::MAX as i128;
        sound!(inner.soundness());
        let (before, after) = (spec.reserved_before, spec.reserved_after);
        match (before, after) {
            (0..=MOST, 0..=MOST) => {}
            (0..=MOST, _) => flaw!(
                "`reserved_after = {}` is no number of bits; write 0 to {}",
                Int(after),
                Int(MOST)
            ),
            _ => flaw!(
                "`reserved_before = {}` is no number of bits; write 0 to {}",
                Int(before),
                Int(MOST)
            ),
        }
        if inner.extent.open && after > 0 {
            flaw!(
                "nothing may follow an `until_end` list, but `reserved_after = {}` does; write `reserved_before` instead",
                Int(after)
            );
        }
        Ok(Self::Reserved(Reserved {
            before: before as u64,
            inner,
            after: after as u64,
            lenient: spec.has(IGNORE_RESERVED),
        }))
    }

    pub(crate) const fn tuple(record: &'static Record, spec: &Spec) -> Result<Self, Flaw> {
        let order = if record.fields.is_empty() { 0 } else { crate::spec::LITTLE_ENDIAN };
        if spec.beyond(order) != 0 && order != 0 {
            flaw!(
                "`{}` does not reach into a tuple; use an array, or a derived struct whose fields have their own attributes",
                Text(crate::spec::describe(spec.beyond(order)).0),
            );
        }
        sound!(allow_only(spec, order, "a type that sends nothing"));
        let (mut rest, mut open) = (record.fields, false);
        while let [member, later @ ..] = rest {
            sound!(member.layout.soundness());
            if open && member.layout.extent.max > 0 {
                flaw!(
                    "nothing may follow an `until_end` list, but member {} of the tuple does; move the list last",
                    Text(member.name)
                );
            }
            open |= member.layout.extent.open;
            rest = later;
        }
        Ok(Self::Record(record))
    }
}
