//! A declaration with its attributes read, and checked as far as tokens alone allow.

use std::ops::Range;

use proc_macro2::{Ident, Span};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DataEnum, DeriveInput, Expr, GenericParam, Generics, Member, Type};

use crate::attr::{AXES, Attr, Attrs, Place, Value};
use crate::errors::Errors;
use crate::{repr, spelling};

mod filled;
mod governors;

pub use filled::summing_order;

pub struct Item<'a> {
    pub ident: &'a Ident,
    pub generics: &'a Generics,
    pub attrs: Attrs,
    /// The integer type in `#[repr(...)]`.
    pub repr: Option<Ident>,
    pub body: Body<'a>,
    /// The variants that have `skip`.
    pub unsent: Vec<&'a Ident>,
    /// A mistake outside the fields leaves the type's shape in doubt.
    pub broken: bool,
}

pub enum Body<'a> {
    Struct(Vec<Field<'a>>),
    Enum { variants: Vec<Variant<'a>>, other: Option<Variant<'a>> },
}

pub struct Variant<'a> {
    pub ident: &'a Ident,
    pub attrs: Attrs,
    pub discriminant: Option<&'a Expr>,
    pub fields: Vec<Field<'a>>,
}

pub struct Field<'a> {
    pub member: Member,
    pub ty: &'a Type,
    pub attrs: Attrs,
    /// Its name, or its type if it has none.
    pub span: Span,
    /// A later field's rule starts here.
    pub governs: bool,
    /// The positions among the sent fields that a checksum's `over` names.
    pub over: Option<Range<usize>>,
}

impl<'a> Item<'a> {
    pub fn new(input: &'a DeriveInput, errors: &mut Errors) -> Self {
        let attrs = Attrs::new(&input.attrs, Place::Type, errors);
        let repr = if matches!(input.data, Data::Union(_)) {
            repr::Repr::default()
        } else {
            repr::check(&input.attrs, &attrs, errors)
        };
        check_parameters(&input.generics, errors);
        let mut item = Self {
            ident: &input.ident,
            generics: &input.generics,
            broken: attrs.broken || repr.packed,
            attrs,
            repr: repr.integer,
            body: Body::Struct(Vec::new()),
            unsent: Vec::new(),
        };
        if item.attrs.has("pad_to") {
            item.refuse_attr(
                "pad_to_byte",
                "`pad_to` already makes each value whole bytes; remove `pad_to_byte`",
                errors,
            );
        }
        match &input.data {
            Data::Struct(data) => item.read_struct(&data.fields, errors),
            Data::Enum(data) => item.read_enum(data, errors),
            Data::Union(data) => item.refuse(data.union_token, "a `union` is a memory layout, and that is no wire format: nothing says which field is meant; use an enum with tags", errors),
        }
        item
    }

    fn refuse(
        &mut self,
        at: impl quote::ToTokens,
        message: impl std::fmt::Display,
        errors: &mut Errors,
    ) {
        errors.add(at, message);
        self.broken = true;
    }

    fn refuse_attr(&mut self, name: &str, message: &str, errors: &mut Errors) {
        if let Some(attr) = self.attrs.get(name) {
            self.refuse(attr.name.clone(), message, errors);
        }
    }

    fn read_struct(&mut self, fields: &'a syn::Fields, errors: &mut Errors) {
        self.refuse_attr(
            "tag_bits",
            "`tag_bits` is the width of an enum's tag, and a struct has none; remove it",
            errors,
        );
        if self.is_flags() {
            self.refuse_attr("extensible", "a `flags` word has a fixed width; remove `extensible`, and leave room with unnamed bits and `ignore_reserved`", errors);
            self.refuse_attr("pad_to_byte", "a `flags` word already reserves its unnamed bits; remove `pad_to_byte`, and declare its `size` in bytes", errors);
            self.refuse_attr("pad_to", "a `flags` word already reserves its unnamed bits; remove `pad_to`, and declare its `size` in bytes", errors);
            self.refuse_attr("lsb_first", "the fields of a `flags` word have their places by `bit`; remove `lsb_first`, and for a word whose low byte comes first write `little_endian`", errors);
            if !(self.attrs.has("size") || self.attrs.has("bits") || self.attrs.broken) {
                self.refuse_attr(
                    "flags",
                    "`flags` needs the width of its word; add `size = N` in bytes, or `bits = N`",
                    errors,
                );
            }
        }
        if self.attrs.has("lsb_first") && !self.is_flags() {
            self.refuse_attr("extensible", "an `lsb_first` struct has a fixed size; remove `extensible`, or put this struct in another that has it", errors);
        }
        let mut fields = read_fields(self.ident, fields, errors);
        self.check_placement(&mut fields, self.is_flags(), errors);
        self.check_defaults(&mut fields, errors);
        governors::check(&mut fields, self.is_flags(), errors);
        filled::check(&mut fields, &self.attrs, false, errors);
        self.body = Body::Struct(fields);
    }

