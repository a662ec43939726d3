//! Expressions in Lua, on the cursor `r`, and the settings by which the runtime defines a filter field.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::literals::{quoted, real, text, wide};
use super::names::Filter;
use crate::export::options::options;
use crate::export::schema::{Integer, Leaf, Meaning};
use crate::export::steps::{Expr, Local, Origin, Place, Syntax, Term};

/// It holds the filter of the type that is read.
#[derive(Clone, Copy)]
pub(super) struct Expressions<'a>(pub(super) &'a Filter);

impl<'a> Syntax<'a> for Expressions<'_> {
    fn term(&self, term: &Term<'a>) -> String {
        match term {
            Term::Real(value) => real(*value),
            Term::Bool(value) => value.to_string(),
            Term::Mask(bits) => wide((*bits).into()),
            Term::Bytes(bytes) => quoted(bytes),
            Term::Options(options) => format!("{{ {} }}", switches(options.iter().copied())),
            Term::Kind(kind) => text(kind),
            Term::State("end") => "r.limit".into(),
            Term::State(member) => format!("r.{member}"),
            Term::At(place) => self.0.of(place).label,
            Term::Number(place) => format!("number_of({})", self.governor(place)),
            Term::Compare(place, operator, constant) => {
                let (constant, operator) =
                    (wide((*constant as u64).into()), self.operator(operator.symbol()));
                format!("order({}, {constant}) {operator} 0", self.governor(place))
            }
            // Wireshark shows a double as the field's own type.
            Term::Narrow(real, _) => self.operand(real),
            Term::Value(_)
            | Term::IsWhole(_)
            | Term::Len(_)
            | Term::IsPresent(_)
            | Term::Round(_) => {
                unreachable!("a dissector only reads")
            }
        }
    }

    fn call(&self, method: &str, arguments: &[Expr<'a>]) -> String {
        format!("r:{method}({})", self.arguments(arguments))
    }

    fn operator(&self, operator: &'static str) -> &'static str {
        match operator {
            "!=" => "~=",
            "&&" => "and",
            "||" => "or",
            _ => operator,
        }
    }

    /// A function can have only 200 locals, so they are in a table.
    fn local(&self, local: Local) -> String {
        format!("t.{local}")
    }
}

impl Expressions<'_> {
    /// A governor is known by its filter field.
    fn governor(&self, place: &Place<'_>) -> String {
        format!("\"{}\", {}", self.0.of(place).name, place.integer().native.signed)
    }
}

fn switches(options: impl Iterator<Item = &'static str>) -> String {
    Vec::from_iter(options.map(|option| format!("{option} = true"))).join(", ")
}

/// The function that defines the filter field of a leaf, and its settings.
pub(super) fn leaf_field(leaf: &Leaf) -> (&'static str, String) {
    match leaf {
        Leaf::Integer(number) if number.meaning == Meaning::Bool => ("boolean", integer(number)),
        Leaf::Integer(number) => ("integer", integer(number)),
        Leaf::Float(number) => ("real", format!("type_bits = {}", number.precision.width())),
        Leaf::Quantized(number) => ("real", format!("type_bits = {}", number.precision.width())),
        Leaf::Quaternion { .. } | Leaf::UnitVector { .. } => ("real", "type_bits = 32".into()),
        Leaf::Address { octets } => ("address", format!("octets = {octets}")),
        Leaf::Text(_) => ("text", String::new()),
        Leaf::Codec { .. } => unreachable!("a schema for code has none"),
    }
}

/// The same for an enum's tag. Its numbers are the 64 bits of their two's complement.
pub(super) fn tag_field(tag: &Place<'_>) -> (&'static str, String) {
    let Origin::Tag { body, number, .. } = &*tag.origin else {
        unreachable!("only a tag has no node")
    };
    let listed = body
        .variants
        .iter()
        .map(|variant| format!("[\"{:016x}\"] = {}, ", variant.tag as u64, text(&variant.name)));
    let other = body.other.iter().map(|other| format!("other = {}", text(&other.name)));
    (
        "tag",
        format!(
            "{}, variants = {{ {} }}",
            integer(number),
            listed.chain(other).collect::<String>()
        ),
    )
}

fn integer(number: &Integer) -> String {
    let mut settings = format!("type_bits = {}, width = {}", number.native.bits, number.width);
    if number.width != 128 {
        settings +=
            &format!(", low = {}, span = {}", wide(number.low), wide(number.high - number.low));
    }
    if let Meaning::Flags { known, lenient } = number.meaning {
        settings += &format!(", known = {}, lenient = {lenient}", wide(known as i128));
    }
    format!("{settings}, use = {{ {} }}", switches(options(number)))
}
