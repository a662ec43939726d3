//! Reads the body of a delta.

use alloc::vec::Vec;

use super::bits::Input;
use super::{splice, tracked, woken};
use crate::delta::model::{Cell, LARGEST, Predictor, Room, Snapshot, merge_cells, refit};

/// How large a splice may make an image, in bytes.
#[derive(Clone, Copy)]
pub(crate) struct Growth {
    pub(crate) by: usize,
    pub(crate) up_to: usize,
}

/// Its buffers are kept between packets.
#[derive(Clone, Default)]
pub(crate) struct BodyReader {
    woken: Vec<Cell>,
    spare: Vec<Cell>,
}

impl BodyReader {
    #[inline]
    pub(crate) fn refit(&mut self, room: &Room) {
        refit(&mut self.woken, room.cells());
        refit(&mut self.spare, room.cells());
    }

    /// Fills `new`, which is `distance` packets after `baseline`. Returns `None` if the input breaks a rule.
    pub(crate) fn read(
        &mut self,
        baseline: &Snapshot,
        new: &mut Snapshot,
        distance: u32,
        growth: Growth,
        mut input: Input<'_>,
    ) -> Option<()> {
        let old_len = Some(baseline.image.bytes().len()).filter(|&len| len <= LARGEST)?;
        if !input.take_bit() {
            new.image.assign(baseline.image.bytes());
            new.keep_cells_of(baseline);
            return input.rest().filter(|rest| rest.is_empty()).map(drop);
        }
        if input.take_bit() {
            splice::read(
                baseline,
                new,
                (old_len + growth.by).min(growth.up_to).min(LARGEST),
                &mut input,
            )?;
        } else {
            new.image.assign(baseline.image.bytes());
            new.keep_cells_of(baseline);
        }
        let Snapshot { image, cells, span } = new;
        let mut predictor = Predictor::new(distance, baseline.span);
        tracked::read(&mut predictor, cells, image.padded_mut(), &mut input);
        let tracked = predictor.drop_rested(cells);
        cells.truncate(tracked);
        woken::read(&mut self.woken, image.padded_mut(), &mut input)?;
        merge_cells(cells, &self.woken, &mut self.spare);
        *span = distance;

        let (tail, len) = (input.rest()?, image.bytes().len());
        image.resize(len)[len.checked_sub(tail.len())?..].copy_from_slice(tail);
        Some(())
    }
}
