//! Factorises a basis into a lower and an upper triangle.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem;

use super::RowId;
use super::vector::TINY;
use crate::cover::model::{Id, IdVec, refill};

/// A column whose entries have all cancelled to less than this depends on the others.
const SINGULAR: f64 = 1e-7;
/// A pivot must be this share of the largest entry in its column, or errors would grow.
const THRESHOLD: f64 = 0.1;

type Sparse = Vec<(RowId, f64)>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pivot {
    pub row: RowId,
    pub column: usize,
    pub value: f64,
}

/// Gaussian elimination that pivots where few entries are left, to keep them few (Markowitz, 1957).
#[derive(Clone, Debug, Default)]
pub(super) struct Elimination {
    /// Each column's entries in the rows that have had no pivot, and in those that have.
    active: Vec<Sparse>,
    pub upper: Vec<Sparse>,
    /// What was active of each column when it had its pivot, but for the pivot.
    pub lower: Vec<Sparse>,
    /// For each row, the columns that have had an entry there, and how many of them are active.
    columns: IdVec<RowId, Vec<u32>>,
    counts: IdVec<RowId, u32>,
    /// The rows with one entry left, and the columns by their length. Both may be out of date.
    singletons: Vec<RowId>,
    shortest: BinaryHeap<Reverse<(usize, u32)>>,
    /// The pivot column, spread out. Otherwise zero.
    spread: IdVec<RowId, f64>,
    /// The pivots, in order.
    pub pivots: Vec<Pivot>,
    pub effort: u64,
}

impl Elimination {
    /// Factorises the matrix of `size` rows that has these `columns`. If it is singular or short of columns,
    /// some rows get no pivot, and the result is as if each had a unit column.
    pub fn factorise(&mut self, size: usize, columns: &[&[(RowId, i32)]]) {
        self.load(size, columns);
        while let Some((column, row)) = self.next_column() {
            let mut entries = mem::take(&mut self.lower[column]);
            mem::swap(&mut entries, &mut self.active[column]);
            for &(row, _) in &entries {
                self.counts[row] -= 1;
                self.singletons
                    .extend((self.counts[row] == 1).then_some(row));
            }
            if let Some((row, value)) = self.choose_pivot(&entries, row) {
                entries.retain(|entry| entry.0 != row);
                self.eliminate(row, value, &entries);
                self.pivots.push(Pivot { row, column, value });
            }
            self.lower[column] = entries;
        }
    }

    fn load(&mut self, size: usize, columns: &[&[(RowId, i32)]]) {
        for lists in [&mut self.active, &mut self.upper, &mut self.lower] {
            lists.resize_with(columns.len(), Vec::new);
            lists.iter_mut().for_each(Vec::clear);
        }
        self.columns.resize_with(size, Vec::new);
        self.columns.iter_mut().for_each(Vec::clear);
        refill(&mut self.counts, size, 0);
        refill(&mut self.spread, size, 0.0);
        self.pivots.clear();
        // Many columns are slacks, which are pivots as they stand. Meanwhile `spread` marks their rows.
        for (column, &entries) in columns.iter().enumerate() {
            if let [(row, 1)] = *entries
                && mem::replace(&mut self.spread[row], 1.0) == 0.0
            {
                self.pivots.push(Pivot {
                    row,
                    column,
                    value: 1.0,
                });
            }
        }
        for (column, entries) in columns.iter().enumerate() {
            self.effort += 10;
            if matches!(entries, [(_, 1)]) {
                continue;
            }
            for &(row, coefficient) in *entries {
                if self.spread[row] != 0.0 {
                    self.upper[column].push((row, coefficient.into()));
                    continue;
                }
                self.active[column].push((row, coefficient.into()));
                self.columns[row].push(column as u32);
                self.counts[row] += 1;
            }
            self.shortest
                .push(Reverse((self.active[column].len(), column as u32)));
            self.effort += (40 + 4 * entries.len() + 12 * self.active[column].len()) as u64;
        }
        self.spread.fill(0.0);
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
            if self.active[column as usize].len() == length && length > 0 {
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
