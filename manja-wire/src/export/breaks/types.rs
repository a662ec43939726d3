//! Compares two derived types.

use alloc::format;
use alloc::string::String;

use super::versions::{Both, Comparison, Effect, NEW, OLD, ONLY_IN, Place, Surroundings};
use super::{describe, leaves};
use crate::export::schema::{Body, Extension, Field, Lengths, Padding, Type, Word};

pub(super) type Extensions = Option<Both<Extension>>;

impl<'a> Comparison<'a> {
    pub(super) fn types(&mut self, indexes: Both<usize>, place: &Place) {
        if !self.is_first_visit(indexes, place) {
            return;
        }
        if let Some(unwrapped) = self.without_newtype(indexes, place) {
            return self.types(unwrapped, place);
        }
        let both = [OLD, NEW].map(|side| self.ty(side, indexes[side]));
        let units = both.map(|ty| ty.padding().map(Padding::unit));
        // Padding to a byte at the end of a whole packet is its filling. Any other may hide a byte's difference.
        let is_filling = place.surroundings == Surroundings::None
            && units.iter().flatten().all(|&unit| unit == 8);
        let place =
            &if is_filling || units == [None; 2] { place.clone() } else { place.inside("", false) };
        let place = &self.entering(place, |side, ruler| ruler.unpadded(both[side]));
        self.magic(both, place);
        if !is_filling {
            self.padding(both, units, place);
        }
        if let Some(side) =
            [OLD, NEW].into_iter().find(|&side| both[side].lsb_first && !both[1 - side].lsb_first)
        {
            self.report(place, Effect::Misread, format_args!("`lsb_first` was {}", ONLY_IN[side]));
        }
        let extensions = match both.map(|ty| ty.extensible) {
            [None, None] => None,
            [Some(old), Some(new)] => {
                self.word("the length of `extensible`", [old.length, new.length], place);
                Some([old, new])
            }
            [old, _] => {
                let side = if old.is_some() { OLD } else { NEW };
                return self.report(
                    place,
                    Effect::Shifted,
                    format_args!("`extensible` was {}, and with it a length", ONLY_IN[side]),
                );
            }
        };
        match both.map(Type::body) {
            [Body::Fields(old), Body::Fields(new)] => {
                let has_prefix = both.map(|ty| !ty.magic().is_empty() || ty.extensible.is_some());
                self.checksums([old, new], has_prefix, place);
                self.fields([old, new], extensions, place);
            }
            [Body::Flags(old), Body::Flags(new)] => self.flags([old, new], place),
            [Body::Enum(old), Body::Enum(new)] => self.variants([old, new], extensions, place),
            bodies => self.report(place, Effect::Shifted, describe::change(bodies.map(kind))),
        }
    }

    fn padding(&mut self, both: Both<&Type>, units: Both<Option<u64>>, place: &Place) {
        let written = [OLD, NEW].map(|side| self.versions[side].writes.unpadded(both[side]));
        let gives_the_same = |lengths: &Lengths| match lengths.fixed() {
            Some(bits) => {
                let [old, new] = units
                    .map(|unit| bits.div_ceil(unit.unwrap_or(1)).saturating_mul(unit.unwrap_or(1)));
                old == new
            }
            None => units.iter().flatten().all(|&unit| lengths.is_multiple_of(unit)),
        };
        if units[OLD] == units[NEW] || written.iter().all(gives_the_same) {
            return;
        }
        let attribute = |unit| {
            if unit == 8 { "`pad_to_byte`".into() } else { format!("`pad_to = {}`", unit / 8) }
        };
        let change = match units {
            [Some(old), Some(new)] => {
                format!("the padding {}", describe::change([old, new].map(attribute)))
            }
            [Some(old), None] => format!("{} was {}", attribute(old), ONLY_IN[OLD]),
            [None, new] => format!("{} was {}", attribute(new.unwrap_or(8)), ONLY_IN[NEW]),
        };
        self.report(place, Effect::Shifted, change);
    }

    fn magic(&mut self, both: Both<&Type>, place: &Place) {
        let [old, new] = both.map(Type::magic);
        if old != new {
            let effect = if old.starts_with(new) || new.starts_with(old) {
                Effect::Shifted
            } else {
                Effect::Refused
            };
            let change =
                describe::change([old, new].map(|magic| format!("b\"{}\"", magic.escape_ascii())));
            self.report(place, effect, format_args!("the magic {change}"));
        }
    }

    pub(super) fn word(&mut self, what: &str, both: Both<Word>, place: &Place) {
        if let Some(effect) = leaves::word(both) {
            self.report(
                place,
                effect,
                format_args!("{what} {}", describe::change(both.map(describe::word))),
            );
        }
    }

    /// Of a struct or a variant.
    pub(super) fn fields(
        &mut self,
        both: Both<&'a [Field]>,
        extensions: Extensions,
        place: &Place,
    ) {
        let rows = [OLD, NEW].map(|side| self.row(side, both[side]));
        if extensions.is_none() {
            return self.rows(
                rows,
                false,
                &self.entering(place, |side, ruler| ruler.fields(both[side])),
            );
        }
        self.rows(rows, true, place);
        for side in [OLD, NEW] {
            self.room(side, both[side], extensions, place);
        }
    }

    /// Whether the other side takes every length that `side` sends for these fields.
    pub(super) fn room(
        &mut self,
        side: usize,
        fields: &[Field],
        extensions: Extensions,
        place: &Place,
    ) {
        let Some(reader) = extensions.map(|both| both[1 - side]) else { return };
        let (written, version) = (self.versions[side].writes.fields(fields), ["old", "new"][side]);
        let change = if written.max > reader.max_bits {
            format!(
                "the {version} fields take up to {} bits, but the other version says `extensible = {}`",
                written.max,
                reader.max_bits / 8
            )
        } else if reader.whole_bytes && !written.is_whole_bytes() {
            format!(
                "the {version} fields are not whole bytes, but the other version is not `bit_packed`"
            )
        } else {
            return;
        };
        self.report(place, Effect::Refused, change);
    }
}

fn kind(body: Body<'_>) -> String {
    match body {
        Body::Fields(_) => "a struct",
        Body::Flags(_) => "a flag word",
        Body::Enum(_) => "an enum",
    }
    .into()
}
