//! Why a replica's packet could not be made, or was refused before any entity was read.

use core::fmt::{self, Display};

use super::kind::ErrorKind;

#[derive(Clone, Copy, Debug)]
pub(crate) enum ReplicaFault {
    Priority {
        id: u64,
        priority: f32,
    },
    /// The buffer, of `capacity` bytes, cannot hold this entity alone.
    EntityRoom {
        id: u64,
        needed: usize,
        capacity: u32,
    },
    HeaderRoom {
        needed: usize,
        capacity: usize,
    },
    EntityTooLarge {
        id: u64,
    },
    Stale,
    OtherSender,
    MissingBaseline,
    BadChecksum,
    Version(u8),
    Fingerprint {
        theirs: u32,
        ours: u32,
    },
    /// The checksum holds, but no sender writes such a packet.
    Malformed,
    TooMany {
        entities: usize,
        limit: usize,
    },
}

impl ReplicaFault {
    pub(super) fn kind(self) -> ErrorKind {
        match self {
            Self::Priority { .. } => ErrorKind::OutOfRange,
            Self::EntityRoom { .. } | Self::HeaderRoom { .. } => ErrorKind::BufferTooSmall,
            Self::EntityTooLarge { .. } | Self::TooMany { .. } => ErrorKind::TooLong,
            Self::Stale | Self::OtherSender => ErrorKind::Stale,
            Self::MissingBaseline => ErrorKind::MissingBaseline,
            Self::BadChecksum => ErrorKind::BadChecksum,
            Self::Version(_) | Self::Fingerprint { .. } => ErrorKind::WrongFingerprint,
            Self::Malformed => ErrorKind::Invalid,
        }
    }
}

impl Display for ReplicaFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Priority { id, priority } => write!(f, "entity {id} has the priority {priority}; give it 0 or more"),
            Self::EntityRoom { id, needed, capacity } => write!(
                f,
                "a packet with entity {id} needs {needed} bytes, and does not fit the buffer of {capacity}; `Sender::MIN_BUFFER` would hold any entity"
            ),
            Self::HeaderRoom { needed, capacity } => write!(
                f,
                "a packet with no entity needs {needed} bytes, and does not fit the buffer of {capacity}; `Sender::MIN_BUFFER` would hold any entity"
            ),
            Self::EntityTooLarge { id } => write!(f, "entity {id} takes 256 MiB or more, which no packet can hold"),
            Self::Stale => f.write_str("the packet is not newer than the last one accepted"),
            Self::OtherSender => f.write_str("the packet is from another sender than the one that this receiver follows; go on sending `ack()`, and a new sender will take over"),
            Self::MissingBaseline => f.write_str("the packet builds on one that this receiver lacks; go on sending `ack()`, and the sender will start afresh"),
            Self::BadChecksum => f.write_str("the checksum does not match: the packet is damaged, or was made for another receiver"),
            Self::Version(version) => write!(f, "the packet is in replica format {version}, which this release does not read"),
            Self::Fingerprint { theirs, ours } => write!(
                f,
                "the sender's stream has the fingerprint {theirs:#010x}, but this receiver's has {ours:#010x}; both ends need the same type and keys, or the same `stream_id`"
            ),
            Self::Malformed => f.write_str("the packet's checksum holds, but its records break the format's rules"),
            Self::TooMany { entities, limit } => write!(
                f,
                "the packet would leave {entities} entities in a receiver whose limit is {limit}; raise it with `Receiver::with_limit`, or narrow the view"
            ),
        }
    }
}
