//! What steps compute, and the part of printing it that all languages share.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::place::Place;
use super::{Each, Step};
use crate::export::code::joined;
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
    /// An operator of C between the operands, or `//` for a division of integers that leaves nothing.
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
    /// A member of the cursor: `bit`, `end`, `ended` or `identifies`.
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

/// A call of the cursor's method. A place among the arguments stands for its path.
macro_rules! call {
    ($method:expr, $($argument:expr),*) => { Expr::Call($method, [$(Expr::from($argument)),*].into()) };
}
pub(super) use call;

macro_rules! conversions {
    ($($value:ident: $ty:ty => $expr:expr,)*) => {$(
        impl<'a> From<$ty> for Expr<'a> {
            fn from($value: $ty) -> Self { $expr }
        }
    )*};
}

conversions! {
    expr: &Expr<'a> => expr.clone(),
    term: Term<'a> => Self::Term(term),
    local: Local => Self::Local(local),
    place: &Place<'a> => Self::Term(Term::At(place.clone())),
    truth: bool => Self::Term(Term::Bool(truth)),
    real: f64 => Self::Term(Term::Real(real)),
    number: i64 => Self::Whole(number),
    width: u32 => Self::Whole(width.into()),
    // No input reaches a limit past 2^53 either.
    limit: u64 => Self::Whole(limit.min((1 << 53) - 1) as i64),
}

impl<'a> Expr<'a> {
    pub(super) fn infix(&self, operator: &'static str, right: impl Into<Self>) -> Self {
        Self::Infix(operator, [self.clone(), right.into()].into())
    }

    /// The same, but nothing is shifted by 0, and nothing multiplied or divided by 1.
    pub(super) fn then(&self, operator: &'static str, right: impl Into<Self>) -> Self {
        match right.into() {
            Self::Whole(0) | Self::Term(Term::Real(1.0)) => self.clone(),
            right => self.infix(operator, right),
        }
    }

    pub(super) fn narrowed(self, precision: Precision) -> Self {
        Term::Narrow(Box::new(self), precision).into()
    }

    pub(super) fn joined(operator: &'static str, all: Vec<Self>, if_none: Self) -> Self {
        if all.is_empty() { if_none } else { Self::Infix(operator, all) }
    }
}

/// How one language spells steps. Each gives whole lines.
pub(crate) trait Printer {
    fn term(&self, term: &Term<'_>) -> String;

    fn call(&self, method: &str, arguments: &[Expr<'_>]) -> String;

    fn step(&self, step: &Step<'_>) -> String;

    fn operator(&self, operator: &'static str) -> &'static str {
        if operator == "//" { "/" } else { operator }
    }

    fn local(&self, local: Local) -> String {
        local.to_string()
    }

    fn steps(&self, steps: &[Step<'_>]) -> String {
        steps.iter().map(|step| self.step(step)).collect()
    }

    /// The steps of an element, and in a map those of its value too.
    fn element(&self, each: &Each<'_>) -> String {
        [&each.item].into_iter().chain(&each.mapped).map(|part| self.steps(&part.steps)).collect()
    }

    fn expr(&self, expr: &Expr<'_>) -> String {
        match expr {
            Expr::Whole(number) => number.to_string(),
            Expr::Local(local) => self.local(*local),
            Expr::Call(method, arguments) => self.call(method, arguments),
            Expr::Term(term) => self.term(term),
            Expr::Infix(_, operands) if operands.len() == 1 => self.expr(&operands[0]),
            Expr::Infix(operator, operands) => {
                let operands = operands.iter().map(|operand| self.operand(operand));
                joined(operands, &format!(" {} ", self.operator(operator)))
            }
        }
    }

    /// Languages rank their operators differently, so brackets leave nothing to that.
    fn operand(&self, expr: &Expr<'_>) -> String {
        let is_loose =
            matches!(expr, Expr::Infix(..) | Expr::Term(Term::Compare(..) | Term::IsPresent(_)));
        if is_loose { format!("({})", self.expr(expr)) } else { self.expr(expr) }
    }

    fn arguments(&self, arguments: &[Expr<'_>]) -> String {
        joined(arguments.iter().map(|argument| self.expr(argument)), ", ")
    }
}
