//! Every attribute: where it may stand and what it takes.

/// Where a `#[wire(...)]` list stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Type,
    Variant,
    Field,
    Each,
    /// Inside `x(...)` or its like.
    Axis,
}

/// What follows an attribute's name.
#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    Nothing,
    Integer,
    Float,
    Range,
    Unit,
    Bytes,
    Name,
    Path,
    Type,
    List,
    /// Any expression, or nothing.
    AnyValue,
    /// Any expression.
    Constant,
    /// A field, or a range of fields.
    Fields,
    /// An earlier field, or a comparison of one with a constant.
    Condition,
    /// An earlier field, perhaps times a constant and plus or minus another.
    Amount,
}

pub const AXES: [&str; 4] = ["x", "y", "z", "w"];

pub struct Definition {
    pub name: &'static str,
    pub places: &'static [Place],
    pub takes: Takes,
    /// The attribute as a user might write it.
    pub example: &'static str,
    /// Whether it is simply handed to the runtime's builder method of the same name.
    pub forwarded: bool,
}

const TYPE: &[Place] = &[Place::Type];
const VARIANT: &[Place] = &[Place::Variant];
const FIELD: &[Place] = &[Place::Field];
const VALUE: &[Place] = &[Place::Field, Place::Each];
const NUMBER: &[Place] = &[Place::Field, Place::Each, Place::Axis];
const TYPE_OR_NUMBER: &[Place] = &[Place::Type, Place::Field, Place::Each, Place::Axis];

const fn forward(
    name: &'static str,
    places: &'static [Place],
    takes: Takes,
    example: &'static str,
) -> Definition {
    Definition { name, places, takes, example, forwarded: true }
}

const fn special(
    name: &'static str,
    places: &'static [Place],
    takes: Takes,
    example: &'static str,
) -> Definition {
    Definition { name, places, takes, example, forwarded: false }
}

#[rustfmt::skip]
pub const TABLE: &[Definition] = &[
    forward("size", &[Place::Type, Place::Variant], Takes::Integer, "size = 8"),
    forward("bits", TYPE_OR_NUMBER, Takes::Integer, "bits = 4"),
    forward("little_endian", TYPE_OR_NUMBER, Takes::Nothing, "little_endian"),
    special("rename", &[Place::Variant, Place::Field], Takes::Name, "rename = \"name\""),

    forward("max_size", TYPE, Takes::Integer, "max_size = 1200"),
    forward("bit_packed", TYPE, Takes::Nothing, "bit_packed"),
    forward("pad_to_byte", TYPE, Takes::Nothing, "pad_to_byte"),
    forward("pad_to", TYPE, Takes::Integer, "pad_to = 4"),
    forward("lsb_first", TYPE, Takes::Nothing, "lsb_first"),
    forward("magic", TYPE, Takes::Bytes, "magic = b\"MA\""),
    forward("flags", TYPE, Takes::Nothing, "flags"),
    forward("ignore_reserved", TYPE, Takes::Nothing, "ignore_reserved"),
    forward("fingerprint", TYPE, Takes::Integer, "fingerprint = 0x0123_4567_89AB_CDEF"),
    forward("stream_id", TYPE, Takes::Integer, "stream_id = 1"),
    forward("extensible", TYPE, Takes::Integer, "extensible = 64"),
    special("tag_bits", TYPE, Takes::Integer, "tag_bits = 8"),
    special("validate", TYPE, Takes::Path, "validate = Self::check"),
    special("allow_repr_c", TYPE, Takes::Nothing, "allow_repr_c"),
    special("crate", TYPE, Takes::Path, "crate = my_engine::wire"),

    special("tag", VARIANT, Takes::Integer, "tag = 1"),
    special("other", VARIANT, Takes::Nothing, "other"),

    special("bit", FIELD, Takes::Integer, "bit = 0"),
    special("key", FIELD, Takes::Nothing, "key"),
    special("default", FIELD, Takes::AnyValue, "default = 100"),
    special("skip", &[Place::Field, Place::Variant], Takes::Nothing, "skip"),
    forward("range", NUMBER, Takes::Range, "range = 0..=15"),
    forward("offset", NUMBER, Takes::Nothing, "offset"),
    forward("step", NUMBER, Takes::Float, "step = 0.1"),
    forward("angle", NUMBER, Takes::Unit, "angle = degrees"),
    forward("signed", NUMBER, Takes::Nothing, "signed"),
    forward("clamp", NUMBER, Takes::Nothing, "clamp"),
    forward("non_finite", NUMBER, Takes::Nothing, "non_finite"),
    forward("quaternion", VALUE, Takes::Integer, "quaternion = 10"),
    forward("unit_vector", VALUE, Takes::Integer, "unit_vector = 8"),
    forward("varint", NUMBER, Takes::Nothing, "varint"),
    forward("reserved_before", VALUE, Takes::Integer, "reserved_before = 7"),
    forward("reserved_after", VALUE, Takes::Integer, "reserved_after = 7"),
    forward("max_len", VALUE, Takes::Integer, "max_len = 16"),
    forward("len_bits", VALUE, Takes::Integer, "len_bits = 5"),
    forward("until_end", VALUE, Takes::Nothing, "until_end"),
    forward("zero_terminated", VALUE, Takes::Nothing, "zero_terminated"),
    forward("padded", VALUE, Takes::Nothing, "padded"),
    special("when", FIELD, Takes::Condition, "when = kind == 3"),
    special("count", FIELD, Takes::Amount, "count = len"),
    special("byte_len", FIELD, Takes::Amount, "byte_len = words * 4 - 20"),
    special("computed", FIELD, Takes::Nothing, "computed"),
    special("checksum", FIELD, Takes::Constant, "checksum = CRC_32_ISO_HDLC"),
    special("over", FIELD, Takes::Fields, "over = first..=last"),
    special("salt", FIELD, Takes::Bytes, "salt = b\"manja 1\""),
    special("bitflags", VALUE, Takes::Nothing, "bitflags"),
    special("each", VALUE, Takes::List, "each(max_len = 32)"),
    special("each_key", VALUE, Takes::List, "each_key(bits = 4)"),
    forward("x", VALUE, Takes::List, "x(range = 0.0..=50.0)"),
    forward("y", VALUE, Takes::List, "y(range = 0.0..=50.0)"),
    forward("z", VALUE, Takes::List, "z(range = 0.0..=50.0)"),
    forward("w", VALUE, Takes::List, "w(range = 0.0..=50.0)"),
    special("via", VALUE, Takes::Type, "via = u8"),
    special("with", VALUE, Takes::Type, "with = MyCodec"),
];

