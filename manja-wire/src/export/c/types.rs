//! The C types that hold decoded values.

use alloc::format;
use alloc::string::String;

use super::names::Names;
use crate::export::code::{Code, emit};
use crate::export::error::Error;
use crate::export::names::Scope;
use crate::export::schema::{
    Enum, Field, Integer, Leaf, Meaning, Node, Precision, Schema, Shape, Type,
};

pub(super) fn integer_type(names: &Names, number: &Integer) -> String {
    let (bits, sign) = (number.native.bits, if number.native.signed { "" } else { "u" });
    match number.meaning {
        Meaning::Bool => "bool".into(),
        Meaning::Number | Meaning::NonZero | Meaning::Char | Meaning::Flags { .. } => {
            if bits == 128 {
                format!("{}_Wide", names.prefix)
            } else {
                format!("{sign}int{bits}_t")
            }
        }
    }
}

fn float_type(precision: Precision) -> &'static str {
    if precision == Precision::F64 { "double" } else { "float" }
}

pub(super) struct Types<'a> {
    pub(super) schema: &'a Schema,
    pub(super) names: &'a Names,
    pub(super) code: &'a mut Code,
}

impl Types<'_> {
    pub(super) fn define(&mut self, ty: &Type) -> Result<(), Error> {
        let name = self.names.of_type(ty);
        let opening = format!("typedef struct {name}");
        let tag = self.tag_type(ty);
        match ty.as_enum() {
            None => self.structure(&opening, ty.fields(), &ty.name, &name)?,
            Some(body) if body.is_fieldless() => emit!(self.code, "typedef {tag} {name};"),
            Some(body) => {
                emit!(self.code, "{opening} {{\n{tag} tag;");
                self.variants(body, &ty.name)?;
                emit!(self.code, "}} {name};");
            }
        }
        self.code.line("");
        for variant in ty.as_enum().iter().flat_map(|body| &body.variants) {
            let tag = match variant.tag {
                // C has no literal for the least of all.
                tag @ ..0 => format!("({} - 1)", tag + 1),
                tag => format!(
                    "{tag}{}",
                    if ty.as_enum().is_some_and(|body| body.signed) { "" } else { "u" }
                ),
            };
            emit!(self.code, "#define {} {tag}", self.names.constant(ty, &variant.name));
        }
        Ok(())
    }

    /// `owner` is what errors call the struct.
    fn structure<'f>(
        &mut self,
        opening: &str,
        fields: impl IntoIterator<Item = &'f Field>,
        owner: &str,
        declarator: &str,
    ) -> Result<(), Error> {
        emit!(self.code, "{opening} {{");
        let (mut members, mut fields) = (Scope::default(), fields.into_iter().peekable());
        if fields.peek().is_none() {
            emit!(self.code, "char unused; /* C has no empty struct */");
        }
        for field in fields {
            let path = format!("{owner}.{}", field.name);
            let declarator = self.names.new_member(&mut members, &field.name, &path)?;
            self.node(&field.node, &declarator, &path)?;
        }
        emit!(self.code, "}} {declarator};");
        Ok(())
    }

    fn variants(&mut self, body: &Enum, owner: &str) -> Result<(), Error> {
        emit!(self.code, "union {{");
        let mut members = Scope::default();
        for (name, fields) in body.bodies().filter(|(_, fields)| !fields.is_empty()) {
            let path = format!("{owner}.{name}");
            let declarator = self.names.new_member(&mut members, name, &path)?;
            self.structure("struct", fields, &path, &declarator)?;
        }
        emit!(self.code, "}} as;");
        Ok(())
    }

    /// C has no empty array either, so each has room for at least one element.
    fn node(&mut self, node: &Node, declarator: &str, path: &str) -> Result<(), Error> {
        match &node.shape {
            Shape::Leaf(leaf) => self.leaf(leaf, &node.summary, declarator),
            Shape::Named(to) => self.named(&self.schema.types[to.index], declarator),
            Shape::Tuple(fields) => self.structure("struct", fields, path, declarator)?,
            Shape::Array { element, len } => {
                self.node(element, &format!("{declarator}[{}]", len.max(&1)), path)?
            }
            Shape::List { element, length, .. } => {
                emit!(self.code, "struct {{");
                emit!(self.code, "size_t len;");
                self.node(element, &format!("items[{}]", length.max.max(1)), path)?;
                emit!(self.code, "}} {declarator};");
            }
            Shape::Option(inner) | Shape::When { inner, .. } => {
                emit!(self.code, "struct {{");
                emit!(self.code, "bool present;");
                self.node(inner, "value", path)?;
                emit!(self.code, "}} {declarator};");
            }
            Shape::Reserved { inner, .. } | Shape::Sized { inner, .. } => {
                self.node(inner, declarator, path)?
            }
        }
        Ok(())
    }

    fn tag_type(&self, ty: &Type) -> String {
        ty.as_enum()
            .map(|body| integer_type(self.names, &body.tag_as_integer()))
            .unwrap_or_default()
    }

    /// Not by its typedef, whose meaning C++ would let no member of the same name change.
    fn named(&mut self, ty: &Type, declarator: &str) {
        let (name, tag) = (self.names.of_type(ty), self.tag_type(ty));
        match ty.as_enum().filter(|body| body.is_fieldless()) {
            Some(_) => emit!(self.code, "{tag} {declarator}; /* {name} */"),
            None => emit!(self.code, "struct {name} {declarator};"),
        }
    }

    fn leaf(&mut self, leaf: &Leaf, summary: &str, declarator: &str) {
        let declaration = match leaf {
            Leaf::Integer(number) => format!("{} {declarator}", integer_type(self.names, number)),
            Leaf::Float(number) => format!("{} {declarator}", float_type(number.precision)),
            Leaf::Quantized(number) => format!("{} {declarator}", float_type(number.precision)),
            Leaf::Quaternion { .. } => format!("float {declarator}[4]"),
            Leaf::UnitVector { .. } => format!("float {declarator}[3]"),
            Leaf::Address { octets } => format!("uint8_t {declarator}[{octets}]"),
            Leaf::Text(length) => {
                let room = length.max + 1;
                emit!(self.code, "struct {{");
                emit!(self.code, "size_t len;");
                emit!(self.code, "char items[{room}]; /* UTF-8; a zero follows when unpacked */");
                return emit!(self.code, "}} {declarator};");
            }
            Leaf::Codec { .. } => unreachable!("a schema for code has none"),
        };
        emit!(self.code, "{declaration}; /* {summary} */");
    }
}
