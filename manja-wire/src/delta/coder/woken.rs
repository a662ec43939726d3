//! Writes and reads the cells that start to be tracked.

use alloc::vec::Vec;

use super::bits::{Input, Output};
use super::codes::{Code, Scale};
use super::ledger::Ledger;
use crate::delta::model::{Cell, Image, PADDING, unzigzag, zigzag};

fn first_change_scale(cell: &Cell) -> Scale {
    Scale { order: cell.width() / 2, width: cell.width() }
}

/// What wakes `cell`, after the `previous` one.
fn codes(cell: &Cell, change: i32, previous: &Cell) -> [Code; 4] {
    let new_width = u64::from(31 + cell.width());
    let kind = if (cell.width(), cell.is_reversed()) == (previous.width(), previous.is_reversed()) {
        Code { value: 0, width: 1 }
    } else if Cell::may_reverse(cell.width()) {
        Code { value: new_width << 1 | u64::from(cell.is_reversed()), width: 7 }
    } else {
        Code { value: new_width, width: 6 }
    };
    let (another, gap) = (Code { value: 1, width: 1 }, Code::count(cell.at - previous.end()));
    [another, gap, kind, first_change_scale(cell).code(zigzag(change))]
}

/// Moves each of `cells` in `image` to its value in `new`, and notes that change in it.
pub(crate) fn find_changes(cells: &mut [Cell], image: &mut Image, new: &Image) {
    for cell in cells {
        let change = cell.catch_up(image.padded_mut(), new.padded());
        cell.wake(change);
    }
}

/// Keeps as many of `cells` as fit the `room`, in bits, and returns how many of the image's `len` bytes must
/// then follow as they are. Tracking costs bits at first, and without this a stream could never get started.
pub(super) fn keep_affordable(cells: &mut Vec<Cell>, len: usize, room: u64) -> Option<usize> {
    let fits = |bits: u64, tail: usize| bits + 1 + 8 * tail as u64 <= room;
    let (mut best, mut previous, mut bits) = (None, Cell::NONE, 0);
    for (index, cell) in cells.iter().enumerate() {
        let tail = len - cell.at as usize / 8;
        if fits(bits, tail) {
            best = Some((index, tail));
        }
        bits += u64::from(
            codes(cell, cell.change(), &previous).iter().map(|code| code.width).sum::<u32>(),
        );
        previous = *cell;
    }
    let (kept, tail) = if fits(bits, 0) { (cells.len(), 0) } else { best? };
    cells.truncate(kept);
    Some(tail)
}

pub(crate) fn write(cells: &[Cell], output: &mut Output<'_>, ledger: &mut impl Ledger) {
    let mut previous = &Cell::NONE;
    for cell in cells {
        for code in codes(cell, cell.change(), previous) {
            output.put(code);
            ledger.spend(cell.bits(), code.width as usize);
        }
        previous = cell;
    }
    output.put_bit(false);
}

/// Lists the cells, and makes their changes in the padded `image`. Returns `None` if one lies outside it.
pub(crate) fn read(cells: &mut Vec<Cell>, image: &mut [u8], input: &mut Input<'_>) -> Option<()> {
    cells.clear();
    // A local copy stays in registers.
    let (bits, outer) = (8 * (image.len() - PADDING) as u32, input);
    let (mut previous, mut input) = (Cell::NONE, *outer);
    while input.take_bit() {
        let at = previous.end().checked_add(input.take_count())?;
        let mut cell = if input.peek_bit() {
            // With the 1 before it, this is 31 more than the width.
            let width = input.take(6) as u32 - 31;
            Cell::new(at, width, Cell::may_reverse(width) && input.take_bit())
        } else {
            input.take_bit();
            Cell::new(at, previous.width(), previous.is_reversed())
        };
        if cell.width() == 0 || at >= bits || cell.end() > bits {
            return None;
        }
        let change = unzigzag(input.take_scaled(first_change_scale(&cell)));
        cell.add(change, image);
        cell.wake(change);
        cells.push(cell);
        previous = cell;
    }
    *outer = input;
    Some(())
}
