//! A field's attributes as a constant, and how they travel inward through containers.

use core::marker::PhantomData;

use crate::number::Number;

/// A set of attributes, one bit each.
pub(crate) type Set = u32;

macro_rules! attributes {
    ($($position:literal $constant:ident $name:literal: $purpose:literal,)*) => {
        $(pub(crate) const $constant: Set = 1 << $position;)*

        /// The name of the first attribute in `set`, and what it is for.
        pub(crate) const fn describe(set: Set) -> (&'static str, &'static str) {
            [$(($name, $purpose)),*][set.trailing_zeros() as usize]
        }
    };
}

attributes! {
    0 QUATERNION "quaternion": "a rotation held in `[f32; 4]` or `Quat`",
    1 ANGLE "angle": "`f32` and `f64`",
    2 STEP "step": "`f32` and `f64`",
    3 VARINT "varint": "integers",
    4 RANGE "range": "integers and floats",
    5 BITS "bits": "integers, `bool` and quantized floats",
    6 OFFSET "offset": "numbers with a `range`",
    7 SIGNED "signed": "floats with `angle`, or with `step` and `bits` and no `range`",
    8 CLAMP "clamp": "numbers that a `range` or `bits` limits",
    9 NON_FINITE "non_finite": "floats that are sent as they are, with no `range`",
    10 MAX_LEN "max_len": "lists and text",
    11 UNTIL_END "until_end": "lists and text",
    12 LEN_BITS "len_bits": "lists and text that send a count",
    13 LITTLE_ENDIAN "little_endian": "fixed-width integers, floats, `char` and counts",
}

/// `little_endian` that may find nothing to reverse: the type's, or a list's for its elements.
const INHERITED_LITTLE_ENDIAN: Set = 1 << 14;
/// The type's `ignore_reserved`.
pub(crate) const IGNORE_RESERVED: Set = 1 << 15;
const INHERITED: Set = INHERITED_LITTLE_ENDIAN | IGNORE_RESERVED;
pub(crate) const LIST: Set = MAX_LEN | UNTIL_END | LEN_BITS;

/// What an angle is measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// 360 a turn.
    Degrees,
    /// τ a turn.
    Radians,
    /// 1 a turn.
    Turns,
}

/// The attributes of a field, unchecked. A value counts only if its attribute is in `given`.
#[derive(Clone, Copy, Debug)]
pub struct Spec {
    given: Set,
    /// Given both outside and inside an `each(...)`.
    pub(crate) repeated: Set,
    pub(crate) bits: i128,
    pub(crate) range: Range,
    pub(crate) step: Number,
    pub(crate) unit: Unit,
    pub(crate) quaternion: i128,
    pub(crate) max_len: i128,
    pub(crate) len_bits: i128,
    pub(crate) reserved_before: i128,
    pub(crate) reserved_after: i128,
    /// The bits that a `bitflags!` type names.
    pub(crate) known_flags: i128,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Range {
    pub(crate) start: Number,
    pub(crate) end: Number,
    pub(crate) inclusive: bool,
}

macro_rules! setters {
    ($($method:ident($($field:ident: $type:ty)?) $given:expr;)*) => {$(
        #[doc = concat!("Adds `", stringify!($method), "`.")]
        pub const fn $method(mut self $(, $field: $type)?) -> Self {
            $(self.$field = $field;)?
            self.given |= $given;
            self
        }
    )*};
}

impl Spec {
    /// No attributes.
    pub const NONE: Self = {
        let zero = Number::integer(0);
        Self {
            given: 0,
            repeated: 0,
            bits: 0,
            range: Range { start: zero, end: zero, inclusive: true },
            step: zero,
            unit: Unit::Turns,
            quaternion: 0,
            max_len: 0,
            len_bits: 0,
            reserved_before: 0,
            reserved_after: 0,
            known_flags: 0,
        }
    };

