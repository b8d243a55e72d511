//! The inverse of a basis, as a product of sparse *eta* matrices: each is the identity but for one
//! column. An LU factorisation gives the first of them, and each pivot appends one more.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem;

use super::RowId;
use crate::cover::model::{Id, IdVec, refill};

/// Anything smaller is rounding error, and is taken for zero.
pub(super) const TINY: f64 = 1e-11;
/// A column whose entries have all cancelled to less than this depends on the others.
const SINGULAR: f64 = 1e-7;
/// A pivot must be this share of the largest entry in its column, or errors would grow.
const THRESHOLD: f64 = 0.1;

/// A number for each row of the basis.
pub(super) type Vector = IdVec<RowId, f64>;
type Sparse = Vec<(RowId, f64)>;

#[derive(Clone, Copy, Debug)]
struct Eta {
    row: RowId,
    /// One over the entry in that row.
    scale: f64,
    /// Where the other entries of its column start and end.
    span: (usize, usize),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Inverse {
    etas: Vec<Eta>,
    entries: Sparse,
}

impl Inverse {
    /// About the effort of one [`solve`](Self::solve).
    pub fn size(&self) -> u64 {
        (2 * self.etas.len() + self.entries.len() / 2) as u64
    }

    /// Multiplies a column vector by the inverse.
    pub fn solve(&self, vector: &mut [f64]) {
        for eta in &self.etas {
            if vector[eta.row.index()].abs() > TINY {
                vector[eta.row.index()] *= eta.scale;
                let times = vector[eta.row.index()];
                for &(row, value) in &self.entries[eta.span.0..eta.span.1] {
                    vector[row.index()] -= times * value;
                }
            }
        }
    }

    /// Multiplies a row vector by the inverse.
    pub fn solve_transposed(&self, vector: &mut [f64]) {
        for eta in self.etas.iter().rev() {
            // Four sums run side by side.
            let (fours, rest) = self.entries[eta.span.0..eta.span.1].as_chunks::<4>();
            let term = |(row, value): (RowId, f64)| value * vector[row.index()];
            let [a, b, c, d] = fours.iter().fold([0.0; 4], |sums, four| {
                core::array::from_fn(|nth| sums[nth] + term(four[nth]))
            });
            let sum = rest
                .iter()
                .fold(a + b + (c + d), |sum, &entry| sum + term(entry));
            vector[eta.row.index()] = (vector[eta.row.index()] - sum) * eta.scale;
        }
    }

    /// Notes that a new column, which [`solve`](Self::solve) took to `column`, has come in at `row`.
    pub fn replace(&mut self, row: RowId, column: &Vector) {
        let entries = column.enumerate().map(|(row, &value)| (row, value));
        self.push(row, column[row], entries);
    }

    fn push(&mut self, row: RowId, pivot: f64, column: impl Iterator<Item = (RowId, f64)>) {
        let start = self.entries.len();
        let others = column.filter(|&(other, value)| value.abs() > TINY && other != row);
        self.entries.extend(others);
        if start < self.entries.len() || pivot != 1.0 {
            let (scale, span) = (1.0 / pivot, (start, self.entries.len()));
            self.etas.push(Eta { row, scale, span });
        }
    }
}

/// Gaussian elimination that pivots where few entries are left, to keep them few (Markowitz, 1957).
#[derive(Clone, Debug, Default)]
pub(super) struct Elimination {
    /// Each column's entries in the rows that have had no pivot, and in those that have.
    active: Vec<Sparse>,
    upper: Vec<Sparse>,
    /// For each row, the columns that have had an entry there, and how many of them are active.
    columns: IdVec<RowId, Vec<u32>>,
    counts: IdVec<RowId, u32>,
    /// The rows with one entry left, and the columns by their length. Both may be out of date.
    singletons: Vec<RowId>,
    shortest: BinaryHeap<Reverse<(usize, u32)>>,
    /// The pivot column, spread out. Otherwise zero.
    spread: Vector,
    /// The row and column of each pivot, in order.
    pub pivots: Vec<(RowId, usize)>,
    pub effort: u64,
}

impl Elimination {
    /// Inverts the matrix of `size` rows that has these `columns`. If it is singular or short of columns,
    /// some rows get no pivot, and the result is as if each had a unit column.
    pub fn invert<'c>(
        &mut self,
        size: usize,
        columns: impl Iterator<Item = &'c [(RowId, i32)]>,
        inverse: &mut Inverse,
    ) {
        self.load(size, columns);
        inverse.etas.clear();
        inverse.entries.clear();
        while let Some((column, row)) = self.next_column() {
            let mut entries = mem::take(&mut self.active[column]);
            for &(row, _) in &entries {
                self.counts[row] -= 1;
                self.singletons
                    .extend((self.counts[row] == 1).then_some(row));
            }
            if let Some((row, pivot)) = self.choose_pivot(&entries, row) {
                entries.retain(|entry| entry.0 != row);
                inverse.push(row, pivot, entries.iter().copied());
                self.eliminate(row, pivot, &entries);
                self.pivots.push((row, column));
            }
            entries.clear();
            self.active[column] = entries;
        }
        for &(row, column) in self.pivots.iter().rev() {
            inverse.push(row, 1.0, self.upper[column].iter().copied());
        }
    }

