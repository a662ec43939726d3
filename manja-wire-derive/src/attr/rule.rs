//! Reads the value of `when`, `count` and `byte_len`.

use syn::{BinOp, Expr, ExprLit, Index, Lit, Member, UnOp};

use crate::groups::unwrapped;

/// In the order in which the runtime takes their numbers.
pub const RULES: [&str; 3] = ["when", "count", "byte_len"];

pub struct Rule {
    pub written: Expr,
    /// The path as an expression.
    pub subject: Expr,
    pub field: Member,
    /// Further in.
    pub path: Vec<Member>,
    pub formula: Formula,
}

pub enum Formula {
    Flag(bool),
    /// Whether it holds if the field is less, equal and greater.
    Compare([bool; 3], Expr),
    Linear {
        times: Option<Expr>,
        plus: Option<Expr>,
        minus: bool,
    },
}

impl Rule {
    /// Whether the governed value settles the governor's number, as it does but for a comparison.
    pub fn implies_governor(&self) -> bool {
        !matches!(self.formula, Formula::Compare(..))
    }

    pub(super) fn condition(written: &Expr) -> Option<Self> {
        let (subject, formula) = match unwrapped(written) {
            Expr::Unary(unary) if matches!(unary.op, UnOp::Not(_)) => {
                (&*unary.expr, Formula::Flag(false))
            }
            Expr::Binary(binary) => {
                let orderings = orderings(binary.op)?;
                let formula = match (unwrapped(&binary.right), orderings) {
                    (Expr::Lit(ExprLit { lit: Lit::Bool(truth), .. }), [less, equal, greater])
                        if less == greater =>
                    {
                        Formula::Flag(truth.value == equal)
                    }
                    _ => Formula::Compare(orderings, constant(&binary.right)?),
                };
                (&*binary.left, formula)
            }
            flag => (flag, Formula::Flag(true)),
        };
        Self::new(written, subject, formula)
    }

    pub(super) fn amount(written: &Expr) -> Option<Self> {
        let (product, plus, minus) = match unwrapped(written) {
            Expr::Binary(sum) if matches!(sum.op, BinOp::Add(_) | BinOp::Sub(_)) => {
                (&*sum.left, Some(constant(&sum.right)?), matches!(sum.op, BinOp::Sub(_)))
            }
            product => (product, None, false),
        };
        let (subject, times) = match unwrapped(product) {
            Expr::Binary(product) if matches!(product.op, BinOp::Mul(_)) => {
                let (left, right) = (&*product.left, &*product.right);
                match constant(right) {
                    Some(times) => (left, Some(times)),
                    None => (right, Some(constant(left)?)),
                }
            }
            subject => (subject, None),
        };
        Self::new(written, subject, Formula::Linear { times, plus, minus })
    }

    fn new(written: &Expr, subject: &Expr, formula: Formula) -> Option<Self> {
        let mut path = members(subject)?;
        Some(Self {
            written: written.clone(),
            subject: subject.clone(),
            field: path.remove(0),
            path,
            formula,
        })
    }
}

fn orderings(op: BinOp) -> Option<[bool; 3]> {
    Some(match op {
        BinOp::Eq(_) => [false, true, false],
        BinOp::Ne(_) => [true, false, true],
        BinOp::Lt(_) => [true, false, false],
        BinOp::Le(_) => [true, true, false],
        BinOp::Gt(_) => [false, false, true],
        BinOp::Ge(_) => [false, true, true],
        _ => return None,
    })
}

/// `a.b`, `self.a.b`, or for an unnamed field `0` or `self.0`.
pub(super) fn members(expr: &Expr) -> Option<Vec<Member>> {
    match unwrapped(expr) {
        Expr::Path(path) => Some(vec![path.path.get_ident()?.clone().into()]),
        Expr::Lit(ExprLit { lit: Lit::Int(index), .. }) => Some(vec![Member::Unnamed(Index {
            index: index.base10_parse().ok()?,
            span: index.span(),
        })]),
        Expr::Field(field) => {
            let is_self =
                matches!(unwrapped(&field.base), Expr::Path(path) if path.path.is_ident("self"));
            let mut members = if is_self { Vec::new() } else { members(&field.base)? };
            members.push(field.member.clone());
            Some(members)
        }
        _ => None,
    }
}

/// Refuses what plainly names a second field. The compiler judges the rest.
fn constant(expr: &Expr) -> Option<Expr> {
    fn names_a_field(expr: &Expr) -> bool {
        match unwrapped(expr) {
            Expr::Path(path) => path
                .path
                .get_ident()
                .is_some_and(|name| name.to_string().starts_with(char::is_lowercase)),
            Expr::Field(field) => names_a_field(&field.base),
            Expr::Binary(binary) => names_a_field(&binary.left) || names_a_field(&binary.right),
            _ => false,
        }
    }
    (!names_a_field(expr)).then(|| expr.clone())
}
