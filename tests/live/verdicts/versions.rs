//! Families of declarations, each of which could be a later version of any other in its family.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU8;

use fastrand::Rng;
use manja_wire::WireFormat;
use manja_wire::checksum::CRC_8_SMBUS;
use serde::{Serialize, Serializer};

use super::{Version, surrounded, values, versions};

macro_rules! family {
    ($family:ident: $(#[wire $attributes:tt] $kind:ident $name:ident $body:tt)*) => {
        $(
            #[derive(WireFormat, Serialize, Clone)]
            #[wire $attributes]
            $kind $name $body
        )*

        family!($family = $($name),*);
    };
    ($family:ident = $($ty:ty),*) => {
        pub fn $family() -> Vec<Vec<Version>> {
            vec![$(versions::<$ty>()),*]
        }
    };
}

/// Types that the versions of a family hold.
macro_rules! parts {
    ($(#[wire $attributes:tt] $kind:ident $name:ident $body:tt $(;)?)*) => {$(
        parts!(@one #[derive(WireFormat, Serialize, Clone, PartialEq, Eq, PartialOrd, Ord)] #[wire $attributes] $kind $name $body);
    )*};
    (@one $(#[$attribute:meta])* struct $name:ident ($($fields:tt)*)) => { $(#[$attribute])* pub struct $name($($fields)*); };
    (@one $(#[$attribute:meta])* $kind:ident $name:ident $body:tt) => { $(#[$attribute])* pub $kind $name $body };
}

family! {
    integers:
    #[wire(bit_packed)] struct Int0 { a: u8 }
    #[wire(bit_packed)] struct Int1 { a: i8 }
    #[wire(bit_packed)] struct Int2 { #[wire(bits = 8)] a: u16 }
    #[wire(bit_packed)] struct Int3 { a: u16 }
    #[wire(bit_packed)] struct Int4 { #[wire(little_endian)] a: u16 }
    #[wire(bit_packed)] struct Int5 { #[wire(range = 0..=100)] a: u8 }
    #[wire(bit_packed)] struct Int6 { #[wire(range = 0..=200)] a: u8 }
    #[wire(bit_packed)] struct Int7 { #[wire(range = 0..=100, bits = 8)] a: u8 }
    #[wire(bit_packed)] struct Int8 { #[wire(range = -100..=100)] a: i8 }
    #[wire(bit_packed)] struct Int9 { #[wire(range = 50..=150, offset)] a: u8 }
    #[wire(bit_packed)] struct Int10 { #[wire(varint)] a: u8 }
    #[wire(bit_packed)] struct Int11 { #[wire(varint)] a: u16 }
    #[wire(bit_packed)] struct Int12 { #[wire(varint)] a: i8 }
    #[wire(bit_packed)] struct Int13 { #[wire(varint, range = 0..=100)] a: u8 }
    #[wire(bit_packed)] struct Int14 { #[wire(range = 1..=255)] a: u8 }
    #[wire(bit_packed)] struct Int15 { a: NonZeroU8 }
}

family! {
    floats:
    #[wire(bit_packed)] struct Float0 { #[wire(step = 0.5, bits = 8)] a: f32 }
    #[wire(bit_packed)] struct Float1 { #[wire(step = 0.5, bits = 8)] a: f64 }
    #[wire(bit_packed)] struct Float2 { #[wire(step = 0.25, bits = 8)] a: f32 }
    #[wire(bit_packed)] struct Float3 { #[wire(step = 0.5, bits = 8, signed)] a: f32 }
    #[wire(bit_packed)] struct Float4 { #[wire(step = 0.5, range = 0..=100)] a: f32 }
    #[wire(bit_packed)] struct Float5 { #[wire(step = 0.5, range = 0..=200)] a: f32 }
    #[wire(bit_packed)] struct Float6 { #[wire(angle = degrees, bits = 8)] a: f32 }
    #[wire(bit_packed)] struct Float7 { #[wire(angle = turns, bits = 8)] a: f32 }
    #[wire(bit_packed)] struct Float8 { a: f32 }
    #[wire(bit_packed)] struct Float9 { #[wire(range = 0..=1)] a: f32 }
    #[wire(bit_packed)] struct Open { #[wire(step = 0.5, range = 0..128)] a: f32 }
    #[wire(bit_packed)] struct Float10 { #[wire(little_endian)] a: f32 }
}

family! {
    containers:
    #[wire(bit_packed)] struct Holder0 { #[wire(max_len = 2)] a: Vec<u8> }
    #[wire(bit_packed)] struct Holder1 { #[wire(max_len = 3)] a: Vec<u8> }
    #[wire(bit_packed)] struct Holder2 { #[wire(max_len = 3, len_bits = 2)] a: Vec<u8> }
    #[wire(bit_packed)] struct Holder3 { #[wire(max_len = 2)] a: Vec<i8> }
    #[wire(bit_packed)] struct Holder4 { #[wire(max_len = 2)] a: String }
    #[wire(bit_packed)] struct Holder5 { a: [u8; 2] }
    #[wire(bit_packed)] struct Holder6 { a: (u8, u8) }
    #[wire(bit_packed)] struct Holder7 { a: [u8; 3] }
    #[wire(bit_packed)] struct Holder8 { a: Option<u8> }
    #[wire(bit_packed)] struct Holder9 { a: Box<Option<u8>> }
    #[wire(bit_packed)] struct Sorted { #[wire(max_len = 1)] a: BTreeSet<u8> }
    #[wire(bit_packed)] struct Axes { #[wire(x(bits = 8))] a: [u8; 2] }
    #[wire(bit_packed)] struct Holder10 { a: Option<i8> }
}

family! {
    fields:
    #[wire(bit_packed)] struct Row0 { a: u8, b: u8 }
    #[wire(bit_packed)] struct Row1 { b: u8, a: u8 }
    #[wire(bit_packed)] struct Row2 { a: u8 }
    #[wire(bit_packed)] struct Row3 { a: u8, c: u8 }
    #[wire(bit_packed)] struct Row4 { a: u8, c: u8, b: u8 }
    #[wire(bit_packed)] struct Row5 { a: u8, b: u8, d: bool }
    #[wire(pad_to_byte)] struct Row6 { a: u8, b: u8, d: bool }
    #[wire(pad_to_byte)] struct Row7 { a: u8, b: u8 }
    #[wire(magic = b"A")] struct Row8 { a: u8 }
    #[wire(magic = b"B")] struct Row9 { a: u8 }
    #[wire(magic = b"AB")] struct Row10 { a: u8 }
}

family! {
    reserved_bits:
    #[wire(bit_packed)] struct Spare0 { #[wire(reserved_after = 7)] a: bool }
    #[wire(bit_packed)] struct Spare1 { a: bool, #[wire(bits = 3, reserved_after = 4)] b: u8 }
    #[wire(bit_packed)] struct Spare2 { a: bool, #[wire(range = 1..=4, reserved_after = 4)] b: u8 }
    #[wire(bit_packed)] struct Spare3 { a: bool, #[wire(bits = 3, reserved_before = 4)] c: u8 }
    #[wire(bit_packed)] struct Spare4 { #[wire(reserved_before = 7)] a: bool }
    #[wire(ignore_reserved)] struct Spare5 { #[wire(reserved_after = 7)] a: bool }
    #[wire(ignore_reserved)] struct Spare6 { a: bool, #[wire(bits = 3, reserved_after = 4)] b: u8 }
    #[wire(ignore_reserved)] struct Spare7 { a: bool, #[wire(range = 1..=4, reserved_after = 4)] b: u8 }
    #[wire(ignore_reserved)] struct Spare8 { a: bool, #[wire(bits = 3, reserved_before = 4)] c: u8 }
    #[wire(ignore_reserved)] struct Spare9 { #[wire(reserved_before = 7)] a: bool }
}

family! {
    flags:
    #[wire(flags, size = 1)] struct Word0 { #[wire(bit = 0)] a: bool }
    #[wire(flags, size = 1)] struct Word1 { #[wire(bit = 0)] a: bool, #[wire(bit = 1, bits = 2)] b: u8 }
    #[wire(flags, size = 1)] struct Word2 { #[wire(bit = 0)] a: bool, #[wire(bit = 1, bits = 3)] b: u8 }
    #[wire(flags, size = 1)] struct Word3 { #[wire(bit = 4)] a: bool }
    #[wire(flags, size = 1)] struct Word4 { #[wire(bit = 0)] a: bool, #[wire(bit = 1, range = 1..=3)] b: u8 }
    #[wire(flags, size = 1, ignore_reserved)] struct Word5 { #[wire(bit = 0)] a: bool }
    #[wire(flags, size = 1, ignore_reserved)] struct Word6 { #[wire(bit = 0)] a: bool, #[wire(bit = 1, bits = 2)] b: u8 }
    #[wire(flags, size = 1, ignore_reserved)] struct Word7 { #[wire(bit = 0)] a: bool, #[wire(bit = 1, bits = 3)] b: u8 }
    #[wire(flags, size = 1, ignore_reserved)] struct Word8 { #[wire(bit = 4)] a: bool }
    #[wire(flags, size = 1, ignore_reserved)] struct Word9 { #[wire(bit = 0)] a: bool, #[wire(bit = 1, range = 1..=3)] b: u8 }
    #[wire(flags, size = 2)] struct Word10 { #[wire(bit = 0)] a: bool }
}

family! {
    extensible_structs:
    #[wire(extensible = 3)] struct Grown0 { a: u8 }
    #[wire(extensible = 3)] struct Grown1 { a: u8, #[wire(default = 5)] b: u8 }
    #[wire(extensible = 3)] struct Grown2 { a: u8, #[wire(default = 6)] b: u8, #[wire(default)] c: u8 }
    #[wire(extensible = 3)] struct Grown3 { a: u8, b: u8 }
    #[wire(extensible = 3)] struct Grown4 { a: u8, #[wire(default)] c: u8 }
    #[wire(extensible = 3)] struct Grown5 { a: u8, #[wire(default)] b: u16 }
    #[wire(extensible = 1)] struct Grown6 { a: u8 }
    #[wire(extensible = 32)] struct Grown7 { a: u8 }
    #[wire(extensible = 3, bit_packed)] struct Grown8 { a: u8 }
    #[wire(extensible = 3, bit_packed)] struct Grown9 { a: u8, #[wire(default)] d: bool }
    #[wire(extensible = 3)] struct Grown10 { #[wire(reserved_after = 8)] a: u8 }
    #[wire(bit_packed)] struct Grown11 { a: u8 }
}

family! {
    enums:
    #[wire(tag_bits = 2)] enum Choice0 { #[wire(tag = 0)] A, #[wire(tag = 1)] B }
    #[wire(tag_bits = 2)] enum Choice1 { #[wire(tag = 1)] A, #[wire(tag = 0)] B }
    #[wire(tag_bits = 2)] enum Choice2 { #[wire(tag = 0)] A, #[wire(tag = 3)] B }
    #[wire(tag_bits = 2)] enum Choice3 { #[wire(tag = 0)] A, #[wire(tag = 1)] B, #[wire(tag = 2)] C }
    #[wire(tag_bits = 3)] enum Choice4 { #[wire(tag = 0)] A, #[wire(tag = 1)] B }
    #[wire(tag_bits = 2)] enum Choice5 { #[wire(tag = 0)] A, #[wire(other)] Unknown(u8) }
    #[wire(tag_bits = 2)] enum Choice6 { #[wire(tag = 0)] A, #[wire(tag = 1)] B, #[wire(other)] Unknown(u8) }
    #[wire(tag_bits = 2)] enum Choice7 { #[wire(tag = 0)] A, #[wire(tag = 1)] B { b: u8 } }
    #[wire(tag_bits = 2, extensible = 2)] enum Choice8 { #[wire(tag = 0)] A {}, #[wire(other)] Unknown(u8) }
    #[wire(tag_bits = 2, extensible = 2)] enum Choice9 { #[wire(tag = 0)] A {} }
    #[wire(tag_bits = 2, extensible = 2)] enum Choice10 { #[wire(tag = 0)] A { #[wire(default)] a: u8 }, #[wire(tag = 1)] B { b: u8 }, #[wire(other)] Unknown(u8) }
    #[wire(tag_bits = 2, extensible = 3)] enum Choice11 { #[wire(tag = 0)] A {}, #[wire(tag = 1)] B { b: u8, #[wire(default)] c: u16 } }
}

family! {
    governed:
    #[wire(bit_packed)] struct Ruled0 { #[wire(bits = 2)] n: u8, #[wire(when = n == 1)] a: Option<u8> }
    #[wire(bit_packed)] struct Ruled1 { #[wire(bits = 2)] n: u8, #[wire(when = n != 0)] a: Option<u8> }
    #[wire(bit_packed)] struct Ruled2 { #[wire(bits = 2)] n: u8, #[wire(when = n == 1, each(bits = 8))] a: Option<u16> }
    #[wire(bit_packed)] struct Ruled3 { #[wire(bits = 2)] n: u8, #[wire(count = n, max_len = 3)] a: Vec<u8> }
    #[wire(bit_packed)] struct Ruled4 { #[wire(bits = 2)] n: u8, #[wire(count = n, max_len = 2)] a: Vec<u8> }
    #[wire(bit_packed)] struct Ruled5 { #[wire(bits = 2)] n: u8, #[wire(count = n + 1, max_len = 3)] a: Vec<u8> }
    #[wire(bit_packed)] struct Ruled6 { #[wire(bits = 2)] n: u8, #[wire(byte_len = n * 2, max_len = 3)] a: Vec<u8> }
    #[wire(bit_packed)] struct Ruled7 { #[wire(bits = 2)] n: u8, #[wire(zero_terminated, max_len = 2)] a: Vec<u8> }
    #[wire(bit_packed)] struct Ruled8 { #[wire(bits = 2)] n: u8, #[wire(padded, max_len = 2)] a: Vec<u8> }
    #[wire(bit_packed)] struct Ruled9 { #[wire(bits = 2)] n: u8, #[wire(padded, max_len = 3)] a: Vec<u8> }
}

family! {
    filled_in:
    #[wire(bit_packed)] struct Filled0 { #[wire(bits = 3)] a: u8, #[wire(bits = 5)] b: u8 }
    #[wire(lsb_first)] struct Filled1 { #[wire(bits = 3)] a: u8, #[wire(bits = 5)] b: u8 }
    #[wire(pad_to = 1)] struct Filled2 { #[wire(bits = 3)] a: u8, #[wire(bits = 5)] b: u8 }
    #[wire(lsb_first, ignore_reserved)] struct Filled3 { #[wire(bits = 3, reserved_after = 5)] a: u8 }
    #[wire(pad_to = 2)] struct Filled4 { #[wire(bits = 3)] a: u8, #[wire(bits = 5)] b: u8 }
    #[wire(pad_to = 3)] struct Filled5 { #[wire(bits = 3)] a: u8, #[wire(bits = 5)] b: u8 }
    #[wire(pad_to = 2, ignore_reserved)] struct Filled6 { #[wire(bits = 3)] a: u8, #[wire(bits = 5)] b: u8, c: u8 }
    #[wire(pad_to = 2)] struct Filled7 { #[wire(bits = 3)] a: u8 }
    #[wire(bit_packed)] struct Filled8 { #[wire(bits = 3)] a: u8, #[wire(bits = 5)] b: u8, #[wire(checksum = CRC_8_SMBUS)] c: u8 }
    #[wire(bit_packed)] struct Filled9 { #[wire(bits = 3)] a: u8, #[wire(bits = 5)] b: u8, #[wire(checksum = CRC_8_SMBUS, salt = b"x")] c: u8 }
    #[wire(lsb_first)] struct Filled10 { #[wire(bits = 3)] a: u8, #[wire(bits = 5)] b: u8, #[wire(checksum = CRC_8_SMBUS)] c: u8 }
    #[wire(bit_packed)] struct Filled11 { #[wire(bits = 3)] a: u8, #[wire(bits = 5)] b: u8, c: u8 }
}

family! {
    unknown_bodies:
    #[wire(tag_bits = 2)] enum Tlv0 { #[wire(tag = 0)] A, #[wire(other)] Unknown(u8, #[wire(bits = 2)] u8, #[wire(count = 1, max_len = 3)] Vec<u8>) }
    #[wire(tag_bits = 2)] enum Tlv1 { #[wire(tag = 0)] A, #[wire(tag = 1)] B(#[wire(bits = 2)] u8, #[wire(count = 0, max_len = 3)] Vec<u8>), #[wire(other)] Unknown(u8, #[wire(bits = 2)] u8, #[wire(count = 1, max_len = 3)] Vec<u8>) }
    #[wire(tag_bits = 2)] enum Tlv2 { #[wire(tag = 0)] A, #[wire(tag = 1)] B(u8), #[wire(other)] Unknown(u8, #[wire(bits = 2)] u8, #[wire(count = 1, max_len = 3)] Vec<u8>) }
    #[wire(tag_bits = 2)] enum Tlv3 { #[wire(tag = 0)] A, #[wire(tag = 1)] B(#[wire(bits = 2)] u8, #[wire(byte_len = 0)] u16), #[wire(other)] Unknown(u8, #[wire(bits = 2)] u8, #[wire(count = 1, max_len = 3)] Vec<u8>) }
}

#[derive(WireFormat, Serialize, Clone)]
#[wire(bit_packed)]
pub struct Set<K: Ord>(#[wire(max_len = 3, len_bits = 2)] BTreeSet<K>);

#[derive(WireFormat, Clone)]
#[wire(bit_packed)]
struct Map<K: Ord, V>(#[wire(max_len = 3, len_bits = 2)] BTreeMap<K, V>);

/// As a list of pairs, since the keys of JSON are only strings.
impl<K: Ord + Serialize, V: Serialize> Serialize for Map<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.0)
    }
}

// They have few values, so that random keys often differ only in what the other version drops.
parts! {
    #[wire(bit_packed, extensible = 1)] struct Item { a: bool }
    #[wire(bit_packed, extensible = 1)] struct KeyedItem { #[wire(key)] a: bool }
    #[wire(bit_packed, extensible = 1)] struct GrownItem { a: bool, #[wire(default)] b: bool }
    #[wire(bit_packed, ignore_reserved)] struct Spare { #[wire(reserved_after = 1)] a: bool }
    #[wire(bit_packed, ignore_reserved)] struct Filled { a: bool, b: bool }
    #[wire(flags, bits = 2, ignore_reserved)] struct OneFlag { #[wire(bit = 0)] a: bool }
    #[wire(flags, bits = 2, ignore_reserved)] struct TwoFlags { #[wire(bit = 0)] a: bool, #[wire(bit = 1)] b: bool }
    #[wire(tag_bits = 1, bit_packed, extensible = 1)] enum Kind { #[wire(tag = 0)] A {}, #[wire(other)] Unknown(u8) }
    #[wire(tag_bits = 1, bit_packed, extensible = 1)] enum RenamedKind { #[wire(tag = 0)] #[serde(rename = "A")] First {}, #[wire(other)] Unknown(u8) }
    #[wire(tag_bits = 1, bit_packed, extensible = 1)] enum BareKind { #[wire(tag = 0)] A {}, #[wire(tag = 1)] B {}, #[wire(other)] Unknown(u8) }
    #[wire(tag_bits = 1, bit_packed, extensible = 1)] enum FullKind { #[wire(tag = 0)] A {}, #[wire(tag = 1)] B { #[wire(default)] b: bool }, #[wire(other)] Unknown(u8) }
}

/// Every set of one or two keys. Random bytes would seldom be a set of two extensible ones.
pub fn sets_of<K: WireFormat + Ord + Clone>() -> Vec<Set<K>> {
    let keys = values::<K>(&mut Rng::with_seed(12));
    let pairs = keys.iter().flat_map(|one| keys.iter().map(|other| [one.clone(), other.clone()]));
    pairs.map(|pair| Set(pair.into())).collect()
}

fn sets<K: WireFormat + Serialize + Ord + Clone>() -> Vec<Version> {
    surrounded(&sets_of::<K>(), Rng::with_seed(12))
}

pub fn set_keys() -> Vec<Vec<Version>> {
    vec![sets::<Item>(), sets::<KeyedItem>(), sets::<GrownItem>()]
}

pub fn nested_keys() -> Vec<Vec<Version>> {
    vec![sets::<[Item; 1]>(), sets::<(Item,)>(), sets::<(GrownItem,)>()]
}

pub fn variant_keys() -> Vec<Vec<Version>> {
    vec![sets::<Kind>(), sets::<RenamedKind>(), sets::<BareKind>(), sets::<FullKind>()]
}

family!(
    map_keys = Map<Spare, OneFlag>,
    Map<Filled, OneFlag>,
    Map<Spare, TwoFlags>,
    Map<OneFlag, Spare>,
    Map<TwoFlags, Spare>,
    Map<OneFlag, Filled>
);

// Serde sees each as its count and its list.
parts! {
    #[wire(bit_packed, ignore_reserved)] struct Count(#[wire(reserved_before = 2, bits = 2)] u8);
    #[wire(bit_packed, ignore_reserved)] struct Numbered0(#[wire(reserved_before = 2, bits = 2)] u8, #[wire(count = 0, max_len = 3)] Vec<u8>);
    #[wire(bit_packed, ignore_reserved)] struct Numbered1(#[wire(bits = 2)] #[serde(skip)] u8, #[wire(bits = 2)] u8, #[wire(count = 0, max_len = 3)] Vec<u8>);
    #[wire(bit_packed, ignore_reserved)] struct Numbered2(#[wire(bits = 2)] #[serde(skip)] u8, #[wire(bits = 2)] u8, #[wire(count = 1, max_len = 3)] Vec<u8>);
    #[wire(bit_packed, ignore_reserved)] struct Numbered3(#[wire(skip)] #[serde(skip)] u8, #[wire(reserved_before = 2, bits = 2)] u8, #[wire(count = 1, max_len = 3)] Vec<u8>);
    #[wire(bit_packed, ignore_reserved)] struct Numbered4(Count, #[wire(count = self.0.0, max_len = 3)] Vec<u8>);
}
family!(numbered_governors = Numbered0, Numbered1, Numbered2, Numbered3, Numbered4);

family! {
    named_governors:
    #[wire(bit_packed)] struct Named0 { #[wire(bits = 2)] m: u8, #[wire(range = 0..=15)] n: u8, #[wire(when = n != 0)] a: Option<u8> }
    #[wire(bit_packed)] struct Named1 { #[wire(bits = 2)] m: u8, #[wire(range = 0..=15)] n: i32, #[wire(when = n != 0)] a: Option<u8> }
    #[wire(bit_packed)] struct Named2 { #[wire(bits = 2)] m: u8, #[wire(range = 0..=15)] n: u8, #[wire(when = m != 0)] a: Option<u8> }
    #[wire(bit_packed)] struct Named3 { #[wire(bits = 2)] m: u8, #[wire(range = 0..=15)] n: u8, #[wire(when = n > 0)] a: Option<u8> }
    #[wire(bit_packed)] struct Named4 { #[wire(bits = 2)] m: u8, #[wire(range = 0..=15)] n: u8, #[wire(when = n >= 0)] a: Option<u8> }
    #[wire(bit_packed)] struct Named5 { #[wire(bits = 2)] m: u8, n: Count, #[wire(when = n.0 != 0)] a: Option<u8> }
}

family! {
    constant_governors:
    #[wire(bit_packed)] struct Fixed0 { lead: bool, #[wire(range = 1..=1, offset)] n: u8, #[wire(count = n, max_len = 3)] a: Vec<u8> }
    #[wire(bit_packed)] struct Fixed1 { lead: bool, #[wire(range = 2..=2, offset)] n: u8, #[wire(count = n, max_len = 3)] a: Vec<u8> }
    #[wire(bit_packed)] struct Fixed2 { lead: bool, #[wire(range = 1..=1, offset)] n: u8, #[wire(count = n + 1, max_len = 3)] a: Vec<u8> }
    #[wire(bit_packed)] struct Fixed3 { lead: bool, #[wire(range = 1..=1, offset)] n: u8, #[wire(count = n * 2, max_len = 3)] a: Vec<u8> }
    #[wire(bit_packed)] struct Fixed4 { lead: bool, #[wire(range = 1..=2, offset)] n: u8, #[wire(count = n, max_len = 3)] a: Vec<u8> }
}

parts! {
    #[wire(bit_packed)] struct Point { x: u8, y: u8 }
    #[wire(bit_packed)] struct Swapped { y: u8, x: u8 }
    #[wire(bit_packed)] struct Wrapped(Point);
}

family! {
    wrappers:
    #[wire(tag_bits = 1, bit_packed)] enum Move0 { #[wire(tag = 0)] Move { x: u8, y: u8 } }
    #[wire(tag_bits = 1, bit_packed)] enum Move1 { #[wire(tag = 0)] Move(Point) }
    #[wire(tag_bits = 1, bit_packed)] enum Move2 { #[wire(tag = 0)] Move(Swapped) }
    #[wire(tag_bits = 1, bit_packed)] enum Move3 { #[wire(tag = 0)] Move(Wrapped) }
    #[wire(tag_bits = 1, bit_packed)] enum Move4 { #[wire(tag = 0)] Move { x: u8, y: i8 } }
    #[wire(tag_bits = 1, bit_packed)] enum Move5 { #[wire(tag = 0)] Move { x: u8 } }
}
