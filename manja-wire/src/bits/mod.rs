//! Where bits go and come from, and the [`Form`] trait that moves a value through them.

mod bounded;
mod draft;
mod filler;
mod governed;
mod low_first;
mod marks;
mod measure;
mod offsets;
mod reader;
mod report;
mod routes;
mod run;
mod stored;
mod traits;
mod word;
mod writer;

pub use bounded::Bounded;
#[cfg(feature = "alloc")]
pub(crate) use draft::write_counting_bits;
pub(crate) use draft::{Draft, write_any};
pub(crate) use filler::{filler, may_have_filler};
pub use governed::{Governed, Guide};
pub use low_first::{LowSink, LowSource};
pub use marks::Marked;
pub(crate) use marks::OpenMark;
pub(crate) use measure::Measure;
pub use measure::bits_of;
pub use offsets::Offsets;
pub use reader::Reader;
pub use report::{Outcome, Report, Stop, apart, move_out, was_read};
pub(crate) use report::{Recorder, Silent, rarely};
pub use stored::Stored;
#[cfg(feature = "alloc")]
pub(crate) use traits::write_parts;
pub use traits::{AsBytes, Component, Form, Sent, Sink, Source};
pub(crate) use word::{WordSink, WordSource, mask};
pub(crate) use writer::Writer;
