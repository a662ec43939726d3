//! Sequence numbers and acknowledgements for one peer.

use crate::protocol::Header;

/// Just short of 65,535, so that even a short match crosses the wrap.
pub const FIRST_SEQUENCE: u16 = 65_520;

pub struct Link {
    /// The header of the next packet to send.
    next: Header,
    /// Bit n is set while the packet sent n packets ago is not acknowledged.
    unacked: u64,
    pub acked: u32,
    pub fresh: u32,
    /// Skipped by a newer packet, and not seen since.
    pub missing: u32,
    /// Arrived after a newer packet, or twice.
    pub stale: u32,
}

impl Link {
    pub fn new() -> Self {
        let next = Header { sequence: FIRST_SEQUENCE, ack: FIRST_SEQUENCE - 1, ack_bits: 0 };
        Self { next, unacked: 0, acked: 0, fresh: 0, missing: 0, stale: 0 }
    }

    pub fn send(&mut self) -> Header {
        let header = self.next;
        self.next.sequence = header.sequence.wrapping_add(1);
        self.unacked = self.unacked << 1 | 1;
        header
    }

    /// Returns whether the packet is the newest so far, and so worth acting on.
    pub fn receive(&mut self, header: Header) -> bool {
        let age = self.next.sequence.wrapping_sub(1).wrapping_sub(header.ack);
        let confirmed =
            (u64::from(header.ack_bits) << 1 | 1).unbounded_shl(age.into()) & self.unacked;
        self.unacked ^= confirmed;
        self.acked += confirmed.count_ones();

        // As a signed difference, 0 comes right after 65,535.
        let ahead = header.sequence.wrapping_sub(self.next.ack) as i16;
        let distance = u32::from(ahead.unsigned_abs());
        if ahead > 0 {
            self.next.ack = header.sequence;
            self.next.ack_bits = (self.next.ack_bits << 1 | 1).unbounded_shl(distance - 1);
            self.missing = self.missing.saturating_add(distance - 1);
            self.fresh += 1;
        } else {
            let bit = 1u32.unbounded_shl(distance.wrapping_sub(1));
            self.missing = self.missing.saturating_sub((bit & !self.next.ack_bits).count_ones());
            self.next.ack_bits |= bit;
            self.stale += 1;
        }
        ahead > 0
    }
}
