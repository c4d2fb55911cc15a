//! Indexes that cannot be taken for one another.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// The index of one kind of thing.
pub trait Id: Copy {
    /// The id of the thing at `index`.
    fn at(index: usize) -> Self;

    /// Its position among its kind.
    fn index(self) -> usize;
}

/// Declares ids. Inside rustc the compiler runs unoptimised, where only `inline(always)` saves a call.
macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u32);

        impl $crate::base::Id for $name {
            #[inline(always)]
            fn at(index: usize) -> Self {
                $name(index as u32)
            }

            #[inline(always)]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

pub(crate) use ids;

/// A list that is indexed by one kind of id.
#[derive(Clone, Debug)]
pub struct IdVec<I, T> {
    items: Vec<T>,
    id: PhantomData<I>,
}

impl<I: Id, T> IdVec<I, T> {
    /// `value` for each of `count` ids.
    pub fn filled(count: usize, value: T) -> Self
    where
        T: Clone,
    {
        IdVec { items: vec![value; count], id: PhantomData }
    }

    /// The id that the next item will get.
    pub fn next_id(&self) -> I {
        I::at(self.items.len())
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> I {
        self.items.push(item);
        I::at(self.items.len() - 1)
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.items.len()).map(I::at)
    }

    pub fn values(&self) -> &[T] {
        &self.items
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (I, &T)> {
        self.items.iter().enumerate().map(|(index, item)| (I::at(index), item))
    }
}

impl<I, T> Default for IdVec<I, T> {
    fn default() -> Self {
        IdVec { items: Vec::new(), id: PhantomData }
    }
}

impl<I, T> FromIterator<T> for IdVec<I, T> {
    fn from_iter<A: IntoIterator<Item = T>>(items: A) -> Self {
        IdVec { items: Vec::from_iter(items), id: PhantomData }
    }
}

impl<I: Id, T> Index<I> for IdVec<I, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: I) -> &T {
        &self.items.as_slice()[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for IdVec<I, T> {
    #[inline(always)]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.items.as_mut_slice()[id.index()]
    }
}
