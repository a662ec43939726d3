//! The functions that read and write a type, printed from its steps.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::expressions::{Expressions, is_in_key, value};
use super::names::{type_name, variant_name};
use super::types::Types;
use crate::export::code::{Code, emit};
use crate::export::names::text_literal;
use crate::export::options::uses;
use crate::export::schema::{Contents, Meaning, Schema, Shape, Type};
use crate::export::steps::Direction::Read;
use crate::export::steps::{
    Branch, Dialect, Direction, Each, Origin, Place, Step, Syntax, Term, lower,
};

/// Its integers have any width, but a call costs more than shifting a longer one.
const DIALECT: Dialect = Dialect { word_bits: Some(128), doubts_integers: true };

pub(super) fn function(schema: &Schema, ty: &Type, direction: Direction, code: &mut Code) {
    let (name, stem, steps) =
        (Types::new(schema).named(ty), ty.full_name(), lower(schema, ty, direction, DIALECT));
    let head = if direction == Read {
        format!("\n\ndef _read_{stem}(r: _Reader, at: str) -> {name}:")
    } else {
        format!("\n\ndef _write_{stem}(w: _Writer, v: {name}, at: str) -> None:")
    };
    let mut function =
        Statements { schema, ty, code, syntax: Expressions(direction), declared: BTreeSet::new() };
    function.block(&head, |this| {
        this.located("at", |this| {
            this.steps(&steps);
            emit!(this.code, "{}", if direction == Read { "return v" } else { "return" });
        });
    });
}

struct Statements<'a> {
    schema: &'a Schema,
    ty: &'a Type,
    code: &'a mut Code,
    syntax: Expressions,
    /// The locals that have their annotation already.
    declared: BTreeSet<String>,
}

impl<'a> Statements<'a> {
    fn reads(&self) -> bool {
        self.syntax.0 == Read
    }

    fn block(&mut self, head: &str, inside: impl FnOnce(&mut Self)) {
        self.code.open(head);
        inside(self);
        self.code.depth -= 1;
    }

    /// `at` is the arguments that put a refusal's path in its place.
    fn located(&mut self, at: &str, inside: impl FnOnce(&mut Self)) {
        self.block("try:", inside);
        emit!(self.code, "except WireError as error:\n    _within(error, {at})\n    raise");
    }

