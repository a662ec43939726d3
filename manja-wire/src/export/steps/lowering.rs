//! What gathers the steps of one function, and the steps that every kind of value uses.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::mem;

use super::computed::Computed;
use super::expression::{Expr, Holds, Local, Term, call};
use super::place::{Origin, Place};
use super::{Branch, Dialect, Direction, Step};
use crate::export::names::spoken;
use crate::export::schema::{Field, Node, Schema, Word};

pub(super) const BIT: Expr<'_> = Expr::Term(Term::State("bit"));
pub(super) const END: Expr<'_> = Expr::Term(Term::State("end"));

/// A field beside its place.
pub(super) type Member<'a> = (&'a Field, Place<'a>);

pub(super) struct Lowering<'a> {
    pub(super) schema: &'a Schema,
    pub(super) root: Place<'a>,
    pub(super) direction: Direction,
    pub(super) dialect: Dialect,
    /// The parts of the struct or variant in hand, which are all that a rule can name.
    pub(super) neighbours: Vec<Place<'a>>,
    /// Where the value of the type in hand starts, if its padding or a checksum needs that.
    pub(super) start: Option<Expr<'a>>,
    /// The numbers that the structs or variants in hand work out.
    pub(super) computed: Vec<Computed<'a>>,
    /// Where the fields begin, inside an `lsb_first` struct. A writer goes backward there, and needs no number.
    pub(super) lsb_start: Option<Expr<'a>>,
    steps: Vec<Step<'a>>,
    last_id: usize,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(schema: &'a Schema, direction: Direction, dialect: Dialect) -> Self {
        let root = Place { id: 0, origin: Rc::new(Origin::Root), node: None, is_attached: true };
        let (neighbours, start, computed, lsb_start, steps) = Default::default();
        Self {
            schema,
            root,
            direction,
            dialect,
            neighbours,
            start,
            computed,
            lsb_start,
            steps,
            last_id: 0,
        }
    }

    pub(super) fn reads(&self) -> bool {
        self.direction == Direction::Read
    }

    pub(super) fn push(&mut self, step: Step<'a>) {
        self.steps.push(step);
    }

    /// Takes the steps that `lower` adds.
    pub(super) fn block(&mut self, lower: impl FnOnce(&mut Self)) -> Vec<Step<'a>> {
        let outer = mem::take(&mut self.steps);
        lower(self);
        mem::replace(&mut self.steps, outer)
    }

    pub(super) fn place(&mut self, origin: Origin<'a>, node: Option<&'a Node>) -> Place<'a> {
        self.last_id += 1;
        let (origin, node) = (Rc::new(origin), node.map(Node::core));
        Place { id: self.last_id, origin, node, is_attached: !self.reads() }
    }

    /// A new place, and the steps of its value.
    pub(super) fn branch(&mut self, origin: Origin<'a>, node: &'a Node) -> Branch<'a> {
        let place = self.place(origin, Some(node));
        Branch { steps: self.block(|this| this.value(node, &place)), place }
    }

    pub(super) fn members(&mut self, of: &Place<'a>, fields: Vec<&'a Field>) -> Vec<Member<'a>> {
        let member = |(position, &field): (usize, &&'a Field)| {
            let spoken = spoken(field, position, fields.len());
            let origin = Origin::Field { of: of.clone(), field, position, spoken };
            (field, self.place(origin, Some(&field.node)))
        };
        fields.iter().enumerate().map(member).collect()
    }

    pub(super) fn local(&mut self, stem: &'static str, holds: Holds) -> Local {
        self.last_id += 1;
        Local { stem, id: self.last_id, holds }
    }

    /// Works something out now, for later steps.
    pub(super) fn keep(&mut self, stem: &'static str, holds: Holds, value: Expr<'a>) -> Expr<'a> {
        let local = self.local(stem, holds);
        self.push(Step::Let(local, value));
        local.into()
    }

    /// The same for a number that later steps change.
    pub(super) fn variable(&mut self, stem: &'static str, first: Expr<'a>) -> Expr<'a> {
        let local = self.local(stem, Holds::Number);
        self.push(Step::Var(local, first));
        local.into()
    }

    /// Lets `lower` add steps that take no shortcuts.
    pub(super) fn plainly(&mut self, lower: impl FnOnce(&mut Self)) {
        let word_bits = self.dialect.word_bits.take();
        lower(self);
        self.dialect.word_bits = word_bits;
    }

    pub(super) fn check(&mut self, condition: Expr<'a>, kind: &'static str, at: &Place<'a>) {
        self.push(Step::Do(call!("check", condition, Term::Kind(kind), at)));
    }

    /// `lenient` reads any bits.
    pub(super) fn zeros(&mut self, at: &Place<'a>, bits: impl Into<Expr<'a>>, lenient: bool) {
        match bits.into() {
            Expr::Whole(0) => {}
            Expr::Whole(bits) if self.lsb_start.is_some() => {
                self.low_zeros(at, bits as u64, lenient)
            }
            bits if self.reads() => self.push(Step::Do(call!("zeros", at, bits, lenient))),
            bits => self.push(Step::Do(call!("zeros", at, bits))),
        }
    }

    /// Reads a part of the input that `enter` turns to, and then goes on after all of it.
    pub(super) fn inside(&mut self, enter: Expr<'a>, lower: impl FnOnce(&mut Self)) {
        let outer = self.keep("outer", Holds::Cursor, enter);
        lower(self);
        self.push(Step::Do(call!("leave", outer)));
    }
}

pub(super) fn places<'a>(members: &[Member<'a>]) -> Vec<Place<'a>> {
    members.iter().map(|(_, place)| place.clone()).collect()
}

pub(super) fn order<'a>(word: Word) -> Term<'a> {
    Term::Options(Vec::from_iter(word.little_endian.then_some("little_endian")))
}
