//! packed_struct, which has no lists and so runs only the fixed-size workloads.

use game::{Kite, Record, Records};
use packed_struct::prelude::*;

use super::contender;
use crate::mirror::*;
use crate::quantize::{Refused, require};

#[derive(Clone)]
pub struct PackedStructPeer;

/// An array takes the low 49 bits of each.
#[derive(PackedStruct, Clone, Copy, Debug, Default)]
#[packed_struct(endian = "msb")]
pub struct PackedRecord {
    _unused: ReservedZero<packed_bits::Bits<7>>,
    id: Integer<u8, packed_bits::Bits<4>>,
    x: Integer<u16, packed_bits::Bits<13>>,
    y: Integer<u16, packed_bits::Bits<13>>,
    heading: u8,
    tension: u8,
    pulling: bool,
    cut: bool,
    boosting: bool,
}

#[derive(PackedStruct)]
pub struct PackedRecords {
    #[packed_field(element_size_bits = "49")]
    records: [PackedRecord; 16],
}

impl Mirror<Record> for PackedRecord {
    #[inline(always)]
    fn of(record: &Record) -> Result<Self, Refused> {
        let RecordMirror { id, x, y, heading, tension, pulling, cut, boosting } =
            RecordMirror::of(record)?;
        Ok(Self {
            _unused: Default::default(),
            id: id.into(),
            x: x.into(),
            y: y.into(),
            heading,
            tension,
            pulling,
            cut,
            boosting,
        })
    }

    #[inline(always)]
    fn restore(&self) -> Result<Record, Refused> {
        let Self { id, x, y, heading, tension, pulling, cut, boosting, .. } = *self;
        Ok(Record { id: *id, x: *x, y: *y, heading, tension, pulling, cut, boosting })
    }
}

#[inline(always)]
fn write<M: PackedStruct<ByteArray = [u8; N]>, const N: usize>(
    mirror: &M,
    buffer: &mut [u8],
) -> Result<usize, Refused> {
    *buffer.first_chunk_mut().ok_or(Refused)? = mirror.pack().map_err(|_| Refused)?;
    Ok(N)
}

#[inline(always)]
fn read<M: PackedStruct<ByteArray = [u8; N]>, const N: usize>(bytes: &[u8]) -> Result<M, Refused> {
    require(bytes.len() == N)?;
    M::unpack(bytes.first_chunk().ok_or(Refused)?).map_err(|_| Refused)
}

contender!(
    PackedStructPeer,
    "packed_struct",
    Kite,
    |_, kite, buffer| write(&KiteMirror::of(kite)?, buffer),
    |_, bytes| read::<KiteMirror, 8>(bytes)?.restore(),
);
contender!(
    PackedStructPeer,
    "packed_struct",
    Records,
    |_, records, buffer| write(&PackedRecords { records: mirror_array(&records.0)? }, buffer),
    |_, bytes| restore_array(&read::<PackedRecords, 98>(bytes)?.records).map(Records),
);
