//! The methods that read and write a type, printed from its steps.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::expressions::Expressions;
use super::names::type_name;
use super::types::{Types, integer_type};
use crate::export::code::{Code, emit};
use crate::export::names::{pascal_case, text_literal};
use crate::export::options::options;
use crate::export::schema::{Contents, Enum, Meaning, Node, Shape, Type};
use crate::export::steps::Direction::{Read, Write};
use crate::export::steps::{
    Branch, Dialect, Direction, Each, Expr, Holds, Origin, Place, Step, Syntax, Term, lower,
};

const DIALECT: Dialect = Dialect { word_bits: Some(64), doubts_integers: false };
/// A list whose elements cannot take more bits than this is allocated at once.
const AFFORDABLE: u64 = 1 << 18;

/// `fields` gains the declarations of the static fields that the method needs.
pub(super) fn method(
    types: &Types<'_>,
    ty: &Type,
    direction: Direction,
    code: &mut Code,
    fields: &mut Vec<String>,
) {
    let (name, syntax) = (type_name(ty), Expressions { types, root: ty, direction });
    match direction {
        Read => emit!(code, "private static bool Read(ref WireReader r, ref {name} v)\n{{"),
        Write => emit!(code, "private static bool Write(ref WireWriter w, in {name} v)\n{{"),
    }
    Statements { code, fields, syntax }.steps(&lower(types.schema, ty, direction, DIALECT));
    emit!(code, "return {}.Ok;\n}}\n", syntax.cursor());
}

struct Statements<'a> {
    code: &'a mut Code,
    fields: &'a mut Vec<String>,
    syntax: Expressions<'a>,
}

fn node<'a>(place: &Place<'a>) -> &'a Node {
    place.node.expect("only the root, a tag and a variant have none")
}

