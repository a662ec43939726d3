//! `mint`'s vectors, points and quaternion, as arrays.

use core::marker::PhantomData;

use super::wire::{Axial, Holder, Wire};
use crate::bits::{Form, Outcome, Sink, Source};
use crate::layout::Layout;
use crate::spec::Attrs;

pub struct MintForm<F>(PhantomData<F>);

macro_rules! mint_forms {
    ($($vector:ident $len:literal),*) => {$(
        impl<T, F: Form<[T; $len]>> Form<mint::$vector<T>> for MintForm<F> {
            type Code = Self;
            const NODE: &'static Layout = F::NODE;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write<S: Sink>(vector: &mint::$vector<T>, sink: &mut S) -> Outcome {
                F::write(vector.as_ref(), sink)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read<S: Source>(source: &mut S) -> Outcome<mint::$vector<T>> {
                F::read(source).map(From::from)
            }

            #[inline]
            fn swap_skipped(a: &mut mint::$vector<T>, b: &mut mint::$vector<T>) {
                F::swap_skipped(a.as_mut(), b.as_mut());
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T: Wire> Wire for mint::$vector<T> {
            type WireForm<A: Attrs> = MintForm<<[T; $len] as Wire>::WireForm<A>>;
        }

        #[diagnostic::do_not_recommend]
        impl<T: Wire> Axial for mint::$vector<T> {
            type AxialForm<A: Attrs> = MintForm<<[T; $len] as Axial>::AxialForm<A>>;
        }

        #[diagnostic::do_not_recommend]
        impl<T> Holder for mint::$vector<T> {
            type Held = T;
            type Inward<A: Attrs> = A;
            type Holding<A: Attrs, F: Form<T>> = MintForm<<[T; $len] as Holder>::Holding<A, F>>;
        }
    )*};
}
mint_forms!(Vector2 2, Vector3 3, Vector4 4, Point2 2, Point3 3, Quaternion 4);
