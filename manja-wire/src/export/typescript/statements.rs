//! The functions that read and write a type, printed from its steps.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;

use super::expressions::{Expressions, is_array, list, member, value};
use super::names::{discriminant, type_name};
use super::types::{self, is_big, is_primitive};
use crate::export::code::{Code, emit};
use crate::export::names::{pascal_case, text_literal};
use crate::export::options::uses;
use crate::export::schema::{Contents, Meaning, Schema, Type};
use crate::export::steps::Direction::{Read, Write};
use crate::export::steps::{
    Branch, Dialect, Direction, Each, Origin, Place, Step, Syntax, Term, lower,
};

const DIALECT: Dialect = Dialect { word_bits: Some(32), doubts_integers: true };

pub(super) fn function(schema: &Schema, ty: &Type, direction: Direction, code: &mut Code) {
    let (name, stem) = (type_name(ty), pascal_case(&ty.full_name()));
    if direction == Read {
        emit!(code, "\nfunction read{stem}(r: WireReader, at: string): {name} {{");
    } else {
        let unused =
            if ty.as_enum().is_some() || ty.fields().iter().any(|field| field.node.has_data()) {
                ""
            } else {
                "_"
            };
        emit!(
            code,
            "\nfunction write{stem}(w: WireWriter, {unused}v: {name}, at: string): void {{"
        );
    }
    let syntax = Expressions(direction);
    emit!(code, "try {{");
    Statements { schema, ty, code, syntax, declared: BTreeSet::new() }
        .steps(&lower(schema, ty, direction, DIALECT));
    if direction == Read {
        emit!(code, "return v;");
    }
    emit!(code, "}} catch (error) {{\nthrow {}.within(error, at);\n}}\n}}", syntax.cursor());
}

struct Statements<'a> {
    schema: &'a Schema,
    ty: &'a Type,
    code: &'a mut Code,
    syntax: Expressions,
    /// The locals that were declared before the branches that set them.
    declared: BTreeSet<String>,
}

