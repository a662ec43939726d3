//! Maps and sets: lists in the keys' order, in which no key is repeated.

use alloc::collections::{BTreeMap, BTreeSet};
use core::marker::PhantomData;

use super::growth::AHEAD;
use super::wire::{Axial, Bare, Holder, Mapping, Wire, node, planned};
use crate::bits::{Form, Marked, Outcome, Report, Sink, Source};
use crate::error::Cause;
use crate::layout::{Contents, Field, Kind, Layout, List, Record};
use crate::spec::{Attrs, Element, Member};

/// A map, or a set as a map to `()`.
pub trait Table: Sized {
    type Key;
    type Value;
    const CONTENTS: Contents;

    fn with_capacity(len: usize) -> Self;
    fn count(&self) -> usize;
    /// Returns whether the key was new.
    fn add(&mut self, key: Self::Key, value: Self::Value) -> bool;
    fn in_order(&self) -> impl Iterator<Item = (&Self::Key, &Self::Value)>;
    /// Calls `visit` with both tables' values of each key.
    fn pair_values(
        &mut self,
        _other: &mut Self,
        _visit: impl Fn(&mut Self::Value, &mut Self::Value),
    ) {
    }
}

pub struct TableForm<A, K, V>(PhantomData<(A, K, V)>);

struct Entry<T, K, V>(PhantomData<(T, K, V)>);

