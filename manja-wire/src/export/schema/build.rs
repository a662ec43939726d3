//! Turns layouts into a schema, and refuses what its purpose cannot express.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::num::NonZero;

use super::checksum::Checksum;
use super::instances::name_instances;
use super::leaf::{Extent, Float, Integer, Leaf, Meaning, Native, Precision, Quantized, Word};
use super::siblings::Siblings;
use super::types::{
    Contents, Enum, Extension, Field, Flag, FlagWord, Node, Other, Packed, Padding, Part,
    Reference, Schema, Shape, Stream, Type, Variant,
};
use crate::export::error::Error;
use crate::inspect::description::Described;
use crate::layout::{self, Kind, Layout, Record};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Purpose {
    /// To be written in another language, which has no codecs and needs a plain name for each thing.
    #[default]
    Code,
    Json,
}

pub(crate) fn build(
    layouts: &[&'static Layout],
    streams: &[&'static Layout],
    replicas: &[&'static Layout],
    purpose: Purpose,
) -> Result<Schema, Error> {
    if layouts.is_empty() && streams.is_empty() && replicas.is_empty() {
        return Err(Error("the protocol has no types; add one with `.with::<T>()`".into()));
    }
    let mut builder = Builder { purpose, ..Builder::default() };
    let mut roots: Vec<_> =
        layouts.iter().map(|layout| builder.root(layout)).collect::<Result<_, _>>()?;
    let (streams, replicas) = (builder.streams(streams)?, builder.streams(replicas)?);
    for stream in streams.iter().chain(&replicas) {
        roots.extend((!roots.contains(&stream.of.index)).then_some(stream.of.index));
    }
    name_instances(&mut builder.types, &builder.plain)?;
    let Builder { types, has_ending_elements, .. } = builder;
    Ok(Schema { types, roots, streams, replicas, has_ending_elements })
}

#[derive(Default)]
struct Builder {
    purpose: Purpose,
    types: Vec<Type>,
    has_ending_elements: bool,
    /// The types whose names must stay as they are.
    plain: BTreeSet<usize>,
    /// Spares a second visit, which would cost one for every path to a type.
    visited: BTreeMap<*const Record, usize>,
    /// A constant may have several addresses, so it is the contents that make two types one.
    alike: BTreeMap<(&'static str, u64), Vec<usize>>,
}

impl Builder {
    fn root(&mut self, layout: &Layout) -> Result<usize, Error> {
        if let layout::Shape::Record { get, .. } = layout.shape
            && get().kind != Kind::Tuple
        {
            return self.named(layout, get());
        }
        Err(Error(format!(
            "`{}` has no name of its own to export; wrap it in a derived struct",
            layout.name()
        )))
    }

    fn streams(&mut self, layouts: &[&'static Layout]) -> Result<Vec<Stream>, Error> {
        let mut streams = Vec::new();
        for layout in layouts {
            // Types that differ only in `stream_id` are one type here, but each keeps its stream.
            let stream = Stream {
                of: Reference { index: self.root(layout)?, ..Reference::default() },
                fingerprint: layout.stream_fingerprint(),
            };
            if !streams.contains(&stream) {
                streams.push(stream);
            }
        }
        Ok(streams)
    }

    fn named(&mut self, layout: &Layout, record: &'static Record) -> Result<usize, Error> {
        if let Some(&index) = self.visited.get(&core::ptr::from_ref(record)) {
            return Ok(index);
        }
        let new = Type {
            name: self.name(record.name, record.name)?,
            instance: String::new(),
            fingerprint: layout.fingerprint,
            bits: bits(layout.extent),
            extensible: record.extension().map(|extension| Extension {
                length: Word { width: extension.width, little_endian: extension.reversed },
                max_bits: extension.max_bits,
                whole_bytes: extension.whole_bytes,
            }),
            lsb_first: record.lsb_first,
            parts: self.parts(record)?,
        };
        let alike = self.alike.entry((record.name, layout.fingerprint)).or_default();
        let index = alike.iter().copied().find(|&at| self.types[at] == new).unwrap_or_else(|| {
            alike.push(self.types.len());
            self.types.push(new);
            self.types.len() - 1
        });
        self.visited.insert(record, index);
        self.plain.extend((!record.generic && self.purpose == Purpose::Code).then_some(index));
        Ok(index)
    }

    fn parts(&mut self, record: &Record) -> Result<Vec<Part>, Error> {
        let word = Word { width: record.word_width(), little_endian: record.is_word_reversed() };
        let (owner, lenient) = (record.name, record.ignore_reserved);
        let part = |part| {
            Ok(match part {
                layout::Part::Magic(magic) => Part::Magic(magic.into()),
                layout::Part::Fields(fields) => Part::Fields(self.fields(fields, owner)?),
                layout::Part::FlagWord(fields) => {
                    let flags = fields.iter().zip(self.fields(fields, owner)?);
                    let flags = flags
                        .map(|(at, field)| Flag {
                            bit: at.bit as u32,
                            width: at.layout.extent.max as u32,
                            field,
                        })
                        .collect();
                    Part::Flags(FlagWord { word, flags, reserved: record.reserved_mask(), lenient })
                }
                layout::Part::Variants => Part::Enum(Enum {
                    tag: word,
                    variants: self.variants(record)?,
                    signed: record.signed,
                    other: record.other.map(|other| self.other(record, other)).transpose()?,
                }),
                layout::Part::Padding => {
                    let bytes = record
                        .pad_to
                        .filter(|&bytes| bytes > 1)
                        .and_then(|bytes| NonZero::new(bytes as u32));
                    Part::Padding(Padding { bytes, lenient })
                }
            })
        };
        record.parts().map(part).collect()
    }

    fn variants(&mut self, record: &Record) -> Result<Vec<Variant>, Error> {
        let variant = |variant: &layout::Variant| {
            let name = self.name(variant.name, record.name)?;
            let owner = format!("{}.{name}", record.name);
            let fields = self.fields(record.fields_of(variant), &owner)?;
            Ok(Variant { name, tag: variant.tag, fields })
        };
        record.variants.iter().map(variant).collect()
    }

    fn other(&mut self, record: &Record, other: &layout::Other) -> Result<Other, Error> {
        let name = self.name(other.name, record.name)?;
        let (owner, fields) = (
            format!("{}.{name}", record.name),
            record.other_body().map_or(&[][..], |body| record.fields_of(body)),
        );
        let keeps = self.name(other.holder.name, &owner)?;
        Ok(Other {
            name,
            keeps,
            fields: self.fields_among(Siblings { fields, signed_tag: record.signed }, &owner)?,
        })
    }

    fn fields(
        &mut self,
        fields: &'static [layout::Field],
        owner: &str,
    ) -> Result<Vec<Field>, Error> {
        self.fields_among(Siblings { fields, signed_tag: false }, owner)
    }

    fn fields_among(&mut self, siblings: Siblings, owner: &str) -> Result<Vec<Field>, Error> {
        let field = |field: &layout::Field| {
            let name = self.name(field.name, owner)?;
            let path = format!("{owner}.{name}");
            let (node, default) =
                (self.node(field.layout, siblings, &path)?, default(field, &path)?);
            let (&layout::Field { positional, key, computed, .. }, checksum) =
                (field, field.checksum.map(Checksum::of));
            Ok(Field { name, positional, key, node, default, computed, checksum })
        };
        siblings.fields.iter().map(field).collect()
    }

    /// `path` is what errors call the field.
    fn node(&mut self, layout: &Layout, siblings: Siblings, path: &str) -> Result<Node, Error> {
        let (purpose, mut summary) = (self.purpose, String::new());
        self.has_ending_elements |=
            matches!(layout.shape, layout::Shape::List(list) if list.element.extent.open);
        let mut boxed = |inner| self.node(inner, siblings, path).map(Box::new);
        let shape = match layout.shape {
            layout::Shape::Leaf(value) => {
                summary = Described(&value).to_string();
                Shape::Leaf(leaf(&value, path, purpose)?)
            }
            layout::Shape::List(list) if list.is_text() => {
                Shape::Leaf(Leaf::Text(siblings.length(&list)))
            }
            layout::Shape::List(list) => Shape::List {
                element: boxed(list.element)?,
                length: siblings.length(&list),
                contents: match list.contents {
                    layout::Contents::Items | layout::Contents::Text => Contents::Items,
                    layout::Contents::Set => Contents::Set,
                    layout::Contents::Map => Contents::Map,
                },
            },
            layout::Shape::Array { element, len } => {
                Shape::Array { element: boxed(element)?, len: len as u64 }
            }
            layout::Shape::When(when) => {
                Shape::When { condition: siblings.condition(when.rule), inner: boxed(when.inner)? }
            }
            layout::Shape::Sized(sized) => {
                Shape::Sized { bytes: siblings.amount(sized.rule), inner: boxed(sized.inner)? }
            }
            layout::Shape::Option(inner) => Shape::Option(boxed(inner)?),
            layout::Shape::Reserved(zeros) if zeros.before == 0 && zeros.after == 0 => {
                return self.node(zeros.inner, siblings, path);
            }
            layout::Shape::Reserved(zeros) => Shape::Reserved {
                before: zeros.before,
                inner: boxed(zeros.inner)?,
                after: zeros.after,
                lenient: zeros.lenient,
            },
            layout::Shape::Record { get, .. } if get().kind == Kind::Tuple => {
                Shape::Tuple(self.fields(get().fields, path)?)
            }
            layout::Shape::Record { get, .. } => Shape::Named(Reference {
                index: self.named(layout, get())?,
                ..Reference::default()
            }),
            layout::Shape::Flawed(_) => unreachable!("a flaw fails the build"),
        };
        let (is_open, lsb_role) = (layout.extent.open, layout.lsb_first.role);
        Ok(Node { shape, bits: bits(layout.extent), is_open, lsb_role, summary })
    }

    fn name(&self, name: &str, owner: &str) -> Result<String, Error> {
        if self.purpose == Purpose::Code && !name.is_ascii() {
            return Err(Error(format!(
                "`{name}` in `{owner}` is beyond ASCII; give it another name, or a `rename`"
            )));
        }
        Ok(name.into())
    }
}

fn default(field: &layout::Field, path: &str) -> Result<Option<Packed>, Error> {
    let Some(pack) = field.default else { return Ok(None) };
    let misfit =
        || Error(format!("the `default` of `{path}` is a value that the field cannot hold"));
    let mut bytes = vec![0; layout::bytes(pack(&mut []).ok_or_else(misfit)?)];
    Ok(Some(Packed { bits: pack(&mut bytes).ok_or_else(misfit)?, bytes }))
}

fn bits(extent: layout::Extent) -> Extent {
    Extent { min: extent.min, max: extent.max }
}

fn leaf(leaf: &layout::Leaf, path: &str, purpose: Purpose) -> Result<Leaf, Error> {
    Ok(match leaf {
        layout::Leaf::Integer(number) => Leaf::Integer(integer(number)),
        layout::Leaf::Float(number) => Leaf::Float(float(number)),
        layout::Leaf::Quantized(number) => Leaf::Quantized(quantized(number)),
        layout::Leaf::Quaternion(rotation) => Leaf::Quaternion { width: rotation.width },
        layout::Leaf::UnitVector(vector) => Leaf::UnitVector { width: vector.width },
        layout::Leaf::Address { octets } => Leaf::Address { octets: *octets },
        layout::Leaf::Codec { name, extent } if purpose == Purpose::Json => {
            Leaf::Codec { name: (*name).into(), bits: bits(*extent) }
        }
        layout::Leaf::Codec { name, .. } => {
            return Err(Error(format!(
                "`{path}` is a `with` field, and its codec {name:?} exists only in Rust; \
                 describe it with attributes, or leave its type out"
            )));
        }
    })
}

fn integer(number: &layout::Integer) -> Integer {
    let native = number.native;
    let bits = if matches!(number.meaning, layout::Meaning::Bool) { 8 } else { native.bits };
    Integer {
        native: Native { name: native.name.into(), bits, signed: native.signed },
        meaning: match number.meaning {
            layout::Meaning::Number => Meaning::Number,
            layout::Meaning::NonZero => Meaning::NonZero,
            layout::Meaning::Bool => Meaning::Bool,
            layout::Meaning::Char => Meaning::Char,
            layout::Meaning::Flags { known, lenient } => Meaning::Flags { known, lenient },
        },
        width: number.width,
        signed: number.signed,
        base: number.base,
        low: number.low,
        high: number.high,
        varint: number.varint,
        little_endian: number.reversed,
        clamp: number.clamp,
    }
}

fn precision(precision: layout::Precision) -> Precision {
    match precision {
        layout::Precision::Half => Precision::F16,
        layout::Precision::Brain => Precision::Bf16,
        layout::Precision::Single => Precision::F32,
        layout::Precision::Double => Precision::F64,
    }
}

fn float(number: &layout::Float) -> Float {
    Float {
        precision: precision(number.precision),
        low: number.range.map(|(low, _)| low).filter(|low| low.is_finite()),
        high: number.range.map(|(_, high)| high).filter(|high| high.is_finite()),
        non_finite: number.non_finite,
        little_endian: number.reversed,
        clamp: number.clamp,
    }
}

fn quantized(number: &layout::Quantized) -> Quantized {
    Quantized {
        precision: precision(number.precision),
        mul: number.grid.mul,
        div: number.grid.div,
        index: integer(&number.index),
        wraps: number.unit.is_some(),
        open_end: number.open_end,
    }
}
