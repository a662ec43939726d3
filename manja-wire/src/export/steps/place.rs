//! The parts of a value that steps read into, or write from.

use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;

use super::expression::{Expr, Local, Term};
use crate::export::names::{snake_case, text_literal};
use crate::export::schema::{Contents, Enum, Field, Integer, Leaf, Meaning, Node, Shape};

#[derive(Clone)]
pub(crate) struct Place<'a> {
    /// No other place or local of the function has it.
    pub(crate) id: usize,
    pub(crate) origin: Rc<Origin<'a>>,
    /// Without the reserved bits and the length around it. The root, a tag and a variant have none.
    pub(crate) node: Option<&'a Node>,
    /// Whether what holds it exists yet. Until then, a language that builds values keeps it in a local.
    pub(crate) is_attached: bool,
}

pub(crate) enum Origin<'a> {
    /// The value of the function, which is called `v`.
    Root,
    /// The root's tag, and its number where a listed variant is written.
    Tag(&'a Enum, Integer, Option<i128>),
    /// The root as the variant with this name and these fields.
    Variant(&'a str, &'a [Field]),
    /// Of a struct, variant or tuple. `spoken` is its name even if Rust gives it none.
    Field { of: Place<'a>, field: &'a Field, position: usize, spoken: String },
    /// Of an array, list or set.
    Element { of: Place<'a>, index: Local },
    /// The key or the value of a map's element.
    Entry { of: Place<'a>, index: Local, field: &'a Field, is_key: bool },
    /// What an option holds.
    Held(Place<'a>),
    /// A key whose identity is wanted.
    Key,
}

impl<'a> Place<'a> {
    /// Its path as a string literal, which is the argument `at` of a runtime.
    pub(crate) fn at(&self) -> String {
        text_literal(&self.path())
    }

    /// From the root or the innermost element, as a refusal gives it.
    pub(crate) fn path(&self) -> String {
        match &*self.origin {
            Origin::Variant(name, _) => format!(".{name}"),
            Origin::Field { of, field, .. } => format!("{}.{}", of.path(), field.name),
            Origin::Entry { field, .. } => format!(".{}", field.name),
            Origin::Held(option) => option.path(),
            Origin::Root | Origin::Tag(..) | Origin::Element { .. } | Origin::Key => String::new(),
        }
    }

    /// The name of a local for it. The id keeps it apart from every keyword.
    pub(crate) fn local(&self) -> String {
        let stem = match &*self.origin {
            Origin::Root | Origin::Variant(..) => return "v".into(),
            Origin::Tag(..) => "tag".into(),
            Origin::Field { spoken, .. } => snake_case(spoken),
            Origin::Element { .. } => "item".into(),
            Origin::Entry { field, .. } => field.name.clone(),
            Origin::Held(_) => "some".into(),
            Origin::Key => "key".into(),
        };
        let is_word = stem.starts_with(|first: char| first.is_ascii_alphabetic());
        format!("{}_{}", if is_word { &stem } else { "field" }, self.id)
    }

    /// For a place that has one.
    pub(crate) fn node(&self) -> &'a Node {
        self.node.expect("it is no root, tag or variant")
    }

    pub(crate) fn shape(&self) -> Option<&'a Shape> {
        self.node.map(|node| &node.shape)
    }

    pub(crate) fn is_optional(&self) -> bool {
        self.node.is_some_and(Node::is_optional)
    }

    /// What a list's elements are. An array has `Items` too.
    pub(crate) fn contents(&self) -> Contents {
        let Some(Shape::List { contents, .. }) = self.shape() else { return Contents::Items };
        *contents
    }

    /// Whether it is an address, or a list or array of plain bytes.
    pub(crate) fn is_bytes(&self) -> bool {
        match self.shape() {
            _ if self.contents() != Contents::Items => false,
            Some(Shape::Array { element, .. } | Shape::List { element, .. }) => element.is_byte(),
            shape => matches!(shape, Some(Shape::Leaf(Leaf::Address { .. }))),
        }
    }

    /// For a place that a step treats as an integer.
    pub(crate) fn integer(&self) -> &Integer {
        match &*self.origin {
            Origin::Tag(_, number, _) => number,
            _ => self.node().as_integer().expect("the lowering has checked that"),
        }
    }

    pub(crate) fn is_bool(&self) -> bool {
        self.integer().meaning == Meaning::Bool
    }

    pub(super) fn value(&self) -> Expr<'a> {
        Term::Value(self.clone()).into()
    }
}
