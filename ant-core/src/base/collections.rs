//! The collections that the compiler uses.

pub use cranelift_entity::{EntityRef, PrimaryMap};
use foldhash::fast::RandomState;

/// A hash map that iterates in the order of insertion, so that no output depends on the random seed of its hasher.
pub type Map<K, V> = indexmap::IndexMap<K, V, RandomState>;

/// A hash set that iterates in the order of insertion.
pub type Set<T> = indexmap::IndexSet<T, RandomState>;

/// Declares index types, which cannot be mistaken for one another. Each can be the key of a [`PrimaryMap`].
macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u32);

        cranelift_entity::entity_impl!($name);
    )*};
}

pub(crate) use ids;

/// Returns a map in which each of the first `count` ids has `value`.
pub fn filled<K: EntityRef, V: Clone>(count: usize, value: V) -> PrimaryMap<K, V> {
    vec![value; count].into()
}
