//! Places and expressions in TypeScript, on the reader `r` or the writer `w`.

use alloc::format;
use alloc::string::{String, ToString};

use super::names::kept;
use super::statements::Function;
use super::types::{is_big, is_positional};
use crate::export::names::{camel_case, text_literal};
use crate::export::schema::{Contents, Precision, Shape};
use crate::export::steps::{Expr, Origin, Place, Printer, Step, Term};

impl Printer for Function<'_> {
    fn term(&self, term: &Term<'_>) -> String {
        match term {
            Term::Real(value) => format!("{value:?}").replace("inf", "Infinity"),
            Term::Bool(value) => value.to_string(),
            Term::Mask(bits) => format!("{bits:#x}n"),
            Term::Bytes(bytes) => format!("{bytes:?}"),
            Term::Options(options) if options.is_empty() => "0".into(),
            Term::Options(options) => options.join(" | ").to_ascii_uppercase(),
            Term::Kind(kind) => text_literal(kind),
            Term::State(member) => format!("{}.{member}", self.direction.cursor()),
            Term::At(place) => place.at(),
            Term::Value(place) => checked(place),
            Term::Number(place) if is_big(place.integer()) => format!("Number({})", value(place)),
            Term::Number(place) => number(place),
            Term::Compare(place, operator, constant) => {
                let (number, operator) = (number(place), self.operator(operator.symbol()));
                match (is_big(place.integer()), constant.unsigned_abs() >> 53) {
                    (true, _) => format!("{number} {operator} {constant}n"),
                    (false, 0) => format!("{number} {operator} {constant}"),
                    (false, _) => format!("BigInt({number}) {operator} {constant}n"),
                }
            }
            Term::IsWhole(place) => format!("Number.isInteger({})", value(place)),
            Term::Len(list) if list.contents() == Contents::Items => checked(list) + ".length",
            Term::Len(table) => value(table) + ".size",
            Term::IsPresent(place) => value(place) + " != null",
            Term::Narrow(real, Precision::F64) => self.operand(real),
            Term::Narrow(real, Precision::F32) => format!("Math.fround({})", self.expr(real)),
            Term::Narrow(real, to) => format!("narrow({}, {})", self.expr(real), to.fraction()),
            Term::Round(real) => format!("roundTiesEven({})", self.expr(real)),
        }
    }

    fn call(&self, method: &str, arguments: &[Expr<'_>]) -> String {
        format!("{}.{}({})", self.direction.cursor(), camel_case(method), self.arguments(arguments))
    }

    fn step(&self, step: &Step<'_>) -> String {
        self.statement(step)
    }

    fn operator(&self, operator: &'static str) -> &'static str {
        match operator {
            "==" => "===",
            "!=" => "!==",
            "//" => "/",
            _ => operator,
        }
    }
}

pub(super) fn value(place: &Place<'_>) -> String {
    match &*place.origin {
        _ if !place.is_attached => place.local(),
        Origin::Tag(_, number, Some(tag)) if is_big(number) => format!("{tag}n"),
        Origin::Tag(_, _, Some(tag)) => tag.to_string(),
        Origin::Tag(body, ..) if body.is_numeric() => "v".into(),
        Origin::Tag(..) => format!("v.{}", member(place)),
        Origin::Field { of, position, .. } if is_array(of) => format!("{}[{position}]", value(of)),
        Origin::Field { of, .. } => format!("{}.{}", value(of), member(place)),
        Origin::Held(_) if place.is_optional() => place.local() + "[0]",
        _ => place.local(),
    }
}

/// The same, but bytes may be any buffer or view.
pub(super) fn checked(place: &Place<'_>) -> String {
    if place.is_bytes() { format!("bytesOf({})", value(place)) } else { value(place) }
}

/// A `number` or a `bigint`.
pub(super) fn number(place: &Place<'_>) -> String {
    if place.is_bool() { format!("({} ? 1 : 0)", value(place)) } else { value(place) }
}

/// Whether it is a tuple that is no object.
pub(super) fn is_array(place: &Place<'_>) -> bool {
    matches!(place.shape(), Some(Shape::Tuple(fields)) if is_positional(fields))
}

/// The name of a field in its object, or of the tag in an `other` variant.
pub(super) fn member(place: &Place<'_>) -> String {
    match &*place.origin {
        Origin::Field { spoken, .. } => camel_case(spoken),
        Origin::Tag(body, ..) => body.other.as_ref().map(kept).unwrap_or_default(),
        _ => unreachable!("nothing else is a member"),
    }
}
