//! The lengths that the values of a type can take.

/// Bounds in bits. They saturate, and `check` refuses a type that reaches `u64::MAX`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub(crate) min: u64,
    pub(crate) max: u64,
    /// Bit `n` is set if some value's length is `n` modulo 8. The bounds alone cannot tell
    /// whether every value is whole bytes.
    pub(crate) residues: u8,
    /// Some value runs to the end of the input.
    pub(crate) open: bool,
    /// Every value does.
    pub(crate) always_open: bool,
}

impl Extent {
    pub(crate) const EMPTY: Self = Self::exactly(0);

    pub(crate) const fn exactly(bits: u64) -> Self {
        Self::closed(bits, bits, 1 << (bits % 8))
    }

    const fn closed(min: u64, max: u64, residues: u8) -> Self {
        Self { min, max, residues, open: false, always_open: false }
    }

    /// The same lengths, of values that all run to the end of the input, or of which none does.
    pub(crate) const fn with_open(self, open: bool) -> Self {
        Self { open, always_open: open, ..self }
    }

    /// Any whole number of bytes between two bit counts.
    pub(crate) const fn bytes_between(min: u64, max: u64) -> Self {
        Self::closed(min, max, 1)
    }

    /// Any number of bits between two counts.
    pub(crate) const fn between(min: u64, max: u64) -> Self {
        let lengths = if max - min < 7 { (2 << (max - min)) - 1 } else { u8::MAX };
        Self::closed(min, max, lengths.rotate_left((min % 8) as u32))
    }

    pub(crate) const fn is_fixed(&self) -> bool {
        self.min == self.max
    }

    pub(crate) const fn is_whole_bytes(&self) -> bool {
        self.residues == 1
    }

    /// A length that is not whole bytes, for messages: a bound if one is such, else the least
    /// that the residues allow.
    pub(crate) const fn ragged_length(&self) -> u64 {
        match (self.min % 8, self.max % 8) {
            (0, 0) => self.min + (self.residues & !1).trailing_zeros() as u64,
            (0, _) => self.max,
            _ => self.min,
        }
    }

    /// This, followed by `next`.
    pub(crate) const fn then(self, next: Self) -> Self {
        let mut residues = 0;
        let (mut left, mut shifted) = (next.residues, self.residues as u16);
        while left != 0 {
            if left & 1 != 0 {
                residues |= shifted;
            }
            left >>= 1;
            shifted <<= 1;
        }
        Self {
            min: self.min.saturating_add(next.min),
            max: self.max.saturating_add(next.max),
            residues: (residues | residues >> 8) as u8,
            open: self.open || next.open,
            always_open: self.always_open || next.always_open,
        }
    }

    /// Either this or `other`.
    pub(crate) const fn or(self, other: Self) -> Self {
        Self {
            min: if self.min < other.min { self.min } else { other.min },
            max: if self.max > other.max { self.max } else { other.max },
            residues: self.residues | other.residues,
            open: self.open || other.open,
            always_open: self.always_open && other.always_open,
        }
    }

    pub(crate) const fn times(self, mut count: u64) -> Self {
        let (mut total, mut power) = (Self::EMPTY, self);
        while count != 0 {
            if count & 1 != 0 {
                total = total.then(power);
            }
            power = power.then(power);
            count >>= 1;
        }
        total
    }

    pub(crate) const fn up_to(self, count: u64) -> Self {
        self.or(Self::EMPTY).times(count)
    }

    /// Whether every value is surely a multiple of `unit` bits, which is whole bytes.
    pub(crate) const fn is_multiple_of(&self, unit: u64) -> bool {
        if unit == 8 { self.is_whole_bytes() } else { self.is_fixed() && self.max % unit == 0 }
    }

    /// With the zeros that make each value a multiple of `unit` bits, which is whole bytes.
    pub(crate) const fn padded_to(self, unit: u64) -> Self {
        Self {
            min: self.min.div_ceil(unit).saturating_mul(unit),
            max: self.max.div_ceil(unit).saturating_mul(unit),
            residues: 1,
            ..self
        }
    }
}

/// Bits as bytes, rounded up. Saturates, so that a generous `max_len` builds on 32-bit CPUs too.
pub(crate) const fn bytes(bits: u64) -> usize {
    let bytes = bits.div_ceil(8);
    if bytes > usize::MAX as u64 { usize::MAX } else { bytes as usize }
}

#[cfg(test)]
mod tests {
    use super::Extent;

    #[test]
    fn whole_bounds_do_not_make_whole_values() {
        let nibbles = Extent::exactly(4).up_to(2);
        assert_eq!((nibbles.min, nibbles.max, nibbles.residues), (0, 8, 0b1_0001));
    }

    #[test]
    fn residues_wrap_around_the_byte() {
        assert_eq!(Extent::between(7, 9).residues, 0b1000_0011);
        assert_eq!(Extent::between(3, 9).residues, 0b1111_1011);
        assert_eq!(Extent::between(3, 10).residues, 0xFF);
        assert_eq!(Extent::between(1, 2).then(Extent::exactly(7)).residues, 0b11);
        assert!(Extent::exactly(3).times(8).is_whole_bytes());
    }
}
