//! The declaration as a constant, from which the runtime works out the layout.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::{Expr, ExprLit, Lit, Member};

use super::forms::Forms;
use super::number::{forwarded, integer, integer_attr};
use super::{defaults, filled};
use crate::lints::ours;
use crate::model::{Body, Field, Item, Variant, member_name};

pub fn record(item: &Item, forms: &Forms) -> TokenStream {
    let name = item.ident.unraw().to_string();
    let sent = item.fields().into_iter().filter(|field| field.is_sent());
    let fields = sent.zip(&forms.fields).map(|(field, form)| {
        let ty = field.ty;
        let bit = integer_attr(&field.attrs, "bit").map(|bit| quote!(.bit(#bit)));
        let key = field.attrs.has("key").then(|| quote!(.key()));
        let default = defaults::is_optional(field).then(|| {
            let value = defaults::value(field);
            quote!(.default(|__buffer| __wire::pack_default::<#ty, #form>(&#value, __buffer)))
        });
        let filled = filled::declaration(item, field);
        let (field, governs) = (
            declared(field, &quote!(<#form as __wire::Form<#ty>>::NODE)),
            field.governs.then(|| quote!(.governs())),
        );
        quote!(#field #bit #key #default #governs #filled)
    });
    let attributes = forwarded(&item.attrs);
    let fills = item.fields().iter().any(|field| !field.is_sent() || field.attrs.has("default"));
    let user_code = (fills || item.attrs.has("validate")).then(|| quote!(.runs_user_code()));
    let broken = item.broken.then(|| quote!(.broken()));
    let skips = item.fields().iter().any(|field| !field.is_sent()).then(|| quote!(.skips()));
    let generic = item.is_generic().then(|| quote!(.generic()));
    let variants = match &item.body {
        Body::Struct(_) => None,
        Body::Enum { variants, other } => Some(enumeration(item, variants, other.as_ref())),
    };
    quote!(&__wire::Record::new(#name, &[#(#fields),*]) #attributes #variants #user_code #skips #generic #broken)
}

fn enumeration(item: &Item, variants: &[Variant], other: Option<&Variant>) -> TokenStream {
    let tag_bits = integer_attr(&item.attrs, "tag_bits").unwrap_or_else(|| {
        let bits = Literal::u32_unsuffixed(item.repr_bits().unwrap_or(0));
        quote!(#bits)
    });
    let mut sent = 0;
    let body = other
        .filter(|other| other.has_body())
        .map(|other| (other, other.as_other().fields, quote!(__wire::Variant::UNTAGGED)));
    let bodies = variants
        .iter()
        .map(|variant| (variant, &variant.fields[..], tag(item, variant)))
        .chain(body);
    let bodies = bodies.map(|(variant, fields, tag)| {
        let first = Literal::usize_unsuffixed(sent);
        sent += fields.iter().filter(|field| field.is_sent()).count();
        let end = Literal::usize_unsuffixed(sent);
        let (name, size) = (variant.name(), forwarded(&variant.attrs));
        quote!(__wire::Variant::new(#name, #tag, #first, #end) #size)
    });
    let other = other.map(|other| {
        let (name, ty, size, has_body) =
            (other.name(), other.fields[0].ty, forwarded(&other.attrs), other.has_body());
        let holder = declared(&other.fields[0], &quote!(<#ty as __wire::OtherTag>::NODE));
        quote!(.other(&__wire::Other::new(#name, #holder) #size, #has_body))
    });
    let signed = item.has_signed_repr().then(|| quote!(.signed_repr()));
    quote!(.variants(#tag_bits, &[#(#bodies),*]) #other #signed)
}

fn declared(field: &Field, node: &TokenStream) -> TokenStream {
    let (ident, name) = (member_name(&field.member), field.name());
    match field.member {
        _ if field.attrs.has("rename") => quote!(__wire::Field::new(#ident, #node).rename(#name)),
        Member::Named(_) => quote!(__wire::Field::new(#ident, #node)),
        Member::Unnamed(_) => quote!(__wire::Field::unnamed(#ident, #node)),
    }
}

fn tag(item: &Item, variant: &Variant) -> TokenStream {
    let repr = item.repr.as_ref().map_or_else(|| quote!(isize), |repr| quote!(#repr));
    match (integer_attr(&variant.attrs, "tag"), variant.discriminant) {
        (Some(tag), _) => tag,
        (None, Some(literal @ Expr::Lit(ExprLit { lit: Lit::Int(_), .. }))) => integer(literal),
        // A discriminant is computed in the enum's `repr`: there `!0` is 255, not −1.
        (None, Some(expr)) => {
            let expr = ours(expr);
            quote!(const { let __tag: ::core::primitive::#repr = #expr; __tag as __wire::i128 })
        }
        (None, None) => quote!(__wire::Variant::UNTAGGED),
    }
}
