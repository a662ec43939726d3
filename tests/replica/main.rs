//! Replicas, against their contract and against a receiver written from the specification.
//! CI also runs this program on other CPUs.

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "replicas share only its bits, cells and bodies")]
#[path = "../delta"]
mod delta {
    pub mod model;
    pub mod stream;
}
#[path = "../common/heap.rs"]
mod heap;
// The shapes that deltas are tested with go over this program's network.
#[path = "../delta/shapes.rs"]
mod shapes;

mod both;
mod contract;
mod crowds;
mod errors;
mod forgery;
mod lives;
mod memory;
mod model;
mod network;
mod restarts;
mod stream;
mod thrift;
mod witness;
