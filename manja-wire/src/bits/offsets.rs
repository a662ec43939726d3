//! Where the fields of one struct or variant lie, for those that are filled in or checked after the rest.

/// The position of each field, and last that of their end.
#[derive(Clone, Copy, Debug)]
pub struct Offsets<const N: usize> {
    /// Where the value starts, before its magic and its tag.
    pub(crate) start: u64,
    pub(crate) fields: [u64; N],
}

impl<const N: usize> Offsets<N> {
    /// For a value that began at `start`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(start: u64) -> Self {
        Self { start, fields: [start; N] }
    }

    /// Notes that the field at `position` among its own starts `at` this bit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn note(&mut self, position: usize, at: u64) {
        self.fields[position] = at;
    }

    /// Notes that the field at `position` has grown.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn grow(&mut self, position: usize, bits: u64) {
        self.fields[position + 1..].iter_mut().for_each(|later| *later += bits);
    }
}
