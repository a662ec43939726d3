//! The records of a packet, which go through the entities in order of id.

use crate::delta::coder::{Code, Input, Scale};

/// An entity is lively for this many packets after an update.
const LIVELY_PACKETS: u32 = 32;
/// A small count: of entities to skip, or of packets since a replacement.
const SMALL: Scale = Scale { order: 0, width: 32 };
const LENGTH: Scale = Scale { order: 7, width: 32 };
/// The gap between two ids goes in groups of so many bits, the lowest first.
const GROUP: u32 = 5;

/// Whether an entity can be named by its place among those that move, and so in a single bit. Its baseline is
/// from the packet `sequence`.
#[inline]
pub(crate) fn is_lively(has_cells: bool, sequence: u32, anchor: u32) -> bool {
    has_cells && anchor.wrapping_sub(sequence) < LIVELY_PACKETS
}

/// The time over which an update's cells have moved.
#[inline]
pub(crate) fn elapsed(baseline_tick: u32, tick: u32) -> u32 {
    tick.wrapping_sub(baseline_tick).clamp(1, 4095)
}

/// What starts a record.
#[derive(Clone, Copy)]
pub(crate) enum Operation {
    /// An update of the next lively entity, in which no cell wakes.
    Move,
    /// One in which some do.
    MoveAndWake,
    Skip,
    Whole,
    Update,
    Remove,
    Replace,
    Keep,
    Sweep,
}

impl Operation {
    #[inline]
    pub(crate) const fn code(self) -> Code {
        let (value, width) = match self {
            Self::Move => (1, 1),
            Self::MoveAndWake => (0b011, 3),
            Self::Skip => (0b010, 3),
            Self::Whole => (0b0011, 4),
            Self::Update => (0b0010, 4),
            Self::Remove => (1, 4),
            Self::Replace => (1, 5),
            Self::Keep => (1, 6),
            Self::Sweep => (1, 7),
        };
        Code { value, width }
    }

    #[inline]
    pub(crate) fn read(input: &mut Input<'_>) -> Option<Self> {
        Some(match input.take_unary(6)? {
            0 => Self::Move,
            1 if input.take_bit() => Self::MoveAndWake,
            1 => Self::Skip,
            2 if input.take_bit() => Self::Whole,
            2 => Self::Update,
            3 => Self::Remove,
            4 => Self::Replace,
            5 => Self::Keep,
            _ => Self::Sweep,
        })
    }

    /// What follows `Skip`, which is the entities to skip less one, or the id of a `Replace`, which is its age.
    pub(crate) fn read_count(input: &mut Input<'_>) -> u32 {
        input.take_scaled(SMALL)
    }
}

/// Returns `None` if it does not fit 64 bits.
pub(crate) fn read_id_gap(input: &mut Input<'_>) -> Option<u64> {
    let mut gap = 0;
    for shift in (0..64).step_by(GROUP as usize) {
        let group = input.take(1 + GROUP);
        gap |= u128::from(group % (1 << GROUP)) << shift;
        if group >> GROUP == 0 {
            return gap.try_into().ok();
        }
    }
    None
}

/// The bits of a whole value, after one of `previous` bits.
pub(crate) fn read_length(previous: u32, input: &mut Input<'_>) -> u32 {
    if input.take_bit() { input.take_scaled(LENGTH) } else { previous }
}

/// Where an entity stands among those that both ends know.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) id: u64,
    /// How many lively entities have lower ids.
    pub(crate) lively_before: u32,
    pub(crate) is_lively: bool,
}

/// What a packet says of one entity.
#[derive(Clone, Copy)]
pub(crate) enum Record {
    /// `bits` are those of its misses and of its list of woken cells, which may be only the bit that ends it.
    Update {
        bits: u32,
        wakes: bool,
    },
    /// `replaced` is how many packets ago this entity took the id from another.
    Whole {
        bits: u32,
        replaced: Option<u32>,
    },
    Remove,
    Keep,
}

/// Writes the start of each record of a packet, which depends on the record before.
#[derive(Clone, Copy, Default)]
pub(crate) struct RecordWriter {
    next_id: u64,
    next_lively: u32,
    last_length: u32,
}

impl RecordWriter {
    /// Of a `Replace` with the highest id, age and length, before its value.
    pub(crate) const MOST_BITS: u64 = 5 + 13 * 6 + 64 + 1 + 57;

    /// Returns how many bits of its body must follow.
    #[inline]
    pub(crate) fn write(&mut self, place: Place, record: Record, mut put: impl FnMut(Code)) -> u32 {
        let body_bits = match record {
            Record::Update { bits, wakes } if place.is_lively => {
                if let Some(more) = (place.lively_before - self.next_lively).checked_sub(1) {
                    put(Operation::Skip.code());
                    put(SMALL.code(more));
                }
                put(if wakes { Operation::MoveAndWake } else { Operation::Move }.code());
                bits - u32::from(!wakes)
            }
            Record::Update { bits, .. } => {
                self.name(Operation::Update, place.id, &mut put);
                bits
            }
            Record::Whole { bits, replaced } => {
                self.name(
                    if replaced.is_some() { Operation::Replace } else { Operation::Whole },
                    place.id,
                    &mut put,
                );
                replaced.into_iter().for_each(|age| put(SMALL.code(age)));
                let is_new_length = core::mem::replace(&mut self.last_length, bits) != bits;
                put(Code { value: is_new_length.into(), width: 1 });
                if is_new_length {
                    put(LENGTH.code(bits));
                }
                bits
            }
            Record::Remove => {
                self.name(Operation::Remove, place.id, &mut put);
                0
            }
            Record::Keep => {
                self.name(Operation::Keep, place.id, &mut put);
                0
            }
        };
        self.next_id = place.id.wrapping_add(1);
        self.next_lively = place.lively_before + u32::from(place.is_lively);
        body_bits
    }

    fn name(&self, operation: Operation, id: u64, put: &mut impl FnMut(Code)) {
        put(operation.code());
        let mut gap = id - self.next_id;
        while gap >> GROUP != 0 {
            put(Code { value: (1 << GROUP) | (gap % (1 << GROUP)), width: 1 + GROUP });
            gap >>= GROUP;
        }
        put(Code { value: gap, width: 1 + GROUP });
    }
}
