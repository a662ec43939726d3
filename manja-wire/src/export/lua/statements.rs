//! The readers, printed from the steps. Each path to a type has its own, since each has its own filter fields.

use alloc::format;
use alloc::string::String;

use super::expressions::{Expressions, leaf_field, tag_field};
use super::names::Filter;
use crate::export::code::{Code, emit};
use crate::export::error::Error;
use crate::export::names::Scope;
use crate::export::schema::{Node, Schema, Shape, Type};
use crate::export::steps::{Branch, Dialect, Direction, Each, Place, Step, Syntax, lower};

#[derive(Default)]
pub(super) struct Script {
    pub(super) fields: Code,
    pub(super) readers: Code,
    filters: Scope,
}

impl Script {
    /// Adds a reader, and returns the expression for it.
    pub(super) fn reader(
        &mut self,
        schema: &Schema,
        ty: &Type,
        filter: &Filter,
    ) -> Result<String, Error> {
        let name = format!("readers[\"{}\"]", filter.name);
        let mut reader =
            Statements { script: self, schema, code: Code::default(), syntax: Expressions(filter) };
        reader.block(&format!("{name} = function(r)"), "end\n", |this| {
            emit!(this.code, "local t = {{}}");
            this.steps(&lower(schema, ty, Direction::Read, Dialect::default()))
        })?;
        let text = reader.code.text;
        self.readers.verbatim(&text);
        Ok(name)
    }
}

struct Statements<'a> {
    script: &'a mut Script,
    schema: &'a Schema,
    code: Code,
    syntax: Expressions<'a>,
}

type Outcome = Result<(), Error>;

impl Statements<'_> {
    fn steps(&mut self, steps: &[Step<'_>]) -> Outcome {
        steps.iter().try_for_each(|step| self.step(step))
    }

    fn block(
        &mut self,
        head: &str,
        end: &str,
        inside: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome {
        self.code.open(head);
        inside(self)?;
        self.code.close(end);
        Ok(())
    }

    /// Defines the filter field of a leaf or tag, and returns the expression for it.
    fn field(&mut self, place: &Place<'_>, node: Option<&Node>) -> Result<String, Error> {
        let Filter { name, label, path } = self.syntax.0.of(place);
        let (function, settings) = match node.map(|node| &node.shape) {
            Some(Shape::Leaf(leaf)) => leaf_field(leaf),
            Some(Shape::Array { element, .. } | Shape::List { element, .. }) => {
                return self.field(place, Some(element));
            }
            _ => tag_field(place),
        };
        let name = self.script.filters.claim(name, &path)?;
        emit!(
            self.script.fields,
            "{function} {{ filter = \"{name}\", label = {label}, {settings} }}"
        );
        Ok(format!("\"{name}\""))
    }

    /// Two that differ only in what an identifier cannot hold would share their filter fields.
    fn claim_siblings<'p>(&self, siblings: impl IntoIterator<Item = &'p Place<'p>>) -> Outcome {
        let mut names = Scope::default();
        let mut filters = siblings.into_iter().map(|place| self.syntax.0.of(place));
        filters.try_for_each(|Filter { name, path, .. }| names.claim(name, &path).map(drop))
    }

    fn step(&mut self, step: &Step<'_>) -> Outcome {
        let syntax = self.syntax;
        let label = |place| syntax.0.of(place).label;
        match step {
            Step::Do(call) => emit!(self.code, "{}", syntax.expression(call)),
            Step::Let(local, expr) => {
                emit!(self.code, "{} = {}", syntax.local(*local), syntax.expression(expr))
            }
            Step::Set(place, expr) => {
                let field = self.field(place, place.node)?;
                emit!(self.code, "r:show({field}, r.bit, {})", syntax.expression(expr));
            }
            Step::Seek(bit) => emit!(self.code, "r.bit = {}", syntax.expression(bit)),
            Step::Integer(place) => {
                let field = self.field(place, place.node)?;
                emit!(self.code, "r:integer({field})");
            }
            Step::Bytes(place, count) => {
                let field = self.field(place, place.node)?;
                emit!(self.code, "r:bytes({field}, {})", syntax.expression(count));
            }
            Step::Nested(place, ty) => {
                let reader = self.script.reader(self.schema, ty, &syntax.0.of(place))?;
                emit!(self.code, "r:group({}, {reader})", label(place));
            }
            Step::Compose { whole, parts, steps } => {
                self.claim_siblings(parts)?;
                if whole.node.is_none() {
                    return self.steps(steps);
                }
                self.block(&format!("r:group({}, function()", label(whole)), "end)", |this| {
                    this.steps(steps)
                })?;
            }
            Step::Optional { option, is_present, held } => {
                let none = if matches!(option.shape(), Some(Shape::Option(_))) {
                    format!("else r:none({}) ", label(option))
                } else {
                    String::new()
                };
                self.block(
                    &format!("if {} then", syntax.expression(is_present)),
                    &format!("{none}end"),
                    |this| this.steps(&held.steps),
                )?;
            }
            Step::Each(each) => self.each(each)?,
            Step::Switch { tag, listed, other } => self.switch(tag, listed, other.as_ref())?,
            Step::Shortcut { plain, .. } => self.steps(plain)?,
        }
        Ok(())
    }

    fn each(
        &mut self,
        Each { list, index, goes_on, item, mapped, identity, .. }: &Each<'_>,
    ) -> Outcome {
        let (label, index) = (self.syntax.0.of(list).label, self.syntax.local(*index));
        // Elements of no bits have nothing to show, and there may be any number of them.
        let is_empty = list.node.is_some_and(|node| node.bits.max == 0);
        let goes_on = if is_empty { "false".into() } else { self.syntax.expression(goes_on) };
        let head = format!(
            "r:each({label}, function(read) {index} = read; return {goes_on} end, function(seen, start)"
        );
        self.block(&head, "end)", |this| {
            this.steps(&item.steps)?;
            if identity.is_some() {
                emit!(this.code, "r:distinct({label}, seen, start)");
            }
            mapped.iter().try_for_each(|held| this.steps(&held.steps))
        })
    }

    fn switch(
        &mut self,
        tag: &Place<'_>,
        listed: &[(i128, Branch<'_>)],
        other: Option<&Branch<'_>>,
    ) -> Outcome {
        let mut cases = listed
            .iter()
            .map(|(tag, case)| (format!("[\"{:016x}\"]", *tag as u64), case))
            .chain(other.map(|case| ("other".into(), case)));
        self.claim_siblings(cases.clone().map(|(_, case)| &case.place))?;
        self.block(&format!("r:switch(\"{}\", {{", self.syntax.0.of(tag).name), "})", |this| {
            cases.try_for_each(|(key, case)| {
                this.block(&format!("{key} = function()"), "end,", |this| this.steps(&case.steps))
            })
        })
    }
}
