//! Arrays, and floats as a rotation or a direction.

use core::array;
use core::marker::PhantomData;

#[cfg(any(feature = "std", feature = "libm"))]
use super::wire::planned;
use super::wire::{Holder, Wire, node};
use crate::bits::{
    Form, Marked, Outcome, Sink, Source, Stop, apart, filler, may_have_filler, move_out,
};
use crate::layout::{Layout, Quaternion, Shape, UnitVector};
use crate::spec::{Attrs, Plain, QUATERNION, UNIT_VECTOR};

/// The bytes from which copies of one element matter more to the stack than a faster route does.
const LARGE: usize = 512;

pub struct ArrayForm<A, F>(PhantomData<(A, F)>);

impl<T, A: Attrs, F: Form<T>, const N: usize> Form<[T; N]> for ArrayForm<A, F> {
    type Code = Self;
    const NODE: &'static Layout = &if F::COMPONENT.is_some() && N == 4 && A::SPEC.has(QUATERNION) {
        node!(Leaf::Quaternion, Quaternion::plan(&A::SPEC)).copy()
    } else if F::COMPONENT.is_some() && N == 3 && A::SPEC.has(UNIT_VECTOR) {
        node!(Leaf::UnitVector, UnitVector::plan(&A::SPEC)).copy()
    } else {
        Layout::planned(Shape::array(F::NODE, N))
    };

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(values: &[T; N], sink: &mut S) -> Outcome {
        #[cfg(any(feature = "std", feature = "libm"))]
        if const { matches!(<Self as Form<[T; N]>>::NODE.shape, Shape::Leaf(_)) } {
            let (get, _) = F::COMPONENT.ok_or(Stop)?;
            return match values.as_slice() {
                [x, y, z, w] => planned!(<Self as Form<[T; N]>>::NODE, Leaf::Quaternion)
                    .write([get(x), get(y), get(z), get(w)], sink),
                [x, y, z] => planned!(<Self as Form<[T; N]>>::NODE, Leaf::UnitVector)
                    .write([get(x), get(y), get(z)], sink),
                _ => Err(Stop),
            };
        }
        if !S::MARKS {
            return sink.write_all::<T, F>(values);
        }
        let mark = sink.open(Marked::elements(F::NODE));
        sink.write_all::<T, F>(values)?;
        sink.close(mark);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<S: Source>(source: &mut S) -> Outcome<[T; N]> {
        #[cfg(any(feature = "std", feature = "libm"))]
        if const { matches!(<Self as Form<[T; N]>>::NODE.shape, Shape::Leaf(_)) } {
            return read_unit::<T, A, F, S, N>(source);
        }
        if const { size_of::<T>() > LARGE } {
            return read_large::<T, F, S, N>(source);
        }
        if const { !may_have_filler::<T, F>() } {
            return read_through_slots::<T, F, S, N>(source);
        }
        match filler::<T, F>() {
            Some(filler) => read_in_place::<T, F, S, N>(filler, source),
            None => read_without_filler::<T, F, S, N>(source),
        }
    }

    #[inline]
    fn swap_skipped(a: &mut [T; N], b: &mut [T; N]) {
        a.iter_mut().zip(b).for_each(|(a, b)| F::swap_skipped(a, b));
    }
}

// Each way of reading has a function of its own, since an unoptimized frame has room for the
// arrays of all its branches.

#[cfg(any(feature = "std", feature = "libm"))]
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_unit<T, A: Attrs, F: Form<T>, S: Source, const N: usize>(
    source: &mut S,
) -> Outcome<[T; N]> {
    let (_, make) = F::COMPONENT.ok_or(Stop)?;
    let components = if N == 4 {
        planned!(<ArrayForm<A, F> as Form<[T; N]>>::NODE, Leaf::Quaternion).read(source)?
    } else {
        let [x, y, z] =
            planned!(<ArrayForm<A, F> as Form<[T; N]>>::NODE, Leaf::UnitVector).read(source)?;
        [x, y, z, 0.0]
    };
    Ok(array::from_fn(|index| make(components[index])))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_in_place<T, F: Form<T>, S: Source, const N: usize>(
    filler: impl Fn() -> T,
    source: &mut S,
) -> Outcome<[T; N]> {
    let mut values = F::repeat(filler);
    source.read_all::<T, F>(N, |index, value| values[index] = value)?;
    Ok(values)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_through_slots<T, F: Form<T>, S: Source, const N: usize>(source: &mut S) -> Outcome<[T; N]> {
    let mut slots = [const { None }; N];
    source.read_all::<T, F>(N, |index, value| slots[index] = Some(value))?;
    if let [.., None] = slots[..] {
        return Err(Stop);
    }
    apart(|| {
        Ok(array::from_fn(|index| slots[index].take().expect("the slots are filled in order")))
    })
}

/// Inlined, this would split the other route's array into scalars before it is found to be dead.
#[inline(never)]
fn read_without_filler<T, F: Form<T>, S: Source, const N: usize>(
    source: &mut S,
) -> Outcome<[T; N]> {
    read_through_slots::<T, F, S, N>(source)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_large<T, F: Form<T>, S: Source, const N: usize>(source: &mut S) -> Outcome<[T; N]> {
    let mut slots = [const { Err(Stop) }; N];
    for (index, slot) in slots.iter_mut().enumerate() {
        *slot = source.read::<T, F>();
        if slot.is_err() {
            return Err(source.within(index));
        }
    }
    apart(|| Ok(array::from_fn(|index| move_out(&mut slots[index]))))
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
