//! Delta streams, through the public API. CI also runs this program on other CPUs.

#[path = "../common/mod.rs"]
mod common;

#[path = "../common/heap.rs"]
mod heap;

mod cell_flood;
mod contract;
mod faults;
mod fingerprints;
mod forgery;
mod memory;
mod model;
mod network;
mod profile;
mod recordings;
mod restarts;
mod rounding;
mod shapes;
mod shifts;
mod sizes;
mod stream;
