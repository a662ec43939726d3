//! The layout as data. Its types hold each other, and so share a file.

use super::checksum::Checksum;
use super::extent::Extent;
use super::flaw::Flaw;
use super::integer::Integer;
use super::leaf::Leaf;
use super::lsb_first::LsbFirst;
use crate::rule::Rule;

/// How a type lies on the wire: the value of [`WireFormat::LAYOUT`](crate::WireFormat::LAYOUT).
///
/// It displays as a table, and [`diagram`](Self::diagram) draws it.
///
/// ```
/// use manja_wire::WireFormat;
///
/// #[derive(WireFormat)]
/// struct Height(#[wire(step = 0.5, bits = 8)] f32);
///
/// assert!(Height::LAYOUT.to_string().contains("f32 0.0..=127.5, step 0.5, worst error 0.25"));
/// ```
#[derive(Debug)]
pub struct Layout {
    pub(crate) shape: Shape,
    // The rest follows from the shape. It is all that a container's plan may know of its parts.
    pub(crate) extent: Extent,
    pub(crate) fingerprint: u64,
    /// Roughly how many leaves this puts into the function that it is inlined in.
    pub(super) weight: u32,
    /// `validate`, `skip`, `via` or `with` occurs somewhere inside.
    pub(crate) runs_user_code: bool,
    /// `with` occurs somewhere inside.
    pub(crate) has_codec: bool,
    /// So does one whose length varies, which only the codec itself can step over.
    pub(crate) has_varying_codec: bool,
    /// A hash of where `key` stands inside, or 0 if nowhere.
    pub(crate) keys: u64,
    /// The type's own `stream_id`. A node that holds the type does not take it on.
    pub(crate) stream_id: Option<u32>,
    /// It has a `key` of its own, and not only in the lists and arrays that it holds.
    pub(crate) keyed: bool,
    /// A `skip` field occurs somewhere inside.
    pub(crate) skips: bool,
    /// So does `clamp` or a quantizer.
    pub(crate) rounds: bool,
    /// So does `computed` or `checksum`, whose bits are known only after later ones.
    pub(crate) fills_in: bool,
    /// How it would be sent as a part of an `lsb_first` struct.
    pub(crate) lsb_first: LsbFirst,
    /// `extensible` occurs somewhere inside, so other versions have other lengths.
    pub(super) extensible: bool,
    /// The length of all that this version writes, if that is always the same and no codec could stray from it.
    pub(crate) written_bits: Option<u64>,
    /// The rules by which the fields of the record around it govern it, in the order `when`, `count`, `byte_len`.
    pub(crate) rules: [Option<&'static Rule>; 3],
    /// It is the proxy of a `via`.
    pub(crate) converts: bool,
    /// A mistake inside is reported elsewhere, so sizes here would only mislead.
    pub(crate) poisoned: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    Leaf(Leaf),
    Array {
        element: &'static Layout,
        len: usize,
    },
    Option(&'static Layout),
    List(List),
    Reserved(Reserved),
    /// The value if the rule holds, and else nothing.
    When(Governed),
    /// The value, in exactly as many bytes as the rule gives.
    Sized(Governed),
    /// The compiler emits a constant once for every path of references to it, but a function only
    /// once. With a plain reference, build time would multiply at each level of nesting.
    Record {
        name: &'static str,
        get: fn() -> &'static Record,
    },
    Flawed(Flaw),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct List {
    pub(crate) element: &'static Layout,
    pub(crate) max_len: u64,
    pub(crate) ending: Ending,
    pub(crate) contents: Contents,
}

/// How a reader knows where a list ends.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ending {
    Count(Integer),
    /// With the input, or with the `byte_len` around it.
    Input,
    Given(&'static Rule),
    Zero,
    /// At the first zero among `max_len` bytes. `lenient` reads any bytes after it.
    Padded {
        lenient: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Governed {
    pub(crate) rule: &'static Rule,
    pub(crate) inner: &'static Layout,
}

/// What a list's elements are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// Any.
    Items,
    /// The bytes of UTF-8 text.
    Text,
    /// All different.
    Set,
    /// Tuples of a key and a value, whose keys are all different.
    Map,
}

/// A value between runs of zero bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reserved {
    pub(crate) before: u64,
    pub(crate) inner: &'static Layout,
    pub(crate) after: u64,
    pub(crate) lenient: bool,
}

/// A field that is sent.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub(crate) name: &'static str,
    /// The name in Rust, by which a rule's path goes.
    pub(crate) ident: &'static str,
    pub(crate) layout: &'static Layout,
    /// A later field's rule starts here.
    pub(crate) governs: bool,
    /// In a flag word, the position of the lowest bit.
    pub(crate) bit: i128,
    /// The name is only an index.
    pub(crate) positional: bool,
    pub(crate) key: bool,
    pub(crate) default: Option<PackDefault>,
    pub(crate) computed: bool,
    pub(crate) checksum: Option<&'static Checksum>,
}

/// Returns the length in bits of a field's default, and packs it too if the buffer has room.
pub(crate) type PackDefault = fn(&mut [u8]) -> Option<u64>;

/// An enum's variant. Its fields are `first..end` of the record's.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    pub(crate) name: &'static str,
    pub(crate) tag: i128,
    pub(crate) first: usize,
    pub(crate) end: usize,
    pub(crate) size: Option<i128>,
}

/// The variant that keeps unlisted tags.
#[derive(Clone, Copy, Debug)]
pub struct Other {
    pub(crate) name: &'static str,
    /// The field that keeps the tag.
    pub(crate) holder: Field,
    pub(crate) size: Option<i128>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Tuple,
    Struct,
    Flags,
    Enum,
}

/// A declaration, unchecked: `check` reports what is wrong with it.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub(crate) name: &'static str,
    pub(crate) kind: Kind,
    /// In an enum, the fields of all variants.
    pub(crate) fields: &'static [Field],
    pub(crate) variants: &'static [Variant],
    /// Those, and then `other` if it has fields to send.
    pub(crate) bodies: &'static [Variant],
    /// The tag is two's complement.
    pub(crate) signed: bool,
    /// Whether any two variants share a tag.
    pub(crate) repeats_tags: bool,
    pub(crate) other: Option<&'static Other>,
    pub(crate) magic: &'static [u8],
    pub(crate) tag_bits: i128,
    pub(crate) size: Option<i128>,
    pub(crate) bits: Option<i128>,
    pub(crate) max_size: Option<i128>,
    pub(crate) fingerprint: Option<i128>,
    pub(crate) stream_id: Option<i128>,
    pub(crate) extensible: Option<i128>,
    pub(crate) pad_to: Option<i128>,
    pub(crate) bit_packed: bool,
    pub(crate) lsb_first: bool,
    pub(crate) pad_to_byte: bool,
    pub(crate) little_endian: bool,
    pub(crate) ignore_reserved: bool,
    /// It has a `validate` function, or a `skip` field and so a `Default`.
    pub(crate) runs_user_code: bool,
    /// It has a `skip` field.
    pub(crate) skips: bool,
    /// It is one instance of a generic type.
    pub(crate) generic: bool,
    /// The macro has already reported a mistake, so the sizes cannot be trusted.
    pub(crate) broken: bool,
}
