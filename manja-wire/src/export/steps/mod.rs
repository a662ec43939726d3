//! The wire's rules as small steps, from which every language is printed.
//!
//! [`lower`] turns one type of the schema into the steps that read or write it. List endings, governors,
//! defaults, checks and their order are all settled here. A language only spells the steps, and
//! implements in its runtime the calls that they make. `docs/maintaining.md` lists those calls.

mod checksums;
mod computed;
mod expression;
mod lists;
mod lowering;
mod lsb_first;
mod place;
mod records;
mod shortcuts;
mod values;

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::schema::{Schema, Type};
pub(super) use expression::{Expr, Holds, Local, Printer, Term};
use lowering::Lowering;
pub(super) use place::{Origin, Place};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Read,
    Write,
}

impl Direction {
    /// What the languages that have a reader and a writer call the one in hand.
    pub(super) fn cursor(self) -> &'static str {
        if self == Self::Read { "r" } else { "w" }
    }
}

pub(super) enum Step<'a> {
    /// A call of the runtime.
    Do(Expr<'a>),
    Let(Local, Expr<'a>),
    /// The same for a number that will change. Only a writer has these, and the next.
    Var(Local, Expr<'a>),
    /// Changes such a number, or a member of the cursor.
    Assign(Expr<'a>, Expr<'a>),
    /// Gives a leaf the value that was read.
    Set(Place<'a>, Expr<'a>),
    /// Moves the cursor to a bit.
    Seek(Expr<'a>),
    /// An integer, a `bool` or a tag. Each language has its own types for these.
    Integer(Place<'a>),
    /// So many plain bytes: a list or array of them, or an address.
    Bytes(Place<'a>, Expr<'a>),
    /// A value of a type that has steps of its own.
    Nested(Place<'a>, &'a Type),
    /// A struct, variant or tuple. A language that builds values makes it of these parts, after its steps.
    Compose(Branch<'a>, Vec<Place<'a>>),
    /// An option, whether it has a value, and that value's steps.
    Optional(Place<'a>, Expr<'a>, Branch<'a>),
    Each(Box<Each<'a>>),
    /// A tag, and its variants with any `other` last. A tag that has none is `UnknownTag`.
    Switch(Place<'a>, Vec<Case<'a>>),
    Shortcut(Shortcut<'a>),
}

pub(super) struct Case<'a> {
    pub(super) name: &'a str,
    /// The `other` variant has none.
    pub(super) tag: Option<i128>,
    pub(super) variant: Branch<'a>,
}

/// Two ways to the same `results`. The `quick` one is right if `applies`, and never refuses a value.
pub(super) struct Shortcut<'a> {
    pub(super) results: Vec<Place<'a>>,
    pub(super) applies: Expr<'a>,
    pub(super) quick: Vec<Step<'a>>,
    pub(super) plain: Vec<Step<'a>>,
}

/// A part of a value, and its steps.
pub(super) struct Branch<'a> {
    pub(super) place: Place<'a>,
    pub(super) steps: Vec<Step<'a>>,
}

/// The elements of an array, list, set or map. A refusal inside gains the index in its path.
pub(super) struct Each<'a> {
    pub(super) list: Place<'a>,
    /// It counts from 0.
    pub(super) index: Local,
    /// Whether another element comes.
    pub(super) goes_on: Expr<'a>,
    /// How many there are, unless only reading them tells.
    pub(super) count: Option<Expr<'a>>,
    /// The element, or in a map its key.
    pub(super) item: Branch<'a>,
    /// In a map, the key's value.
    pub(super) mapped: Option<Branch<'a>>,
    /// In a set or map, a repeated key is `Invalid`. Keys are equal if these steps write the same bits.
    pub(super) identity: Option<Branch<'a>>,
}

/// What a language asks of its steps.
#[derive(Clone, Copy, Default)]
pub(super) struct Dialect {
    /// The most bits that it shifts quickly. With `None` it gets no shortcuts.
    pub(super) word_bits: Option<u32>,
    /// Its types let an integer's place hold something else, such as 1.5.
    pub(super) doubts_integers: bool,
}

pub(super) fn lower<'a>(
    schema: &'a Schema,
    ty: &'a Type,
    direction: Direction,
    dialect: Dialect,
) -> Vec<Step<'a>> {
    Lowering::new(schema, direction, dialect).block(|lowering| lowering.whole_type(ty))
}
