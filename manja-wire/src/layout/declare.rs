//! The builder methods with which the derive writes a declaration down.

use super::checksum::Checksum;
use super::leaf::Leaf;
use super::tree::{Field, Kind, Layout, Other, PackDefault, Record, Shape, Variant};

impl Field {
    /// A field that follows the one before.
    pub const fn new(name: &'static str, layout: &'static Layout) -> Self {
        Self {
            name,
            ident: name,
            layout,
            governs: false,
            bit: 0,
            positional: false,
            key: false,
            default: None,
            computed: false,
            checksum: None,
        }
    }

    /// A field of a tuple, named by its index.
    pub const fn unnamed(name: &'static str, layout: &'static Layout) -> Self {
        Self { positional: true, ..Self::new(name, layout) }
    }

    /// Adds `default`.
    pub const fn default(self, pack: PackDefault) -> Self {
        Self { default: Some(pack), ..self }
    }

    /// Adds `computed`.
    pub const fn computed(self) -> Self {
        Self { computed: true, ..self }
    }

    /// Adds `checksum`.
    pub const fn checksum(self, checksum: &'static Checksum) -> Self {
        Self { checksum: Some(checksum), ..self }
    }

    /// Adds `rename`.
    pub const fn rename(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Notes that a later field's rule starts here.
    pub const fn governs(self) -> Self {
        Self { governs: true, ..self }
    }

    /// Adds `key`.
    pub const fn key(self) -> Self {
        Self { key: true, ..self }
    }

    /// Places the field in a flag word.
    pub const fn bit(self, bit: i128) -> Self {
        Self { bit, ..self }
    }
}

impl Variant {
    /// For `other`, and in place of a missing tag, which the macro has reported.
    pub const UNTAGGED: i128 = i128::MIN;

    /// A variant with its tag and its place in the record's fields.
    pub const fn new(name: &'static str, tag: i128, first: usize, end: usize) -> Self {
        Self { name, tag, first, end, size: None }
    }

    /// Adds `size`.
    pub const fn size(self, size: i128) -> Self {
        Self { size: Some(size), ..self }
    }
}

macro_rules! setters {
    ($($assertion:ident)*; $($switch:ident)*) => {
        $(
            #[doc = concat!("Adds `", stringify!($assertion), "`.")]
            pub const fn $assertion(mut self, value: i128) -> Self {
                self.$assertion = Some(value);
                self
            }
        )*
        $(
            #[doc = concat!("Sets `", stringify!($switch), "`.")]
            pub const fn $switch(mut self) -> Self {
                self.$switch = true;
                self
            }
        )*
    };
}

impl Record {
    /// A struct.
    pub const fn new(name: &'static str, fields: &'static [Field]) -> Self {
        Self {
            name,
            kind: Kind::Struct,
            fields,
            variants: &[],
            bodies: &[],
            signed: false,
            repeats_tags: false,
            other: None,
            magic: &[],
            tag_bits: 0,
            size: None,
            bits: None,
            max_size: None,
            fingerprint: None,
            stream_id: None,
            extensible: None,
            pad_to: None,
            bit_packed: false,
            lsb_first: false,
            pad_to_byte: false,
            little_endian: false,
            ignore_reserved: false,
            runs_user_code: false,
            skips: false,
            generic: false,
            broken: false,
        }
    }

    setters!(size bits max_size fingerprint stream_id extensible pad_to; bit_packed lsb_first pad_to_byte little_endian ignore_reserved runs_user_code skips generic broken);

    /// Adds `magic`.
    pub const fn magic(self, magic: &'static [u8]) -> Self {
        Self { magic, ..self }
    }

    /// Makes this a flag word.
    pub const fn flags(self) -> Self {
        Self { kind: Kind::Flags, ..self }
    }

    /// Makes this an enum.
    pub const fn variants<const N: usize>(
        self,
        tag_bits: i128,
        variants: &'static [Variant; N],
    ) -> Self {
        Self {
            kind: Kind::Enum,
            tag_bits,
            variants,
            bodies: variants,
            repeats_tags: repeats_tags(variants),
            ..self
        }
    }

    /// Adds the `other` variant, which is the last of the variants if it has fields to send.
    pub const fn other(self, other: &'static Other, has_body: bool) -> Self {
        let variants = self.bodies.split_at(self.bodies.len() - has_body as usize).0;
        Self { other: Some(other), variants, ..self }
    }

    /// Notes a signed `repr`. Tags that need no sign stay unsigned, with their whole range.
    pub const fn signed_repr(mut self) -> Self {
        if let Some(other) = self.other
            && let Shape::Leaf(Leaf::Integer(holder)) = other.holder.layout.shape
        {
            self.signed = holder.signed;
        }
        let mut variants = self.variants;
        while let [variant, later @ ..] = variants {
            (self.signed, variants) = (self.signed || variant.tag < 0, later);
        }
        self
    }
}

impl Other {
    /// The variant's name, and the field that keeps the tag.
    pub const fn new(name: &'static str, holder: Field) -> Self {
        Self { name, holder, size: None }
    }

    /// Adds `size`.
    pub const fn size(self, size: i128) -> Self {
        Self { size: Some(size), ..self }
    }
}

/// By a hash table, since comparing each pair would make build time quadratic.
const fn repeats_tags<const N: usize>(variants: &[Variant; N]) -> bool {
    // Each chain is a bucket's last variant, and then each variant's predecessor.
    let (mut last, mut previous) = ([None; N], [None; N]);
    let mut index = 0;
    while index < N {
        let tag = variants[index].tag;
        let hash = (tag as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let bucket = ((hash as u128 * N as u128) >> 64) as usize;
        let mut chain: Option<usize> = last[bucket];
        while let Some(earlier) = chain {
            if variants[earlier].tag == tag {
                return true;
            }
            chain = previous[earlier];
        }
        (previous[index], last[bucket]) = (last[bucket], Some(index));
        index += 1;
    }
    false
}
