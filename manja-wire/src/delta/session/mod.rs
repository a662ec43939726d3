//! The session: how packets are numbered, named, checked and acknowledged, and which of them each end keeps.

mod ack;
mod frame;
mod history;
mod identity;
mod window;

pub use ack::Ack;
pub(crate) use frame::{
    CHECKSUM, DeltaHeader, KEYFRAME_SEED, KeyframeHeader, OVERHEAD, checksum, is_keyframe,
};
pub(crate) use history::{History, Sent};
pub(crate) use identity::Identity;
pub(crate) use window::{Received, Window};
