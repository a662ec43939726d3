//! The C header: `runtime.h`, and then a type and four functions for each derived type.

mod expressions;
mod header;
mod keys;
mod literals;
mod macros;
mod names;
mod statements;
mod types;

pub(super) use header::header;
