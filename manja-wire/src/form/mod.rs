//! The forms: how each kind of Rust type is checked, written and read.

mod address;
mod array;
mod axes;
pub(crate) mod bitflags;
pub(crate) mod checksum;
pub(crate) mod computed;
mod duration;
#[cfg(any(feature = "alloc", feature = "arrayvec", feature = "heapless-0_9"))]
mod ending;
pub(crate) mod extension;
pub(crate) mod flag_word;
mod float;
#[cfg(feature = "alloc")]
mod frozen;
#[cfg(any(
    feature = "glam-0_27",
    feature = "glam-0_30",
    feature = "glam-0_32",
    feature = "glam-0_33",
    feature = "glam-0_34"
))]
mod glam;
pub(crate) mod governed;
#[cfg(any(feature = "alloc", feature = "arrayvec", feature = "heapless-0_9"))]
mod growth;
pub(crate) mod integer;
mod length;
#[cfg(any(feature = "alloc", feature = "arrayvec", feature = "heapless-0_9"))]
mod list;
#[cfg(feature = "alloc")]
mod map;
#[cfg(feature = "mint")]
mod mint;
mod option;
#[cfg(feature = "alloc")]
mod pointer;
mod quantized;
#[cfg(any(feature = "std", feature = "libm"))]
mod quaternion;
pub(crate) mod real;
pub(crate) mod record;
pub(crate) mod reserved;
mod result;
mod scalar;
pub(crate) mod stand_in;
#[cfg(any(feature = "alloc", feature = "arrayvec", feature = "heapless-0_9"))]
mod storage;
mod tuple;
#[cfg(any(feature = "std", feature = "libm"))]
mod unit;
#[cfg(any(feature = "std", feature = "libm"))]
mod unit_vector;
mod unportable;
pub(crate) mod via;
mod wire;

#[cfg(any(
    feature = "glam-0_27",
    feature = "glam-0_30",
    feature = "glam-0_32",
    feature = "glam-0_33",
    feature = "glam-0_34"
))]
pub(crate) use glam::for_each_vector;
pub(crate) use tuple::for_each_tuple;

pub use wire::{As, Axial, Bare, Holder, Mapping, Wire};
#[cfg(any(feature = "alloc", feature = "arrayvec", feature = "heapless-0_9"))]
mod zero_ended;
