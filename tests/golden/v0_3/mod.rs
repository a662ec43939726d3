//! What the third release adds.

mod filled;
mod replicas;
mod schema;
mod stream_ids;
mod vectors;
