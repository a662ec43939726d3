//! The C# and TypeScript exports against Rust. The tests that need those tools are ignored by default.

#[path = "../common/mod.rs"]
mod common;
#[path = "../delta/model.rs"]
mod delta_model;

#[path = "../delta/cell_flood.rs"]
mod cell_flood;

mod agreement;
mod deltas;
mod driver;
mod keys;
mod memory;
mod names;
mod packing;
mod shapes;
mod widths;

use manja_wire::export::Protocol;

use common::{deep, everyday, governed, live, recorded};

/// Each driver is built once, with all the types.
fn protocol() -> Protocol {
    let protocol = Protocol::new("deep")
        .with_delta::<deep::Packet>()
        .with::<live::Live>()
        .with::<everyday::Everyday>()
        .with_delta::<governed::Ruled>()
        .with_delta::<recorded::Snapshot>()
        .with::<shapes::Shapes>()
        .with::<keys::Keyed>()
        .with::<shapes::Large>()
        .with_delta::<names::Delta>()
        .with_delta::<cell_flood::Flooded>()
        .with::<widths::Offsets>()
        .with::<names::Names>();
    packing::with_types(protocol)
}
