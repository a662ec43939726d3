//! Each way of packing the game's types.

mod bitcode;
mod by_hand;
mod bytewise;
mod deku;
mod packed_struct;

use std::fmt::Debug;

pub use bitcode::Bitcode;
pub use by_hand::ByHand;
pub use bytewise::{Postcard, Speedy, Wincode};
pub use deku::Deku;
use manja_wire::WireFormat;
pub use packed_struct::PackedStructPeer;

pub trait Contender<T> {
    const NAME: &'static str;
    /// Whether its bytes must equal manja-wire's.
    const SAME_BYTES: bool = true;
    type Error: Debug;

    fn pack(&mut self, value: &T, buffer: &mut [u8]) -> Result<usize, Self::Error>;
    fn unpack(&mut self, bytes: &[u8]) -> Result<T, Self::Error>;
}

#[derive(Clone)]
pub struct Manja;

impl<T: WireFormat> Contender<T> for Manja {
    const NAME: &'static str = "manja-wire";
    type Error = manja_wire::Error;

    #[inline(always)]
    fn pack(&mut self, value: &T, buffer: &mut [u8]) -> Result<usize, Self::Error> {
        value.pack_into(buffer)
    }

    #[inline(always)]
    fn unpack(&mut self, bytes: &[u8]) -> Result<T, Self::Error> {
        T::unpack(bytes)
    }
}

/// Implements [`Contender`] for one workload, from two closures.
macro_rules! contender {
    ($contender:ty, $name:literal, $value:ty $(; same_bytes = $same:literal)?, $pack:expr, $unpack:expr $(,)?) => {
        impl $crate::contenders::Contender<$value> for $contender {
            const NAME: &'static str = $name;
            $(const SAME_BYTES: bool = $same;)?
            type Error = $crate::quantize::Refused;

            #[inline(always)]
            fn pack(&mut self, value: &$value, buffer: &mut [u8]) -> Result<usize, Self::Error> {
                $crate::contenders::call_pack(self, value, buffer, $pack)
            }

            #[inline(always)]
            fn unpack(&mut self, bytes: &[u8]) -> Result<$value, Self::Error> {
                $crate::contenders::call_unpack(self, bytes, $unpack)
            }
        }
    };
}
use contender;

// These give the closures their parameter types.

#[inline(always)]
fn call_pack<C, T, R>(
    contender: &mut C,
    value: &T,
    buffer: &mut [u8],
    pack: impl FnOnce(&mut C, &T, &mut [u8]) -> R,
) -> R {
    pack(contender, value, buffer)
}

#[inline(always)]
fn call_unpack<C, R>(
    contender: &mut C,
    bytes: &[u8],
    unpack: impl FnOnce(&mut C, &[u8]) -> R,
) -> R {
    unpack(contender, bytes)
}
