//! The workloads of replicas.

mod cases;
mod freshness;
mod game;
mod recording;
mod scenes;
pub mod studies;

pub use cases::{CLIENT, LARGE_STORE, LARGE_VIEWS, SENDERS, SERVER, TOWN, cases};
pub use recording::received_packets;
