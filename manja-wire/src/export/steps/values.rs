//! The steps of a field's value, and of the rules by which its neighbours govern it.

use alloc::vec::Vec;

use super::Step;
use super::expression::{Expr, Holds, Term, call};
use super::lowering::{BIT, END, Lowering, Member, places};
use super::place::{Origin, Place};
use crate::export::options::{float_uses, uses};
use crate::export::schema::{Amount, Condition, GovernorPath, Leaf, Node, Quantized, Shape, Type};

impl<'a> Lowering<'a> {
    pub(super) fn field(&mut self, (field, place): &Member<'a>) {
        if let Some(packed) = field.default.as_ref().filter(|_| self.reads()) {
            self.push(Step::Do(call!("or_default", Term::Bytes(&packed.bytes), packed.bits)));
        }
        self.value(&field.node, place);
    }

    pub(super) fn value(&mut self, node: &'a Node, place: &Place<'a>) {
        if self.lsb_start.is_some() {
            return self.low_first(node, place, |this| this.shape(node, place));
        }
        self.shape(node, place);
    }

    fn shape(&mut self, node: &'a Node, place: &Place<'a>) {
        let (is_present, types) = (Expr::from(Term::IsPresent(place.clone())), &self.schema.types);
        match &node.shape {
            Shape::Leaf(leaf) => self.leaf(leaf, place),
            Shape::Named(to) => self.nested(place, &types[to.index]),
            Shape::Tuple(fields) => self.record(place, fields, None, None),
            Shape::Array { element, len } => self.array(place, element, *len),
            Shape::List { element, length, .. } => self.list(place, element, length),
            Shape::Option(inner) if self.reads() => self.held(place, call!("flag", place), inner),
            Shape::Option(inner) => {
                self.push(Step::Do(call!("flag", place, &is_present)));
                self.held(place, is_present, inner);
            }
            Shape::When { condition, inner } => {
                if let Some(governor) = self.unknown(&condition.of) {
                    return self.write_awaiting(&governor, condition, place, inner);
                }
                let holds = self.holds(condition);
                if !self.reads() {
                    self.check(is_present.infix("==", &holds), "Invalid", place);
                }
                self.held(place, if self.reads() { holds } else { is_present }, inner);
            }
            Shape::Sized { bytes, inner } => self.sized(place, bytes, inner),
            Shape::Reserved { before, inner, after, lenient } => {
                self.zeros(place, *before, *lenient);
                self.value(inner, place);
                self.zeros(place, *after, *lenient);
            }
        }
    }

    fn held(&mut self, option: &Place<'a>, is_present: Expr<'a>, inner: &'a Node) {
        let held = self.branch(Origin::Held(option.clone()), inner);
        if self.reads() || !held.steps.is_empty() {
            self.push(Step::Optional(option.clone(), is_present, held));
        }
    }

