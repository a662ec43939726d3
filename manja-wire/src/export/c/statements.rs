//! The statements that read and write a type, printed from its steps.

use alloc::format;
use alloc::string::String;

use super::expressions::Expressions;
use super::literals::literal;
use super::names::Names;
use super::types::{float_type, integer_type};
use crate::export::code::{Code, emit};
use crate::export::options::options;
use crate::export::schema::{Leaf, Meaning, Schema, Shape, Type};
use crate::export::steps::{
    Branch, Direction, Each, Expr, Holds, Origin, Place, Step, Syntax, Term,
};

pub(super) struct Statements<'a> {
    pub(super) schema: &'a Schema,
    pub(super) ty: &'a Type,
    pub(super) code: &'a mut Code,
    pub(super) syntax: Expressions<'a>,
    /// How many loops over keys are open.
    pub(super) loops: usize,
}

impl Statements<'_> {
    fn reads(&self) -> bool {
        self.syntax.direction == Direction::Read
    }

    pub(super) fn steps(&mut self, steps: &[Step<'_>]) {
        steps.iter().for_each(|step| self.step(step));
    }

    fn step(&mut self, step: &Step<'_>) {
        let (syntax, prefix) = (self.syntax, &self.syntax.names.prefix);
        match step {
            Step::Do(call) => emit!(self.code, "{};", syntax.expression(call)),
            Step::Let(local, expr) => {
                let ty = if local.holds == Holds::Cursor {
                    &format!("{prefix}_Cursor")
                } else {
                    "uint64_t"
                };
                emit!(self.code, "{ty} {local} = {};", syntax.expression(expr));
            }
            Step::Set(place, expr) => match (place.shape(), expr) {
                (Some(Shape::Leaf(Leaf::Quantized(number))), _) => {
                    emit!(
                        self.code,
                        "{} = ({}){};",
                        syntax.value(place),
                        float_type(number.precision),
                        syntax.operand(expr)
                    );
                }
                (_, Expr::Call(method, arguments)) => emit!(
                    self.code,
                    "{};",
                    syntax.call_with(method, syntax.by_address(place), arguments)
                ),
                _ => unreachable!("every other leaf is read by one call"),
            },
            Step::Seek(bit) => {
                emit!(self.code, "if (!*c->error) c->bit = {};", syntax.expression(bit))
            }
            Step::Integer(place) => self.integer(place),
            Step::Bytes(place, count) => {
                self.set_len(place, &syntax.expression(count));
                let bytes =
                    format!("{}, (size_t){}", syntax.items(place), syntax.expression(count));
                emit!(self.code, "{};", syntax.call_with("bytes", Some(bytes), &[]));
            }
            Step::Nested(place, ty) => {
                let verb = if self.reads() { "Read" } else { "Write" };
                emit!(
                    self.code,
                    "{prefix}_{verb}_{}(c, &{});",
                    ty.full_name(),
                    syntax.value(place)
                );
            }
            Step::Compose { steps, .. } | Step::Shortcut { plain: steps, .. } => self.steps(steps),
            Step::Optional { option, is_present, held } => {
                let present = syntax.term(&Term::IsPresent(option.clone()));
                if self.reads() {
                    emit!(self.code, "{present} = {};", syntax.expression(is_present));
                }
                emit!(self.code, "if ({present}) {{");
                self.steps(&held.steps);
                emit!(self.code, "}}");
            }
            Step::Each(each) => self.each(each),
            Step::Switch { tag, listed, other } => self.switch(tag, listed, other.as_ref()),
        }
    }

    fn set_len(&mut self, list: &Place<'_>, len: &str) {
        if self.reads() && matches!(list.shape(), Some(Shape::List { .. })) {
            emit!(self.code, "{}.len = (size_t){len};", self.syntax.value(list));
        }
    }

    fn each(&mut self, each: &Each<'_>) {
        let (index, goes_on) = (each.index, self.syntax.expression(&each.goes_on));
        if matches!(each.count, Some(Expr::Whole(0))) {
            return;
        }
        emit!(self.code, "for (size_t {index} = 0; !*c->error && {goes_on}; {index}++) {{");
        self.set_len(&each.list, &format!("({index} + 1)"));
        self.steps(&each.item.steps);
        each.mapped.iter().for_each(|held| self.steps(&held.steps));
        if let Some(key) = each.identity.as_ref().and_then(|key| key.place.node) {
            self.distinct(each, key);
        }
        emit!(self.code, "}}");
    }

    fn switch(
        &mut self,
        tag: &Place<'_>,
        listed: &[(i128, Branch<'_>)],
        other: Option<&Branch<'_>>,
    ) {
        let names @ Names { prefix, capitals, .. } = self.syntax.names;
        emit!(self.code, "switch ({}) {{", self.syntax.value(tag));
        for Branch { place, steps } in listed.iter().map(|(_, case)| case).chain(other) {
            match &*place.origin {
                Origin::Variant { name, is_other: false, .. } => {
                    emit!(self.code, "case {}: {{", names.constant(self.ty, name))
                }
                _ => emit!(self.code, "default: {{"),
            }
            self.steps(steps);
            emit!(self.code, "break;\n}}");
        }
        if other.is_none() {
            emit!(self.code, "default: {prefix}_Require(c, false, {capitals}_UNKNOWN_TAG);");
        }
        emit!(self.code, "}}");
    }

    fn integer(&mut self, place: &Place<'_>) {
        let (number, value, syntax) = (place.integer(), self.syntax.value(place), self.syntax);
        let (method, top) = if number.native.bits == 128 {
            ("wide", literal(number.low >> 64) + ", ")
        } else {
            ("int", String::new())
        };
        let uses = syntax.term(&Term::Options(options(number).collect()));
        let settings = format!(
            "{}, {top}{}, {}, {uses}",
            number.width,
            literal(number.low),
            literal(number.high)
        );
        if self.reads() {
            let cast = if top.is_empty() {
                format!("({})", integer_type(syntax.names, number))
            } else {
                String::new()
            };
            emit!(
                self.code,
                "{value} = {cast}{};",
                syntax.call_with(method, Some(settings.clone()), &[])
            );
        }
        if let Meaning::Flags { known, lenient } = number.meaning {
            let Names { prefix, capitals, .. } = syntax.names;
            let halves = if top.is_empty() {
                &[("", known)][..]
            } else {
                &[(".high", known >> 64), (".low", known)]
            };
            for &(half, known) in halves {
                if lenient && self.reads() {
                    emit!(self.code, "{value}{half} &= {:#x}u;", known as u64);
                } else {
                    emit!(
                        self.code,
                        "{prefix}_Require(c, ({value}{half} & {:#x}u) == 0, {capitals}_RESERVED_BITS);",
                        !(known as u64)
                    );
                }
            }
        }
        if !self.reads() {
            emit!(
                self.code,
                "{};",
                syntax.call_with(method, Some(format!("{value}, {settings}")), &[])
            );
        }
    }
}
