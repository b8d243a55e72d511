//! Many short lists in one allocation.

use alloc::vec::Vec;
use core::mem;
use core::ops::{Index, IndexMut, Range};

use super::index::{Id, IdVec};

/// A list of `T` for each key `K`. The lists are laid end to end, so only the last can grow.
#[derive(Clone, Debug)]
pub(crate) struct Lists<K, T> {
    /// The elements of all the lists.
    pub values: Vec<T>,
    pub(super) ends: IdVec<K, u32>,
}

impl<K: Id, T: Copy> Lists<K, T> {
    /// `count` lists, each with the values that `pairs` gives for its key, in their order.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (K, T)> + Clone) -> Self {
        let mut lists = Self::default();
        lists.extend_grouped(count, pairs);
        lists
    }

    /// Adds `count` lists by a counting sort of `pairs`, whose keys come after those that it has.
    pub fn extend_grouped(&mut self, count: usize, pairs: impl Iterator<Item = (K, T)> + Clone) {
        let (known, mut start) = (self.len(), self.values.len() as u32);
        self.ends.resize(known + count, 0);
        pairs.clone().for_each(|(key, _)| self.ends[key] += 1);
        // Each end begins at the start of its list, and moves on as the list fills.
        for end in &mut self.ends.as_mut_slice()[known..] {
            start += mem::replace(end, start);
        }
        if let Some((_, filler)) = pairs.clone().next() {
            self.values.resize(start as usize, filler);
        }
        pairs.for_each(|(key, value)| {
            self.values[self.ends[key] as usize] = value;
            self.ends[key] += 1;
        });
    }

    /// Adds a list, and gives its key.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) -> K {
        self.values.extend(list);
        self.ends.push(self.values.len() as u32);
        K::new(self.len() - 1)
    }

    /// Keeps the first `count` lists.
    pub fn truncate(&mut self, count: usize) {
        self.ends.truncate(count);
        (self.values).truncate(self.ends.last().map_or(0, |&end| end as usize));
    }

    /// The number of lists.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Each list with its key.
    pub fn iter(&self) -> impl Iterator<Item = (K, &[T])> + Clone {
        K::all(self.len()).map(|key| (key, &self[key]))
    }
}

impl<K, T> Default for Lists<K, T> {
    fn default() -> Self {
        let (values, ends) = Default::default();
        Self { values, ends }
    }
}

impl<K: Id, T> Index<K> for Lists<K, T> {
    type Output = [T];

    #[inline]
    fn index(&self, key: K) -> &[T] {
        &self.values[span(&self.ends, key)]
    }
}

impl<K: Id, T> IndexMut<K> for Lists<K, T> {
    fn index_mut(&mut self, key: K) -> &mut [T] {
        &mut self.values[span(&self.ends, key)]
    }
}

/// The run that `id` stands for, among runs laid end to end.
#[inline]
pub(super) fn span(ends: &[u32], id: impl Id) -> Range<usize> {
    let start = id.index().checked_sub(1).map_or(0, |before| ends[before]);
    start as usize..ends[id.index()] as usize
}

/// Each of the places `0..count` after its `key`, in ascending order.
///
/// Each kind of sort adds much to the time that a dependant takes to compile. So whatever can be
/// sorted by one word is sorted here, or by `sort_by_cached_key`, which sorts the same pairs.
pub(crate) fn ranked(count: usize, key: &mut dyn FnMut(usize) -> u64) -> Vec<(u64, usize)> {
    let mut ranked = Vec::from_iter((0..count).map(|place| (key(place), place)));
    ranked.sort_unstable();
    ranked
}
