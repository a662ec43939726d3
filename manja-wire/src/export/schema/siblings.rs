//! Turns a layout's rules, which go by index, into the schema's, which go by name.

use alloc::vec::Vec;

use super::leaf::{Ending, Length, Word};
use super::rule::{Amount, Condition, GovernorPath, Operator};
use crate::layout::{self, Leaf, Shape};
use crate::rule::{Comparison, Formula, Rule};

/// The fields of the struct or variant in which a rule stands.
#[derive(Clone, Copy)]
pub(super) struct Siblings {
    pub(super) fields: &'static [layout::Field],
    pub(super) signed_tag: bool,
}

impl Siblings {
    pub(super) fn length(self, list: &layout::List) -> Length {
        let ends = match list.ending {
            layout::Ending::Count(count) => {
                Ending::Count(Word { width: count.width, little_endian: count.reversed })
            }
            layout::Ending::Input => Ending::Input,
            layout::Ending::Given(rule) => Ending::Given(self.amount(rule)),
            layout::Ending::Zero => Ending::Zero,
            layout::Ending::Padded { lenient } => Ending::Padded { lenient },
        };
        Length { max: list.max_len, ends }
    }

    pub(super) fn amount(self, rule: &Rule) -> Amount {
        let Formula::Linear(times, plus) = rule.formula else {
            unreachable!("the derive reads no other")
        };
        Amount { of: self.governor(rule), times: times as u32, plus: plus as i64 }
    }

    pub(super) fn condition(self, rule: &Rule) -> Condition {
        let (comparison, constant) = rule.formula.comparison().expect("the derive reads no other");
        let is = match comparison {
            Comparison { less: true, greater: true, .. } => Operator::Unequal,
            Comparison { less: false, greater: false, .. } => Operator::Equal,
            Comparison { less: true, equal: false, .. } => Operator::Less,
            Comparison { less: true, equal: true, .. } => Operator::AtMost,
            Comparison { greater: true, equal: false, .. } => Operator::Greater,
            Comparison { greater: true, equal: true, .. } => Operator::AtLeast,
        };
        Condition { of: self.governor(rule), is, constant }
    }

    fn governor(self, rule: &Rule) -> GovernorPath {
        let (mut fields, mut signed, mut path) = (self.fields, self.signed_tag, Vec::new());
        for &step in &rule.steps[..rule.depth] {
            path.push(fields[step].name.into());
            let shape = fields[step].layout.unreserved().shape;
            signed = matches!(shape, Shape::Leaf(Leaf::Integer(number)) if number.native.signed);
            if let Shape::Record { get, .. } = shape {
                fields = get().fields;
            }
        }
        GovernorPath { path, signed }
    }
}
