//! `WireFormat` for the field types that need no attribute.

mod net;

use core::marker::PhantomData;
use core::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use core::num::{NonZero, Wrapping};

use crate::WireFormat;
use crate::buffer::UsePackIntoOrPackToVec;

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl WireFormat for $type {
            type Bytes = [u8; size_of::<$type>()];
        }
    )*};
}

macro_rules! integers {
    ($($type:ty),*) => {
        numbers!($($type, NonZero<$type>),*);
    };
}

integers!(u8, u16, u32, u64, u128, i8, i16, i32, i64, i128);
numbers!(f32, f64, bool, char);
#[cfg(feature = "half")]
numbers!(half::f16, half::bf16);

impl<T: WireFormat> WireFormat for Wrapping<T> {
    type Bytes = T::Bytes;
}

macro_rules! others {
    ($([$($generics:tt)*] $type:ty;)*) => {$(
        impl<$($generics)*> WireFormat for $type {
            type Bytes = UsePackIntoOrPackToVec;
        }
    )*};
}

others! {
    [] ();
    [] Ipv4Addr;
    [] Ipv6Addr;
    [] IpAddr;
    [] SocketAddr;
    [] SocketAddrV4;
    [] SocketAddrV6;
    [] core::time::Duration;
    [T: WireFormat, E: WireFormat] Result<T, E>;
    [T: ?Sized] PhantomData<T>;
    [T: WireFormat] Option<T>;
    [T: WireFormat, const N: usize] [T; N];
}

#[cfg(feature = "alloc")]
others! {
    [T: WireFormat] alloc::boxed::Box<T>;
    [T: WireFormat] alloc::rc::Rc<T>;
}

#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
others! {
    [T: WireFormat] alloc::sync::Arc<T>;
}

#[cfg(feature = "uuid")]
others! {
    [] uuid::Uuid;
}

#[cfg(feature = "arrayvec")]
others! {
    [T: WireFormat, const N: usize] arrayvec::ArrayVec<T, N>;
    [const N: usize] arrayvec::ArrayString<N>;
}

#[cfg(feature = "heapless-0_9")]
others! {
    [T: WireFormat, Len: heapless_0_9::LenType, const N: usize] heapless_0_9::Vec<T, N, Len>;
    [Len: heapless_0_9::LenType, const N: usize] heapless_0_9::String<N, Len>;
}

macro_rules! tuple {
    ($($index:tt $member:ident)*) => {
        others!([$($member: WireFormat),*] ($($member,)*););
    };
}
crate::form::for_each_tuple!(tuple);

#[cfg(any(
    feature = "glam-0_27",
    feature = "glam-0_30",
    feature = "glam-0_32",
    feature = "glam-0_33",
    feature = "glam-0_34"
))]
const _: () = {
    macro_rules! vector {
        ($vector:ty, $component:ty, $len:literal) => {
            others!([] $vector;);
        };
    }
    crate::form::for_each_vector!(vector);
};

#[cfg(feature = "mint")]
others! {
    [T: WireFormat] mint::Vector2<T>;
    [T: WireFormat] mint::Vector3<T>;
    [T: WireFormat] mint::Vector4<T>;
    [T: WireFormat] mint::Point2<T>;
    [T: WireFormat] mint::Point3<T>;
    [T: WireFormat] mint::Quaternion<T>;
}
