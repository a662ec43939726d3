//! The table of named types, and the containers that they are made of.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::num::NonZero;

use serde::{Deserialize, Serialize};

use super::checksum::Checksum;
use super::leaf::{Extent, Integer, Leaf, Length, Meaning, Native, Word};
use super::rule::{Amount, Condition};
use super::spelling::{exact, hash, hex, is_default};
use crate::export::error::Error;
use crate::export::names::snake_case;
use crate::layout::LsbRole;

#[derive(Debug)]
pub(crate) struct Schema {
    /// Each type once, after all that it holds.
    pub(crate) types: Vec<Type>,
    /// Where in `types` the protocol's own are, in the order given. Never empty.
    pub(crate) roots: Vec<usize>,
    /// The delta streams.
    pub(crate) streams: Vec<Stream>,
    pub(crate) replicas: Vec<Stream>,
    /// Some list has elements that may run to the end of the input. JSON leaves this out.
    pub(crate) has_ending_elements: bool,
}

/// A type that is sent as deltas, or as the entities of a replica.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stream {
    pub(crate) of: Reference,
    pub(crate) fingerprint: u32,
}

impl Schema {
    /// The streams, for an export that names each decoder after its type.
    pub(crate) fn decoded_streams(&self) -> Result<&[Stream], Error> {
        self.one_for_each_type(&self.streams, "decoders")
    }

    /// The replicas, for an export that names each receiver after its type.
    pub(crate) fn received_replicas(&self) -> Result<&[Stream], Error> {
        self.one_for_each_type(&self.replicas, "receivers")
    }

    fn one_for_each_type<'a>(
        &self,
        streams: &'a [Stream],
        classes: &str,
    ) -> Result<&'a [Stream], Error> {
        let mut fingerprints = BTreeMap::new();
        for stream in streams {
            if let Some(earlier) = fingerprints.insert(stream.of.index, stream.fingerprint) {
                return Err(Error(format!(
                    "the streams {earlier:#010x} and {:#010x} are of types that differ only in \
                     `stream_id`, so both {classes} would be named after `{}`; rename one type, \
                     or export only the stream that this client reads",
                    stream.fingerprint,
                    self.types[stream.of.index].id()
                )));
            }
        }
        Ok(streams)
    }

    pub(crate) fn has_checksums(&self) -> bool {
        self.types.iter().any(Type::has_checksums)
    }

    /// The name of every field and variant.
    pub(crate) fn member_names(&self) -> Vec<&str> {
        let variants = self.types.iter().filter_map(Type::as_enum).flat_map(Enum::bodies);
        // A tuple's members are left out: they are only numbered.
        let fields = self.types.iter().flat_map(Type::fields).map(|field| &*field.name);
        fields.chain(variants.map(|(name, _)| name)).collect()
    }
}

/// A derived type.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Type {
    /// As declared.
    pub(crate) name: String,
    /// What tells it from other instances of its generic type, such as `u8`. Otherwise empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) instance: String,
    #[serde(with = "hash")]
    pub(crate) fingerprint: u64,
    pub(crate) bits: Extent,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) extensible: Option<Extension>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) lsb_first: bool,
    /// In wire order: any magic; one of fields, a flag word and an enum; any padding.
    pub(crate) parts: Vec<Part>,
}

impl Type {
    /// Whether it is an enum whose `other` keeps only the tag, and so cannot be packed again.
    pub fn skips_unknown(&self) -> bool {
        let other = self.as_enum().and_then(|body| body.other.as_ref());
        self.extensible.is_some() && other.is_some_and(|other| other.fields.is_empty())
    }

    /// The name and the instance, in snake case.
    pub(crate) fn full_name(&self) -> String {
        let joint = if self.instance.is_empty() { "" } else { "_" };
        snake_case(&self.name) + joint + &self.instance
    }

    /// What JSON calls it.
    pub(crate) fn id(&self) -> String {
        if self.instance.is_empty() {
            self.name.clone()
        } else {
            format!("{}<{}>", self.name, self.instance)
        }
    }

    /// Every reference to another type.
    pub(super) fn references(&mut self) -> Vec<&mut Reference> {
        let mut nodes = Vec::new();
        for part in &mut self.parts {
            match part {
                Part::Magic(_) | Part::Padding(_) => {}
                Part::Fields(fields) => {
                    nodes.extend(fields.iter_mut().map(|field| &mut field.node))
                }
                Part::Flags(body) => {
                    nodes.extend(body.flags.iter_mut().map(|flag| &mut flag.field.node))
                }
                Part::Enum(body) => {
                    let fields = body.variants.iter_mut().flat_map(|variant| &mut variant.fields);
                    let fields =
                        fields.chain(body.other.iter_mut().flat_map(|other| &mut other.fields));
                    nodes.extend(fields.map(|field| &mut field.node));
                }
            }
        }
        let mut references = Vec::new();
        while let Some(node) = nodes.pop() {
            match &mut node.shape {
                Shape::Leaf(_) => {}
                Shape::Named(reference) => references.push(reference),
                Shape::Tuple(fields) => {
                    nodes.extend(fields.iter_mut().map(|field| &mut field.node))
                }
                Shape::Array { element: inner, .. }
                | Shape::List { element: inner, .. }
                | Shape::Option(inner)
                | Shape::When { inner, .. }
                | Shape::Sized { inner, .. }
                | Shape::Reserved { inner, .. } => nodes.push(inner),
            }
        }
        references
    }

