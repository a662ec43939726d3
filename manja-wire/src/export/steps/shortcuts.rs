//! Neighbouring small numbers, read or written as a few words with one test.
//!
//! A shortcut knows only success. For a value to clamp or to refuse, and for input that ends too soon, it
//! leaves the work to the plain steps. So it cannot change a verdict.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::Step;
use super::expression::{Expr, Holds, Term};
use super::lowering::{BIT, END, Lowering, places};
use super::place::Place;
use super::values::Neighbours;
use crate::export::schema::{
    Body, Field, FlagWord, Integer, Leaf, Meaning, Node, Quantized, Shape,
};

/// A longer run is cut in two, which keeps its test short.
const MOST_BITS: u32 = 256;
/// What JavaScript's operators take.
const WIDEST_PIECE: u32 = 32;

enum Piece<'a> {
    Zeros { width: u32, lenient: bool },
    Number { place: Place<'a>, number: &'a Integer, grid: Option<&'a Quantized> },
}

impl Piece<'_> {
    fn width(&self) -> u32 {
        match self {
            Self::Zeros { width, .. } => *width,
            Self::Number { number, .. } => number.width,
        }
    }
}

#[derive(Default)]
struct Run<'a> {
    /// In the order of the wire.
    pieces: Vec<Piece<'a>>,
    /// The steps that make structs of them, the innermost first.
    structs: Vec<Step<'a>>,
}

impl<'a> Run<'a> {
    fn bits(&self) -> u32 {
        self.pieces.iter().map(Piece::width).sum()
    }

    fn is_worthwhile(&self) -> bool {
        self.pieces.iter().filter(|piece| matches!(piece, Piece::Number { .. })).count() > 1
    }

    fn zeros(&mut self, width: u64, lenient: bool) -> Option<()> {
        let width = u32::try_from(width).ok().filter(|&width| width <= WIDEST_PIECE)?;
        self.pieces.extend((width > 0).then_some(Piece::Zeros { width, lenient }));
        Some(())
    }

    fn number(
        &mut self,
        place: &Place<'a>,
        number: &'a Integer,
        grid: Option<&'a Quantized>,
    ) -> Option<()> {
        let is_small = matches!(number.meaning, Meaning::Number | Meaning::Bool)
            && (1..=WIDEST_PIECE).contains(&number.width)
            && number.base.unsigned_abs() >> 32 == 0
            && number.native.bits <= 64
            && !(number.varint || number.little_endian);
        is_small.then(|| self.pieces.push(Piece::Number { place: place.clone(), number, grid }))
    }

    /// Each word's pieces, with the bits that lie below each in it.
    fn words(&self, word_bits: u32) -> Vec<Vec<(&Piece<'a>, u32)>> {
        let (mut words, mut used) = (Vec::<Vec<(&Piece<'a>, u32)>>::new(), word_bits);
        for piece in &self.pieces {
            if used + piece.width() > word_bits {
                words.push(Vec::new());
                used = 0;
            }
            used += piece.width();
            let word = words.last_mut().expect("the first piece starts one");
            word.iter_mut().for_each(|(_, below)| *below += piece.width());
            word.push((piece, 0));
        }
        words
    }
}

/// What a shortcut tests, and what it then does.
#[derive(Default)]
struct Plan<'a> {
    tests: Vec<Expr<'a>>,
    steps: Vec<Step<'a>>,
}

impl<'a> Lowering<'a> {
    /// The steps of all the fields.
    pub(super) fn fields(&mut self, around: Neighbours<'a, '_>) {
        let mut rest = around.members;
        while !rest.is_empty() {
            let (mut run, mut taken) = (Run::default(), 0);
            for (field, place) in rest {
                let mut more = Run::default();
                let is_small = self.gather_field(field, place, &mut more).is_some();
                if !is_small || run.bits() + more.bits() > MOST_BITS {
                    break;
                }
                run.pieces.append(&mut more.pieces);
                run.structs.append(&mut more.structs);
                taken += 1;
            }
            let members;
            (members, rest) = rest.split_at(taken.max(1));
            self.shortcut(run, places(members), |this| {
                members.iter().for_each(|(field, place)| this.field(field, place, around));
            });
        }
    }

