//! Names the form that sends each field, and gathers the attribute lists and bounds it needs.

use proc_macro2::{Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{GenericParam, Member, Type};

use super::defaults;
use super::number::forwarded;
use super::rules::{self, GovernorAccess, Start};
use crate::attr::{Attrs, RULES, Value};
use crate::lints::ours;
use crate::model::{Field, Item, Siblings, member_name};
use crate::spelling::{converts, held_by, innermost, is_scalar};

pub struct Forms<'a> {
    item: &'a Item<'a>,
    /// The type of the field in hand, where the compiler should show a missing impl.
    span: Span,
    /// One form for each field that is sent, in wire order.
    pub fields: Vec<TokenStream>,
    /// For each of those, how it gets the numbers of its rules.
    pub given: Vec<[Option<GovernorAccess>; 3]>,
    /// The trait and the constant of each rule.
    pub rules: Vec<(TokenStream, TokenStream)>,
    /// The builder calls for the rules of the field in hand.
    rule_calls: TokenStream,
    /// The `Spec` expressions, numbered by position.
    pub specs: Vec<TokenStream>,
    /// `T: WireFormat`, which attribute expressions may rely on.
    pub public_bounds: Vec<TokenStream>,
    /// What else generic fields need.
    pub form_bounds: Vec<TokenStream>,
}

impl<'a> Forms<'a> {
    pub fn new(item: &'a Item<'a>) -> Self {
        let mut forms = Self {
            item,
            span: Span::call_site(),
            fields: Vec::new(),
            given: Vec::new(),
            rules: Vec::new(),
            rule_calls: TokenStream::new(),
            specs: Vec::new(),
            public_bounds: Vec::new(),
            form_bounds: Vec::new(),
        };
        for (row, field) in
            item.rows().into_iter().flat_map(|row| row.fields.iter().map(move |field| (row, field)))
        {
            let bounds = forms.form_bounds.len();
            if field.is_sent() {
                let given = RULES.map(|name| forms.rule(name, field, row));
                forms.given.push(given);
                let form = forms.field(field);
                forms.fields.push(form);
            }
            if field.is_computed() {
                forms.require(&field.ty.to_token_stream(), &quote!(__wire::Fillable));
            }
            if let Some(bound) = defaults::bound(field) {
                forms.require(&field.ty.to_token_stream(), &bound);
            }
            // These bounds always hold, and two that differed only in a lifetime would be ambiguous.
            let unconditional: &[&str] =
                if field.is_sent() { &["PhantomData"] } else { &["PhantomData", "Option", "Vec"] };
            if !converts(&field.attrs) && held_by(field.ty, unconditional).is_some() {
                forms.form_bounds.truncate(bounds);
            }
        }
        forms
    }

