//! Refuses a schema that is good JSON, but that no declaration could have given.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::leaf::{Integer, Leaf, Length, Word};
use super::types::{Field, Node, Part, Schema, Shape, Type};

/// Of containers and types together. It bounds the stack of whatever walks a schema.
const MOST_DEPTH: usize = 200;

/// The depth of what was looked at, or what is wrong with it.
type Verified = Result<usize, &'static str>;

pub(super) fn verify(schema: &Schema) -> Result<(), String> {
    if schema.roots.is_empty() {
        return Err("is damaged: it has no roots".into());
    }
    let mut depths = Depths(Vec::new());
    for ty in &schema.types {
        let depth = depths
            .of_type(ty)
            .map_err(|problem| format!("is damaged: the type {:?} has {problem}", ty.id()))?;
        if depth > MOST_DEPTH {
            return Err(format!(
                "is too deep: the type {:?} has more than {MOST_DEPTH} levels",
                ty.id()
            ));
        }
        depths.0.push(depth);
    }
    Ok(())
}

/// Of the types so far.
struct Depths(Vec<usize>);

impl Depths {
    fn of_type(&self, ty: &Type) -> Verified {
        let parts = if let [Part::Magic(_), rest @ ..] = &ty.parts[..] { rest } else { &ty.parts };
        let ([body] | [body, Part::Padding(_)]) = parts else {
            return Err("parts that are missing or out of order");
        };
        ty.extensible.map_or(Ok(0), |extension| word(extension.length))?;
        match body {
            Part::Magic(_) | Part::Padding(_) => Err("parts that are missing or out of order"),
            Part::Fields(fields) => self.fields(fields),
            Part::Flags(body) => {
                word(body.word)?;
                require(
                    body.flags
                        .iter()
                        .all(|flag| flag.bit.saturating_add(flag.width) <= body.word.width),
                    "a flag outside its word",
                )?;
                self.fields(body.fields())
            }
            Part::Enum(body) => {
                let tags: BTreeSet<_> = body.variants.iter().map(|variant| variant.tag).collect();
                require(tags.len() == body.variants.len(), "two variants with one tag")?;
                let mut each = body.bodies().map(|(_, fields)| self.fields(fields));
                each.try_fold(word(body.tag)?, |most, depth| Ok(most.max(depth?)))
            }
        }
    }

    fn fields<'a>(&self, fields: impl IntoIterator<Item = &'a Field>) -> Verified {
        let fields = Vec::from_iter(fields);
        fields.iter().try_fold(0, |most, field| {
            let over = field.checksum.as_ref().and_then(|checksum| checksum.over);
            require(
                over.is_none_or(|over| over.first < over.end && over.end <= fields.len()),
                "a checksum over fields that it lacks",
            )?;
            let fits = field
                .default
                .as_ref()
                .is_none_or(|packed| packed.bits.div_ceil(8) == packed.bytes.len() as u64);
            require(fits, "a default whose bytes and bits disagree")?;
            Ok(most.max(self.node(&field.node)?))
        })
    }

    fn node(&self, node: &Node) -> Verified {
        let inside = match &node.shape {
            Shape::Leaf(value) => leaf(value),
            Shape::Named(to) => Ok(self.0[to.index]),
            Shape::Tuple(fields) => self.fields(fields),
            Shape::List { element, length, .. } => count(length).and(self.node(element)),
            Shape::Array { element: inner, .. }
            | Shape::Option(inner)
            | Shape::When { inner, .. }
            | Shape::Sized { inner, .. }
            | Shape::Reserved { inner, .. } => self.node(inner),
        };
        Ok(inside? + 1)
    }
}

fn require(condition: bool, problem: &'static str) -> Verified {
    if condition { Ok(0) } else { Err(problem) }
}

fn leaf(leaf: &Leaf) -> Verified {
    match leaf {
        Leaf::Integer(number) => integer(number),
        Leaf::Float(_) => Ok(0),
        Leaf::Quantized(number) => {
            require(number.mul > 0.0 && number.div > 0.0, "a step that is not positive")
                .and(integer(&number.index))
        }
        Leaf::Quaternion { width } | Leaf::UnitVector { width } => {
            require((2..=64).contains(width), "a rotation or direction of an impossible width")
        }
        Leaf::Address { octets } => {
            require(matches!(octets, 4 | 16), "an address of an unknown length")
        }
        Leaf::Text(length) => count(length),
        Leaf::Codec { bits, .. } => require(bits.min <= bits.max, "a codec with no length"),
    }
}

fn integer(number: &Integer) -> Verified {
    require(number.width <= 128, "an integer of more than 128 bits")?;
    require(number.low <= number.high, "an empty range")
}

fn count(length: &Length) -> Verified {
    length.count().map_or(Ok(0), word)
}

fn word(word: Word) -> Verified {
    require(word.width <= 64, "a count, tag or word of more than 64 bits")
}