impl<T: Table, K: Form<T::Key>, V: Form<T::Value>> Entry<T, K, V> {
    const IS_PAIR: bool = matches!(T::CONTENTS, Contents::Map);
    const PAIR: &'static Record = &Record {
        kind: Kind::Tuple,
        ..Record::new("entry", &[Field::new("key", K::NODE).key(), Field::new("value", V::NODE)])
    };
    const NODE: &'static Layout = &match K::NODE.check_key() {
        Ok(()) if Self::IS_PAIR => {
            Layout::checked(Self::PAIR, Self::pair, Self::PAIR.check_members())
        }
        Ok(()) => K::NODE.as_key(),
        Err(flaw) => Layout::planned(Err(flaw)),
    };

    fn pair() -> &'static Record {
        Self::PAIR
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(key: &T::Key, value: &T::Value, sink: &mut S) -> Outcome {
        if !Self::IS_PAIR {
            return sink.write::<_, K>(key);
        }
        sink.field::<_, K>(0, key)?;
        sink.field::<_, V>(1, value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<S: Source>(table: &mut T, source: &mut S) -> Outcome {
        let at = source.position();
        let key = if Self::IS_PAIR { source.field::<_, K>(0) } else { source.read::<_, K>() }?;
        if table.add(key, source.field::<_, V>(1)?) {
            Ok(())
        } else {
            Err(source.report().refuse(at, Cause::RepeatedKey))
        }
    }
}

impl<T: Table, A: Attrs, K: Form<T::Key>, V: Form<T::Value>> Form<T> for TableForm<A, K, V> {
    type Code = Self;
    const NODE: &'static Layout =
        node!(Shape::List, List::plan(Entry::<T, K, V>::NODE, None, T::CONTENTS, &A::SPEC));

    #[inline]
    fn write<S: Sink>(table: &T, sink: &mut S) -> Outcome {
        planned!(<Self as Form<T>>::NODE, Shape::List).write_len(table.count(), sink)?;
        let entries = sink.open(Marked::KeyedElements);
        for (index, (key, value)) in table.in_order().enumerate() {
            let entry = sink.open(Marked::Element);
            sink.note_key::<_, K>(key);
            Entry::<T, K, V>::write(key, value, sink).map_err(|_| sink.report().within(index))?;
            sink.close(entry);
        }
        sink.close(entries);
        Ok(())
    }

    #[inline]
    fn read<S: Source>(source: &mut S) -> Outcome<T> {
        let (list, at) = (planned!(<Self as Form<T>>::NODE, Shape::List), source.position());
        let len = list.read_len(source)?;
        // A hash table keeps an eighth free and rounds up to a power of two: 16/7 of what is asked.
        let affordable = AHEAD / 3 / (size_of::<(T::Key, T::Value)>() + 1);
        let (mut table, mut read) = (T::with_capacity(len.unwrap_or(0).min(affordable)), 0);
        while list.has_next(len, read, at, source)? {
            Entry::<T, K, V>::read(&mut table, source).map_err(|_| source.within(read))?;
            read += 1;
        }
        Ok(table)
    }

    #[inline]
    fn swap_skipped(a: &mut T, b: &mut T) {
        a.pair_values(b, V::swap_skipped);
    }
}

/// `$new` makes one with room for `$len`, and `$ordered` puts its entries in order.
macro_rules! tables {
    ([$($generics:tt)*] [$($key:tt)*] $map:ty, $set:ty, |$len:pat_param| $new:expr, $ordered:expr) => {
        impl<K: $($key)*, V, $($generics)*> Table for $map {
            type Key = K;
            type Value = V;
            const CONTENTS: Contents = Contents::Map;

            fn with_capacity($len: usize) -> Self {
                $new
            }

            fn count(&self) -> usize {
                self.len()
            }

            fn add(&mut self, key: K, value: V) -> bool {
                self.insert(key, value).is_none()
            }

            fn in_order(&self) -> impl Iterator<Item = (&K, &V)> {
                $ordered(self.iter())
            }

            fn pair_values(&mut self, other: &mut Self, visit: impl Fn(&mut V, &mut V)) {
                for (key, value) in self {
                    other.get_mut(key).into_iter().for_each(|twin| visit(value, twin));
                }
            }
        }

        impl<K: Wire + $($key)*, V: Wire, $($generics)*> Wire for $map {
            type WireForm<A: Attrs> = TableForm<A, K::WireForm<Member<A>>, V::WireForm<Element<A>>>;
        }

        #[diagnostic::do_not_recommend]
        impl<K: Wire + $($key)*, V, $($generics)*> Holder for $map {
            type Held = V;
            type Inward<A: Attrs> = Element<A>;
            type Holding<A: Attrs, F: Form<V>> = TableForm<A, K::WireForm<Member<A>>, F>;
        }

        #[diagnostic::do_not_recommend]
        impl<K: Wire + $($key)*, V: Axial, $($generics)*> Axial for $map {
            type AxialForm<A: Attrs> = TableForm<A, K::WireForm<Member<A>>, V::AxialForm<Element<A>>>;
        }

        #[diagnostic::do_not_recommend]
        impl<K: $($key)*, V, $($generics)*> Mapping for $map {
            type Key = K;
            type Value = V;
            type Mapped<A: Attrs, KeyForm: Form<K>, ValueForm: Form<V>> = TableForm<A, KeyForm, ValueForm>;
        }

        impl<K: $($key)*, $($generics)*> Table for $set {
            type Key = K;
            type Value = ();
            const CONTENTS: Contents = Contents::Set;

            fn with_capacity($len: usize) -> Self {
                $new
            }

            fn count(&self) -> usize {
                self.len()
            }

            fn add(&mut self, key: K, (): ()) -> bool {
                self.insert(key)
            }

            fn in_order(&self) -> impl Iterator<Item = (&K, &())> {
                $ordered(self.iter().map(|key| (key, &())))
            }
        }

        impl<K: Wire + $($key)*, $($generics)*> Wire for $set {
            type WireForm<A: Attrs> = TableForm<A, K::WireForm<Element<A>>, Bare<()>>;
        }

        #[diagnostic::do_not_recommend]
        impl<K: $($key)*, $($generics)*> Holder for $set {
            type Held = K;
            type Inward<A: Attrs> = Element<A>;
            type Holding<A: Attrs, F: Form<K>> = TableForm<A, F, Bare<()>>;
        }
    };
}

tables!([] [Ord] BTreeMap<K, V>, BTreeSet<K>, |_| Self::new(), core::convert::identity);

#[cfg(feature = "std")]
const _: () = {
    use core::hash::{BuildHasher, Hash};
    use std::collections::{HashMap, HashSet};

    fn sorted<K: Ord, V>(entries: impl Iterator<Item = (K, V)>) -> impl Iterator<Item = (K, V)> {
        let mut entries: alloc::vec::Vec<_> = entries.collect();
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        entries.into_iter()
    }

    tables!(
        [Hasher: BuildHasher + Default] [Ord + Hash] HashMap<K, V, Hasher>, HashSet<K, Hasher>,
        |len| Self::with_capacity_and_hasher(len, Hasher::default()), sorted
    );
};
