//! The steps of a derived type: its magic, its fields, flag word or variants, and its padding.

use alloc::vec::Vec;
use core::mem;

use super::checksums::Offsets;
use super::expression::Holds::Number;
use super::expression::{Expr, Term, call};
use super::lowering::{BIT, Lowering, order, places};
use super::place::{Origin, Place};
use super::{Branch, Case, Step};
use crate::export::schema::Operator::{AtLeast, AtMost, Greater, Less};
use crate::export::schema::{Body, Enum, Extension, Field, FlagWord, Type};

impl<'a> Lowering<'a> {
    pub(super) fn whole_type(&mut self, ty: &'a Type) {
        let root = &self.root.clone();
        // The padding of an `lsb_first` struct lies among its bits, and so among its steps.
        let padding = ty.padding().filter(|_| !ty.lsb_first);
        let needs_start = padding.is_some() || self.sums_from_start(ty);
        let start = needs_start.then(|| self.keep("start", Number, BIT));
        let outer = mem::replace(&mut self.start, start);
        if !ty.magic().is_empty() {
            self.push(Step::Do(call!("magic", root, Term::Bytes(ty.magic()))));
        }
        match ty.body() {
            Body::Fields(fields) if ty.lsb_first => self.lsb_first(root, ty, fields),
            Body::Fields(fields) => self.record(root, fields, ty.extensible, None),
            Body::Flags(word) => self.flag_word(root, word),
            Body::Enum(body) if body.is_numeric() => self.numeric_enum(root, ty, body),
            Body::Enum(body) => self.variants(ty, body),
        }
        if let (Some(start), Some(padding)) = (mem::replace(&mut self.start, outer), padding) {
            let unit = padding.unit();
            let spare = BIT.infix("-", start).infix("%", unit);
            self.zeros(root, Expr::from(unit).infix("-", spare).infix("%", unit), padding.lenient);
        }
    }

    fn compose(&mut self, whole: &Place<'a>, parts: Vec<Place<'a>>, lower: impl FnOnce(&mut Self)) {
        let outer = mem::replace(&mut self.neighbours, parts);
        let steps = self.block(lower);
        let parts = mem::replace(&mut self.neighbours, outer);
        if self.reads() || !steps.is_empty() {
            self.push(Step::Compose(Branch { place: whole.clone(), steps }, parts));
        }
    }

    /// The fields of a struct, variant or tuple. Only the `other` variant has a `tag` among its parts.
    pub(super) fn record(
        &mut self,
        whole: &Place<'a>,
        fields: &'a [Field],
        extension: Option<Extension>,
        tag: Option<&Place<'a>>,
    ) {
        let members = self.members(whole, fields.iter().collect());
        let parts = tag.cloned().into_iter().chain(places(&members)).collect();
        if self.lsb_start.is_some() && !self.reads() {
            return self.compose(whole, parts, |this| this.write_backward(&members));
        }
        self.compose(whole, parts, |this| {
            let mut offsets = Offsets::default();
            this.extended(extension, |this| {
                if fields
                    .iter()
                    .any(|field| field.checksum.is_some() || field.computed && !this.reads())
                {
                    offsets = this.fields_to_fill(&members);
                } else {
                    this.fields(&members);
                }
            });
            this.write_sums(&members, &offsets);
        });
    }

    /// Puts the length of an extensible type before what `lower` adds.
    fn extended(&mut self, extension: Option<Extension>, lower: impl FnOnce(&mut Self)) {
        let Some(Extension { length, max_bits, whole_bytes }) = extension else {
            return lower(self);
        };
        let (root, width) = (&self.root.clone(), length.width);
        if self.reads() {
            let bits = self.keep("bits", Number, call!("length", root, width, order(length)));
            self.check(bits.infix("<=", max_bits), "TooLong", root);
            if whole_bytes {
                self.check(bits.infix("%", 8u32).infix("==", 0u32), "OutOfRange", root);
            }
            return self.inside(call!("enter", root, bits), lower);
        }
        self.zeros(root, width, false);
        let start = self.keep("start", Number, BIT);
        lower(self);
        let end = self.keep("end", Number, BIT);
        self.push(Step::Seek(start.infix("-", width)));
        self.push(Step::Do(call!("length", root, end.infix("-", start), width, order(length))));
        self.push(Step::Seek(end));
    }

