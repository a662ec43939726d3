//! What the walk tells its visitor.

use super::cursor::Raw;
use super::name::Name;
use crate::bits::Stop;
use crate::layout::{Integer, Layout, Precision, Quantized};
use crate::rule::Rule;

/// Receives each stretch of a packet in turn.
pub(crate) trait Visitor {
    /// The visitor's own reason to give up.
    type Error;

    /// What the visitor needs back when a node ends.
    type Mark: Default;

    /// Whether to refuse a wrong checksum, and a repeated key, which takes the heap and a visit to every element.
    const DOUBTS_INPUT: bool = false;

    fn visit(&mut self, piece: Piece<'_>) -> Result<(), Self::Error>;

    /// Comes before each node.
    fn enter(
        &mut self,
        _: &'static Layout,
        _: Slot,
        _at: u64,
    ) -> Result<Step<Self::Mark>, Self::Error> {
        Ok(Step::Into(Self::Mark::default()))
    }

    /// Comes after each node that was not stepped over.
    fn leave(&mut self, _: Self::Mark, _end: u64) {}

    /// Which of the next elements, `most` at most, to step over unseen.
    fn pass(&mut self, _element: &'static Layout, _at: u64, _most: usize) -> Passed {
        Passed::default()
    }
}

/// What the walk is to do with a node.
pub(crate) enum Step<Mark> {
    Into(Mark),
    /// The visitor knows that the node has so many bits.
    Over(u64),
}

/// A run of elements that is stepped over.
#[derive(Default)]
pub(crate) struct Passed {
    pub(crate) elements: usize,
    pub(crate) bits: u64,
}

/// Where a node stands in its container.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    /// The root, or all that its container holds.
    Only,
    /// Counted across variants.
    Field(usize),
    Element(usize),
}

/// Bits that are read together. The fields of a flag word follow the word, and lie inside it.
pub(crate) struct Piece<'a> {
    pub(crate) name: &'a Name<'a>,
    pub(crate) at: u64,
    pub(crate) raw: Raw,
    pub(crate) found: Found<'a>,
}

pub(crate) enum Found<'a> {
    Value(Value),
    /// Bytes that may not be UTF-8; if they are not, the walk ends after them.
    Text(&'a mut dyn ExactSizeIterator<Item = u8>),
    Magic(&'static [u8]),
    Tag {
        tag: i128,
        variant: &'static str,
    },
    FlagWord(u64),
    Presence(bool),
    Count(usize),
    /// The bits of an extensible record's fields.
    Length(u64),
    /// A value whose `when` does not hold.
    Absent(&'static Rule),
    /// Fields that only a later version knows.
    Skipped,
    /// A field that the length ends before.
    Defaulted,
    Zeros {
        lenient: bool,
    },
    /// The walk ends here.
    Unreadable,
}

/// What a leaf holds.
#[derive(Clone, Copy)]
pub(crate) enum Value {
    /// A `u128` comes as its bits, so it may look negative.
    Integer(&'static Integer, i128),
    Float(Precision, f64),
    Index(&'static Quantized, i64),
    #[cfg(any(feature = "std", feature = "libm"))]
    Rotation([f32; 4]),
    #[cfg(any(feature = "std", feature = "libm"))]
    Direction([f32; 3]),
    Address(core::net::IpAddr),
    /// The name of a codec, which alone knows.
    Codec(&'static str),
}

/// Why a walk ends early.
pub(crate) enum Halt<E> {
    /// The bits are refused, for the reason in the report.
    Fault,
    /// A codec of this name, whose length varies.
    Codec(&'static str),
    Visitor(E),
}

impl<E> From<Stop> for Halt<E> {
    fn from(Stop: Stop) -> Self {
        Self::Fault
    }
}