    /// Declares the rule `name` of a field, if it has one.
    fn rule(&mut self, name: &str, field: &Field, row: Siblings) -> Option<GovernorAccess> {
        let rule = field.attrs.rule(name).filter(|_| !field.attrs.broken)?;
        let sent: Vec<_> = row.fields.iter().filter(|field| field.is_sent()).collect();
        let position = |member: &Member| {
            sent.iter().position(|field| member_name(&field.member) == member_name(member))
        };
        let start = match position(&rule.field) {
            Some(index) => {
                let overall = self.fields.len() - position(&field.member)? + index;
                let (form, ty) = (&self.fields[overall], sent[index].ty);
                Start {
                    field: sent[index],
                    indexes: Some((index, overall)),
                    node: quote!(<#form as __wire::Form<#ty>>::NODE),
                }
            }
            None => {
                let ty = row.tag?.ty;
                Start {
                    field: row.tag?,
                    indexes: None,
                    node: quote!(<#ty as __wire::OtherTag>::NODE),
                }
            }
        };
        let (governs, method) = (rules::governs(&start, self.rules.len()), format_ident!("{name}"));
        let owner = quote!(<Self as __wire::#governs>);
        self.rule_calls.extend(quote!(.#method(__wire::Some(const { &#owner::RULE.0.planned }))));
        self.rules.push((governs, rules::constant(rule, &start)));
        Some(GovernorAccess {
            index: start.indexes.map(|(_, overall)| overall),
            member: ours(&start.field.member),
            is_scalar: is_scalar(start.field.ty),
            governs: owner,
            is_computed: start.field.is_computed(),
            implies: rule.implies_governor(),
        })
    }

    fn field(&mut self, field: &Field) -> TokenStream {
        if field.attrs.broken {
            return quote!(__wire::Broken);
        }
        let ty = field.ty;
        if !converts(&field.attrs) {
            self.bound_parameters(ty);
        }
        self.span = ty.span();
        self.level(ty.to_token_stream(), &field.attrs, None)
    }

    /// The form for a field, or for what an `each(...)` reaches, which also gets `inherited`.
    fn level(
        &mut self,
        ty: TokenStream,
        attrs: &Attrs,
        inherited: Option<TokenStream>,
    ) -> TokenStream {
        let optional = attrs
            .has("when")
            .then(|| self.project(&ty, &quote_spanned!(self.span=> __wire::Optional)));
        let ty =
            optional.as_ref().map_or(ty, |optional| quote_spanned!(self.span=> #optional::Held));
        let (via, described) = match attrs.value("via") {
            Some(Value::Type(proxy)) => (
                Some(self.project(&ty, &quote_spanned!(self.span=> __wire::Via<#proxy>))),
                proxy.to_token_stream(),
            ),
            _ => (None, ty),
        };
        let reserves = attrs.has("reserved_before") || attrs.has("reserved_after");
        let index = self.declare(&described, attrs, inherited.is_none(), reserves);
        let own = index.as_ref().map(|index| quote_spanned!(self.span=> __wire::Of<Self, #index>));
        let mut form = match attrs.each() {
            // As on any `Option`, it describes the value.
            Some(inner) if optional.is_some() && via.is_none() && !attrs.has("each_key") => {
                self.level(described, inner, own.clone())
            }
            _ => self.describe(&described, attrs, inherited, index),
        };
        if let Some(via) = via {
            form = quote_spanned!(self.span=> #via::ViaForm<#form>);
        }
        if attrs.has("byte_len") {
            form = quote_spanned!(self.span=> __wire::Measured<#own, #form>);
        }
        if let Some(optional) = optional {
            form = quote_spanned!(self.span=> #optional::When<#own, #form>);
        }
        if reserves { quote_spanned!(self.span=> __wire::Reserving<#own, #form>) } else { form }
    }

    fn describe(
        &mut self,
        ty: &TokenStream,
        attrs: &Attrs,
        inherited: Option<TokenStream>,
        index: Option<Literal>,
    ) -> TokenStream {
        let all = match (&inherited, &index) {
            (Some(outer), Some(index)) => {
                quote_spanned!(self.span=> __wire::Merged<#outer, __wire::Of<Self, #index>>)
            }
            (Some(outer), None) => outer.clone(),
            (None, Some(index)) => quote_spanned!(self.span=> __wire::Of<Self, #index>),
            (None, None) => quote_spanned!(self.span=> __wire::Plain),
        };
        if let Some(Value::Type(codec)) = attrs.value("with") {
            let with = self
                .project(&codec.to_token_stream(), &quote_spanned!(self.span=> __wire::With<#ty>));
            quote_spanned!(self.span=> #with::WithForm<#all>)
        } else if attrs.has("bitflags") {
            let flags = self.project(ty, &quote_spanned!(self.span=> __wire::Bitflags));
            quote_spanned!(self.span=> #flags::FlagsForm<#all>)
        } else if let Some(keys) = attrs.each_key() {
            let map = self.project(ty, &quote_spanned!(self.span=> __wire::Mapping));
            let key = self.level(
                quote_spanned!(self.span=> #map::Key),
                keys,
                Some(quote_spanned!(self.span=> __wire::Member<#all>)),
            );
            let value = self.level(
                quote_spanned!(self.span=> #map::Value),
                attrs.each().unwrap_or(&Attrs::default()),
                Some(quote_spanned!(self.span=> __wire::Element<#all>)),
            );
            quote_spanned!(self.span=> #map::Mapped<#all, #key, #value>)
        } else if attrs.has_axes() {
            let vector = self.project(ty, &quote_spanned!(self.span=> __wire::Axial));
            quote_spanned!(self.span=> #vector::AxialForm<#all>)
        } else if let Some(inner) = attrs.each() {
            let holder = self.project(ty, &quote_spanned!(self.span=> __wire::Holder));
            let held = self.level(
                quote_spanned!(self.span=> #holder::Held),
                inner,
                Some(quote_spanned!(self.span=> #holder::Inward<#all>)),
            );
            quote_spanned!(self.span=> #holder::Holding<#all, #held>)
        } else {
            let wire = self.project(ty, &quote_spanned!(self.span=> __wire::Wire));
            match (inherited, index) {
                (None, None) => quote_spanned!(self.span=> __wire::Bare<#ty>),
                (None, Some(index)) => quote_spanned!(self.span=> __wire::As<#ty, Self, #index>),
                (Some(_), _) => quote_spanned!(self.span=> #wire::WireForm<#all>),
            }
        }
    }

    /// Adds a `Spec` for these attributes, if there are any for the runtime, and returns its number.
    fn declare(
        &mut self,
        ty: &TokenStream,
        attrs: &Attrs,
        outermost: bool,
        reserves: bool,
    ) -> Option<Literal> {
        let mut calls = forwarded(attrs);
        calls.extend(std::mem::take(&mut self.rule_calls));
        if attrs.has("bitflags") {
            let all = quote_spanned!(self.span=> <<#ty as __wire::Bitflags>::Itself>::all());
            calls.extend(
                quote!(.bitflags({ use __wire::NoFlags as _; #all.bits() as __wire::i128 })),
            );
        }
        if outermost && self.item.orders_bytes_of_fields() {
            calls.extend(quote!(.inherit_little_endian()));
        }
        if self.item.attrs.has("ignore_reserved")
            && (reserves || attrs.has("bitflags") || attrs.has("padded"))
        {
            calls.extend(quote!(.ignore_reserved()));
        }
        if calls.is_empty() {
            return None;
        }
        let index = Literal::usize_unsuffixed(self.specs.len());
        self.specs.push(quote!(__wire::Spec::NONE #calls));
        Some(index)
    }

    /// `<ty as bound>`. Every use is spelled alike, so the compiler reports a missing impl once.
    fn project(&mut self, ty: &TokenStream, bound: &TokenStream) -> TokenStream {
        self.require(ty, bound);
        quote_spanned!(self.span=> <#ty as #bound>)
    }

    /// Bounds the field's type, not its parameters, so `PhantomData<T>` asks nothing of `T`
    /// however it is spelled or wrapped.
    fn require(&mut self, ty: &TokenStream, bound: &TokenStream) {
        let predicate = quote!(#ty: #bound);
        if self.item.is_generic() && self.mentions_parameter(predicate.clone()) {
            self.form_bounds.push(predicate);
        }
    }

    fn mentions_parameter(&self, tokens: TokenStream) -> bool {
        tokens.into_iter().any(|token| match token {
            TokenTree::Group(group) => self.mentions_parameter(group.stream()),
            TokenTree::Ident(ident) => {
                ident == "Self"
                    || self.item.generics.params.iter().any(|param| match param {
                        GenericParam::Type(param) => param.ident == ident,
                        GenericParam::Const(param) => param.ident == ident,
                        GenericParam::Lifetime(_) => false,
                    })
            }
            _ => false,
        })
    }

    /// Adds `T: WireFormat` for each parameter or associated type that `ty` plainly sends.
    fn bound_parameters(&mut self, ty: &Type) {
        for sent in innermost(ty) {
            if let Type::Path(path) = sent
                && path.qself.is_none()
                && self
                    .item
                    .generics
                    .type_params()
                    .any(|param| param.ident == path.path.segments[0].ident)
            {
                self.public_bounds.push(quote!(#sent: __wire::WireFormat));
            }
        }
    }
}
