//! The bytes and the refusals, through the public API. CI also runs this program on other CPUs.

#[path = "../common/mod.rs"]
mod common;

mod bits;
mod codecs;
mod enums;
mod errors;
mod field_types;
mod fingerprints;
mod golden;
mod inspection;
mod laws;
mod lists;
mod methods;
mod quantizer_formula;
mod quantizers;
mod quaternions;
mod routes;
mod udp;
