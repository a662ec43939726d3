//! Places and expressions in C#, on the reader `r` or the writer `w`. Integers are computed as `long`.

use alloc::format;
use alloc::string::{String, ToString};

use super::names::{member, tuple_member, type_name, variant};
use super::statements::Method;
use super::types::integer_type;
use crate::export::code::joined;
use crate::export::names::{pascal_case, quoted};
use crate::export::schema::{Contents, Leaf, Precision, Shape};
use crate::export::steps::{Direction, Expr, Origin, Place, Printer, Step, Term};

impl Printer for Method<'_> {
    fn term(&self, term: &Term<'_>) -> String {
        match term {
            Term::Real(f64::INFINITY) => "double.PositiveInfinity".into(),
            Term::Real(f64::NEG_INFINITY) => "double.NegativeInfinity".into(),
            Term::Real(value) => format!("{value:?}"),
            Term::Bool(value) => value.to_string(),
            Term::Mask(bits) => format!("{bits:#X}"),
            // A string with a character for each byte takes no allocation.
            Term::Bytes(bytes) => quoted(bytes, |byte| format!("\\u{byte:04X}")),
            Term::Options(options) if options.is_empty() => "Use.None".into(),
            Term::Options(all) => {
                "Use.".to_string() + &joined(all.iter().map(|one| pascal_case(one)), " | Use.")
            }
            Term::Kind(kind) => format!("ErrorKind.{kind}"),
            Term::State(member) => format!("{}.{}", self.direction.cursor(), pascal_case(member)),
            Term::At(place) => place.at(),
            Term::Value(place) => self.value(place),
            Term::Number(place) => match (integer_type(place.integer()), self.value(place)) {
                ("bool", value) => format!("({value} ? 1L : 0L)"),
                ("ulong", value) => format!("WireMath.Saturate((ulong){value})"),
                (_, value) => format!("(long){value}"),
            },
            Term::Compare(place, operator, constant) => {
                let number = match integer_type(place.integer()) {
                    "ulong" => format!("(ulong){}", self.value(place)),
                    _ => self.term(&Term::Number(place.clone())),
                };
                format!("{number} {} {constant}", operator.symbol())
            }
            Term::IsWhole(_) => unreachable!("its dialect has no doubts"),
            Term::Len(array) if self.is_inline(array) => self.value(array) + ".Length",
            Term::Len(list) => {
                let len = if list.contents() == Contents::Items { "Length" } else { "Count" };
                format!("({}?.{len} ?? 0)", self.value(list))
            }
            Term::IsPresent(place) => self.value(place) + " != null",
            Term::Narrow(real, Precision::F64) => self.operand(real),
            Term::Narrow(real, Precision::F32) => format!("(float){}", self.operand(real)),
            Term::Narrow(real, to) => {
                format!("WireMath.RoundShort({}, {})", self.expr(real), to.fraction())
            }
            Term::Round(real) => format!("WireMath.Index({})", self.expr(real)),
        }
    }

    fn call(&self, method: &str, arguments: &[Expr<'_>]) -> String {
        let (cursor, method) = (self.direction.cursor(), pascal_case(method));
        format!("{cursor}.{method}({})", self.arguments(arguments))
    }

    fn step(&self, step: &Step<'_>) -> String {
        self.statement(step)
    }
}

impl Method<'_> {
    /// Whether it is an array that is a struct. Its indexer gives a copy of an element.
    pub(super) fn is_inline(&self, place: &Place<'_>) -> bool {
        matches!(place.shape(), Some(Shape::Array { .. } | Shape::Leaf(Leaf::Address { .. })))
            && !self.types.is_reference(place.node())
    }

    pub(super) fn value(&self, place: &Place<'_>) -> String {
        match &*place.origin {
            Origin::Root => "v".into(),
            Origin::Tag(body, ..) => if body.is_fieldless() { "v" } else { "v.Kind" }.into(),
            Origin::Variant(name, fields) => format!("v.{}", variant(self.ty, name, fields).0),
            Origin::Field { of, position, spoken, .. } => {
                let holder = match (&*of.origin, of.node) {
                    (Origin::Variant(name, fields), _) => variant(self.ty, name, fields).1,
                    (_, Some(node)) => node.named(self.types.schema).map(type_name),
                    (_, None) => Some(type_name(self.ty)),
                };
                let member = match (holder, of.shape()) {
                    (Some(holder), _) => member(&holder, spoken),
                    (None, Some(Shape::Tuple(fields))) => tuple_member(fields, *position),
                    (None, _) => return self.value(of),
                };
                format!("{}.{member}", self.value(of))
            }
            Origin::Element { of, index } if of.contents() == Contents::Items => {
                let is_copy = self.direction == Direction::Read && self.is_inline(of);
                if is_copy { place.local() } else { format!("{}[{index}]", self.value(of)) }
            }
            Origin::Entry { is_key: false, .. } => place.local(),
            // These are never null, so an option is wrapped.
            _ => place.local() + if place.is_optional() { ".Item1" } else { "" },
        }
    }
}
