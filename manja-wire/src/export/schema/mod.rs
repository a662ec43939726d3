//! The wire as plain owned data, complete enough to decode from. Every export reads only this,
//! and only `build` knows the layouts that it is made from.
//!
//! The serde attributes here are the frozen format of `docs/schema.md`.

mod build;
mod checksum;
mod differences;
mod instances;
mod json;
mod leaf;
mod lengths;
mod rule;
mod siblings;
mod spelling;
mod types;
mod verify;

pub(super) use build::{Purpose, build};
pub(super) use checksum::{Algorithm, Checksum, Crc};
pub(super) use json::{from_json, to_json};
pub(super) use leaf::{
    Ending, Extent, Float, Integer, Leaf, Length, Meaning, Precision, Quantized, Word,
};
pub(super) use lengths::{Lengths, Ruler};
pub(super) use rule::{Amount, Condition, GovernorPath, Operator};
pub(super) use types::{
    Body, Contents, Enum, Extension, Field, Flag, FlagWord, Node, Other, Padding, Part, Schema,
    Shape, Stream, Type, Variant,
};
