//! Writes and reads how far each tracked cell misses its forecast.

use super::bits::{Input, Output};
use super::codes::Scale;
use super::ledger::Ledger;
use crate::delta::model::{Cell, Predictor, unzigzag, zigzag};

// The loops take slices, and work on local copies of the input or output, so that the compiler knows that
// a store to the image changes nothing else.

/// Moves each of `cells` in the padded `image` to its value in `new`.
#[inline(never)]
pub(crate) fn write(
    predictor: &mut Predictor,
    cells: &mut [Cell],
    image: &mut [u8],
    new: &[u8],
    output: &mut Output<'_>,
    ledger: &mut impl Ledger,
) {
    let (image, mut local) = (&mut image[..new.len()], core::mem::take(output));
    for cell in cells {
        let change = cell.catch_up(image, new);
        let forecast = predictor.forecast(cell);
        let miss = zigzag(cell.wrap(change.wrapping_sub(forecast.change)));
        predictor.learn(cell, change, miss);
        let code = Scale { order: forecast.order, width: cell.width() }.code(miss);
        local.put(code);
        ledger.spend(cell.bits(), code.width as usize);
    }
    *output = local;
}

/// Moves each of `cells` in the padded `image` as the input says.
#[inline(always)]
pub(crate) fn read(
    predictor: &mut Predictor,
    cells: &mut [Cell],
    image: &mut [u8],
    input: &mut Input<'_>,
) {
    let mut local = *input;
    for cell in cells {
        let forecast = predictor.forecast(cell);
        let miss = local.take_scaled(Scale { order: forecast.order, width: cell.width() });
        let unwrapped = forecast.change.wrapping_add(unzigzag(miss));
        let change = cell.wrap(unwrapped);
        if change != 0 {
            cell.add(unwrapped, image);
        }
        predictor.learn(cell, change, miss);
    }
    *input = local;
}