    /// `bit` goes with `flags`, and only with it.
    fn check_placement(&self, fields: &mut [Field], flags: bool, errors: &mut Errors) {
        let mut missing_flags_reported = self.broken;
        for field in fields.iter_mut().filter(|field| field.is_sent() && !field.attrs.broken) {
            let reserved = field.attrs.get("reserved_before").or(field.attrs.get("reserved_after"));
            match (flags, field.attrs.get("bit"), reserved) {
                (true, None, _) => errors.push(syn::Error::new(field.span, "each field of a `flags` struct needs its position; add `#[wire(bit = N)]`, where bit N is `1 << N`")),
                (true, _, Some(attr)) => errors.add(&attr.name, format!("a `flags` word already reserves its unnamed bits; remove `{}`", attr.name)),
                (false, Some(_), _) if missing_flags_reported => {}
                (false, Some(attr), _) => {
                    missing_flags_reported = true;
                    errors.add(&attr.name, "`bit` is a position in a flag word; add `#[wire(flags, size = N)]` to a struct, or write `bits = N` for a width");
                }
                _ => continue,
            }
            field.attrs.broken = true;
        }
    }

    fn check_defaults(&self, fields: &mut [Field], errors: &mut Errors) {
        let defaulted = |field: &&mut Field| {
            !field.attrs.has("skip") && !field.attrs.broken && field.attrs.has("default")
        };
        let mut defaulted = fields.iter_mut().filter(defaulted).peekable();
        if self.is_extensible() {
            return;
        }
        if let (Some(first), false) = (defaulted.peek(), self.broken) {
            errors.add(&first.attrs.get("default").expect("it was just found").name, "`default` is the value when an older writer's fields end before this one; add `#[wire(extensible = N)]` to the type, with the most bytes that any version may take, or add `skip` to never send the field");
        }
        defaulted.for_each(|field| field.attrs.broken = true);
    }

    fn read_enum(&mut self, data: &'a DataEnum, errors: &mut Errors) {
        self.refuse_attr(
            "flags",
            "`flags` is for a struct whose fields share one word; an enum takes `tag_bits = N`",
            errors,
        );
        self.refuse_attr(
            "lsb_first",
            "`lsb_first` is for a struct of a fixed size; put it on a struct that holds this enum as a field, or on one that a variant holds",
            errors,
        );
        let mut sent = Vec::new();
        for variant in &data.variants {
            let attrs = Attrs::new(&variant.attrs, Place::Variant, errors);
            if !attrs.has("skip") {
                sent.push((variant, attrs));
                continue;
            }
            self.unsent.push(&variant.ident);
            if let Some(extra) =
                attrs.iter().find(|attr| !["skip", "tag"].contains(&attr.definition.name))
            {
                errors.add(&extra.name, format!("a `skip` variant is never sent, so `{}` means nothing on it; remove one of them", extra.name));
            }
        }
        if sent.is_empty() {
            return self.refuse(self.ident, "an enum with no variants has no values, and so no size; add a variant, or use a unit struct", errors);
        }
        let lacks_width = !self.attrs.has("tag_bits") && self.repr_bits().is_none() && !self.broken;
        if lacks_width && self.attrs.has("bits") {
            self.refuse_attr("bits", "`bits` only asserts the whole type's size; an enum's tag takes its width from `tag_bits = N`", errors);
        } else if lacks_width {
            self.refuse(self.ident, "an enum needs the width of its tag; add `#[wire(tag_bits = 8)]`, or a `#[repr(u8)]` up to `u64` or `i64`", errors);
        }
        let (mut variants, mut other) = (Vec::new(), None);
        for (variant, attrs) in sent {
            let mut variant = Variant {
                ident: &variant.ident,
                attrs,
                discriminant: variant.discriminant.as_ref().map(|(_, expr)| expr),
                fields: read_fields(self.ident, &variant.fields, errors),
            };
            self.check_placement(&mut variant.fields, false, errors);
            self.check_defaults(&mut variant.fields, errors);
            governors::check(&mut variant.fields, false, errors);
            let holders = usize::from(variant.attrs.has("other")).min(variant.fields.len());
            filled::check(&mut variant.fields[holders..], &self.attrs, true, errors);
            self.broken |= variant.attrs.broken;
            match variant.attrs.get("other") {
                Some(attr) if other.is_some() => self.refuse(
                    &attr.name,
                    "only one variant can keep the unlisted tags; remove one `other`",
                    errors,
                ),
                Some(_) => other = Some(variant),
                None => variants.push(variant),
            }
        }
        self.check_tags(&variants, errors);
        let other = other.filter(|other| self.check_other(other, &variants, errors));
        self.body = Body::Enum { variants, other };
    }