impl Statements<'_> {
    fn reads(&self) -> bool {
        self.syntax.direction == Read
    }

    fn steps(&mut self, steps: &[Step<'_>]) {
        steps.iter().for_each(|step| self.step(step));
    }

    fn block(&mut self, head: &str, inside: impl FnOnce(&mut Self)) {
        emit!(self.code, "{head}\n{{");
        inside(self);
        emit!(self.code, "}}");
    }

    fn step(&mut self, step: &Step<'_>) {
        let (syntax, types, cursor) = (self.syntax, self.syntax.types, self.syntax.cursor());
        match step {
            Step::Do(call) => emit!(self.code, "{};", syntax.expression(call)),
            Step::Let(local, expr) => {
                let ty = match local.holds {
                    Holds::Number => "long",
                    Holds::Real => "double",
                    Holds::Cursor => "WireReader",
                };
                emit!(self.code, "{ty} {local} = {};", syntax.expression(expr));
            }
            Step::Set(place, expr) => {
                emit!(
                    self.code,
                    "{} = ({}){};",
                    syntax.value(place),
                    types.type_of(node(place)),
                    syntax.operand(expr)
                );
            }
            Step::Seek(bit) => emit!(self.code, "{cursor}.Bit = {};", syntax.expression(bit)),
            Step::Integer(place) => self.integer(place),
            Step::Bytes(place, count) => self.bytes(place, count),
            Step::Nested(place, _) => {
                let call = if self.reads() { "Read(ref r, ref" } else { "Write(ref w," };
                match (format!("{call} {})", syntax.value(place)), place.path()) {
                    (call, path) if path.is_empty() => emit!(self.code, "{call};"),
                    (call, path) => emit!(
                        self.code,
                        "if ({cursor}.Ok && !{call}) {cursor}.Within({});",
                        text_literal(&path)
                    ),
                }
            }
            Step::Compose { steps, .. } => self.steps(steps),
            Step::Optional { option, is_present, held: Branch { place, steps } } => {
                self.block(&format!("if ({})", syntax.expression(is_present)), |this| {
                    let (value, held) = (syntax.value(option), place.local());
                    let unwrapped = if types.is_reference(node(place)) {
                        value.clone()
                    } else {
                        format!("{value}.Value")
                    };
                    let initially = if this.reads() { "default" } else { &unwrapped };
                    emit!(this.code, "{} {held} = {initially};", types.never_null(node(place)));
                    this.steps(steps);
                    if this.reads() {
                        emit!(this.code, "{value} = {held};");
                    }
                });
            }
            Step::Each(each) if each.list.contents() == Contents::Items => self.items(each),
            Step::Each(each) => self.table(each),
            Step::Switch { tag, listed, other } => self.switch(tag, listed, other.as_ref()),
            Step::Shortcut { applies, quick, plain, .. } => {
                self.block(&format!("if ({})", syntax.expression(applies)), |this| {
                    this.steps(quick)
                });
                self.block("else", |this| this.steps(plain));
            }
        }
    }

    fn tags(&self) -> String {
        let is_union = !self.syntax.root.as_enum().is_some_and(Enum::is_fieldless);
        type_name(self.syntax.root) + if is_union { ".Variant" } else { "" }
    }

    fn switch(
        &mut self,
        tag: &Place<'_>,
        listed: &[(i128, Branch<'_>)],
        other: Option<&Branch<'_>>,
    ) {
        emit!(self.code, "switch ({})\n{{", self.syntax.value(tag));
        for Branch { place, steps } in listed.iter().map(|(_, case)| case).chain(other) {
            let label = match &*place.origin {
                Origin::Variant { name, is_other: false, .. } => {
                    format!("case {}.{}:", self.tags(), pascal_case(name))
                }
                _ => "default:".into(),
            };
            self.block(&label, |this| {
                this.steps(steps);
                emit!(this.code, "break;");
            });
        }
        if other.is_none() {
            emit!(
                self.code,
                "default: return {}.Check(false, ErrorKind.UnknownTag, \"\");",
                self.syntax.cursor()
            );
        }
        emit!(self.code, "}}");
    }

    fn integer(&mut self, place: &Place<'_>) {
        let (number, at, value) =
            (place.integer(), text_literal(&place.path()), self.syntax.value(place));
        let ty = if place.node.is_some() { integer_type(number).into() } else { self.tags() };
        let (method, top) = if ty == "Wide" {
            ("Int128", long(number.low >> 64) + ", ")
        } else {
            ("Int", String::new())
        };
        let uses = self.syntax.term(&Term::Options(options(number).collect()));
        let settings =
            format!("{}, {top}{}, {}, {uses}", number.width, long(number.low), long(number.high));
        let (read, written) = match &*ty {
            "bool" => (format!("r.Int({at}, {settings}) != 0"), format!("{value} ? 1 : 0")),
            _ => (
                format!("unchecked(({ty})r.{method}({at}, {settings}))"),
                format!("unchecked((long){value})"),
            ),
        };
        if self.reads() {
            emit!(self.code, "{value} = {read};");
        }
        if let Meaning::Flags { known, lenient } = number.meaning {
            let halves = [(".High", "ulong", known >> 64), (".Low", "ulong", known)];
            for (half, ty, known) in
                if ty == "Wide" { halves.into() } else { Vec::from([("", &*ty, known)]) }
            {
                let (bits, known) = (format!("unchecked((ulong){value}{half})"), known as u64);
                match self.syntax.direction {
                    Read => emit!(
                        self.code,
                        "{value}{half} = unchecked(({ty})r.Known({at}, {bits}, {known:#X}, {lenient}));"
                    ),
                    Write => emit!(
                        self.code,
                        "w.Check(({bits} & {:#X}) == 0, ErrorKind.ReservedBits, {at});",
                        !known
                    ),
                }
            }
        }
        if !self.reads() {
            emit!(
                self.code,
                "w.{method}({at}, {}, {settings});",
                if ty == "Wide" { value } else { written }
            );
        }
    }

    fn bytes(&mut self, place: &Place<'_>, count: &Expr<'_>) {
        let (syntax, at, i) =
            (self.syntax, text_literal(&place.path()), format!("byte_{}", place.id));
        let (value, count) = (syntax.value(place), syntax.expression(count));
        if !self.reads() {
            emit!(
                self.code,
                "for (int {i} = 0; w.Ok && {i} < {count}; {i}++) w.Bits({at}, {value}[{i}], 8);"
            );
        } else if !syntax.is_inline(place) {
            emit!(self.code, "{value} = r.Bytes({at}, {count});");
        } else if syntax.types.is_indirect(node(place)) {
            let ty = syntax.types.type_of(node(place));
            emit!(
                self.code,
                "if (r.Available({at}, {count}) > 0) {value} = new {ty}(r.Bytes({at}, {count}));"
            );
        } else {
            emit!(
                self.code,
                "for (int {i} = 0, {i}_end = r.Available({at}, {count}); {i} < {i}_end; {i}++) {value}[{i}] = (byte)r.Bits({at}, 8);"
            );
        }
    }

    /// A loop that stops at a refusal, and adds the index to its path.
    fn repeat(&mut self, each: &Each<'_>, inside: impl FnOnce(&mut Self)) {
        let (cursor, index, goes_on) =
            (self.syntax.cursor(), each.index, self.syntax.expression(&each.goes_on));
        self.block(&format!("for (; {cursor}.Ok && {goes_on}; {index}++)"), |this| {
            inside(this);
            emit!(
                this.code,
                "if (!{cursor}.Ok) {cursor}.Within({}, {index});",
                text_literal(&each.list.path())
            );
        });
    }

    fn items(&mut self, each: &Each<'_>) {
        let (Each { list, index, item, .. }, types) = (each, self.syntax.types);
        let (value, ty) = (self.syntax.value(list), types.type_of(node(&item.place)));
        emit!(self.code, "int {index} = 0;");
        if !self.reads() {
            return self.repeat(each, |this| this.steps(&item.steps));
        }
        // The count stands before the brackets of an element that is an array too.
        let (innermost, brackets) = ty.split_at(ty.trim_end_matches("[]").len());
        let count = each.count.as_ref().map(|count| self.syntax.expression(count));
        let allocated = count.map(|count| format!("new {innermost}[{count}]{brackets}"));
        if self.syntax.is_inline(list) {
            // Setting one element of an array on the heap would copy them all.
            let spare = allocated
                .filter(|_| types.is_indirect(node(list)))
                .map(|all| (format!("items_{}", list.id), all));
            spare.iter().for_each(|(items, all)| emit!(self.code, "{ty}[] {items} = {all};"));
            self.repeat(each, |this| {
                emit!(this.code, "{ty} {} = default;", item.place.local());
                this.steps(&item.steps);
                emit!(
                    this.code,
                    "{}[{index}] = {};",
                    spare.as_ref().map_or(&value, |(items, _)| items),
                    item.place.local()
                );
            });
            return spare.iter().for_each(|(items, _)| {
                emit!(self.code, "{value} = new {}({items});", types.type_of(node(list)))
            });
        }
        // An element can take far more memory than bits, so a short packet must not be able to claim them all.
        let is_cheap = matches!(list.shape(), Some(Shape::List { element, length, .. })
            if element.bits.min == element.bits.max || element.bits.max.saturating_mul(length.max) <= AFFORDABLE);
        if let Some(allocated) = allocated.filter(|_| is_cheap) {
            emit!(self.code, "{value} = {allocated};");
            return self.repeat(each, |this| this.steps(&item.steps));
        }
        emit!(self.code, "{value} = Array.Empty<{ty}>();");
        self.repeat(each, |this| {
            emit!(
                this.code,
                "if ({index} == {value}.Length) Array.Resize(ref {value}, 2 * {index} + 1);"
            );
            this.steps(&item.steps);
        });
        emit!(self.code, "Array.Resize(ref {value}, {index});");
    }

    fn table(&mut self, each: &Each<'_>) {
        let (Each { list, index, item, mapped, .. }, types) = (each, self.syntax.types);
        let (value, key, keys) = (self.syntax.value(list), item.place.local(), self.comparer(each));
        let (entries, seen) = (format!("entries_{}", list.id), format!("seen_{}", list.id));
        emit!(self.code, "int {index} = 0;");
        let (added, sources) = if self.reads() {
            emit!(
                self.code,
                "{value} = new {}({});",
                types.type_of(node(list)),
                keys.unwrap_or_default()
            );
            let add = mapped.as_ref().map_or(format!("Add({key})"), |held| {
                format!("TryAdd({key}, {})", held.place.local())
            });
            (Some(format!("{value}.{add}")), ["default".into(), "default".into()])
        } else {
            emit!(self.code, "var {entries} = {value}?.GetEnumerator() ?? default;");
            keys.iter().for_each(|keys| emit!(self.code, "var {seen} = {keys}.Scratch();"));
            let part = if mapped.is_some() { ".Key" } else { "" };
            (
                keys.map(|_| format!("{seen}.Add({key})")),
                [format!("{entries}.Current{part}"), format!("{entries}.Current.Value")],
            )
        };
        self.repeat(each, |this| {
            if !this.reads() {
                emit!(this.code, "{entries}.MoveNext();");
            }
            emit!(this.code, "{} {key} = {};", types.never_null(node(&item.place)), sources[0]);
            this.steps(&item.steps);
            if let Some(Branch { place, steps }) = mapped {
                emit!(
                    this.code,
                    "{} {} = {};",
                    types.type_of(node(place)),
                    place.local(),
                    sources[1]
                );
                this.steps(steps);
            }
            let cursor = this.syntax.cursor();
            added.iter().for_each(|added| {
                emit!(
                    this.code,
                    "{cursor}.Check(!{cursor}.Ok || {added}, ErrorKind.Invalid, \"\");"
                )
            });
        });
    }

    /// The field of `Wire` that compares the keys, unless they are numbers.
    fn comparer(&mut self, each: &Each<'_>) -> Option<String> {
        let (Branch { place, steps }, types) = (each.identity.as_ref()?, self.syntax.types);
        let is_enum =
            node(place).named(types.schema).and_then(Type::as_enum).is_some_and(Enum::is_fieldless);
        if is_enum || place.as_integer().is_some_and(|number| integer_type(number) != "Wide") {
            return None;
        }
        // Each field is a `Code` of its own, as deep as the members of `Wire`.
        let (mut code, syntax) =
            (Code { depth: 2, ..Code::default() }, Expressions { direction: Write, ..self.syntax });
        let (name, ty) = (format!("keys_{}", self.fields.len()), types.never_null(node(place)));
        emit!(
            code,
            "private static readonly WireKeys<{ty}> {name} = new WireKeys<{ty}>((ref WireWriter w, in {ty} {}) =>\n{{",
            place.local()
        );
        let at = self.fields.len();
        self.fields.push(String::new());
        Statements { code: &mut code, fields: self.fields, syntax }.steps(steps);
        emit!(code, "return w.Ok;\n}});");
        self.fields[at] = code.text;
        Some(name)
    }
}

/// The low 64 bits.
fn long(value: i128) -> String {
    if i64::try_from(value).is_ok() {
        format!("{value}")
    } else {
        format!("unchecked((long){:#X})", value as u64)
    }
}
