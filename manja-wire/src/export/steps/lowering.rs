//! What gathers the steps of one function, and the steps that every kind of value uses.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::mem;

use super::expression::{Expr, Holds, Local, Term};
use super::place::{Origin, Place};
use super::{Branch, Dialect, Direction, Step};
use crate::export::names::spoken;
use crate::export::schema::{Field, Node, Schema, Word};

pub(super) const BIT: Expr<'_> = Expr::Term(Term::State("bit"));
pub(super) const END: Expr<'_> = Expr::Term(Term::State("end"));

pub(super) struct Lowering<'a> {
    pub(super) schema: &'a Schema,
    pub(super) root: Place<'a>,
    pub(super) direction: Direction,
    pub(super) dialect: Dialect,
    steps: Vec<Step<'a>>,
    last_id: usize,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(schema: &'a Schema, direction: Direction, dialect: Dialect) -> Self {
        let root = Place { id: 0, origin: Rc::new(Origin::Root), node: None, is_attached: true };
        Self { schema, root, direction, dialect, steps: Vec::new(), last_id: 0 }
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

    pub(super) fn branch(
        &mut self,
        place: Place<'a>,
        lower: impl FnOnce(&mut Self, &Place<'a>),
    ) -> Branch<'a> {
        Branch { steps: self.block(|this| lower(this, &place)), place }
    }

    pub(super) fn place(&mut self, origin: Origin<'a>, node: Option<&'a Node>) -> Place<'a> {
        self.last_id += 1;
        let (origin, node) = (Rc::new(origin), node.map(Node::core));
        Place { id: self.last_id, origin, node, is_attached: !self.reads() }
    }

    /// Each field beside its place.
    pub(super) fn members(
        &mut self,
        of: &Place<'a>,
        fields: impl IntoIterator<Item = &'a Field>,
    ) -> Vec<(&'a Field, Place<'a>)> {
        let fields = Vec::from_iter(fields);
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

    /// Works out a number now, for later steps.
    pub(super) fn keep(&mut self, stem: &'static str, number: impl Into<Expr<'a>>) -> Expr<'a> {
        let local = self.local(stem, Holds::Number);
        self.push(Step::Let(local, number.into()));
        local.into()
    }

    pub(super) fn call<const N: usize>(&mut self, method: &'static str, arguments: [Expr<'a>; N]) {
        self.push(Step::Do(Expr::Call(method, arguments.into())));
    }

    pub(super) fn check(&mut self, condition: Expr<'a>, kind: &'static str, at: &Place<'a>) {
        self.call("check", [condition, Term::Kind(kind).into(), at.at()]);
    }

    /// `lenient` reads any bits.
    pub(super) fn zeros(&mut self, at: &Place<'a>, bits: Expr<'a>, lenient: bool) {
        match bits {
            Expr::Whole(0) => {}
            _ if self.reads() => self.call("zeros", [at.at(), bits, Term::Bool(lenient).into()]),
            _ => self.call("zeros", [at.at(), bits]),
        }
    }

    /// Reads a part of the input that `enter` turns to, and then goes on after all of it.
    pub(super) fn inside(&mut self, enter: Expr<'a>, lower: impl FnOnce(&mut Self)) {
        let outer = self.local("outer", Holds::Cursor);
        self.push(Step::Let(outer, enter));
        lower(self);
        self.call("leave", [outer.into()]);
    }

    pub(super) fn compose(
        &mut self,
        whole: &Place<'a>,
        parts: Vec<Place<'a>>,
        lower: impl FnOnce(&mut Self),
    ) {
        let steps = self.block(lower);
        if self.reads() || !steps.is_empty() {
            self.push(Step::Compose { whole: whole.clone(), parts, steps });
        }
    }
}

pub(super) fn places<'a>(members: &[(&'a Field, Place<'a>)]) -> Vec<Place<'a>> {
    members.iter().map(|(_, place)| place.clone()).collect()
}

pub(super) fn order<'a>(word: Word) -> Expr<'a> {
    Term::Options(Vec::from_iter(word.little_endian.then_some("little_endian"))).into()
}

/// Reads a count or a length.
pub(super) fn length<'a>(at: &Place<'a>, word: Word) -> Expr<'a> {
    Expr::Call("length", [at.at(), word.width.into(), order(word)].into())
}
