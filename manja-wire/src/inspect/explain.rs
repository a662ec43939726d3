//! An annotated dump: a visitor of the walk that prints each piece.

use core::fmt::{self, Display, Write};

use super::columns::{Cell, Shown, WIDEST_COLUMN, width_of};
use crate::bits::Recorder;
use crate::error::{Counted, Decimal};
use crate::layout::{Layout, Meaning};
use crate::walk::{Found, Halt, Piece, Raw, Value, Visitor, characters, walk};

/// Displays bytes field by field. See [`WireFormat::explain`](crate::WireFormat::explain).
#[derive(Clone, Copy)]
pub struct Explanation<'a> {
    pub(crate) layout: &'static Layout,
    pub(crate) bytes: &'a [u8],
}

impl fmt::Debug for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explanation")
            .field("of", &self.layout.name())
            .field("bytes", &self.bytes)
            .finish()
    }
}

impl Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut widths = Widths { bits: "bits".len(), field: "field".len() };
        // A fault ends this dry run where it will end the real one.
        let _ = walk(self.layout, self.bytes, &Recorder::new(), &mut widths);
        let (mut rows, recorder) = (Rows { f, widths }, Recorder::new());
        rows.start("offset", "bits", "field")?;
        rows.f.write_str("value\n")?;
        match walk(self.layout, self.bytes, &recorder, &mut rows) {
            Ok(()) => Ok(()),
            Err(Halt::Fault) => writeln!(f, "error: {}", recorder.into_error(self.layout)),
            Err(Halt::Codec(name)) => {
                writeln!(f, "stopped: only the codec {name:?} knows where this field ends")
            }
            Err(Halt::Visitor(error)) => Err(error),
        }
    }
}

struct Widths {
    bits: usize,
    field: usize,
}

impl Visitor for Widths {
    type Error = core::convert::Infallible;
    type Mark = ();
    const DOUBTS_INPUT: bool = true;

    fn visit(&mut self, piece: Piece<'_>) -> Result<(), Self::Error> {
        self.bits = self.bits.max(width_of(bits(&piece)));
        self.field = self.field.max(width_of(piece.name).min(WIDEST_COLUMN));
        Ok(())
    }
}

struct Rows<'a, 'b> {
    f: &'a mut fmt::Formatter<'b>,
    widths: Widths,
}

impl Rows<'_, '_> {
    fn start(
        &mut self,
        offset: impl Display,
        raw: impl Display,
        name: impl Display,
    ) -> fmt::Result {
        let Widths { bits, field } = self.widths;
        write!(self.f, "{offset:>6}  {:bits$}  {:field$}  ", Cell(raw), Cell(name))
    }
}

impl Visitor for Rows<'_, '_> {
    type Error = fmt::Error;
    type Mark = ();
    const DOUBTS_INPUT: bool = true;

    fn visit(&mut self, piece: Piece<'_>) -> fmt::Result {
        self.start(piece.at, bits(&piece), piece.name)?;
        let f = &mut *self.f;
        match piece.found {
            Found::Value(value) => write!(f, "{value}"),
            Found::Text(bytes) => text(bytes, f),
            Found::Magic(magic) => write!(f, "\"{}\"", magic.escape_ascii()),
            Found::Tag { tag, variant } => write!(f, "{variant} ({tag})"),
            Found::FlagWord(word) => write!(f, "{word:#x}"),
            Found::Presence(present) => write!(f, "{present}"),
            Found::Count(len) => write!(f, "{len}"),
            Found::Length(bits) => Counted(bits, "bit").fmt(f),
            Found::Absent(rule) => write!(f, "None, since `{}` is false", rule.text),
            Found::Skipped => f.write_str("skipped: from a later version"),
            Found::Defaulted => f.write_str("its default: from an earlier version"),
            Found::Zeros { lenient } => f.write_str(if lenient { "ignored" } else { "0" }),
            Found::Unreadable => f.write_str("?"),
        }?;
        f.write_char('\n')
    }
}

/// Binary where that stays short, else hexadecimal.
fn bits(piece: &Piece<'_>) -> impl Display + use<> {
    let (Raw { bits, width }, is_text) = (piece.raw, matches!(piece.found, Found::Text(_)));
    Shown(move |f| match width {
        _ if is_text => Counted(width / 8, "byte").fmt(f),
        0 => Ok(()),
        1..=32 => write!(f, "{bits:00$b}", width as usize),
        33..=128 => write!(f, "0x{bits:00$X}", width.div_ceil(4) as usize),
        _ => write!(f, "{width} bits"),
    })
}

/// Shows text as far as it is UTF-8, and the byte that ends that.
fn text(bytes: impl Iterator<Item = u8>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_char('"')?;
    for character in characters(bytes) {
        match character {
            Ok(letter) => write!(f, "{}", letter.encode_utf8(&mut [0; 4]).escape_debug())?,
            Err(byte) => return write!(f, "\\x{byte:02X}\""),
        }
    }
    f.write_char('"')
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Integer(number, value) => match number.meaning {
                Meaning::Bool => (value != 0).fmt(f),
                Meaning::Char => {
                    write!(f, "{:?}", char::from_u32(value as u32).unwrap_or_default())
                }
                Meaning::Flags { .. } => write!(f, "{value:#x}"),
                Meaning::Number | Meaning::NonZero if number.native.signed => value.fmt(f),
                Meaning::Number | Meaning::NonZero => (value as u128).fmt(f),
            },
            Self::Float(precision, value) => Decimal(precision, value).fmt(f),
            Self::Index(number, index) => {
                Decimal(number.precision, number.value(index.into())).fmt(f)
            }
            #[cfg(any(feature = "std", feature = "libm"))]
            Self::Rotation(components) => write!(f, "{components:?}"),
            #[cfg(any(feature = "std", feature = "libm"))]
            Self::Direction(components) => write!(f, "{components:?}"),
            Self::Address(address) => address.fmt(f),
            Self::Codec(name) => write!(f, "(codec {name:?})"),
        }
    }
}
