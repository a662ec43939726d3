//! How a Rust type finds its form.

use crate::bits::Form;
use crate::spec::{Attrs, Of, Plain};

/// A type that can be a field, given the right attributes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no wire format",
    label = "this field's type cannot be sent",
    note = "if the type is yours, add `#[derive(WireFormat)]` to it; a `bitflags!` type takes no derive, but `#[wire(bitflags)]` on the field",
    note = "types of other crates need a feature of manja-wire: `glam-0_27`, `glam-0_30`, `glam-0_32`, `glam-0_33`, `glam-0_34` or `mint` (vectors and quaternions), `arrayvec` (0.7), `heapless-0_9`, `bytes`, `smallvec` (1), `uuid`, `half`; those on the heap need `std` or `alloc`",
    note = "send a matrix or transform as its translation and rotation, an `Instant` or `SystemTime` as a `Duration` or a tick, a `Range` as a tuple, a `Mutex`, `Cell` or atomic as its value, and another collection as a `Vec`",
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

/// A type whose axes can have attributes of their own.
#[diagnostic::on_unimplemented(
    message = "`x(...)`, `y(...)`, `z(...)` and `w(...)` describe the axes of a vector or an array, but this is `{Self}`",
    label = "write the attributes on the field itself"
)]
pub trait Axial: Sized {
    /// How it is sent under `A`, which carries the axes' attributes.
    type AxialForm<A: Attrs>: Form<Self>;
}

/// A type that `each_key(...)` can reach into.
#[diagnostic::on_unimplemented(
    message = "`each_key(...)` describes the keys of a map, but this is `{Self}`",
    label = "for a set or a list write `each(...)`, and for a map inside one `each(each_key(...))`"
)]
pub trait Mapping: Sized {
    /// Its keys.
    type Key;
    /// Its values.
    type Value;
    /// How it is sent under `A`, if its keys are sent by `K` and its values by `V`.
    type Mapped<A: Attrs, K: Form<Self::Key>, V: Form<Self::Value>>: Form<Self>;
}

/// What a form's `NODE` holds, as a constant. A flawed node holds no such thing, but then the build
/// fails at the user's field, and the function that asks is never run.
macro_rules! planned {
    ($node:expr, Leaf::$leaf:ident) => {
        planned!($node, $crate::layout::Shape::Leaf($crate::layout::Leaf::$leaf(plan)) => plan)
    };
    ($node:expr, Shape::$shape:ident) => {
        planned!($node, $crate::layout::Shape::$shape(plan) => plan)
    };
    ($node:expr, $pattern:pat => $plan:ident) => {
        match const { if let $pattern = &$node.shape { Some($plan) } else { None } } {
            Some(plan) => plan,
            None => return Err($crate::bits::Stop),
        }
    };
}
pub(super) use planned;

/// The layout node for the plan of a leaf or a container.
macro_rules! node {
    (Leaf::$leaf:ident, $plan:expr) => {
        &$crate::layout::Layout::leaf(match $plan {
            Ok(plan) => Ok($crate::layout::Leaf::$leaf(plan)),
            Err(flaw) => Err(flaw),
        })
    };
    (Shape::$shape:ident, $plan:expr) => {
        &$crate::layout::Layout::planned(match $plan {
            Ok(plan) => Ok($crate::layout::Shape::$shape(plan)),
            Err(flaw) => Err(flaw),
        })
    };
}
pub(super) use node;
