//! Compares two values.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;

use super::stretches::Row;
use super::versions::{Both, Comparison, Effect, NEW, OLD, Place};
use super::{describe, leaves};
use crate::export::schema::{Contents, Node, Part, Shape};

impl<'a> Comparison<'a> {
    pub(super) fn nodes(&mut self, both: Both<&'a Node>, place: &Place) {
        let rules_differ = self.rules_differ(both);
        let effect = match (&both[OLD].shape, &both[NEW].shape) {
            (Shape::Leaf(old), Shape::Leaf(new)) => leaves::effect([old, new]),
            (Shape::Named(old), Shape::Named(new)) => {
                return self.types([old.index, new.index], place);
            }
            (Shape::Array { element: old, len: was }, Shape::Array { element: new, len: is }) => {
                self.nodes([old, new], &place.inside("[]", false));
                (was != is).then_some(Effect::Shifted)
            }
            (
                Shape::List { element: old, length: was, contents: held },
                Shape::List { element: new, length: is, contents: holds },
            ) => {
                // Only where there is room for two keys can they become one.
                let kept_apart = (held == holds && was.max.min(is.max) > 1).then_some(*held);
                self.elements(
                    [old, new],
                    kept_apart.unwrap_or_default(),
                    &place.inside("[]", false),
                );
                leaves::length([was, is]).or((held != holds).then_some(Effect::Refused))
            }
            (Shape::When { inner: old, .. }, Shape::When { inner: new, .. }) => {
                self.nodes([old, new], &place.inside("", true));
                None
            }
            (Shape::Sized { inner: old, .. }, Shape::Sized { inner: new, .. }) => {
                self.nodes([old, new], &place.inside("", false));
                None
            }
            (Shape::Option(old), Shape::Option(new)) => {
                return self.nodes([old, new], &place.inside("", true));
            }
            (
                Shape::Leaf(_)
                | Shape::Named(_)
                | Shape::Tuple(_)
                | Shape::Array { .. }
                | Shape::List { .. }
                | Shape::Option(_)
                | Shape::When { .. }
                | Shape::Sized { .. }
                | Shape::Reserved { .. },
                _,
            ) => match self.as_rows(both) {
                Some(rows) => return self.rows(rows, false, place),
                None => Some(Effect::Shifted),
            },
        };
        let words =
            || [OLD, NEW].map(|side| describe::node(self.versions[side].schema, both[side]));
        if rules_differ {
            let change = match words() {
                [was, is] if was == is => {
                    format!(
                        "is still {is}, but that governor is now other bits or another constant"
                    )
                }
                words => describe::change(words),
            };
            self.report(place, Effect::Shifted, change);
        } else if let Some(effect) = effect {
            self.report(place, effect, describe::change(words()));
        } else if leaves::flags_differ(both) {
            self.dropped(place, describe::change(words()));
        }
    }

    fn elements(&mut self, both: Both<&'a Node>, contents: Contents, place: &Place) {
        match (contents, both.map(Node::entry)) {
            (Contents::Items, _) => self.nodes(both, place),
            (Contents::Map, [Some([old_key, old_value]), Some([key, value])]) => {
                self.nodes([&old_key.node, &key.node], &place.inside(".key", false).as_key());
                self.nodes([&old_value.node, &value.node], &place.inside(".value", false));
            }
            (Contents::Set | Contents::Map, _) => self.nodes(both, &place.as_key()),
        }
    }

    /// For what sends its parts in order, and nothing else.
    fn parts_of(&self, side: usize, node: &'a Node) -> Option<Row<'a>> {
        let spans = &self.versions[side].spans;
        match &node.shape {
            Shape::Named(_) | Shape::Tuple(_) => Some(self.row(side, spans.group(node)?)),
            Shape::Reserved { .. } => Some(Row::of_copies(node, 1, spans)),
            Shape::Array { element, len: 1 } => Some(Row::of_copies(element, 1, spans)),
            Shape::Leaf(_)
            | Shape::Array { .. }
            | Shape::List { .. }
            | Shape::Option(_)
            | Shape::When { .. }
            | Shape::Sized { .. } => None,
        }
    }

    /// A newtype is its one field, and a tuple or struct may stand for an array.
    fn as_rows(&self, both: Both<&'a Node>) -> Option<Both<Row<'a>>> {
        let spread = |side: usize, other: &Row<'a>| {
            let (node, spans, values) =
                (both[side], &self.versions[side].spans, other.values().count());
            match &node.shape {
                _ if values == 1 || values == 0 && !spans.takes_bits(node) => {
                    Some(Row::of_copies(node, 1, spans))
                }
                Shape::Array { element, len } if *len == values as u64 => {
                    Some(Row::of_copies(element, values, spans))
                }
                Shape::Leaf(_)
                | Shape::Named(_)
                | Shape::Tuple(_)
                | Shape::Array { .. }
                | Shape::List { .. }
                | Shape::Option(_)
                | Shape::When { .. }
                | Shape::Sized { .. }
                | Shape::Reserved { .. } => None,
            }
        };
        match [OLD, NEW].map(|side| self.parts_of(side, both[side])) {
            [Some(old), Some(new)] => Some([old, new]),
            [Some(old), None] => spread(NEW, &old).map(|new| [old, new]),
            [None, Some(new)] => spread(OLD, &new).map(|old| [old, new]),
            [None, None] => None,
        }
    }

    /// Whether bits that are all zero are a value.
    pub(super) fn reads_zeros(&self, side: usize, node: &Node) -> bool {
        let (types, mut nodes) = (&self.versions[side].schema.types, Vec::from([node]));
        let mut seen = BTreeSet::new();
        while let Some(node) = nodes.pop() {
            match &node.shape {
                Shape::When { .. } | Shape::Sized { .. } => return false,
                Shape::Leaf(leaf) if !leaves::reads_zeros(leaf) => return false,
                // Zeros would say that no fields follow, and the reader would stop short of their bits.
                Shape::Named(to) if types[to.index].extensible.is_some() => return false,
                Shape::Named(to) if types[to.index].has_checksums() => return false,
                Shape::Named(to) if seen.insert(to.index) => {
                    for part in &types[to.index].parts {
                        match part {
                            Part::Magic(magic) if magic.iter().any(|&byte| byte != 0) => {
                                return false;
                            }
                            Part::Magic(_) | Part::Padding(_) => {}
                            Part::Fields(fields) => {
                                nodes.extend(fields.iter().map(|field| &field.node))
                            }
                            Part::Flags(word) => {
                                nodes.extend(word.fields().map(|field| &field.node))
                            }
                            Part::Enum(body) => {
                                match body.variants.iter().find(|variant| variant.tag == 0) {
                                    Some(variant) => {
                                        nodes.extend(variant.fields.iter().map(|field| &field.node))
                                    }
                                    None => match &body.other {
                                        Some(other) => nodes
                                            .extend(other.fields.iter().map(|field| &field.node)),
                                        None => return false,
                                    },
                                }
                            }
                        }
                    }
                }
                Shape::Tuple(fields) => nodes.extend(fields.iter().map(|field| &field.node)),
                Shape::Array { element: inner, .. } | Shape::Reserved { inner, .. } => {
                    nodes.push(inner)
                }
                Shape::Leaf(_) | Shape::Named(_) | Shape::List { .. } | Shape::Option(_) => {}
            }
        }
        true
    }
}
