//! The steps of a field's value, and of the rules by which its neighbours govern it.

use alloc::vec::Vec;

use super::Step;
use super::expression::{Expr, Term};
use super::lowering::{BIT, END, Lowering};
use super::place::{Origin, Place};
use crate::export::options::{float_uses, uses};
use crate::export::schema::{
    Amount, Condition, Field, Governor, Leaf, Node, Packed, Quantized, Shape, Type,
};

/// The fields of one struct or variant, which are all that a rule can name.
#[derive(Clone, Copy)]
pub(super) struct Neighbours<'a, 'b> {
    pub(super) members: &'b [(&'a Field, Place<'a>)],
    pub(super) tag: Option<&'b Place<'a>>,
}

impl<'a> Lowering<'a> {
    pub(super) fn field(
        &mut self,
        field: &'a Field,
        place: &Place<'a>,
        around: Neighbours<'a, '_>,
    ) {
        if let Some(Packed { bits, bytes }) = field.default.as_ref().filter(|_| self.reads()) {
            self.call("or_default", [Term::Bytes(bytes).into(), Expr::size(*bits)]);
        }
        self.value(&field.node, place, around);
    }

    pub(super) fn value(&mut self, node: &'a Node, place: &Place<'a>, around: Neighbours<'a, '_>) {
        match &node.shape {
            Shape::Leaf(leaf) => self.leaf(leaf, place, around),
            Shape::Named(to) => {
                self.push(Step::Nested(place.clone(), &self.schema.types[to.index]))
            }
            Shape::Tuple(fields) => self.record(place, fields, None, None),
            Shape::Array { element, len } => self.array(place, element, *len, around),
            Shape::List { element, length, .. } => self.list(place, element, length, around),
            Shape::Option(inner) if self.reads() => {
                self.optional(place, Expr::Call("flag", [place.at()].into()), inner, around);
            }
            Shape::Option(inner) => {
                self.call("flag", [place.at(), is_present(place)]);
                self.optional(place, is_present(place), inner, around);
            }
            Shape::When { condition: Condition { of, is, constant }, inner } => {
                let holds = Expr::from(Term::Compare(self.governor(of, around), *is, *constant));
                if !self.reads() {
                    self.check(is_present(place).infix("==", holds.clone()), "Invalid", place);
                }
                self.optional(
                    place,
                    if self.reads() { holds } else { is_present(place) },
                    inner,
                    around,
                );
            }
            Shape::Sized { bytes, inner } => self.sized(place, bytes, inner, around),
            Shape::Reserved { before, inner, after, lenient } => {
                self.zeros(place, Expr::size(*before), *lenient);
                self.value(inner, place, around);
                self.zeros(place, Expr::size(*after), *lenient);
            }
        }
    }

    fn optional(
        &mut self,
        option: &Place<'a>,
        is_present: Expr<'a>,
        inner: &'a Node,
        around: Neighbours<'a, '_>,
    ) {
        let held = self.place(Origin::Held(option.clone()), Some(inner));
        let held = self.branch(held, |this, held| this.value(inner, held, around));
        if self.reads() || !held.steps.is_empty() {
            self.push(Step::Optional { option: option.clone(), is_present, held });
        }
    }

    fn sized(
        &mut self,
        place: &Place<'a>,
        bytes: &Amount,
        inner: &'a Node,
        around: Neighbours<'a, '_>,
    ) {
        let bits = self.amount(place, bytes, around).infix("*", 8u32);
        if self.reads() {
            return self.inside(Expr::Call("enter", [place.at(), bits].into()), |this| {
                this.value(inner, place, around);
                this.check(BIT.infix("==", END), "TrailingBytes", place);
            });
        }
        let end = self.keep("end", BIT.infix("+", bits));
        self.value(inner, place, around);
        self.check(BIT.infix("==", end), "Invalid", place);
    }

    /// The count or length that a rule gives to `place`. The runtime refuses a negative one.
    pub(super) fn amount(
        &mut self,
        place: &Place<'a>,
        Amount { of, times, plus }: &Amount,
        around: Neighbours<'a, '_>,
    ) -> Expr<'a> {
        let governor = Term::Number(self.governor(of, around)).into();
        Expr::Call("amount", [place.at(), governor, (*times).into(), (*plus).into()].into())
    }

    fn governor(&mut self, governor: &Governor, around: Neighbours<'a, '_>) -> Place<'a> {
        let find = |members: &[(&Field, Place<'a>)], name: &str| {
            let found = members.iter().find(|(field, _)| field.name == name);
            found.expect("the derive has checked the path").1.clone()
        };
        let Some((first, rest)) = governor.path.split_first() else {
            return around.tag.expect("only an `other` variant can name its tag").clone();
        };
        rest.iter().fold(find(around.members, first), |outer, name| {
            let ty = outer.node.and_then(|node| node.named(self.schema));
            let members = self.members(&outer, ty.map(Type::fields).unwrap_or_default());
            Place { is_attached: true, ..find(&members, name) }
        })
    }

    fn leaf(&mut self, leaf: &'a Leaf, place: &Place<'a>, around: Neighbours<'a, '_>) {
        match leaf {
            Leaf::Integer(_) => self.push(Step::Integer(place.clone())),
            Leaf::Float(number) => {
                let ((low, high), uses) = (number.limits(), float_uses(number).collect());
                let settings = [Term::Real(low), Term::Real(high), Term::Options(uses)];
                let fraction = number.precision.fraction().into();
                self.transfer(
                    "float",
                    place,
                    [fraction].into_iter().chain(settings.map(Expr::from)),
                );
            }
            Leaf::Quantized(number) => self.quantized(number, place),
            Leaf::Quaternion { width } => self.transfer("quaternion", place, [(*width).into()]),
            Leaf::UnitVector { width } => self.transfer("direction", place, [(*width).into()]),
            Leaf::Address { octets } => self.address(place, *octets),
            Leaf::Text(length) => self.text(place, length, around),
            Leaf::Codec { .. } => unreachable!("a schema for code has none"),
        }
    }

    /// A leaf that the runtime reads and writes by one method.
    fn transfer(
        &mut self,
        method: &'static str,
        place: &Place<'a>,
        settings: impl IntoIterator<Item = Expr<'a>>,
    ) {
        let value = (!self.reads()).then(|| place.value());
        let call =
            Expr::Call(method, [place.at()].into_iter().chain(value).chain(settings).collect());
        self.push(if self.reads() { Step::Set(place.clone(), call) } else { Step::Do(call) });
    }

    fn quantized(&mut self, number: &Quantized, place: &Place<'a>) {
        let index = &number.index;
        let mut arguments = Vec::from([
            place.at(),
            Term::Real(number.mul).into(),
            Term::Real(number.div).into(),
            index.width.into(),
            Expr::Whole(index.low as i64),
            Expr::Whole(index.high as i64),
            Term::Options(uses(index, number.wraps).collect()).into(),
        ]);
        if self.reads() {
            let value = Expr::Call("steps", arguments).narrowed(number.precision);
            return self.push(Step::Set(place.clone(), value));
        }
        arguments.insert(1, place.value().narrowed(number.precision));
        arguments.push(Term::Real(number.open_end.unwrap_or(f64::NEG_INFINITY)).into());
        self.push(Step::Do(Expr::Call("steps", arguments)));
    }
}

fn is_present<'a>(option: &Place<'a>) -> Expr<'a> {
    Term::IsPresent(option.clone()).into()
}
