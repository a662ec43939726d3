//! Compares the rules of `when`, `count` and `byte_len` by what they make of the same bits.

use super::governors::{Located, Origin};
use super::versions::{Both, Comparison, NEW, OLD};
use crate::export::schema::{Amount, Condition, Ending, GovernorPath, Leaf, Node, Shape};

#[derive(Clone, Copy)]
pub(super) enum Rule<'a> {
    Condition(&'a Condition),
    Amount(&'a Amount),
}

impl<'a> Rule<'a> {
    /// The node's own rule, leaving aside those of what it holds.
    pub(super) fn of(node: &'a Node) -> Option<Self> {
        match &node.shape {
            Shape::When { condition, .. } => Some(Self::Condition(condition)),
            Shape::Sized { bytes, .. } => Some(Self::Amount(bytes)),
            Shape::List { length, .. } | Shape::Leaf(Leaf::Text(length)) => {
                if let Ending::Given(count) = &length.ends {
                    Some(Self::Amount(count))
                } else {
                    None
                }
            }
            Shape::Leaf(_)
            | Shape::Named(_)
            | Shape::Tuple(_)
            | Shape::Array { .. }
            | Shape::Option(_)
            | Shape::Reserved { .. } => None,
        }
    }

    pub(super) fn governor(self) -> &'a GovernorPath {
        match self {
            Self::Condition(condition) => &condition.of,
            Self::Amount(amount) => &amount.of,
        }
    }

    /// The count or length for this value of the governor, or 1 if the condition holds.
    fn result(self, governor: i128) -> i128 {
        match self {
            Self::Condition(condition) => condition.holds(governor).into(),
            Self::Amount(amount) => {
                governor.saturating_mul(amount.times.into()).saturating_add(amount.plus.into())
            }
        }
    }
}

impl Comparison<'_> {
    /// Whether both nodes have a rule, and the two can disagree about a packet.
    pub(super) fn rules_differ(&self, both: Both<&Node>) -> bool {
        let [Some(old), Some(new)] = both.map(Rule::of) else { return false };
        let rules = [old, new];
        let located =
            [OLD, NEW].map(|side| self.versions[side].governors.get(rules[side].governor()));
        let [Some(was), Some(is)] = located else { return true };
        if let (Origin::Constant(was), Origin::Constant(is)) = (&was.origin, &is.origin) {
            return old.result(*was) != new.result(*is);
        }
        // A change that has been reported may have moved the governor, and needs no second line.
        let merely_moved = self.has_lost_step && old.governor().path == new.governor().path;
        !(was.origin == is.origin || merely_moved) || !same_formula(rules, [was, is])
    }
}

fn same_formula(rules: Both<Rule<'_>>, governors: Both<&Located>) -> bool {
    match rules {
        [Rule::Amount(old), Rule::Amount(new)] => (old.times, old.plus) == (new.times, new.plus),
        [Rule::Condition(old), Rule::Condition(new)] => {
            // A condition turns only at its constant, so these values stand for all.
            let turns = [old.constant, new.constant]
                .map(|constant| [-1, 0, 1].map(|step| constant.saturating_add(step)));
            let ends = governors.map(|governor| [*governor.values.start(), *governor.values.end()]);
            let samples = turns.as_flattened().iter().chain(ends.as_flattened());
            samples
                .filter(|value| governors.iter().all(|governor| governor.values.contains(value)))
                .all(|&value| old.holds(value) == new.holds(value))
        }
        [Rule::Amount(_), Rule::Condition(_)] | [Rule::Condition(_), Rule::Amount(_)] => false,
    }
}
