//! Keeps each client's copy of its part of a world as fresh as its bytes allow.
//!
//! ```
//! use manja_wire::WireFormat;
//! use manja_wire::replica::{Change, Receiver, Sender, Store};
//!
//! #[derive(WireFormat, Debug, PartialEq)]
//! struct Kite {
//!     height: u16,
//! }
//!
//! let mut store = Store::new(); // one for the server
//! store.set(7, &Kite { height: 20 })?;
//! store.set(8, &Kite { height: 35 })?;
//!
//! let mut sender = Sender::<Kite>::with_session(1); // one for each client
//! let (tick, view, mut buffer) = (100, [(7, 1.0)], [0; 1200]); // ids, each with a priority
//! let len = sender.pack_into(&store, tick, view, &mut buffer)?;
//!
//! let mut receiver = Receiver::<Kite>::new(); // on the client
//! assert_eq!(receiver.unpack(&buffer[..len])?, tick);
//! assert!(receiver.changes().eq([Change::Added(7, &Kite { height: 20 })]));
//!
//! sender.acknowledge(receiver.ack()); // a field of the client's next packet
//! # Ok::<(), manja_wire::Error>(())
//! ```
//!
//! No packet is larger than its buffer: what does not fit waits, by priority. Packets and acks may be lost,
//! repeated, reordered or damaged, and either end may be replaced by a new one. Each entity that a receiver holds
//! is exactly what a plain pack and unpack gave at some tick. The checksum is no defence against forgery.

mod archive;
mod buffers;
mod format;
mod receiving;
mod roster;
mod sending;
mod store;
mod waking;

pub use format::Ack;
pub use receiving::{Change, Receiver};
pub use sending::Sender;
pub use store::Store;
