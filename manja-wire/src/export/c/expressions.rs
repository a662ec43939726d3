//! Places and expressions in C, on the cursor `c`. A refusal has no path there.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::literals::{literal, real, string};
use super::names::Names;
use crate::export::names::{pascal_case, snake_case};
use crate::export::schema::{Leaf, Precision, Shape};
use crate::export::steps::{Direction, Expr, Origin, Place, Syntax, Term};

#[derive(Clone, Copy)]
pub(super) struct Expressions<'a> {
    pub(super) names: &'a Names,
    pub(super) direction: Direction,
}

impl<'a> Syntax<'a> for Expressions<'_> {
    fn term(&self, term: &Term<'a>) -> String {
        let prefix = &self.names.prefix;
        match term {
            Term::Real(value) => real(*value),
            Term::Bool(value) => value.to_string(),
            Term::Mask(bits) => format!("{bits:#x}u"),
            Term::Bytes(bytes) => format!("{}, {}", string(bytes), bytes.len()),
            Term::Options(options) if options.is_empty() => "0".into(),
            Term::Options(options) => {
                Vec::from_iter(options.iter().map(|option| format!("{prefix}_Use_{option}")))
                    .join(" | ")
            }
            Term::Kind(kind) => {
                format!("{}_{}", self.names.capitals, snake_case(kind).to_ascii_uppercase())
            }
            // Keys are compared as values, so nothing is written only to identify it.
            Term::State("identifies") => "false".into(),
            Term::State(member) => format!("c->{member}"),
            Term::Value(place) => self.by_address(place).unwrap_or_else(|| self.value(place)),
            Term::Number(place) => {
                format!("(uint64_t){}, {}", self.value(place), place.integer().native.signed)
            }
            Term::Compare(place, operator, constant) => {
                let number = self.term(&Term::Number(place.clone()));
                format!("{prefix}_Order({number}, {}) {} 0", literal(*constant), operator.symbol())
            }
            Term::Len(place) => match place.shape() {
                Some(Shape::Array { len, .. }) => len.to_string(),
                Some(Shape::Leaf(Leaf::Address { octets })) => octets.to_string(),
                _ => format!("{}.len", self.value(place)),
            },
            Term::IsPresent(place) => format!("{}.present", self.value(place)),
            // The place's own type has rounded it, or will.
            Term::Narrow(real, Precision::F32 | Precision::F64) => self.operand(real),
            Term::Narrow(real, short) => {
                format!("{prefix}_RoundShort({}, {})", self.expression(real), short.fraction())
            }
            Term::At(_) | Term::IsWhole(_) | Term::Round(_) => {
                unreachable!("C has no paths, and no shortcuts")
            }
        }
    }

    fn call(&self, method: &str, arguments: &[Expr<'a>]) -> String {
        self.call_with(method, None, arguments)
    }
}

impl Expressions<'_> {
    /// The argument `first` follows the cursor.
    pub(super) fn call_with(
        &self,
        method: &str,
        first: Option<String>,
        arguments: &[Expr<'_>],
    ) -> String {
        let function = match (method, self.direction) {
            ("check", _) => "Require".into(),
            ("amount", _) => "Amount".into(),
            (_, Direction::Read) => format!("Get{}", pascal_case(method)),
            (_, Direction::Write) => format!("Put{}", pascal_case(method)),
        };
        let others =
            arguments.iter().filter(|argument| !matches!(argument, Expr::Term(Term::At(_))));
        let all = ["c".into()]
            .into_iter()
            .chain(first)
            .chain(others.map(|argument| self.expression(argument)));
        format!("{}_{function}({})", self.names.prefix, Vec::from_iter(all).join(", "))
    }

    /// The arguments for a value that the runtime takes by its address. Loading a raw float could change a NaN.
    pub(super) fn by_address(&self, place: &Place<'_>) -> Option<String> {
        let (value, address) =
            (self.value(place), if self.direction == Direction::Read { "&" } else { "" });
        match place.shape()? {
            Shape::Leaf(Leaf::Float(_)) => Some(format!("&{value}")),
            Shape::Leaf(Leaf::Quaternion { .. } | Leaf::UnitVector { .. }) => Some(value),
            Shape::Leaf(Leaf::Text(_)) | Shape::List { .. } => {
                Some(format!("{value}.items, {address}{value}.len"))
            }
            _ => None,
        }
    }

    pub(super) fn value(&self, place: &Place<'_>) -> String {
        match &*place.origin {
            Origin::Root => "(*v)".into(),
            Origin::Tag { body, .. } => if body.is_fieldless() { "*v" } else { "v->tag" }.into(),
            Origin::Variant { name, .. } => format!("v->as.{}", self.names.member(name)),
            Origin::Field { of, field, .. } if matches!(*of.origin, Origin::Root) => {
                format!("v->{}", self.names.member(&field.name))
            }
            Origin::Field { of, field, .. } => {
                format!("{}.{}", self.value(of), self.names.member(&field.name))
            }
            Origin::Element { of, index } => format!("{}[{index}]", self.items(of)),
            Origin::Entry { of, index, field, .. } => {
                format!("{}[{index}].{}", self.items(of), field.name)
            }
            Origin::Held(option) => format!("{}.value", self.value(option)),
            Origin::Key => unreachable!("keys are compared as values"),
        }
    }

    /// The C array of an array, address or list.
    pub(super) fn items(&self, place: &Place<'_>) -> String {
        self.value(place)
            + if matches!(place.shape(), Some(Shape::List { .. })) { ".items" } else { "" }
    }
}
