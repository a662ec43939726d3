//! How a writer works out `computed` fields. It writes what they govern first, and then goes back.

use alloc::vec::Vec;
use core::{mem, ptr};

use super::Step;
use super::checksums::Offsets;
use super::expression::Holds::Number;
use super::expression::{Expr, Term, call};
use super::lowering::{BIT, Lowering, Member, order};
use super::place::{Origin, Place};
use crate::export::schema::{
    Amount, Condition, Ending, GovernorPath, Leaf, Meaning, Node, Shape, Type, Word,
};

/// An integer or `bool` whose number a writer works out. That is never negative.
#[derive(Clone)]
pub(super) struct Computed<'a> {
    place: Place<'a>,
    number: Expr<'a>,
    /// 1 once a field has implied the number. It is `None` when all that could have been written.
    is_implied: Option<Expr<'a>>,
}

/// Whether two places are the same field, though each may have been found on its own.
fn is_same(a: &Place<'_>, b: &Place<'_>) -> bool {
    match (&*a.origin, &*b.origin) {
        (Origin::Field { of, field, .. }, Origin::Field { of: other_of, field: other, .. }) => {
            ptr::eq(*field, *other) && is_same(of, other_of)
        }
        _ => a.id == b.id,
    }
}

fn is_inside(part: &Place<'_>, whole: &Place<'_>) -> bool {
    matches!(&*part.origin, Origin::Field { of, .. } if is_same(of, whole) || is_inside(of, whole))
}

/// The rules of a field: a condition, and the counts and lengths.
fn rules(mut node: &Node) -> (Option<&Condition>, Vec<&Amount>) {
    let (mut when, mut amounts) = (None, Vec::new());
    loop {
        node = match &node.shape {
            Shape::When { condition, inner } => {
                when = Some(condition);
                inner
            }
            Shape::Sized { bytes, inner } => {
                amounts.push(bytes);
                inner
            }
            Shape::Reserved { inner, .. }
            | Shape::Option(inner)
            | Shape::Array { element: inner, .. } => inner,
            Shape::List { length, .. } | Shape::Leaf(Leaf::Text(length)) => {
                amounts.extend(if let Ending::Given(amount) = &length.ends {
                    Some(amount)
                } else {
                    None
                });
                return (when, amounts);
            }
            Shape::Leaf(_) | Shape::Named(_) | Shape::Tuple(_) => return (when, amounts),
        }
    }
}

