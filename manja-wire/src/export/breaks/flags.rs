//! Compares two flag words.

use alloc::collections::BTreeMap;

use super::versions::{Both, Comparison, Effect, NEW, OLD, Place};
use crate::export::schema::{Flag, FlagWord};

impl<'a> Comparison<'a> {
    pub(super) fn flags(&mut self, both: Both<&'a FlagWord>, place: &Place) {
        self.word("the flag word", both.map(|body| body.word), place);
        let indexes = both.map(FlagIndex::new);
        for side in [OLD, NEW] {
            let peer = &indexes[1 - side];
            for flag in &both[side].flags {
                let place = &place.inside(format_args!(".{}", flag.field.name), false);
                match (peer.twin_of(flag), peer.overlapping(flag)) {
                    (Some(_), _) if side == OLD => {}
                    (Some(old), _) if old.bit == flag.bit => {
                        self.nodes([&old.field.node, &flag.field.node], place)
                    }
                    (Some(old), _) => self.report(
                        place,
                        Effect::Misread,
                        format_args!("the flag has moved from bit {} to bit {}", old.bit, flag.bit),
                    ),
                    (None, Some(_)) if side == OLD => {}
                    (None, Some(old)) => self.report(
                        place,
                        Effect::Misread,
                        format_args!("the flag takes bits that `{}` had", old.field.name),
                    ),
                    (None, None) if flag.width == 0 => {}
                    (None, None) => {
                        self.in_reserved_bits(side, &flag.field.node, both[1 - side].lenient, place)
                    }
                }
            }
        }
    }
}

/// The flags of one word, for looking up.
struct FlagIndex<'a> {
    by_name: BTreeMap<&'a str, &'a Flag>,
    /// Under each bit that they take.
    by_bit: BTreeMap<u32, &'a Flag>,
    /// Those that take no bits, under the `bit` that they declare.
    constants: BTreeMap<u32, &'a Flag>,
}

impl<'a> FlagIndex<'a> {
    fn new(word: &'a FlagWord) -> Self {
        let named = word.flags.iter().filter(|flag| !flag.field.positional);
        let bits = word.flags.iter().flat_map(|flag| bits_of(flag).map(move |bit| (bit, flag)));
        let constants = word.flags.iter().filter(|flag| flag.width == 0);
        Self {
            by_name: named.map(|flag| (&*flag.field.name, flag)).collect(),
            by_bit: bits.collect(),
            constants: constants.map(|flag| (flag.bit, flag)).collect(),
        }
    }

    /// Flags are matched by name, or by their lowest bit where one has no name.
    fn twin_of(&self, flag: &Flag) -> Option<&'a Flag> {
        let namesake = self.by_name.get(&*flag.field.name).filter(|_| !flag.field.positional);
        let alike = if flag.width == 0 { &self.constants } else { &self.by_bit };
        let at_its_bit = alike.get(&flag.bit).filter(|other| {
            other.bit == flag.bit && (flag.field.positional || other.field.positional)
        });
        namesake.or(at_its_bit).copied()
    }

    fn overlapping(&self, flag: &Flag) -> Option<&'a Flag> {
        self.by_bit.range(bits_of(flag)).next().map(|(_, other)| *other)
    }
}

fn bits_of(flag: &Flag) -> core::ops::Range<u32> {
    flag.bit..flag.bit + flag.width
}