    pub(super) fn flags_at_once(
        &mut self,
        word: &'a FlagWord,
        members: &[(&'a Field, Place<'a>)],
        plain: impl FnOnce(&mut Self),
    ) {
        let mut run = Run::default();
        match self.gather_flags(word, members, &mut run) {
            Some(()) => self.shortcut(run, places(members), plain),
            None => plain(self),
        }
    }

    // These add to `run`, or return `None` if something is not small.

    fn gather_field(
        &mut self,
        field: &'a Field,
        place: &Place<'a>,
        run: &mut Run<'a>,
    ) -> Option<()> {
        let may_be_absent = self.reads() && field.default.is_some();
        let is_short = (1..=MOST_BITS.into()).contains(&field.node.bits.max);
        if may_be_absent || !is_short { None } else { self.gather(&field.node, place, run) }
    }

    fn gather(&mut self, node: &'a Node, place: &Place<'a>, run: &mut Run<'a>) -> Option<()> {
        match &node.shape {
            Shape::Leaf(Leaf::Integer(number)) => run.number(place, number, None),
            Shape::Leaf(Leaf::Quantized(grid)) => run.number(place, &grid.index, Some(grid)),
            Shape::Reserved { before, inner, after, lenient } => {
                run.zeros(*before, *lenient)?;
                self.gather(inner, place, run)?;
                run.zeros(*after, *lenient)
            }
            _ => {
                let ty = node
                    .named(self.schema)
                    .filter(|ty| ty.parts.len() == 1 && ty.extensible.is_none())?;
                let members = self.members(place, ty.fields());
                match ty.body() {
                    Body::Fields(_) => members
                        .iter()
                        .try_for_each(|(field, place)| self.gather_field(field, place, run))?,
                    Body::Flags(word) => self.gather_flags(word, &members, run)?,
                    Body::Enum(_) => return None,
                }
                run.structs.push(Step::Compose {
                    whole: place.clone(),
                    parts: places(&members),
                    steps: Vec::new(),
                });
                Some(())
            }
        }
    }

    fn gather_flags(
        &mut self,
        body: &'a FlagWord,
        members: &[(&'a Field, Place<'a>)],
        run: &mut Run<'a>,
    ) -> Option<()> {
        let mut above = (!body.word.little_endian).then_some(body.word.width)?;
        let mut flags: Vec<_> = body.flags.iter().zip(members).collect();
        flags.sort_by_key(|(flag, _)| Reverse(flag.bit));
        for (flag, (field, place)) in flags {
            run.zeros(above.checked_sub(flag.bit + flag.width)?.into(), body.lenient)?;
            self.gather_field(field, place, run)?;
            above = flag.bit;
        }
        run.zeros(above.into(), body.lenient)
    }

    fn shortcut(
        &mut self,
        mut run: Run<'a>,
        results: Vec<Place<'a>>,
        plain: impl FnOnce(&mut Self),
    ) {
        let Some(word_bits) = self.dialect.word_bits.filter(|_| run.is_worthwhile()) else {
            return plain(self);
        };
        let (mut plan, mut offset) = (Plan::default(), 0);
        for word in run.words(word_bits) {
            let width: u32 = word.iter().map(|(piece, _)| piece.width()).sum();
            if self.reads() {
                let bits =
                    self.keep("word", Expr::Call("peek", [offset.into(), width.into()].into()));
                word.iter().for_each(|&(piece, below)| {
                    plan.take(piece, bits.clone().shifted(">>", below.into()))
                });
            } else {
                let placed = |&(piece, below): &(&Piece<'a>, u32)| {
                    Some(self.bits_of(piece, &mut plan)?.shifted("<<", below.into()))
                };
                let bits =
                    Expr::joined("|", word.iter().filter_map(placed).collect(), Expr::Whole(0));
                plan.steps.push(Step::Do(Expr::Call("put", [bits, width.into()].into())));
            }
            offset += width;
        }
        if self.reads() {
            plan.tests.insert(0, BIT.infix("+", offset).infix("<=", END));
            plan.steps.push(Step::Seek(BIT.infix("+", offset)));
            plan.steps.append(&mut run.structs);
        } else if plan.tests.is_empty() {
            return plan.steps.into_iter().for_each(|step| self.push(step));
        }
        let (applies, plain) = (Expr::Infix("&&", plan.tests), self.block(plain));
        self.push(Step::Shortcut { results, applies, quick: plan.steps, plain });
    }