    setters! {
        bits(bits: i128) BITS;
        step(step: Number) STEP;
        angle(unit: Unit) ANGLE;
        quaternion(quaternion: i128) QUATERNION;
        max_len(max_len: i128) MAX_LEN;
        len_bits(len_bits: i128) LEN_BITS;
        reserved_before(reserved_before: i128) 0;
        reserved_after(reserved_after: i128) 0;
        bitflags(known_flags: i128) 0;
        offset() OFFSET;
        signed() SIGNED;
        clamp() CLAMP;
        non_finite() NON_FINITE;
        varint() VARINT;
        until_end() UNTIL_END;
        little_endian() LITTLE_ENDIAN;
        inherit_little_endian() INHERITED_LITTLE_ENDIAN;
        ignore_reserved() IGNORE_RESERVED;
    }

    /// Adds `range = start..=end`.
    pub const fn range(mut self, start: Number, end: Number) -> Self {
        self.range = Range { start, end, inclusive: true };
        self.given |= RANGE;
        self
    }

    /// Adds `range = start..end`.
    pub const fn range_below(self, start: Number, end: Number) -> Self {
        let mut spec = self.range(start, end);
        spec.range.inclusive = false;
        spec
    }

    /// Whether any attribute of `set` was given.
    pub(crate) const fn has(&self, set: Set) -> bool {
        self.given & set != 0
    }

    pub(crate) const fn wants_little_endian(&self) -> bool {
        self.has(LITTLE_ENDIAN | INHERITED_LITTLE_ENDIAN)
    }

    /// The attributes that the user wrote and that are not in `understood`.
    pub(crate) const fn beyond(&self, understood: Set) -> Set {
        self.given & !(understood | INHERITED)
    }

    /// Drops `used`, which a container has acted on.
    const fn after(mut self, used: Set) -> Self {
        if self.has(used & LITTLE_ENDIAN) {
            self.given |= INHERITED_LITTLE_ENDIAN;
        }
        self.given &= !used;
        self
    }

    const fn merge(self, inner: Self) -> Self {
        const fn giver<'a>(attribute: Set, outer: &'a Spec, inner: &'a Spec) -> &'a Spec {
            if inner.has(attribute) { inner } else { outer }
        }
        Self {
            given: self.given | inner.given,
            repeated: self.repeated | (self.beyond(0) & inner.given),
            bits: giver(BITS, &self, &inner).bits,
            range: giver(RANGE, &self, &inner).range,
            step: giver(STEP, &self, &inner).step,
            unit: giver(ANGLE, &self, &inner).unit,
            quaternion: giver(QUATERNION, &self, &inner).quaternion,
            max_len: giver(MAX_LEN, &self, &inner).max_len,
            len_bits: giver(LEN_BITS, &self, &inner).len_bits,
            ..inner
        }
    }
}

/// Carries a [`Spec`] as a type parameter.
pub trait Attrs {
    /// The attributes.
    const SPEC: Spec;
}

/// The `N`th attribute list of a derived type. It is implemented on that type itself, so that
/// attributes can name `Self` and its generic parameters.
pub trait Declares<const N: usize> {
    /// The attributes.
    const SPEC: Spec;
}

/// Every field without attributes shares this, and so shares its compiled code.
#[derive(Debug)]
pub struct Plain;

impl Attrs for Plain {
    const SPEC: Spec = Spec::NONE;
}

/// The `N`th attribute list of `T`.
#[derive(Debug)]
pub struct Of<T, const N: usize>(PhantomData<T>);

impl<T: Declares<N>, const N: usize> Attrs for Of<T, N> {
    const SPEC: Spec = T::SPEC;
}

/// What is left of `A` for the elements of a list.
#[derive(Debug)]
pub struct Element<A>(PhantomData<A>);

impl<A: Attrs> Attrs for Element<A> {
    const SPEC: Spec =
        A::SPEC.after(if A::SPEC.has(UNTIL_END) { LIST } else { LIST | LITTLE_ENDIAN });
}

/// What is left of `A` for the members of a tuple: only the byte order.
#[derive(Debug)]
pub struct Member<A>(PhantomData<A>);

impl<A: Attrs> Attrs for Member<A> {
    const SPEC: Spec = A::SPEC.after(!INHERITED);
}

/// The attributes that reach an `each(...)` from outside, together with those inside it.
#[derive(Debug)]
pub struct Merged<Outer, Inner>(PhantomData<(Outer, Inner)>);

impl<Outer: Attrs, Inner: Attrs> Attrs for Merged<Outer, Inner> {
    const SPEC: Spec = Outer::SPEC.merge(Inner::SPEC);
}
