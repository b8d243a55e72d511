//! Factorises a basis into a lower and an upper triangle.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem;

use super::node::RowId;
use super::vector::TINY;
use crate::cover::model::{Id, IdVec, refill};

/// A column whose entries have all cancelled to less than this depends on the others.
const SINGULAR: f64 = 1e-7;
/// A pivot must be this share of the largest entry in its column, or errors would grow.
const THRESHOLD: f64 = 0.1;

/// The factors of a large basis can fill in until they take seconds to find. So the elimination pauses
/// after this much effort, which lets the search look at its limits.
const PAUSE: u64 = 1 << 22;

type Sparse = Vec<(RowId, f64)>;

/// Gaussian elimination that pivots where few entries are left, to keep them few (Markowitz, 1957).
#[derive(Clone, Debug, Default)]
pub(super) struct Elimination {
    /// Each column's entries in the rows that have had no pivot, and in those that have.
    active: Vec<Sparse>,
    pub upper: Vec<Sparse>,
    /// What was active of each column when it had its pivot, but for the pivot.
    pub lower: Vec<Sparse>,
    /// For each row, the columns that have had an entry there, and how many of them are active.
    holders: IdVec<RowId, Vec<usize>>,
    counts: IdVec<RowId, u32>,
    /// The rows with one entry left, and the columns by their length. Both may be out of date.
    singletons: Vec<RowId>,
    shortest: BinaryHeap<Reverse<(usize, usize)>>,
    /// The pivot column, spread out. Otherwise zero.
    spread: IdVec<RowId, f64>,
    /// The row, the column and the value of each pivot, in order.
    pub pivots: Vec<(RowId, usize, f64)>,
    pub effort: u64,
}

impl Elimination {
    /// Goes on factorising the matrix that it has loaded, and says whether it has finished. If that is
    /// singular or short of columns, some rows get no pivot, and the result is as if each had a unit column.
    pub fn factorise(&mut self) -> bool {
        let pause = self.effort + PAUSE;
        while self.effort < pause
            && let Some(column) = self.next_column()
        {
            let mut entries = mem::take(&mut self.lower[column]);
            mem::swap(&mut entries, &mut self.active[column]);
            let mut least = SINGULAR;
            for &(row, value) in &entries {
                least = least.max(THRESHOLD * value.abs());
                self.counts[row] -= 1;
                (self.singletons).extend((self.counts[row] == 1).then_some(row));
            }
            let stable = entries.iter().filter(|entry| entry.1.abs() >= least);
            if let Some(&(row, value)) = stable.min_by_key(|entry| self.counts[entry.0]) {
                entries.retain(|entry| entry.0 != row);
                self.eliminate(row, value, &entries);
                self.pivots.push((row, column, value));
            }
            self.lower[column] = entries;
        }
        self.effort < pause
    }

    /// Turns to the matrix of `size` rows that has these `columns`.
    pub fn load(&mut self, size: usize, columns: &[&[(RowId, i32)]]) {
        for lists in [&mut self.active, &mut self.upper, &mut self.lower] {
            lists.resize_with(columns.len(), Vec::new);
            lists.iter_mut().for_each(Vec::clear);
        }
        self.holders.resize_with(size, Vec::new);
        self.holders.iter_mut().for_each(Vec::clear);
        refill(&mut self.counts, size, 0);
        refill(&mut self.spread, size, 0.0);
        self.pivots.clear();
        self.singletons.clear();
        self.shortest.clear();
        self.effort = 10 * columns.len() as u64;
        // Many columns are slacks, which are pivots as they stand. Meanwhile `spread` marks their rows.
        let mut others = Vec::new();
        for (column, &entries) in columns.iter().enumerate() {
            match *entries {
                [(row, 1)] if mem::replace(&mut self.spread[row], 1.0) == 0.0 => {
                    self.pivots.push((row, column, 1.0));
                }
                _ => others.push(column),
            }
        }
        for column in others {
            for &(row, coefficient) in columns[column] {
                if self.spread[row] == 0.0 {
                    self.activate(row, column, coefficient.into());
                } else {
                    self.upper[column].push((row, coefficient.into()));
                }
            }
            let length = self.active[column].len();
            self.shortest.push(Reverse((length, column)));
            self.effort += (40 + 4 * columns[column].len() + 12 * length) as u64;
        }
        self.spread.fill(0.0);
        let singletons = RowId::all(size).filter(|&row| self.counts[row] == 1);
        self.singletons.extend(singletons);
    }

    fn activate(&mut self, row: RowId, column: usize, value: f64) {
        self.active[column].push((row, value));
        self.holders[row].push(column);
        self.counts[row] += 1;
    }

    /// The column to pivot in: one that has the only entry of some row, or else the shortest.
    fn next_column(&mut self) -> Option<usize> {
        let is_active = |&&column: &&usize| !self.active[column].is_empty();
        while let Some(row) = self.singletons.pop() {
            if let Some(&column) = self.holders[row].iter().find(is_active) {
                return Some(column);
            }
        }
        loop {
            let Reverse((length, column)) = self.shortest.pop()?;
            if self.active[column].len() == length && length > 0 {
                return Some(column);
            }
        }
    }

    /// Clears `row` from every active column, by subtracting multiples of the pivot's `others`.
    fn eliminate(&mut self, row: RowId, pivot: f64, others: &Sparse) {
        while let Some(column) = self.holders[row].pop() {
            let active = &mut self.active[column];
            let Some(at) = active.iter().position(|entry| entry.0 == row) else {
                continue;
            };
            let times = active.swap_remove(at).1 / pivot;
            self.upper[column].push((row, times));
            self.effort += 16 + 2 * (active.len() + others.len()) as u64;
            if times.abs() > TINY && !others.is_empty() {
                (others.iter()).for_each(|&(row, value)| self.spread[row] = value);
                for (row, value) in active {
                    *value -= times * mem::take(&mut self.spread[*row]);
                }
                // What is still spread out is new to this column.
                for &(row, value) in others {
                    if mem::take(&mut self.spread[row]) != 0.0 {
                        self.activate(row, column, -times * value);
                    }
                }
            }
            (self.shortest).push(Reverse((self.active[column].len(), column)));
        }
    }
}
