//! Writes the body of a delta.

use alloc::vec::Vec;

use super::bits::Output;
use super::ledger::Ledger;
use super::splice::Splicer;
use super::{tracked, woken};
use crate::delta::model::{
    Aligner, Cell, Image, Outgoing, Predictor, Room, Snapshot, grow, locate, merge_cells,
};
use crate::layout::Layout;

/// Its buffers are kept between packets.
#[derive(Clone, Default)]
pub(crate) struct BodyWriter {
    aligner: Aligner,
    /// The value as the decoder will have it so far.
    image: Image,
    woken: Vec<Cell>,
    spare: Vec<Cell>,
}

impl BodyWriter {
    /// A packet may need more than the room says, as for cells that it cannot afford, so the lists only grow.
    #[inline]
    pub(crate) fn grow(&mut self, room: &Room) {
        self.aligner.grow(room);
        self.image.refit(room.bytes());
        grow(&mut self.woken, room.cells());
        grow(&mut self.spare, room.cells());
    }

    /// Writes what turns `baseline` into `new`, which is `distance` packets later, and sets the cells of `new`.
    ///
    /// Returns the length of the whole output in bytes, or `None` if it does not fit.
    pub(crate) fn write(
        &mut self,
        layout: &'static Layout,
        baseline: &Outgoing,
        new: &mut Outgoing,
        distance: u32,
        mut output: Output<'_>,
        ledger: &mut impl Ledger,
    ) -> Option<usize> {
        let is_same = new.snapshot.image.bytes() == baseline.snapshot.image.bytes();
        new.rest = if is_same { baseline.rest.saturating_add(distance) } else { 0 };
        if is_same && !baseline.has_cells_to_retire() {
            output.put_bit(false);
            new.snapshot.keep_cells_of(&baseline.snapshot);
            return output.finish(&[]);
        }
        output.put_bit(true);
        self.rearrange(baseline, new, &mut output, ledger);

        let Outgoing { snapshot: Snapshot { image: new, cells, span }, marks, .. } = new;
        let mut predictor = Predictor::new(distance, baseline.snapshot.span);
        tracked::write(
            &mut predictor,
            cells,
            self.image.padded_mut(),
            new.padded(),
            &mut output,
            ledger,
        );
        let tracked = predictor.drop_rested(cells);
        cells.truncate(tracked);
        *span = distance;

        locate(layout, &self.image, new, marks, &mut self.woken);
        woken::find_changes(&mut self.woken, &mut self.image, new);
        let plain = new.bytes();
        let tail = woken::keep_affordable(&mut self.woken, plain.len(), output.room())?;
        woken::write(&self.woken, &mut output, ledger);
        merge_cells(cells, &self.woken, &mut self.spare);

        ledger.spend(8 * (plain.len() - tail)..8 * plain.len(), 8 * tail);
        output.finish(&plain[plain.len() - tail..])
    }

    /// Gives `self.image` the shape of `new`, and `new` the baseline's cells in their new places.
    fn rearrange(
        &mut self,
        baseline: &Outgoing,
        new: &mut Outgoing,
        output: &mut Output<'_>,
        ledger: &mut impl Ledger,
    ) {
        let reuses = self.aligner.align(baseline, new);
        let (baseline, new) = (&baseline.snapshot, &mut new.snapshot);
        output.put_bit(reuses.is_some());
        if let Some(reuses) = reuses {
            let splicer = Splicer {
                baseline,
                new: &new.image,
                image: &mut self.image,
                cells: &mut new.cells,
            };
            splicer.write(reuses, output, ledger);
        } else {
            self.image.assign(baseline.image.bytes());
            new.keep_cells_of(baseline);
        }
    }
}
