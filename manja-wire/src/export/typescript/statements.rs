//! The functions that read and write a type, printed from its steps.

use alloc::format;
use alloc::string::String;

use super::expressions::{checked, is_array, member, number, value};
use super::names::{discriminant, type_name};
use super::types::{self, is_big, is_primitive};
use crate::export::code::joined;
use crate::export::names::{pascal_case, text_literal};
use crate::export::options::uses;
use crate::export::schema::{Contents, Meaning, Schema, Type};
use crate::export::steps::Direction::{self, Read, Write};
use crate::export::steps::{Case, Dialect, Each, Origin, Place, Printer, Step, Term, lower};

const DIALECT: Dialect = Dialect { word_bits: Some(32), doubts_integers: true };

#[derive(Clone, Copy)]
pub(super) struct Function<'a> {
    pub(super) schema: &'a Schema,
    pub(super) ty: &'a Type,
    pub(super) direction: Direction,
    /// The places that were declared before the branch in hand, which only sets them.
    pub(super) declared: &'a [Place<'a>],
}

impl Function<'_> {
    pub(super) fn print(self) -> String {
        let Self { schema, ty, direction, .. } = self;
        let (name, stem) = (type_name(ty), pascal_case(&ty.full_name()));
        let body = self.steps(&lower(schema, ty, direction, DIALECT));
        if direction == Read {
            let body = self.located(&(body + "return v;\n"), "at");
            return format!("function read{stem}(r: WireReader, at: string): {name} {{\n{body}}}");
        }
        let has_data = ty.as_enum().is_some()
            || ty.fields().iter().any(|field| field.node.has_data() && field.checksum.is_none());
        let (v, body) = (if has_data { "v" } else { "_v" }, self.located(&body, "at"));
        format!("function write{stem}(w: WireWriter, {v}: {name}, at: string): void {{\n{body}}}")
    }

    /// `at` is the arguments that put a refusal's path in its place.
    fn located(&self, body: &str, at: &str) -> String {
        let cursor = self.direction.cursor();
        format!("try {{\n{body}}} catch (error) {{\nthrow {cursor}.within(error, {at});\n}}\n")
    }

    fn typed(&self, place: &Place<'_>) -> String {
        match (&*place.origin, place.node) {
            (_, Some(node)) => format!("{}: {}", place.local(), types::of(self.schema, node)),
            (Origin::Tag(..), _) => place.local(),
            (_, None) => format!("v: {}", type_name(self.ty)),
        }
    }

    fn assign(&self, place: &Place<'_>, value: &str) -> String {
        let is_variant = matches!(*place.origin, Origin::Variant(..));
        if is_variant || self.declared.iter().any(|declared| declared.id == place.id) {
            return format!("{} = {value};\n", place.local());
        }
        format!("const {} = {value};\n", self.typed(place))
    }

    pub(super) fn statement(&self, step: &Step<'_>) -> String {
        let (reads, cursor) = (self.direction == Read, self.direction.cursor());
        match step {
            Step::Do(call) => format!("{};\n", self.expr(call)),
            Step::Let(local, value) => format!("const {local} = {};\n", self.expr(value)),
            Step::Var(local, value) => format!("let {local} = {};\n", self.expr(value)),
            Step::Assign(target, value) => {
                format!("{} = {};\n", self.expr(target), self.expr(value))
            }
            Step::Set(place, value) => self.assign(place, &self.expr(value)),
            Step::Seek(bit) => format!("{cursor}.bit = {};\n", self.expr(bit)),
            Step::Integer(place) => self.integer(place),
            Step::Bytes(place, _) if !reads => format!("w.bytes({});\n", checked(place)),
            Step::Bytes(place, count) => {
                self.assign(place, &format!("r.bytes({}, {})", place.at(), self.expr(count)))
            }
            Step::Nested(place, ty) => match (pascal_case(&ty.full_name()), place.at()) {
                (stem, at) if reads => self.assign(place, &format!("read{stem}(r, {at})")),
                (stem, at) => format!("write{stem}(w, {}, {at});\n", value(place)),
            },
            Step::Compose(whole, _) if !reads => self.steps(&whole.steps),
            Step::Compose(whole, parts) => {
                self.steps(&whole.steps)
                    + &self.assign(&whole.place, &self.composed(&whole.place, parts))
            }
            Step::Optional(option, is_present, held) => {
                let (some, body) = (held.place.local(), self.steps(&held.steps));
                if !reads {
                    return format!(
                        "const {some} = {};\nif ({some} != null) {{\n{body}}}\n",
                        value(option)
                    );
                }
                let some = if held.place.is_optional() { format!("[{some}]") } else { some };
                let (typed, test, option) =
                    (self.typed(option), self.expr(is_present), option.local());
                format!("let {typed} = null;\nif ({test}) {{\n{body}{option} = {some};\n}}\n")
            }
            Step::Each(each) => self.each(each),
            Step::Switch(tag, cases) => self.switch(tag, cases),
            Step::Shortcut(way) => {
                let lets = way.results.iter().map(|place| format!("let {};\n", self.typed(place)));
                let (test, branch) =
                    (self.expr(&way.applies), Function { declared: &way.results, ..*self });
                let (quick, plain) = (branch.steps(&way.quick), branch.steps(&way.plain));
                joined(lets, "") + &format!("if ({test}) {{\n{quick}}} else {{\n{plain}}}\n")
            }
        }
    }

    fn composed(&self, whole: &Place<'_>, parts: &[Place<'_>]) -> String {
        let members = parts.iter().map(|part| format!("{}: {}", member(part), part.local()));
        match (&*whole.origin, self.ty.as_enum()) {
            (Origin::Root, Some(_)) => parts[0].local(),
            (Origin::Variant(name, _), Some(body)) => {
                let kind = format!("{}: {}", discriminant(body), text_literal(name));
                format!("{{ {} }}", joined([kind].into_iter().chain(members), ", "))
            }
            _ if is_array(whole) => format!("[{}]", joined(parts.iter().map(Place::local), ", ")),
            _ => format!("{{ {} }}", joined(members, ", ")),
        }
    }

    fn integer(&self, place: &Place<'_>) -> String {
        let (integer, at, reads) = (place.integer(), place.at(), self.direction == Read);
        let (low, high) = (integer.low, integer.greatest());
        let (method, settings) = match integer.meaning {
            Meaning::Flags { known, lenient } if reads => ("known", format!("{known}n, {lenient}")),
            Meaning::Flags { known, .. } => ("known", format!("{known}n")),
            _ if is_big(integer) => ("big", format!("{low}n, {high}n")),
            _ => ("int", format!("{low}, {high}")),
        };
        let uses = self.term(&Term::Options(uses(integer, false).collect()));
        let settings = format!("{}, {settings}, {uses}", integer.width);
        let read = format!("r.{method}({at}, {settings})");
        match integer.meaning {
            _ if !reads => format!("w.{method}({at}, {}, {settings});\n", number(place)),
            Meaning::Bool => self.assign(place, &(read + " === 1")),
            Meaning::Flags { .. } if !is_big(integer) => {
                self.assign(place, &format!("Number({read})"))
            }
            _ => self.assign(place, &read),
        }
    }

    fn each(&self, each: &Each<'_>) -> String {
        let Each { list, index, item, mapped, identity, .. } = each;
        let (reads, all, key) = (self.direction == Read, value(list), item.place.local());
        let held = mapped.iter().filter(|held| reads || held.place.node().has_data());
        let entry = joined([item].into_iter().chain(held).map(|part| part.place.local()), ", ");
        let (empty, add, pattern) = match list.contents() {
            Contents::Items => ("[]", "push", key.clone()),
            Contents::Set => ("new Set()", "add", key.clone()),
            Contents::Map => ("new Map()", "set", format!("[{entry}]")),
        };
        let (mut before, mut body) = (String::new(), self.element(each));
        let has_data = item.place.node().has_data();
        match identity {
            // A `Map` or `Set` takes equal objects for different keys.
            Some(same) if !is_primitive(self.schema, same.place.node()) => {
                let write = Function { direction: Write, ..*self }.steps(&same.steps);
                let (seen, one) = (format!("seen_{}", index.id), same.place.local());
                let cursor = if same.steps.is_empty() { "" } else { "w" };
                let used = if has_data { format!("w, {one}") } else { cursor.into() };
                before = format!("const {seen} = new Set<string>();\n");
                body +=
                    &format!("WireWriter.distinct({seen}, {key}, ({used}) => {{\n{write}}});\n");
            }
            Some(_) if reads => {
                body += &format!("r.check(!{all}.has({key}), \"Invalid\", \"\");\n")
            }
            _ => {}
        }
        body += &if reads { format!("{all}.{add}({entry});\n") } else { String::new() };
        let (body, more) =
            (self.located(&body, &format!("{}, {index}", list.at())), self.expr(&each.goes_on));
        before.extend(reads.then(|| self.assign(list, empty)));
        if reads || !(has_data || identity.is_some()) {
            return format!("{before}for (let {index} = 0; {more}; {index}++) {{\n{body}}}\n");
        }
        format!(
            "{before}let {index} = 0;\nfor (const {pattern} of {all}) {{\n{body}{index}++;\n}}\n"
        )
    }

    fn switch(&self, tag: &Place<'_>, cases: &[Case<'_>]) -> String {
        let (reads, n) = (self.direction == Read, if is_big(tag.integer()) { "n" } else { "" });
        let mut text = match self.ty.as_enum().filter(|_| !reads) {
            Some(body) => format!("switch (v.{}) {{\n", discriminant(body)),
            None => format!("let v: {};\nswitch ({}) {{\n", type_name(self.ty), tag.local()),
        };
        for case in cases {
            let label = match case.tag {
                _ if !reads => format!("case {}", text_literal(case.name)),
                Some(tag) => format!("case {tag}{n}"),
                None => "default".into(),
            };
            text += &format!("{label}: {{\n{}break;\n}}\n", self.steps(&case.variant.steps));
        }
        if !reads || cases.iter().all(|case| case.tag.is_some()) {
            text += "default: throw new WireError(\"UnknownTag\", \"\");\n";
        }
        text + "}\n"
    }
}
