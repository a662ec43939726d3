//! Neighbouring small numbers, read or written as a few words with one test.
//!
//! A shortcut knows only success. For a value to clamp or to refuse, and for input that ends too soon, it
//! leaves the work to the plain steps. So it cannot change a verdict.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::expression::{Expr, Holds, Term, call};
use super::lowering::{BIT, END, Lowering, Member, places};
use super::place::Place;
use super::{Branch, Shortcut, Step};
use crate::export::schema::{Body, FlagWord, Integer, Leaf, Meaning, Node, Quantized, Shape};

/// A longer run is cut in two, which keeps its test short.
const MOST_BITS: u32 = 256;
/// What JavaScript's operators take.
const WIDEST: u32 = 32;

enum Piece<'a> {
    /// So many zeros, and whether any bits are read in their place.
    Zeros(u32, bool),
    Number(Place<'a>, &'a Integer, Option<&'a Quantized>),
    /// No bits: it makes a struct of the pieces just before it.
    Struct(Place<'a>, Vec<Place<'a>>),
}

impl Piece<'_> {
    fn width(&self) -> u32 {
        match self {
            Self::Zeros(width, _) => *width,
            Self::Number(_, number, _) => number.width,
            Self::Struct(..) => 0,
        }
    }
}

/// Pieces in the order of the wire.
type Run<'a> = Vec<Piece<'a>>;

