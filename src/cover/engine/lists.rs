//! Many lists, laid end to end in one vector.

use alloc::vec::Vec;

use crate::cover::model::Id;

/// Lists that are numbered from 0. They grow and shrink only at the end.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    pub values: Vec<T>,
    /// Where each list ends in `values`.
    ends: Vec<u32>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        let (values, ends) = (Vec::new(), Vec::new());
        Self { values, ends }
    }
}

impl<T: Copy> Lists<T> {
    /// So many lists, in which each of `pairs` puts a value after the number of its list. This is a
    /// counting sort, so the values of one list keep their order.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let (mut ends, mut total) = (alloc::vec![0; count], 0);
        pairs.clone().for_each(|(nth, _)| ends[nth] += 1);
        // Each end begins at the start of its list, and moves on as the list fills.
        for end in &mut ends {
            total += core::mem::replace(end, total);
        }
        let any = pairs.clone().next();
        let mut values = any.map_or(Vec::new(), |(_, any)| alloc::vec![any; total as usize]);
        pairs.for_each(|(nth, value)| {
            values[ends[nth] as usize] = value;
            ends[nth] += 1;
        });
        Self { values, ends }
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn get(&self, nth: usize) -> &[T] {
        let start = nth.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.values[start as usize..self.ends[nth] as usize]
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.values.extend(list);
        self.ends.push(self.values.len() as u32);
    }

    /// Keeps the first `count` lists.
    pub fn truncate(&mut self, count: usize) {
        self.ends.truncate(count);
        let end = self.ends.last().map_or(0, |&end| end as usize);
        self.values.truncate(end);
    }
}

/// A sparse matrix, stored by rows or by columns. Each line has the places of its entries, and their values.
pub(crate) type Lines<I, T = i32> = Lists<(I, T)>;

impl<I: Id, T: Copy> Lines<I, T> {
    #[inline]
    pub fn line(&self, id: impl Id) -> &[(I, T)] {
        self.get(id.index())
    }

    /// The same matrix stored the other way, in so many lines.
    pub fn transposed<J: Id>(&self, count: usize) -> Lines<J, T> {
        let pairs = |id| (self.line(id).iter()).map(move |&(at, value)| (at.index(), (id, value)));
        Lists::grouped(count, J::all(self.count()).flat_map(pairs))
    }
}
