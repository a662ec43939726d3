//! What a decoder tells its encoder.

use crate::WireFormat;

/// Names the newest value that a [`Decoder`](crate::delta::Decoder) holds, in 4 bytes.
///
/// Make it a field of the client's packets. The default acknowledges nothing.
#[derive(WireFormat, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(crate = crate, size = 4)]
pub struct Ack(u32);

impl Ack {
    /// The name of the value that `packet` gives on top of `self`: a hash of both, and never the default.
    pub(crate) fn after(self, packet: &[u8]) -> Self {
        let mix = |hash: u32, word: u32| (hash ^ word).wrapping_mul(0x9E37_79B1).rotate_left(15);
        let (words, rest) = packet.as_chunks();
        let hash = words.iter().fold(self.0, |hash, word| mix(hash, u32::from_be_bytes(*word)));
        let hash = rest.iter().fold(hash, |hash, &byte| mix(hash, byte.into()));
        Self(mix(hash, packet.len() as u32) | 1)
    }

    /// What the checksum of a packet that builds on this value starts from.
    pub(crate) fn seed(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// What an encoder repeats, to show that it has seen this ack. It is odd, since every name is. An ack that
    /// is no name, such as the default, has none.
    pub(crate) fn echo(self) -> Option<u16> {
        (self.0 % 2 == 1).then_some(self.0 as u16)
    }
}
