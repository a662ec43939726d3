//! Places and expressions in C#, on the reader `r` or the writer `w`. Integers are computed as `long`.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::names::{member, tuple_member, type_name, variant};
use super::types::{Types, integer_type};
use crate::export::names::{pascal_case, quoted, text_literal};
use crate::export::schema::{Contents, Leaf, Meaning, Precision, Shape, Type};
use crate::export::steps::{Direction, Expr, Origin, Place, Syntax, Term};

#[derive(Clone, Copy)]
pub(super) struct Expressions<'a> {
    pub(super) types: &'a Types<'a>,
    pub(super) root: &'a Type,
    pub(super) direction: Direction,
}

impl<'a> Syntax<'a> for Expressions<'_> {
    fn term(&self, term: &Term<'a>) -> String {
        match term {
            Term::Real(f64::INFINITY) => "double.PositiveInfinity".into(),
            Term::Real(f64::NEG_INFINITY) => "double.NegativeInfinity".into(),
            Term::Real(value) => format!("{value:?}"),
            Term::Bool(value) => value.to_string(),
            Term::Mask(bits) => format!("{bits:#X}"),
            // A string with a character for each byte takes no allocation.
            Term::Bytes(bytes) => quoted(bytes, |byte| format!("\\u{byte:04X}")),
            Term::Options(options) if options.is_empty() => "Use.None".into(),
            Term::Options(options) => {
                Vec::from_iter(options.iter().map(|option| format!("Use.{}", pascal_case(option))))
                    .join(" | ")
            }
            Term::Kind(kind) => format!("ErrorKind.{kind}"),
            Term::State(member) => format!("{}.{}", self.cursor(), pascal_case(member)),
            Term::At(place) => text_literal(&place.path()),
            Term::Value(place) => self.value(place),
            Term::Number(place) => match integer_type(place.integer()) {
                "bool" => format!("({} ? 1L : 0L)", self.value(place)),
                "ulong" => format!("WireMath.Saturate((ulong){})", self.value(place)),
                _ => format!("(long){}", self.value(place)),
            },
            Term::Compare(place, operator, constant) => {
                let number = match place.integer() {
                    number if number.meaning == Meaning::Bool => {
                        self.term(&Term::Number(place.clone()))
                    }
                    number => format!(
                        "({}){}",
                        if number.native.signed { "long" } else { "ulong" },
                        self.value(place)
                    ),
                };
                format!("{number} {} {constant}", operator.symbol())
            }
            Term::IsWhole(_) => unreachable!("its dialect has no doubts"),
            Term::Len(place) => {
                let len = if place.contents() == Contents::Items { "Length" } else { "Count" };
                let value = self.value(place);
                if self.is_inline(place) {
                    format!("{value}.{len}")
                } else {
                    format!("({value}?.{len} ?? 0)")
                }
            }
            Term::IsPresent(place) => format!("{} != null", self.value(place)),
            Term::Narrow(real, Precision::F64) => self.operand(real),
            Term::Narrow(real, Precision::F32) => format!("(float){}", self.operand(real)),
            Term::Narrow(real, short) => {
                format!("WireMath.RoundShort({}, {})", self.expression(real), short.fraction())
            }
            Term::Round(real) => format!("WireMath.Index({})", self.expression(real)),
        }
    }

    fn call(&self, method: &str, arguments: &[Expr<'a>]) -> String {
        format!("{}.{}({})", self.cursor(), pascal_case(method), self.arguments(arguments))
    }
}

impl Expressions<'_> {
    pub(super) fn cursor(&self) -> &'static str {
        if self.direction == Direction::Read { "r" } else { "w" }
    }

    /// Whether it is an array that is a struct. Its indexer gives a copy of an element.
    pub(super) fn is_inline(&self, place: &Place<'_>) -> bool {
        matches!(place.shape(), Some(Shape::Array { .. } | Shape::Leaf(Leaf::Address { .. })))
            && !place.node.is_some_and(|node| self.types.is_reference(node))
    }

    pub(super) fn value(&self, place: &Place<'_>) -> String {
        match &*place.origin {
            Origin::Root => "v".into(),
            Origin::Tag { body, .. } => if body.is_fieldless() { "v" } else { "v.Kind" }.into(),
            Origin::Variant { name, fields, .. } => {
                format!("v.{}", variant(self.root, name, fields).0)
            }
            Origin::Field { of, position, spoken, .. } => {
                let holder = match (&*of.origin, of.node) {
                    (Origin::Variant { name, fields, .. }, _) => variant(self.root, name, fields).1,
                    (_, Some(node)) => node.named(self.types.schema).map(type_name),
                    (_, None) => Some(type_name(self.root)),
                };
                match (holder, of.shape()) {
                    (Some(holder), _) => format!("{}.{}", self.value(of), member(&holder, spoken)),
                    (None, Some(Shape::Tuple(fields))) => {
                        format!("{}.{}", self.value(of), tuple_member(fields, *position))
                    }
                    (None, _) => self.value(of),
                }
            }
            Origin::Element { of, .. }
                if self.direction == Direction::Read && self.is_inline(of) =>
            {
                place.local()
            }
            Origin::Element { of, index } if of.contents() == Contents::Items => {
                format!("{}[{index}]", self.value(of))
            }
            Origin::Entry { is_key: false, .. } => place.local(),
            // These are never null, so an option is wrapped.
            _ => place.local() + if place.is_optional() { ".Item1" } else { "" },
        }
    }
}
