//! The forms: how each kind of Rust type is checked, written and read.

mod address;
mod array;
pub(crate) mod bitflags;
#[cfg(feature = "alloc")]
mod boxed;
pub(crate) mod flag_word;
mod float;
#[cfg(any(feature = "glam-0_33", feature = "glam-0_34"))]
mod glam;
pub(crate) mod integer;
mod length;
#[cfg(any(feature = "alloc", feature = "arrayvec", feature = "heapless-0_9"))]
mod list;
pub(crate) mod metered;
mod option;
mod quantized;
#[cfg(any(feature = "std", feature = "libm"))]
mod quaternion;
pub(crate) mod record;
pub(crate) mod reserved;
mod scalar;
#[cfg(any(feature = "alloc", feature = "arrayvec", feature = "heapless-0_9"))]
mod storage;
mod tuple;
mod unportable;
pub(crate) mod via;

#[cfg(any(feature = "glam-0_33", feature = "glam-0_34"))]
pub(crate) use glam::for_each_vector;
pub(crate) use tuple::for_each_tuple;

use crate::bits::Form;
use crate::spec::{Attrs, Of, Plain};

/// A type that can be a field, given the right attributes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no wire format",
    label = "this field's type cannot be sent",
    note = "if the type is yours, add `#[derive(WireFormat)]` to it; a `bitflags!` type takes no derive, but `#[wire(bitflags)]` on the field",
    note = "glam, arrayvec and heapless need the feature of manja-wire for their version: `glam-0_33`, `glam-0_34`, `arrayvec` (0.7), `heapless-0_9`; `Vec`, `String` and `Box` need `std` or `alloc`",
    note = "any other type can be converted with `#[wire(via = Proxy)]`, encoded with `#[wire(with = Codec)]`, or left out with `#[wire(skip)]`"
)]
pub trait Wire: Sized {
    /// How it is sent under the attributes `A`.
    type WireForm<A: Attrs>: Form<Self>;
}

// These two keep a field to one line in `cargo expand`.

/// How a `T` is sent with no attributes.
pub type Bare<T> = <T as Wire>::WireForm<Plain>;
/// How a `T` is sent under the `N`th attribute list of `Owner`.
pub type As<T, Owner, const N: usize> = <T as Wire>::WireForm<Of<Owner, N>>;

/// A type that `each(...)` can reach into.
#[diagnostic::on_unimplemented(
    message = "`each(...)` describes what an `Option`, an array or a list holds, but this is `{Self}`",
    label = "write the attributes on the field itself, without `each`"
)]
pub trait Holder: Sized {
    /// What it holds.
    type Held;
    /// What is left of `A` for that.
    type Inward<A: Attrs>: Attrs;
    /// How it is sent under `A`, if what it holds is sent by `F`.
    type Holding<A: Attrs, F: Form<Self::Held>>: Form<Self>;
}

/// The leaf that a form's `NODE` holds, as a constant. A flawed node has none, but then the build
/// fails at the user's field, and the function that asks is never run.
macro_rules! leaf {
    ($node:expr, $shape:ident) => {
        match const {
            match &$node.shape {
                $crate::layout::Shape::$shape(leaf) => Some(leaf),
                _ => None,
            }
        } {
            Some(leaf) => leaf,
            None => return Err($crate::bits::Stop),
        }
    };
}
use leaf;

/// The layout node for a leaf's plan.
macro_rules! node {
    ($shape:ident, $plan:expr) => {
        &$crate::layout::Layout::planned(match $plan {
            Ok(leaf) => Ok($crate::layout::Shape::$shape(leaf)),
            Err(flaw) => Err(flaw),
        })
    };
}
use node;
