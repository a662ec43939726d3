//! The switches of an integer, as the runtimes of the exports spell them.

use super::schema::{Float, Integer, Meaning};

/// The options that apply.
pub(super) fn options(number: &Integer) -> impl Iterator<Item = &'static str> {
    let meaning = match number.meaning {
        Meaning::NonZero => Some("non_zero"),
        Meaning::Char => Some("scalar"),
        Meaning::Number | Meaning::Bool | Meaning::Flags { .. } => None,
    };
    applying([
        (number.native.signed, "signed_type"),
        (number.signed, "signed_bits"),
        (number.base != 0, "offset"),
        (number.varint, "varint"),
        (number.little_endian, "little_endian"),
        (number.clamp, "clamp"),
    ])
    .chain(meaning)
}

/// Those of `options` that a language needs whose numbers know their signs, with `wrap` for an angle.
pub(super) fn uses(number: &Integer, wraps: bool) -> impl Iterator<Item = &'static str> {
    options(number).filter(|option| *option != "signed_type").chain(wraps.then_some("wrap"))
}

pub(super) fn float_uses(number: &Float) -> impl Iterator<Item = &'static str> {
    applying([
        (number.little_endian, "little_endian"),
        (number.clamp, "clamp"),
        (number.non_finite, "non_finite"),
    ])
}

fn applying<const N: usize>(
    switches: [(bool, &'static str); N],
) -> impl Iterator<Item = &'static str> {
    switches.into_iter().filter_map(|(applies, option)| applies.then_some(option))
}
