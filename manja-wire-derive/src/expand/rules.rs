//! The constants behind `when`, `count` and `byte_len`, and the numbers that their fields are given.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use super::caption::text;
use super::number::integer;
use crate::attr::{Formula, Rule};
use crate::lints::{our_span, ours};
use crate::model::{Field, member_name};

/// The field at which a rule starts.
pub struct Start<'r, 'a> {
    pub field: &'r Field<'a>,
    /// Among the sent fields of its struct or variant, and of the whole type. The tag of `other` has neither.
    pub indexes: Option<(usize, usize)>,
    /// Its layout.
    pub node: TokenStream,
}

/// How a governed field gets one of its numbers.
#[derive(Clone)]
pub struct GovernorAccess {
    /// The governor's index among all sent fields, or `None` for the tag.
    pub index: Option<usize>,
    pub member: TokenStream,
    pub is_scalar: bool,
    /// The impl that holds the rule.
    pub governs: TokenStream,
    /// The governor is `computed`, so the number is known only after the governed field.
    pub is_computed: bool,
    /// The governed value settles the governor's number.
    pub implies: bool,
}

/// The trait of the `index`th rule.
pub fn governs(start: &Start, index: usize) -> TokenStream {
    let (ty, index) = (start.field.ty, Literal::usize_unsuffixed(index));
    quote!(Governs<#ty, #index>)
}

/// The item of that trait's impl.
pub fn constant(rule: &Rule, start: &Start) -> TokenStream {
    let (ty, node, written, subject) =
        (start.field.ty, &start.node, text(&rule.written), text(&rule.subject));
    let index = match start.indexes {
        Some((index, _)) => quote!(__wire::Some(#index)),
        None => quote!(__wire::None),
    };
    let steps = rule.path.iter().enumerate().map(|(depth, member)| {
        let (before, ident) = (rule.path[..depth].iter().map(ours), member_name(member));
        let record_at = quote_spanned!(our_span(rule.subject.span())=> record_at);
        quote!(.into_field(__wire::#record_at(|__start: &#ty| &(*__start) #(.#before)*), #ident))
    });
    let (path, formula) = (Vec::from_iter(rule.path.iter().map(ours)), formula(&rule.formula));
    let last = rule.path.last().unwrap_or(&rule.field).to_token_stream();
    let number =
        quote_spanned!(our_span(last.span())=> __wire::Governor::number(&(*__start) #(.#path)*));
    let computed = start.field.is_computed().then(|| quote!(.computed()));
    let set = quote_spanned!(our_span(last.span())=> __wire::Governor::set(&mut (*__start) #(.#path)*, __number));
    let set = start.field.is_computed().then(|| {
        quote! {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn set(__start: &mut #ty, __number: __wire::i128) -> __wire::Option<()> { #set }
        }
    });
    quote! {
        const RULE: (__wire::Arrival, fn(&#ty) -> __wire::i128) = (
            __wire::Approach::new(#written, #subject, #formula, #index, #node) #(#steps)* #computed .arrive(),
            #[cfg_attr(not(debug_assertions), inline(always))] |__start| #number,
        );
        #set
    }
}

fn formula(formula: &Formula) -> TokenStream {
    match formula {
        Formula::Flag(set) => quote!(__wire::Formula::Flag(#set)),
        Formula::Compare([less, equal, greater], constant) => {
            let constant = integer(constant);
            quote!(__wire::Formula::Compare(__wire::Comparison { less: #less, equal: #equal, greater: #greater }, #constant))
        }
        Formula::Linear { times, plus, minus } => {
            let (times, plus) = (
                times.as_ref().map_or(quote!(1), integer),
                plus.as_ref().map_or(quote!(0), integer),
            );
            let sign = minus.then(|| quote!(-));
            quote!(__wire::Formula::Linear(#times, #sign #plus))
        }
    }
}

/// The sink or source for a field. `reference` names a governor.
pub fn cursor(
    cursor: &TokenStream,
    given: &[Option<GovernorAccess>; 3],
    reference: impl Fn(&GovernorAccess) -> TokenStream,
) -> TokenStream {
    if given.iter().all(Option::is_none) {
        return cursor.clone();
    }
    let numbers = numbers(given, reference);
    quote!(__wire::Governed::new(#cursor, #numbers))
}

/// The governors' numbers. `reference` names a governor.
pub fn numbers(
    given: &[Option<GovernorAccess>; 3],
    reference: impl Fn(&GovernorAccess) -> TokenStream,
) -> TokenStream {
    let [when, count, byte_len] = given.each_ref().map(|given| match given {
        Some(given @ GovernorAccess { governs, .. }) => {
            let governor = reference(given);
            quote!((#governs::RULE.1)(#governor))
        }
        None => quote!(0),
    });
    quote!(__wire::Given { when: #when, count: #count, byte_len: #byte_len })
}
