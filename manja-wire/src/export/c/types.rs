//! The C types that hold decoded values.

use alloc::format;
use alloc::string::String;

use super::Names;
use crate::export::names::Scope;
use crate::export::{Code, Error, emit};
use crate::inspect::meaning::Described;
use crate::layout::{Field, Integer, Kind, Layout, Meaning, Precision, Record, Shape};

pub(super) fn define(names: &Names, record: &'static Record, code: &mut Code) -> Result<(), Error> {
    let mut types = Types { names, code };
    let name = names.of_type(record);
    match record.kind {
        Kind::Enum if record.fields.is_empty() => {
            emit!(types.code, "typedef {} {name};", tag_type(record))
        }
        Kind::Enum => {
            emit!(types.code, "typedef struct {name} {{");
            emit!(types.code, "{} tag;", tag_type(record));
            types.variants(record)?;
            emit!(types.code, "}} {name};");
        }
        _ => {
            types.structure(&format!("typedef struct {name}"), record.fields, record.name, &name)?
        }
    }
    code.line("");
    for variant in record.variants {
        emit!(code, "#define {} {}u", names.constant(record, variant.name), variant.tag);
    }
    Ok(())
}

pub(super) fn tag_type(record: &Record) -> String {
    format!("uint{}_t", record.word_width().next_power_of_two().max(8))
}

pub(super) fn integer_type(names: &Names, number: &Integer) -> String {
    match (number.meaning, number.native.bits) {
        (Meaning::Bool, _) => "bool".into(),
        (_, 128) => format!("{}_Wide", names.prefix),
        (_, bits) => format!("{}int{bits}_t", if number.native.signed { "" } else { "u" }),
    }
}

pub(super) fn float_type(precision: Precision) -> &'static str {
    if precision.is_single() { "float" } else { "double" }
}

struct Types<'a> {
    names: &'a Names,
    code: &'a mut Code,
}

impl Types<'_> {
    /// `owner` is what errors call the struct.
    fn structure(
        &mut self,
        opening: &str,
        fields: &'static [Field],
        owner: &str,
        declarator: &str,
    ) -> Result<(), Error> {
        emit!(self.code, "{opening} {{");
        let mut members = Scope::default();
        for field in fields {
            let path = format!("{owner}.{}", field.name);
            self.member(field.layout, &members.claim(Names::member(field.name), &path)?, &path)?;
        }
        if fields.is_empty() {
            emit!(self.code, "char unused; /* C has no empty struct */");
        }
        emit!(self.code, "}} {declarator};");
        Ok(())
    }

    fn variants(&mut self, record: &'static Record) -> Result<(), Error> {
        emit!(self.code, "union {{");
        let mut members = Scope::default();
        for variant in record.variants.iter().filter(|variant| variant.first < variant.end) {
            let path = format!("{}.{}", record.name, variant.name);
            self.structure(
                "struct",
                record.fields_of(variant),
                &path,
                &members.claim(Names::member(variant.name), &path)?,
            )?;
        }
        emit!(self.code, "}} as;");
        Ok(())
    }

    /// C has no empty array either, so each has room for at least one element.
    fn member(
        &mut self,
        layout: &'static Layout,
        declarator: &str,
        path: &str,
    ) -> Result<(), Error> {
        let (base, dimension) = match &layout.shape {
            Shape::Integer(number) => (integer_type(self.names, number), String::new()),
            Shape::Float(number) => (float_type(number.precision).into(), String::new()),
            Shape::Quantized(number) => (float_type(number.precision).into(), String::new()),
            Shape::Quaternion(_) => ("float".into(), "[4]".into()),
            Shape::Address { octets } => ("uint8_t".into(), format!("[{octets}]")),
            Shape::Array { element, len } => {
                return self.member(element, &format!("{declarator}[{}]", len.max(&1)), path);
            }
            Shape::Reserved(reserved) => return self.member(reserved.inner, declarator, path),
            Shape::Record(record) if record.kind == Kind::Tuple => {
                return self.structure("struct", record.fields, path, declarator);
            }
            // Not by its typedef, whose meaning C++ would let no member of the same name change.
            Shape::Record(record) => {
                let name = self.names.of_type(record);
                match record.kind {
                    Kind::Enum if record.fields.is_empty() => {
                        emit!(self.code, "{} {declarator}; /* {name} */", tag_type(record))
                    }
                    _ => emit!(self.code, "struct {name} {declarator};"),
                }
                return Ok(());
            }
            _ => return self.container(layout, declarator, path),
        };
        emit!(self.code, "{base} {declarator}{dimension}; /* {} */", Described(layout));
        Ok(())
    }

    fn container(
        &mut self,
        layout: &'static Layout,
        declarator: &str,
        path: &str,
    ) -> Result<(), Error> {
        emit!(self.code, "struct {{");
        match &layout.shape {
            Shape::List(list) if list.text => {
                emit!(self.code, "size_t len;");
                emit!(
                    self.code,
                    "char items[{}]; /* UTF-8; a zero follows when unpacked */",
                    list.max_len + 1
                );
            }
            Shape::List(list) => {
                emit!(self.code, "size_t len;");
                self.member(list.element, &format!("items[{}]", list.max_len.max(1)), path)?;
            }
            _ => {
                emit!(self.code, "bool present;");
                layout.inner().map_or(Ok(()), |inner| self.member(inner, "value", path))?;
            }
        }
        emit!(self.code, "}} {declarator};");
        Ok(())
    }
}
