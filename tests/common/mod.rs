//! What several test programs share.
#![allow(dead_code, unused_macros, unused_imports, reason = "each program uses a part")]

pub mod capture;
pub mod corpus;
pub mod deep;
pub mod filled;
pub mod generate;
pub mod governed;
pub mod kite;
pub mod laws;
pub mod library_types;
pub mod live;
pub mod model;
pub mod outside;
pub mod recorded;
pub mod schema_model;

use std::fmt::Debug;

use manja_wire::{Error, ErrorKind, WireFormat};

pub fn hex(text: &str) -> Vec<u8> {
    text.split_whitespace().map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect()
}

/// Asserts that `value` and `bytes` turn into each other, by every method.
#[track_caller]
pub fn assert_bytes<T: WireFormat + Debug + PartialEq>(value: &T, bytes: &[u8]) {
    let mut stale = vec![0xFF; bytes.len() + 9];
    assert_eq!(value.pack_into(&mut stale).unwrap(), bytes.len(), "{value:?}");
    assert_eq!(stale.split_at(bytes.len()), (bytes, &[0xFF; 9][..]), "{value:?}");
    assert_eq!(value.pack_to_vec().unwrap(), bytes);
    assert_eq!(value.packed_size().unwrap(), bytes.len());
    assert_eq!(&T::unpack(bytes).unwrap(), value);
    assert!((T::MIN_SIZE..=T::MAX_SIZE).contains(&bytes.len()));
}

#[track_caller]
pub fn both_ways<T: WireFormat + Debug + PartialEq>(value: T, bytes: &str) {
    assert_bytes(&value, &hex(bytes));
}

#[track_caller]
pub fn packs_to<T: WireFormat>(value: T, bytes: &str) {
    assert_eq!(value.pack_to_vec().unwrap(), hex(bytes));
}

#[track_caller]
pub fn unpacks_to<T: WireFormat + Debug + PartialEq>(bytes: &str, value: T) {
    assert_eq!(T::unpack(&hex(bytes)).unwrap(), value);
}

#[track_caller]
pub fn pack_refused<T: WireFormat>(value: T, kind: ErrorKind) -> Error {
    let error = value.pack_into(&mut [0; 2048]).unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert_eq!(value.packed_size().unwrap_err().to_string(), error.to_string());
    error
}

#[track_caller]
pub fn unpack_refused<T: WireFormat + Debug>(bytes: &str, kind: ErrorKind) -> Error {
    let error = T::unpack(&hex(bytes)).unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    error
}

/// Declares a `bit_packed` tuple struct.
macro_rules! wire {
    ($name:ident $fields:tt $($attributes:tt)*) => {
        #[derive(manja_wire::WireFormat, Clone, Debug, PartialEq)]
        #[wire(bit_packed, $($attributes)*)]
        struct $name $fields;
    };
}
pub(crate) use wire;
