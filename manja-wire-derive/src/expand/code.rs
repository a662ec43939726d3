//! The bodies of `write` and `read`: one statement a field, in wire order.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::forms::Forms;
use crate::attr::Value;
use crate::model::{Body, Field, Item, Variant};

/// The forms of the sent fields in wire order, each with its index.
type Slots<'a> = std::iter::Enumerate<std::slice::Iter<'a, TokenStream>>;

fn next_slot<'a>(slots: &mut Slots<'a>) -> (Literal, &'a TokenStream) {
    let (index, form) = slots.next().expect("each sent field has a form");
    (Literal::usize_unsuffixed(index), form)
}

pub fn write(item: &Item, forms: &Forms) -> TokenStream {
    let slots = &mut forms.fields.iter().enumerate();
    let fields = match &item.body {
        Body::Struct(fields) => write_struct(fields, item.is_flags(), slots),
        Body::Enum { variants, other } => write_enum(variants, other.as_ref(), slots),
    };
    let prelude = prelude(item, &quote!(__sink));
    let validate = validate(item, &quote!(__value), &quote!(__sink));
    let magic = item.attrs.has("magic").then(|| quote!(__record.write_magic(__sink)?;));
    let padding =
        item.attrs.has("pad_to_byte").then(|| quote!(__record.write_padding(__start, __sink)?;));
    quote!(#prelude #validate #magic #fields #padding __wire::Ok(()))
}

pub fn read(item: &Item, forms: &Forms) -> TokenStream {
    let slots = &mut forms.fields.iter().enumerate();
    let (head, value) = match &item.body {
        Body::Struct(fields) if item.is_flags() => (
            quote!(let __word = __wire::FlagWord::read(__record, const { <Self as __wire::Derived>::RECORD.reserved_mask() }, __source)?;),
            construct(&quote!(Self), fields, &quote!(__word.get), slots),
        ),
        Body::Struct(fields) => {
            (TokenStream::new(), construct(&quote!(Self), fields, &quote!(__source.field), slots))
        }
        Body::Enum { variants, other } => {
            (TokenStream::new(), read_enum(variants, other.as_ref(), slots))
        }
    };
    let prelude = prelude(item, &quote!(__source));
    let magic = item.attrs.has("magic").then(|| quote!(__record.read_magic(__source)?;));
    let padding =
        item.attrs.has("pad_to_byte").then(|| quote!(__record.read_padding(__start, __source)?;));
    let validate = validate(item, &quote!(&__value), &quote!(__source));
    if padding.is_none() && validate.is_none() {
        return quote!(#prelude #magic #head __wire::Ok(#value));
    }
    quote!(#prelude #magic #head let __value = #value; #padding #validate __wire::Ok(__value))
}

/// Binds the locals that the type's attributes need.
fn prelude(item: &Item, cursor: &TokenStream) -> TokenStream {
    let has_any = |names: &[&str]| names.iter().any(|name| item.attrs.has(name));
    let record = (has_any(&["magic", "pad_to_byte", "flags"])
        || matches!(item.body, Body::Enum { .. }))
    .then(|| quote!(let __record = <Self as __wire::Derived>::RECORD;));
    let start =
        has_any(&["pad_to_byte", "validate"]).then(|| quote!(let __start = #cursor.position();));
    quote!(#record #start)
}

fn validate(item: &Item, value: &TokenStream, cursor: &TokenStream) -> Option<TokenStream> {
    let Value::Path(path) = item.attrs.value("validate")? else { return None };
    Some(quote!(__wire::validate::<Self>(#path, #value, __start, #cursor.report())?;))
}

fn write_struct(fields: &[Field], flags: bool, slots: &mut Slots) -> TokenStream {
    let method = if flags { quote!(__word.set) } else { quote!(__sink.field) };
    let statements = fields.iter().filter(|field| field.is_sent()).map(|field| {
        let ((index, form), member) = (next_slot(slots), &field.member);
        quote!(#method::<_, #form>(#index, &__value.#member)?;)
    });
    if flags {
        quote!(let mut __word = __wire::FlagWord::new(__record, __sink); #(#statements)* __word.write(__sink)?;)
    } else {
        statements.collect()
    }
}

/// The tag is written once, not in each arm, which keeps large enums quick to optimize.
fn write_enum(variants: &[Variant], other: Option<&Variant>, slots: &mut Slots) -> TokenStream {
    let tags = variants.iter().enumerate().map(|(position, variant)| {
        let (ident, position) = (variant.ident, Literal::usize_unsuffixed(position));
        quote!(Self::#ident { .. } => __record.tag(#position),)
    });
    let other_tag = other.map(|other| {
        let (ident, Field { member, ty, .. }) = (other.ident, &other.fields[0]);
        quote!(Self::#ident { #member: __tag } => __record.other_tag(<#ty as __wire::OtherTag>::to_tag(__tag), __sink)?,)
    });
    let arms = variants.iter().map(|variant| {
        let sent = variant.fields.iter().filter(|field| field.is_sent());
        let (bindings, statements): (Vec<_>, Vec<_>) = sent
            .map(|field| {
                let ((index, form), member) = (next_slot(slots), &field.member);
                let binding = format_ident!("__field_{index}");
                (quote!(#member: #binding), quote!(__sink.field::<_, #form>(#index, #binding)?;))
            })
            .unzip();
        let ident = variant.ident;
        quote!(Self::#ident { #(#bindings,)* .. } => { #(#statements)* })
    });
    let has_fields = variants.iter().flat_map(|variant| &variant.fields).any(Field::is_sent);
    let fields = has_fields.then(|| quote!(match __value { #(#arms)* }));
    quote!(let __tag = match __value { #(#tags)* #other_tag }; __record.write_word(__tag, __sink)?; #fields)
}

fn read_enum(variants: &[Variant], other: Option<&Variant>, slots: &mut Slots) -> TokenStream {
    let arms = variants.iter().enumerate().map(|(position, variant)| {
        let (ident, position) = (variant.ident, Literal::usize_unsuffixed(position));
        let value =
            construct(&quote!(Self::#ident), &variant.fields, &quote!(__source.field), slots);
        quote!(__tag if __tag == __record.tag(#position) => #value,)
    });
    let unlisted = match other {
        Some(other) => {
            let (ident, Field { member, ty, .. }) = (other.ident, &other.fields[0]);
            quote!(Self::#ident { #member: <#ty as __wire::OtherTag>::from_tag(__tag)? })
        }
        None => quote!(__record.unknown_tag::<Self, __S>(__tag, __source)?),
    };
    quote!(match __record.read_word(__source)? { #(#arms)* __tag => #unlisted })
}

/// A struct expression, whose fields Rust evaluates in the order written.
fn construct(
    path: &TokenStream,
    fields: &[Field],
    method: &TokenStream,
    slots: &mut Slots,
) -> TokenStream {
    let initializers = fields.iter().map(|field| {
        let (member, ty) = (&field.member, field.ty);
        if field.is_sent() {
            let (index, form) = next_slot(slots);
            quote!(#member: #method::<_, #form>(#index)?)
        } else {
            let skipped = quote_spanned!(ty.span()=> skipped);
            quote!(#member: __wire::#skipped::<#ty>())
        }
    });
    quote!(#path { #(#initializers),* })
}
