//! A sparse matrix, stored by rows or by columns.

use alloc::vec::Vec;

use crate::cover::model::{Id, refill};

/// The rows or the columns of a matrix, each a list of places `I` with their coefficients.
#[derive(Clone, Debug)]
pub(crate) struct Lines<I, T = i32> {
    pub terms: Vec<(I, T)>,
    /// Where each line ends in `terms`.
    ends: Vec<u32>,
}

impl<I, T> Default for Lines<I, T> {
    fn default() -> Self {
        let (terms, ends) = (Vec::new(), Vec::new());
        Self { terms, ends }
    }
}

impl<I: Id, T: Copy + Default> Lines<I, T> {
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// Keeps the first `count` lines.
    pub fn truncate(&mut self, count: usize) {
        self.ends.truncate(count);
        self.terms
            .truncate(self.ends.last().map_or(0, |&end| end as usize));
    }

    pub fn push(&mut self, line: impl IntoIterator<Item = (I, T)>) {
        self.terms.extend(line);
        self.ends.push(self.terms.len() as u32);
    }

    #[inline]
    pub fn line(&self, id: impl Id) -> &[(I, T)] {
        let start = id.index().checked_sub(1).map_or(0, |last| self.ends[last]);
        &self.terms[start as usize..self.ends[id.index()] as usize]
    }

    /// Becomes the transpose of `other`, whose places are below `count`, by a counting sort.
    pub fn transpose<J: Id>(&mut self, other: &Lines<J, T>, count: usize) {
        refill(&mut self.ends, count, 0);
        for (place, _) in &other.terms {
            self.ends[place.index()] += 1;
        }
        // Each end begins at the start of its line, and moves on as the line fills.
        let mut start = 0;
        for end in &mut self.ends {
            start += core::mem::replace(end, start);
        }
        self.terms
            .resize(other.terms.len(), (I::new(0), T::default()));
        for id in I::all(other.count()) {
            for &(place, coefficient) in other.line(id) {
                let end = &mut self.ends[place.index()];
                self.terms[*end as usize] = (id, coefficient);
                *end += 1;
            }
        }
    }
}
