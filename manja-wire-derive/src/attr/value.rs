//! Reads what follows an attribute's name.

use proc_macro2::{Ident, TokenStream};
use syn::parse::ParseStream;
use syn::{Error, Expr, ExprLit, ExprRange, Lit, RangeLimits, Result, Token, Type};

use super::over::Over;
use super::rule::Rule;
use super::table::{Definition, Takes, distance};
use crate::groups::{parenthesize, unwrapped};

pub enum Value {
    Nothing,
    Integer(Expr),
    Float(Expr),
    Range {
        start: Box<Expr>,
        end: Box<Expr>,
        inclusive: bool,
    },
    /// The variant of the runtime's `Unit`.
    Unit(&'static str),
    Bytes(Expr),
    Name(String),
    Path(Expr),
    Type(Type),
    Any(Expr),
    Rule(Box<Rule>),
    Over(Over),
    /// Further attributes, not yet read.
    List(TokenStream),
}

impl Value {
    pub(super) fn parse(input: ParseStream, name: &Ident, definition: &Definition) -> Result<Self> {
        let usage =
            |problem: &str| format!("`{name}` {problem}; write it as in `{}`", definition.example);
        match definition.takes {
            Takes::Nothing if input.peek(Token![=]) || input.peek(syn::token::Paren) => {
                return Err(Error::new(name.span(), usage("takes no value")));
            }
            Takes::Nothing => return Ok(Self::Nothing),
            Takes::AnyValue if input.is_empty() || input.peek(Token![,]) => {
                return Ok(Self::Nothing);
            }
            Takes::List => {
                return list(input)
                    .ok_or_else(|| Error::new(name.span(), usage("takes a list of attributes")));
            }
            _ if input.parse::<Token![=]>().is_err()
                || input.is_empty()
                || input.peek(Token![,]) =>
            {
                return Err(Error::new(name.span(), usage("needs `=` and a value")));
            }
            Takes::Name | Takes::Bytes | Takes::AnyValue => {}
            _ if input.peek(syn::LitStr) => return Err(input.error(usage("takes no quotes"))),
            Takes::Type => {
                return input
                    .parse()
                    .map(Self::Type)
                    .map_err(|error| Error::new(error.span(), usage("takes a type")));
            }
            _ => {}
        }
        let expr = parenthesize(input.parse()?);
        let (value, expected) = match definition.takes {
            Takes::Integer => {
                (is_number(&expr, false).then(|| Self::Integer(expr.clone())), "an integer")
            }
            Takes::Float => (is_number(&expr, true).then(|| Self::Float(expr.clone())), "a number"),
            Takes::Range => (range(&expr), "two numbers with `..=` between them"),
            Takes::AnyValue | Takes::Constant => return Ok(Self::Any(expr)),
            Takes::Fields => (
                Over::new(&expr).map(Self::Over),
                "a field of this struct or variant, or a range of them",
            ),
            Takes::Condition => (
                Rule::condition(&expr).map(|rule| Self::Rule(rule.into())),
                "an earlier `bool` field, `!` and one, or an earlier field compared with a constant",
            ),
            Takes::Amount => (
                Rule::amount(&expr).map(|rule| Self::Rule(rule.into())),
                "one earlier field, perhaps times a constant, and then plus or minus a constant",
            ),
            Takes::Unit => return unit(&expr),
            Takes::Bytes => {
                (is_bytes(&expr).then(|| Self::Bytes(expr.clone())), "one or more bytes")
            }
            Takes::Name => (name_text(&expr).map(Self::Name), "a name in quotes"),
            _ => (matches!(expr, Expr::Path(_)).then(|| Self::Path(expr.clone())), "a path"),
        };
        value.ok_or_else(|| Error::new_spanned(&expr, usage(&format!("takes {expected}"))))
    }
}

fn list(input: ParseStream) -> Option<Value> {
    let group: proc_macro2::Group = input.parse().ok()?;
    (!group.stream().is_empty()).then(|| Value::List(group.stream()))
}

fn literal(expr: &Expr) -> Option<&Lit> {
    match unwrapped(expr) {
        Expr::Lit(ExprLit { lit, .. }) => Some(lit),
        _ => None,
    }
}

/// Refuses what is plainly no number. The compiler judges the rest.
fn is_number(expr: &Expr, float_allowed: bool) -> bool {
    match literal(expr) {
        Some(Lit::Float(_)) => float_allowed,
        Some(lit) => matches!(lit, Lit::Int(_) | Lit::Byte(_)),
        None => !matches!(unwrapped(expr), Expr::Range(_) | Expr::Array(_) | Expr::Tuple(_)),
    }
}

fn range(expr: &Expr) -> Option<Value> {
    let Expr::Range(ExprRange { start: Some(start), end: Some(end), limits, .. }) = unwrapped(expr)
    else {
        return None;
    };
    (is_number(start, true) && is_number(end, true)).then(|| Value::Range {
        start: start.clone(),
        end: end.clone(),
        inclusive: matches!(limits, RangeLimits::Closed(_)),
    })
}

fn unit(expr: &Expr) -> Result<Value> {
    let written = quote::ToTokens::to_token_stream(expr).to_string();
    let (nearest, variant) = [("degrees", "Degrees"), ("radians", "Radians"), ("turns", "Turns")]
        .into_iter()
        .min_by_key(|(name, _)| (!name.starts_with(&written), distance(&written, name)))
        .expect("there are three units");
    if written == nearest {
        return Ok(Value::Unit(variant));
    }
    Err(Error::new_spanned(
        expr,
        format!("`angle` takes `degrees`, `radians` or `turns`; did you mean `{nearest}`?"),
    ))
}

fn is_bytes(expr: &Expr) -> bool {
    match literal(expr) {
        Some(Lit::ByteStr(bytes)) => !bytes.value().is_empty(),
        other => other.is_none(),
    }
}

fn name_text(expr: &Expr) -> Option<String> {
    match literal(expr)? {
        Lit::Str(text) => Some(text.value()).filter(|text| !text.is_empty()),
        _ => None,
    }
}
