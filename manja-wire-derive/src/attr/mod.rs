//! Reads `#[wire(...)]` lists.

#[cfg(test)]
mod compatibility;
mod over;
mod rule;
mod table;
mod value;

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::buffer::Cursor;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Meta, Token};

pub use over::Over;
pub use rule::{Formula, RULES, Rule};
pub use table::{AXES, Place};
use table::{Definition, TABLE};
pub use value::Value;

use crate::errors::Errors;

pub struct Attr {
    pub name: Ident,
    pub definition: &'static Definition,
    pub value: Value,
    /// The attributes in its value, if that is a list.
    pub inner: Attrs,
    /// The name and the value, as tokens.
    pub written: TokenStream,
}

/// The attributes of one type, variant, field or `each(...)`.
#[derive(Default)]
pub struct Attrs {
    list: Vec<Attr>,
    /// One could not be read, so the absence of any other proves nothing.
    pub broken: bool,
}

impl Attrs {
    pub fn new(attributes: &[Attribute], place: Place, errors: &mut Errors) -> Self {
        let mut attrs = Self::default();
        let before = errors.count();
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("wire")) {
            match &attribute.meta {
                Meta::List(list) => attrs.extend(list.tokens.clone(), place, errors),
                other => {
                    errors.add(other, "`wire` takes a list; write it as in `#[wire(bits = 4)]`")
                }
            }
        }
        attrs.broken = errors.count() > before;
        attrs
    }

    fn extend(&mut self, tokens: TokenStream, place: Place, errors: &mut Errors) {
        let parser = |input: ParseStream| {
            while !input.is_empty() {
                // A fork, so that a mistake in one attribute does not hide those after it.
                let attempt = input.fork();
                match self.parse_one(&attempt, place, errors) {
                    Ok(()) => syn::parse::discouraged::Speculative::advance_to(input, &attempt),
                    Err(error) => {
                        errors.push(error);
                        skip_one(input)?;
                    }
                }
            }
            Ok(())
        };
        if let Err(error) = parser.parse2(tokens) {
            errors.push(error);
        }
    }

    fn parse_one(
        &mut self,
        input: ParseStream,
        place: Place,
        errors: &mut Errors,
    ) -> syn::Result<()> {
        let start = input.cursor();
        let name = input.call(Ident::parse_any).map_err(|error| {
            syn::Error::new(
                error.span(),
                "expected the name of an attribute, as in `#[wire(bits = 4)]`",
            )
        })?;
        let definition = find_definition(&name, place)?;
        let value = Value::parse(input, &name, definition)?;
        let mut inner = Self::default();
        if let Value::List(tokens) = &value {
            let place = if AXES.contains(&definition.name) { Place::Axis } else { Place::Each };
            inner.extend(tokens.clone(), place, errors);
        }
        let written = between(start, input.cursor());
        if !input.is_empty() && input.parse::<Token![,]>().is_err() {
            return Err(input.error(format!("expected a comma after `{name}` and its value")));
        }
        if self.has(definition.name) {
            errors.add(&name, format!("`{name}` is given twice; remove one"));
        } else {
            self.list.push(Attr { name, definition, value, inner, written });
        }
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Attr> {
        self.list.iter()
    }

    pub fn get(&self, name: &str) -> Option<&Attr> {
        debug_assert!(
            TABLE.iter().any(|definition| definition.name == name),
            "no attribute is called {name}"
        );
        self.iter().find(|attr| attr.definition.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn value(&self, name: &str) -> Option<&Value> {
        self.get(name).map(|attr| &attr.value)
    }

    /// What `each_key(...)` holds.
    pub fn each_key(&self) -> Option<&Self> {
        self.get("each_key").map(|attr| &attr.inner)
    }

    /// The value of `when`, `count` or `byte_len`.
    pub fn rule(&self, name: &str) -> Option<&Rule> {
        if let Value::Rule(rule) = self.value(name)? { Some(rule) } else { None }
    }

    pub fn has_axes(&self) -> bool {
        AXES.iter().any(|axis| self.has(axis))
    }

    /// What `each(...)` holds.
    pub fn each(&self) -> Option<&Self> {
        self.get("each").map(|attr| &attr.inner)
    }
}

fn find_definition(name: &Ident, place: Place) -> syn::Result<&'static Definition> {
    let written = name.unraw().to_string();
    let message = match TABLE.iter().find(|definition| definition.name == written) {
        Some(definition) if definition.places.contains(&place) => return Ok(definition),
        Some(definition) => misplaced(definition, place),
        None => format!("unknown attribute `{written}`; {}", advice(&written, place)),
    };
    Err(syn::Error::new(name.span(), message))
}

fn advice(unknown: &str, place: Place) -> String {
    match (table::habit(unknown), table::nearest(unknown, place)) {
        (Some(advice), _) => advice.to_owned(),
        (None, definition) if definition.name == definition.example => {
            format!("did you mean `{}`?", definition.name)
        }
        (None, definition) => {
            format!("did you mean `{}`, as in `{}`?", definition.name, definition.example)
        }
    }
}

fn misplaced(definition: &Definition, place: Place) -> String {
    let describe = |place: Place| match place {
        Place::Type => "on the type",
        Place::Variant => "on a variant",
        Place::Field => "on a field",
        Place::Each => "inside `each(...)`",
        Place::Axis => "inside an axis",
    };
    let homes: Vec<_> = definition
        .places
        .iter()
        .filter(|&&home| !matches!(home, Place::Each | Place::Axis))
        .map(|&home| describe(home))
        .collect();
    let mend = match (definition.name, place) {
        ("size", Place::Field | Place::Each) => "for a field's width write `bits = N`",
        ("max_size", Place::Field | Place::Each) => "for a list's limit write `max_len = N`",
        ("tag", Place::Type) => "for the tag's width write `tag_bits = N`",
        ("flags", Place::Field | Place::Each) => "for a `bitflags!` type write `bitflags`",
        _ => "move it there, or remove it",
    };
    format!("`{}` belongs {}, not {}; {mend}", definition.name, homes.join(" or "), describe(place))
}

fn between(mut start: Cursor, end: Cursor) -> TokenStream {
    let tokens = std::iter::from_fn(|| {
        let (token, rest) = start.token_tree().filter(|_| start < end)?;
        start = rest;
        Some(token)
    });
    tokens.collect()
}

/// Steps past the next comma that is not inside a type's angle brackets.
fn skip_one(input: ParseStream) -> syn::Result<()> {
    while !input.is_empty() {
        match input.parse()? {
            TokenTree::Punct(punct) if punct.as_char() == ',' => break,
            TokenTree::Punct(punct)
                if punct.as_char() == '=' && input.fork().parse::<syn::Type>().is_ok() =>
            {
                drop(input.parse::<syn::Type>())
            }
            _ => {}
        }
    }
    Ok(())
}
