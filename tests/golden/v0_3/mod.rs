//! What the third release adds.

mod replicas;
mod schema;
mod stream_ids;
mod vectors;
