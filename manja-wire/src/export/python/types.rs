//! The Python types that hold decoded values.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::names::{constant, kept, member, type_name, variant_name};
use crate::export::code::{Code, emit};
use crate::export::error::Error;
use crate::export::names::{Scope, spoken};
use crate::export::schema::{Contents, Enum, Field, Leaf, Meaning, Node, Schema, Shape, Type};

/// Those that annotations name.
const BUILTINS: [&str; 10] =
    ["bool", "bytes", "dict", "float", "frozenset", "int", "list", "set", "str", "tuple"];

#[derive(Clone, Copy)]
pub(super) struct Types<'a> {
    schema: &'a Schema,
    /// What comes before the name of a builtin, which a class's own member can hide.
    builtins: &'static str,
    /// A key must be hashable, so it holds no collection that can change.
    pub(super) in_key: bool,
}

impl<'a> Types<'a> {
    pub(super) fn new(schema: &'a Schema) -> Self {
        Self { schema, builtins: "", in_key: false }
    }

    pub(super) fn named(self, ty: &Type) -> String {
        let is_open = ty.as_enum().is_some_and(|body| body.is_numeric() && body.other.is_some());
        if is_open { format!("{} | {}int", type_name(ty), self.builtins) } else { type_name(ty) }
    }

    pub(super) fn of(self, node: &Node) -> String {
        let builtin = match &node.shape {
            Shape::Named(to) => return self.named(&self.schema.types[to.index]),
            Shape::Reserved { inner, .. } | Shape::Sized { inner, .. } => return self.of(inner),
            Shape::Option(inner) | Shape::When { inner, .. } if inner.is_optional() => {
                format!("tuple[{}] | None", self.of(inner))
            }
            Shape::Option(inner) | Shape::When { inner, .. } => {
                return format!("{} | None", self.of(inner));
            }
            Shape::Leaf(Leaf::Integer(number)) => {
                if number.meaning == Meaning::Bool { "bool" } else { "int" }.into()
            }
            Shape::Leaf(Leaf::Float(_) | Leaf::Quantized(_)) => "float".into(),
            Shape::Leaf(Leaf::Quaternion { .. } | Leaf::UnitVector { .. }) => {
                format!("tuple[{}float, ...]", self.builtins)
            }
            Shape::Leaf(Leaf::Address { .. }) => "bytes".into(),
            Shape::Leaf(Leaf::Text(_)) => "str".into(),
            Shape::Leaf(Leaf::Codec { .. }) => unreachable!("a schema for code has none"),
            Shape::Tuple(fields) if fields.is_empty() => "tuple[()]".into(),
            Shape::Tuple(fields) => format!(
                "tuple[{}]",
                Vec::from_iter(fields.iter().map(|field| self.of(&field.node))).join(", ")
            ),
            Shape::Array { element, .. }
            | Shape::List { element, contents: Contents::Items, .. }
                if element.is_byte() =>
            {
                "bytes".into()
            }
            Shape::Array { element, .. } => format!("tuple[{}, ...]", self.of(element)),
            Shape::List { element, contents: Contents::Items, .. } if self.in_key => {
                format!("tuple[{}, ...]", self.of(element))
            }
            Shape::List { element, .. } if self.in_key => {
                format!("frozenset[{}]", self.of(element))
            }
            Shape::List { element, contents, .. } => return self.growing(element, *contents),
        };
        format!("{}{builtin}", self.builtins)
    }

    /// The collection that elements can be added to.
    pub(super) fn growing(self, element: &Node, contents: Contents) -> String {
        let (key, builtins) = (Self { in_key: true, ..self }, self.builtins);
        match (contents, element.entry()) {
            (Contents::Items, _) => format!("{builtins}list[{}]", self.of(element)),
            (Contents::Map, Some([first, second])) => {
                format!("{builtins}dict[{}, {}]", key.of(&first.node), self.of(&second.node))
            }
            (Contents::Set | Contents::Map, _) => format!("{builtins}set[{}]", key.of(element)),
        }
    }
}

pub(super) fn declare(
    schema: &Schema,
    ty: &Type,
    globals: &mut Scope,
    code: &mut Code,
) -> Result<(), Error> {
    let name = globals.claim(type_name(ty), &ty.id())?;
    let Some(body) = ty.as_enum() else {
        return dataclass(schema, &name, &ty.name, Tag::None, &ty.fields(), code);
    };
    if body.is_numeric() {
        return enumeration(&name, ty, body, code);
    }
    let listed = body.variants.iter().map(|variant| Tag::Listed(variant.tag));
    let mut classes = Vec::new();
    for (tag, (variant, fields)) in
        listed.chain(body.other.iter().map(|other| Tag::Kept(kept(other)))).zip(body.bodies())
    {
        let owner = format!("{}.{variant}", ty.name);
        let class = globals.claim(variant_name(schema, ty, variant), &owner)?;
        dataclass(schema, &class, &owner, tag, &Vec::from_iter(fields), code)?;
        classes.push(class);
    }
    emit!(code, "\n\n{name} = {}", classes.join(" | "));
    Ok(())
}

/// What a class has before its fields.
enum Tag {
    None,
    Listed(i128),
    /// The member of an `other` variant that holds it.
    Kept(String),
}

/// `owner` is what errors call the class.
fn dataclass(
    schema: &Schema,
    name: &str,
    owner: &str,
    tag: Tag,
    fields: &[&Field],
    code: &mut Code,
) -> Result<(), Error> {
    let mut names = Scope::default();
    let members = fields
        .iter()
        .enumerate()
        .map(|(position, field)| member(&spoken(field, position, fields.len())));
    let members: Vec<_> = members.collect();
    let kept = if let Tag::Kept(kept) = &tag { Some(kept) } else { None };
    let hides_builtin = members.iter().chain(kept).any(|member| BUILTINS.contains(&&**member));
    let types =
        Types { builtins: if hides_builtin { "builtins." } else { "" }, ..Types::new(schema) };
    emit!(code, "\n\n@dataclass(slots=True)\nclass {name}:");
    match tag {
        Tag::None => {}
        Tag::Listed(number) => emit!(code, "    TAG: ClassVar[{}int] = {number}", types.builtins),
        Tag::Kept(kept) => emit!(
            code,
            "    {}: {}int",
            names.claim(kept, &format!("the tag of {owner}"))?,
            types.builtins
        ),
    }
    for (member, field) in members.into_iter().zip(fields) {
        let member = names.claim(member, &format!("{owner}.{}", field.name))?;
        match &*field.node.core().summary {
            "" | "bool" => emit!(code, "    {member}: {}", types.of(&field.node)),
            summary => emit!(code, "    {member}: {}  # {summary}", types.of(&field.node)),
        }
    }
    emit!(code, "    __hash__ = _hash_of_fields");
    Ok(())
}

fn enumeration(name: &str, ty: &Type, body: &Enum, code: &mut Code) -> Result<(), Error> {
    emit!(code, "\n\nclass {name}(IntEnum):");
    if body.other.is_some() {
        emit!(
            code,
            "    \"\"\"A plain `int` in its place is a variant that this version does not know.\"\"\"\n"
        );
    }
    let mut names = Scope::default();
    for variant in &body.variants {
        let constant =
            names.claim(constant(&variant.name), &format!("{}.{}", ty.name, variant.name))?;
        emit!(code, "    {constant} = {}", variant.tag);
    }
    Ok(())
}