fn bits(run: &[Piece<'_>]) -> u32 {
    run.iter().map(Piece::width).sum()
}

impl<'a> Lowering<'a> {
    /// The steps of all the fields.
    pub(super) fn fields(&mut self, mut rest: &[Member<'a>]) {
        while !rest.is_empty() {
            let (mut run, mut taken) = (Run::new(), 0);
            while let Some(more) = rest.get(taken).and_then(|member| self.field_pieces(member))
                && bits(&run) + bits(&more) <= MOST_BITS
            {
                run.extend(more);
                taken += 1;
            }
            let members;
            (members, rest) = rest.split_at(taken.max(1));
            self.shortcut(&run, members, |this| members.iter().for_each(|one| this.field(one)));
        }
    }

    pub(super) fn flags_at_once(
        &mut self,
        word: &'a FlagWord,
        members: &[Member<'a>],
        plain: impl FnOnce(&mut Self),
    ) {
        let run = self.flag_pieces(word, members).unwrap_or_default();
        self.shortcut(&run, members, plain);
    }

    // These give `None` if something is not small.

    fn field_pieces(&mut self, (field, place): &Member<'a>) -> Option<Run<'a>> {
        let may_be_absent = self.reads() && field.default.is_some();
        let is_short = (1..=MOST_BITS.into()).contains(&field.node.bits.max);
        if may_be_absent || !is_short { None } else { self.pieces(&field.node, place) }
    }

    fn pieces(&mut self, node: &'a Node, place: &Place<'a>) -> Option<Run<'a>> {
        let (number, grid) = match &node.shape {
            Shape::Leaf(Leaf::Integer(number)) => (number, None),
            Shape::Leaf(Leaf::Quantized(grid)) => (&grid.index, Some(grid)),
            Shape::Reserved { before, inner, after, lenient } => {
                let runs =
                    [zeros(*before, *lenient), self.pieces(inner, place), zeros(*after, *lenient)];
                return in_a_row(runs);
            }
            _ => return self.struct_pieces(place, node),
        };
        let is_small = matches!(number.meaning, Meaning::Number | Meaning::Bool)
            && (1..=WIDEST).contains(&number.width)
            && number.base.unsigned_abs() >> 32 == 0
            && number.native.bits <= 64
            && !(number.varint || number.little_endian);
        is_small.then(|| [Piece::Number(place.clone(), number, grid)].into())
    }

    fn struct_pieces(&mut self, place: &Place<'a>, node: &'a Node) -> Option<Run<'a>> {
        let ty = node.named(self.schema)?;
        let members = self.members(place, ty.fields());
        let mut run = match ty.body() {
            _ if ty.parts.len() > 1 || ty.extensible.is_some() || ty.frames_its_fields() => None,
            _ if ty.fields().iter().any(|field| field.computed) => None,
            Body::Fields(_) => in_a_row(members.iter().map(|member| self.field_pieces(member))),
            Body::Flags(word) => self.flag_pieces(word, &members),
            Body::Enum(_) => None,
        }?;
        run.push(Piece::Struct(place.clone(), places(&members)));
        Some(run)
    }

    fn flag_pieces(&mut self, body: &'a FlagWord, members: &[Member<'a>]) -> Option<Run<'a>> {
        let mut above = (!body.word.little_endian).then_some(body.word.width)?;
        let (mut flags, mut runs) = (Vec::from_iter(body.flags.iter().zip(members)), Vec::new());
        flags.sort_by_key(|(flag, _)| Reverse(flag.bit));
        for (flag, member) in flags {
            let gap = above.checked_sub(flag.bit + flag.width)?;
            runs.extend([zeros(gap.into(), body.lenient), self.field_pieces(member)]);
            above = flag.bit;
        }
        in_a_row(runs.into_iter().chain([zeros(above.into(), body.lenient)]))
    }

    fn shortcut(
        &mut self,
        run: &[Piece<'a>],
        members: &[Member<'a>],
        plain: impl FnOnce(&mut Self),
    ) {
        let numbers = run.iter().filter(|piece| matches!(piece, Piece::Number(..))).count();
        let Some(word_bits) = self.dialect.word_bits.filter(|_| numbers > 1) else {
            return plain(self);
        };
        let (mut tests, mut quick, mut offset, mut used) =
            (Vec::new(), Vec::new(), 0, bits(&run[..1]));
        let words = run.chunk_by(|_, next| {
            let fits = used + next.width() <= word_bits;
            used = next.width() + if fits { used } else { 0 };
            fits
        });
        for word in words {
            let placed = (0..word.len()).map(|at| (&word[at], bits(&word[at + 1..])));
            if self.reads() {
                let mut all = call!("peek", offset, bits(word));
                if word.iter().any(|one| matches!(one, Piece::Number(..) | Piece::Zeros(_, false)))
                {
                    all = self.keep("word", Holds::Number, all);
                }
                for (piece, below) in placed {
                    quick.extend(take(piece, all.then(">>", below), &mut tests));
                }
            } else {
                // The lowest come first, since Python is quicker with small numbers.
                let parts = placed.rev().filter_map(|(piece, below)| {
                    Some(self.give(piece, &mut tests)?.then("<<", below))
                });
                let all = Expr::joined("|", parts.collect(), Expr::Whole(0));
                quick.push(Step::Do(call!("put", all, bits(word))));
            }
            offset += bits(word);
        }
        if self.reads() {
            tests.insert(0, BIT.infix("+", offset).infix("<=", END));
            quick.insert(0, Step::Seek(BIT.infix("+", offset)));
        } else if tests.is_empty() {
            return quick.into_iter().for_each(|step| self.push(step));
        }
        let (applies, plain) = (Expr::Infix("&&", tests), self.block(plain));
        let results = if self.reads() { places(members) } else { Vec::new() };
        self.push(Step::Shortcut(Shortcut { results, applies, quick, plain }));
    }

    /// What to write for a piece, unless that is zeros.
    fn give(&mut self, piece: &Piece<'a>, tests: &mut Vec<Expr<'a>>) -> Option<Expr<'a>> {
        let Piece::Number(place, number, grid) = piece else { return None };
        let (whole, base) = (Expr::from(Term::Number(place.clone())), number.base as i64);
        let (tested, index) = match grid {
            None if place.is_bool() => return Some(whole),
            None => {
                let is_whole = Term::IsWhole(place.clone()).into();
                tests.extend(self.dialect.doubts_integers.then_some(is_whole));
                (whole.clone(), whole)
            }
            Some(grid) => {
                let value = place.value().narrowed(grid.precision);
                let steps =
                    self.keep("steps", Holds::Real, value.then("*", grid.mul).then("/", grid.div));
                (steps.clone(), Term::Round(Box::new(steps)).into())
            }
        };
        let wraps = grid.is_some_and(|grid| grid.wraps);
        let (low, high) = if wraps { (-1 << 50, 1 << 50) } else { (number.low, number.high) };
        let limit =
            |end: i128| if grid.is_some() { (end as f64).into() } else { Expr::Whole(end as i64) };
        tests.extend([tested.infix(">=", limit(low)), tested.infix("<=", limit(high))]);
        let bits = index.then("-", base);
        Some(if low < number.base { bits.infix("&", mask(number.width)) } else { bits })
    }
}

fn zeros<'a>(width: u64, lenient: bool) -> Option<Run<'a>> {
    let width = u32::try_from(width).ok().filter(|&width| width <= WIDEST)?;
    Some(Run::from_iter((width > 0).then_some(Piece::Zeros(width, lenient))))
}

fn in_a_row<'a>(runs: impl IntoIterator<Item = Option<Run<'a>>>) -> Option<Run<'a>> {
    Some(runs.into_iter().collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
}

