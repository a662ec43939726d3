//! The methods that read and write a type, printed from its steps.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;

use super::names::type_name;
use super::types::{Types, integer_type};
use crate::export::names::pascal_case;
use crate::export::options::options;
use crate::export::schema::{Contents, Enum, Meaning, Type};
use crate::export::steps::Direction::{self, Read};
use crate::export::steps::{Case, Dialect, Holds, Place, Printer, Step, Term, lower};

const DIALECT: Dialect = Dialect { word_bits: Some(64), doubts_integers: false };
const APART: &str = "[MethodImpl(MethodImplOptions.NoInlining)]\n";

#[derive(Clone, Copy)]
pub(super) struct Method<'a> {
    pub(super) types: &'a Types<'a>,
    pub(super) ty: &'a Type,
    pub(super) direction: Direction,
    /// The declarations of the static fields that the methods need.
    pub(super) fields: &'a RefCell<Vec<String>>,
}

impl Method<'_> {
    pub(super) fn print(self) -> String {
        let head = if self.direction == Read {
            "Read(ref WireReader r, ref"
        } else {
            "Write(ref WireWriter w, in"
        };
        let (name, cursor) = (type_name(self.ty), self.direction.cursor());
        let method = |name_and_more: &str, body: &str| {
            format!(
                "private static bool {name_and_more} {name} v)\n{{\n{body}return {cursor}.Ok;\n}}\n"
            )
        };
        let steps = lower(self.types.schema, self.ty, self.direction, DIALECT);
        let [Step::Compose(whole, _)] = &steps[..] else {
            return method(head, &self.steps(&steps));
        };
        match whole.steps.split_last() {
            // One shortcut is too little for a call, once its plain steps have a method of their own.
            Some((Step::Shortcut(way), lets))
                if lets.iter().all(|step| matches!(step, Step::Let(..))) =>
            {
                let (lets, test, quick) =
                    (self.steps(lets), self.expr(&way.applies), self.steps(&way.quick));
                let plainly = if self.direction == Read {
                    "Plainly_Read(ref r, ref v)"
                } else {
                    "Plainly_Write(ref w, v)"
                };
                let quick =
                    method(head, &format!("{lets}if (!({test})) return {plainly};\n{quick}"));
                let plain = method(&format!("Plainly_{head}"), &self.steps(&way.plain));
                format!("[MethodImpl(WireMath.Inline)]\n{quick}\n{APART}{plain}")
            }
            // The JIT would have no budget left to inline a loop's body, if it inlined the loop.
            _ if whole.steps.iter().any(|step| matches!(step, Step::Each(_))) => {
                format!("{APART}{}", method(head, &self.steps(&steps)))
            }
            _ => method(head, &self.steps(&steps)),
        }
    }

    pub(super) fn statement(&self, step: &Step<'_>) -> String {
        let (reads, cursor, types) = (self.direction == Read, self.direction.cursor(), self.types);
        match step {
            Step::Do(call) => format!("{};\n", self.expr(call)),
            Step::Assign(target, value) => {
                format!("{} = {};\n", self.expr(target), self.expr(value))
            }
            Step::Let(local, value) | Step::Var(local, value) => match local.holds {
                Holds::Number => format!("long {local} = {};\n", self.expr(value)),
                Holds::Real => format!("double {local} = {};\n", self.expr(value)),
                Holds::Cursor => format!("WireReader {local} = {};\n", self.expr(value)),
            },
            Step::Set(place, value) => {
                let ty = types.type_of(place.node());
                format!("{} = ({ty}){};\n", self.value(place), self.operand(value))
            }
            Step::Seek(bit) => format!("{cursor}.Bit = {};\n", self.expr(bit)),
            Step::Integer(place) => self.integer(place),
            Step::Bytes(place, count) => self.bytes(place, &self.expr(count)),
            Step::Nested(place, _) => {
                let call = if reads { "Read(ref r, ref" } else { "Write(ref w," };
                match (format!("{call} {})", self.value(place)), place.at()) {
                    (call, _) if place.path().is_empty() => call + ";\n",
                    (call, at) => format!("if ({cursor}.Ok && !{call}) {cursor}.Within({at});\n"),
                }
            }
            Step::Compose(whole, _) => self.steps(&whole.steps),
            Step::Optional(option, is_present, held) => {
                let (value, some, node) =
                    (self.value(option), held.place.local(), held.place.node());
                let (first, last) = match (reads, types.is_reference(node)) {
                    (true, _) => ("default".into(), format!("{value} = {some};\n")),
                    (false, true) => (value, String::new()),
                    (false, false) => (value + ".Value", String::new()),
                };
                let (test, ty, body) =
                    (self.expr(is_present), types.never_null(node), self.steps(&held.steps));
                format!("if ({test})\n{{\n{ty} {some} = {first};\n{body}{last}}}\n")
            }
            Step::Each(each) if each.list.contents() != Contents::Items => self.table(each),
            Step::Each(each) if reads => self.read_items(each),
            Step::Each(each) => self.repeat(each, &self.element(each)),
            Step::Switch(tag, cases) => self.switch(tag, cases),
            Step::Shortcut(way) => {
                let (quick, plain) = (self.steps(&way.quick), self.steps(&way.plain));
                format!("if ({})\n{{\n{quick}}}\nelse\n{{\n{plain}}}\n", self.expr(&way.applies))
            }
        }
    }

    /// The enum of the type's tags.
    fn tags(&self) -> String {
        let is_union = !self.ty.as_enum().is_some_and(Enum::is_fieldless);
        type_name(self.ty) + if is_union { ".Variant" } else { "" }
    }

    fn switch(&self, tag: &Place<'_>, cases: &[Case<'_>]) -> String {
        let (mut text, cursor) =
            (format!("switch ({})\n{{\n", self.value(tag)), self.direction.cursor());
        for Case { name, tag, variant } in cases {
            let label = tag.map(|_| format!("case {}.{}", self.tags(), pascal_case(name)));
            let label = label.as_deref().unwrap_or("default");
            text += &format!("{label}:\n{{\n{}break;\n}}\n", self.steps(&variant.steps));
        }
        if cases.iter().all(|case| case.tag.is_some()) {
            text +=
                &format!("default: return {cursor}.Check(false, ErrorKind.UnknownTag, \"\");\n");
        }
        text + "}\n"
    }

    fn integer(&self, place: &Place<'_>) -> String {
        let (number, at, value) = (place.integer(), place.at(), self.value(place));
        let (reads, is_wide) = (self.direction == Read, number.native.bits == 128);
        let ty = if place.node.is_some() { integer_type(number).into() } else { self.tags() };
        let limits = [number.low >> 64, number.low, number.high].map(long);
        let (method, limits) =
            if is_wide { ("Int128", &limits[..]) } else { ("Int", &limits[1..]) };
        let uses = self.term(&Term::Options(options(number).collect()));
        let settings = format!("{}, {}, {uses}", number.width, limits.join(", "));
        let mut bits = match () {
            _ if reads => format!("r.{method}({at}, {settings})"),
            _ if is_wide => value.clone(),
            _ if place.is_bool() => format!("{value} ? 1 : 0"),
            _ => format!("unchecked((long){value})"),
        };
        if let Meaning::Flags { known, lenient } = number.meaning {
            let (cursor, high, low) = (self.direction.cursor(), known >> 64, known as u64);
            bits = format!(
                "{cursor}.Fault.Known({at}, {bits}, {high:#X}, {low:#X}, {})",
                lenient && reads
            );
        }
        match reads {
            true if place.is_bool() => format!("{value} = {bits} != 0;\n"),
            true => format!("{value} = unchecked(({ty}){bits});\n"),
            false => format!("w.{method}({at}, {bits}, {settings});\n"),
        }
    }
}

/// The low 64 bits.
fn long(value: i128) -> String {
    if value as i64 == i64::MIN { "long.MinValue".into() } else { format!("{}", value as i64) }
}
