//! The workloads and contenders of delta streams.

mod cases;
mod clients;
mod link;
#[cfg(feature = "peers")]
mod rivals;
pub mod scenes;
pub mod sizes;
mod stream;
pub mod town;

pub use cases::cases;
pub use clients::seconds_a_tick;
pub use link::{Link, Turn};
pub use stream::Stream;
