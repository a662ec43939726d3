//! The description of the wire that sizes, checks, error paths and the layout tools all share.

mod checksum;
mod containers;
mod declare;
mod extension;
mod extent;
mod fingerprint;
pub(crate) mod flaw;
mod float;
mod governed;
mod grid;
pub(crate) mod integer;
mod leaf;
mod list;
mod lsb_first;
mod node;
mod padding;
mod precision;
mod quaternion;
mod record;
mod tree;
mod unit_vector;

pub use checksum::Checksum;
pub(crate) use extension::Extension;
pub(crate) use extent::{Extent, bytes};
pub(crate) use flaw::{Arg, Flaw, allow_only, flaw, sound};
pub(crate) use float::{Float, Quantized};
pub use governed::{Approach, Arrival};
pub(crate) use integer::{Integer, Meaning, Native};
pub(crate) use leaf::Leaf;
pub(crate) use lsb_first::LsbRole;
pub(crate) use precision::Precision;
pub(crate) use quaternion::Quaternion;
pub(crate) use record::Part;
#[cfg(any(feature = "alloc", feature = "arrayvec", feature = "heapless-0_9"))]
pub(crate) use tree::Contents;
pub(crate) use tree::{Ending, Governed, Kind, List, Shape};
pub use tree::{Field, Layout, Other, Record, Variant};
pub(crate) use unit_vector::UnitVector;
