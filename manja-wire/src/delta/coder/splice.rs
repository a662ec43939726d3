//! Writes and reads how a baseline is rearranged into the shape of the new value.

use alloc::vec::Vec;

use super::bits::{Input, Output};
use super::codes::Code;
use super::ledger::Ledger;
use crate::delta::model::{Cell, Image, Reuse, Snapshot, chunks, unzigzag, zigzag};

/// A splice that is being written. It fills `image` and `cells` as [`read`] will.
pub(super) struct Splicer<'a> {
    pub(super) baseline: &'a Snapshot,
    pub(super) new: &'a Image,
    pub(super) image: &'a mut Image,
    pub(super) cells: &'a mut Vec<Cell>,
}

impl Splicer<'_> {
    /// Writes `reuses`, which are in order, and the new bits between them.
    pub(super) fn write(
        mut self,
        reuses: &[Reuse],
        output: &mut Output<'_>,
        ledger: &mut impl Ledger,
    ) {
        let (len, old_len) = (self.new.bytes().len(), self.baseline.image.bytes().len());
        output.put(Code::count(zigzag(len.wrapping_sub(old_len) as i32)));
        self.image.resize(len);
        self.cells.clear();
        let (mut at, mut shift) = (0, 0);
        for &reuse in reuses {
            self.literal(at, reuse.at, output, ledger);
            let to_the_end = self.run_out(reuse);
            output.put_bit(true);
            output.put(Code::count(if to_the_end.is_some() { 0 } else { reuse.len }));
            output.put(Code::count(zigzag(reuse.shift().wrapping_sub(shift))));
            if let Some(whole) = to_the_end {
                whole.apply(self.baseline, self.image, self.cells);
                return self.image.fill(whole.end(), self.new.bits() - whole.end(), |_, _| 0);
            }
            reuse.apply(self.baseline, self.image, self.cells);
            (at, shift) = (reuse.end(), reuse.shift());
        }
        self.literal(at, self.new.bits(), output, ledger);
    }

    fn literal(&mut self, at: u32, end: u32, output: &mut Output<'_>, ledger: &mut impl Ledger) {
        if at == end {
            return;
        }
        output.put_bit(false);
        output.put(Code::count(if end == self.new.bits() { 0 } else { end - at }));
        self.image.fill(at, end - at, |offset, width| {
            let value = self.new.get(at + offset, width);
            output.put(Code { value, width });
            value
        });
        ledger.spend(at as usize..end as usize, (end - at) as usize);
    }

    /// `reuse`, carried on to the end of either image. That is cheaper to say, and serves if all that it
    /// adds is the last byte's filling.
    fn run_out(&self, reuse: Reuse) -> Option<Reuse> {
        let (old, new) = (&self.baseline.image, self.new);
        let whole = Reuse { len: (new.bits() - reuse.at).min(old.bits() - reuse.from), ..reuse };
        let serves = new.bits() - reuse.end() < 8
            && new.repeats(reuse.end(), whole.len - reuse.len, old, reuse.from + reuse.len)
            && chunks(new.bits() - whole.end()).all(|(_, width)| new.get(whole.end(), width) == 0);
        serves.then_some(whole)
    }
}

/// Fills the image and cells of `new`, whose image may take `most` bytes. Returns `None` if anything lies
/// out of bounds.
pub(super) fn read(
    baseline: &Snapshot,
    new: &mut Snapshot,
    most: usize,
    input: &mut Input<'_>,
) -> Option<()> {
    let Snapshot { image, cells, .. } = new;
    let growth = unzigzag(input.take_count()) as isize;
    let len = baseline.image.bytes().len().checked_add_signed(growth).filter(|&len| len <= most)?;
    image.resize(len);
    cells.clear();
    let (bits, mut at, mut shift) = (image.bits(), 0, 0i32);
    while at < bits {
        let (is_copy, count) = (input.take_bit(), input.take_count());
        let len = if count == 0 { bits - at } else { count };
        if len > bits - at {
            return None;
        }
        if is_copy {
            shift = shift.wrapping_add(unzigzag(input.take_count()));
            let from = at.checked_add_signed(shift)?;
            let available =
                baseline.image.bits().checked_sub(from).filter(|&left| count <= left)?;
            let reuse = Reuse { at, from, len: len.min(available) };
            reuse.apply(baseline, image, cells);
            image.fill(reuse.end(), len - reuse.len, |_, _| 0);
            // Each cell's miss takes a bit or more. Without this check, a short packet could copy the same
            // cells over a whole image before it is found to be too short.
            if cells.len() as u64 > input.remaining() {
                return None;
            }
        } else {
            image.fill(at, len, |_, width| input.take(width));
        }
        at += len;
    }
    Some(())
}
