//! One call of the runtime's checker for each place that can be wrong, under that place's span.

use proc_macro2::{Literal, Span, TokenStream};
use quote::quote;

use crate::lints::pointing_at;
use crate::model::{Body, Field, Item};
use crate::spelling::is_scalar;

/// For a type without parameters: a constant each, so that `cargo check` reports every mistake,
/// even if the type is never used.
pub fn constants(item: &Item, ty: &TokenStream) -> TokenStream {
    let call = |(span, site)| pointing_at(span, quote!(__wire::check(__RECORD, __LAYOUT, #site)));
    let mut fields = item.fields().into_iter().filter(|field| field.is_sent());
    // The fields' sites come first. Bare scalars share a constant, which saves build time: they are wrong only
    // if the user has given another type such a name.
    let is_bare = |field: &Field| {
        is_scalar(field.ty) && field.attrs.iter().next().is_none() && !item.is_flags()
    };
    let (bare, others): (Vec<TokenStream>, Vec<_>) =
        sites(item, ty).into_iter().map(call).partition(|_| fields.next().is_some_and(is_bare));
    let shared = (!bare.is_empty()).then(|| quote!(const _: () = { #(#bare;)* };));
    quote!(#shared #(const _: () = #others;)*)
}

/// For a generic type: the checks run when an instance's layout is first needed.
pub fn checked_node(item: &Item) -> TokenStream {
    let (spans, sites): (Vec<_>, Vec<_>) = sites(item, &quote!(Self)).into_iter().unzip();
    let calls = spans.into_iter().enumerate().map(|(index, span)| {
        let index = Literal::usize_unsuffixed(index);
        pointing_at(span, quote!(__wire::check_instance(__record, __layout, __sites, #index)))
    });
    quote! {
        const NODE: &'static __wire::Layout = {
            let __record = <Self as __wire::Derived>::RECORD;
            let __layout = &__wire::layout_of::<Self>();
            let __sites = &[#(#sites),*];
            #(#calls;)*
            __layout
        };
    }
}

fn sites(item: &Item, ty: &TokenStream) -> Vec<(Span, TokenStream)> {
    let numbered = |(index, span), site: TokenStream| {
        let index = Literal::usize_unsuffixed(index);
        (span, quote!(__wire::Site::#site(#index)))
    };
    let at_attr = |name: &str, site: TokenStream| {
        item.attrs.get(name).map(|attr| (attr.name.span(), quote!(__wire::Site::#site)))
    };

    let sent = item.fields().into_iter().filter(|field| field.is_sent());
    let mut sites: Vec<_> = sent
        .map(|field| field.span)
        .enumerate()
        .map(|field| numbered(field, quote!(Field)))
        .collect();
    if let Body::Enum { variants, other } = &item.body {
        let by_repr = item.repr.as_ref().map(|repr| (repr.span(), quote!(__wire::Site::Word)));
        sites.extend(at_attr("tag_bits", quote!(Word)).or(by_repr));
        sites.extend(
            variants
                .iter()
                .map(|variant| variant.ident.span())
                .enumerate()
                .map(|variant| numbered(variant, quote!(Variant))),
        );
        sites.extend(other.iter().map(|other| (other.ident.span(), quote!(__wire::Site::Other))));
    }
    sites.extend(at_attr("flags", quote!(Word)));
    sites.extend(at_attr("size", quote!(Size(__wire::size_of::<#ty>()))));
    sites.extend(at_attr("extensible", quote!(Extensible)));
    sites.extend(at_attr("bits", quote!(Bits)));
    sites.extend(at_attr("max_size", quote!(MaxSize)));
    sites.extend(at_attr("fingerprint", quote!(Fingerprint)));
    sites.extend(at_attr("stream_id", quote!(StreamId)));
    sites.extend(at_attr("pad_to", quote!(PadTo)));
    sites.push((item.ident.span(), quote!(__wire::Site::Type)));
    sites
}
