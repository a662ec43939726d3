//! The sink that stores bytes.

use super::report::{Outcome, Silent, Stop};
use super::routes::Direction::Write;
use super::routes::{Routes, eight_times};
use super::run::RunSink;
use super::traits::{Form, Sink, write_each, write_parts};
use super::word::WordSink;

/// Writes into a slice, and never past the value's last byte.
///
/// `FIXED` means that the offsets are constants once inlined: the writer was opened on exactly
/// the bytes of one fixed-size value.
///
/// It cannot go back, so it leaves zeros for `computed` and `checksum` fields. A `Draft` writes those.
pub(crate) struct Writer<'a, const FIXED: bool> {
    rest: &'a mut [u8],
    /// The lowest `pending` bits, fewer than 64, are not stored yet. Higher bits are stale.
    word: u64,
    pending: u32,
}

impl<'a, const FIXED: bool> Writer<'a, FIXED> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(rest: &'a mut [u8]) -> Self {
        Self { rest, word: 0, pending: 0 }
    }

    /// Goes on after the first `bits` of `rest`, which are fewer than 8.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn resume(rest: &'a mut [u8], bits: u32) -> Outcome<Self> {
        let word = if bits == 0 { 0 } else { rest.first().ok_or(Stop)? >> (8 - bits) };
        Ok(Self { rest, word: word.into(), pending: bits })
    }

    /// The bits that it has written of a byte that is not yet full.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn spare_bits(&self) -> u32 {
        self.pending % 8
    }

    /// Fills the last byte with zeros, and returns how many bytes were left untouched.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn finish(mut self) -> Outcome<usize> {
        let filling = self.pending.wrapping_neg() % 8;
        self.word <<= filling;
        self.pending += filling;
        self.align()?;
        Ok(self.rest.len())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn split_off(&mut self, len: usize) -> Outcome<&'a mut [u8]> {
        match core::mem::take(&mut self.rest).split_at_mut_checked(len) {
            Some((head, rest)) => {
                self.rest = rest;
                Ok(head)
            }
            None => Err(Stop),
        }
    }

    /// Unoptimized, a pattern is a few instructions, and a slice's method is hundreds.
    fn put_bytewise(&mut self, value: u64, mut width: u32) -> Outcome {
        let mut rest = core::mem::take(&mut self.rest);
        while width != 0 {
            let [byte, later @ ..] = rest else { return Err(Stop) };
            width -= 8;
            (*byte, rest) = ((value >> width) as u8, later);
        }
        self.rest = rest;
        Ok(())
    }

    /// If the position is a byte boundary, stores what is pending and returns `true`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn align(&mut self) -> Outcome<bool> {
        if self.pending == 0 {
            return Ok(true);
        }
        if self.pending % 8 != 0 {
            return Ok(false);
        }
        store(self.split_off(self.pending as usize / 8)?, self.word);
        self.pending = 0;
        Ok(true)
    }
}

/// Stores the low bytes of `word` in all of `bytes`, at most eight.
#[inline]
fn store(bytes: &mut [u8], word: u64) {
    // Two overlapping stores cover any length without a loop.
    macro_rules! both_ends {
        ($type:ty, $size:literal) => {{
            let tail = bytes.len() - $size;
            bytes[..$size].copy_from_slice(&((word >> (8 * tail)) as $type).to_be_bytes());
            bytes[tail..].copy_from_slice(&(word as $type).to_be_bytes());
        }};
    }
    match bytes.len() {
        0 => {}
        1 => bytes[0] = word as u8,
        2 | 3 => both_ends!(u16, 2),
        4..=7 => both_ends!(u32, 4),
        _ => bytes.copy_from_slice(&word.to_be_bytes()),
    }
}

/// Writes a value of whole bytes into exactly `bytes`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn write_window<T, F: Form<T>>(value: &T, bytes: &mut [u8]) -> Outcome {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn inline<T, F: Form<T>>(value: &T, bytes: &mut [u8]) -> Outcome {
        let mut window =
            Writer::<true>::new(&mut bytes[..const { Routes::of(F::NODE, Write).bytes }]);
        let Ok(()) = F::write(value, &mut window) else { return Err(Stop) };
        let Ok(_) = window.finish() else { return Err(Stop) };
        Ok(())
    }
    #[inline(never)]
    fn call<T, F: Form<T>>(value: &T, bytes: &mut [u8]) -> Outcome {
        inline::<T, F>(value, bytes)
    }
    if const { F::NODE.is_heavy() } {
        call::<T, F>(value, bytes)
    } else {
        inline::<T, F>(value, bytes)
    }
}

impl<const FIXED: bool> Sink for Writer<'_, FIXED> {
    type Report = Silent;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn report(&self) -> Silent {
        Silent
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&self) -> u64 {
        (1 << 62) + self.pending as u64 - 8 * self.rest.len() as u64
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&mut self, value: u64, width: u32) -> Outcome {
        if width % 8 == 0 && self.pending == 0 {
            if cfg!(debug_assertions) {
                return self.put_bytewise(value, width);
            }
            store(self.split_off(width as usize / 8)?, value);
            return Ok(());
        }
        let total = self.pending + width;
        if total < 64 {
            self.word = self.word.wrapping_shl(width) | value;
            self.pending = total;
        } else {
            let full = self.word.wrapping_shl(64 - self.pending) | value >> (total - 64);
            store(self.split_off(8)?, full);
            (self.word, self.pending) = (value, total - 64);
        }
        if FIXED {
            self.align()?;
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn room(&mut self, len: usize) -> Option<Outcome<&mut [u8]>> {
        if self.pending == 0 { Some(self.split_off(len)) } else { None }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<T, F: Form<T>>(&mut self, value: &T) -> Outcome {
        let Routes { bytes, word, .. } = const { Routes::alone(F::NODE, Write, FIXED) };
        if const { Routes::alone(F::NODE, Write, FIXED).bytes != 0 } && self.align()? {
            return write_window::<T, F>(value, self.split_off(bytes)?);
        }
        if const { Routes::alone(F::NODE, Write, FIXED).word != 0 } {
            let mut gathered = WordSink { word: 0, position: 0, report: Silent };
            write_parts::<T, F, _>(value, &mut gathered)?;
            return self.put(gathered.word, word);
        }
        if const { Routes::alone(F::NODE, Write, FIXED).run != 0 } {
            let mut run = RunSink::new(self);
            F::write(value, &mut run)?;
            return run.flush();
        }
        write_parts::<T, F, _>(value, self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_all<T, F: Form<T>>(&mut self, mut values: &[T]) -> Outcome {
        let Routes { bytes, word, .. } = const { Routes::of(F::NODE, Write) };
        if const { Routes::of(F::NODE, Write).bytes != 0 } && self.align()? {
            let all = self.split_off(values.len().saturating_mul(bytes))?;
            if let Some(as_bytes) = const { if F::NODE.is_byte() { F::AS_BYTES } else { None } } {
                all.copy_from_slice(as_bytes(values));
                return Ok(());
            }
            for (value, window) in values.iter().zip(all.chunks_exact_mut(bytes)) {
                let Ok(()) = write_window::<T, F>(value, window) else { return Err(Stop) };
            }
            return Ok(());
        }
        if const { Routes::of(F::NODE, Write).by_eights() } && self.align()? {
            while let Some((group, later)) = values.split_first_chunk::<8>() {
                let mut window = Writer::<true>::new(self.split_off(word as usize)?);
                eight_times!(index => window.write::<T, F>(&group[index])?);
                values = later;
            }
        }
        write_each::<T, F, _>(values, self)
    }
}
