//! A layout as the box drawing of an RFC.

use core::fmt::{self, Display};

use super::table::span;
use super::walk::{Look, Part, Role, Walk};
use super::{Cell, Shown, width_of};
use crate::layout::Layout;

const ROW: u64 = 32;
/// A longer array is one box.
const DRAWN_ELEMENTS: usize = 4;

/// Displays a layout as rows of 32 bits. See [`Layout::diagram`].
#[derive(Clone, Copy, Debug)]
pub struct Diagram<'a>(&'a Layout);

impl Layout {
    /// The 32-bit-wide box drawing of an RFC.
    ///
    /// A box that ends in `:` varies in length or is drawn short, and what follows it starts a new
    /// row. Names that do not fit their boxes are spelled out underneath.
    ///
    /// ```
    /// use manja_wire::{WireFormat, udp};
    ///
    /// let drawing = udp::Header::LAYOUT.diagram().to_string();
    /// assert!(drawing.contains("|          source_port          |       destination_port        |"));
    /// ```
    #[must_use]
    pub const fn diagram(&self) -> Diagram<'_> {
        Diagram(self)
    }
}

/// As much of a part as lies in one row.
struct Piece<'a> {
    part: &'a Part<'a>,
    column: u64,
    bits: u64,
    /// Its width in the drawing is not its length.
    loose: bool,
    /// The widest piece of its part, which decides whether the name is spelled out underneath.
    named: bool,
}

impl Piece<'_> {
    fn room(&self) -> usize {
        2 * self.bits as usize - 1
    }

    fn label(&self, whole: bool) -> impl Display {
        Shown(move |f| {
            if whole { self.part.name.fmt(f) } else { self.part.name.short().fmt(f) }?;
            if self.loose { write!(f, ", {} bits", span(self.part.extent)) } else { Ok(()) }
        })
    }

    fn fits(&self, whole: bool) -> bool {
        width_of(self.label(whole)) <= self.room()
    }

    /// Reserved bits are drawn as the zeros that they are.
    fn is_zeros(&self) -> bool {
        matches!(self.part.role, Role::Zeros { .. }) && !self.loose
    }
}

impl Diagram<'_> {
    fn pieces(self, mut draw: impl FnMut(&Piece<'_>) -> fmt::Result) -> Result<u64, fmt::Error> {
        let mut column = 0;
        Walk(&mut |part| {
            if matches!(part.role, Role::Array(..=DRAWN_ELEMENTS)) {
                return Ok(Look::EachElement);
            }
            if !part.extent.is_fixed() || part.extent.max > 4 * ROW {
                draw(&Piece { part, column, bits: ROW - column, loose: true, named: true })?;
                column = 0;
                return Ok(Look::No);
            }
            let (mut left, first) = (part.extent.max, part.extent.max.min(ROW - column));
            let mut widest = Some(first.max((left - first).min(ROW)));
            while left > 0 {
                let bits = left.min(ROW - column);
                draw(&Piece {
                    part,
                    column,
                    bits,
                    loose: false,
                    named: widest.take_if(|widest| *widest == bits).is_some(),
                })?;
                (left, column) = (left - bits, (column + bits) % ROW);
            }
            Ok(Look::No)
        })
        .root(self.0)?;
        Ok(column)
    }
}

impl Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, " 0{:>20}{:>20}{:>20}", 1, 2, 3)?;
        (0..ROW).try_for_each(|bit| write!(f, " {}", bit % 10))?;
        let extent = self.0.extent;
        rule(f, if extent.is_fixed() { extent.max.min(ROW) } else { ROW })?;
        let last_row = self.pieces(|piece| draw(piece, f))?;
        if last_row != 0 {
            rule(f, last_row)?;
        }
        self.pieces(|piece| {
            if !piece.named || piece.is_zeros() || piece.fits(false) {
                return Ok(());
            }
            writeln!(f, "{:.2$} = {}", Cell(piece.label(false)), piece.label(true), piece.room())
        })
        .map(drop)
    }
}

fn draw(piece: &Piece<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if piece.column == 0 {
        f.write_str(if piece.loose { ":" } else { "|" })?;
    }
    let room = piece.room();
    if piece.is_zeros() {
        (0..room).try_for_each(|at| f.write_str(if at % 2 == 0 { "0" } else { " " }))?;
    } else {
        write!(f, "{:^room$.room$}", Cell(piece.label(piece.fits(true))))?;
    }
    f.write_str(if piece.loose { ":" } else { "|" })?;
    if piece.column + piece.bits == ROW { rule(f, ROW) } else { Ok(()) }
}

/// Ends the line, and draws the edge of a row.
fn rule(f: &mut fmt::Formatter<'_>, bits: u64) -> fmt::Result {
    f.write_str("\n+")?;
    (0..bits).try_for_each(|_| f.write_str("-+"))?;
    f.write_str("\n")
}
