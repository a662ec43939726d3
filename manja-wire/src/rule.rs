//! How one field governs another: `when`, `count` and `byte_len`, as data.

/// The most fields that a path may go through.
pub(crate) const DEPTH: usize = 6;

/// What is made of an earlier field's number.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    /// As written, such as `ihl * 4 - 20`.
    pub(crate) text: &'static str,
    /// The governor, as written.
    pub(crate) subject: &'static str,
    /// The index of each field on the way to the governor, the first among the fields of its struct or variant.
    pub(crate) steps: [usize; DEPTH],
    /// The same for the fingerprint, in which a flag counts by its bit.
    pub(crate) places: [usize; DEPTH],
    /// How many of those there are. With none, the governor is the tag that `other` keeps.
    pub(crate) depth: usize,
    pub(crate) formula: Formula,
}

/// The right side of a rule.
#[derive(Clone, Copy, Debug)]
pub enum Formula {
    /// `when = flag`, or with `false`, `when = !flag`.
    Flag(bool),
    /// `when = field < constant` and its like.
    Compare(Comparison, i128),
    /// `field * times + plus`.
    Linear(i128, i128),
}

/// Whether a condition holds for each ordering of a field against a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// The field is less than the constant.
    pub less: bool,
    /// They are equal.
    pub equal: bool,
    /// The field is greater.
    pub greater: bool,
}

/// A rule, or what is wrong with it: a message whose one `{}` is the governor.
#[derive(Clone, Copy, Debug)]
pub struct Planned {
    pub(crate) rule: Rule,
    pub(crate) flaw: Option<&'static str>,
}

/// The numbers of one field's governors. Each is 0 if the field has no such rule.
#[derive(Clone, Copy, Debug)]
pub struct Given {
    /// That of `when`.
    pub when: i128,
    /// That of `count`.
    pub count: i128,
    /// That of `byte_len`.
    pub byte_len: i128,
}

impl Given {
    pub(crate) const NONE: Self = Self { when: 0, count: 0, byte_len: 0 };
}

// Where each kind of rule stands among a layout's `rules`.
pub(crate) const WHEN: usize = 0;
pub(crate) const COUNT: usize = 1;
pub(crate) const BYTE_LEN: usize = 2;

impl Formula {
    /// A flag is compared with 0.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn comparison(self) -> Option<(Comparison, i128)> {
        match self {
            Self::Flag(set) => Some((Comparison { less: set, equal: !set, greater: set }, 0)),
            Self::Compare(comparison, constant) => Some((comparison, constant)),
            Self::Linear(..) => None,
        }
    }
}

impl Rule {
    /// The governor's number from which it makes `amount`, if that is a whole one. A comparison gives none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn solve(&self, amount: u64) -> Option<i128> {
        match self.formula {
            Formula::Flag(set) => Some(((amount != 0) == set) as i128),
            Formula::Linear(times, plus) => {
                let product = amount as i128 - plus;
                if product % times == 0 { Some(product / times) } else { None }
            }
            Formula::Compare(..) => None,
        }
    }

    /// A count or length, or 1 if a condition holds and else 0. A governor has at most 64 bits and
    /// each constant 32, so nothing overflows.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn apply(&self, number: i128) -> i128 {
        match (self.formula, self.formula.comparison()) {
            (Formula::Linear(times, plus), _) => number * times + plus,
            (_, Some((Comparison { less, equal, greater }, constant))) => {
                (less && number < constant
                    || equal && number == constant
                    || greater && number > constant) as i128
            }
            (_, None) => 0,
        }
    }
}
