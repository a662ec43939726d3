//! A length inside a packet, as an error names it.

use core::fmt;

use crate::rule::Rule;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Length {
    ByteLen(&'static Rule),
    Of(Enclosure),
}

/// What has a length that is no field.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Enclosure {
    /// Those of an extensible type.
    Fields,
    /// One of `stream`.
    #[cfg(feature = "std")]
    Frame,
    /// The plain bytes that a delta or replica packet has given.
    Streamed,
}

impl fmt::Display for Enclosure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Fields => "the fields",
            #[cfg(feature = "std")]
            Self::Frame => "the frame",
            Self::Streamed => "the streamed value",
        })
    }
}