    fn check_tags(&mut self, variants: &[Variant], errors: &mut Errors) {
        let untagged: Vec<_> = variants
            .iter()
            .filter(|variant| {
                !(variant.attrs.has("tag")
                    || variant.discriminant.is_some()
                    || variant.attrs.broken)
            })
            .map(|variant| variant.ident)
            .collect();
        if let Some(first) = untagged.first() {
            let names: Vec<_> = untagged.iter().map(|ident| format!("`{ident}`")).collect();
            let verb = if names.len() == 1 { "needs" } else { "each need" };
            let message = format!(
                "{} {verb} a tag, so that reordering variants never moves the wire; add `#[wire(tag = N)]`, or write `{first} = N`",
                names.join(", ")
            );
            self.refuse(first, message, errors);
        }
    }

    fn check_other(&mut self, other: &Variant, variants: &[Variant], errors: &mut Errors) -> bool {
        let with_body = variants.iter().find(|variant| {
            !self.is_extensible() && !other.has_body() && variant.fields.iter().any(Field::is_sent)
        });
        match (other.attrs.get("tag"), other.fields.as_slice(), with_body) {
            (Some(tag), ..) => self.refuse(&tag.name, "the `other` variant keeps every unlisted tag, and has none of its own; remove `tag`", errors),
            (_, [], _) => self.refuse(other.ident, format!("the `other` variant's first field keeps the tag; write `{}(u8)`, or a wider unsigned integer", other.ident), errors),
            (_, _, Some(variant)) => self.refuse(
                other.ident,
                format!("`other` cannot skip the body of an unknown variant, so no variant may have fields, but `{}` has; add `extensible = N` to the enum, which sends a length, or give `other` further fields that describe the body", variant.ident),
                errors,
            ),
            (_, [holder, ..], None) => match holder.attrs.iter().next() {
                Some(attr) => self.refuse(&attr.name, format!("the `other` variant's first field is the tag, which the enum describes; remove `{}`", attr.name), errors),
                None => return true,
            },
        }
        false
    }

    pub fn is_flags(&self) -> bool {
        self.attrs.has("flags") && matches!(self.body, Body::Struct(_))
    }

    /// Whether its `little_endian` reaches its fields. Those of an `lsb_first` struct have that order anyway.
    pub fn orders_bytes_of_fields(&self) -> bool {
        self.attrs.has("little_endian") && !self.is_flags() && !self.attrs.has("lsb_first")
    }

    pub fn is_padded(&self) -> bool {
        self.attrs.has("pad_to_byte") || self.attrs.has("pad_to")
    }

    pub fn has_checksums(&self) -> bool {
        self.fields().into_iter().any(Field::is_checksum)
    }

    pub fn is_extensible(&self) -> bool {
        self.attrs.has("extensible")
    }

    pub fn repr_bits(&self) -> Option<u32> {
        self.repr.as_ref()?.to_string().strip_prefix(['u', 'i'])?.parse().ok()
    }

    pub fn has_signed_repr(&self) -> bool {
        self.repr.as_ref().is_some_and(|repr| repr.to_string().starts_with('i'))
    }

    /// Lifetimes alone do not count: they cannot change a layout.
    pub fn is_generic(&self) -> bool {
        self.generics.params.iter().any(|param| !matches!(param, GenericParam::Lifetime(_)))
    }

    /// The fields of the struct or of each variant, with the tag that `other` keeps apart.
    pub fn rows(&self) -> Vec<Siblings<'_, 'a>> {
        match &self.body {
            Body::Struct(fields) => vec![Siblings { tag: None, fields }],
            Body::Enum { variants, other } => {
                let listed =
                    variants.iter().map(|variant| Siblings { tag: None, fields: &variant.fields });
                listed.chain(other.iter().map(Variant::as_other)).collect()
            }
        }
    }

    /// All that `rows` holds, but for that tag.
    pub fn fields(&self) -> Vec<&Field<'a>> {
        self.rows().into_iter().flat_map(|row| row.fields).collect()
    }
}

