//! The C# types that hold decoded values. All but lists, text and large arrays are values, so that reading allocates nothing.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;

use super::comparisons;
use super::names::{member, type_name, variant};
use crate::export::error::Error;
use crate::export::names::{Scope, pascal_case, spoken};
use crate::export::schema::{
    Body, Contents, Enum, Field, Integer, Leaf, Meaning, Node, Precision, Schema, Shape, Type,
};

pub(super) struct Types<'a> {
    pub(super) schema: &'a Schema,
    /// The lengths of the arrays that have been named, each of which needs a struct.
    pub(super) arrays: RefCell<BTreeSet<u64>>,
    /// The lengths of those whose struct keeps its elements on the heap.
    pub(super) indirect: BTreeSet<u64>,
}

pub(super) fn integer_type(number: &Integer) -> &'static str {
    if number.meaning == Meaning::Bool {
        "bool"
    } else {
        whole_type(number.native.bits, number.native.signed)
    }
}

fn whole_type(bits: u32, signed: bool) -> &'static str {
    let both = match bits {
        ..=8 => ["byte", "sbyte"],
        9..=16 => ["ushort", "short"],
        17..=32 => ["uint", "int"],
        33..=64 => ["ulong", "long"],
        _ => ["Wide"; 2],
    };
    both[usize::from(signed)]
}

fn float_type(precision: Precision) -> &'static str {
    if precision == Precision::F64 { "double" } else { "float" }
}

impl<'a> Types<'a> {
    pub(super) fn new(schema: &'a Schema) -> Result<Self, Error> {
        let mut types =
            Self { schema, arrays: RefCell::new([3, 4].into()), indirect: BTreeSet::new() };
        schema.types.iter().try_for_each(|ty| types.make_fit(ty))?;
        Ok(types)
    }

    pub(super) fn declaration(&self, ty: &Type) -> Result<String, Error> {
        let name = type_name(ty);
        match ty.body() {
            Body::Fields(_) | Body::Flags(_) => self.structure(&name, &ty.fields(), &ty.name),
            Body::Enum(body) if body.is_fieldless() => enumeration(&name, body, &ty.name),
            Body::Enum(body) => self.union(ty, body),
        }
    }

    fn structure(&self, name: &str, fields: &[&Field], owner: &str) -> Result<String, Error> {
        let (mut text, mut names, mut members) = (String::new(), Scope::default(), Vec::new());
        for (position, field) in fields.iter().enumerate() {
            let member = member(name, &spoken(field, position, fields.len()));
            let member = names.claim(member, &format!("{owner}.{}", field.name))?;
            if !matches!(&*field.node.core().summary, "" | "bool") {
                text += &format!(
                    "/// <summary>{}</summary>\n",
                    field.node.core().summary.replace('<', "&lt;")
                );
            }
            text += &format!("public {} {member};\n", self.type_of(&field.node));
            members.push(self.compared(member, Some(&field.node)));
        }
        let comparisons = comparisons::of_struct(name, &members);
        Ok(format!("public struct {name} : IEquatable<{name}>\n{{\n{text}\n{comparisons}\n}}"))
    }

    fn union(&self, ty: &Type, body: &Enum) -> Result<String, Error> {
        let (mut members, mut holders, mut cases) = (String::new(), String::new(), Vec::new());
        let (mut names, mut types) = (Scope::default(), Scope::default());
        // A nested struct would hide one of these.
        for outer in &self.schema.types {
            types.claim(type_name(outer), &outer.id()).ok();
        }
        for (name, fields) in body.bodies().filter(|(_, fields)| !fields.is_empty()) {
            let (owner, (member, holder)) =
                (format!("{}.{name}", ty.name), variant(ty, name, fields));
            let is_listed = body.variants.iter().any(|variant| variant.name == name);
            let node = holder.is_none().then(|| &fields[0].node);
            cases.push((is_listed.then(|| pascal_case(name)), self.compared(member.clone(), node)));
            let held = match holder {
                None => self.type_of(&fields[0].node),
                Some(holder) => {
                    types.claim(holder.clone(), &owner)?;
                    holders += &format!(
                        "\n{}\n",
                        self.structure(
                            &names.claim(holder.clone(), &owner)?,
                            &Vec::from_iter(fields),
                            &owner
                        )?
                    );
                    holder
                }
            };
            members += &format!("public {held} {};\n", names.claim(member, &owner)?);
        }
        let other = body.other.as_ref().filter(|other| !other.fields.is_empty());
        let unlisted = other.map(|other| {
            format!(
                " If it names none, that is <c>{}</c>.",
                variant(ty, &other.name, &other.fields).0
            )
        });
        let unlisted = unlisted.unwrap_or_default();
        let (name, tags) = (type_name(ty), enumeration("Variant", body, &ty.name)?);
        let comparisons = comparisons::of_union(&name, &cases);
        Ok(format!(
            "/// <summary>The member that <c>Kind</c> names is the one that counts.{unlisted}</summary>
public struct {name} : IEquatable<{name}>\n{{\npublic Variant Kind;\n{members}\n{comparisons}\n\n{tags}\n{holders}}}"
        ))
    }

