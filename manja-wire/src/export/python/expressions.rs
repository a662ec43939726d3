//! Places and expressions in Python, on the reader `r` or the writer `w`.

use alloc::format;
use alloc::string::{String, ToString};

use super::names::{kept, member};
use super::statements::Function;
use crate::export::names::{quoted, text_literal};
use crate::export::schema::{Contents, Precision, Shape};
use crate::export::steps::Direction::Read;
use crate::export::steps::{Expr, Origin, Place, Printer, Step, Term};

impl Printer for Function<'_> {
    fn term(&self, term: &Term<'_>) -> String {
        match term {
            Term::Real(value) => format!("{value:?}").replace("inf", "math.inf"),
            Term::Bool(value) => if *value { "True" } else { "False" }.into(),
            Term::Mask(bits) => format!("{bits:#X}"),
            Term::Bytes(bytes) => format!("b{}", quoted(bytes, |byte| format!("\\x{byte:02x}"))),
            Term::Options(options) if options.is_empty() => "0".into(),
            Term::Options(options) => format!("_{}", options.join(" | _")).to_ascii_uppercase(),
            Term::Kind(kind) => text_literal(kind),
            Term::State(member) => format!("{}.{member}", self.direction.cursor()),
            Term::At(place) => place.at(),
            Term::Value(place) => checked(place),
            Term::Number(place) => number(place),
            Term::Compare(place, is, constant) => {
                format!("{} {} {constant}", number(place), is.symbol())
            }
            // A number of numpy's would overflow in a shift.
            Term::IsWhole(place) => format!("type({}) is int", value(place)),
            Term::Len(place) => format!("len({})", checked(place)),
            Term::IsPresent(place) => format!("{} is not None", value(place)),
            // What was read is sure to be a float that fits, so it needs no call.
            Term::Narrow(real, Precision::F64) if self.direction == Read => self.operand(real),
            Term::Narrow(real, Precision::F32) if self.direction == Read => {
                format!("_from_single(_to_single({}))[0]", self.expr(real))
            }
            Term::Narrow(real, Precision::F32) => format!("_single({})", self.expr(real)),
            Term::Narrow(real, precision) => {
                format!("_narrow({}, {})", self.expr(real), precision.fraction())
            }
            Term::Round(real) => format!("round({})", self.expr(real)),
        }
    }

    fn call(&self, method: &str, arguments: &[Expr<'_>]) -> String {
        // Within the runtime's classes, this name would hide the type.
        let method = if method == "float" { "real" } else { method };
        format!("{}.{method}({})", self.direction.cursor(), self.arguments(arguments))
    }

    fn step(&self, step: &Step<'_>) -> String {
        self.statement(step)
    }

    fn operator(&self, operator: &'static str) -> &'static str {
        match operator {
            "&&" => "and",
            "||" => "or",
            _ => operator,
        }
    }
}

pub(super) fn value(place: &Place<'_>) -> String {
    match &*place.origin {
        _ if !place.is_attached => place.local(),
        Origin::Tag(_, _, Some(tag)) => tag.to_string(),
        Origin::Tag(body, ..) if body.is_numeric() => "v".into(),
        Origin::Tag(body, ..) => {
            format!("v.{}", body.other.as_ref().map(kept).unwrap_or_default())
        }
        Origin::Field { of, position, .. } if matches!(of.shape(), Some(Shape::Tuple(_))) => {
            format!("{}[{position}]", value(of))
        }
        Origin::Field { of, spoken, .. } => format!("{}.{}", value(of), member(spoken)),
        Origin::Held(_) if place.is_optional() => format!("{}[0]", place.local()),
        _ => place.local(),
    }
}

/// The same, but bytes may be any buffer.
pub(super) fn checked(place: &Place<'_>) -> String {
    if place.is_bytes() { format!("_bytes_of({})", value(place)) } else { value(place) }
}

pub(super) fn number(place: &Place<'_>) -> String {
    if place.is_bool() { format!("(1 if {} else 0)", value(place)) } else { value(place) }
}

pub(super) fn is_in_key(place: &Place<'_>) -> bool {
    match &*place.origin {
        Origin::Entry { is_key: true, .. } => true,
        Origin::Element { of, .. } if of.contents() == Contents::Set => true,
        Origin::Field { of, .. }
        | Origin::Element { of, .. }
        | Origin::Entry { of, .. }
        | Origin::Held(of) => is_in_key(of),
        Origin::Root | Origin::Tag(..) | Origin::Variant(..) | Origin::Key => false,
    }
}
