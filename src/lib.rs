//! Owns the workspace's examples and tests, and runs the examples in the manual.
#![cfg(doctest)]

#[doc = include_str!("../README.md")]
mod readme {}

#[doc = include_str!("../docs/guide.md")]
mod guide {}

#[doc = include_str!("../docs/attributes.md")]
mod attributes {}

#[doc = include_str!("../docs/recipes.md")]
mod recipes {}

#[doc = include_str!("../docs/tools.md")]
mod tools {}

#[doc = include_str!("../tests/editions.md")]
mod editions {}

#[doc = include_str!("../docs/deltas.md")]
mod deltas {}

#[doc = include_str!("../docs/replicas.md")]
mod replicas {}

#[doc = include_str!("../docs/live.md")]
mod live {}

#[doc = include_str!("../docs/transports.md")]
mod transports {}

#[doc = include_str!("../docs/clients.md")]
mod clients {}
