//! The steps of arrays, lists, sets, maps and text, and of each way in which they end.

use core::mem;

use super::expression::Holds::Number;
use super::expression::{Expr, Term, call};
use super::lowering::{BIT, END, Lowering, order};
use super::place::{Origin, Place};
use super::{Direction, Each, Step};
use crate::export::schema::{Contents, Ending, Extent, Length, Node};

const ENDED: Expr<'_> = Expr::Term(Term::State("ended"));

impl<'a> Lowering<'a> {
    pub(super) fn array(&mut self, array: &Place<'a>, element: &'a Node, len: u64) {
        self.has_len(array, len);
        self.elements(array, element, len.into(), None);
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
            self.check(Expr::from(Term::Len(array.clone())).infix("==", len), "Invalid", array);
        }
    }

    pub(super) fn list(&mut self, list: &Place<'a>, element: &'a Node, length: &Length) {
        let count = if self.reads() {
            self.read_count(list, length, element.bits)
        } else {
            self.write_count(list, length, Term::Len(list.clone()).into())
        };
        let open_max = (self.reads() && length.ends == Ending::Input).then_some(length.max);
        self.elements(list, element, count.clone(), open_max);
        self.close_list(list, length, &count);
    }

    pub(super) fn text(&mut self, text: &Place<'a>, length: &Length) {
        if !self.reads() {
            let count = self.write_count(text, length, call!("measure", text, text.value()));
            self.push(Step::Do(call!("text", text, text.value())));
            return self.close_list(text, length, &count);
        }
        let count = self.read_count(text, length, Extent { min: 8, max: 8 });
        if length.ends == (Ending::Padded { lenient: false }) {
            // Rust refuses bad padding before it looks at the UTF-8.
            let start = self.keep("start", Number, BIT);
            self.push(Step::Seek(BIT.infix("+", count.infix("*", 8u32))));
            self.close_list(text, length, &count);
            self.push(Step::Seek(start));
        }
        self.push(Step::Set(text.clone(), call!("text", text, &count)));
        self.close_list(text, length, &count);
    }

    fn read_count(&mut self, list: &Place<'a>, length: &Length, element: Extent) -> Expr<'a> {
        let (max, fixed) = (length.max, if element.min == element.max { element.min } else { 0 });
        let checked = |count| call!("count", list, count, max, element.min);
        let count = match &length.ends {
            Ending::Count(word) => checked(call!("length", list, word.width, order(*word))),
            Ending::Given(amount) => checked(self.amount(list, amount)),
            Ending::Input => call!("count_to_end", list, max, fixed),
            Ending::Zero => call!("count_to_zero", list, max, false),
            Ending::Padded { .. } => call!("count_to_zero", list, max, true),
        };
        self.keep("count", Number, count)
    }

    fn write_count(&mut self, list: &Place<'a>, length: &Length, count: Expr<'a>) -> Expr<'a> {
        let count = self.keep("count", Number, count);
        self.check(count.infix("<=", length.max), "TooLong", list);
        let call = match &length.ends {
            Ending::Count(word) => call!("length", list, &count, word.width, order(*word)),
            Ending::Given(amount) => {
                if let Some(governor) = self.unknown(&amount.of) {
                    self.imply_amount(&governor, amount, count.clone(), list);
                    return count;
                }
                let agrees = count.infix("==", self.amount(list, amount));
                call!("check", agrees, Term::Kind("Invalid"), list)
            }
            Ending::Input => return count,
            Ending::Zero | Ending::Padded { .. } => call!("refuse_zero", list, list.value()),
        };
        self.push(Step::Do(call));
        count
    }

    fn close_list(&mut self, list: &Place<'a>, length: &Length, count: &Expr<'a>) {
        let spare = Expr::from(length.max).infix("-", count);
        match length.ends {
            Ending::Zero => self.zeros(list, 8u32, false),
            Ending::Padded { lenient } => self.zeros(list, spare.infix("*", 8u32), lenient),
            Ending::Input => self.note_ended(true),
            Ending::Count(_) | Ending::Given(_) => {}
        }
    }

    /// Tells a writer whether what it has just written runs to the end of the input, if any list needs to know.
    pub(super) fn note_ended(&mut self, has_ended: bool) {
        if self.schema.has_ending_elements && !self.reads() {
            self.push(Step::Assign(ENDED, u32::from(has_ended).into()));
        }
    }

    /// With `open_max`, the list runs to the end of the input, and `count` may be unknown.
    fn elements(
        &mut self,
        of: &Place<'a>,
        element: &'a Node,
        count: Expr<'a>,
        open_max: Option<u64>,
    ) {
        if of.is_bytes() {
            return self.push(Step::Bytes(of.clone(), count));
        }
        let (index, list) = (self.local("index", Number), of.clone());
        let entry = element.entry().filter(|_| of.contents() == Contents::Map);
        let part = |field, is_key| Origin::Entry { of: of.clone(), index, field, is_key };
        let (origin, key) = match entry {
            Some([key, _]) => (part(key, true), &key.node),
            None => (Origin::Element { of: of.clone(), index }, element),
        };
        let mut item = self.branch(origin, key);
        if element.is_open && !self.reads() && self.schema.has_ending_elements {
            let may_follow =
                call!("check", ENDED.infix("==", 0u32), Term::Kind("Invalid"), &item.place);
            item.steps.insert(0, Step::Do(may_follow));
        }
        let mapped = entry.map(|[_, value]| self.branch(part(value, false), &value.node));
        let direction = mem::replace(&mut self.direction, Direction::Write);
        let identity = (of.contents() != Contents::Items).then(|| self.branch(Origin::Key, key));
        self.direction = direction;
        let (goes_on, count) = match open_max {
            Some(max) => (call!("more", of, index, count, max), None),
            None => (Expr::from(index).infix("<", &count), Some(count)),
        };
        if !item.steps.is_empty() || mapped.is_some() {
            let each = Each { list, index, goes_on, count, item, mapped, identity };
            self.push(Step::Each(each.into()));
        }
    }
}