    /// What to write for a piece, unless that is zeros.
    fn bits_of(&mut self, piece: &Piece<'a>, plan: &mut Plan<'a>) -> Option<Expr<'a>> {
        let Piece::Number { place, number, grid } = piece else { return None };
        let (mut low, mut high) = (number.low as i64, number.high as i64);
        let (tested, index) = match grid {
            None if number.meaning == Meaning::Bool => {
                return Some(Term::Number(place.clone()).into());
            }
            None => {
                plan.tests.extend(
                    self.dialect.doubts_integers.then(|| Term::IsWhole(place.clone()).into()),
                );
                let whole = self.keep("number", Term::Number(place.clone()));
                (whole.clone(), whole)
            }
            Some(grid) => {
                if grid.wraps {
                    (low, high) = (-1 << 50, 1 << 50);
                }
                let value = place.value().narrowed(grid.precision);
                let steps = self.local("steps", Holds::Real);
                self.push(Step::Let(steps, value.scaled("*", grid.mul).scaled("/", grid.div)));
                (steps.into(), Term::Round(Box::new(steps.into())).into())
            }
        };
        plan.tests.extend([tested.clone().infix(">=", low), tested.infix("<=", high)]);
        let bits = index.shifted("-", number.base as i64);
        Some(if low < number.base as i64 { bits.infix("&", mask(number.width)) } else { bits })
    }
}

impl<'a> Plan<'a> {
    /// Reads the piece that is lowest in `bits`.
    fn take(&mut self, piece: &Piece<'a>, bits: Expr<'a>) {
        let unsigned = |width| bits.clone().infix("&", mask(width));
        let (place, number, grid) = match piece {
            Piece::Zeros { lenient: true, .. } => return,
            Piece::Zeros { width, .. } => {
                return self.tests.push(unsigned(*width).infix("==", 0u32));
            }
            Piece::Number { place, number, grid } => (place, number, grid),
        };
        let (width, base) = (number.width, number.base as i64);
        let (value, least) = match (number.signed, width) {
            (true, _) => (with_top_bit(&bits, width, -1), -1 << (width - 1)),
            (false, WIDEST_PIECE) => (with_top_bit(&bits, width, 1).shifted("+", base), base),
            (false, _) => (unsigned(width).shifted("+", base), base),
        };
        let (low, high) = (number.low as i64, number.high as i64);
        self.tests.extend((low > least).then(|| value.clone().infix(">=", low)));
        self.tests.extend((high < least + mask(width)).then(|| value.clone().infix("<=", high)));
        let value = match grid {
            Some(grid) => value
                .infix("/", Term::Real(grid.mul))
                .scaled("*", grid.div)
                .narrowed(grid.precision),
            None if number.meaning == Meaning::Bool => value.infix("!=", 0u32),
            None => value,
        };
        self.steps.push(Step::Set(place.clone(), value));
    }
}

fn mask(width: u32) -> i64 {
    (1 << width) - 1
}

/// The low `width` bits, whose top one counts with a `sign`. It stands apart, since JavaScript's `&` would
/// take a 32nd bit for a minus.
fn with_top_bit<'a>(bits: &Expr<'a>, width: u32, sign: i64) -> Expr<'a> {
    let top = bits.clone().shifted(">>", (width - 1).into()).infix("&", 1u32);
    bits.clone().infix("&", mask(width - 1)).infix("+", top.infix("*", sign << (width - 1)))
}
