//! Declares two versions of a type, and compares them.

use manja_wire::export::Protocol;
use manja_wire::{Error, WireFormat};

use crate::protocol;

macro_rules! declare {
    ($(#[wire $attributes:tt] $kind:ident $name:ident $body:tt)*) => {$(
        #[derive(manja_wire::WireFormat, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[wire $attributes]
        $kind $name $body
    )*};
}
pub(crate) use declare;

pub fn breaks_between(old: &Protocol, new: &Protocol) -> Vec<String> {
    new.breaks_from(&old.schema().unwrap()).unwrap().iter().map(ToString::to_string).collect()
}

pub fn breaks<Old: WireFormat, New: WireFormat>() -> Vec<String> {
    breaks_between(&protocol::<Old>(), &protocol::<New>())
}

/// Neither is a break from the other.
#[track_caller]
pub fn assert_compatible<A: WireFormat, B: WireFormat>() {
    assert_eq!([breaks::<A, B>(), breaks::<B, A>()].concat(), [""; 0]);
}

/// Each is a break from the other.
#[track_caller]
pub fn assert_broken<A: WireFormat, B: WireFormat>() {
    assert!(!breaks::<A, B>().is_empty(), "no break from the first to the second");
    assert!(!breaks::<B, A>().is_empty(), "no break from the second to the first");
}

pub fn read_as<T: WireFormat>(sent: impl WireFormat) -> Result<T, Error> {
    T::unpack(&sent.pack_to_vec().unwrap())
}
