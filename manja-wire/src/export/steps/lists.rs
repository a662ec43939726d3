//! The steps of arrays, lists, sets, maps and text, and of each way in which they end.

use core::mem;

use super::expression::{Expr, Holds, Term};
use super::lowering::{BIT, END, Lowering, length, order};
use super::place::{Origin, Place};
use super::values::Neighbours;
use super::{Branch, Direction, Each, Step};
use crate::export::schema::{Contents, Ending, Extent, Length, Node};

impl<'a> Lowering<'a> {
    pub(super) fn array(
        &mut self,
        array: &Place<'a>,
        element: &'a Node,
        len: u64,
        around: Neighbours<'a, '_>,
    ) {
        self.has_len(array, len);
        self.elements(array, element, Expr::size(len), None, around);
    }

    pub(super) fn address(&mut self, address: &Place<'a>, octets: u32) {
        if self.reads() {
            self.check(BIT.infix("+", 8 * octets).infix("<=", END), "UnexpectedEnd", address);
        }
        self.has_len(address, octets.into());
        self.push(Step::Bytes(address.clone(), octets.into()));
    }

    fn has_len(&mut self, array: &Place<'a>, len: u64) {
        if !self.reads() {
            let found = Expr::from(Term::Len(array.clone()));
            self.check(found.infix("==", Expr::size(len)), "Invalid", array);
        }
    }

    pub(super) fn list(
        &mut self,
        list: &Place<'a>,
        element: &'a Node,
        length: &Length,
        around: Neighbours<'a, '_>,
    ) {
        let count = if self.reads() {
            self.read_count(list, length, element.bits, around)
        } else {
            self.write_count(list, length, Term::Len(list.clone()).into(), around)
        };
        let open_up_to = (self.reads() && length.ends == Ending::Input).then_some(length.max);
        self.elements(list, element, count.clone(), open_up_to, around);
        self.closing_zeros(list, length, count);
    }

    pub(super) fn text(&mut self, text: &Place<'a>, length: &Length, around: Neighbours<'a, '_>) {
        if !self.reads() {
            let bytes = Expr::Call("measure", [text.at(), text.value()].into());
            let count = self.write_count(text, length, bytes, around);
            self.call("text", [text.at(), text.value()]);
            return self.closing_zeros(text, length, count);
        }
        let count = self.read_count(text, length, Extent { min: 8, max: 8 }, around);
        if length.ends == (Ending::Padded { lenient: false }) {
            // Rust refuses bad padding before it looks at the UTF-8.
            let start = self.keep("start", BIT);
            self.push(Step::Seek(BIT.infix("+", count.clone().infix("*", 8u32))));
            self.closing_zeros(text, length, count.clone());
            self.push(Step::Seek(start));
        }
        self.push(Step::Set(text.clone(), Expr::Call("text", [text.at(), count.clone()].into())));
        self.closing_zeros(text, length, count);
    }

    fn read_count(
        &mut self,
        list: &Place<'a>,
        rule: &Length,
        element: Extent,
        around: Neighbours<'a, '_>,
    ) -> Expr<'a> {
        let (at, max) = (list.at(), Expr::size(rule.max));
        let checked = |count| {
            Expr::Call(
                "count",
                [list.at(), count, Expr::size(rule.max), Expr::size(element.min)].into(),
            )
        };
        let count = match &rule.ends {
            Ending::Count(word) => checked(length(list, *word)),
            Ending::Given(amount) => checked(self.amount(list, amount, around)),
            Ending::Input => {
                let fixed = if element.min == element.max { element.min } else { 0 };
                Expr::Call("count_to_end", [at, max, Expr::size(fixed)].into())
            }
            Ending::Zero | Ending::Padded { .. } => {
                let is_padded = Term::Bool(rule.ends != Ending::Zero).into();
                Expr::Call("count_to_zero", [at, max, is_padded].into())
            }
        };
        self.keep("count", count)
    }

    fn write_count(
        &mut self,
        list: &Place<'a>,
        rule: &Length,
        count: Expr<'a>,
        around: Neighbours<'a, '_>,
    ) -> Expr<'a> {
        let count = self.keep("count", count);
        self.check(count.clone().infix("<=", Expr::size(rule.max)), "TooLong", list);
        match &rule.ends {
            Ending::Count(word) => {
                self.call("length", [list.at(), count.clone(), word.width.into(), order(*word)]);
            }
            Ending::Given(amount) => {
                let declared = self.amount(list, amount, around);
                self.check(count.clone().infix("==", declared), "Invalid", list);
            }
            Ending::Input => {}
            Ending::Zero | Ending::Padded { .. } => {
                self.call("refuse_zero", [list.at(), list.value()])
            }
        }
        count
    }

    fn closing_zeros(&mut self, list: &Place<'a>, length: &Length, count: Expr<'a>) {
        match length.ends {
            Ending::Zero => self.zeros(list, Expr::Whole(8), false),
            Ending::Padded { lenient } => {
                self.zeros(
                    list,
                    Expr::size(length.max).infix("-", count).infix("*", 8u32),
                    lenient,
                );
            }
            Ending::Count(_) | Ending::Input | Ending::Given(_) => {}
        }
    }

    /// With `open_up_to`, the list runs to the end of the input, and `count` may be unknown.
    fn elements(
        &mut self,
        list: &Place<'a>,
        element: &'a Node,
        count: Expr<'a>,
        open_up_to: Option<u64>,
        around: Neighbours<'a, '_>,
    ) {
        if list.is_bytes() {
            return self.push(Step::Bytes(list.clone(), count));
        }
        let index = self.local("index", Holds::Number);
        let (key, item, mapped) = match element.entry().filter(|_| list.contents() == Contents::Map)
        {
            Some([key, value]) => {
                let entry =
                    |field, is_key| Origin::Entry { of: list.clone(), index, field, is_key };
                let item = self.part(entry(key, true), &key.node, around);
                (&key.node, item, Some(self.part(entry(value, false), &value.node, around)))
            }
            None => (
                element,
                self.part(Origin::Element { of: list.clone(), index }, element, around),
                None,
            ),
        };
        let identity = (list.contents() != Contents::Items).then(|| {
            let direction = mem::replace(&mut self.direction, Direction::Write);
            let identity = self.part(Origin::Key, key, around);
            self.direction = direction;
            identity
        });
        let (goes_on, count) = match open_up_to {
            Some(max) => {
                (Expr::Call("more", [list.at(), index.into(), count, Expr::size(max)].into()), None)
            }
            None => (Expr::from(index).infix("<", count.clone()), Some(count)),
        };
        if !item.steps.is_empty() || mapped.is_some() {
            self.push(Step::Each(
                Each { list: list.clone(), index, goes_on, count, item, mapped, identity }.into(),
            ));
        }
    }

    fn part(
        &mut self,
        origin: Origin<'a>,
        node: &'a Node,
        around: Neighbours<'a, '_>,
    ) -> Branch<'a> {
        let place = self.place(origin, Some(node));
        self.branch(place, |this, place| this.value(node, place, around))
    }
}
