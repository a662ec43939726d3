//! The bytes and the refusals, through the public API. CI also runs this program on other CPUs.

#[path = "../common/mod.rs"]
mod common;

mod bits;
mod checksums;
mod codecs;
mod computed;
mod directions;
mod ending_elements;
mod enums;
mod errors;
mod existing_formats;
mod field_types;
mod fingerprints;
mod governed;
mod inspection;
mod laws;
mod library_types;
mod lists;
mod lsb_first;
mod maps;
mod methods;
mod needed;
mod padding;
mod paths;
mod quantizer_formula;
mod quantizers;
mod quaternions;
mod routes;
mod stream;
mod udp;
mod zero_ended;
