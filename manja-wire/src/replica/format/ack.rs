//! What a receiver tells its sender.

use super::checks::checksum;
use super::header::Epoch;
use crate::WireFormat;

/// Says which packets a [`Receiver`](crate::replica::Receiver) has accepted, in 12 bytes.
///
/// Make it a field of the client's packets. The default acknowledges nothing.
#[derive(WireFormat, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(crate = crate, size = 12)]
pub struct Ack {
    /// The low bits of the newest accepted packet's sequence.
    pub(crate) newest: u16,
    /// The lowest bit is for the packet before the newest.
    pub(crate) earlier: u32,
    pub(crate) tally: u32,
    /// Tells a sound ack of this epoch from a damaged or foreign one.
    check: u16,
}

impl Ack {
    pub(crate) fn new(epoch: Epoch, newest: u32, earlier: u32, tally: u32) -> Self {
        let unchecked = Self { newest: newest as u16, earlier, tally, check: 0 };
        Self { check: unchecked.check_in(epoch), ..unchecked }
    }

    pub(crate) fn is_of(self, epoch: Epoch) -> bool {
        self.check == self.check_in(epoch)
    }

    /// What a sender repeats, to show that it has seen this ack.
    pub(crate) fn echo(self) -> u32 {
        checksum(0, &self.bytes())
    }

    fn check_in(self, epoch: Epoch) -> u16 {
        let seed = checksum(checksum(0, &epoch.session.to_be_bytes()), &epoch.start.to_be_bytes());
        checksum(seed, &self.bytes()[..10]) as u16
    }

    fn bytes(self) -> [u8; 12] {
        self.pack().expect("every value of its fields can be sent")
    }
}
