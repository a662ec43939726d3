//! Compares the fields that take no bits. They may come, go and move, but one that stays must keep its value.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::stretches::Stretch;
use super::versions::{Both, Comparison, NEW, OLD, Place};
use crate::export::schema::{Node, Shape};

impl<'a> Comparison<'a> {
    pub(super) fn constants(&mut self, both: Both<Vec<Stretch<'a>>>, place: &Place) {
        let named: BTreeMap<_, _> =
            both[OLD].iter().filter_map(|old| Some((old.name()?, *old))).collect();
        let mut pairs: Vec<_> =
            both[NEW].iter().filter_map(|new| Some([*named.get(new.name()?)?, *new])).collect();

        let [old, new] = [OLD, NEW].map(|side| {
            let valued = both[side].iter().filter(|stretch| self.constant(side, stretch).is_some());
            valued.copied().collect::<Vec<_>>()
        });
        // Order tells which unnamed one is which only while none has come or gone.
        if old.len() == new.len() {
            let in_order = old.into_iter().zip(new).map(Both::from);
            pairs.extend(in_order.filter(|pair| pair.iter().any(|one| one.name().is_none())));
        }

        for pair in pairs {
            if let [Some(was), Some(is)] = [OLD, NEW].map(|side| self.constant(side, &pair[side])) {
                self.nodes([was, is], &pair[NEW].place(place, false));
            }
        }
    }

    /// The value inside any newtypes. `None` for what has no value to compare, such as `()`.
    fn constant(&self, side: usize, stretch: &Stretch<'a>) -> Option<&'a Node> {
        let spans = &self.versions[side].spans;
        let mut node = stretch.value?;
        while let Some([only]) = spans.group(node) {
            node = &only.node;
        }
        let has_fields = spans.group(node).is_some_and(|fields| !fields.is_empty());
        (has_fields || matches!(node.shape, Shape::Leaf(_))).then_some(node)
    }
}
