//! The readers, printed from the steps. Each path to a type has its own, since each has its own filter fields.

use alloc::format;
use alloc::string::String;
use core::cell::RefCell;

use super::expressions::{leaf_field, tag_field};
use super::names::Filter;
use crate::export::code::indented;
use crate::export::error::Error;
use crate::export::names::Scope;
use crate::export::schema::{Node, Schema, Shape, Type};
use crate::export::steps::{Case, Dialect, Direction, Each, Place, Printer, Step, lower};

/// What all readers add to.
#[derive(Default)]
pub(super) struct Script {
    pub(super) fields: String,
    pub(super) readers: String,
    /// The first two things that would share a filter field.
    pub(super) clash: Option<Error>,
    filters: Scope,
}

pub(super) struct Reader<'a> {
    pub(super) schema: &'a Schema,
    pub(super) script: &'a RefCell<Script>,
    /// That of the type which is read.
    pub(super) filter: Filter,
}

impl Reader<'_> {
    /// Adds the reader to the script, and returns the expression for it.
    pub(super) fn print(self, ty: &Type) -> String {
        let body = self.block(&lower(self.schema, ty, Direction::Read, Dialect::default()));
        let name = format!("readers[\"{}\"]", self.filter.name);
        self.script.borrow_mut().readers +=
            &format!("{name} = function(r)\n    local t = {{}}\n{body}end\n\n");
        name
    }

    fn block(&self, steps: &[Step<'_>]) -> String {
        indented(&self.steps(steps))
    }

    /// Defines the filter field of a leaf or tag, and returns the expression for it.
    fn field(&self, place: &Place<'_>, node: Option<&Node>) -> String {
        let (function, settings) = match node.map(|node| &node.shape) {
            Some(Shape::Leaf(leaf)) => leaf_field(leaf),
            Some(Shape::Array { element, .. } | Shape::List { element, .. }) => {
                return self.field(place, Some(element));
            }
            _ => tag_field(place),
        };
        let (Filter { name, label, path }, script) =
            (self.filter.of(place), &mut *self.script.borrow_mut());
        script.fields +=
            &format!("{function} {{ filter = \"{name}\", label = {label}, {settings} }}\n");
        script.clash = script.clash.take().or(script.filters.claim(name.clone(), &path).err());
        format!("\"{name}\"")
    }

    /// Two that differ only in what an identifier cannot hold would share their filter fields.
    fn claim_siblings<'p>(&self, siblings: impl IntoIterator<Item = &'p Place<'p>>) {
        let (mut names, script) = (Scope::default(), &mut *self.script.borrow_mut());
        for Filter { name, path, .. } in siblings.into_iter().map(|place| self.filter.of(place)) {
            script.clash = script.clash.take().or(names.claim(name, &path).err());
        }
    }

    pub(super) fn statement(&self, step: &Step<'_>) -> String {
        let (label, field) =
            (|place| self.filter.of(place).label, |place| self.field(place, place.node));
        match step {
            Step::Do(call) => self.expr(call) + "\n",
            Step::Let(local, value) => format!("{} = {}\n", self.local(*local), self.expr(value)),
            Step::Var(..) | Step::Assign(..) => unreachable!("a dissector only reads"),
            Step::Set(place, value) => {
                format!("r:show({}, r.bit, {})\n", field(place), self.expr(value))
            }
            Step::Seek(bit) => format!("r.bit = {}\n", self.expr(bit)),
            Step::Integer(place) => format!("r:integer({})\n", field(place)),
            Step::Bytes(place, count) => {
                format!("r:bytes({}, {})\n", field(place), self.expr(count))
            }
            Step::Nested(place, ty) => {
                let reader = Self { filter: self.filter.of(place), ..*self }.print(ty);
                format!("r:group({}, {reader})\n", label(place))
            }
            Step::Compose(whole, parts) => {
                self.claim_siblings(parts);
                let Some(_) = whole.place.node else { return self.steps(&whole.steps) };
                format!(
                    "r:group({}, function()\n{}end)\n",
                    label(&whole.place),
                    self.block(&whole.steps)
                )
            }
            Step::Optional(option, is_present, held) => {
                let has_bit = matches!(option.shape(), Some(Shape::Option(_)));
                let none =
                    if has_bit { format!("else r:none({}) ", label(option)) } else { "".into() };
                format!("if {} then\n{}{none}end\n", self.expr(is_present), self.block(&held.steps))
            }
            Step::Each(each) => self.each(each),
            Step::Switch(tag, cases) => {
                self.claim_siblings(cases.iter().map(|case| &case.variant.place));
                let cases = cases.iter().map(|Case { tag, variant, .. }| {
                    let key =
                        tag.map_or("other".into(), |tag| format!("[\"{:016x}\"]", tag as u64));
                    indented(&format!("{key} = function()\n{}end,\n", self.block(&variant.steps)))
                });
                format!(
                    "r:switch(\"{}\", {{\n{}}})\n",
                    self.filter.of(tag).name,
                    String::from_iter(cases)
                )
            }
            Step::Shortcut(way) => self.steps(&way.plain),
        }
    }

    fn each(&self, Each { list, index, goes_on, item, mapped, identity, .. }: &Each<'_>) -> String {
        let (label, index) = (self.filter.of(list).label, self.local(*index));
        // Elements of no bits have nothing to show, and there may be any number of them.
        let more = if list.node().bits.max == 0 { "false".into() } else { self.expr(goes_on) };
        let mut body = self.block(&item.steps);
        body.extend(identity.iter().map(|_| format!("    r:distinct({label}, seen, start)\n")));
        body.extend(mapped.iter().map(|held| self.block(&held.steps)));
        format!(
            "r:each({label}, function(read) {index} = read; return {more} end, function(seen, start)\n{body}end)\n"
        )
    }
}
