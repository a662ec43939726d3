//! The body of `write`: one statement a field, in wire order.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;

use super::statements::{Statement, Statements, literal_tag, shares_code};
use super::{caption, filled, rules};
use crate::lints::ours;
use crate::model::{Body, Field, Siblings, Variant};

pub fn body(mut statements: Statements) -> TokenStream {
    let import = statements.imports(&quote!(Sink), false);
    let prelude = statements.prelude(&quote!(__sink));
    let prelude = quote!(#import #prelude);
    let validate = statements.validate(&quote!(__sink));
    let magic = statements.given("magic", quote!(__record.write_magic(__sink)?;));
    let low_first =
        statements.given("lsb_first", quote!(let __sink = &mut __wire::LowSink::new(__sink);));
    let padding =
        statements.item.is_padded().then(|| quote!(__record.write_padding(__start, __sink)?;));
    let fields = match &statements.item.body {
        Body::Struct(fields) => write_struct(fields, &mut statements),
        Body::Enum { variants, other } => write_enum(variants, other.as_ref(), &mut statements),
    };
    quote!(#prelude #validate #magic #low_first #fields #padding __wire::Ok(()))
}

fn write_struct(fields: &[Field], statements: &mut Statements) -> TokenStream {
    if !statements.item.is_flags() {
        return write_fields(fields, statements, |_, member| quote!(&__value.#member));
    }
    let each = fields.iter().filter(|field| field.is_sent()).map(|field| {
        let Statement { caption, index, form, member, .. } = statements.next(field);
        let key = note_key(field, &form, &quote!(&__value.#member));
        quote!(#caption __word.set::<_, #form>(#index, &__value.#member)?; #key)
    });
    quote!(let mut __word = __wire::FlagWord::new(__record, __sink); #(#each)* __word.write(__sink)?;)
}

/// Writes the fields of a struct or variant, after their length if they have one. `reference` names each by
/// its index and member; the tag that `other` keeps has no index.
fn write_fields(
    fields: &[Field],
    statements: &mut Statements,
    reference: impl Fn(Option<usize>, &TokenStream) -> TokenStream,
) -> TokenStream {
    let (first, sent) =
        (statements.position(), Vec::from_iter(fields.iter().filter(|field| field.is_sent())));
    let all: Vec<_> = sent.iter().map(|field| statements.next(field)).collect();
    let row = filled::SentFields { sent: &sent, statements: &all, first, reference: &reference };
    let value = |position: usize| reference(Some(first + position), &all[position].member);
    let write = |position: usize| {
        let (Statement { caption, index, form, given, .. }, value) =
            (&all[position], value(position));
        let sink = rules::cursor(&quote!(__sink), given, |governor| {
            reference(governor.index, &governor.member)
        });
        let write = match row.instead_of_writing(position) {
            Some(instead) => instead,
            None if shares_code(statements.item, sent[position]) => {
                quote!(<#form>::FIELD.write(#index, #value, #sink)?;)
            }
            None => quote!(#sink.field::<_, #form>(#index, #value)?;),
        };
        let key = note_key(sent[position], form, &value);
        quote!(#caption #write #key)
    };
    let each = (0..sent.len()).map(write);
    if !sent.iter().any(|field| field.is_computed() || field.is_checksum()) {
        let widths = all.iter().enumerate().map(|(position, Statement { form, .. })| {
            let value = value(position);
            quote!(__wire::bits_of::<_, #form>(#value))
        });
        let length = statements
            .given("extensible", quote!(__record.write_length(__sink, || 0 #(+ #widths)*)?;));
        return quote!(#length #(#each)*);
    }
    let (offsets, mut notes) = (
        filled::offsets(&sent),
        (0..=sent.len()).map(|position| filled::note(position, &quote!(__sink))),
    );
    let (start, computed, sums) = (notes.next(), row.write_computed(), row.write_sums());
    let no_length = statements.given(
        "extensible",
        quote!(__record.write_length(__sink, || 0)?; let __fields = __sink.position();),
    );
    let length = statements.given("extensible", quote!(__record.fill_length(__fields, __sink)?;));
    quote!(#no_length #offsets #start #(#each #notes)* #computed #length #sums)
}

fn note_key(field: &Field, form: &TokenStream, value: &TokenStream) -> Option<TokenStream> {
    field.attrs.has("key").then(|| quote!(__sink.note_key::<_, #form>(#value);))
}

/// The tag is written once, not in each arm, which keeps large enums quick to optimize.
fn write_enum(
    variants: &[Variant],
    other: Option<&Variant>,
    statements: &mut Statements,
) -> TokenStream {
    let tags = variants.iter().enumerate().map(|(position, variant)| {
        let (ident, position) = (ours(variant.ident), Literal::usize_unsuffixed(position));
        match literal_tag(variant) {
            Some(tag) => quote!(Self::#ident { .. } => #tag,),
            None => {
                let caption = caption::variant(variant);
                quote!(#caption Self::#ident { .. } => __record.tag(#position),)
            }
        }
    });
    let unsent = statements.item.unsent.iter().map(|ident| {
        let (name, ident) = (ident.unraw().to_string(), ours(ident));
        quote!(Self::#ident { .. } => __record.unsent(#name, __sink)?,)
    });
    let unsent: TokenStream = unsent.collect();
    let other_tag = other.map(|other| {
        let check = if statements.item.is_extensible() && !other.has_body() { quote!(body_lost) } else { quote!(other_tag) };
        let (ident, member, ty) = (ours(other.ident), ours(&other.fields[0].member), other.fields[0].ty);
        quote!(Self::#ident { #member: __tag, .. } => __record.#check(<#ty as __wire::OtherTag>::to_tag(__tag), __sink)?,)
    });
    let all = variants.iter().chain(other).zip(statements.item.rows());
    let arms: Vec<_> = all
        .filter(|(_, row)| row.fields.iter().any(Field::is_sent))
        .map(|(variant, row)| write_variant(variant, row, statements))
        .collect();
    let no_fields = write_fields(&[], statements, |_, _| TokenStream::new());
    let covers_all =
        arms.len() == variants.len() + usize::from(other.is_some()) && unsent.is_empty();
    let rest = (!covers_all).then(|| quote!(_ => { #no_fields }));
    let fields =
        if arms.is_empty() { no_fields } else { quote!(match __value { #(#arms)* #rest }) };
    quote!(let __tag = match __value { #(#tags)* #other_tag #unsent }; __record.write_word(__tag, __sink)?; #fields)
}

fn write_variant(variant: &Variant, row: Siblings, statements: &mut Statements) -> TokenStream {
    let binding = |index: Option<usize>| {
        index.map_or_else(|| format_ident!("__kept"), |index| format_ident!("__field_{index}"))
    };
    let sent =
        (statements.position()..).map(Some).zip(row.fields.iter().filter(|field| field.is_sent()));
    let bindings =
        row.tag.filter(|tag| tag.governs).map(|tag| (None, tag)).into_iter().chain(sent).map(
            |(index, field)| {
                let (member, binding) = (ours(&field.member), binding(index));
                quote!(#member: #binding)
            },
        );
    let each = write_fields(row.fields, statements, |index, _| binding(index).into_token_stream());
    let (caption, ident) = (caption::variant(variant), ours(variant.ident));
    quote!(#caption Self::#ident { #(#bindings,)* .. } => { #each })
}
