//! What the bodies of `write` and `read` share.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::{Expr, ExprLit, Lit};

use super::caption;
use super::forms::Forms;
use super::rules::GovernorAccess;
use crate::attr::{RULES, Value};
use crate::lints::ours;
use crate::model::{Body, Field, Item, Variant};
use crate::spelling::{converts, is_scalar};

/// Hands out the sent fields' numbers and forms, in wire order.
pub struct Statements<'a> {
    pub item: &'a Item<'a>,
    forms: std::iter::Enumerate<std::slice::Iter<'a, TokenStream>>,
    given: &'a [[Option<GovernorAccess>; 3]],
}

/// What a field's statement is made of.
pub struct Statement {
    pub caption: TokenStream,
    pub index: Literal,
    pub form: TokenStream,
    pub member: TokenStream,
    pub given: [Option<GovernorAccess>; 3],
}

impl<'a> Statements<'a> {
    pub fn new(item: &'a Item<'a>, forms: &'a Forms) -> Self {
        Self { item, forms: forms.fields.iter().enumerate(), given: &forms.given }
    }

    /// For `field`, which must be the next that is sent.
    pub fn next(&mut self, field: &Field) -> Statement {
        let (index, form) = self.forms.next().expect("each sent field has a form");
        Statement {
            caption: caption::field(self.item, field),
            index: Literal::usize_unsuffixed(index),
            form: form.clone(),
            member: ours(&field.member),
            given: self.given[index].clone(),
        }
    }

    /// The index of the next field that is sent.
    pub fn position(&self) -> usize {
        self.given.len() - self.forms.len()
    }

    /// Brings into scope what the statements call. `cursor` is the trait of the sink or source, which no bound
    /// names if some field has an inner one.
    pub fn imports(&self, cursor: &TokenStream, always_inner: bool) -> TokenStream {
        let is_inner = always_inner
            || self.item.attrs.has("lsb_first")
            || self.given.iter().flatten().any(Option::is_some);
        let cursor = is_inner.then(|| quote!(use __wire::#cursor as _;));
        let shares = !self.item.is_flags()
            && self.item.fields().into_iter().any(|field| shares_code(self.item, field));
        let form = shares.then(|| {
            quote!(
                use __wire::Form as _;
            )
        });
        quote!(#cursor #form)
    }

    /// Binds the locals that the type's attributes need.
    pub fn prelude(&self, cursor: &TokenStream) -> TokenStream {
        let has_any = |names: &[&str]| names.iter().any(|name| self.item.attrs.has(name));
        let needs_start = self.item.is_padded() || self.item.has_checksums();
        let record = (needs_start
            || has_any(&["magic", "flags", "extensible"])
            || matches!(self.item.body, Body::Enum { .. }))
        .then(|| quote!(let __record = <Self as __wire::Derived>::RECORD;));
        let start = (needs_start || has_any(&["validate"]))
            .then(|| quote!(let __start = #cursor.position();));
        quote!(#record #start)
    }

    /// The statement that `attribute` adds to the type, if it has that attribute.
    pub fn given(&self, attribute: &str, statement: TokenStream) -> Option<TokenStream> {
        self.item.attrs.has(attribute).then_some(statement)
    }

    pub fn validate(&self, cursor: &TokenStream) -> Option<TokenStream> {
        let Value::Path(path) = self.item.attrs.value("validate")? else { return None };
        let path = ours(path);
        Some(quote!(__wire::validate::<Self>(#path, __value, __start, #cursor.report())?;))
    }
}

/// Whether the field's statement goes through `FIELD`, which is quicker to build. That is only for a form that
/// surely exists, since there the compiler would report a missing one several times.
pub fn shares_code(item: &Item, field: &Field) -> bool {
    let attrs = &field.attrs;
    let is_wrapped = converts(attrs)
        || attrs.has_axes()
        || attrs.each().is_some()
        || attrs.has("each_key")
        || attrs.has("bitflags")
        || item.attrs.has("lsb_first")
        || RULES.iter().any(|name| attrs.has(name));
    field.is_sent() && is_scalar(field.ty) && !attrs.broken && !is_wrapped
}

/// A tag that is written as a plain number, and so can be a pattern.
pub fn literal_tag(variant: &Variant) -> Option<Literal> {
    let written = match variant.attrs.value("tag") {
        Some(Value::Integer(expr)) => expr,
        _ => variant.discriminant?,
    };
    let Expr::Lit(ExprLit { lit: Lit::Int(literal), .. }) = written else { return None };
    literal.base10_parse().ok().filter(|_| literal.suffix().is_empty()).map(Literal::u64_unsuffixed)
}