    fn load<'c>(&mut self, size: usize, columns: impl Iterator<Item = &'c [(RowId, i32)]>) {
        self.active.resize_with(size, Vec::new);
        self.upper.resize_with(size, Vec::new);
        self.columns.resize_with(size, Vec::new);
        self.columns.iter_mut().for_each(Vec::clear);
        refill(&mut self.counts, size, 0);
        refill(&mut self.spread, size, 0.0);
        self.pivots.clear();
        for (column, entries) in columns.take(size).enumerate() {
            self.upper[column].clear();
            for &(row, coefficient) in entries {
                self.active[column].push((row, coefficient.into()));
                self.columns[row].push(column as u32);
                self.counts[row] += 1;
            }
            self.shortest.push(Reverse((entries.len(), column as u32)));
            self.effort += 40 + 16 * entries.len() as u64;
        }
        let rows = RowId::all(size);
        self.singletons
            .extend(rows.filter(|&row| self.counts[row] == 1));
    }

    /// The column to pivot in, and the row if that has no other entry.
    fn next_column(&mut self) -> Option<(usize, Option<RowId>)> {
        let is_active = |column: &&u32| !self.active[**column as usize].is_empty();
        while let Some(row) = self.singletons.pop() {
            if let Some(&column) = self.columns[row].iter().find(is_active) {
                return Some((column as usize, Some(row)));
            }
        }
        loop {
            let Reverse((length, column)) = self.shortest.pop()?;
            if self.active[column as usize].len() == length {
                return Some((column as usize, None));
            }
        }
    }

    fn choose_pivot(&self, entries: &Sparse, wish: Option<RowId>) -> Option<(RowId, f64)> {
        let largest = entries
            .iter()
            .fold(0.0, |most, entry| entry.1.abs().max(most));
        let least = SINGULAR.max(THRESHOLD * largest);
        let stable = entries.iter().filter(|entry| entry.1.abs() >= least);
        let best = stable.min_by_key(|&&(row, _)| (Some(row) != wish, self.counts[row]));
        best.copied()
    }

    /// Clears `row` from every active column, by subtracting multiples of the pivot's `others`.
    fn eliminate(&mut self, row: RowId, pivot: f64, others: &Sparse) {
        for nth in 0..self.columns[row].len() {
            let column = self.columns[row][nth];
            let active = &mut self.active[column as usize];
            let Some(at) = active.iter().position(|entry| entry.0 == row) else {
                continue;
            };
            let times = active.swap_remove(at).1 / pivot;
            self.upper[column as usize].push((row, times));
            self.effort += 16 + 2 * (active.len() + others.len()) as u64;
            if times.abs() > TINY && !others.is_empty() {
                for &(row, value) in others {
                    self.spread[row] = value;
                }
                for (row, value) in active.iter_mut() {
                    *value -= times * mem::take(&mut self.spread[*row]);
                }
                // What is still spread out is new to this column.
                for &(row, value) in others {
                    if mem::take(&mut self.spread[row]) != 0.0 {
                        active.push((row, -times * value));
                        self.columns[row].push(column);
                        self.counts[row] += 1;
                    }
                }
            }
            self.shortest.push(Reverse((active.len(), column)));
        }
        self.columns[row].clear();
    }
}
