//! The functions that read and write a type, printed from its steps.

use alloc::format;
use alloc::string::String;

use super::expressions::{checked, is_in_key, number, value};
use super::names::{type_name, variant_name};
use super::types::Types;
use crate::export::code::{indented, joined};
use crate::export::options::uses;
use crate::export::schema::{Contents, Meaning, Schema, Shape, Type};
use crate::export::steps::Direction::{self, Read};
use crate::export::steps::{Case, Dialect, Each, Origin, Place, Printer, Step, Term, lower};

/// Its integers have any width, but a call costs more than shifting a longer one.
const DIALECT: Dialect = Dialect { word_bits: Some(128), doubts_integers: true };

#[derive(Clone, Copy)]
pub(super) struct Function<'a> {
    pub(super) schema: &'a Schema,
    pub(super) ty: &'a Type,
    pub(super) direction: Direction,
    /// The places that were annotated before the branch in hand, which only sets them.
    pub(super) declared: &'a [Place<'a>],
}

/// `at` is the arguments that put a refusal's path in its place.
fn located(body: &str, at: &str) -> String {
    let body = indented(body);
    format!("try:\n{body}except WireError as error:\n    _within(error, {at})\n    raise\n")
}

impl<'a> Function<'a> {
    pub(super) fn print(self) -> String {
        let (name, stem) = (Types::new(self.schema).named(self.ty), self.ty.full_name());
        let (head, last) = if self.direction == Read {
            (format!("_read_{stem}(r: _Reader, at: str) -> {name}"), "return v\n")
        } else {
            (format!("_write_{stem}(w: _Writer, v: {name}, at: str) -> None"), "return\n")
        };
        let body = self.steps(&lower(self.schema, self.ty, self.direction, DIALECT)) + last;
        format!("def {head}:\n{}", indented(&located(&body, "at")))
    }

