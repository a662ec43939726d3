//! The two codes in which a packet's numbers are written.

use crate::bits::mask;
use crate::delta::model::bit_length;

/// A number as it is sent: the lowest `width` bits of `value`.
#[derive(Clone, Copy)]
pub(crate) struct Code {
    pub(crate) value: u64,
    pub(crate) width: u32,
}

impl Code {
    /// The code for a position or a length, which may be anything.
    pub(crate) fn count(count: u32) -> Self {
        let Some(below) = bit_length(count).checked_sub(1) else {
            return Self { value: 0, width: 1 };
        };
        let value = u64::from(32 + below) << below | u64::from(count) & mask(below);
        Self { value, width: 6 + below }
    }
}

/// The code for a number of at most `width` bits that is expected to need about `order`.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pub(crate) order: u32,
    pub(crate) width: u32,
}

impl Scale {
    /// So close to the width, a code could save nothing.
    #[inline(always)]
    pub(super) fn is_raw(self) -> bool {
        self.order + 1 >= self.width
    }

    #[inline(always)]
    pub(crate) fn code(self, value: u32) -> Code {
        let (length, value) = (bit_length(value), u64::from(value));
        if self.is_raw() {
            Code { value, width: self.width }
        } else if length <= self.order {
            Code { value: 1 << self.order | value, width: self.order + 1 }
        } else {
            Code { value, width: 2 * length - self.order }
        }
    }
}
