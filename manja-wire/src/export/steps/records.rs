//! The steps of a derived type: its magic, its fields, flag word or variants, and its padding.

use alloc::vec::Vec;

use super::expression::{Expr, Term};
use super::lowering::{BIT, Lowering, length, order, places};
use super::place::{Origin, Place};
use super::values::Neighbours;
use super::{Branch, Step};
use crate::export::schema::{Body, Enum, Extension, Field, FlagWord, Operator, Type};

impl<'a> Lowering<'a> {
    pub(super) fn whole_type(&mut self, ty: &'a Type) {
        let root = self.root.clone();
        let padding = ty.padding().map(|lenient| (self.keep("start", BIT), lenient));
        if !ty.magic().is_empty() {
            self.call("magic", [root.at(), Term::Bytes(ty.magic()).into()]);
        }
        match ty.body() {
            Body::Fields(fields) => self.record(&root, fields, ty.extensible, None),
            Body::Flags(word) => self.flag_word(word),
            Body::Enum(body) if body.is_numeric() => self.numeric_enum(ty, body),
            Body::Enum(body) => self.variants(ty, body),
        }
        if let Some((start, lenient)) = padding {
            let spare = BIT.infix("-", start).infix("%", 8u32);
            self.zeros(&root, Expr::Whole(8).infix("-", spare).infix("%", 8u32), lenient);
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
        let members = self.members(whole, fields);
        let neighbours = Neighbours { members: &members, tag };
        let parts = tag.cloned().into_iter().chain(places(&members)).collect();
        self.compose(whole, parts, |this| this.extended(extension, |this| this.fields(neighbours)));
    }

    /// Puts the length of an extensible type before what `lower` adds.
    fn extended(&mut self, extension: Option<Extension>, lower: impl FnOnce(&mut Self)) {
        let Some(Extension { length: word, max_bits, whole_bytes }) = extension else {
            return lower(self);
        };
        let root = self.root.clone();
        if self.reads() {
            let bits = self.keep("bits", length(&root, word));
            self.check(bits.clone().infix("<=", Expr::size(max_bits)), "TooLong", &root);
            if whole_bytes {
                self.check(bits.clone().infix("%", 8u32).infix("==", 0u32), "OutOfRange", &root);
            }
            return self.inside(Expr::Call("enter", [root.at(), bits].into()), lower);
        }
        self.zeros(&root, word.width.into(), false);
        let start = self.keep("start", BIT);
        lower(self);
        let end = self.keep("end", BIT);
        self.push(Step::Seek(start.clone().infix("-", word.width)));
        self.call(
            "length",
            [root.at(), end.clone().infix("-", start), word.width.into(), order(word)],
        );
        self.push(Step::Seek(end));
    }

    fn flag_word(&mut self, body: &'a FlagWord) {
        let root = self.root.clone();
        let members = self.members(&root, body.fields());
        let (width, neighbours) = (body.word.width, Neighbours { members: &members, tag: None });
        // They come in the order of their declaration, each so many bits before the word's `end`.
        let flags = |this: &mut Self, before_end: &dyn Fn(u32) -> Expr<'a>| {
            for (flag, (field, place)) in body.flags.iter().zip(&members) {
                this.push(Step::Seek(before_end(flag.bit + flag.width)));
                this.value(&field.node, place, neighbours);
            }
        };
        let plain = |this: &mut Self| {
            if this.reads() {
                let (known, lenient) = (Term::Mask(body.known()), Term::Bool(body.lenient));
                let word =
                    [root.at(), width.into(), order(body.word), known.into(), lenient.into()];
                let enter = Expr::Call("enter_word", word.into());
                return this.inside(enter, |this| flags(this, &|bits| (64 - bits).into()));
            }
            this.zeros(&root, width.into(), false);
            let end = this.keep("end", BIT);
            flags(this, &|bits| end.clone().infix("-", bits));
            this.push(Step::Seek(end));
            if body.word.little_endian {
                this.call("reverse_last", [width.into()]);
            }
        };
        self.compose(&root, places(&members), |this| this.flags_at_once(body, &members, plain));
    }

