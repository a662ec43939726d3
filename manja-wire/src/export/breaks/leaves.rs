//! What a change to a single value does.

use super::versions::{Both, Effect};
use crate::export::schema::{Ending, Integer, Leaf, Length, Meaning, Node, Word};

pub(super) fn effect([old, new]: Both<&Leaf>) -> Option<Effect> {
    match (old, new) {
        (Leaf::Integer(old), Leaf::Integer(new)) => integer([old, new]),
        (Leaf::Float(old), Leaf::Float(new)) => word([old, new].map(|number| Word {
            width: number.precision.width(),
            little_endian: number.little_endian,
        }))
        .or((old.precision != new.precision).then_some(Effect::Misread))
        .or(refused_if((old.limits(), old.non_finite) != (new.limits(), new.non_finite))),
        (Leaf::Quantized(old), Leaf::Quantized(new)) => match integer([&old.index, &new.index]) {
            None | Some(Effect::Refused) if (old.mul, old.div) != (new.mul, new.div) => {
                Some(Effect::Misread)
            }
            effect => effect,
        },
        (Leaf::Text(old), Leaf::Text(new)) => length([old, new]),
        (
            Leaf::Integer(_)
            | Leaf::Float(_)
            | Leaf::Quantized(_)
            | Leaf::Text(_)
            | Leaf::Quaternion { .. }
            | Leaf::UnitVector { .. }
            | Leaf::Address { .. }
            | Leaf::Codec { .. },
            _,
        ) => (old != new).then_some(Effect::Shifted),
    }
}

pub(super) fn length([old, new]: Both<&Length>) -> Option<Effect> {
    let counts = match (&old.ends, &new.ends) {
        (Ending::Count(old), Ending::Count(new)) => word([*old, *new]),
        // Their rules are compared apart.
        (Ending::Given(_), Ending::Given(_)) => None,
        (Ending::Padded { .. }, Ending::Padded { .. }) => {
            (old.max != new.max).then_some(Effect::Shifted)
        }
        (
            Ending::Count(_)
            | Ending::Input
            | Ending::Given(_)
            | Ending::Zero
            | Ending::Padded { .. },
            _,
        ) => (old.ends != new.ends).then_some(Effect::Shifted),
    };
    counts.or(refused_if(old.max != new.max))
}

pub(super) fn word([old, new]: Both<Word>) -> Option<Effect> {
    (old != new).then_some(if old.width == new.width { Effect::Misread } else { Effect::Shifted })
}

fn refused_if(differs: bool) -> Option<Effect> {
    differs.then_some(Effect::Refused)
}

pub(super) fn integer(both @ [old, new]: Both<&Integer>) -> Option<Effect> {
    // A varint of one group is a plain byte.
    let words = both.map(|number| match (number.varint, !number.signed && number.high < 128) {
        (false, _) => Some(Word { width: number.width, little_endian: number.little_endian }),
        (true, one_group) => one_group.then_some(Word { width: 8, little_endian: false }),
    });
    let signs_mislead = old.signed != new.signed
        && both.iter().any(|number| {
            // Of fixed widths, only codes with the top bit set differ.
            number.varint
                || !number.signed
                    && (number.width == 128 || number.high >> number.width.saturating_sub(1) != 0)
        });
    let encoding = match words {
        _ if old.varint && new.varint => None,
        [Some(old), Some(new)] => word([old, new]),
        _ => Some(Effect::Shifted),
    };
    let meaning = match (old.meaning, new.meaning) {
        _ if signs_mislead || old.base != new.base => Some(Effect::Misread),
        (Meaning::Number | Meaning::NonZero, Meaning::Number | Meaning::NonZero) => {
            refused_if(takes_zero(old) != takes_zero(new))
        }
        (
            Meaning::Flags { known: was, lenient: old_drops },
            Meaning::Flags { known: is, lenient: new_drops },
        ) => refused_if(is & !was != 0 && !old_drops || was & !is != 0 && !new_drops),
        (was, is) => (was != is).then_some(Effect::Misread),
    };
    encoding.or(meaning).or(refused_if((old.low, old.high) != (new.low, new.high)))
}

/// Whether both are `bitflags`, of which one has a flag that the other lacks.
pub(super) fn flags_differ(both: Both<&Node>) -> bool {
    matches!(
        both.map(|node| node.as_integer().map(|number| number.meaning)),
        [Some(Meaning::Flags { known: was, .. }), Some(Meaning::Flags { known: is, .. })] if was != is
    )
}

fn takes_zero(number: &Integer) -> bool {
    number.meaning != Meaning::NonZero && (number.low..=number.high).contains(&0)
}

/// Whether bits that are all zero are a value.
pub(super) fn reads_zeros(leaf: &Leaf) -> bool {
    let integer = |number: &Integer| number.base != 0 || takes_zero(number);
    match leaf {
        Leaf::Integer(number) => integer(number),
        Leaf::Float(number) => (number.limits().0..=number.limits().1).contains(&0.0),
        Leaf::Quantized(number) => integer(&number.index),
        Leaf::Quaternion { .. }
        | Leaf::UnitVector { .. }
        | Leaf::Address { .. }
        | Leaf::Text(_) => true,
        Leaf::Codec { .. } => false,
    }
}
