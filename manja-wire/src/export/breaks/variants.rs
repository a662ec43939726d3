//! Compares the variants of two enums.

use alloc::collections::BTreeMap;
use alloc::string::String;

use super::leaves;
use super::types::Extensions;
use super::versions::{Both, Comparison, Effect, NEW, OLD, ONLY_IN, Place};
use crate::export::schema::{
    Amount, Contents, Ending, Enum, Field, Leaf, Length, Node, Other, Shape, Variant,
};

impl<'a> Comparison<'a> {
    fn variant_fields(&mut self, both: Both<&'a [Field]>, extensions: Extensions, place: &Place) {
        self.checksums(both, [true; 2], place);
        self.fields(both, extensions, place);
    }

    pub(super) fn variants(&mut self, both: Both<&'a Enum>, extensions: Extensions, place: &Place) {
        self.word("the tag", both.map(|body| body.tag), place);
        if let [Some(old), Some(new)] = both.map(|body| &body.other) {
            self.variant_fields(
                [&old.fields, &new.fields],
                extensions,
                &place.inside(format_args!(".{}", new.name), true),
            );
            if both[OLD].signed != both[NEW].signed {
                self.report(place, Effect::Misread, "the tag has gained or lost its sign");
            }
        }
        let by_tag: Both<BTreeMap<i128, &Variant>> =
            both.map(|body| body.variants.iter().map(|variant| (variant.tag, variant)).collect());
        let by_name: Both<BTreeMap<&String, i128>> = both
            .map(|body| body.variants.iter().map(|variant| (&variant.name, variant.tag)).collect());
        for side in [OLD, NEW] {
            let peer = 1 - side;
            for variant in &both[side].variants {
                let place = &place.inside(format_args!(".{}", variant.name), true);
                let (tag, twin) = (variant.tag, by_tag[peer].get(&variant.tag));
                let moved = |side: usize, variant: &Variant| {
                    by_name[1 - side]
                        .get(&variant.name)
                        .copied()
                        .filter(|&other| other != variant.tag)
                };
                match (moved(side, variant), twin) {
                    (Some(_), _) if side == OLD => {}
                    (Some(was), _) => {
                        let taken = |side: usize, tag| {
                            by_tag[side].contains_key(&tag) || both[side].other.is_some()
                        };
                        let effect = if taken(OLD, tag) || taken(NEW, was) {
                            Effect::Misread
                        } else {
                            Effect::Refused
                        };
                        self.report(
                            place,
                            effect,
                            format_args!("the variant has moved from tag {was} to tag {tag}"),
                        );
                    }
                    (None, Some(old)) if side == NEW && moved(OLD, old).is_none() => {
                        self.variant_fields([&old.fields, &variant.fields], extensions, place)
                    }
                    (None, Some(_)) => {}
                    (None, None) => {
                        self.unlisted(side, variant, both[peer].other.as_ref(), extensions, place)
                    }
                }
            }
            // `other` is sent too, unless it has skipped a body.
            let listed = by_tag[side].len()
                + by_tag[peer].keys().filter(|tag| !by_tag[side].contains_key(tag)).count();
            if let (Some(other), None) = (&both[side].other, &both[peer].other)
                && (extensions.is_none() || !other.fields.is_empty())
                && (listed as u128) < 1 << both[side].tag.width
            {
                let place = place.inside(format_args!(".{}", other.name), true);
                self.report(
                    &place,
                    Effect::Refused,
                    format_args!("the `other` variant was {}, and can send any tag", ONLY_IN[side]),
                );
            }
        }
    }

    /// A variant that `side` has, and that the other side's `other` must stand in for.
    fn unlisted(
        &mut self,
        side: usize,
        variant: &'a Variant,
        other: Option<&'a Other>,
        extensions: Extensions,
        place: &Place,
    ) {
        let (effect, why) = match other {
            None => (Effect::Refused, "has no `other` variant"),
            Some(other) if extensions.is_some() && other.fields.is_empty() => {
                // `other` keeps the tag, so only what the fields say is lost.
                if self.row(side, &variant.fields).values().next().is_some() {
                    self.dropped(
                        place,
                        format_args!("a variant with fields was {}", ONLY_IN[side]),
                    );
                }
                return self.room(side, &variant.fields, extensions, place);
            }
            Some(other)
                if other.fields.is_empty() && self.row(side, &variant.fields).head().is_none() =>
            {
                return;
            }
            Some(other) if other.fields.is_empty() => (Effect::Shifted, "cannot skip its fields"),
            Some(other) if takes_any_bytes(other, variant) => return,
            Some(other) if is_opaque(other, variant) => {
                (Effect::Refused, "can send its tag with any bytes")
            }
            Some(_) => (Effect::Shifted, "may not find the end of its fields"),
        };
        self.report(
            place,
            effect,
            format_args!("the variant was {}, and the other version {why}", ONLY_IN[side]),
        );
    }
}

/// Whether both are a length and then that many bytes, which `other` takes whatever they are.
fn is_opaque(other: &Other, variant: &Variant) -> bool {
    let ([length, bytes], [twin, body]) = (&other.fields[..], &variant.fields[..]) else {
        return false;
    };
    let (Shape::Leaf(Leaf::Integer(number)), Some((amount, Some(max)))) =
        (&length.node.shape, measured(&bytes.node))
    else {
        return false;
    };
    let longest =
        number.high.saturating_mul(amount.times.into()).saturating_add(amount.plus.into());
    twin.node.as_integer().is_some_and(|twin| leaves::integer([number, twin]).is_none())
        && longest <= max.into()
        && measured(&body.node).is_some_and(|(own, _)| {
            (own.times, own.plus, own.of.path.len()) == (amount.times, amount.plus, 1)
                && amount.of.path.len() == 1
        })
}

/// Whether the variant, besides, takes whatever `other` sends.
fn takes_any_bytes(other: &Other, variant: &Variant) -> bool {
    let limit = |fields: &[Field]| measured(&fields.last()?.node)?.1;
    is_opaque(other, variant) && limit(&variant.fields) >= limit(&other.fields)
}

/// The rule for a node's length in bytes, and its limit if it takes any bytes.
fn measured(node: &Node) -> Option<(&Amount, Option<u64>)> {
    let of_bytes = |node: &Node| {
        let Shape::List { element, length, contents: Contents::Items } = &node.shape else {
            return None;
        };
        element.is_byte().then_some(length.max)
    };
    if let Shape::Sized { bytes, inner } = &node.shape {
        let fills =
            matches!(inner.shape, Shape::List { length: Length { ends: Ending::Input, .. }, .. });
        return Some((bytes, of_bytes(inner).filter(|_| fills)));
    }
    let Shape::List { length: Length { ends: Ending::Given(count), .. }, .. } = &node.shape else {
        return None;
    };
    Some((count, Some(of_bytes(node)?)))
}