    fn tag(&mut self, body: &'a Enum, known: Option<i128>) -> Place<'a> {
        self.place(Origin::Tag { body, number: body.tag_as_integer(), known }, None)
    }

    fn numeric_enum(&mut self, ty: &'a Type, body: &'a Enum) {
        let (root, tag) = (self.root.clone(), self.tag(body, None));
        self.compose(&root, [tag.clone()].into(), |this| {
            if this.reads() {
                this.push(Step::Integer(tag.clone()));
            }
            if body.other.is_none() {
                this.check(is_listed(&tag, body), "UnknownTag", &root);
            } else if !this.reads() && ty.skips_unknown() {
                let is_whole = is_listed(&tag, body).infix("||", Term::State("identifies"));
                this.check(is_whole, "UnknownTag", &root);
            }
            if !this.reads() {
                this.push(Step::Integer(tag.clone()));
            }
            this.extended(ty.extensible, |_| {});
        });
    }

    fn variants(&mut self, ty: &'a Type, body: &'a Enum) {
        let tag = self.tag(body, None);
        if self.reads() {
            self.push(Step::Integer(tag.clone()));
        }
        let mut listed = Vec::new();
        for variant in &body.variants {
            let (name, fields) = (&*variant.name, &*variant.fields);
            let place = self.place(Origin::Variant { name, fields, is_other: false }, None);
            let branch = self.branch(place, |this, place| {
                if !this.reads() {
                    let known = this.tag(body, Some(variant.tag));
                    this.push(Step::Integer(known));
                }
                this.record(place, fields, ty.extensible, None);
            });
            listed.push((variant.tag, branch));
        }
        let other = self.other_variant(ty, body, &tag);
        self.push(Step::Switch { tag, listed, other });
    }

    fn other_variant(&mut self, ty: &Type, body: &'a Enum, tag: &Place<'a>) -> Option<Branch<'a>> {
        let other = body.other.as_ref()?;
        let (name, fields, root) = (&*other.name, &*other.fields, self.root.clone());
        let place = self.place(Origin::Variant { name, fields, is_other: true }, None);
        Some(self.branch(place, |this, place| {
            if !this.reads() {
                // Its fields were skipped when it was read, so it can only be compared.
                if ty.skips_unknown() {
                    this.check(Term::State("identifies").into(), "UnknownTag", &root);
                }
                this.check(is_unlisted(tag, body), "OutOfRange", &root);
                this.push(Step::Integer(tag.clone()));
            }
            this.record(place, fields, ty.extensible, Some(tag));
        }))
    }
}

fn is_listed<'a>(tag: &Place<'a>, body: &Enum) -> Expr<'a> {
    let is = |operator, constant| Expr::from(Term::Compare(tag.clone(), operator, constant));
    let inside =
        |(first, last)| is(Operator::AtLeast, first).infix("&&", is(Operator::AtMost, last));
    Expr::joined("||", ranges(body).into_iter().map(inside).collect(), Term::Bool(false).into())
}

fn is_unlisted<'a>(tag: &Place<'a>, body: &Enum) -> Expr<'a> {
    let is = |operator, constant| Expr::from(Term::Compare(tag.clone(), operator, constant));
    let outside =
        |(first, last)| is(Operator::Less, first).infix("||", is(Operator::Greater, last));
    Expr::joined("&&", ranges(body).into_iter().map(outside).collect(), Term::Bool(true).into())
}

/// The first and last of each run of listed tags.
fn ranges(body: &Enum) -> Vec<(i128, i128)> {
    let mut tags: Vec<_> = body.variants.iter().map(|variant| variant.tag).collect();
    tags.sort_unstable();
    tags.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run[run.len() - 1])).collect()
}
