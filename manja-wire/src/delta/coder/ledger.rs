//! How a profile learns where a packet's bits go.

use core::ops::Range;

/// Told what each part of a value costs, by its position in the plain bits.
pub(crate) trait Ledger {
    /// Forgets all that was told of this packet.
    fn restart(&mut self, _plain_bits: usize) {}
    fn spend(&mut self, _plain: Range<usize>, _bits: usize) {}
}

impl Ledger for () {}
