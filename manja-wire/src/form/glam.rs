//! `glam`'s vectors and quaternions, as arrays.

use core::marker::PhantomData;

use super::wire::{Axial, Holder, Wire};
use crate::bits::{Form, Outcome, Sink, Source};
use crate::layout::Layout;
use crate::spec::Attrs;

pub struct VectorForm<F>(PhantomData<F>);

/// Calls `$define!` with each supported type of each enabled version, and the array that it is sent as.
macro_rules! for_each_vector {
    ($define:ident) => {
        #[cfg(feature = "glam-0_27")]
        $crate::form::for_each_vector!($define glam_0_27 but bytes);
        #[cfg(feature = "glam-0_30")]
        $crate::form::for_each_vector!($define glam_0_30);
        #[cfg(feature = "glam-0_32")]
        $crate::form::for_each_vector!($define glam_0_32);
        #[cfg(feature = "glam-0_33")]
        $crate::form::for_each_vector!($define glam_0_33);
        #[cfg(feature = "glam-0_34")]
        $crate::form::for_each_vector!($define glam_0_34);
    };
    ($define:ident $glam:ident) => {
        $crate::form::for_each_vector!($define $glam but bytes);
        $crate::form::for_each_vector!($define $glam
            I8Vec2 i8 2, I8Vec3 i8 3, I8Vec4 i8 4, U8Vec2 u8 2, U8Vec3 u8 3, U8Vec4 u8 4
        );
    };
    // Version 0.27 has no vectors of bytes.
    ($define:ident $glam:ident but bytes) => {
        $crate::form::for_each_vector!($define $glam
            Vec2 f32 2, Vec3 f32 3, Vec3A f32 3, Vec4 f32 4, Quat f32 4, DVec2 f64 2, DVec3 f64 3, DVec4 f64 4, DQuat f64 4,
            I16Vec2 i16 2, I16Vec3 i16 3, I16Vec4 i16 4, U16Vec2 u16 2, U16Vec3 u16 3, U16Vec4 u16 4,
            IVec2 i32 2, IVec3 i32 3, IVec4 i32 4, UVec2 u32 2, UVec3 u32 3, UVec4 u32 4,
            I64Vec2 i64 2, I64Vec3 i64 3, I64Vec4 i64 4, U64Vec2 u64 2, U64Vec3 u64 3, U64Vec4 u64 4,
            BVec2 bool 2, BVec3 bool 3, BVec4 bool 4, BVec3A bool 3, BVec4A bool 4
        );
    };
    ($define:ident $glam:ident $($vector:ident $component:ident $len:literal),*) => {
        $($define!($glam::$vector, $component, $len);)*
    };
}
pub(crate) use for_each_vector;

macro_rules! vector_form {
    ($vector:ty, $component:ty, $len:literal) => {
        impl<F: Form<[$component; $len]>> Form<$vector> for VectorForm<F> {
            type Code = Self;
            const NODE: &'static Layout = F::NODE;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write<S: Sink>(vector: &$vector, sink: &mut S) -> Outcome {
                F::write(&(*vector).into(), sink)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read<S: Source>(source: &mut S) -> Outcome<$vector> {
                F::read(source).map(<$vector>::from_array)
            }
        }

        #[diagnostic::do_not_recommend]
        impl Wire for $vector {
            type WireForm<A: Attrs> = VectorForm<<[$component; $len] as Wire>::WireForm<A>>;
        }

        #[diagnostic::do_not_recommend]
        impl Axial for $vector {
            type AxialForm<A: Attrs> = VectorForm<<[$component; $len] as Axial>::AxialForm<A>>;
        }

        #[diagnostic::do_not_recommend]
        impl Holder for $vector {
            type Held = $component;
            type Inward<A: Attrs> = A;
            type Holding<A: Attrs, F: Form<$component>> =
                VectorForm<<[$component; $len] as Holder>::Holding<A, F>>;
        }
    };
}
for_each_vector!(vector_form);