/// Advice for the names that other libraries use, where spelling alone would point elsewhere.
#[rustfmt::skip]
const HABITS: &[(&[&str], &str)] = &[
    (&["id", "id_pat"], "a variant's number is `tag = N`"),
    (&["id_type"], "a tag's width is `tag_bits = N`"),
    (&["min", "max"], "limits are written `range = 0..=15`"),
    (&["len", "length"], "a list sends its own count, and needs only `max_len = N`; one that an earlier field holds is `count = field`"),
    (&["bytes_read"], "a length in bytes that an earlier field holds is `byte_len = field`"),
    (&["endian", "big_endian", "be", "le"], "big-endian is the default and takes no attribute; the other order is `little_endian`"),
    (&["cond", "if", "skip_serializing_if"], "make the field an `Option`, which sends one bit and then the value, or with `when = flag` no bit"),
    (&["flatten", "transparent"], "nested types are already sent flat; remove it"),
    (&["pad", "padding", "reserved", "pad_bits_after", "pad_bytes_after"], "zero bits are `reserved_after = N`"),
    (&["pad_bits_before", "pad_bytes_before"], "zero bits are `reserved_before = N`"),
    (&["update", "calc"], "a length that packing works out is `computed`, and a sum is `checksum = ALGORITHM`"),
    (&["crc"], "a sum that packing writes and unpacking checks is `checksum = CRC_32_ISO_HDLC`"),
    (&["bit_order", "lsb", "lsb0"], "a struct whose fields fill each byte from its lowest bit is `lsb_first`"),
    (&["align", "align_after", "pad_size_to"], "a type that ends with zeros up to a multiple of N bytes is `pad_to = N`"),
    (&["packed"], "a type that is not whole bytes is `bit_packed`"),
    (&["precision", "scale"], "a float's resolution is `step = 0.1`"),
    (&["bytes", "width"], "a field's width is `bits = N`, and a type's is asserted with `size = N`"),
];

pub fn habit(name: &str) -> Option<&'static str> {
    HABITS.iter().find(|(names, _)| names.contains(&name)).map(|(_, advice)| *advice)
}

/// The attribute that an unknown `name` was most likely meant to be.
pub fn nearest(name: &str, place: Place) -> &'static Definition {
    let name = name.to_lowercase();
    TABLE
        .iter()
        // One letter is near any short word.
        .filter(|definition| !AXES.contains(&definition.name) || definition.name == name)
        .min_by_key(|definition| {
            (distance(&name, definition.name), !definition.places.contains(&place))
        })
        .expect("the table is not empty")
}

/// Edit distance, with a swap of neighbours counted as one edit.
pub fn distance(from: &str, to: &str) -> usize {
    let (from, to) = (from.as_bytes(), to.as_bytes());
    let mut rows: Vec<Vec<usize>> = vec![(0..=to.len()).collect()];
    for i in 1..=from.len() {
        let mut definition = vec![i];
        for j in 1..=to.len() {
            let replace = rows[i - 1][j - 1] + usize::from(from[i - 1] != to[j - 1]);
            let swapped = i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
            let swap = if swapped { rows[i - 2][j - 2] + 1 } else { usize::MAX };
            definition.push(replace.min(swap).min(rows[i - 1][j] + 1).min(definition[j - 1] + 1));
        }
        rows.push(definition);
    }
    rows[from.len()][to.len()]
}

#[cfg(test)]
mod tests {
    use super::{Place, nearest};

    #[test]
    fn misspellings_find_their_attribute() {
        for (written, meant) in [
            ("bist", "bits"),
            ("rnage", "range"),
            ("maxLen", "max_len"),
            ("stpe", "step"),
            ("bitpacked", "bit_packed"),
        ] {
            assert_eq!(nearest(written, Place::Field).name, meant);
        }
    }
}
