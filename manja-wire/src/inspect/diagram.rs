//! A layout as the box drawing of an RFC.

use core::fmt::{self, Display};

use super::columns::{Cell, Shown, width_of};
use super::outline::{Look, Outline, Role, Stretch};
use super::table::span;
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

/// As much of a stretch as lies in one row.
struct Slice<'a> {
    stretch: &'a Stretch<'a>,
    column: u64,
    bits: u64,
    /// Its width in the drawing is not its length.
    loose: bool,
    /// The widest slice of its stretch, which decides whether the name is spelled out underneath.
    named: bool,
}

impl Slice<'_> {
    fn room(&self) -> usize {
        2 * self.bits as usize - 1
    }

    fn label(&self, whole: bool) -> impl Display {
        Shown(move |f| {
            self.stretch.name.write(whole, f)?;
            if self.loose { write!(f, ", {} bits", span(self.stretch.extent)) } else { Ok(()) }
        })
    }

    fn fits(&self, whole: bool) -> bool {
        width_of(self.label(whole)) <= self.room()
    }

    /// Reserved bits are drawn as the zeros that they are.
    fn is_zeros(&self) -> bool {
        matches!(self.stretch.role, Role::Zeros { .. }) && !self.loose
    }
}

impl Diagram<'_> {
    fn slices(self, mut draw: impl FnMut(&Slice<'_>) -> fmt::Result) -> Result<u64, fmt::Error> {
        let mut column = 0;
        Outline(&mut |stretch| {
            if matches!(stretch.role, Role::Array(..=DRAWN_ELEMENTS)) {
                return Ok(Look::EachElement);
            }
            if matches!(stretch.role, Role::LsbFirst) {
                return Ok(Look::Once);
            }
            if !stretch.extent.is_fixed() || stretch.extent.max > 4 * ROW {
                draw(&Slice { stretch, column, bits: ROW - column, loose: true, named: true })?;
                column = 0;
                return Ok(Look::No);
            }
            let (mut left, first) = (stretch.extent.max, stretch.extent.max.min(ROW - column));
            let mut widest = Some(first.max((left - first).min(ROW)));
            while left > 0 {
                let bits = left.min(ROW - column);
                draw(&Slice {
                    stretch,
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
        let last_row = self.slices(|slice| draw(slice, f))?;
        if last_row != 0 {
            rule(f, last_row)?;
        }
        self.slices(|slice| {
            if !slice.named || slice.is_zeros() || slice.fits(false) {
                return Ok(());
            }
            writeln!(f, "{:.2$} = {}", Cell(slice.label(false)), slice.label(true), slice.room())
        })?;
        Outline(&mut |stretch| {
            if matches!(stretch.role, Role::LsbFirst) {
                writeln!(f, "In {}, each byte is drawn from its lowest bit up.", stretch.name)?;
            }
            Ok(if matches!(stretch.role, Role::Array(..=DRAWN_ELEMENTS)) {
                Look::Once
            } else {
                Look::No
            })
        })
        .root(self.0)
    }
}

fn draw(slice: &Slice<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if slice.column == 0 {
        f.write_str(if slice.loose { ":" } else { "|" })?;
    }
    let room = slice.room();
    if slice.is_zeros() {
        (0..room).try_for_each(|at| f.write_str(if at % 2 == 0 { "0" } else { " " }))?;
    } else {
        write!(f, "{:^room$.room$}", Cell(slice.label(slice.fits(true))))?;
    }
    f.write_str(if slice.loose { ":" } else { "|" })?;
    if slice.column + slice.bits == ROW { rule(f, ROW) } else { Ok(()) }
}

/// Ends the line, and draws the edge of a row.
fn rule(f: &mut fmt::Formatter<'_>, bits: u64) -> fmt::Result {
    f.write_str("\n+")?;
    (0..bits).try_for_each(|_| f.write_str("-+"))?;
    f.write_str("\n")
}
