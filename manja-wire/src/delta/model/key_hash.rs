//! Hashes the keys of an element. The top bits of a hash are the best.

use crate::bits::{Form, Outcome, Silent, Sink};

/// Takes the bits that `key` packs to into `hash`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn add_key<T, F: Form<T>>(hash: u64, key: &T) -> u64 {
    let mut hasher = Hasher::<true> { hash, bits: 0 };
    // A value that is refused here is refused again when it is written.
    let _ = F::write(key, &mut hasher);
    hasher.hash
}

/// The hash of all the keys of an element whose length is fixed. The compiler drops the work for its other fields.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn keys_of<T, F: Form<T>>(element: &T) -> u64 {
    let mut hasher = Hasher::<false> { hash: 0, bits: 0 };
    let _ = F::write(element, &mut hasher);
    hasher.hash
}

/// With `IN_KEY` it hashes all the bits. Without, it only looks for keys.
struct Hasher<const IN_KEY: bool> {
    hash: u64,
    bits: u64,
}

impl<const IN_KEY: bool> Hasher<IN_KEY> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(&mut self, word: u64) {
        self.hash = (self.hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }
}

impl<const IN_KEY: bool> Sink for Hasher<IN_KEY> {
    type Report = Silent;
    const MARKS: bool = !IN_KEY;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn report(&self) -> Silent {
        Silent
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&self) -> u64 {
        self.bits
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&mut self, value: u64, width: u32) -> Outcome {
        if IN_KEY {
            self.add(value);
        }
        self.bits += u64::from(width);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<T, F: Form<T>>(&mut self, value: &T) -> Outcome {
        match const { if IN_KEY || F::NODE.keyed { None } else { F::NODE.packed_bits() } } {
            Some(bits) => {
                self.bits += bits;
                Ok(())
            }
            None => F::write(value, self),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note_variant(&mut self, tag: u64) {
        if !IN_KEY {
            self.add(tag);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note_key<T, F: Form<T>>(&mut self, value: &T) {
        if !IN_KEY {
            self.hash = add_key::<T, F>(self.hash, value);
        }
    }
}
