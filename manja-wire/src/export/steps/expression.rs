//! What steps compute, and the part of printing it that all languages share.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::place::Place;
use crate::export::schema::{Operator, Precision};

/// A variable of the generated function.
#[derive(Clone, Copy)]
pub(crate) struct Local {
    pub(crate) stem: &'static str,
    /// No other local or place of the function has it.
    pub(crate) id: usize,
    pub(crate) holds: Holds,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Holds {
    Number,
    Real,
    /// What `leave` needs to go on after a part of the input.
    Cursor,
}

impl fmt::Display for Local {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}", self.stem, self.id)
    }
}

#[derive(Clone)]
pub(crate) enum Expr<'a> {
    /// It is below 2^53, so a double holds it too.
    Whole(i64),
    Local(Local),
    /// An operator of C between the operands.
    Infix(&'static str, Vec<Expr<'a>>),
    /// A method of the cursor, named in snake case.
    Call(&'static str, Vec<Expr<'a>>),
    Term(Term<'a>),
}

/// What each language spells in its own way.
#[derive(Clone)]
pub(crate) enum Term<'a> {
    Real(f64),
    Bool(bool),
    /// 64 bits.
    Mask(u64),
    Bytes(&'a [u8]),
    /// Switches of the runtime, named in snake case.
    Options(Vec<&'static str>),
    /// The name of an `ErrorKind`.
    Kind(&'static str),
    /// A member of the cursor: `bit`, `end` or `identifies`.
    State(&'static str),
    /// What a refusal calls the place.
    At(Place<'a>),
    Value(Place<'a>),
    /// An integer, `bool` or tag, as a number to compute with. One beyond 2^53 may be inexact.
    Number(Place<'a>),
    /// The exact comparison of one of those with a constant.
    Compare(Place<'a>, Operator, i128),
    /// Whether an integer's place holds an integer. Only a `Dialect` that `doubts_integers` is asked.
    IsWhole(Place<'a>),
    /// Of an array, address, list, set or map.
    Len(Place<'a>),
    IsPresent(Place<'a>),
    /// The nearest float of that precision.
    Narrow(Box<Expr<'a>>, Precision),
    /// The nearest integer, ties to even.
    Round(Box<Expr<'a>>),
}

impl<'a> Expr<'a> {
    /// A limit past 2^53 is cut to that, which no input reaches either.
    pub(super) fn size(size: u64) -> Self {
        Self::Whole(size.min((1 << 53) - 1) as i64)
    }

    pub(super) fn infix(self, operator: &'static str, right: impl Into<Self>) -> Self {
        Self::Infix(operator, [self, right.into()].into())
    }

    /// The same, unless `right` would change nothing.
    pub(super) fn shifted(self, operator: &'static str, right: i64) -> Self {
        if right == 0 { self } else { self.infix(operator, right) }
    }

    /// Multiplied or divided, unless by 1.
    pub(super) fn scaled(self, operator: &'static str, factor: f64) -> Self {
        if factor == 1.0 { self } else { self.infix(operator, Term::Real(factor)) }
    }

    pub(super) fn narrowed(self, precision: Precision) -> Self {
        Term::Narrow(Box::new(self), precision).into()
    }

    pub(super) fn joined(operator: &'static str, operands: Vec<Self>, if_none: Self) -> Self {
        if operands.is_empty() { if_none } else { Self::Infix(operator, operands) }
    }
}

impl<'a> From<Term<'a>> for Expr<'a> {
    fn from(term: Term<'a>) -> Self {
        Self::Term(term)
    }
}

impl From<Local> for Expr<'_> {
    fn from(local: Local) -> Self {
        Self::Local(local)
    }
}

impl From<i64> for Expr<'_> {
    fn from(number: i64) -> Self {
        Self::Whole(number)
    }
}

impl From<u32> for Expr<'_> {
    fn from(number: u32) -> Self {
        Self::Whole(number.into())
    }
}

/// How one language spells expressions.
pub(crate) trait Syntax<'a> {
    fn term(&self, term: &Term<'a>) -> String;

    fn call(&self, method: &str, arguments: &[Expr<'a>]) -> String;

    fn operator(&self, operator: &'static str) -> &'static str {
        operator
    }

    fn local(&self, local: Local) -> String {
        local.to_string()
    }

    fn expression(&self, expr: &Expr<'a>) -> String {
        match expr {
            Expr::Whole(number) => number.to_string(),
            Expr::Local(local) => self.local(*local),
            Expr::Call(method, arguments) => self.call(method, arguments),
            Expr::Term(term) => self.term(term),
            Expr::Infix(_, operands) if operands.len() == 1 => self.expression(&operands[0]),
            Expr::Infix(operator, operands) => {
                let operands: Vec<_> =
                    operands.iter().map(|operand| self.operand(operand)).collect();
                operands.join(&format!(" {} ", self.operator(operator)))
            }
        }
    }

    /// Languages rank their operators differently, so brackets leave nothing to that.
    fn operand(&self, expr: &Expr<'a>) -> String {
        match expr {
            Expr::Infix(..) | Expr::Term(Term::Compare(..) | Term::IsPresent(_)) => {
                format!("({})", self.expression(expr))
            }
            _ => self.expression(expr),
        }
    }

    fn arguments(&self, arguments: &[Expr<'a>]) -> String {
        arguments.iter().map(|argument| self.expression(argument)).collect::<Vec<_>>().join(", ")
    }
}