    fn types(&self, place: &Place<'_>) -> Types<'a> {
        let mut types = Types::new(self.schema);
        types.in_key = is_in_key(place);
        types
    }

    /// With its annotation, the first time.
    fn target(&mut self, place: &Place<'_>) -> String {
        let ty = match (&*place.origin, place.node) {
            _ if !self.declared.insert(place.local()) => return place.local(),
            (_, Some(node)) => self.types(place).of(node),
            (Origin::Tag { .. }, _) => "int".into(),
            (_, None) => self.types(place).named(self.ty),
        };
        format!("{}: {ty}", place.local())
    }

    fn declare(&mut self, place: &Place<'_>) {
        let target = self.target(place);
        emit!(self.code, "{target}");
    }

    fn assign(&mut self, place: &Place<'_>, value: &str) {
        let target = self.target(place);
        emit!(self.code, "{target} = {value}");
    }

    fn steps(&mut self, steps: &[Step<'_>]) {
        steps.iter().for_each(|step| self.step(step));
    }

    fn step(&mut self, step: &Step<'_>) {
        let syntax = self.syntax;
        let at = |place: &Place<'_>| text_literal(&place.path());
        match step {
            Step::Do(call) => emit!(self.code, "{}", syntax.expression(call)),
            Step::Let(local, expr) => emit!(self.code, "{local} = {}", syntax.expression(expr)),
            Step::Set(place, expr) => self.assign(place, &syntax.expression(expr)),
            Step::Seek(bit) => {
                emit!(self.code, "{}.bit = {}", syntax.cursor(), syntax.expression(bit))
            }
            Step::Integer(place) => self.integer(place),
            Step::Bytes(place, count) if self.reads() => self
                .assign(place, &format!("r.octets({}, {})", at(place), syntax.expression(count))),
            Step::Bytes(place, _) => emit!(self.code, "w.octets(_bytes_of({}))", value(place)),
            Step::Nested(place, ty) if self.reads() => {
                self.assign(place, &format!("_read_{}(r, {})", ty.full_name(), at(place)))
            }
            Step::Nested(place, ty) => {
                emit!(self.code, "_write_{}(w, {}, {})", ty.full_name(), value(place), at(place))
            }
            Step::Compose { whole, parts, steps } if self.reads() => {
                self.steps(steps);
                self.assign(whole, &self.composed(whole, parts));
            }
            Step::Compose { whole, parts, steps } => {
                if whole.node.is_some() {
                    emit!(
                        self.code,
                        "w.check(len({}) == {}, \"Invalid\", {})",
                        value(whole),
                        parts.len(),
                        at(whole)
                    );
                }
                self.steps(steps);
            }
            Step::Optional { option, is_present, held: Branch { place, steps } }
                if self.reads() =>
            {
                self.assign(option, "None");
                self.block(&format!("if {}:", syntax.expression(is_present)), |this| {
                    this.steps(steps);
                    this.assign(
                        option,
                        &if place.is_optional() {
                            format!("({},)", place.local())
                        } else {
                            place.local()
                        },
                    );
                });
            }
            Step::Optional { option, held: Branch { place, steps }, .. } => {
                emit!(self.code, "{} = {}", place.local(), value(option));
                self.block(&format!("if {} is not None:", place.local()), |this| this.steps(steps));
            }
            Step::Each(each) if self.reads() => self.read_each(each),
            Step::Each(each) => self.write_each(each),
            Step::Switch { tag, listed, other } => self.switch(tag, listed, other.as_ref()),
            Step::Shortcut { results, applies, quick, plain } => {
                if self.reads() {
                    results.iter().for_each(|place| self.declare(place));
                }
                self.block(&format!("if {}:", syntax.expression(applies)), |this| {
                    this.steps(quick)
                });
                self.block("else:", |this| this.steps(plain));
            }
        }
    }

    fn composed(&self, whole: &Place<'_>, parts: &[Place<'_>]) -> String {
        let all = Vec::from_iter(parts.iter().map(Place::local)).join(", ");
        let named = whole.node.map_or(Some(self.ty), |node| node.named(self.schema));
        match (&*whole.origin, named) {
            (Origin::Variant { name, .. }, _) => {
                format!("{}({all})", variant_name(self.schema, self.ty, name))
            }
            (_, Some(ty)) if ty.as_enum().is_some_and(|body| body.other.is_some()) => {
                format!("_member({}, {all})", type_name(ty))
            }
            (_, Some(ty)) => format!("{}({all})", type_name(ty)),
            (_, None) => format!("({all}{})", if parts.len() == 1 { "," } else { "" }),
        }
    }

    fn integer(&mut self, place: &Place<'_>) {
        let (number, at, syntax) = (place.integer(), text_literal(&place.path()), self.syntax);
        let high = if number.width == 128 && !number.signed {
            format!("{}", u128::MAX)
        } else {
            format!("{}", number.high)
        };
        let (method, settings) = match number.meaning {
            Meaning::Flags { known, lenient } if self.reads() => {
                ("known", format!("{known:#X}, {}", syntax.term(&Term::Bool(lenient))))
            }
            Meaning::Flags { known, .. } => ("known", format!("{known:#X}")),
            _ => ("integer", format!("{}, {high}", number.low)),
        };
        let settings = format!(
            "{}, {settings}, {}",
            number.width,
            syntax.term(&Term::Options(uses(number, false).collect()))
        );
        if self.reads() {
            let test = if number.meaning == Meaning::Bool { " == 1" } else { "" };
            self.assign(place, &format!("r.{method}({at}, {settings}){test}"));
        } else {
            emit!(
                self.code,
                "w.{method}({at}, {}, {settings})",
                syntax.term(&Term::Number(place.clone()))
            );
        }
    }

    fn element(&mut self, each: &Each<'_>, then: impl FnOnce(&mut Self)) {
        self.located(&format!("{}, {}", text_literal(&each.list.path()), each.index), |this| {
            this.steps(&each.item.steps);
            each.mapped.iter().for_each(|held| this.steps(&held.steps));
            then(this);
        });
    }

    fn read_each(&mut self, each: &Each<'_>) {
        let (Each { list, index, item, mapped, .. }, syntax) = (each, self.syntax);
        let (Some(Shape::Array { element, .. } | Shape::List { element, .. }), contents) =
            (list.shape(), list.contents())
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
            None if contents == Contents::Set => {
                ("set()", format!(".add({key})"), format!("frozenset({items})"))
            }
            None => ("[]", format!(".append({key})"), format!("tuple({items})")),
        };
        emit!(self.code, "{items}: {} = {empty}", self.types(list).growing(element, contents));
        let head = match &each.count {
            Some(count) => format!("for {index} in range({}):", syntax.expression(count)),
            None => {
                emit!(self.code, "{index} = 0");
                format!("while {}:", syntax.expression(&each.goes_on))
            }
        };
        self.block(&head, |this| {
            this.element(each, |this| {
                if each.identity.is_some() {
                    emit!(this.code, "r.check({key} not in {items}, \"Invalid\", \"\")");
                }
            });
            emit!(this.code, "{items}{add}");
            if each.count.is_none() {
                emit!(this.code, "{index} += 1");
            }
        });
        let is_frozen = is_in_key(list) || matches!(list.shape(), Some(Shape::Array { .. }));
        self.assign(list, if is_frozen { &frozen } else { &items });
    }

    fn write_each(&mut self, each: &Each<'_>) {
        let (all, key) = (value(&each.list), each.item.place.local());
        let (pattern, source) = match &each.mapped {
            None => (key, all),
            Some(held) if is_in_key(&each.list) => {
                emit!(
                    self.code,
                    "w.check(len(dict({all})) == len({all}), \"Invalid\", {})",
                    text_literal(&each.list.path())
                );
                (format!("({key}, {})", held.place.local()), all)
            }
            Some(held) => (format!("({key}, {})", held.place.local()), format!("{all}.items()")),
        };
        self.block(&format!("for {}, {pattern} in enumerate({source}):", each.index), |this| {
            this.element(each, |_| {})
        });
    }

    fn switch(
        &mut self,
        tag: &Place<'_>,
        listed: &[(i128, Branch<'_>)],
        other: Option<&Branch<'_>>,
    ) {
        let reads = self.reads();
        if reads {
            emit!(self.code, "v: {}", type_name(self.ty));
            self.declared.insert("v".into());
        }
        self.block(&format!("match {}:", if reads { tag.local() } else { "v".into() }), |this| {
            let cases = listed.iter().map(|(tag, case)| (format!("{tag}"), case));
            for (number, Branch { place, steps }) in
                cases.chain(other.map(|case| ("_".into(), case)))
            {
                let pattern = match &*place.origin {
                    Origin::Variant { name, .. } if !reads => {
                        variant_name(this.schema, this.ty, name) + "()"
                    }
                    _ => number,
                };
                this.block(&format!("case {pattern}:"), |this| this.steps(steps));
            }
            if !reads || other.is_none() {
                emit!(this.code, "case _:\n    raise WireError(\"UnknownTag\", \"\")");
            }
        });
    }
}
