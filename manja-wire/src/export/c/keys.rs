//! The C statements that find a repeated key in a map or set.

use alloc::format;
use alloc::string::String;

use super::names::Names;
use super::statements::Function;
use crate::export::schema::{Field, Leaf, Node, Shape, Type};
use crate::export::steps::Each;

/// The C expressions for two values of one type, inside so many loops.
struct Pair(String, String, usize);

impl Pair {
    fn part(&self, part: &str) -> Self {
        Self(self.0.clone() + part, self.1.clone() + part, self.2)
    }

    /// For what has no padding.
    fn same_bytes(&self) -> String {
        let Self(a, b, _) = self;
        format!("same = same && memcmp(&{a}, &{b}, sizeof {a}) == 0;\n")
    }
}

impl Function<'_> {
    /// Compares the element's key with those before it. With no heap, that takes a search.
    pub(super) fn distinct(&self, each: &Each<'_>, key: &Node) -> String {
        let (Names { prefix, capitals, .. }, index) = (self.names, each.index);
        let member = if each.mapped.is_some() { ".key" } else { "" };
        let earlier = format!("{}[earlier]{member}", self.items(&each.list));
        let compare = self.compare(key, &Pair(earlier, self.value(&each.item.place), 0));
        format!(
            "for (size_t earlier = 0; !*c->error && earlier < {index}; earlier++) {{
bool same = true;\n{compare}{prefix}_Require(c, !same, {capitals}_INVALID);\n}}\n"
        )
    }

    fn compare(&self, node: &Node, both @ Pair(a, b, loops): &Pair) -> String {
        let elements = |element, items: &str, len: &str| {
            let (at, Pair(a, b, _)) =
                (format!("i{loops}"), both.part(&format!("{items}[i{loops}]")));
            let compare = self.compare(element, &Pair(a, b, loops + 1));
            format!("for (size_t {at} = 0; same && {at} < {len}; {at}++) {{\n{compare}}}\n")
        };
        match &node.shape {
            Shape::Leaf(Leaf::Text(_)) => format!(
                "same = same && {a}.len == {b}.len && memcmp({a}.items, {b}.items, {a}.len) == 0;\n"
            ),
            Shape::Leaf(_) => both.same_bytes(),
            Shape::Named(to) => self.compare_named(&self.schema.types[to.index], both),
            Shape::Tuple(fields) => self.compare_fields(fields, both),
            Shape::Array { len: 0, .. } => String::new(),
            Shape::Array { element, len } => elements(element, "", &format!("{len}")),
            Shape::List { element, .. } => {
                both.part(".len").same_bytes() + &elements(element, ".items", &format!("{a}.len"))
            }
            Shape::Option(inner) | Shape::When { inner, .. } => {
                let held = self.compare(inner, &both.part(".value"));
                both.part(".present").same_bytes() + &format!("if ({a}.present) {{\n{held}}}\n")
            }
            Shape::Reserved { inner, .. } | Shape::Sized { inner, .. } => self.compare(inner, both),
        }
    }

    fn compare_named(&self, ty: &Type, both: &Pair) -> String {
        let Some(body) = ty.as_enum() else { return self.compare_fields(ty.fields(), both) };
        if body.is_fieldless() {
            return both.same_bytes();
        }
        let mut text = both.part(".tag").same_bytes() + &format!("switch ({}.tag) {{\n", both.0);
        for (at, (name, fields)) in body.bodies().enumerate() {
            let label = self.names.label(ty, (at < body.variants.len()).then_some(name));
            let variant = both.part(&format!(".as.{}", self.names.member(name)));
            text += &format!("{label}:\n{}break;\n", self.compare_fields(fields, &variant));
        }
        text + "}\n"
    }

    fn compare_fields<'f>(&self, all: impl IntoIterator<Item = &'f Field>, both: &Pair) -> String {
        let part = |field: &Field| both.part(&format!(".{}", self.names.member(&field.name)));
        all.into_iter().map(|field| self.compare(&field.node, &part(field))).collect()
    }
}
