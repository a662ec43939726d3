//! The steps of an `lsb_first` struct.
//!
//! A reader takes each number out as a word of its own. A writer puts the numbers down from the last bit backward,
//! and then reverses the bytes.

use super::Step;
use super::expression::Holds::Number;
use super::expression::{Expr, call};
use super::lowering::{BIT, END, Lowering, Member, order};
use super::place::Place;
use crate::export::schema::{Field, Node, Shape, Type, Word};
use crate::layout::LsbRole;

impl<'a> Lowering<'a> {
    /// All of the type that follows its magic.
    pub(super) fn lsb_first(&mut self, whole: &Place<'a>, ty: &'a Type, fields: &'a [Field]) {
        let bits = ty.bits.max - 8 * ty.magic().len() as u64;
        let padding = bits - fields.iter().map(|field| field.node.bits.max).sum::<u64>();
        let lenient = ty.padding().is_some_and(|padding| padding.lenient);
        if self.reads() {
            self.check(BIT.infix("+", bits).infix("<=", END), "UnexpectedEnd", whole);
        } else {
            self.zeros(whole, bits, false);
        }
        let needs_start = !self.reads()
            || padding % 8 != 0
            || fields.iter().any(|field| has_numbers(&field.node));
        let edge = if needs_start { self.keep("edge", Number, BIT) } else { BIT };
        self.lsb_start = Some(edge.clone());
        self.plainly(|this| this.record(whole, fields, None, None));
        if self.reads() {
            self.zeros(whole, padding % 8, lenient);
            self.lsb_start = None;
            return self.zeros(whole, padding / 8 * 8, lenient);
        }
        self.push(Step::Seek(edge.clone()));
        self.push(Step::Do(call!("reverse_last", bits)));
        let left_after = |position: usize| {
            bits - fields[..position].iter().map(|field| field.node.bits.max).sum::<u64>()
        };
        if ty.has_checksums() {
            let offsets = (0..=fields.len())
                .map(|position| (position, edge.then("-", left_after(position))))
                .collect();
            let members = self.members(whole, fields.iter().collect());
            self.write_sums(&members, &offsets);
        }
        self.lsb_start = None;
    }

    /// A writer's steps for the fields of such a struct, or of a tuple in one. Checksums are left as zeros.
    pub(super) fn write_backward(&mut self, members: &[Member<'a>]) {
        for member @ (field, place) in members {
            match field.checksum {
                Some(_) => self.zeros(place, field.node.bits.max, false),
                None => self.field(member),
            }
        }
    }

    /// Lets `lower` treat a value inside such a struct as it would anywhere else.
    pub(super) fn low_first(
        &mut self,
        node: &Node,
        place: &Place<'a>,
        lower: impl FnOnce(&mut Self),
    ) {
        let bits = node.bits.max;
        match node.lsb_role {
            LsbRole::Parts if place.is_bytes() && core::ptr::eq(node, place.node()) => {
                self.unit(place, bits, true, true, lower)
            }
            LsbRole::Parts => lower(self),
            role => self.unit(place, bits, role == LsbRole::Number, role == LsbRole::Bytes, lower),
        }
    }

    pub(super) fn low_zeros(&mut self, at: &Place<'a>, bits: u64, lenient: bool) {
        if !self.reads() {
            return self.push(Step::Seek(BIT.infix("-", bits)));
        }
        self.unit(at, bits, bits <= 64, false, |this| this.zeros(at, bits, lenient));
    }

    /// What is not `in_word` starts on a byte.
    fn unit(
        &mut self,
        place: &Place<'a>,
        bits: u64,
        in_word: bool,
        keeps_bytes: bool,
        lower: impl FnOnce(&mut Self),
    ) {
        let start = self.lsb_start.take();
        match &start {
            Some(start) if self.reads() && in_word && bits > 0 => {
                let word = Word { width: bits as u32, little_endian: keeps_bytes };
                self.inside(call!("enter_low", place, start, word.width, order(word)), lower);
            }
            Some(_) if !self.reads() && bits > 0 => {
                let back = || Step::Seek(BIT.infix("-", bits));
                self.push(back());
                lower(self);
                if keeps_bytes {
                    self.push(Step::Do(call!("reverse_last", bits)));
                }
                self.push(back());
            }
            _ => lower(self),
        }
        self.lsb_start = start;
    }
}

/// Whether a reader takes any part of it as a word. A local that nothing uses would be a warning.
fn has_numbers(node: &Node) -> bool {
    match (node.lsb_role, &node.shape) {
        _ if node.bits.max == 0 => false,
        (LsbRole::Parts, Shape::Array { element, .. }) => has_numbers(element),
        (LsbRole::Parts, Shape::Tuple(fields)) => {
            fields.iter().any(|field| has_numbers(&field.node))
        }
        (LsbRole::Parts, Shape::Reserved { before, inner, after, .. }) => {
            [before, after].iter().any(|&bits| (1..=64).contains(bits)) || has_numbers(inner)
        }
        (role, _) => role == LsbRole::Number,
    }
}
