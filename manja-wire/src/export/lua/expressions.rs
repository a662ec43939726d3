//! Expressions in Lua, on the cursor `r`, and the settings by which the runtime defines a filter field.

use alloc::format;
use alloc::string::{String, ToString};

use super::literals::{quoted, real, text, wide};
use super::statements::Reader;
use crate::export::code::joined;
use crate::export::options::options;
use crate::export::schema::{Integer, Leaf, Meaning};
use crate::export::steps::{Expr, Local, Origin, Place, Printer, Step, Term};

impl Printer for Reader<'_> {
    fn term(&self, term: &Term<'_>) -> String {
        match term {
            Term::Real(value) => real(*value),
            Term::Bool(value) => value.to_string(),
            Term::Mask(bits) => wide((*bits).into()),
            Term::Bytes(bytes) => quoted(bytes),
            Term::Options(options) => format!("{{ {} }}", switches(options.iter().copied())),
            Term::Kind(kind) => text(kind),
            Term::State("end") => "r.limit".into(),
            Term::State(member) => format!("r.{member}"),
            Term::At(place) => self.filter.of(place).label,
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

    fn call(&self, method: &str, arguments: &[Expr<'_>]) -> String {
        format!("r:{method}({})", self.arguments(arguments))
    }

    fn step(&self, step: &Step<'_>) -> String {
        self.statement(step)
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

impl Reader<'_> {
    /// A governor is known by its filter field.
    fn governor(&self, place: &Place<'_>) -> String {
        format!("\"{}\", {}", self.filter.of(place).name, place.integer().native.signed)
    }
}

fn switches(options: impl Iterator<Item = &'static str>) -> String {
    joined(options.map(|option| format!("{option} = true")), ", ")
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
    let Origin::Tag(body, number, _) = &*tag.origin else { unreachable!("only a tag has no node") };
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
