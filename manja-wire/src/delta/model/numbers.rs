//! How the size of a change is measured.

/// The number of bits in `value`, and 0 for 0.
#[inline(always)]
pub(crate) fn bit_length(value: u32) -> u32 {
    (u64::from(value) * 2 + 1).ilog2()
}

/// Numbers 0, −1, 1, −2 and so on from 0, so that a change of either sign is small.
#[inline(always)]
pub(crate) fn zigzag(value: i32) -> u32 {
    (value << 1 ^ value >> 31) as u32
}

#[inline(always)]
pub(crate) fn unzigzag(value: u32) -> i32 {
    (value >> 1) as i32 ^ -(value as i32 & 1)
}

/// The number of bits in the zigzag of `value`, unless that is 0.
#[inline(always)]
pub(super) fn zigzag_length(value: i32) -> Option<u32> {
    // The highest bit that differs from the one below it is the first that is no copy of the sign.
    Some(((value ^ value << 1) as u32).checked_ilog2()? + 1)
}
