//! Names the form that sends each field, and gathers the attribute lists and bounds it needs.

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{GenericParam, Type};

use super::number::forwarded;
use crate::attr::{Attrs, Value};
use crate::model::{Field, Item};

pub struct Forms<'a> {
    item: &'a Item<'a>,
    /// One form for each field that is sent, in wire order.
    pub fields: Vec<TokenStream>,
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
            fields: Vec::new(),
            specs: Vec::new(),
            public_bounds: Vec::new(),
            form_bounds: Vec::new(),
        };
        for field in item.fields() {
            if field.is_sent() {
                let form = forms.field(field);
                forms.fields.push(form);
            } else {
                forms.require(&field.ty.to_token_stream(), &quote!(__wire::Skippable));
            }
        }
        forms
    }

    fn field(&mut self, field: &Field) -> TokenStream {
        if field.attrs.broken {
            return quote!(__wire::Broken);
        }
        let ty = field.ty;
        if self.is_parameter(ty)
            && field.attrs.iter().all(|attr| {
                ["rename", "bit", "reserved_before", "reserved_after"].contains(&attr.row.name)
            })
        {
            self.public_bounds.push(quote!(#ty: __wire::WireFormat));
        }
        self.level(ty.to_token_stream(), &field.attrs, None)
    }

    /// The form for a field, or for what an `each(...)` reaches, which also gets `inherited`.
    fn level(
        &mut self,
        ty: TokenStream,
        attrs: &Attrs,
        inherited: Option<TokenStream>,
    ) -> TokenStream {
        let (via, described) = match attrs.value("via") {
            Some(Value::Type(proxy)) => {
                (Some(self.project(&ty, &quote!(__wire::Via<#proxy>))), proxy.to_token_stream())
            }
            _ => (None, ty),
        };
        let reserves = attrs.has("reserved_before") || attrs.has("reserved_after");
        let own = self.declare(&described, attrs, inherited.is_none(), reserves);
        let all = match (inherited, &own) {
            (Some(outer), Some(own)) => Some(quote!(__wire::Merged<#outer, #own>)),
            (outer, own) => outer.or(own.clone()),
        };
        let mut form = self.describe(&described, attrs, all);
        if let Some(via) = via {
            form = quote!(#via::ViaForm<#form>);
        }
        if reserves { quote!(__wire::Reserving<#own, #form>) } else { form }
    }

    fn describe(
        &mut self,
        ty: &TokenStream,
        attrs: &Attrs,
        all: Option<TokenStream>,
    ) -> TokenStream {
        let all = all.unwrap_or_else(|| quote!(__wire::Plain));
        if let Some(Value::Type(codec)) = attrs.value("with") {
            let with = self.project(&codec.to_token_stream(), &quote!(__wire::With<#ty>));
            quote!(#with::WithForm<#all>)
        } else if attrs.has("bitflags") {
            let flags = self.project(ty, &quote!(__wire::Bitflags));
            quote!(#flags::FlagsForm<#all>)
        } else if let Some(inner) = attrs.each() {
            let holder = self.project(ty, &quote!(__wire::Holder));
            let held = self.level(
                quote_spanned!(ty.span()=> #holder::Held),
                inner,
                Some(quote!(#holder::Inward<#all>)),
            );
            quote!(#holder::Holding<#all, #held>)
        } else {
            let wire = self.project(ty, &quote!(__wire::Wire));
            quote!(#wire::WireForm<#all>)
        }
    }

    /// Adds a `Spec` for these attributes, if there are any for the runtime, and names it.
    fn declare(
        &mut self,
        ty: &TokenStream,
        attrs: &Attrs,
        outermost: bool,
        reserves: bool,
    ) -> Option<TokenStream> {
        let mut calls = forwarded(attrs);
        if attrs.has("bitflags") {
            calls.extend(quote!(.bitflags(<<#ty as __wire::Bitflags>::Itself>::all().bits() as __wire::i128)));
        }
        if outermost && self.item.attrs.has("little_endian") && !self.item.is_flags() {
            calls.extend(quote!(.inherit_little_endian()));
        }
        if self.item.attrs.has("ignore_reserved") && (reserves || attrs.has("bitflags")) {
            calls.extend(quote!(.ignore_reserved()));
        }
        if calls.is_empty() {
            return None;
        }
        let index = Literal::usize_unsuffixed(self.specs.len());
        self.specs.push(quote!(__wire::Spec::NONE #calls));
        Some(quote!(__wire::Of<Self, #index>))
    }

    /// `<ty as bound>`. Every use is spelled alike, so the compiler reports a missing impl once.
    fn project(&mut self, ty: &TokenStream, bound: &TokenStream) -> TokenStream {
        self.require(ty, bound);
        quote!(<#ty as #bound>)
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

    /// `T`, or an associated type such as `T::Id`.
    fn is_parameter(&self, ty: &Type) -> bool {
        match ty {
            Type::Group(group) => self.is_parameter(&group.elem),
            Type::Path(path) => self
                .item
                .generics
                .type_params()
                .any(|param| path.qself.is_none() && param.ident == path.path.segments[0].ident),
            _ => false,
        }
    }
}
