//! The statements for arrays, lists, sets and maps.

use alloc::format;
use alloc::string::String;

use super::statements::Method;
use super::types::integer_type;
use crate::export::schema::{Enum, Shape, Type};
use crate::export::steps::Direction::{Read, Write};
use crate::export::steps::{Branch, Each, Place, Printer};

/// A list whose elements cannot take more bits than this is allocated at once.
const AFFORDABLE: u64 = 1 << 18;

impl Method<'_> {
    pub(super) fn bytes(&self, place: &Place<'_>, count: &str) -> String {
        let (value, at, i) = (self.value(place), place.at(), format!("byte_{}", place.id));
        let (there, ty) = (format!("r.Available({at}, {count})"), self.types.type_of(place.node()));
        if self.direction == Write {
            format!(
                "for (int {i} = 0; w.Ok && {i} < {count}; {i}++) w.Bits({at}, {value}[{i}], 8);\n"
            )
        } else if !self.is_inline(place) {
            format!("{value} = r.Bytes({at}, {count});\n")
        } else if self.types.is_indirect(place.node()) {
            format!("if ({there} > 0) {value} = new {ty}(r.Bytes({at}, {count}));\n")
        } else {
            format!(
                "if ({there} > 0) for (int {i} = 0; {i} < {count}; {i}++) {value}[{i}] = (byte)r.Bits({at}, 8);\n"
            )
        }
    }

    /// A loop that stops at a refusal, and adds the index to its path.
    pub(super) fn repeat(
        &self,
        Each { list, index, goes_on, .. }: &Each<'_>,
        body: &str,
    ) -> String {
        let (cursor, at, more) = (self.direction.cursor(), list.at(), self.expr(goes_on));
        format!(
            "int {index} = 0;\nfor (; {cursor}.Ok && {more}; {index}++)
{{\n{body}if (!{cursor}.Ok) {cursor}.Within({at}, {index});\n}}\n"
        )
    }

    pub(super) fn read_items(&self, each: &Each<'_>) -> String {
        let Each { list, index, item, .. } = each;
        let (value, ty, body) =
            (self.value(list), self.types.type_of(item.place.node()), self.element(each));
        // The count stands before the brackets of an element that is an array too.
        let (innermost, brackets) = ty.split_at(ty.trim_end_matches("[]").len());
        let all = each
            .count
            .as_ref()
            .map(|count| format!("new {innermost}[{}]{brackets}", self.expr(count)));
        let (item, items) = (item.place.local(), format!("items_{}", list.id));
        let fill = |array| {
            self.repeat(
                each,
                &format!("{ty} {item} = default;\n{body}{array}[{index}] = {item};\n"),
            )
        };
        // An element can take far more memory than bits, so a short packet must not be able to claim them all.
        let is_cheap = matches!(list.shape(), Some(Shape::List { element, length, .. })
            if element.bits.min == element.bits.max || element.bits.max.saturating_mul(length.max) <= AFFORDABLE);
        match all {
            // Setting one element of an array on the heap would copy them all.
            Some(all) if self.is_inline(list) && self.types.is_indirect(list.node()) => {
                let array = self.types.type_of(list.node());
                format!(
                    "{ty}[] {items} = {all};\n{}{value} = new {array}({items});\n",
                    fill(&items)
                )
            }
            _ if self.is_inline(list) => fill(&value),
            Some(all) if is_cheap => format!("{value} = {all};\n") + &self.repeat(each, &body),
            _ => {
                let grow = format!(
                    "if ({index} == {value}.Length) Array.Resize(ref {value}, 2 * {index} + 1);\n"
                );
                let all = self.repeat(each, &(grow + &body));
                format!(
                    "{value} = Array.Empty<{ty}>();\n{all}Array.Resize(ref {value}, {index});\n"
                )
            }
        }
    }

    pub(super) fn table(&self, each: &Each<'_>) -> String {
        let (Each { list, item, mapped, .. }, reads) = (each, self.direction == Read);
        let (value, key, keys) = (self.value(list), item.place.local(), self.comparer(each));
        let (entries, seen) = (format!("entries_{}", list.id), format!("seen_{}", list.id));
        let part = |Branch { place, steps }: &Branch<'_>, ty: String, member: &str| {
            let source =
                if reads { "default".into() } else { format!("{entries}.Current{member}") };
            format!("{ty} {} = {source};\n{}", place.local(), self.steps(steps))
        };
        let member = if mapped.is_some() { ".Key" } else { "" };
        let mut body = part(item, self.types.never_null(item.place.node()), member);
        body.extend(
            mapped.iter().map(|held| part(held, self.types.type_of(held.place.node()), ".Value")),
        );
        if reads {
            let add = mapped.as_ref().map(|held| format!("TryAdd({key}, {})", held.place.local()));
            let (add, ty) = (add.unwrap_or(format!("Add({key})")), self.types.type_of(list.node()));
            body += &format!("r.Check(!r.Ok || {value}.{add}, ErrorKind.Invalid, \"\");\n");
            return format!("{value} = new {ty}({});\n", keys.unwrap_or_default())
                + &self.repeat(each, &body);
        }
        let mut before = format!("var {entries} = {value}?.GetEnumerator() ?? default;\n");
        if let Some(keys) = keys {
            before += &format!("var {seen} = {keys}.Scratch();\n");
            body += &format!("w.Check(!w.Ok || {seen}.Add({key}), ErrorKind.Invalid, \"\");\n");
        }
        before + &self.repeat(each, &format!("{entries}.MoveNext();\n{body}"))
    }

    /// The field of `Wire` that compares the keys, unless they are numbers.
    fn comparer(&self, each: &Each<'_>) -> Option<String> {
        let Branch { place, steps } = each.identity.as_ref()?;
        let (node, key) = (place.node(), place.local());
        let is_enum =
            node.named(self.types.schema).and_then(Type::as_enum).is_some_and(Enum::is_fieldless);
        if is_enum || node.as_integer().is_some_and(|number| integer_type(number) != "Wide") {
            return None;
        }
        let (write, ty) =
            (Self { direction: Write, ..*self }.steps(steps), self.types.never_null(node));
        let name = format!("keys_{}", self.fields.borrow().len());
        self.fields.borrow_mut().push(format!(
            "private static readonly WireKeys<{ty}> {name} = new WireKeys<{ty}>((ref WireWriter w, in {ty} {key}) =>
{{\n{write}return w.Ok;\n}});\n"
        ));
        Some(name)
    }
}