    /// In an enum, the fields of all variants.
    pub(crate) fn fields(&self) -> Vec<&Field> {
        match self.body() {
            Body::Fields(fields) => fields.iter().collect(),
            Body::Flags(word) => word.fields().collect(),
            Body::Enum(body) => body.fields().collect(),
        }
    }

    /// The part that makes it a struct, a flag word or an enum.
    pub(crate) fn body(&self) -> Body<'_> {
        let mut bodies = self.parts.iter().filter_map(|part| match part {
            Part::Magic(_) | Part::Padding(_) => None,
            Part::Fields(fields) => Some(Body::Fields(fields)),
            Part::Flags(word) => Some(Body::Flags(word)),
            Part::Enum(body) => Some(Body::Enum(body)),
        });
        bodies.next().expect("a schema without one is refused")
    }

    pub(crate) fn magic(&self) -> &[u8] {
        if let Some(Part::Magic(magic)) = self.parts.first() { magic } else { &[] }
    }

    pub(crate) fn padding(&self) -> Option<Padding> {
        if let Some(Part::Padding(padding)) = self.parts.last() { Some(*padding) } else { None }
    }

    pub(crate) fn has_checksums(&self) -> bool {
        self.fields().iter().any(|field| field.checksum.is_some())
    }

    /// Whether it is more than its fields in a row, even if it has no magic, length or padding.
    pub(crate) fn frames_its_fields(&self) -> bool {
        self.lsb_first || self.has_checksums()
    }

    pub(crate) fn as_enum(&self) -> Option<&Enum> {
        if let Body::Enum(body) = self.body() { Some(body) } else { None }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Body<'a> {
    Fields(&'a [Field]),
    Flags(&'a FlagWord),
    Enum(&'a Enum),
}

/// The length that precedes the fields of a struct, or of each variant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Extension {
    pub(crate) length: Word,
    /// What the fields of any version may take.
    #[serde(with = "exact")]
    pub(crate) max_bits: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) whole_bytes: bool,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Part {
    Magic(#[serde(with = "hex")] Vec<u8>),
    Fields(Vec<Field>),
    Flags(FlagWord),
    Enum(Enum),
    Padding(Padding),
}

/// Zeros, up to a multiple of some bytes from the type's start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Padding {
    /// How many, if that is more than one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) bytes: Option<NonZero<u32>>,
    /// Any bits are read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) lenient: bool,
}

impl Padding {
    /// The bits that each value is a multiple of.
    pub(crate) fn unit(self) -> u64 {
        8 * u64::from(self.bytes.map_or(1, NonZero::get))
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Field {
    /// After `rename`. An unnamed field has its index.
    pub(crate) name: String,
    /// The name is only an index.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) positional: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) key: bool,
    #[serde(rename = "value")]
    pub(crate) node: Node,
    /// What is read in its place if the length of its extensible type ends before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) default: Option<Packed>,
    /// A writer works out the numbers in it that its neighbours' counts, lengths and flags read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) computed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) checksum: Option<Checksum>,
}

/// A value as it would be sent.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Packed {
    #[serde(with = "exact")]
    pub(crate) bits: u64,
    #[serde(with = "hex")]
    pub(crate) bytes: Vec<u8>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FlagWord {
    pub(crate) word: Word,
    pub(crate) flags: Vec<Flag>,
    /// The bits that no flag takes. They are zero, though `lenient` reads any.
    #[serde(with = "exact")]
    pub(crate) reserved: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) lenient: bool,
}

impl FlagWord {
    /// The bits that flags take.
    pub(crate) fn known(&self) -> u64 {
        !self.reserved & u64::MAX >> (64 - self.word.width)
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &Field> {
        self.flags.iter().map(|flag| &flag.field)
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Flag {
    /// The position of its lowest bit in the word.
    pub(crate) bit: u32,
    pub(crate) width: u32,
    pub(crate) field: Field,
}

/// A tag, then the fields of its variant.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Enum {
    pub(crate) tag: Word,
    /// The tag is two's complement.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) signed: bool,
    pub(crate) variants: Vec<Variant>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) other: Option<Other>,
}

/// The variant that keeps unlisted tags.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Other {
    pub(crate) name: String,
    /// The name of the field that holds the tag.
    pub(crate) keeps: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) fields: Vec<Field>,
}

impl Enum {
    pub(crate) fn fields(&self) -> impl Iterator<Item = &Field> {
        self.bodies().flat_map(|(_, fields)| fields)
    }

    /// The name and the fields of each variant, `other` last.
    pub(crate) fn bodies(&self) -> impl Iterator<Item = (&str, &[Field])> {
        let listed = self.variants.iter().map(|variant| (&*variant.name, &*variant.fields));
        listed.chain(self.other.iter().map(|other| (&*other.name, &*other.fields)))
    }

    /// Every number of the tag's width, listed or not.
    pub(crate) fn tag_as_integer(&self) -> Integer {
        let (Word { width, little_endian }, signed) = (self.tag, self.signed);
        let (bits, low) =
            (width.next_power_of_two().max(8), if signed { -1 << (width - 1) } else { 0 });
        Integer {
            native: Native { name: String::new(), bits, signed },
            meaning: Meaning::Number,
            width,
            signed,
            base: 0,
            low,
            high: low + (1 << width) - 1,
            varint: false,
            little_endian,
            clamp: false,
        }
    }

    /// Whether a value is only its tag, and a double holds that.
    pub(crate) fn is_numeric(&self) -> bool {
        self.is_fieldless() && self.tag.width <= 53
    }

    pub(crate) fn is_fieldless(&self) -> bool {
        self.fields().next().is_none()
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Variant {
    pub(crate) name: String,
    #[serde(with = "exact")]
    pub(crate) tag: i128,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) fields: Vec<Field>,
}

/// A field's value, or a part of one.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Node {
    pub(crate) shape: Shape,
    /// This and all below serve the exports of code. JSON leaves them out.
    #[serde(skip)]
    pub(crate) bits: Extent,
    /// Some value runs to the end of the input.
    #[serde(skip)]
    pub(crate) is_open: bool,
    #[serde(skip)]
    pub(crate) lsb_role: LsbRole,
    /// Of a leaf, for comments: ASCII, with none of the user's text.
    #[serde(skip)]
    pub(crate) summary: String,
}

impl Node {
    /// Without the reserved bits and the length around it.
    pub(crate) fn core(&self) -> &Self {
        if let Shape::Reserved { inner, .. } | Shape::Sized { inner, .. } = &self.shape {
            inner.core()
        } else {
            self
        }
    }

    pub(crate) fn named<'a>(&self, schema: &'a Schema) -> Option<&'a Type> {
        if let Shape::Named(to) = &self.shape { Some(&schema.types[to.index]) } else { None }
    }

    pub(crate) fn as_integer(&self) -> Option<&Integer> {
        if let Shape::Leaf(Leaf::Integer(number)) = &self.shape { Some(number) } else { None }
    }

    /// Whether it is a `u8` that is sent as it is.
    pub(crate) fn is_byte(&self) -> bool {
        self.as_integer()
            .is_some_and(|number| number.native.bits == 8 && number.width == 8 && number.is_plain())
    }

    /// False for `()`, and for a tuple of nothing else.
    pub(crate) fn has_data(&self) -> bool {
        let Shape::Tuple(fields) = &self.core().shape else { return true };
        fields.iter().any(|field| field.node.has_data())
    }

    pub(crate) fn is_optional(&self) -> bool {
        matches!(self.core().shape, Shape::Option(_) | Shape::When { .. })
    }

    /// The key and the value, if this is the element of a map.
    pub(crate) fn entry(&self) -> Option<&[Field; 2]> {
        if let Shape::Tuple(fields) = &self.shape { fields[..].try_into().ok() } else { None }
    }
}

