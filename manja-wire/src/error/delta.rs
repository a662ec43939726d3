//! Why a delta packet was refused before any value was read.

use core::fmt::{self, Display};

use super::kind::ErrorKind;

#[derive(Clone, Copy, Debug)]
pub(crate) enum DeltaFault {
    Stale {
        behind: u32,
    },
    MissingBaseline,
    BadChecksum,
    Version(u8),
    Fingerprint {
        theirs: u32,
        ours: u32,
    },
    /// The checksum holds, but no encoder writes such a packet.
    Malformed,
}

impl DeltaFault {
    pub(super) fn kind(self) -> ErrorKind {
        match self {
            Self::Stale { .. } => ErrorKind::Stale,
            Self::MissingBaseline => ErrorKind::MissingBaseline,
            Self::BadChecksum => ErrorKind::BadChecksum,
            Self::Version(_) | Self::Fingerprint { .. } => ErrorKind::WrongFingerprint,
            Self::Malformed => ErrorKind::Invalid,
        }
    }
}

impl Display for DeltaFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stale { behind } => write!(f, "the packet is not newer than the last one returned, but {behind} behind it"),
            Self::MissingBaseline => f.write_str("the packet builds on one that this decoder lacks; go on sending `ack()`, and the encoder will start afresh"),
            Self::BadChecksum => f.write_str("the checksum does not match: the packet is damaged, or belongs to another stream"),
            Self::Version(version) => write!(f, "the packet is in delta format {version}, which this release does not read"),
            Self::Fingerprint { theirs, ours } => write!(
                f,
                "the encoder's stream has the fingerprint {theirs:#010x}, but this decoder's has {ours:#010x}; both ends need the same type and keys, or the same `stream_id`"
            ),
            Self::Malformed => f.write_str("the packet's checksum holds, but its changes do not fit its baseline"),
        }
    }
}
