//! The functions that read and write a type, printed from its steps.

use alloc::format;
use alloc::string::String;

use super::literals::literal;
use super::names::Names;
use super::types::integer_type;
use crate::export::options::options;
use crate::export::schema::{Meaning, Schema, Shape, Type};
use crate::export::steps::Direction::{self, Read};
use crate::export::steps::{Case, Dialect, Each, Expr, Holds, Place, Printer, Step, Term, lower};

pub(super) struct Function<'a> {
    pub(super) schema: &'a Schema,
    pub(super) names: &'a Names,
    pub(super) ty: &'a Type,
    pub(super) direction: Direction,
}

impl Function<'_> {
    pub(super) fn print(self) -> String {
        let (prefix, name) = (&self.names.prefix, self.names.of_type(self.ty));
        let (function, constness) =
            (self.name(self.ty), if self.direction == Read { "" } else { "const " });
        let body = self.steps(&lower(self.schema, self.ty, self.direction, Dialect::default()));
        // A type may send nothing, and leave its arguments unused.
        format!(
            "static inline void {function}({prefix}_Cursor *c, {constness}{name} *v) {{\n(void)c, (void)v;\n{body}}}\n"
        )
    }

    fn name(&self, ty: &Type) -> String {
        let verb = if self.direction == Read { "Read" } else { "Write" };
        format!("{}_{verb}_{}", self.names.prefix, ty.full_name())
    }

    pub(super) fn statement(&self, step: &Step<'_>) -> String {
        let prefix = &self.names.prefix;
        match step {
            Step::Do(call) => format!("{};\n", self.expr(call)),
            Step::Assign(target, value) => {
                format!("{} = {};\n", self.expr(target), self.expr(value))
            }
            Step::Let(local, value) | Step::Var(local, value) => match local.holds {
                Holds::Cursor => format!("{prefix}_Cursor {local} = {};\n", self.expr(value)),
                Holds::Number | Holds::Real => {
                    format!("uint64_t {local} = {};\n", self.expr(value))
                }
            },
            Step::Set(place, Expr::Call(method, arguments)) => {
                self.call_with(method, self.by_address(place), arguments) + ";\n"
            }
            Step::Set(place, value) => format!("{} = {};\n", self.value(place), self.expr(value)),
            Step::Seek(bit) => format!("if (!*c->error) c->bit = {};\n", self.expr(bit)),
            Step::Integer(place) => self.integer(place),
            Step::Bytes(place, count) => {
                let (items, count) = (self.items(place), self.expr(count));
                let call = self.call_with("bytes", Some(format!("{items}, (size_t){count}")), &[]);
                self.set_len(place, &count) + &call + ";\n"
            }
            Step::Nested(place, ty) => format!("{}(c, &{});\n", self.name(ty), self.value(place)),
            Step::Compose(whole, _) => self.steps(&whole.steps),
            Step::Optional(option, is_present, held) => {
                let (present, body) = (self.value(option) + ".present", self.steps(&held.steps));
                let set = (self.direction == Read)
                    .then(|| format!("{present} = {};\n", self.expr(is_present)));
                format!("{}if ({present}) {{\n{body}}}\n", set.unwrap_or_default())
            }
            Step::Each(each) if matches!(each.count, Some(Expr::Whole(0))) => String::new(),
            Step::Each(each) => self.each(each),
            Step::Switch(tag, cases) => self.switch(tag, cases),
            Step::Shortcut(way) => self.steps(&way.plain),
        }
    }

    fn set_len(&self, list: &Place<'_>, len: &str) -> String {
        let is_set = self.direction == Read && matches!(list.shape(), Some(Shape::List { .. }));
        if is_set { format!("{}.len = (size_t){len};\n", self.value(list)) } else { String::new() }
    }

    fn each(&self, each: &Each<'_>) -> String {
        let (index, more) = (each.index, self.expr(&each.goes_on));
        let mut body = self.set_len(&each.list, &format!("({index} + 1)")) + &self.element(each);
        body.extend(each.identity.iter().map(|key| self.distinct(each, key.place.node())));
        format!("for (size_t {index} = 0; !*c->error && {more}; {index}++) {{\n{body}}}\n")
    }

    fn switch(&self, tag: &Place<'_>, cases: &[Case<'_>]) -> String {
        let mut text = format!("switch ({}) {{\n", self.value(tag));
        for Case { name, tag, variant } in cases {
            let label = self.names.label(self.ty, tag.map(|_| *name));
            text += &format!("{label}: {{\n{}break;\n}}\n", self.steps(&variant.steps));
        }
        if cases.iter().all(|case| case.tag.is_some()) {
            let Names { prefix, capitals, .. } = self.names;
            text += &format!("default: {prefix}_Require(c, false, {capitals}_UNKNOWN_TAG);\n");
        }
        text + "}\n"
    }

    fn integer(&self, place: &Place<'_>) -> String {
        let (number, value, prefix) = (place.integer(), self.value(place), &self.names.prefix);
        let (reads, is_wide) = (self.direction == Read, number.native.bits == 128);
        let limits = [number.low >> 64, number.low, number.high].map(literal);
        let (kind, limits) = if is_wide { ("Wide", &limits[..]) } else { ("Int", &limits[1..]) };
        let uses = self.term(&Term::Options(options(number).collect()));
        let settings = format!("{}, {}, {uses}", number.width, limits.join(", "));
        let mut bits =
            if reads { format!("{prefix}_Get{kind}(c, {settings})") } else { value.clone() };
        if let Meaning::Flags { known, lenient } = number.meaning {
            let (high, low, lenient) = (known >> 64, known as u64, lenient && reads);
            bits = format!("{prefix}_Known{kind}(c, {bits}, {high:#x}u, {low:#x}u, {lenient})");
        }
        match reads {
            true if is_wide => format!("{value} = {bits};\n"),
            true => format!("{value} = ({}){bits};\n", integer_type(self.names, number)),
            false => format!("{prefix}_Put{kind}(c, {bits}, {settings});\n"),
        }
    }
}
