//! The sink for a value that has `computed` or `checksum` fields, whose bits are known only after later ones.

use super::marks::OpenMark;
use super::report::{Outcome, Silent, Stop};
use super::traits::{Form, Sink, write_each, write_parts};
use super::writer::Writer;

/// Writes a value of any layout, and returns its length in bytes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write_any<T, F: Form<T>>(value: &T, buffer: &mut [u8]) -> Outcome<usize> {
    if const { F::NODE.fills_in } {
        let mut draft = Draft::new(buffer);
        F::write(value, &mut draft)?;
        Ok(draft.len())
    } else {
        let capacity = buffer.len();
        let mut writer = Writer::<false>::new(buffer);
        F::write(value, &mut writer)?;
        Ok(capacity - writer.finish()?)
    }
}

/// As [`write_any`], but returns the length in bits.
#[cfg(feature = "alloc")]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write_counting_bits<T, F: Form<T>>(value: &T, buffer: &mut [u8]) -> Outcome<u64> {
    if const { F::NODE.fills_in } {
        let mut draft = Draft::new(buffer);
        draft.write::<T, F>(value)?;
        Ok(draft.position())
    } else {
        let mut writer = Writer::<false>::new(buffer);
        let start = writer.position();
        writer.write::<T, F>(value)?;
        let bits = writer.position() - start;
        writer.finish().map(|_| bits)
    }
}

/// Keeps all of the buffer, so that it can go back. Each part that needs no such thing goes to a [`Writer`].
pub(crate) struct Draft<'a> {
    buffer: &'a mut [u8],
    /// The whole bytes that have been written, and the bits of the next. Zeros follow those.
    bytes: usize,
    bits: u32,
}

impl<'a> Draft<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, bytes: 0, bits: 0 }
    }

    /// The bytes that it has touched.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn len(&self) -> usize {
        self.bytes + usize::from(self.bits != 0)
    }

    /// Lets `write` put new bits from position `at` to `end` of `buffer`. The bits around them stay.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn overwrite(
        buffer: &mut [u8],
        at: u64,
        end: u64,
        write: impl FnOnce(&mut Draft<'_>) -> Outcome,
    ) -> Outcome {
        let (last, after) = ((end / 8) as usize, 0xFF >> (end % 8));
        let kept = if end % 8 == 0 { 0 } else { buffer[last] & after };
        let within = &mut buffer[..end.div_ceil(8) as usize];
        write(&mut Draft { buffer: within, bytes: (at / 8) as usize, bits: (at % 8) as u32 })?;
        if end % 8 != 0 {
            buffer[last] = buffer[last] & !after | kept;
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn through_writer(&mut self, write: impl FnOnce(&mut Writer<'_, false>) -> Outcome) -> Outcome {
        let capacity = self.buffer.len();
        let mut writer = Writer::resume(self.buffer.get_mut(self.bytes..).ok_or(Stop)?, self.bits)?;
        write(&mut writer)?;
        self.bits = writer.spare_bits();
        self.bytes = capacity - writer.finish()? - usize::from(self.bits != 0);
        Ok(())
    }
}

impl Sink for Draft<'_> {
    type Report = Silent;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn report(&self) -> Silent {
        Silent
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&self) -> u64 {
        8 * self.bytes as u64 + u64::from(self.bits)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&mut self, value: u64, width: u32) -> Outcome {
        self.through_writer(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |writer| writer.put(value, width),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn room(&mut self, len: usize) -> Option<Outcome<&mut [u8]>> {
        if self.bits != 0 {
            return None;
        }
        let room = self.buffer.get_mut(self.bytes..).and_then(|rest| rest.get_mut(..len));
        Some(room.inspect(|_| self.bytes += len).ok_or(Stop))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<T, F: Form<T>>(&mut self, value: &T) -> Outcome {
        if const { F::NODE.fills_in } {
            return write_parts::<T, F, _>(value, self);
        }
        self.through_writer(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |writer| writer.write::<T, F>(value),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_all<T, F: Form<T>>(&mut self, values: &[T]) -> Outcome {
        if const { F::NODE.fills_in } {
            return write_each::<T, F, _>(values, self);
        }
        self.through_writer(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |writer| writer.write_all::<T, F>(values),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drafted(&mut self) -> Option<&mut [u8]> {
        Some(self.buffer)
    }

    /// The byte that holds `at` is then in both places. What is wrong in each copy belongs to the part.
    #[inline]
    fn widen(&mut self, _: OpenMark, at: u64, bytes: u64) -> Outcome {
        let (first, end, more) = ((at / 8) as usize, self.len(), bytes as usize);
        self.buffer.get_mut(..end + more).ok_or(Stop)?.copy_within(first..end, first + more);
        self.bytes += more;
        Ok(())
    }
}
