//! The statements for `computed` and `checksum` fields, which are written or checked after their neighbours.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::number::bytes;
use super::rules::{self, GovernorAccess};
use super::statements::Statement;
use crate::attr::Value;
use crate::lints::{our_span, ours_but_literals};
use crate::model::{Field, Item, summing_order};

/// The builder call that a field's `computed` or `checksum` adds to its declaration.
pub fn declaration(item: &Item, field: &Field) -> Option<TokenStream> {
    if field.is_computed() {
        return Some(quote!(.computed()));
    }
    let Some(Value::Any(algorithm)) = field.attrs.value("checksum").filter(|_| field.is_checksum())
    else {
        return None;
    };
    let (span, algorithm) = (our_span(algorithm.span()), ours_but_literals(algorithm));
    let named = quote_spanned!(span=> __wire::Algorithm(#algorithm).named());
    let salt = match field.attrs.value("salt") {
        Some(Value::Bytes(salt)) => Some(bytes(salt)),
        _ => None,
    };
    let salt = salt.map(|salt| quote!(.salt(const { #salt })));
    let over = field.over.as_ref().map(|over| {
        let [first, end] = [over.start, over.end].map(Literal::usize_unsuffixed);
        quote!(.over(#first, #end))
    });
    let order = item.attrs.has("lsb_first").then(|| quote!(.lsb_first()));
    Some(quote! {
        .checksum(const { &__wire::Checksum::new(const { use __wire::OtherAlgorithm as _; &#named }) #salt #over #order })
    })
}

/// Declares the positions of so many sent fields.
pub fn offsets(sent: &[&Field]) -> TokenStream {
    let len = Literal::usize_unsuffixed(sent.len() + 1);
    let start =
        if sent.iter().any(|field| field.is_checksum()) { quote!(__start) } else { quote!(0) };
    quote!(let mut __offsets = __wire::Offsets::<#len>::new(#start);)
}

/// Notes that `cursor` has come to the field at `position`, or to the end of all.
pub fn note(position: usize, cursor: &TokenStream) -> TokenStream {
    let position = Literal::usize_unsuffixed(position);
    quote!(__offsets.note(#position, #cursor.position());)
}

/// Checks the checksums that are due once `read` of the `sent` fields have been read. The first of those has the index `first`.
pub fn check_sums(sent: &[&Field], first: usize, read: usize) -> TokenStream {
    let due = sent.iter().enumerate().filter(|(own, field)| {
        field.is_checksum() && read == field.over.as_ref().map_or(0, |over| over.end).max(own + 1)
    });
    due.map(|(own, _)| {
        let [position, index] = [own, first + own].map(Literal::usize_unsuffixed);
        quote!(__record.field(#index).check_sum(#position, #index, &__offsets, __input, __source.report())?;)
    })
    .collect()
}

/// The sent fields of a struct or variant, of which some are filled in.
pub struct SentFields<'r, 'a, R> {
    pub sent: &'r [&'r Field<'a>],
    pub statements: &'r [Statement],
    /// The index in the record of the first.
    pub first: usize,
    /// Names a field by its index and member.
    pub reference: R,
}

impl<R: Fn(Option<usize>, &TokenStream) -> TokenStream> SentFields<'_, '_, R> {
    /// What takes the place of the usual statement for the field at `position`, if anything does.
    pub fn instead_of_writing(&self, position: usize) -> Option<TokenStream> {
        let (field, Statement { index, form, member, given, .. }) =
            (self.sent[position], &self.statements[position]);
        let (ty, gap, observed) = (
            field.ty,
            local("gap", self.first + position),
            local("observed", self.first + position),
        );
        let value = (self.reference)(Some(self.first + position), member);
        let call = quote!(::<#ty, #form, _>(#index, __sink)?);
        if field.is_computed() {
            return Some(quote!(let #gap = __wire::Gap::pass_over #call;));
        }
        if field.is_checksum() {
            // Nothing reads a checksum's value, and the compiler would call its field dead.
            return Some(quote!(let _ = #value; __wire::Gap::leave #call;));
        }
        waits(given).then(|| {
            quote! {
                let mut #observed = __wire::Observed::new(#index, __sink);
                __wire::Governed::new(__sink, &mut #observed).field::<_, #form>(#index, #value)?;
            }
        })
    }

    /// Works out the `computed` fields, checks the rules that waited for them, and writes them.
    pub fn write_computed(&self) -> TokenStream {
        let computed: Vec<_> =
            (0..self.sent.len()).filter(|&at| self.sent[at].is_computed()).collect();
        let copies = computed.iter().map(|&position| self.filled_copy(position));
        let checks =
            (0..self.sent.len()).filter(|&at| waits(&self.statements[at].given)).map(|position| {
                let (ty, Statement { form, given, .. }) =
                    (self.sent[position].ty, &self.statements[position]);
                let numbers = rules::numbers(given, |governor| {
                    match governor.index.filter(|_| governor.is_computed) {
                        Some(index) => {
                            let copy = local("filled", index);
                            quote!(&#copy)
                        }
                        None => (self.reference)(governor.index, &governor.member),
                    }
                });
                let observed = local("observed", self.first + position);
                quote!(#observed.check::<#ty, #form>(#numbers, __sink.report())?;)
            });
        let len = Literal::usize_unsuffixed(self.sent.len() + 1);
        let writes = computed.iter().map(|&position| {
            let [gap, copy] = ["gap", "filled"].map(|stem| local(stem, self.first + position));
            let (form, position) =
                (&self.statements[position].form, Literal::usize_unsuffixed(position));
            quote!(#gap.fill::<_, #form, _, #len>(&#copy, #position, &mut __offsets, __sink)?;)
        });
        quote!(#(#copies)* #(#checks)* #(#writes)*)
    }

    fn filled_copy(&self, position: usize) -> TokenStream {
        let index = self.first + position;
        let (gap, copy) = (local("gap", index), local("filled", index));
        let (mut clear, mut imply) = (TokenStream::new(), TokenStream::new());
        // The first field to imply a number has the last word, so that a disagreement is reported at a later one.
        for (other, Statement { given, .. }) in self.statements.iter().enumerate().rev() {
            for (kind, given) in given.iter().enumerate() {
                let Some(GovernorAccess { governs, implies: true, .. }) =
                    given.as_ref().filter(|given| given.index == Some(index))
                else {
                    continue;
                };
                let (kind, observed) =
                    (Literal::usize_unsuffixed(kind), local("observed", self.first + other));
                let rule_and_governor =
                    quote!(const { &#governs::RULE.0 }, #governs::set, &mut #copy);
                clear.extend(quote!(__wire::Gap::clear(#rule_and_governor);));
                imply.extend(
                    quote!(#gap.imply(#rule_and_governor, #kind, &#observed, __sink.report())?;),
                );
            }
        }
        let value = (self.reference)(Some(index), &self.statements[position].member);
        let ty = self.sent[position].ty;
        quote!(let mut #copy = __wire::copy_to_fill::<#ty>(#value); #clear #imply)
    }

    /// Writes the checksums. All else must be final by then.
    pub fn write_sums(&self) -> TokenStream {
        let each = summing_order(self.sent).unwrap_or_default().into_iter().map(|own| {
            let [position, index] = [own, self.first + own].map(Literal::usize_unsuffixed);
            quote!(__record.field(#index).write_sum(#position, &__offsets, __sink)?;)
        });
        each.collect()
    }
}

/// Whether a field with these rules can be checked only after a `computed` one is known.
fn waits(given: &[Option<GovernorAccess>; 3]) -> bool {
    given.iter().flatten().any(|given| given.is_computed)
}

fn local(stem: &str, index: usize) -> proc_macro2::Ident {
    format_ident!("__{stem}_{index}")
}
