//! Turns the model into impls.

mod caption;
mod checks;
mod defaults;
mod filled;
mod forms;
mod number;
mod read;
mod record;
mod rules;
mod skipped;
mod statements;
mod write;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::attr::Value;
use crate::lints::{ours, ours_at_both_ends};
use crate::model::Item;
use forms::Forms;
use statements::Statements;

pub fn expand(item: &Item, allowed: &TokenStream) -> TokenStream {
    let forms = Forms::new(item);
    let runtime = match item.attrs.value("crate") {
        Some(Value::Path(path)) => ours(path),
        _ => quote!(::manja_wire),
    };

    let declares = forms.specs.iter().enumerate().map(|(index, spec)| {
        let index = Literal::usize_unsuffixed(index);
        let head = impl_head(item, &quote!(Declares<#index>), &forms.public_bounds);
        quote!(#head { const SPEC: __wire::Spec = #spec; })
    });
    let rules = forms.rules.iter().map(|(governs, constant)| {
        let head = impl_head(item, governs, &forms.public_bounds);
        quote!(#head { #constant })
    });
    let bounds = [forms.public_bounds.as_slice(), &forms.form_bounds].concat();
    let [derived, wire, wire_format] = [quote!(Derived), quote!(Wire), quote!(WireFormat)]
        .map(|name| impl_head(item, &name, &bounds));

    let record = record::record(item, &forms);
    // After a mistake the impls remain, so that uses of the type add no errors of their own.
    let stub = || quote!(__wire::Err(__wire::Stop));
    let (write, read) = if item.broken {
        (stub(), stub())
    } else {
        (write::body(Statements::new(item, &forms)), read::body(Statements::new(item, &forms)))
    };
    let swap_skipped = skipped::method(Statements::new(item, &forms)).filter(|_| !item.broken);
    let (node, bytes, checks) = if item.is_generic() {
        (Some(checks::checked_node(item)), quote!(__wire::UsePackIntoOrPackToVec), None)
    } else {
        let (ident, lifetimes) =
            (ours(item.ident), item.generics.lifetimes().map(|_| quote!('static)));
        let ty = if item.generics.params.is_empty() {
            quote!(#ident)
        } else {
            quote!(#ident<#(#lifetimes),*>)
        };
        let checks = checks::constants(item, &ty);
        (
            None,
            quote!(
                <__wire::Choice<
                    { __wire::buffer_kind(__RECORD, __LAYOUT) },
                    { __wire::buffer_len(__RECORD, __LAYOUT) },
                > as __wire::Choose>::Bytes
            ),
            Some(quote! {
                const __RECORD: &__wire::Record = <#ty as __wire::Derived>::RECORD;
                const __LAYOUT: &__wire::Layout = <#ty as __wire::Derived>::NODE;
                #checks
            }),
        )
    };

    quote! {
        #allowed
        const _: () = {
            use #runtime::__private as __wire;

            #derived {
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn write<__S: __wire::Sink>(__value: &Self, __sink: &mut __S) -> __wire::Outcome {
                    #write
                }

                #[cfg_attr(not(debug_assertions), inline(always))]
                fn read<__S: __wire::Source>(__source: &mut __S) -> __wire::Outcome<Self> {
                    #read
                }

                #swap_skipped

                const RECORD: &'static __wire::Record = #record;
                #node
            }

            #(#declares)*
            #(#rules)*

            #wire {
                type WireForm<__A: __wire::Attrs> = __wire::Nested<__A>;
            }

            #wire_format {
                type Bytes = #bytes;
            }

            #checks
        };
    }
}

fn impl_head(item: &Item, name: &TokenStream, bounds: &[TokenStream]) -> TokenStream {
    let ident = ours(item.ident);
    let (parameters, arguments, own) = item.generics.split_for_impl();
    let parameters = ours_at_both_ends(parameters);
    let own = own.into_iter().flat_map(|clause| &clause.predicates);
    let predicates: Vec<_> = own
        .map(|predicate| quote!(#predicate))
        .chain(bounds.iter().map(ours_at_both_ends))
        .collect();
    let clause = (!predicates.is_empty()).then(|| quote!(where #(#predicates),*));
    quote!(#[automatically_derived] impl #parameters __wire::#name for #ident #arguments #clause)
}