impl Statements<'_> {
    fn reads(&self) -> bool {
        self.syntax.0 == Read
    }

    fn typed(&self, place: &Place<'_>) -> String {
        let ty = place.node.map_or_else(|| type_name(self.ty), |node| types::of(self.schema, node));
        if matches!(*place.origin, Origin::Tag { .. }) {
            place.local()
        } else {
            format!("{}: {ty}", place.local())
        }
    }

    fn declare(&mut self, place: &Place<'_>, initially: &str) {
        emit!(self.code, "let {}{initially};", self.typed(place));
        self.declared.insert(place.local());
    }

    fn assign(&mut self, place: &Place<'_>, value: &str) {
        if self.declared.contains(&place.local()) {
            emit!(self.code, "{} = {value};", place.local());
        } else {
            emit!(self.code, "const {} = {value};", self.typed(place));
        }
    }

    fn steps(&mut self, steps: &[Step<'_>]) {
        steps.iter().for_each(|step| self.step(step));
    }

    fn step(&mut self, step: &Step<'_>) {
        let syntax = self.syntax;
        let at = |place: &Place<'_>| text_literal(&place.path());
        match step {
            Step::Do(call) => emit!(self.code, "{};", syntax.expression(call)),
            Step::Let(local, expr) => {
                emit!(self.code, "const {local} = {};", syntax.expression(expr))
            }
            Step::Set(place, expr) => self.assign(place, &syntax.expression(expr)),
            Step::Seek(bit) => {
                emit!(self.code, "{}.bit = {};", syntax.cursor(), syntax.expression(bit))
            }
            Step::Integer(place) => self.integer(place),
            Step::Bytes(place, count) if self.reads() => {
                self.assign(
                    place,
                    &format!("r.bytes({}, {})", at(place), syntax.expression(count)),
                );
            }
            Step::Bytes(place, _) => emit!(self.code, "w.bytes(bytesOf({}));", value(place)),
            Step::Nested(place, ty) if self.reads() => {
                self.assign(
                    place,
                    &format!("read{}(r, {})", pascal_case(&ty.full_name()), at(place)),
                );
            }
            Step::Nested(place, ty) => {
                emit!(
                    self.code,
                    "write{}(w, {}, {});",
                    pascal_case(&ty.full_name()),
                    value(place),
                    at(place)
                );
            }
            Step::Compose { whole, parts, steps } => {
                self.steps(steps);
                if self.reads() {
                    self.assign(whole, &self.composed(whole, parts));
                }
            }
            Step::Optional { option, is_present, held: Branch { place, steps } }
                if self.reads() =>
            {
                self.declare(option, " = null");
                emit!(self.code, "if ({}) {{", syntax.expression(is_present));
                self.steps(steps);
                self.assign(
                    option,
                    &if place.is_optional() {
                        format!("[{}]", place.local())
                    } else {
                        place.local()
                    },
                );
                emit!(self.code, "}}");
            }
            Step::Optional { option, held: Branch { place, steps }, .. } => {
                emit!(
                    self.code,
                    "const {0} = {1};\nif ({0} != null) {{",
                    place.local(),
                    value(option)
                );
                self.steps(steps);
                emit!(self.code, "}}");
            }
            Step::Each(each) => self.each(each),
            Step::Switch { tag, listed, other } => self.switch(tag, listed, other.as_ref()),
            Step::Shortcut { results, applies, quick, plain } => {
                if self.reads() {
                    results.iter().for_each(|place| self.declare(place, ""));
                }
                emit!(self.code, "if ({}) {{", syntax.expression(applies));
                self.steps(quick);
                emit!(self.code, "}} else {{");
                self.steps(plain);
                emit!(self.code, "}}");
            }
        }
    }

    fn composed(&self, whole: &Place<'_>, parts: &[Place<'_>]) -> String {
        let members = parts.iter().map(|part| format!("{}: {}", member(part), part.local()));
        match (&*whole.origin, self.ty.as_enum()) {
            (Origin::Root, Some(_)) => parts[0].local(),
            (Origin::Variant { name, .. }, Some(body)) => {
                let kind = format!("{}: {}", discriminant(body), text_literal(name));
                format!("{{ {} }}", list([kind].into_iter().chain(members)))
            }
            _ if is_array(whole) => format!("[{}]", list(parts.iter().map(Place::local))),
            _ => format!("{{ {} }}", list(members)),
        }
    }

    fn integer(&mut self, place: &Place<'_>) {
        let (number, at, syntax) = (place.integer(), text_literal(&place.path()), self.syntax);
        let (width, low, options) =
            (number.width, number.low, Term::Options(uses(number, false).collect()));
        let high = if width == 128 && !number.signed {
            format!("{}", u128::MAX)
        } else {
            format!("{}", number.high)
        };
        let (method, settings) = match number.meaning {
            Meaning::Flags { known, lenient } if self.reads() => {
                ("known", format!("{known:#x}n, {lenient}"))
            }
            Meaning::Flags { known, .. } => ("known", format!("{known:#x}n")),
            _ if is_big(number) => ("big", format!("{low}n, {high}n")),
            _ => ("int", format!("{low}, {high}")),
        };
        let settings = format!("{width}, {settings}, {}", syntax.term(&options));
        if !self.reads() {
            let value = if is_big(number) {
                value(place)
            } else {
                syntax.term(&Term::Number(place.clone()))
            };
            return emit!(self.code, "w.{method}({at}, {value}, {settings});");
        }
        let read = format!("r.{method}({at}, {settings})");
        let read = match number.meaning {
            Meaning::Bool => read + " === 1",
            Meaning::Flags { .. } if !is_big(number) => format!("Number({read})"),
            _ => read,
        };
        self.assign(place, &read);
    }

    fn each(&mut self, Each { list: all, index, goes_on, item, mapped, identity, .. }: &Each<'_>) {
        let (cursor, key) = (self.syntax.cursor(), item.place.local());
        let held = mapped
            .as_ref()
            .filter(|held| self.reads() || held.place.node.is_some_and(|node| node.has_data()));
        let entry = list([key.clone()].into_iter().chain(held.map(|held| held.place.local())));
        let (empty, add, pattern) = match all.contents() {
            Contents::Items => ("[]", "push", key.clone()),
            Contents::Set => ("new Set()", "add", key.clone()),
            Contents::Map => ("new Map()", "set", format!("[{entry}]")),
        };
        // A `Map` or `Set` takes equal objects for different keys.
        let compared = identity
            .as_ref()
            .filter(|key| !key.place.node.is_some_and(|node| is_primitive(self.schema, node)));
        if compared.is_some() {
            emit!(self.code, "const seen_{} = new Set<string>();", index.id);
        }
        if self.reads() {
            self.assign(all, empty);
            emit!(
                self.code,
                "for (let {index} = 0; {}; {index}++) {{",
                self.syntax.expression(goes_on)
            );
        } else {
            emit!(
                self.code,
                "let {index} = -1;\nfor (const {pattern} of {}) {{\n{index}++;",
                value(all)
            );
        }
        emit!(self.code, "try {{");
        self.steps(&item.steps);
        mapped.iter().for_each(|held| self.steps(&held.steps));
        if let Some(Branch { place, steps }) = compared {
            emit!(
                self.code,
                "WireWriter.distinct(seen_{}, {key}, (w, {}) => {{",
                index.id,
                place.local()
            );
            let outer = core::mem::replace(&mut self.syntax, Expressions(Write));
            self.steps(steps);
            self.syntax = outer;
            emit!(self.code, "}});");
        } else if identity.is_some() && self.reads() {
            emit!(self.code, "r.check(!{}.has({key}), \"Invalid\", \"\");", all.local());
        }
        if self.reads() {
            emit!(self.code, "{}.{add}({entry});", all.local());
        }
        let at = text_literal(&all.path());
        emit!(
            self.code,
            "}} catch (error) {{\nthrow {cursor}.within(error, {at}, {index});\n}}\n}}"
        );
    }

    fn switch(
        &mut self,
        tag: &Place<'_>,
        listed: &[(i128, Branch<'_>)],
        other: Option<&Branch<'_>>,
    ) {
        let (reads, suffix) = (self.reads(), if is_big(tag.integer()) { "n" } else { "" });
        if reads {
            emit!(self.code, "let v: {};\nswitch ({}) {{", type_name(self.ty), tag.local());
            self.declared.insert("v".into());
        } else {
            emit!(self.code, "switch (v.{}) {{", self.ty.as_enum().map_or("", discriminant));
        }
        let cases = listed.iter().map(|(tag, case)| (format!("case {tag}{suffix}"), case));
        for (label, Branch { place, steps }) in
            cases.chain(other.map(|case| ("default".into(), case)))
        {
            match &*place.origin {
                Origin::Variant { name, .. } if !reads => {
                    emit!(self.code, "case {}: {{", text_literal(name))
                }
                _ => emit!(self.code, "{label}: {{"),
            }
            self.steps(steps);
            emit!(self.code, "break;\n}}");
        }
        if !reads || other.is_none() {
            emit!(self.code, "default: {{\nthrow new WireError(\"UnknownTag\", \"\");\n}}");
        }
        emit!(self.code, "}}");
    }
}
