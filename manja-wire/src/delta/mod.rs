//! Sends each client only what it cannot work out from the packets that it has acknowledged.
//!
//! ```
//! use manja_wire::{WireFormat, delta};
//!
//! #[derive(WireFormat, Debug, PartialEq)]
//! struct Body {
//!     #[wire(key)] // matches this body with itself in earlier packets
//!     id: u8,
//!     position: [i16; 3],
//! }
//!
//! #[derive(WireFormat, Debug, PartialEq)]
//! struct World(#[wire(max_len = 100)] Vec<Body>);
//!
//! let mut encoder = delta::Encoder::<World>::new(); // on the server, one for each client
//! let mut decoder = delta::Decoder::<World>::new(); // on the client
//!
//! let mut world = World((0..100).map(|id| Body { id, position: [0; 3] }).collect());
//! for tick in 0..10 {
//!     world.0[7].position[0] += 3;
//!     let packet = encoder.pack_to_vec(&world)?;
//!     assert_eq!(decoder.unpack(&packet)?, world);
//!     encoder.acknowledge(decoder.ack()); // a field of the client's next packet
//!     assert!(tick == 0 || packet.len() < 10); // plain, it takes 701 bytes
//! }
//! # Ok::<(), manja_wire::Error>(())
//! ```
//!
//! Packets and acks may be lost, repeated, reordered or damaged, and either end may be replaced by a
//! new one. A decoder returns exactly what a plain pack and unpack would, or an error after which
//! the stream goes on. Its checksum catches accidents, and is no defence against forgery.

pub(crate) mod coder;
mod decoder;
mod encoder;
pub(crate) mod model;
mod session;

pub(crate) use coder::Ledger;
pub use decoder::Decoder;
pub use encoder::Encoder;
pub use session::Ack;
