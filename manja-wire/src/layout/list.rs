//! Lists and text, and the ways in which they end.

use super::extent::Extent;
use super::flaw::{Flaw, allow_only, flaw, sound};
use super::governed::rule;
use super::integer::{Integer, Meaning, Native, reverses, width_for};
use super::leaf::Leaf;
use super::tree::{Contents, Ending, Layout, List, Shape};
use crate::spec::{
    self, COUNT, ENDINGS, IGNORE_RESERVED, LEN_BITS, LIST, LITTLE_ENDIAN, MAX_LEN, PADDED, Set,
    Spec, UNTIL_END, ZERO_TERMINATED,
};

impl Contents {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Items => "list",
            Self::Text => "text",
            Self::Set => "set",
            Self::Map => "map",
        }
    }
}

impl Layout {
    /// Whether it is a `u8` that is sent as it is.
    pub(crate) const fn is_byte(&self) -> bool {
        !self.converts
            && matches!(
                self.shape,
                Shape::Leaf(Leaf::Integer(Integer {
                    native: Native { bits: 8, .. },
                    meaning: Meaning::Number,
                    width: 8,
                    varint: false,
                    low: 0,
                    high: 255,
                    ..
                }))
            )
    }

    /// Two keys that were sent alike would make a packet that `unpack` refuses.
    pub(crate) const fn check_key(&self) -> Result<(), Flaw> {
        sound!(self.soundness());
        if self.fills_in {
            flaw!(
                "the keys of a map or set must be sent exactly, but these have a `computed` or `checksum` field, so two could arrive as one; \
                 use a `Vec` of pairs"
            );
        }
        if self.rounds || self.skips {
            flaw!(
                "the keys of a map or set must be sent exactly, but these have {}, so two could arrive as one; \
                 remove that, or use a `Vec` of pairs",
                Text(if self.skips { "a `skip` field" } else { "`clamp` or a quantizer" }),
            );
        }
        Ok(())
    }
}

impl List {
    pub(crate) const fn plan(
        element: &'static Layout,
        capacity: Option<usize>,
        contents: Contents,
        spec: &Spec,
    ) -> Result<Self, Flaw> {
        let text = matches!(contents, Contents::Text);
        if text {
            let order = if spec.sends_count() { LITTLE_ENDIAN } else { 0 };
            sound!(allow_only(spec, LIST | order, "text"));
        } else {
            // Whatever is not for the list is for its elements, which check it themselves.
            sound!(allow_only(spec, Set::MAX, "a list"));
        }
        let max_len = sound!(max_len(capacity, contents, spec));
        let ending = sound!(ending(max_len, spec));
        sound!(element.soundness());
        if !element.poisoned {
            sound!(check_element(element.extent, contents, !matches!(ending, Ending::Input)));
        }
        if matches!(ending, Ending::Zero | Ending::Padded { .. })
            && !(element.is_byte() && matches!(contents, Contents::Items | Contents::Text))
        {
            flaw!(
                "`{}` is for text, or a list of `u8` with no attributes of their own; remove it to send a count",
                Text(spec::describe(spec.among(ENDINGS)).0)
            );
        }
        Ok(Self { element, max_len, ending, contents })
    }

    /// The count that it sends, if any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn count(&self) -> Option<&Integer> {
        if let Ending::Count(count) = &self.ending { Some(count) } else { None }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn is_text(&self) -> bool {
        matches!(self.contents, Contents::Text)
    }

    /// What no two elements may share. It starts the element.
    pub(crate) fn key(&self) -> Option<&'static Layout> {
        match (self.contents, self.element.shape) {
            (Contents::Set, _) => Some(self.element),
            (Contents::Map, Shape::Record { get, .. }) => Some(get().fields[0].layout),
            (Contents::Items | Contents::Text | Contents::Map, _) => None,
        }
    }

    pub(crate) const fn extent(&self) -> Extent {
        let elements = self.element.extent.up_to(self.max_len);
        match &self.ending {
            Ending::Count(count) => count.extent().then(elements),
            Ending::Input => elements.with_open(true),
            Ending::Given(_) => elements,
            Ending::Zero => elements.then(Extent::exactly(8)),
            Ending::Padded { .. } => Extent::exactly(elements.max),
        }
    }
}