    fn block(&self, steps: &[Step<'_>]) -> String {
        indented(&self.steps(steps))
    }

    fn types(&self, place: &Place<'_>) -> Types<'a> {
        let mut types = Types::new(self.schema);
        types.in_key = is_in_key(place);
        types
    }

    fn typed(&self, place: &Place<'_>) -> String {
        let ty = match (&*place.origin, place.node) {
            (_, Some(node)) => self.types(place).of(node),
            (Origin::Tag(..), _) => "int".into(),
            (_, None) => self.types(place).named(self.ty),
        };
        format!("{}: {ty}", place.local())
    }

    fn assign(&self, place: &Place<'_>, value: &str) -> String {
        let is_variant = matches!(*place.origin, Origin::Variant(..));
        let is_declared = is_variant || self.declared.iter().any(|other| other.id == place.id);
        format!("{} = {value}\n", if is_declared { place.local() } else { self.typed(place) })
    }

    pub(super) fn statement(&self, step: &Step<'_>) -> String {
        let (reads, cursor) = (self.direction == Read, self.direction.cursor());
        match step {
            Step::Do(call) => self.expr(call) + "\n",
            Step::Let(local, value) | Step::Var(local, value) => {
                format!("{local} = {}\n", self.expr(value))
            }
            Step::Assign(target, value) => {
                format!("{} = {}\n", self.expr(target), self.expr(value))
            }
            Step::Set(place, value) => self.assign(place, &self.expr(value)),
            Step::Seek(bit) => format!("{cursor}.bit = {}\n", self.expr(bit)),
            Step::Integer(place) => self.integer(place),
            Step::Bytes(place, _) if !reads => format!("w.octets({})\n", checked(place)),
            Step::Bytes(place, count) => {
                self.assign(place, &format!("r.octets({}, {})", place.at(), self.expr(count)))
            }
            Step::Nested(place, ty) => match (ty.full_name(), place.at()) {
                (stem, at) if reads => self.assign(place, &format!("_read_{stem}(r, {at})")),
                (stem, at) => format!("_write_{stem}(w, {}, {at})\n", value(place)),
            },
            Step::Compose(whole, parts) => {
                let (place, body, len) = (&whole.place, self.steps(&whole.steps), parts.len());
                match place.shape() {
                    _ if reads => body + &self.assign(place, &self.composed(place, parts)),
                    Some(Shape::Tuple(_)) => format!(
                        "w.check(len({}) == {len}, \"Invalid\", {})\n{body}",
                        value(place),
                        place.at()
                    ),
                    _ => body,
                }
            }
            Step::Optional(option, is_present, held) => {
                let (some, body) = (held.place.local(), self.block(&held.steps));
                if !reads {
                    return format!("{some} = {}\nif {some} is not None:\n{body}", value(option));
                }
                let some = if held.place.is_optional() { format!("({some},)") } else { some };
                let (typed, test) = (self.typed(option), self.expr(is_present));
                format!("{typed} = None\nif {test}:\n{body}    {} = {some}\n", option.local())
            }
            Step::Each(each) if reads => self.read_each(each),
            Step::Each(each) => self.write_each(each),
            Step::Switch(tag, cases) => self.switch(tag, cases),
            Step::Shortcut(way) => {
                let annotations = joined(way.results.iter().map(|one| self.typed(one) + "\n"), "");
                let branch = Function { declared: &way.results, ..*self };
                let (quick, plain) = (branch.block(&way.quick), branch.block(&way.plain));
                format!("{annotations}if {}:\n{quick}else:\n{plain}", self.expr(&way.applies))
            }
        }
    }

    fn composed(&self, whole: &Place<'_>, parts: &[Place<'_>]) -> String {
        let all = joined(parts.iter().map(Place::local), ", ");
        let named = whole.node.map_or(Some(self.ty), |node| node.named(self.schema));
        let is_open = named.and_then(Type::as_enum).is_some_and(|body| body.other.is_some());
        match (&*whole.origin, named) {
            (Origin::Variant(name, _), _) => {
                format!("{}({all})", variant_name(self.schema, self.ty, name))
            }
            (_, Some(ty)) if is_open => format!("_member({}, {all})", type_name(ty)),
            (_, Some(ty)) => format!("{}({all})", type_name(ty)),
            (_, None) => format!("({all}{})", if parts.len() == 1 { "," } else { "" }),
        }
    }

    fn integer(&self, place: &Place<'_>) -> String {
        let (integer, at, reads) = (place.integer(), place.at(), self.direction == Read);
        let (method, settings) = match integer.meaning {
            Meaning::Flags { known, lenient } if reads => {
                ("known", format!("{known:#X}, {}", self.term(&Term::Bool(lenient))))
            }
            Meaning::Flags { known, .. } => ("known", format!("{known:#X}")),
            _ => ("integer", format!("{}, {}", integer.low, integer.greatest())),
        };
        let uses = self.term(&Term::Options(uses(integer, false).collect()));
        let settings = format!("{}, {settings}, {uses}", integer.width);
        if !reads {
            return format!("w.{method}({at}, {}, {settings})\n", number(place));
        }
        let test = if place.is_bool() { " == 1" } else { "" };
        self.assign(place, &format!("r.{method}({at}, {settings}){test}"))
    }

    fn read_each(&self, each: &Each<'_>) -> String {
        let Each { list, index, item, mapped, .. } = each;
        let (Shape::Array { element, .. } | Shape::List { element, .. }) = &list.node().shape
        else {
            unreachable!("only those have elements")
        };
        let (items, key) = (format!("items_{}", index.id), item.place.local());
        let (empty, add, frozen) = match mapped {
            Some(held) => (
                "{}",
                format!("[{key}] = {}", held.place.local()),
                format!("frozenset({items}.items())"),
            ),
            None if list.contents() == Contents::Set => {
                ("set()", format!(".add({key})"), format!("frozenset({items})"))
            }
            None => ("[]", format!(".append({key})"), format!("tuple({items})")),
        };
        let mut body = self.element(each);
        if each.identity.is_some() {
            body += &format!("r.check({key} not in {items}, \"Invalid\", \"\")\n");
        }
        let body = located(&format!("{body}{items}{add}\n"), &format!("{}, {index}", list.at()));
        let (body, more) = (indented(&body), self.expr(&each.goes_on));
        let all = match &each.count {
            Some(count) => format!("for {index} in range({}):\n{body}", self.expr(count)),
            None => format!("{index} = 0\nwhile {more}:\n{body}    {index} += 1\n"),
        };
        let ty = self.types(list).growing(element, list.contents());
        let is_frozen = is_in_key(list) || matches!(list.shape(), Some(Shape::Array { .. }));
        let last = self.assign(list, if is_frozen { &frozen } else { &items });
        format!("{items}: {ty} = {empty}\n{all}{last}")
    }

    fn write_each(&self, each: &Each<'_>) -> String {
        let Each { list, index, item, mapped, .. } = each;
        let (all, key, at) = (value(list), item.place.local(), list.at());
        let body = indented(&located(&self.element(each), &format!("{at}, {index}")));
        let distinct =
            |kind| format!("w.check(len({kind}({all})) == len({all}), \"Invalid\", {at})\n");
        // A list could stand for a set, and pairs do for a map in a key. Those can repeat a key.
        let (check, pattern, source) = match mapped.as_ref().map(|held| held.place.local()) {
            None if list.contents() == Contents::Set => (distinct("frozenset"), key, ""),
            None => (String::new(), key, ""),
            Some(held) if is_in_key(list) => (distinct("dict"), format!("({key}, {held})"), ""),
            Some(held) => (String::new(), format!("({key}, {held})"), ".items()"),
        };
        format!("{check}for {index}, {pattern} in enumerate({all}{source}):\n{body}")
    }

    fn switch(&self, tag: &Place<'_>, cases: &[Case<'_>]) -> String {
        let (reads, mut text) = (self.direction == Read, String::new());
        for case in cases {
            let pattern = match case.tag {
                _ if !reads => variant_name(self.schema, self.ty, case.name) + "()",
                Some(tag) => format!("{tag}"),
                None => "_".into(),
            };
            text += &format!("case {pattern}:\n{}", self.block(&case.variant.steps));
        }
        if !reads || cases.iter().all(|case| case.tag.is_some()) {
            text += "case _:\n    raise WireError(\"UnknownTag\", \"\")\n";
        }
        let (name, tag, text) = (type_name(self.ty), tag.local(), indented(&text));
        if reads { format!("v: {name}\nmatch {tag}:\n{text}") } else { format!("match v:\n{text}") }
    }
}
