//! The body of `read`: one statement a field, in wire order, and then the value.
//!
//! An unoptimized frame has room for every temporary of its function. So each variant, and the
//! building of each value, runs `apart`, and a level of nesting holds one copy of the value.
//! Scalars are too small to need that.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::statements::{Statement, Statements, literal_tag, shares_code};
use super::{caption, defaults, filled, rules};
use crate::lints::ours;
use crate::model::{Body, Field, Variant};
use crate::spelling::is_scalar;

pub fn body(statements: Statements) -> TokenStream {
    let item = statements.item;
    let imports = statements.imports(&quote!(Source), item.is_extensible() || item.has_checksums());
    let value = read_value(statements);
    if !item.has_checksums() {
        return quote!(#imports #value);
    }
    let read = closure(&quote!(__input, __source), &quote!({ #value }));
    quote!(#imports __wire::read_summed(__source, #read))
}

fn read_value(mut statements: Statements) -> TokenStream {
    let prelude = statements.prelude(&quote!(__source));
    let magic = statements.given("magic", quote!(__record.read_magic(__source)?;));
    let bits = quote!(const { <Self as __wire::Derived>::RECORD.bits_after_magic() });
    let low_first = statements
        .given("lsb_first", quote!(let __source = &mut __wire::LowSource::new(__source, #bits)?;));
    let magic = quote!(#magic #low_first);
    let padding =
        statements.item.is_padded().then(|| quote!(__record.read_padding(__start, __source)?;));
    let validate = statements.validate(&quote!(__source));
    let outcome = match &statements.item.body {
        Body::Struct(fields) if statements.item.is_flags() => read_flags(fields, &mut statements),
        Body::Struct(fields) => {
            read_fields(&quote!(Self), &TokenStream::new(), fields, &mut statements)
        }
        Body::Enum { variants, other } => read_enum(variants, other.as_ref(), &mut statements),
    };
    if padding.is_none() && validate.is_none() {
        return quote!(#prelude #magic #outcome);
    }
    let outcome = apart(&quote!({ #outcome }));
    quote! {
        #prelude #magic
        let __outcome = #outcome;
        if let __wire::Ok(__value) = &__outcome { #padding #validate }
        __outcome
    }
}

fn closure(parameters: &TokenStream, body: &TokenStream) -> TokenStream {
    quote!(#[cfg_attr(not(debug_assertions), inline(always))] |#parameters| #body)
}

fn apart(body: &TokenStream) -> TokenStream {
    let closure = closure(&TokenStream::new(), body);
    quote!(__wire::apart(#closure))
}

fn skipped(field: &Field) -> TokenStream {
    let (member, value) = (ours(&field.member), defaults::value(field));
    quote!(#member: #value)
}

/// Reads the fields of a struct or variant, after their length if they have one. `known` initializes
/// any that have been read already.
fn read_fields(
    path: &TokenStream,
    known: &TokenStream,
    fields: &[Field],
    statements: &mut Statements,
) -> TokenStream {
    let (first, sent) =
        (statements.position(), Vec::from_iter(fields.iter().filter(|field| field.is_sent())));
    let has_sums = sent.iter().any(|field| field.is_checksum());
    let reached = |position: usize| {
        let (note, checks) =
            (filled::note(position, &quote!(__source)), filled::check_sums(&sent, first, position));
        has_sums.then(|| quote!(#note #checks))
    };
    let (reads, initializers): (TokenStream, Vec<_>) = fields
        .iter()
        .map(|field| {
            if !field.is_sent() {
                return (TokenStream::new(), skipped(field));
            }
            let (read, initializer) = read_field(field, statements);
            let after = reached(statements.position() - first);
            (quote!(#read #after), initializer)
        })
        .unzip();
    let (offsets, start) = (has_sums.then(|| filled::offsets(&sent)), reached(0));
    let (reads, first) = (quote!(#offsets #start #reads), Literal::usize_unsuffixed(first));
    let mut build = quote!(__wire::Ok(#path { #known #(#initializers),* }));
    if !fields.iter().all(|field| is_scalar(field.ty)) {
        build = apart(&build);
    }
    if !statements.item.is_extensible() {
        return quote!(#reads #build);
    }
    let (end, read) = (
        Literal::usize_unsuffixed(statements.position()),
        closure(&quote!(__source), &quote!({ #reads #build })),
    );
    quote!(__record.read_extended(const { <Self as __wire::Derived>::RECORD.written_between(#first, #end) }, __source, #read))
}

/// The statements that read a field, and its initializer.
fn read_field(field: &Field, statements: &mut Statements) -> (TokenStream, TokenStream) {
    let Statement { caption, index, form, member, given } = statements.next(field);
    let source = rules::cursor(&quote!(__source), &given, |governor| match governor.index {
        Some(index) => {
            let local = format_ident!("__field_{index}");
            if governor.is_scalar { quote!(&#local) } else { quote!(__wire::was_read(&#local)) }
        }
        None => quote!(&__kept),
    });
    let local = format_ident!("__field_{index}");
    let mut outcome = if shares_code(statements.item, field) {
        quote!(<#form>::FIELD.read(#source))
    } else {
        quote!(#source.read::<_, #form>())
    };
    if defaults::is_optional(field) {
        let value = defaults::value(field);
        outcome = quote!((if __source.remaining() == 0 { __wire::defaulted::<_, #form, _>(#value, __source) } else { #outcome }));
    }
    let refuse = quote!({ return __wire::Err(__source.within(#index)) });
    if is_scalar(field.ty) {
        return (
            quote!(#caption let __wire::Ok(#local) = #outcome else #refuse;),
            quote!(#member: #local),
        );
    }
    let read = quote! {
        #caption
        let mut #local = #outcome;
        let __wire::Ok(_) = #local else #refuse;
    };
    (read, quote!(#member: __wire::move_out(&mut #local)))
}

fn read_flags(fields: &[Field], statements: &mut Statements) -> TokenStream {
    let initializers = fields.iter().map(|field| {
        if !field.is_sent() {
            return skipped(field);
        }
        let Statement { caption, index, form, member, .. } = statements.next(field);
        quote!(#caption #member: __word.get::<_, #form>(#index)?)
    });
    quote! {
        let __word = __wire::FlagWord::read(__record, const { <Self as __wire::Derived>::RECORD.reserved_mask() }, __source)?;
        __wire::Ok(Self { #(#initializers),* })
    }
}

fn read_enum(
    variants: &[Variant],
    other: Option<&Variant>,
    statements: &mut Statements,
) -> TokenStream {
    let extensible = statements.item.is_extensible();
    let arms = variants.iter().enumerate().map(|(position, variant)| {
        let (ident, position) = (ours(variant.ident), Literal::usize_unsuffixed(position));
        let pattern = match literal_tag(variant) {
            Some(tag) => quote!(#tag),
            None => {
                let caption = caption::variant(variant);
                quote!(#caption __tag if __tag == __record.tag(#position))
            }
        };
        if variant.fields.is_empty() && !extensible {
            return quote!(#pattern => Self::#ident {},);
        }
        let fields =
            read_fields(&quote!(Self::#ident), &TokenStream::new(), &variant.fields, statements);
        let outcome = apart(&quote!({ #fields }));
        quote!(#pattern => return #outcome,)
    });
    let arms: TokenStream = arms.collect();
    let unlisted = match other {
        Some(other) => {
            let (ident, member, ty) =
                (ours(other.ident), ours(&other.fields[0].member), other.fields[0].ty);
            let kept = quote!(<#ty as __wire::OtherTag>::from_tag(__record.tag_in(__tag))?);
            if extensible || other.fields.len() > 1 {
                let fields = read_fields(
                    &quote!(Self::#ident),
                    &quote!(#member: __kept,),
                    other.as_other().fields,
                    statements,
                );
                let outcome = apart(&quote!({ let __kept = #kept; #fields }));
                quote!(return #outcome)
            } else {
                quote!(Self::#ident { #member: #kept })
            }
        }
        None => quote!(return __record.unknown_tag(__tag, __source)),
    };
    let chosen = quote!(match __record.read_word(__source)? { #arms __tag => #unlisted });
    // The arms that do not return share the one temporary in this `Ok`.
    let all_return = extensible
        || other.is_none_or(|other| other.fields.len() > 1)
            && variants.iter().all(|variant| !variant.fields.is_empty());
    if all_return { chosen } else { quote!(__wire::Ok(#chosen)) }
}