/// The step that reads the piece which is lowest in `bits`.
fn take<'a>(piece: &Piece<'a>, bits: Expr<'a>, tests: &mut Vec<Expr<'a>>) -> Option<Step<'a>> {
    let (place, number, grid) = match piece {
        Piece::Zeros(width, lenient) => {
            tests.extend((!lenient).then(|| bits.infix("&", mask(*width)).infix("==", 0u32)));
            return None;
        }
        Piece::Struct(place, parts) => {
            let whole = Branch { place: place.clone(), steps: Vec::new() };
            return Some(Step::Compose(whole, parts.clone()));
        }
        Piece::Number(place, number, grid) => (place, number, grid),
    };
    // The top bit counts apart where it is a sign, and where JavaScript's `&` would take it for one.
    let (width, base, top) = (number.width, number.base as i64, 1i64 << (number.width - 1));
    let top_bit = bits.then(">>", width - 1).infix("&", 1u32);
    // It is subtracted, since Mono multiplies by -2^31 as if by 2^31.
    let with_top = |sign| bits.infix("&", top - 1).infix(sign, top_bit.infix("*", top));
    let (value, least) = match (number.signed, width) {
        (true, _) => (with_top("-"), -top),
        (false, WIDEST) => (with_top("+").then("+", base), base),
        (false, _) => (bits.infix("&", mask(width)).then("+", base), base),
    };
    let (low, high) = (number.low as i64, number.high as i64);
    tests.extend((low > least).then(|| value.infix(">=", low)));
    tests.extend((high < least + mask(width)).then(|| value.infix("<=", high)));
    let value = match grid {
        Some(grid) if is_exact(grid) => value.infix("*", grid.div / grid.mul),
        Some(grid) => value.infix("/", grid.mul).then("*", grid.div).narrowed(grid.precision),
        None if place.is_bool() => value.infix("!=", 0u32),
        None => value,
    };
    Some(Step::Set(place.clone(), value))
}

/// Whether every value is an `f32` as it is worked out, as with a step of 1/128, or 8 bits of degrees.
fn is_exact(Quantized { precision, mul, div, index, .. }: &Quantized) -> bool {
    let digits = |real: f64| 53 - (real.to_bits() | 1 << 52).trailing_zeros();
    let index_digits =
        128 - index.low.unsigned_abs().max(index.high.unsigned_abs()).leading_zeros();
    let is_ordinary = (1e-20..1e20).contains(&(div / mul));
    precision.width() >= 32 && digits(*mul) == 1 && digits(*div) + index_digits <= 24 && is_ordinary
}

fn mask(width: u32) -> i64 {
    (1 << width) - 1
}
