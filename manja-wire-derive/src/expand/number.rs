//! Attribute values as arguments for the runtime's builder methods.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprLit, Lit, LitFloat, UnOp};

use crate::attr::{Attrs, Value};
use crate::groups::unwrapped;
use crate::lints::{our_span, ours, ours_but_literals, pointing_at};

/// One builder call for each attribute that the runtime takes as it is.
pub fn forwarded(attrs: &Attrs) -> TokenStream {
    let calls = attrs.iter().filter(|attr| attr.definition.forwarded).map(|attr| {
        let method = Ident::new(attr.definition.name, Span::call_site());
        let argument = match &attr.value {
            Value::Integer(expr) => integer(expr),
            Value::Float(expr) => as_float(expr)
                .map_or_else(|| number(expr), |float| ours(quote!(__wire::Number::float(#float)))),
            Value::Range { start, end, inclusive } => {
                let (start, end) = (number(start), number(end));
                return if *inclusive {
                    quote!(.range(__wire::Range::through(#start, #end)))
                } else {
                    quote!(.range(__wire::Range::below(#start, #end)))
                };
            }
            Value::Unit(unit) => {
                let unit = Ident::new(unit, Span::call_site());
                quote!(__wire::Unit::#unit)
            }
            Value::Bytes(expr) => bytes(expr),
            Value::List(_) => {
                let calls = forwarded(&attr.inner);
                quote!(__wire::Some(const { &__wire::Spec::NONE #calls }))
            }
            _ => TokenStream::new(),
        };
        quote!(.#method(#argument))
    });
    calls.collect()
}

/// A `&[u8]` expression.
pub fn bytes(expr: &Expr) -> TokenStream {
    if let Expr::Lit(literal) = expr {
        return literal.to_token_stream();
    }
    // The pattern sees through any references to an array or a slice.
    let (span, expr) = (our_span(expr.span()), ours_but_literals(expr));
    quote_spanned!(span=> { let [__bytes @ ..] = const { &(#expr) }; __bytes })
}

/// An `i128` expression. `const` lets a `'static` slice of fields or variants hold any of them.
pub fn integer(expr: &Expr) -> TokenStream {
    match (is_untyped_integer(expr), expr) {
        (true, Expr::Lit(_)) => ours(expr),
        (true, _) => ours(quote!(const { #expr })),
        (false, _) => {
            let (value, binding) = bound(expr);
            quote!(const { #binding __wire::whole(#value, #value as __wire::i128) })
        }
    }
}

/// The `i128` of the attribute `name`, which takes an integer.
pub fn integer_attr(attrs: &Attrs, name: &str) -> Option<TokenStream> {
    match attrs.value(name)? {
        Value::Integer(expr) => Some(integer(expr)),
        _ => None,
    }
}

/// A `Number` expression.
fn number(expr: &Expr) -> TokenStream {
    match (is_untyped_integer(expr), as_float(expr)) {
        (true, Some(float)) if divides(expr) => {
            ours(quote!(__wire::Number::arithmetic(#expr, #float)))
        }
        (true, _) => ours(quote!(__wire::Number::integer(#expr))),
        (false, Some(float)) => ours(quote!(__wire::Number::float(#float))),
        (false, None) => {
            let (value, binding) = bound(expr);
            quote!({ #binding __wire::Number::of(#value, #value as __wire::i128, #value as __wire::f64) })
        }
    }
}

/// A local whose errors point at `expr`, and the statement that binds it.
fn bound(expr: &Expr) -> (Ident, TokenStream) {
    let (value, expr) = (Ident::new("__value", our_span(expr.span())), ours_but_literals(expr));
    let binding = quote!(let #value = #expr;);
    (value, binding)
}

/// Whether only the context gives this a type. Passed as an `i128`, it cannot overflow `i32`.
fn is_untyped_integer(expr: &Expr) -> bool {
    match unwrapped(expr) {
        Expr::Lit(ExprLit { lit: Lit::Int(literal), .. }) => literal.suffix().is_empty(),
        Expr::Unary(unary) => is_untyped_integer(&unary.expr),
        Expr::Binary(binary) => {
            is_untyped_integer(&binary.left)
                && (matches!(binary.op, BinOp::Shl(_) | BinOp::Shr(_))
                    || is_untyped_integer(&binary.right))
        }
        _ => false,
    }
}

fn divides(expr: &Expr) -> bool {
    match unwrapped(expr) {
        Expr::Unary(unary) => divides(&unary.expr),
        Expr::Binary(binary) => {
            matches!(binary.op, BinOp::Div(_)) || divides(&binary.left) || divides(&binary.right)
        }
        _ => false,
    }
}

/// Unsuffixed literals joined only by `+ - * /`, with each integer made a float.
fn as_float(expr: &Expr) -> Option<TokenStream> {
    let operand = |expr: &Expr| {
        let float = as_float(expr)?;
        Some(if matches!(unwrapped(expr), Expr::Binary(_)) { quote!((#float)) } else { float })
    };
    match unwrapped(expr) {
        Expr::Lit(ExprLit { lit: Lit::Float(literal), .. }) if literal.suffix().is_empty() => {
            Some(literal.to_token_stream())
        }
        Expr::Lit(ExprLit { lit: Lit::Int(literal), .. }) if literal.suffix().is_empty() => Some(
            LitFloat::new(&format!("{}.0", literal.base10_digits()), literal.span())
                .to_token_stream(),
        ),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
            operand(&unary.expr).map(|value| quote!(-#value))
        }
        Expr::Binary(binary)
            if matches!(
                binary.op,
                BinOp::Add(_) | BinOp::Sub(_) | BinOp::Mul(_) | BinOp::Div(_)
            ) =>
        {
            let (left, op, right) = (operand(&binary.left)?, &binary.op, operand(&binary.right)?);
            // Clippy passes over a constant's arithmetic only if it is located within the constant.
            Some(pointing_at(Span::call_site(), quote!(#left #op #right)))
        }
        _ => None,
    }
}
