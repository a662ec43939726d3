//! What the third release adds.

mod stream_ids;