/// Fields that can govern each other.
#[derive(Clone, Copy)]
pub struct Siblings<'r, 'a> {
    pub tag: Option<&'r Field<'a>>,
    pub fields: &'r [Field<'a>],
}

impl<'a> Variant<'a> {
    pub fn name(&self) -> String {
        wire_name(&self.attrs, self.ident.unraw())
    }

    pub fn as_other(&self) -> Siblings<'_, 'a> {
        Siblings { tag: self.fields.first(), fields: self.fields.get(1..).unwrap_or_default() }
    }

    /// Whether `other` sends more than its tag.
    pub fn has_body(&self) -> bool {
        self.as_other().fields.iter().any(Field::is_sent)
    }
}

impl Field<'_> {
    pub fn name(&self) -> String {
        wire_name(&self.attrs, member_name(&self.member))
    }

    pub fn is_computed(&self) -> bool {
        self.attrs.has("computed") && !self.attrs.broken && self.governs
    }

    pub fn is_checksum(&self) -> bool {
        self.attrs.has("checksum") && !self.attrs.broken
    }

    pub fn is_sent(&self) -> bool {
        !self.attrs.has("skip") || self.attrs.broken
    }
}

pub fn member_name(member: &Member) -> String {
    match member {
        Member::Named(ident) => ident.unraw().to_string(),
        Member::Unnamed(index) => index.index.to_string(),
    }
}

fn wire_name(attrs: &Attrs, own: impl ToString) -> String {
    match attrs.value("rename") {
        Some(Value::Name(name)) => name.clone(),
        _ => own.to_string(),
    }
}

fn read_fields<'a>(owner: &Ident, fields: &'a syn::Fields, errors: &mut Errors) -> Vec<Field<'a>> {
    let read = |(field, member): (&'a syn::Field, Member)| {
        let before = errors.count();
        let mut attrs = Attrs::new(&field.attrs, Place::Field, errors);
        check_conflicts(&attrs, errors);
        check_recursion(owner, &field.ty, &attrs, errors);
        attrs.broken = errors.count() > before;
        let span = field.ident.as_ref().map_or_else(|| field.ty.span(), Ident::span);
        Field { member, ty: &field.ty, attrs, span, governs: false, over: None }
    };
    fields.iter().zip(fields.members()).map(read).collect()
}

/// The conflicts that decide which form is named. The runtime finds the others.
fn check_conflicts(attrs: &Attrs, errors: &mut Errors) {
    if attrs.has("skip") {
        if let Some(extra) =
            attrs.iter().find(|attr| !["skip", "default"].contains(&attr.definition.name))
        {
            errors.add(
                &extra.name,
                format!(
                    "a `skip` field is not sent, so `{}` means nothing on it; remove one of them",
                    extra.name
                ),
            );
        }
        return;
    }
    // Attributes of one family work together.
    let family = |attr: &Attr| match attr.definition.name {
        "each" | "each_key" => Some("each"),
        "with" | "bitflags" => Some(attr.definition.name),
        name => AXES.contains(&name).then_some("axes"),
    };
    let mut forms = attrs.iter().filter(|attr| family(attr).is_some());
    if let Some(first) = forms.next()
        && let Some(second) = forms.find(|attr| family(attr) != family(first))
    {
        errors.add(&second.name, format!("`{}` and `{}` each decide how the whole value is sent; remove one, or move one inside `each(...)`", first.name, second.name));
    }
    for inner in attrs.each().into_iter().chain(attrs.each_key()) {
        check_conflicts(inner, errors);
    }
}

/// The compiler would report a cycle among our constants, which says nothing of the cause.
fn check_recursion(owner: &Ident, ty: &Type, attrs: &Attrs, errors: &mut Errors) {
    if !attrs.has("skip")
        && !spelling::converts(attrs)
        && let Some(own) =
            spelling::innermost(ty).into_iter().find(|sent| spelling::is_own(sent, owner))
    {
        errors.add(own, format!("`{owner}` holds itself, so it has no largest size, and a hostile packet could nest without end; send a flat list whose nodes name each other by index"));
    }
}

fn check_parameters(generics: &Generics, errors: &mut Errors) {
    let attributes = generics.params.iter().flat_map(|param| match param {
        GenericParam::Lifetime(param) => &param.attrs,
        GenericParam::Type(param) => &param.attrs,
        GenericParam::Const(param) => &param.attrs,
    });
    for attribute in attributes.filter(|attribute| attribute.path().is_ident("wire")) {
        errors.add(attribute, "`#[wire]` belongs on a type, a variant or a field, not on a generic parameter; move it to the field");
    }
}
