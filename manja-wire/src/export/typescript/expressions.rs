//! Places and expressions in TypeScript, on the reader `r` or the writer `w`.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::names::kept;
use super::types::{is_big, is_positional};
use crate::export::names::{camel_case, text_literal};
use crate::export::schema::{Contents, Meaning, Precision, Shape};
use crate::export::steps::{Direction, Expr, Origin, Place, Syntax, Term};

#[derive(Clone, Copy)]
pub(super) struct Expressions(pub(super) Direction);

impl Expressions {
    pub(super) fn cursor(self) -> &'static str {
        if self.0 == Direction::Read { "r" } else { "w" }
    }
}

impl<'a> Syntax<'a> for Expressions {
    fn term(&self, term: &Term<'a>) -> String {
        match term {
            Term::Real(value) => {
                format!("{value:?}").trim_end_matches(".0").replace("inf", "Infinity")
            }
            Term::Bool(value) => value.to_string(),
            Term::Mask(bits) => format!("{bits:#x}n"),
            Term::Bytes(bytes) => format!("{bytes:?}"),
            Term::Options(options) if options.is_empty() => "0".into(),
            Term::Options(options) => options.join(" | ").to_ascii_uppercase(),
            Term::Kind(kind) => text_literal(kind),
            Term::State(member) => format!("{}.{member}", self.cursor()),
            Term::At(place) => text_literal(&place.path()),
            Term::Value(place) if place.is_bytes() => format!("bytesOf({})", value(place)),
            Term::Value(place) => value(place),
            Term::Number(place) => match place.integer() {
                number if number.meaning == Meaning::Bool => format!("({} ? 1 : 0)", value(place)),
                number if is_big(number) => format!("Number({})", value(place)),
                _ => value(place),
            },
            Term::Compare(place, operator, constant) => {
                let number = self.term(&Term::Number(place.clone()));
                let operator = self.operator(operator.symbol());
                match (is_big(place.integer()), constant.unsigned_abs() >> 53) {
                    (true, _) => format!("{} {operator} {constant}n", value(place)),
                    (false, 0) => format!("{number} {operator} {constant}"),
                    (false, _) => format!("BigInt({number}) {operator} {constant}n"),
                }
            }
            Term::IsWhole(place) => format!("Number.isInteger({})", value(place)),
            Term::Len(place) => {
                let len = if place.contents() == Contents::Items { "length" } else { "size" };
                format!("{}.{len}", self.term(&Term::Value(place.clone())))
            }
            Term::IsPresent(place) => format!("{} != null", value(place)),
            Term::Narrow(real, Precision::F64) => self.operand(real),
            Term::Narrow(real, Precision::F32) => format!("Math.fround({})", self.expression(real)),
            Term::Narrow(real, short) => {
                format!("narrow({}, {})", self.expression(real), short.fraction())
            }
            Term::Round(real) => format!("roundTiesEven({})", self.expression(real)),
        }
    }

    fn call(&self, method: &str, arguments: &[Expr<'a>]) -> String {
        format!("{}.{}({})", self.cursor(), camel_case(method), self.arguments(arguments))
    }

    fn operator(&self, operator: &'static str) -> &'static str {
        match operator {
            "==" => "===",
            "!=" => "!==",
            _ => operator,
        }
    }
}

pub(super) fn value(place: &Place<'_>) -> String {
    match &*place.origin {
        _ if !place.is_attached => place.local(),
        Origin::Tag { number, known: Some(tag), .. } => {
            format!("{tag}{}", if is_big(number) { "n" } else { "" })
        }
        Origin::Tag { body, .. } if body.is_numeric() => "v".into(),
        Origin::Field { of, position, .. } if is_array(of) => format!("{}[{position}]", value(of)),
        Origin::Field { of, .. } => format!("{}.{}", value(of), member(place)),
        Origin::Tag { .. } => format!("v.{}", member(place)),
        Origin::Held(_) if place.is_optional() => format!("{}[0]", place.local()),
        _ => place.local(),
    }
}

/// Whether it is a tuple that is no object.
pub(super) fn is_array(place: &Place<'_>) -> bool {
    matches!(place.shape(), Some(Shape::Tuple(fields)) if is_positional(fields))
}

/// The name of a field in its object, or of the tag in an `other` variant.
pub(super) fn member(place: &Place<'_>) -> String {
    match &*place.origin {
        Origin::Field { spoken, .. } => camel_case(spoken),
        Origin::Tag { body, .. } => body.other.as_ref().map(kept).unwrap_or_default(),
        _ => unreachable!("nothing else is a member"),
    }
}

pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}
