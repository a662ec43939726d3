//! Extensible types, the schema and `breaks_from`, through the public API.

#[path = "../common/mod.rs"]
mod common;

mod breaks;
mod extensible;
mod schema;
mod stream_ids;
mod verdicts;

use manja_wire::WireFormat;
use manja_wire::export::Protocol;

fn protocol<T: WireFormat>() -> Protocol {
    Protocol::new("manja").with::<T>()
}
