//! Sparse matrices, and a vector that costs time in proportion to its non-zero part, and little more when
//! that is all of it.

use alloc::vec::Vec;

use crate::cover::model::{Id, Lists, refill};

/// Anything smaller is rounding error, and is taken for zero.
pub(super) const TINY: f64 = 1e-11;
pub(super) const BLOCK: usize = 8;

/// A sparse matrix. For each row or column `K`, it has the places `I` of its entries, and their values.
pub(crate) type Lines<K, I, T = i32> = Lists<K, (I, T)>;

/// The same matrix stored the other way, in so many lines.
pub(super) fn transposed<K: Id, I: Id, T: Copy>(of: &Lines<K, I, T>, len: usize) -> Lines<I, K, T> {
    let pairs = |key| of[key].iter().map(move |&(at, value)| (at, (key, value)));
    Lists::grouped(len, K::all(of.len()).flat_map(pairs))
}

/// A number for each `I`, in blocks. Only the blocks that are marked can have any but zeros.
#[derive(Clone, Debug, Default)]
pub(super) struct Vector<I> {
    pub values: Vec<f64>,
    pub marks: Vec<bool>,
    /// The numbers that were not zero when it was last [gathered](Self::gather).
    pub terms: Vec<(I, f64)>,
}

impl<I: Id> Vector<I> {
    /// Becomes `length` zeros.
    pub fn reset(&mut self, length: usize) {
        let blocks = self.values.as_chunks_mut::<BLOCK>().0.iter_mut();
        let marked = blocks.zip(&self.marks).filter(|(_, mark)| **mark);
        marked.for_each(|(block, _)| *block = [0.0; BLOCK]);
        self.values.resize(length.next_multiple_of(BLOCK), 0.0);
        refill(&mut self.marks, length.div_ceil(BLOCK), false);
    }

    #[inline]
    pub fn get(&self, id: I) -> f64 {
        self.values[id.index()]
    }

    #[inline]
    pub fn set(&mut self, id: I, value: f64) {
        self.values[id.index()] = value;
        self.marks[id.index() / BLOCK] = true;
    }

    /// Adds a multiple of `terms`.
    #[inline]
    pub fn add<T: Copy + Into<f64>>(&mut self, times: f64, terms: &[(I, T)]) {
        let (values, marks) = (&mut self.values[..], &mut self.marks[..]);
        for &(id, value) in terms {
            values[id.index()] += times * value.into();
            marks[id.index() / BLOCK] = true;
        }
    }

    /// The marked blocks, each after the place where it starts.
    #[inline]
    pub fn blocks(&self) -> impl Iterator<Item = (usize, &[f64; BLOCK])> {
        let blocks = self.values.as_chunks::<BLOCK>().0.iter().zip(&self.marks);
        let marked = blocks.enumerate().filter(|(_, (_, mark))| **mark);
        marked.map(|(nth, (block, _))| (nth * BLOCK, block))
    }

    /// Puts the numbers that are not zero in `terms`.
    pub fn gather(&mut self) {
        let mut terms = core::mem::take(&mut self.terms);
        terms.clear();
        for (start, block) in self.blocks() {
            // Each is written, and only then counted, since a branch would be mispredicted.
            let (mut found, mut count) = ([(I::new(0), 0.0); BLOCK], 0);
            for (nth, &value) in block.iter().enumerate() {
                found[count % BLOCK] = (I::new(start + nth), value);
                count += usize::from(value.abs() > TINY);
            }
            terms.extend_from_slice(&found);
            terms.truncate(terms.len() - BLOCK + count);
        }
        self.terms = terms;
    }
}
