//! Extensible types, the schema and `breaks_from`, through the public API.

#[path = "../common/mod.rs"]
mod common;

mod breaks;
mod extensible;
mod filled;
mod governors;
mod keys;
mod long_schemas;
mod pairs;
mod replicas;
mod schema;
mod stream_ids;
mod streams;
mod verdicts;
mod wrappers;

use manja_wire::WireFormat;
use manja_wire::export::Protocol;

fn protocol<T: WireFormat>() -> Protocol {
    Protocol::new("manja").with::<T>()
}
