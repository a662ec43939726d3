//! Arrays, and `[f32; 4]` as a quaternion.

use core::array;
use core::marker::PhantomData;

use super::{Holder, Wire};
use crate::bits::{Form, Outcome, Sink, Source, has_blank};
use crate::layout::{Layout, Quaternion, Shape};
use crate::spec::{Attrs, Plain, QUATERNION};

pub struct ArrayForm<A, F>(PhantomData<(A, F)>);

impl<T, A: Attrs, F: Form<T>, const N: usize> Form<[T; N]> for ArrayForm<A, F> {
    const NODE: &'static Layout =
        &Layout::planned(if N == 4 && F::COMPONENT.is_some() && A::SPEC.has(QUATERNION) {
            match Quaternion::plan(&A::SPEC) {
                Ok(quaternion) => Ok(Shape::Quaternion(quaternion)),
                Err(flaw) => Err(flaw),
            }
        } else {
            Shape::array(F::NODE, N)
        });

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(values: &[T; N], sink: &mut S) -> Outcome {
        #[cfg(any(feature = "std", feature = "libm"))]
        if const { matches!(<Self as Form<[T; N]>>::NODE.shape, Shape::Quaternion(_)) }
            && let (Some((get, _)), [x, y, z, w]) = (F::COMPONENT, values.as_slice())
        {
            return super::leaf!(<Self as Form<[T; N]>>::NODE, Quaternion)
                .write([get(x), get(y), get(z), get(w)], sink);
        }
        sink.write_all::<T, F>(values)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<S: Source>(source: &mut S) -> Outcome<[T; N]> {
        #[cfg(any(feature = "std", feature = "libm"))]
        if const { matches!(<Self as Form<[T; N]>>::NODE.shape, Shape::Quaternion(_)) } {
            return read_quaternion::<T, F, S, N>(
                super::leaf!(<Self as Form<[T; N]>>::NODE, Quaternion),
                source,
            );
        }
        if const { has_blank::<T, F>() } {
            read_in_place::<T, F, S, N>(F::blanks(), source)
        } else {
            read_through_slots::<T, F, S, N>(source)
        }
    }
}

// Each way of reading has a function of its own, since an unoptimized frame has room for the
// arrays of all its branches.

#[cfg(any(feature = "std", feature = "libm"))]
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_quaternion<T, F: Form<T>, S: Source, const N: usize>(
    quaternion: &Quaternion,
    source: &mut S,
) -> Outcome<[T; N]> {
    let (_, make) = F::COMPONENT.ok_or(crate::bits::Stop)?;
    let components = quaternion.read(source)?;
    Ok(array::from_fn(|index| make(components[index])))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_in_place<T, F: Form<T>, S: Source, const N: usize>(
    mut values: [T; N],
    source: &mut S,
) -> Outcome<[T; N]> {
    source.read_all::<T, F>(N, |index, value| values[index] = value)?;
    Ok(values)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_through_slots<T, F: Form<T>, S: Source, const N: usize>(source: &mut S) -> Outcome<[T; N]> {
    let mut slots = [const { None }; N];
    source.read_all::<T, F>(N, |index, value| slots[index] = Some(value))?;
    Ok(array::from_fn(|index| slots[index].take().expect("`read_all` has filled every slot")))
}

impl<T: Wire, const N: usize> Wire for [T; N] {
    type WireForm<A: Attrs> = ArrayForm<A, T::WireForm<A>>;
}

#[diagnostic::do_not_recommend]
impl<T, const N: usize> Holder for [T; N] {
    type Held = T;
    type Inward<A: Attrs> = A;
    type Holding<A: Attrs, F: Form<T>> = ArrayForm<Plain, F>;
}
