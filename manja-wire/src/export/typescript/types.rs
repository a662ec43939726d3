//! The TypeScript types that hold decoded values.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::names::{discriminant, kept, type_name};
use crate::export::error::Error;
use crate::export::names::{Scope, camel_case, pascal_case, spoken, text_literal};
use crate::export::schema::{
    Body, Contents, Enum, Field, Integer, Leaf, Meaning, Node, Schema, Shape, Type,
};

const ONLY_TYPES: &str = "// eslint-disable-next-line @typescript-eslint/no-namespace";

/// Whether a `number` cannot hold every value.
pub(super) fn is_big(number: &Integer) -> bool {
    number.low.unsigned_abs().max(number.high.unsigned_abs()) >> 53 != 0
}

pub(super) fn declaration(schema: &Schema, ty: &Type) -> Result<String, Error> {
    let (name, fields) = (type_name(ty), ty.fields());
    Ok(match ty.body() {
        Body::Enum(body) if body.is_numeric() => enumeration(ty, body)?,
        Body::Enum(body) => format!("export type {name} ={};", union(schema, ty, body)?),
        Body::Fields(_) | Body::Flags(_) if fields.is_empty() => {
            format!("export type {name} = Record<string, never>;")
        }
        Body::Fields(_) | Body::Flags(_) => {
            let lines = members(schema, &fields, &ty.name, &mut Scope::default())?
                .into_iter()
                .zip(&fields)
                .map(|(member, field)| match &*field.node.core().summary {
                    "" | "bool" => format!("{member};\n"),
                    summary => format!("/** {summary} */\n{member};\n"),
                });
            format!("export interface {name} {{\n{}}}", lines.collect::<String>())
        }
    })
}

/// A plain `enum` is code, which a tool that only erases types refuses. So one is only declared, for its
/// types, and an object stands for it.
fn enumeration(ty: &Type, body: &Enum) -> Result<String, Error> {
    let (name, mut names) = (type_name(ty), Scope::default());
    let [mut declared, mut values, mut aliases] = [const { String::new() }; 3];
    for variant in &body.variants {
        let member =
            names.claim(pascal_case(&variant.name), &format!("{}.{}", ty.name, variant.name))?;
        declared += &format!("{member} = {},\n", variant.tag);
        values += &format!("{member}: {0}, \"{0}\": \"{member}\",\n", variant.tag);
        aliases += &format!("type {member} = Wire$Enums.{name}.{member};\n");
    }
    let note = if body.other.is_some() {
        "/** Any other number is a variant that this version does not know. */\n"
    } else {
        ""
    };
    Ok(format!(
        "{ONLY_TYPES}\ndeclare namespace Wire$Enums {{\nenum {name} {{\n{declared}}}\n}}
{note}export type {name} = Wire$Enums.{name};
export const {name} = {{\n{values}}} as unknown as typeof Wire$Enums.{name};
{ONLY_TYPES}
export declare namespace {name} {{\n{aliases}}}"
    ))
}

fn union(schema: &Schema, ty: &Type, body: &Enum) -> Result<String, Error> {
    let (mut text, mut variants) = (String::new(), Scope::default());
    for (at, (name, fields)) in body.bodies().enumerate() {
        let (owner, mut names) = (format!("{}.{name}", ty.name), Scope::default());
        let mut all = Vec::from([format!(
            "{}: {}",
            discriminant(body),
            variants.claim(text_literal(name), &owner)?
        )]);
        if let Some(other) = body.other.as_ref().filter(|_| at == body.variants.len()) {
            let kind = if is_big(&body.tag_as_integer()) { "bigint" } else { "number" };
            all.push(format!(
                "{}: {kind}",
                names.claim(kept(other), &format!("{owner}.{}", other.keeps))?
            ));
        }
        all.extend(members(schema, &Vec::from_iter(fields), &owner, &mut names)?);
        text += &format!("\n    | {{ {} }}", all.join("; "));
    }
    Ok(text)
}

fn members(
    schema: &Schema,
    fields: &[&Field],
    owner: &str,
    names: &mut Scope,
) -> Result<Vec<String>, Error> {
    let declare = |(position, field): (usize, &&Field)| {
        let member = camel_case(&spoken(field, position, fields.len()));
        let name = names.claim(member, &format!("{owner}.{}", field.name))?;
        Ok(format!("{name}: {}", of(schema, &field.node)))
    };
    fields.iter().enumerate().map(declare).collect()
}

/// Whether a tuple is an array, and no object.
pub(super) fn is_positional(fields: &[Field]) -> bool {
    fields.iter().all(|field| field.positional)
}

pub(super) fn of(schema: &Schema, node: &Node) -> String {
    match &node.shape {
        Shape::Leaf(value) => leaf(value).into(),
        Shape::Named(to) => type_name(&schema.types[to.index]),
        Shape::Tuple(fields) if is_positional(fields) => {
            format!(
                "[{}]",
                fields.iter().map(|field| of(schema, &field.node)).collect::<Vec<_>>().join(", ")
            )
        }
        Shape::Tuple(fields) => {
            let each =
                fields.iter().map(|field| format!("{}: {}", field.name, of(schema, &field.node)));
            format!("{{ {} }}", each.collect::<Vec<_>>().join("; "))
        }
        Shape::List { element, contents: contents @ (Contents::Set | Contents::Map), .. } => {
            match (contents, element.entry()) {
                (Contents::Map, Some([key, value])) => {
                    format!("Map<{}, {}>", of(schema, &key.node), of(schema, &value.node))
                }
                _ => format!("Set<{}>", of(schema, element)),
            }
        }
        Shape::Array { element, .. } | Shape::List { element, .. } if element.is_byte() => {
            "Uint8Array".into()
        }
        Shape::Array { element, .. } | Shape::List { element, .. } if element.is_optional() => {
            format!("({})[]", of(schema, element))
        }
        Shape::Array { element, .. } | Shape::List { element, .. } => {
            format!("{}[]", of(schema, element))
        }
        Shape::Option(inner) | Shape::When { inner, .. } if inner.is_optional() => {
            format!("[{}] | null", of(schema, inner))
        }
        Shape::Option(inner) | Shape::When { inner, .. } => format!("{} | null", of(schema, inner)),
        Shape::Reserved { inner, .. } | Shape::Sized { inner, .. } => of(schema, inner),
    }
}

fn leaf(leaf: &Leaf) -> &'static str {
    match leaf {
        Leaf::Integer(number) if number.meaning == Meaning::Bool => "boolean",
        Leaf::Integer(number) if is_big(number) => "bigint",
        Leaf::Integer(_) | Leaf::Float(_) | Leaf::Quantized(_) => "number",
        Leaf::Quaternion { .. } | Leaf::UnitVector { .. } => "number[]",
        Leaf::Address { .. } => "Uint8Array",
        Leaf::Text(_) => "string",
        Leaf::Codec { .. } => unreachable!("a schema for code has none"),
    }
}

/// Whether two equal values are the same key of a `Map`.
pub(super) fn is_primitive(schema: &Schema, node: &Node) -> bool {
    match &node.shape {
        Shape::Leaf(Leaf::Integer(_) | Leaf::Float(_) | Leaf::Quantized(_) | Leaf::Text(_)) => true,
        _ => node.named(schema).and_then(Type::as_enum).is_some_and(Enum::is_numeric),
    }
}
