//! `#[repr(...)]`: refuses layouts made for copying, and finds an enum's integer type.

use proc_macro2::{Ident, TokenTree};
use syn::{Attribute, Meta};

use crate::attr::Attrs;
use crate::errors::Errors;

#[derive(Default)]
pub struct Repr {
    pub integer: Option<Ident>,
    /// Its fields cannot even be borrowed.
    pub packed: bool,
}

pub fn check(attributes: &[Attribute], attrs: &Attrs, errors: &mut Errors) -> Repr {
    let hints = hints(attributes);
    let hint = |name: &str| hints.iter().find(|hint| *hint == name);
    match (hint("packed"), hint("C"), attrs.get("allow_repr_c")) {
        (Some(packed), ..) => errors.add(
            packed,
            "`repr(packed)` describes memory, and a memory layout is no wire format: its byte order differs between machines; \
             remove it, since `WireFormat` already sends the fields with no padding",
        ),
        (None, Some(c), None) if !attrs.broken => errors.add(
            c,
            "`repr(C)` invites copying the struct onto the wire, padding and byte order included; \
             remove it, or add `#[wire(allow_repr_c)]` if FFI or a GPU also needs this type",
        ),
        (None, None, Some(allow)) => errors.add(&allow.name, "`allow_repr_c` means nothing without `#[repr(C)]`; remove it"),
        _ => {}
    }
    Repr {
        packed: hint("packed").is_some(),
        integer: hints.iter().find(|hint| hint.to_string().starts_with(['u', 'i'])).cloned(),
    }
}

fn hints(attributes: &[Attribute]) -> Vec<Ident> {
    fn collect(tokens: proc_macro2::TokenStream, hints: &mut Vec<Ident>) {
        for token in tokens {
            match token {
                TokenTree::Ident(hint) => hints.push(hint),
                // `#[repr($t)]` in a `macro_rules!`.
                TokenTree::Group(group) => collect(group.stream(), hints),
                _ => {}
            }
        }
    }
    let mut hints = Vec::new();
    for attribute in attributes {
        if let Meta::List(list) = &attribute.meta
            && list.path.is_ident("repr")
        {
            collect(list.tokens.clone(), &mut hints);
        }
    }
    hints
}