    pub(super) fn type_of(&self, node: &Node) -> String {
        match &node.shape {
            Shape::Leaf(leaf) => self.leaf_type(leaf),
            Shape::Named(to) => type_name(&self.schema.types[to.index]),
            Shape::Tuple(fields) => {
                let each = fields.iter().map(|field| {
                    self.type_of(&field.node)
                        + &if field.positional || fields.len() == 1 {
                            String::new()
                        } else {
                            format!(" {}", pascal_case(&field.name))
                        }
                });
                match each.collect::<Vec<_>>().join(", ") {
                    _ if fields.is_empty() => "ValueTuple".into(),
                    only if fields.len() == 1 => format!("ValueTuple<{only}>"),
                    all => format!("({all})"),
                }
            }
            Shape::Array { element, .. } if self.is_reference(node) => self.type_of(element) + "[]",
            Shape::Array { element, len } => {
                self.arrays.borrow_mut().insert(*len);
                format!("Array{len}<{}>", self.type_of(element))
            }
            Shape::List { element, contents, .. } => match (contents, element.entry()) {
                (Contents::Items, _) => self.type_of(element) + "[]",
                (Contents::Map, Some([key, value])) => format!(
                    "Dictionary<{}, {}>",
                    self.never_null(&key.node),
                    self.type_of(&value.node)
                ),
                (Contents::Set | Contents::Map, _) => {
                    format!("HashSet<{}>", self.never_null(element))
                }
            },
            Shape::Option(inner) | Shape::When { inner, .. } => {
                self.never_null(inner) + if self.is_reference(inner) { "" } else { "?" }
            }
            Shape::Reserved { inner, .. } | Shape::Sized { inner, .. } => self.type_of(inner),
        }
    }

    /// For what an `Option` holds, and for a key.
    pub(super) fn never_null(&self, node: &Node) -> String {
        if node.is_optional() {
            format!("ValueTuple<{}>", self.type_of(node))
        } else {
            self.type_of(node)
        }
    }

    fn leaf_type(&self, leaf: &Leaf) -> String {
        match leaf {
            Leaf::Integer(number) => integer_type(number),
            Leaf::Float(number) => float_type(number.precision),
            Leaf::Quantized(number) => float_type(number.precision),
            Leaf::Quaternion { .. } => "Array4<float>",
            Leaf::UnitVector { .. } => "Array3<float>",
            Leaf::Address { octets } => {
                self.arrays.borrow_mut().insert((*octets).into());
                return format!("Array{octets}<byte>");
            }
            Leaf::Text(_) => "string",
            Leaf::Codec { .. } => unreachable!("a schema for code has none"),
        }
        .into()
    }
}

fn enumeration(name: &str, body: &Enum, owner: &str) -> Result<String, Error> {
    let note = if body.other.is_some() {
        "/// <summary>Any other number is a variant that this version does not know.</summary>\n"
    } else {
        ""
    };
    let (mut text, mut names) = (
        format!("{note}public enum {name} : {}\n{{\n", whole_type(body.tag.width, body.signed)),
        Scope::default(),
    );
    for variant in &body.variants {
        text += &format!(
            "{} = {},\n",
            names.claim(pascal_case(&variant.name), &format!("{owner}.{}", variant.name))?,
            variant.tag
        );
    }
    Ok(text + "}")
}
