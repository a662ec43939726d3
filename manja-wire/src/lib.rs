//! Turns game structs into exact bytes and back: field by field, big-endian, down to the bit.
//!
//! ```
//! use manja_wire::WireFormat;
//!
//! #[derive(WireFormat, Debug, PartialEq)]
//! #[wire(size = 3)] // checked at compile time
//! struct Aim {
//!     #[wire(step = 0.1, bits = 15)] // metres, in tenths
//!     distance: f32,
//!     firing: bool,
//!     #[wire(angle = degrees, bits = 8)]
//!     heading: f32,
//! }
//!
//! let aim = Aim { distance: 12.8, firing: true, heading: 90.0 };
//! let bytes: [u8; 3] = aim.pack()?;
//! assert_eq!(bytes, [0x01, 0x01, 0x40]);
//! assert_eq!(Aim::unpack(&bytes)?, aim);
//! # Ok::<(), manja_wire::Error>(())
//! ```
//!
//! [`WireFormat`](trait@WireFormat) has the methods and sizes. The rest of this page is the reference for the derive.
//!
// The workspace runs these examples, since they need optional features.
#![cfg_attr(not(doctest), doc = include_str!("../attributes.md"))]
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "alloc"),
    allow(dead_code, reason = "deltas, and perhaps lists, are left out")
)]
#![allow(
    clippy::result_large_err,
    reason = "a `Flaw` exists only at compile time; `Error` has its own size check"
)]
#![allow(clippy::manual_is_multiple_of, reason = "`%` is no call in constants and debug builds")]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod bits;
mod buffer;
mod builtin;
mod check;
#[cfg(feature = "checksum")]
pub mod checksum;
mod codec;
#[cfg(feature = "alloc")]
pub mod delta;
mod error;
#[cfg(feature = "export")]
pub mod export;
mod form;
mod format;
mod inspect;
mod layout;
mod number;
mod passes;
#[cfg(feature = "alloc")]
mod profile;
#[cfg(feature = "alloc")]
pub mod replica;
mod rule;
mod spec;
#[cfg(feature = "std")]
pub mod stream;
mod sum;
pub mod udp;
mod walk;

pub use buffer::Packed;
pub use codec::{BitReader, BitWriter, Codec};
pub use error::{Error, ErrorKind, ErrorPath, PathStep};
pub use format::WireFormat;
pub use inspect::{Diagram, Explanation};
pub use layout::Layout;
pub use manja_wire_derive::WireFormat;
#[cfg(feature = "alloc")]
pub use profile::{Profile, ProfileRow};

/// Fails the build unless every value of a type takes exactly this many bytes.
///
/// It is `#[wire(size = N)]` for an instance of a generic type, or for a type of another crate.
///
/// ```
/// use manja_wire::{WireFormat, assert_wire_size};
///
/// #[derive(WireFormat)]
/// struct Framed<T> {
///     sequence: u16,
///     body: T,
/// }
///
/// assert_wire_size!(Framed<u64>, 10);
/// ```
#[macro_export]
macro_rules! assert_wire_size {
    ($type:ty, $size:expr $(,)?) => {
        const _: () = $crate::__private::assert_size(
            <$type as $crate::WireFormat>::LAYOUT,
            <$crate::__private::Bare<$type> as $crate::__private::Form<$type>>::RECORD,
            ::core::stringify!($type),
            $crate::__private::whole($size, $size as $crate::__private::i128),
            ::core::mem::size_of::<$type>(),
        );
    };
}

/// What generated code names. It is outside the compatibility promise.
#[doc(hidden)]
pub mod __private {
    pub use core::mem::{size_of, swap};
    pub use core::option::Option::{self, Some};
    pub use core::primitive::{f64, i128};
    pub use core::result::Result::{Err, Ok};

    pub use crate::WireFormat;
    pub use crate::bits::{Form, Outcome, Sink, Source, Stop, apart, bits_of, move_out};
    pub use crate::bits::{Governed, LowSink, LowSource, Offsets, was_read};
    pub use crate::buffer::{Choice, Choose, UsePackIntoOrPackToVec, buffer_kind, buffer_len};
    pub use crate::check::{Site, assert_size, check, check_instance};
    pub use crate::codec::With;
    pub use crate::form::bitflags::{Bitflags, NoFlags};
    pub use crate::form::checksum::read_summed;
    pub use crate::form::computed::{Fillable, Gap, Observed, copy_to_fill};
    pub use crate::form::extension::{Defaultable, default_of, defaulted, pack_default};
    pub use crate::form::flag_word::FlagWord;
    pub use crate::form::governed::{Governor, Governs, Measured, Optional, record_at};
    pub use crate::form::record::{
        Broken, Derived, Nested, OtherTag, Skippable, layout_of, skipped, validate,
    };
    pub use crate::form::reserved::Reserving;
    pub use crate::form::via::Via;
    pub use crate::form::{As, Axial, Bare, Holder, Mapping, Wire};
    pub use crate::layout::{Approach, Arrival, Checksum};
    pub use crate::layout::{Field, Layout, Other, Record, Variant};
    pub use crate::number::{Number, Range, whole};
    pub use crate::rule::Given;
    pub use crate::rule::{Comparison, Formula};
    pub use crate::spec::{Attrs, Declares, Element, Member, Merged, Of, Plain, Spec, Unit};
    pub use crate::sum::{Algorithm, OtherAlgorithm};
    pub use core::option::Option::None;
}
