//! What the layouts give to other tools: a schema that guards against breaks, a Wireshark dissector,
//! and code in C, C#, TypeScript and Python.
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

mod breaks;
mod c;
mod code;
mod csharp;
mod error;
mod lua;
mod names;
mod options;
mod python;
mod schema;
mod steps;
mod streams;
mod typescript;

use alloc::string::String;
use alloc::vec::Vec;

use crate::WireFormat;
use crate::layout::Layout;
pub use breaks::Break;
pub use error::Error;
use schema::{Purpose, Schema};

/// A named set of derived types. The exports cover them and all that they hold.
///
/// `validate` functions and `via` conversions stay in Rust: the exports see the proxy. Instances of
/// one generic type are named by what differs in them, such as `slot_u8` and `slot_u16`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Protocol {
    name: String,
    types: Vec<&'static Layout>,
    streams: Vec<&'static Layout>,
    replicas: Vec<&'static Layout>,
}

impl Protocol {
    /// A protocol with no types yet. The name starts every filter field and C identifier, and is the C# namespace.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), types: Vec::new(), streams: Vec::new(), replicas: Vec::new() }
    }

    /// Adds a type.
    pub fn with<T: WireFormat>(mut self) -> Self {
        self.types.push(T::LAYOUT);
        self
    }

    /// Adds a type that is sent as [deltas](crate::delta). C#, TypeScript and Python get a decoder for its
    /// stream, and [`breaks_from`](Self::breaks_from) allows it no change unless it keeps a `stream_id`.
    pub fn with_delta<T: WireFormat>(mut self) -> Self {
        self.streams.push(T::LAYOUT);
        self
    }

    /// Adds the type of a [replica](crate::replica)'s entities. C#, TypeScript and Python get a receiver for
    /// them, and [`breaks_from`](Self::breaks_from) allows it no change unless it keeps a `stream_id`.
    pub fn with_replica<T: WireFormat>(mut self) -> Self {
        self.replicas.push(T::LAYOUT);
        self
    }

    fn build(&self, purpose: Purpose) -> Result<Schema, Error> {
        schema::build(&self.types, &self.streams, &self.replicas, purpose)
    }

    /// The whole wire as JSON, one field a line. Commit it with each release, for
    /// [`breaks_from`](Self::breaks_from). Of a `with` field it holds the codec's name and lengths.
    ///
    /// # Errors
    /// For no types, a `default` that its field cannot hold, or types that nest too deeply.
    pub fn schema(&self) -> Result<String, Error> {
        schema::to_json(self.build(Purpose::Json)?, &self.name)
    }

    /// What would go wrong between this protocol and an earlier [`schema`](Self::schema) of it.
    ///
    /// It is empty if each side unpacks all that the other packs, with the same meaning, skipped and
    /// defaulted parts aside. Plain types are matched by order, streams and replicas by their fingerprint or
    /// `stream_id`, fields by name, and variants by tag.
    ///
    /// ```
    /// use manja_wire::{WireFormat, export::Protocol};
    ///
    /// #[derive(WireFormat)]
    /// struct Released { #[wire(range = 0..=100, bits = 8)] health: u8 }
    /// let released = Protocol::new("manja").with::<Released>().schema()?;
    ///
    /// #[derive(WireFormat)]
    /// struct Player { #[wire(range = 0..=200)] health: u8 }
    /// assert_eq!(
    ///     Protocol::new("manja").with::<Player>().breaks_from(&released)?[0].to_string(),
    ///     "Player.health: was 0..=100 in 8 bits, and is now 0..=200 in 8 bits; a peer would refuse the packet",
    /// );
    /// # Ok::<(), manja_wire::export::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of `schema`, and for an old schema that is damaged, too deep or from a later manja-wire.
    pub fn breaks_from(&self, old_schema: &str) -> Result<Vec<Break>, Error> {
        let (old, new) = (schema::from_json(old_schema)?, schema::from_json(&self.schema()?)?);
        let streams = self.streams.iter().chain(&self.replicas);
        let declared = breaks::Declared {
            plain_types: self.types.len(),
            stream_ids: streams.filter_map(|layout| layout.stream_id).collect(),
        };
        Ok(breaks::between(&old, &new, &declared))
    }

    /// A Lua dissector that decodes each UDP datagram on `port` as the first type.
    ///
    /// Each leaf is a filter field, named by its path without the root or list indexes, such as
    /// `manja.header.sequence`. A Lua keyword gains a trailing underscore.
    ///
    /// # Errors
    /// For a `with` field, a name beyond ASCII, two things of one name, no types, or a
    /// protocol name that Wireshark forbids: a single letter, or a word of its filters such as `in`.
    pub fn wireshark(&self, port: u16) -> Result<String, Error> {
        lua::dissector(&self.build(Purpose::Code)?, &self.name, port)
    }

    /// One header for C99 and C++, with a struct and `pack` and `unpack` functions for each type.
    ///
    /// A keyword of either language gains a trailing underscore. So does a member such as `near`,
    /// but only where a system's header has made it a macro.
    ///
    /// # Errors
    /// For a `with` field, a name beyond ASCII, two things of one name, or no types.
    pub fn c(&self) -> Result<String, Error> {
        c::header(&self.build(Purpose::Code)?, &names::prefix(&self.name)?)
    }

    /// One file for C# 9 and .NET Standard 2.1, with a value type for each type, and a class `Wire` that
    /// packs and unpacks them. It needs no package and no reflection.
    ///
    /// # Errors
    /// For a `with` field, a name beyond ASCII, two things of one name, or no types.
    pub fn csharp(&self) -> Result<String, Error> {
        csharp::file(&self.build(Purpose::Code)?, &self.name)
    }

    /// One ES2020 module for `tsc --strict`, with a type and functions such as `packKite` and
    /// `unpackKite` for each type. It imports nothing.
    ///
    /// # Errors
    /// For a `with` field, a name beyond ASCII, two things of one name, or no types.
    pub fn typescript(&self) -> Result<String, Error> {
        typescript::module(&self.build(Purpose::Code)?)
    }

    /// One module for Python 3.10 and `mypy --strict`, with a dataclass and functions such as `pack_kite` and
    /// `unpack_kite` for each type. It imports only the standard library.
    ///
    /// # Errors
    /// For a `with` field, a name beyond ASCII, two things of one name, or no types.
    pub fn python(&self) -> Result<String, Error> {
        python::module(&self.build(Purpose::Code)?)
    }
}
