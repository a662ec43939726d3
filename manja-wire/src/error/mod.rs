//! The error of packing and unpacking.

mod breach;
mod cause;
mod delta;
mod kind;
mod length;
mod path;
mod replica;
mod steps;
mod wording;

use core::fmt;

pub(crate) use breach::{Breach, Found};
pub(crate) use cause::{Cause, Rule, Wide};
pub(crate) use delta::DeltaFault;
pub use kind::ErrorKind;
pub(crate) use length::{Enclosure, Length};
pub(crate) use path::Path;
pub(crate) use replica::ReplicaFault;
pub use steps::{ErrorPath, PathStep};
pub(crate) use wording::{Counted, Decimal};

use crate::layout::Layout;

/// Why a value could not be packed or unpacked, and where.
///
/// It needs no heap, and prints the path, the offending value and what was allowed.
///
/// ```
/// use manja_wire::{ErrorKind, WireFormat};
///
/// #[derive(WireFormat, Debug)]
/// struct Seat {
///     table: u8,
///     #[wire(range = 0..=15, bits = 8)]
///     chair: u8,
/// }
///
/// let error = Seat::unpack(&[1, 17]).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::OutOfRange);
/// assert_eq!(error.bit_offset(), 8);
/// assert_eq!(error.to_string(), "Seat.chair: 17 is outside 0..=15 (byte 1)");
/// ```
#[derive(Clone)]
pub struct Error {
    /// Absent until a codec's own refusal has been placed in a packet.
    pub(crate) root: Option<&'static Layout>,
    pub(crate) path: Path,
    pub(crate) bit_offset: u64,
    pub(crate) cause: Cause,
}

static_assertions::assert_impl_all!(Error: Clone, Send, Sync, core::error::Error, core::panic::UnwindSafe);
// Every `Result` that users hold is at least this large.
static_assertions::const_assert!(size_of::<Error>() <= 72);

impl Error {
    /// A [`Codec`](crate::Codec)'s own refusal, of kind [`ErrorKind::Invalid`].
    /// The path and offset of the codec's field are added to it.
    #[must_use]
    pub const fn invalid(reason: &'static str) -> Self {
        Self::unplaced(Cause::Invalid(reason))
    }

    pub(crate) const fn unplaced(cause: Cause) -> Self {
        Self { root: None, path: Path::ROOT, bit_offset: 0, cause }
    }

    /// The kind of fault.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.cause.kind()
    }

    /// Where the field at fault starts, in bits from the start of the packet.
    #[must_use]
    pub fn bit_offset(&self) -> u64 {
        self.bit_offset
    }

    /// The way from the packet's type to the field at fault. It prints as in the message.
    ///
    /// It is empty for a fault that lies in no value, such as a stale delta packet.
    ///
    /// ```
    /// use manja_wire::PathStep::{Field, Index, Type};
    /// use manja_wire::WireFormat;
    ///
    /// #[derive(WireFormat, Debug)]
    /// struct Table {
    ///     #[wire(range = 0..=15, bits = 8)]
    ///     seats: [u8; 2],
    /// }
    ///
    /// let error = Table::unpack(&[1, 17]).unwrap_err();
    /// assert_eq!(error.path().to_string(), "Table.seats[1]");
    /// assert!(error.path().eq([Type("Table"), Field("seats"), Index(1)]));
    /// ```
    pub fn path(&self) -> ErrorPath {
        ErrorPath::new(self.root, self.path)
    }

    /// How many more bytes are needed at least, if the input only ended too soon.
    ///
    /// It is `None` if more input could not help, as when a length inside the packet is too short
    /// for its contents. So a reader of a serial line can tell a cut frame from a bad one.
    ///
    /// ```
    /// use manja_wire::WireFormat;
    ///
    /// #[derive(WireFormat, Debug)]
    /// struct Frame {
    ///     len: u8,
    ///     #[wire(byte_len = len)]
    ///     body: u16,
    /// }
    ///
    /// assert_eq!(Frame::unpack(&[2, 0xAA]).unwrap_err().needed(), Some(1));
    /// assert_eq!(Frame::unpack(&[1, 0xAA, 0xBB]).unwrap_err().needed(), None);
    /// ```
    #[must_use]
    pub fn needed(&self) -> Option<usize> {
        let (needed, left) = self.cause.shortfall()?;
        Some(usize::try_from(needed.saturating_sub(left).div_ceil(8)).unwrap_or(usize::MAX).max(1))
    }

    /// The same error, of input that was ended `by` a length.
    #[cold]
    pub(crate) fn bounded(self, by: Length) -> Self {
        Self { cause: self.cause.bounded(by), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.root.is_none() {
            return self.cause.fmt(f);
        }
        write!(f, "{}: {} (byte {}", self.path(), self.cause, self.bit_offset / 8)?;
        match self.bit_offset % 8 {
            0 => f.write_str(")"),
            bit => write!(f, ", bit {bit})"),
        }
    }
}

// `unwrap` and `main` print this, so it carries the message and not the layout tree.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({self})", self.kind())
    }
}

impl core::error::Error for Error {}

impl DeltaFault {
    #[cold]
    pub(crate) fn into_error(self) -> Error {
        Error::unplaced(Cause::Delta(self))
    }
}

impl ReplicaFault {
    #[cold]
    pub(crate) fn into_error(self) -> Error {
        Error::unplaced(Cause::Replica(self))
    }
}

/// `UnexpectedEnd` becomes `UnexpectedEof`, `BufferTooSmall` becomes `WriteZero`, and the rest `InvalidData`.
#[cfg(feature = "std")]
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::UnexpectedEnd => std::io::ErrorKind::UnexpectedEof,
            ErrorKind::BufferTooSmall => std::io::ErrorKind::WriteZero,
            _ => std::io::ErrorKind::InvalidData,
        };
        Self::new(kind, error)
    }
}
