//! Replicas, against their contract and against a receiver written from the specification.

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "replicas share only its bits and cells")]
#[path = "../delta/model.rs"]
mod delta_model;

mod both;
mod forgery;
mod model;
