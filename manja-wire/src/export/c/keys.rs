//! The C statements that find a repeated key in a map or set.

use alloc::format;
use alloc::string::String;

use super::names::Names;
use super::statements::Statements;
use crate::export::code::emit;
use crate::export::schema::{Enum, Field, Leaf, Node, Shape, Type};
use crate::export::steps::Each;

/// The C expressions for two values of one type.
type Pair<'a> = [&'a str; 2];

impl Statements<'_> {
    /// Compares the element's key with those before it. With no heap, that takes a search.
    pub(super) fn distinct(
        &mut self,
        Each { list, index, item, mapped, .. }: &Each<'_>,
        key: &Node,
    ) {
        let (list, this_key) = (self.syntax.value(list), self.syntax.value(&item.place));
        let member = if mapped.is_some() { ".key" } else { "" };
        self.repeat(
            |at| format!("!*c->error && {at} < {index}"),
            |this, at| {
                emit!(this.code, "bool same = true;");
                this.compare(key, [&format!("{list}.items[{at}]{member}"), &this_key]);
                let Names { prefix, capitals, .. } = this.syntax.names;
                emit!(this.code, "{prefix}_Require(c, !same, {capitals}_INVALID);");
            },
        );
    }

    fn repeat(&mut self, condition: impl Fn(&str) -> String, body: impl Fn(&mut Self, &str)) {
        let at = format!("i{}", self.loops);
        emit!(self.code, "for (size_t {at} = 0; {}; {at}++) {{", condition(&at));
        self.loops += 1;
        body(self, &at);
        self.loops -= 1;
        emit!(self.code, "}}");
    }

    fn compare(&mut self, node: &Node, both: Pair<'_>) {
        match &node.shape {
            Shape::Leaf(Leaf::Text(_)) => {
                let [a, b] = both;
                emit!(
                    self.code,
                    "same = same && {a}.len == {b}.len && memcmp({a}.items, {b}.items, {a}.len) == 0;"
                );
            }
            Shape::Leaf(_) => self.compare_bytes(both, ""),
            Shape::Named(to) => {
                let ty = &self.schema.types[to.index];
                match ty.as_enum() {
                    None => self.compare_fields(ty.fields(), both, ""),
                    Some(body) if body.is_fieldless() => self.compare_bytes(both, ""),
                    Some(body) => self.compare_variants(ty, body, both),
                }
            }
            Shape::Tuple(fields) => self.compare_fields(fields, both, ""),
            Shape::Array { len: 0, .. } => {}
            Shape::Array { element, len } => {
                self.repeat(
                    |at| format!("same && {at} < {len}"),
                    |this, at| this.compare_part(element, both, &format!("[{at}]")),
                );
            }
            Shape::List { element, .. } => {
                self.compare_bytes(both, ".len");
                self.repeat(
                    |at| format!("same && {at} < {}.len", both[0]),
                    |this, at| this.compare_part(element, both, &format!(".items[{at}]")),
                );
            }
            Shape::Option(inner) | Shape::When { inner, .. } => {
                self.compare_bytes(both, ".present");
                emit!(self.code, "if ({}.present) {{", both[0]);
                self.compare_part(inner, both, ".value");
                emit!(self.code, "}}");
            }
            Shape::Reserved { inner, .. } | Shape::Sized { inner, .. } => self.compare(inner, both),
        }
    }

    fn compare_variants(&mut self, ty: &Type, body: &Enum, both: Pair<'_>) {
        self.compare_bytes(both, ".tag");
        emit!(self.code, "switch ({}.tag) {{", both[0]);
        for (at, (name, fields)) in body.bodies().enumerate() {
            let names = self.syntax.names;
            let label = if at < body.variants.len() {
                format!("case {}", names.constant(ty, name))
            } else {
                "default".into()
            };
            emit!(self.code, "{label}:");
            self.compare_fields(fields, both, &format!(".as.{}", names.member(name)));
            emit!(self.code, "break;");
        }
        emit!(self.code, "}}");
    }

    fn compare_part(&mut self, node: &Node, [a, b]: Pair<'_>, part: &str) {
        self.compare(node, [&format!("{a}{part}"), &format!("{b}{part}")]);
    }

    fn compare_fields<'f>(
        &mut self,
        fields: impl IntoIterator<Item = &'f Field>,
        both: Pair<'_>,
        owner: &str,
    ) {
        for field in fields {
            self.compare_part(
                &field.node,
                both,
                &format!("{owner}.{}", self.syntax.names.member(&field.name)),
            );
        }
    }

    /// For what has no padding.
    fn compare_bytes(&mut self, [a, b]: Pair<'_>, part: &str) {
        emit!(self.code, "same = same && memcmp(&{a}{part}, &{b}{part}, sizeof {a}{part}) == 0;");
    }
}
