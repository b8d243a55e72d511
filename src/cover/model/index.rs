//! Indices that cannot be mixed up, and the vectors and sets that take them.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::num::NonZeroU32;
use core::ops::{Deref, DerefMut, Index, IndexMut};

use bitvec::vec::BitVec;

use crate::Stop;

/// The place of something in a list, counted from 0.
pub(crate) trait Id: Copy {
    fn new(index: usize) -> Self;

    fn index(self) -> usize;

    /// The first `count` of them.
    fn all(count: usize) -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..count).map(Self::new)
    }
}

impl Id for usize {
    fn new(index: usize) -> Self {
        index
    }

    fn index(self) -> usize {
        self
    }
}

/// Makes an [`Id`] of a struct that wraps a `u32`.
macro_rules! id_type {
    ($Name:ident) => {
        impl $crate::cover::model::Id for $Name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use id_type;

/// An item of a matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ItemId(pub u32);
id_type!(ItemId);

/// An option of a [`Problem`](super::Problem), known by its place in the order in which the options
/// were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OptionId(u32);
id_type!(OptionId);

impl OptionId {
    /// How many options were added before it.
    #[must_use]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A colour of a matrix. It is stored from 1, so that `Option<Colour>` is one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour(NonZeroU32);

impl Id for Colour {
    fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A vector with a `T` for each `I`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct IdVec<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T: Clone> IdVec<I, T> {
    /// So many copies of `value`.
    pub fn filled(length: usize, value: T) -> Self {
        Self(vec![value; length], PhantomData)
    }

    /// Each element with its index.
    pub fn enumerate(&self) -> impl Iterator<Item = (I, &T)> + Clone {
        I::all(self.len()).zip(&self.0)
    }
}

impl<I, T> Default for IdVec<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I, T> FromIterator<T> for IdVec<I, T> {
    fn from_iter<E: IntoIterator<Item = T>>(elements: E) -> Self {
        Self(Vec::from_iter(elements), PhantomData)
    }
}

impl<I, T> Deref for IdVec<I, T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<I, T> DerefMut for IdVec<I, T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<I: Id, T> Index<I> for IdVec<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for IdVec<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// Makes `list` `length` copies of `value`, in the memory that it has.
pub(crate) fn refill<T: Clone>(list: &mut Vec<T>, length: usize, value: T) {
    list.clear();
    list.resize(length, value);
}

/// Makes room for `length` elements in all. If they are very many, a refusal is an error and does
/// not abort the program. A small problem, such as any Sudoku, never has that error to handle.
#[inline]
pub(crate) fn reserve<T>(list: &mut Vec<T>, length: usize) -> Result<(), Stop> {
    let more = length.saturating_sub(list.len());
    if length > 1 << 20 {
        return list.try_reserve_exact(more).map_err(|_| Stop::Memory);
    }
    list.reserve(more);
    Ok(())
}

/// A set of items or of options, a bit for each. It grows to hold what it is given.
#[derive(Clone, Debug)]
pub(crate) struct IdSet<I>(BitVec, PhantomData<I>);

impl<I: Id> IdSet<I> {
    /// Adds `id`, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, id: I) -> bool {
        !self.replace(id, true)
    }

    /// Adds or removes `id`, and says whether it was a member before.
    #[inline]
    pub fn replace(&mut self, id: I, is_member: bool) -> bool {
        if id.index() >= self.0.len() {
            grow(&mut self.0, id.index() + 1);
        }
        self.0.replace(id.index(), is_member)
    }

    #[inline]
    pub fn contains(&self, id: I) -> bool {
        self.0.get(id.index()).is_some_and(|bit| *bit)
    }

    pub fn extend(&mut self, ids: impl IntoIterator<Item = I>) {
        ids.into_iter().for_each(|id| _ = self.insert(id));
    }

    /// The members, ascending.
    pub fn iter(&self) -> impl Iterator<Item = I> {
        self.0.iter_ones().map(I::new)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// Makes `bits` at least `length` long.
#[cold]
fn grow(bits: &mut BitVec, length: usize) {
    bits.resize(length.next_power_of_two().max(256), false);
}

impl<I> Default for IdSet<I> {
    fn default() -> Self {
        Self(BitVec::new(), PhantomData)
    }
}

impl<I: Id> FromIterator<I> for IdSet<I> {
    fn from_iter<E: IntoIterator<Item = I>>(ids: E) -> Self {
        let mut set = Self::default();
        set.extend(ids);
        set
    }
}
