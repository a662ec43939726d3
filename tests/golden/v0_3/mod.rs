//! What the third release adds.

mod replicas;
mod stream_ids;