    fn flag_word(&mut self, root: &Place<'a>, body: &'a FlagWord) {
        let (members, width) = (self.members(root, body.fields().collect()), body.word.width);
        // They come in the order of their declaration, each so many bits before the word's end.
        let flags = |this: &mut Self, before_end: &dyn Fn(u32) -> Expr<'a>| {
            for (flag, (field, place)) in body.flags.iter().zip(&members) {
                this.push(Step::Seek(before_end(flag.bit + flag.width)));
                this.value(&field.node, place);
            }
        };
        let plain = |this: &mut Self| {
            if this.reads() {
                let known = Term::Mask(body.known());
                let enter = call!("enter_word", root, width, order(body.word), known, body.lenient);
                return this.inside(enter, |this| flags(this, &|bits| (64 - bits).into()));
            }
            this.zeros(root, width, false);
            let end = this.keep("end", Number, BIT);
            flags(this, &|bits| end.infix("-", bits));
            this.push(Step::Seek(end));
            if body.word.little_endian {
                this.push(Step::Do(call!("reverse_last", width)));
            }
        };
        self.compose(root, places(&members), |this| this.flags_at_once(body, &members, plain));
    }

    /// Reading a tag comes before all else, so it is done here.
    fn tag(&mut self, body: &'a Enum, known: Option<i128>) -> Place<'a> {
        let tag = self.place(Origin::Tag(body, body.tag_as_integer(), known), None);
        if self.reads() {
            self.push(Step::Integer(tag.clone()));
        }
        tag
    }

    fn numeric_enum(&mut self, root: &Place<'a>, ty: &'a Type, body: &'a Enum) {
        let tag = self.tag(body, None);
        self.compose(root, [tag.clone()].into(), |this| {
            let is =
                |operator, constant| Expr::from(Term::Compare(tag.clone(), operator, constant));
            let inside = |(first, last)| is(AtLeast, first).infix("&&", is(AtMost, last));
            let is_listed = Expr::joined("||", ranges(body).map(inside).collect(), false.into());
            if body.other.is_none() {
                this.check(is_listed, "UnknownTag", root);
            } else if !this.reads() && ty.skips_unknown() {
                this.check(is_listed.infix("||", Term::State("identifies")), "UnknownTag", root);
            }
            if !this.reads() {
                this.push(Step::Integer(tag.clone()));
            }
            this.extended(ty.extensible, |_| {});
        });
    }

    fn variants(&mut self, ty: &'a Type, body: &'a Enum) {
        let (any_tag, mut cases) = (self.tag(body, None), Vec::new());
        let tags = body.variants.iter().map(|variant| Some(variant.tag)).chain([None]);
        for ((name, fields), tag) in body.bodies().zip(tags) {
            let place = self.place(Origin::Variant(name, fields), None);
            let steps = self.block(|this| {
                if !this.reads() {
                    this.write_tag(ty, body, tag);
                }
                this.record(&place, fields, ty.extensible, tag.is_none().then_some(&any_tag));
            });
            cases.push(Case { name, tag, variant: Branch { place, steps } });
        }
        self.push(Step::Switch(any_tag, cases));
    }

    fn write_tag(&mut self, ty: &Type, body: &'a Enum, listed: Option<i128>) {
        let tag = self.tag(body, listed);
        if listed.is_none() {
            // Its fields were skipped when it was read, so it can only be compared.
            if ty.skips_unknown() {
                self.check(Term::State("identifies").into(), "UnknownTag", &tag);
            }
            let is =
                |operator, constant| Expr::from(Term::Compare(tag.clone(), operator, constant));
            let outside =
                ranges(body).map(|(low, high)| is(Less, low).infix("||", is(Greater, high)));
            self.check(Expr::joined("&&", outside.collect(), true.into()), "OutOfRange", &tag);
        }
        self.push(Step::Integer(tag));
    }
}

/// The first and last of each run of listed tags.
fn ranges(body: &Enum) -> impl Iterator<Item = (i128, i128)> {
    let mut tags: Vec<_> = body.variants.iter().map(|variant| variant.tag).collect();
    tags.sort_unstable();
    let runs = tags.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run[run.len() - 1]));
    Vec::from_iter(runs).into_iter()
}