const fn ending(max_len: u64, spec: &Spec) -> Result<Ending, Flaw> {
    let ways = spec.among(ENDINGS);
    if ways == UNTIL_END | LEN_BITS {
        flaw!(
            "`until_end` sends no count, so `len_bits` has nothing to describe; remove one of them"
        );
    }
    if ways.count_ones() > 1 {
        flaw!(
            "`{}` and `{}` each say where the list ends; remove one of them",
            Text(spec::describe(ways).0),
            Text(spec::describe(ways & (ways - 1)).0)
        );
    }
    Ok(match ways {
        _ if spec.sends_count() => Ending::Count(sound!(count(max_len, spec))),
        COUNT => Ending::Given(sound!(rule(spec.count))),
        ZERO_TERMINATED => Ending::Zero,
        PADDED => Ending::Padded { lenient: spec.has(IGNORE_RESERVED) },
        _ => Ending::Input,
    })
}

const fn max_len(capacity: Option<usize>, contents: Contents, spec: &Spec) -> Result<u64, Flaw> {
    match capacity {
        None if !spec.has(MAX_LEN) => flaw!(
            "{} has no size without a limit; add `#[wire(max_len = N)]` with the most {} that it may hold, \
             or `each(max_len = N)` if it is inside another list",
            Text(match contents {
                Contents::Items => "a list",
                Contents::Text => "text",
                Contents::Set => "a set",
                Contents::Map => "a map",
            }),
            Text(if matches!(contents, Contents::Text) { "UTF-8 bytes" } else { "elements" }),
        ),
        Some(capacity) if !spec.has(MAX_LEN) => Ok(capacity as u64),
        Some(capacity) if spec.max_len > capacity as i128 => flaw!(
            "`max_len = {}` is more than the type's capacity of {}; lower it, or remove it to use the capacity",
            Int(spec.max_len),
            Int(capacity as i128),
        ),
        _ if spec.max_len < 0 || spec.max_len > u64::MAX as i128 => {
            flaw!(
                "`max_len = {}` is no length; write the most elements that the list may hold",
                Int(spec.max_len)
            )
        }
        _ => Ok(spec.max_len as u64),
    }
}

const fn count(max_len: u64, spec: &Spec) -> Result<Integer, Flaw> {
    let needed = width_for(0, max_len as i128);
    let width = match needed {
        _ if spec.has(LEN_BITS) => spec.len_bits,
        0..=8 => 8,
        9..=16 => 16,
        17..=32 => 32,
        _ => flaw!(
            "`max_len = {}` does not fit a 32-bit count; lower it, or add `len_bits = {}`",
            Int(max_len as i128),
            Int(needed as i128)
        ),
    };
    if width < 1 || width > 64 {
        flaw!("`len_bits = {}` is no width for a count; write 1 to 64", Int(width));
    }
    if width < needed as i128 {
        flaw!(
            "a count of up to {} needs {} bits, but `len_bits = {}`; raise `len_bits`, or write `max_len = {}`",
            Int(max_len as i128),
            Int(needed as i128),
            Int(width),
            Int((1 << width) - 1),
        );
    }
    let reversed = sound!(reverses(spec.wants_little_endian(), width as u32, "a count"));
    Ok(Integer { reversed, ..Integer::unsigned(width as u32) })
}

const fn check_element(element: Extent, contents: Contents, counted: bool) -> Result<(), Flaw> {
    if element.always_open {
        flaw!(
            "the elements end in an `until_end` list, so the first would swallow the rest; give that list a count by removing its `until_end`"
        );
    }
    if element.open && (counted || !matches!(contents, Contents::Items)) {
        flaw!(
            "some elements end in an `until_end` list, and so end this one too, which only a list with `until_end` or `byte_len` allows; \
             write one of those on a `Vec`, in place of any `count`, or give the inner list a count by removing its `until_end`"
        );
    }
    if element.min == 0 {
        flaw!(
            "the elements can take zero bits, so the input's size would not bound the list; send the count alone as an integer, or give the elements a field"
        );
    }
    if !counted && !element.is_whole_bytes() {
        flaw!(
            "`until_end` and `byte_len` need elements of whole bytes, to tell them from the filling, but a {}-bit one is possible; \
             add `pad_to_byte` to their type, or remove the attribute to send a count",
            Int(element.ragged_length() as i128),
        );
    }
    Ok(())
}