/// A type that stands earlier in [`Schema::types`].
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Reference {
    #[serde(skip)]
    pub(crate) index: usize,
    /// Set only on the way to and from JSON.
    pub(super) id: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Shape {
    Leaf(Leaf),
    Named(Reference),
    Tuple(Vec<Field>),
    Array {
        element: Box<Node>,
        #[serde(with = "exact")]
        len: u64,
    },
    List {
        element: Box<Node>,
        length: Length,
        #[serde(default, skip_serializing_if = "is_default")]
        contents: Contents,
    },
    /// One bit, and the value if that is set.
    Option(Box<Node>),
    /// The value if the condition holds, and else nothing.
    When {
        condition: Condition,
        inner: Box<Node>,
    },
    /// The value, in exactly so many bytes.
    Sized {
        bytes: Amount,
        inner: Box<Node>,
    },
    /// A value between runs of zero bits. `lenient` reads any bits.
    Reserved {
        #[serde(with = "exact")]
        before: u64,
        inner: Box<Node>,
        #[serde(with = "exact")]
        after: u64,
        #[serde(default, skip_serializing_if = "is_default")]
        lenient: bool,
    },
}

/// What a list's elements are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Contents {
    #[default]
    Items,
    /// All different.
    Set,
    /// Tuples of a key and a value, whose keys are all different.
    Map,
}

impl Contents {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Items => "list",
            Self::Set => "set",
            Self::Map => "map",
        }
    }
}