    pub(super) fn holds(&mut self, condition: &Condition) -> Expr<'a> {
        let Condition { of, is, constant } = condition;
        let governor = self.governor(of);
        match (self.known_number(&governor), u64::try_from(*constant)) {
            (None, _) => Term::Compare(governor, *is, *constant).into(),
            // A number that was worked out is not negative, and some compilers warn of a test that cannot fail.
            (Some(_), Err(_)) => condition.holds(0).into(),
            (Some(_), Ok(0)) if condition.holds(0) == condition.holds(1) => {
                condition.holds(0).into()
            }
            (Some(number), Ok(constant)) => number.infix(is.symbol(), constant),
        }
    }

    fn sized(&mut self, place: &Place<'a>, bytes: &Amount, inner: &'a Node) {
        if self.reads() {
            let bits = self.amount(place, bytes).infix("*", 8u32);
            return self.inside(call!("enter", place, bits), |this| {
                this.value(inner, place);
                this.check(BIT.infix("==", END), "TrailingBytes", place);
            });
        }
        if let Some(governor) = self.unknown(&bytes.of) {
            let start = self.keep("start", Holds::Number, BIT);
            self.value(inner, place);
            self.imply_amount(&governor, bytes, BIT.infix("-", start).infix("//", 8u32), place);
        } else {
            let bits = self.amount(place, bytes).infix("*", 8u32);
            let end = self.keep("end", Holds::Number, BIT.infix("+", bits));
            self.value(inner, place);
            self.check(BIT.infix("==", end), "Invalid", place);
        }
        if inner.is_open {
            self.note_ended(false);
        }
    }

    /// The count or length that a rule gives to `place`. The runtime refuses a negative one.
    pub(super) fn amount(&mut self, place: &Place<'a>, rule: &Amount) -> Expr<'a> {
        let governor = self.governor(&rule.of);
        let Some(number) = self.known_number(&governor) else {
            return call!("amount", place, Term::Number(governor), rule.times, rule.plus);
        };
        let product = number.infix("*", rule.times);
        if rule.plus < 0 {
            self.check(product.infix(">=", -rule.plus), "OutOfRange", place);
        }
        product.then(if rule.plus < 0 { "-" } else { "+" }, rule.plus.abs())
    }

    pub(super) fn governor(&mut self, GovernorPath { path, .. }: &GovernorPath) -> Place<'a> {
        // With no path it is the tag, which is the first part of the `other` variant.
        let mut found = self.neighbours[0].clone();
        for (depth, name) in path.iter().enumerate() {
            let among = if depth == 0 {
                self.neighbours.clone()
            } else {
                let fields = found.node().named(self.schema).map(Type::fields);
                places(&self.members(&found, fields.unwrap_or_default()))
            };
            let is_it = |place: &Place<'_>| matches!(&*place.origin, Origin::Field { field, .. } if field.name == *name);
            found = among.into_iter().find(is_it).expect("the derive has checked the path");
            found.is_attached |= depth > 0;
        }
        found
    }

    fn leaf(&mut self, leaf: &'a Leaf, place: &Place<'a>) {
        match leaf {
            Leaf::Integer(_) => self.integer(place),
            Leaf::Float(number) => {
                let ((low, high), fraction) = (number.limits(), number.precision.fraction());
                let uses = Term::Options(float_uses(number).collect());
                self.transfer(
                    "float",
                    place,
                    [fraction.into(), low.into(), high.into(), uses.into()],
                );
            }
            Leaf::Quantized(number) => self.quantized(number, place),
            Leaf::Quaternion { width } => self.transfer("quaternion", place, [(*width).into()]),
            Leaf::UnitVector { width } => self.transfer("direction", place, [(*width).into()]),
            Leaf::Address { octets } => self.address(place, *octets),
            Leaf::Text(length) => self.text(place, length),
            Leaf::Codec { .. } => unreachable!("a schema for code has none"),
        }
    }

    /// A leaf that the runtime reads and writes by one method.
    fn transfer(
        &mut self,
        method: &'static str,
        place: &Place<'a>,
        settings: impl Into<Vec<Expr<'a>>>,
    ) {
        let value = (!self.reads()).then(|| place.value());
        let arguments = [place.into()].into_iter().chain(value).chain(settings.into());
        let call = Expr::Call(method, arguments.collect());
        self.push(if self.reads() { Step::Set(place.clone(), call) } else { Step::Do(call) });
    }

    fn quantized(&mut self, number: &Quantized, place: &Place<'a>) {
        let Quantized { precision, mul, div, ref index, wraps, open_end } = *number;
        let (width, low, high) = (index.width, index.low as i64, index.high as i64);
        let uses = Term::Options(uses(index, wraps).collect());
        if self.reads() {
            let value = call!("steps", place, mul, div, width, low, high, uses);
            return self.push(Step::Set(place.clone(), value.narrowed(precision)));
        }
        let (value, end) = (place.value().narrowed(precision), open_end.unwrap_or(-f64::INFINITY));
        self.push(Step::Do(call!("steps", place, value, mul, div, width, low, high, uses, end)));
    }
}
