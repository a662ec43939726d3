//! Places and expressions in C, on the cursor `c`. A refusal has no path there.

use alloc::format;
use alloc::string::{String, ToString};

use super::literals::{literal, real, string};
use super::statements::Function;
use crate::export::code::joined;
use crate::export::names::{pascal_case, snake_case};
use crate::export::schema::{Leaf, Precision, Shape};
use crate::export::steps::{Direction, Expr, Origin, Place, Printer, Step, Term};

impl Printer for Function<'_> {
    fn term(&self, term: &Term<'_>) -> String {
        let (prefix, capitals) = (&self.names.prefix, &self.names.capitals);
        let number =
            |place| format!("(uint64_t){}, {}", self.value(place), place.integer().native.signed);
        match term {
            Term::Real(value) => real(*value),
            Term::Bool(value) => value.to_string(),
            Term::Mask(bits) => format!("{bits:#x}u"),
            Term::Bytes(bytes) => format!("{}, {}", string(bytes), bytes.len()),
            Term::Options(options) if options.is_empty() => "0".into(),
            Term::Options(all) => {
                joined(all.iter().map(|one| format!("{prefix}_Use_{one}")), " | ")
            }
            Term::Kind(kind) => format!("{capitals}_{}", snake_case(kind).to_ascii_uppercase()),
            // Keys are compared as values, so nothing is written only to identify it.
            Term::State("identifies") => "false".into(),
            Term::State(member) => format!("c->{member}"),
            Term::Value(place) => self.by_address(place).unwrap_or_else(|| self.value(place)),
            Term::Number(place) => number(place),
            Term::Compare(place, is, constant) => format!(
                "{prefix}_Order({}, {}) {} 0",
                number(place),
                literal(*constant),
                is.symbol()
            ),
            Term::Len(place) => match place.shape() {
                Some(Shape::Array { len, .. }) => len.to_string(),
                Some(Shape::Leaf(Leaf::Address { octets })) => octets.to_string(),
                _ => self.value(place) + ".len",
            },
            Term::IsPresent(place) => self.value(place) + ".present",
            Term::Narrow(real, Precision::F64) => self.operand(real),
            Term::Narrow(real, Precision::F32) => format!("(float){}", self.operand(real)),
            Term::Narrow(real, to) => {
                format!("{prefix}_RoundShort({}, {})", self.expr(real), to.fraction())
            }
            Term::At(_) | Term::IsWhole(_) | Term::Round(_) => unreachable!("C asks for none"),
        }
    }

    fn call(&self, method: &str, arguments: &[Expr<'_>]) -> String {
        self.call_with(method, None, arguments)
    }

    fn step(&self, step: &Step<'_>) -> String {
        self.statement(step)
    }
}

impl Function<'_> {
    /// The argument `first` follows the cursor.
    pub(super) fn call_with(&self, method: &str, first: Option<String>, rest: &[Expr]) -> String {
        let function = match (method, self.direction) {
            ("check", _) => "Require".into(),
            ("sum", _) => "SumBytes".into(),
            ("amount", _) => "Amount".into(),
            (_, Direction::Read) => format!("Get{}", pascal_case(method)),
            (_, Direction::Write) => format!("Put{}", pascal_case(method)),
        };
        let rest = rest.iter().filter(|argument| !matches!(argument, Expr::Term(Term::At(_))));
        let all = ["c".into()].into_iter().chain(first).chain(rest.map(|one| self.expr(one)));
        format!("{}_{function}({})", self.names.prefix, joined(all, ", "))
    }

    /// The arguments for a value that the runtime takes by its address. Loading a raw float could change a NaN.
    pub(super) fn by_address(&self, place: &Place<'_>) -> Option<String> {
        let value = self.value(place);
        let len =
            if self.direction == Direction::Read { format!("&{value}") } else { value.clone() };
        match place.shape()? {
            Shape::Leaf(Leaf::Float(_)) => Some(format!("&{value}")),
            Shape::Leaf(Leaf::Quaternion { .. } | Leaf::UnitVector { .. }) => Some(value),
            Shape::Leaf(Leaf::Text(_)) | Shape::List { .. } => {
                Some(format!("{value}.items, {len}.len"))
            }
            _ => None,
        }
    }

    pub(super) fn value(&self, place: &Place<'_>) -> String {
        match &*place.origin {
            Origin::Tag(body, ..) => if body.is_fieldless() { "*v" } else { "v->tag" }.into(),
            Origin::Variant(name, _) => format!("v->as.{}", self.names.member(name)),
            Origin::Field { of, field, .. } => {
                match (&*of.origin, self.names.member(&field.name)) {
                    (Origin::Root, member) => format!("v->{member}"),
                    (_, member) => format!("{}.{member}", self.value(of)),
                }
            }
            Origin::Element { of, index } => format!("{}[{index}]", self.items(of)),
            Origin::Entry { of, index, field, .. } => {
                format!("{}[{index}].{}", self.items(of), field.name)
            }
            Origin::Held(option) => self.value(option) + ".value",
            Origin::Root | Origin::Key => unreachable!("only their parts are named"),
        }
    }

    /// The C array of an array, address or list.
    pub(super) fn items(&self, place: &Place<'_>) -> String {
        let is_list = matches!(place.shape(), Some(Shape::List { .. }));
        self.value(place) + if is_list { ".items" } else { "" }
    }
}
