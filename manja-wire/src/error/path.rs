//! Where in a value an error lies, without a heap.

/// Field and element indexes, pushed from the innermost outward as an error unwinds.
///
/// Each takes as many nibbles as it needs: three bits of index and one that says "more".
/// When the word is full, the innermost steps fall off its top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Path {
    steps: [u64; 2],
    nibbles: u32,
}

const CAPACITY: u32 = 32;

impl Path {
    pub(crate) const ROOT: Self = Self { steps: [0; 2], nibbles: 0 };

    #[inline]
    pub(crate) fn within(mut self, index: usize) -> Self {
        let mut group = (index | 1).ilog2() / 3;
        self.push((index >> (3 * group)) as u64);
        while group > 0 {
            group -= 1;
            self.push((index >> (3 * group)) as u64 & 7 | 8);
        }
        self
    }

    #[inline]
    fn push(&mut self, nibble: u64) {
        let [low, high] = self.steps;
        self.steps = [low << 4 | nibble, high << 4 | low >> 60];
        self.nibbles += 1;
    }

    /// Whether its innermost steps have fallen off.
    pub(super) fn is_cut(self) -> bool {
        self.nibbles > CAPACITY
    }

    /// From the root inward.
    pub(super) fn indexes(self) -> impl Iterator<Item = usize> {
        let mut nibbles = (0..self.nibbles.min(CAPACITY) as usize)
            .map(move |at| (self.steps[at / 16] >> (at % 16 * 4)) as usize & 15);
        core::iter::from_fn(move || {
            let mut index = 0;
            for (group, nibble) in nibbles.by_ref().enumerate() {
                index |= (nibble & 7) << (3 * group);
                if nibble & 8 == 0 {
                    return Some(index);
                }
            }
            None
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Path;

    #[test]
    fn indexes_come_back_from_the_root_inward() {
        let outward = [0, 7, 8, 63, 64, 70_000, 1];
        let path = outward.into_iter().fold(Path::ROOT, Path::within);
        assert!(path.indexes().eq(outward.into_iter().rev()));
    }

    #[test]
    fn a_full_path_keeps_its_outer_steps() {
        let path = (0..40).fold(Path::ROOT, |path, step| path.within(100 + step));
        assert!(path.indexes().eq((130..140).rev()));
    }
}
