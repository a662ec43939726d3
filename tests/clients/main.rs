//! The C#, TypeScript and Python exports against Rust. The tests that need `.ci/install` are ignored by default.

#[path = "../common/mod.rs"]
mod common;
#[path = "../delta"]
mod delta {
    pub mod cell_flood;
    pub mod model;
}
#[path = "../replica/both.rs"]
mod both;
#[path = "../replica/model.rs"]
mod model;
#[allow(dead_code, reason = "only the town's entities are tested")]
#[path = "../../examples/town/protocol.rs"]
mod protocol;
#[path = "../../examples/town/scene.rs"]
mod scene;

mod agreement;
mod deltas;
mod driver;
mod hosts;
mod keys;
mod large;
mod memory;
mod names;
mod packing;
mod released;
mod replicas;
mod shapes;
mod usage;
mod widths;

use manja_wire::export::Protocol;

use common::{deep, filled, governed, library_types, live, recorded};

/// Each driver is built once, with all the types.
fn protocol() -> Protocol {
    let protocol = Protocol::new("deep")
        .with_delta::<deep::Packet>()
        .with::<live::Live>()
        .with::<library_types::LibraryType>()
        .with_delta::<governed::Ruled>()
        .with_delta::<filled::Filled>()
        .with_delta::<recorded::Snapshot>()
        .with::<shapes::Shapes>()
        .with::<keys::Keyed>()
        .with_delta::<names::Delta>()
        .with_delta::<delta::cell_flood::Flooded>()
        .with::<widths::Offsets>()
        .with::<names::Names>()
        .with::<names::Builtins>();
    replicas::with_types(large::with_types(packing::with_types(protocol)))
}
