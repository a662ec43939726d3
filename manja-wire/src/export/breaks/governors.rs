//! Finds which bits each rule reads. Names and indexes cannot say, since they change when the bits do not.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::RangeInclusive;
use core::ptr;

use super::rules::Rule;
use super::spans::{Span, Spans};
use crate::export::schema::{Body, Field, FlagWord, GovernorPath, Node, Schema, Shape};

/// Where a rule gets its number.
#[derive(PartialEq)]
pub(super) enum Origin {
    Tag,
    /// A governor that takes no bits, and so has only this value.
    Constant(i128),
    Bits {
        /// From the governed value back to the governor, or to the outermost type around it that is no group.
        back: Span,
        /// From the start of that type, and of each such type inside it, on toward the governor.
        inward: Vec<Span>,
    },
}

pub(super) struct Located {
    pub(super) origin: Origin,
    pub(super) values: RangeInclusive<i128>,
}

/// The governors of one schema, by their address in it.
pub(super) struct Governors(BTreeMap<*const GovernorPath, Located>);

/// A field without the reserved bits around it.
#[derive(Clone, Copy)]
struct Member<'a> {
    start: Span,
    value: &'a Node,
}

/// The fields of a struct, flag word or variant, by name.
type Scope<'a> = BTreeMap<&'a str, Member<'a>>;

impl Governors {
    pub(super) fn new<'a>(schema: &'a Schema, spans: &'a Spans<'a>) -> Self {
        let mut search = Search { spans, scopes: Vec::new(), found: BTreeMap::new() };
        for ty in &schema.types {
            let scope = match ty.body() {
                Body::Fields(fields) => search.fields(fields),
                Body::Flags(word) => flags(word),
                Body::Enum(body) => {
                    for (_, fields) in body.bodies() {
                        search.fields(fields);
                    }
                    // No path leads into an enum.
                    Scope::new()
                }
            };
            search.scopes.push(scope);
        }
        Self(search.found)
    }

    /// `None` only in a damaged schema, where a path may lead to no integer.
    pub(super) fn get(&self, governor: &GovernorPath) -> Option<&Located> {
        self.0.get(&ptr::from_ref(governor))
    }
}

struct Search<'a> {
    spans: &'a Spans<'a>,
    /// For each type so far.
    scopes: Vec<Scope<'a>>,
    found: BTreeMap<*const GovernorPath, Located>,
}

impl<'a> Search<'a> {
    /// Locates the governors of these fields.
    fn fields(&mut self, fields: &'a [Field]) -> Scope<'a> {
        let (mut scope, mut start) = (Scope::new(), Span::default());
        for field in fields {
            let member = member(start, &field.node);
            let layers = core::iter::successors(Some(member.value), |node| held(node));
            for governor in layers.filter_map(Rule::of).map(Rule::governor) {
                if let Some(located) = self.locate(governor, &scope, member.start) {
                    self.found.insert(governor, located);
                }
            }
            scope.insert(&field.name, member);
            start = start.plus(self.spans.of(&field.node));
        }
        scope
    }

    fn locate(
        &self,
        governor: &GovernorPath,
        scope: &Scope<'a>,
        governed: Span,
    ) -> Option<Located> {
        let Some((first, path)) = governor.path.split_first() else {
            return Some(Located { origin: Origin::Tag, values: i128::MIN..=i128::MAX });
        };
        let Member { mut start, mut value } = *scope.get(first.as_str())?;
        let mut inward = Vec::<Span>::new();
        for name in path {
            let Shape::Named(to) = &value.shape else { return None };
            let member = self.scopes[to.index].get(name.as_str())?;
            if self.spans.group(value).is_some() {
                let offset = inward.last_mut().unwrap_or(&mut start);
                *offset = offset.plus(member.start);
            } else {
                inward.push(member.start);
            }
            value = member.value;
        }
        let number = value.as_integer()?;
        let origin = if self.spans.takes_bits(value) {
            Origin::Bits { back: governed.minus(start)?, inward }
        } else {
            Origin::Constant(number.low)
        };
        Some(Located { origin, values: number.low..=number.high })
    }
}

fn flags(word: &FlagWord) -> Scope<'_> {
    let members = word.flags.iter().map(|flag| {
        (flag.field.name.as_str(), member(Span::bits(flag.bit.into()), &flag.field.node))
    });
    members.collect()
}

fn member(start: Span, node: &Node) -> Member<'_> {
    if let Shape::Reserved { before, inner, .. } = &node.shape {
        Member { start: start.plus(Span::bits(*before)), value: inner }
    } else {
        Member { start, value: node }
    }
}

/// What a container holds, if a rule there would still name a field beside the container.
fn held(node: &Node) -> Option<&Node> {
    match &node.shape {
        Shape::Array { element: inner, .. }
        | Shape::List { element: inner, .. }
        | Shape::Option(inner)
        | Shape::When { inner, .. }
        | Shape::Sized { inner, .. }
        | Shape::Reserved { inner, .. } => Some(inner),
        Shape::Leaf(_) | Shape::Named(_) | Shape::Tuple(_) => None,
    }
}