impl<'a> Lowering<'a> {
    /// Makes a variable for each number that the `members` imply.
    pub(super) fn declare_computed(&mut self, members: &[Member<'a>]) {
        let starts_at_computed = |governor: &&GovernorPath| {
            members
                .iter()
                .any(|(field, _)| field.computed && governor.path.first() == Some(&field.name))
        };
        for (field, _) in members {
            let (when, amounts) = rules(&field.node);
            let flag =
                when.map(|condition| &condition.of).filter(|flag| self.governor(flag).is_bool());
            for governor in
                amounts.iter().map(|amount| &amount.of).chain(flag).filter(starts_at_computed)
            {
                let place = self.governor(governor);
                if self.computed_at(&place).is_none() {
                    let integer = place.integer();
                    let least = integer.low.max((integer.meaning == Meaning::NonZero).into());
                    let number = self.variable("number", Expr::from(least as u64));
                    let is_implied = Some(self.variable("is_implied", 0u32.into()));
                    self.computed.push(Computed { place, number, is_implied });
                }
            }
        }
    }

    fn computed_at(&self, place: &Place<'a>) -> Option<Computed<'a>> {
        self.computed.iter().rfind(|computed| is_same(&computed.place, place)).cloned()
    }

    /// The number of a governor that has been worked out.
    pub(super) fn known_number(&self, governor: &Place<'a>) -> Option<Expr<'a>> {
        self.computed_at(governor)
            .filter(|computed| computed.is_implied.is_none())
            .map(|computed| computed.number)
    }

    /// The governor, if it is still being worked out.
    pub(super) fn unknown(&mut self, governor: &GovernorPath) -> Option<Computed<'a>> {
        if self.computed.is_empty() {
            return None;
        }
        let place = self.governor(governor);
        self.computed_at(&place).filter(|computed| computed.is_implied.is_some())
    }

    /// Gives the governor the number from which `rule` makes the `amount` that `place` has.
    pub(super) fn imply_amount(
        &mut self,
        governor: &Computed<'a>,
        rule: &Amount,
        amount: Expr<'a>,
        place: &Place<'a>,
    ) {
        let (amount, times, plus) =
            (self.keep("amount", Number, amount), i64::from(rule.times), rule.plus);
        if times > 1 {
            self.check(
                amount.infix("%", times).infix("==", plus.rem_euclid(times)),
                "Invalid",
                place,
            );
        }
        let integer = governor.place.integer();
        let least = integer.low.max((integer.meaning == Meaning::NonZero).into());
        let [low, high] =
            [least, integer.high].map(|number| number * i128::from(times) + i128::from(plus));
        let limit = |amount: i128| u64::try_from(amount).unwrap_or(u64::MAX);
        let at_least = (low > 0).then(|| amount.infix(">=", limit(low)));
        let at_most = if high < 0 { false.into() } else { amount.infix("<=", limit(high)) };
        self.check(
            Expr::Infix("&&", at_least.into_iter().chain([at_most]).collect()),
            "OutOfRange",
            &governor.place,
        );
        let product = amount.then(if plus < 0 { "+" } else { "-" }, plus.abs());
        self.imply(governor, if times > 1 { product.infix("//", times) } else { product }, place);
    }

    fn imply(&mut self, governor: &Computed<'a>, number: Expr<'a>, place: &Place<'a>) {
        let Some(is_implied) = &governor.is_implied else { return };
        self.check(
            is_implied.infix("==", 0u32).infix("||", governor.number.infix("==", &number)),
            "Invalid",
            place,
        );
        self.push(Step::Assign(governor.number.clone(), number));
        self.push(Step::Assign(is_implied.clone(), 1u32.into()));
    }

    /// Writes a `when` field whose governor is still unknown. A comparison is checked later.
    pub(super) fn write_awaiting(
        &mut self,
        governor: &Computed<'a>,
        condition: &Condition,
        place: &Place<'a>,
        inner: &'a Node,
    ) {
        let mut held = self.branch(Origin::Held(place.clone()), inner);
        let flag = governor
            .place
            .is_bool()
            .then(|| self.variable("flag", u32::from(condition.holds(0)).into()));
        held.steps.extend(
            flag.clone().map(|flag| Step::Assign(flag, u32::from(condition.holds(1)).into())),
        );
        if !held.steps.is_empty() {
            self.push(Step::Optional(place.clone(), Term::IsPresent(place.clone()).into(), held));
        }
        if let Some(flag) = flag {
            self.imply(governor, flag, place);
        }
    }

    /// Writes the `computed` ones among the `members`, whose numbers are those from `first` on, and moves the `offsets` after them.
    pub(super) fn write_computed(
        &mut self,
        members: &[Member<'a>],
        first: usize,
        offsets: &mut Offsets<'a>,
    ) {
        let compared = members.iter().filter_map(|(field, place)| {
            let condition = rules(&field.node).0?;
            self.unknown(&condition.of)
                .filter(|governor| !governor.place.is_bool())
                .map(|_| (condition, place))
        });
        let compared = Vec::from_iter(compared);
        self.computed[first..].iter_mut().for_each(|computed| computed.is_implied = None);
        for (condition, place) in compared {
            let holds = self.holds(condition);
            self.check(
                Expr::from(Term::IsPresent(place.clone())).infix("==", holds),
                "Invalid",
                place,
            );
        }
        for (position, member) in
            members.iter().enumerate().filter(|(_, (field, _))| field.computed)
        {
            let (at, end) = (offsets[&position].clone(), self.keep("end", Number, BIT));
            if member.0.node.bits.min == member.0.node.bits.max {
                self.push(Step::Seek(at));
                self.plainly(|this| this.field(member));
                self.push(Step::Seek(end));
                continue;
            }
            self.plainly(|this| this.field(member));
            self.push(Step::Do(call!("move_last", &end, at)));
            if offsets.range(position + 1..).next().is_some() {
                let grown = self.keep("grown", Number, BIT.infix("-", end));
                offsets
                    .range_mut(position + 1..)
                    .for_each(|(_, later)| *later = later.infix("+", &grown));
            }
        }
        self.computed.truncate(first);
    }

    /// Writes an integer's place, or the number that has been worked out for it.
    pub(super) fn integer(&mut self, place: &Place<'a>) {
        let (Some(number), integer) = (self.known_number(place), place.integer()) else {
            return self.push(Step::Integer(place.clone()));
        };
        let word = Word { width: integer.width, little_endian: integer.little_endian };
        let base = integer.base.clamp(-1 << 52, 1 << 52) as i64;
        self.push(Step::Do(match (integer.varint, integer.signed) {
            (true, true) => call!("varint", place, number.infix("*", 2u32)),
            (true, false) => call!("varint", place, number),
            (false, _) => call!(
                "length",
                place,
                number.then(if base < 0 { "+" } else { "-" }, base.abs()),
                word.width,
                order(word)
            ),
        }));
    }

    /// A value of a derived type. Its own function would not know the numbers that have been worked out for it.
    pub(super) fn nested(&mut self, place: &Place<'a>, ty: &'a Type) {
        if !self.computed.iter().any(|computed| is_inside(&computed.place, place)) {
            return self.push(Step::Nested(place.clone(), ty));
        }
        let outer = mem::replace(&mut self.root, place.clone());
        self.whole_type(ty);
        self.root = outer;
    }
}
