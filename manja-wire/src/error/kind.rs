//! The public kinds of fault.

/// The kinds of [`Error`](crate::Error). Input with several faults may report any one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input ends before the value does.
    UnexpectedEnd,
    /// The input goes on after the value.
    TrailingBytes,
    /// The value does not fit the buffer.
    BufferTooSmall,
    /// The input does not start with the type's `magic`.
    BadMagic,
    /// A number is outside what its field allows, or a priority is negative or NaN.
    OutOfRange,
    /// A float is NaN or infinite.
    NotFinite,
    /// Bits that must be zero are not.
    ReservedBits,
    /// No variant has this tag.
    UnknownTag,
    /// A list or text is longer than its `max_len`, or a replica has more entities than its receiver's limit.
    TooLong,
    /// Text is not UTF-8.
    InvalidUtf8,
    /// A field disagrees with its governor, or a `validate` function, a `via` conversion or a
    /// [`Codec`](crate::Codec) refused the value.
    Invalid,
    /// A delta or replica packet is not newer than the last one that was returned.
    Stale,
    /// A delta or replica packet builds on one that this end lacks.
    MissingBaseline,
    /// A `checksum` field does not match; or a delta or replica packet is damaged, or belongs to another stream.
    BadChecksum,
    /// The other end of a delta or replica stream has another declaration, other keys or a later format.
    WrongFingerprint,
}
