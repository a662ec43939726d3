//! The plans of `when` and `byte_len`, and of the rules that they and `count` follow.

use super::flaw::{Flaw, flaw, sound};
use super::integer::{Integer, Meaning, limits};
use super::leaf::Leaf;
use super::tree::{Governed, Kind, Layout, Record, Shape};
use crate::rule::{DEPTH, Formula, Planned, Rule};
use crate::spec::Spec;

/// A rule on its way along the path to its governor.
#[derive(Clone, Copy, Debug)]
pub struct Approach {
    planned: Planned,
    node: &'static Layout,
    computed: bool,
}

/// A rule, and the integer at the end of its path.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// What a field's attributes hold of it.
    pub planned: Planned,
    /// It is `None` only if the build will fail.
    pub(crate) governor: Option<&'static Integer>,
}

impl Approach {
    /// Starts at the field with this `index` and layout, or with no index at the tag.
    pub const fn new(
        text: &'static str,
        subject: &'static str,
        formula: Formula,
        index: Option<usize>,
        node: &'static Layout,
    ) -> Self {
        let (first, depth) = if let Some(index) = index { (index, 1) } else { (0, 0) };
        let rule =
            Rule { text, subject, steps: [first; DEPTH], places: [first; DEPTH], depth, formula };
        Self { planned: Planned { rule, flaw: None }, node, computed: false }
    }

    const fn refused(mut self, flaw: &'static str) -> Self {
        if self.planned.flaw.is_none() {
            self.planned.flaw = Some(flaw);
        }
        self
    }

    /// Goes on into the field `ident` of the struct that it has reached.
    pub const fn into_field(mut self, record: Option<&'static Record>, ident: &str) -> Self {
        let (rule, node) = (&mut self.planned.rule, self.node.unreserved());
        let (Some(record), Shape::Record { .. }, false) = (record, node.shape, node.converts)
        else {
            return self.refused("the path `{}` may go only through derived structs that are sent as they are; make the governor a field of one");
        };
        if rule.depth == DEPTH {
            return self.refused(
                "the path `{}` goes through more than six fields; move the governor nearer",
            );
        }
        let mut index = 0;
        while index < record.fields.len() && !same(record.fields[index].ident, ident) {
            index += 1;
        }
        if index == record.fields.len() {
            return self
                .refused("`{}` is not sent, so a reader could not know it; remove its `skip`");
        }
        let field = &record.fields[index];
        if field.computed || field.checksum.is_some() {
            return self.refused(
                "`{}` is filled in when its own type is packed, so this field could disagree with what is sent; \
                 move this field into that type",
            );
        }
        rule.steps[rule.depth] = index;
        rule.places[rule.depth] =
            if matches!(record.kind, Kind::Flags) { field.bit as usize } else { index };
        rule.depth += 1;
        Self { node: field.layout, ..self }
    }

    /// Notes that the field at which it starts is `computed`.
    pub const fn computed(self) -> Self {
        Self { computed: true, ..self }
    }

    /// Checks the governor that it has reached.
    pub const fn arrive(self) -> Arrival {
        let Shape::Leaf(Leaf::Integer(number)) = &self.node.unreserved().shape else {
            // A mistake in the governor is reported there.
            let Self { planned, .. } = if self.node.poisoned {
                self
            } else {
                self.refused(
                    "`{}` is not sent as an integer or a `bool`; remove its `via` or `with`",
                )
            };
            return Arrival { planned, governor: None };
        };
        Arrival { planned: self.checked(number), governor: Some(number) }
    }

    const fn checked(self, number: &Integer) -> Planned {
        let (least, greatest) = limits(
            if number.native.bits < 64 { number.native.bits } else { 64 },
            number.native.signed,
        );
        let flaw = match (self.planned.rule.formula, matches!(number.meaning, Meaning::Bool)) {
            _ if number.clamp => {
                "`{}` has `clamp`, so a reader could get another number than the one that was checked; remove `clamp`"
            }
            _ if number.native.bits > 64 => {
                "`{}` has 128 bits, and a governor at most 64; make it a `u64`"
            }
            (Formula::Flag(_), false) => {
                "`{}` is a number and no `bool`; compare it with a constant, as with `!= 0`"
            }
            (Formula::Linear(..), true) => {
                "`{}` is a `bool`, and a count or length needs an integer; for a part that may be absent, write `when`"
            }
            (Formula::Linear(times, plus), _)
                if times < 1
                    || times > u32::MAX as i128
                    || plus.unsigned_abs() > u32::MAX as u128 =>
            {
                "`{}` may be multiplied by 1 to 2^32 − 1, and have as much added or taken; change the constants"
            }
            (Formula::Compare(_, constant), _) if constant < least || constant > greatest => {
                "`{}` is compared with a constant that its type cannot hold; change the constant"
            }
            (Formula::Compare(..), true) if self.computed => {
                "`{}` is a `bool` of a `computed` field; write it alone or after `!`, with no comparison"
            }
            (Formula::Linear(times, plus), _)
                if self.computed && number.low < 0 && plus >= times =>
            {
                "`{}` is `computed`, and a short value would make it negative; make it unsigned, or give it a `range` from 0"
            }
            _ => return self.planned,
        };
        self.refused(flaw).planned
    }
}

impl Layout {
    pub(crate) const fn unreserved(&self) -> &Self {
        if let Shape::Reserved(zeros) = self.shape { zeros.inner } else { self }
    }
}

const fn same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, xs @ ..], [y, ys @ ..]) = (a, b)
        && *x == *y
    {
        (a, b) = (xs, ys);
    }
    a.is_empty() && b.is_empty()
}

/// The rule of an attribute that was given.
pub(super) const fn rule(planned: Option<&'static Planned>) -> Result<&'static Rule, Flaw> {
    match planned {
        Some(Planned { rule, flaw: None }) => Ok(rule),
        Some(Planned { rule, flaw: Some(template) }) => flaw!(template, Text(rule.subject)),
        None => panic!("the derive gives each of these attributes a rule"),
    }
}

impl Governed {
    pub(crate) const fn when(inner: &'static Layout, spec: &Spec) -> Result<Self, Flaw> {
        sound!(inner.soundness());
        Ok(Self { rule: sound!(rule(spec.when)), inner })
    }

    pub(crate) const fn sized(inner: &'static Layout, spec: &Spec) -> Result<Self, Flaw> {
        sound!(inner.soundness());
        if !inner.poisoned && !inner.extent.is_whole_bytes() {
            flaw!(
                "`byte_len` counts bytes, but this can take {} bits; widen it, or give its type `pad_to_byte`",
                Int(inner.extent.ragged_length() as i128)
            );
        }
        Ok(Self { rule: sound!(rule(spec.byte_len)), inner })
    }
}
