use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use manja_wire::WireFormat;

#[derive(WireFormat)]
struct NoLimit(BTreeMap<u8, u8>);

#[derive(WireFormat)]
struct ClampedKey(#[wire(max_len = 4, each_key(range = 0..=9, bits = 8, clamp))] BTreeMap<u8, u8>);

#[derive(WireFormat)]
struct KeysOfSet(#[wire(max_len = 4, each_key(bits = 4))] BTreeSet<u8>);

#[derive(WireFormat)]
struct AxisOfNumber(#[wire(x(bits = 4))] u8);

#[derive(WireFormat)]
struct MissingAxis(#[wire(z(bits = 4))] [u8; 2]);

#[derive(WireFormat)]
struct LongArray(#[wire(x(bits = 4))] [u8; 5]);

#[derive(WireFormat)]
struct ListInAxis(#[wire(x(max_len = 4))] [u8; 2]);

#[derive(WireFormat)]
struct FlatDirection(#[wire(unit_vector = 8)] [f32; 2]);

#[derive(WireFormat)]
struct FineDirection(#[wire(unit_vector = 21)] [f32; 3]);

#[derive(WireFormat)]
struct EmptyRange(#[wire(range = 1.0..1.0)] f32);

#[derive(WireFormat)]
struct NegativeTime(#[wire(step = 0.1, bits = 8, signed)] Duration);

#[derive(WireFormat)]
struct NarrowTime(#[wire(bits = 8)] Duration);

#[derive(WireFormat)]
struct NarrowResult(#[wire(bits = 4)] Result<u8, u8>);

#[derive(WireFormat)]
struct FineTime(#[wire(step = 9e-9, bits = 8)] Duration);

#[derive(WireFormat)]
struct CoarseDirection(#[wire(unit_vector = 1)] [f32; 3]);

fn main() {}
