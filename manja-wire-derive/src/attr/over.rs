//! Reads the value of `over`.

use syn::{Expr, Member, RangeLimits};

use super::rule::members;
use crate::groups::unwrapped;

/// A range of fields. An end that is left out is that of the struct or variant.
pub struct Over {
    pub first: Option<Member>,
    pub last: Option<Member>,
    pub includes_last: bool,
}

impl Over {
    pub(super) fn new(written: &Expr) -> Option<Self> {
        let Expr::Range(range) = unwrapped(written) else {
            let only = field(written)?;
            return Some(Self { first: Some(only.clone()), last: Some(only), includes_last: true });
        };
        let end =
            |end: &Option<Box<Expr>>| end.as_deref().map_or(Some(None), |end| field(end).map(Some));
        Some(Self {
            first: end(&range.start)?,
            last: end(&range.end)?,
            includes_last: matches!(range.limits, RangeLimits::Closed(_)),
        })
    }
}

fn field(expr: &Expr) -> Option<Member> {
    let [only] = members(expr)?.try_into().ok()?;
    Some(only)
}
