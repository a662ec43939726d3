//! Decoders for other tools, generated from the layouts: a Wireshark dissector and a C header.
//!
//! ```
//! use manja_wire::WireFormat;
//! use manja_wire::export::Protocol;
//!
//! #[derive(WireFormat)]
//! struct Ping {
//!     sequence: u16,
//! }
//!
//! let protocol = Protocol::new("manja").with::<Ping>();
//! assert!(protocol.wireshark(7777)?.contains("manja.sequence"));
//! assert!(protocol.c()?.contains("int manja_ping_unpack("));
//! # Ok::<(), manja_wire::export::Error>(())
//! ```

mod c;
mod lua;
mod names;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::WireFormat;
use crate::layout::Layout;

/// A named set of derived types. The exports cover them and all that they hold.
///
/// `validate` functions and `via` conversions stay in Rust: the exports see the proxy.
#[derive(Clone, Debug)]
#[must_use]
pub struct Protocol {
    name: String,
    types: Vec<&'static Layout>,
}

impl Protocol {
    /// A protocol with no types yet. The name starts every filter field and C identifier.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), types: Vec::new() }
    }

    /// Adds a type.
    pub fn with<T: WireFormat>(mut self) -> Self {
        self.types.push(T::LAYOUT);
        self
    }

    /// A Lua dissector that decodes each UDP datagram on `port` as the first type.
    ///
    /// Each leaf is a filter field, named by its path without the root or list indexes, such as
    /// `manja.header.sequence`. A Lua keyword gains a trailing underscore.
    ///
    /// # Errors
    /// For a `with` field, a name beyond ASCII, two things of one name, or no types.
    pub fn wireshark(&self, port: u16) -> Result<String, Error> {
        lua::dissector(&self.checked_prefix()?, self.types[0], port)
    }

    /// One header for C99 and C++, with a struct and `pack` and `unpack` functions for each type.
    ///
    /// A keyword of either language gains a trailing underscore.
    ///
    /// # Errors
    /// As [`wireshark`](Self::wireshark).
    pub fn c(&self) -> Result<String, Error> {
        c::header(&self.checked_prefix()?, &self.types)
    }

    fn checked_prefix(&self) -> Result<String, Error> {
        names::check(&self.types)?;
        names::prefix(&self.name)
    }
}

/// Why a protocol cannot be exported. It names the type or field, and what to change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for Error {}

/// Generated source, a line at a time.
#[derive(Default)]
struct Code {
    text: String,
    depth: usize,
}

impl Code {
    /// Indents by the brackets that lines start and end with.
    fn line(&mut self, line: &str) {
        self.depth -= usize::from(line.starts_with('}'));
        self.text.extend(core::iter::repeat_n("    ", self.depth).chain([line, "\n"]));
        self.depth += usize::from(line.ends_with('{'));
    }
}

/// Adds a formatted line to a [`Code`].
macro_rules! emit {
    ($code:expr, $($format:tt)*) => { $code.line(&alloc::format!($($format)*)) };
}
use emit;

/// The options that apply, as the runtimes of both exports spell them.
fn options(number: &crate::layout::Integer) -> impl Iterator<Item = &'static str> {
    use crate::layout::Meaning;
    [
        (number.native.signed, "signed_type"),
        (number.signed, "signed_bits"),
        (number.base != 0, "offset"),
        (number.varint, "varint"),
        (number.reversed, "little_endian"),
        (number.clamp, "clamp"),
        (matches!(number.meaning, Meaning::NonZero), "non_zero"),
        (matches!(number.meaning, Meaning::Char), "scalar"),
    ]
    .into_iter()
    .filter_map(|(applies, option)| applies.then_some(option))
}
