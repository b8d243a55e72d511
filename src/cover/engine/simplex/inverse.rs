//! The inverse of a basis: an LU factorisation, and for each pivot since then an *eta* matrix, which is
//! the identity but for one column.
//!
//! The factors are kept both by columns and by rows, so that every solve skips the zeros of its vector.
//! In a large problem those are nearly all of it (Hall and McKinnon, 2005).

use alloc::vec::Vec;

use super::elimination::Elimination;
use super::node::RowId;
use super::vector::{BLOCK, Lines, TINY, Vector, transposed};
use crate::cover::model::{Id, IdVec, id_type, refill};

/// The place of a pivot in the factorisation, and so of its row and of its variable in the basis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Slot(u32);
id_type!(Slot);

type Factor = Lines<Slot, Slot, f64>;

#[derive(Clone, Debug, Default)]
pub(super) struct Inverse {
    pub slots: IdVec<RowId, Slot>,
    pub rows: IdVec<Slot, RowId>,
    /// The two factors off their diagonals, by columns and by rows.
    lower: [Factor; 2],
    upper: [Factor; 2],
    /// One over the diagonal of the lower. That of the upper is all ones.
    scales: Vec<f64>,
    /// For each eta, its slot with one over its entry there, and then its other entries.
    pub etas: Lines<usize, Slot, f64>,
    /// The effort of the solves, until it is taken.
    pub effort: u64,
}

impl Inverse {
    /// Takes the factors that `elimination` has found for a matrix of `size` rows.
    pub fn load(&mut self, elimination: &Elimination, size: usize) {
        refill(&mut self.slots, size, Slot::new(size));
        self.rows.clear();
        let pivots = &elimination.pivots;
        for row in pivots.iter().map(|pivot| pivot.0).chain(RowId::all(size)) {
            if self.slots[row].index() == size {
                self.slots[row] = Slot::new(self.rows.len());
                self.rows.push(row);
            }
        }
        self.scales = pivots.iter().map(|pivot| 1.0 / pivot.2).collect();
        self.scales.resize(size, 1.0);
        let factors = [&mut self.lower, &mut self.upper].into_iter();
        for ([columns, rows], found) in factors.zip([&elimination.lower, &elimination.upper]) {
            columns.truncate(0);
            for &(_, column, _) in pivots {
                let terms = found[column].iter().filter(|term| term.1.abs() > TINY);
                columns.push(terms.map(|&(row, value)| (self.slots[row], value)));
            }
            (pivots.len()..size).for_each(|_| _ = columns.push([]));
            *rows = transposed(columns, size);
            self.effort += 4 * (size + columns.values.len()) as u64;
        }
        self.etas.truncate(0);
    }

    /// Multiplies a column vector by the inverse.
    pub fn solve(&mut self, vector: &mut Vector<Slot>) {
        self.effort += substitute::<false>(&self.lower[0], &self.scales, vector);
        self.effort += substitute::<true>(&self.upper[0], &[], vector) + self.etas.len() as u64;
        for eta in (0..self.etas.len()).map(|nth| &self.etas[nth]) {
            let ((slot, scale), terms) = (eta[0], &eta[1..]);
            if vector.get(slot).abs() > TINY {
                let value = vector.get(slot) * scale;
                vector.set(slot, value);
                vector.add(-value, terms);
                self.effort += terms.len() as u64 / 2;
            }
        }
    }

    /// Multiplies a row vector by the inverse.
    pub fn solve_transposed(&mut self, vector: &mut Vector<Slot>) {
        for eta in (0..self.etas.len()).rev().map(|nth| &self.etas[nth]) {
            // Four sums run side by side.
            let ((slot, scale), (fours, rest)) = (eta[0], eta[1..].as_chunks::<4>());
            let term = |(slot, value): (Slot, f64)| value * vector.get(slot);
            let [a, b, c, d] = fours.iter().fold([0.0; 4], |sums, four| {
                core::array::from_fn(|nth| sums[nth] + term(four[nth]))
            });
            let sum = (rest.iter()).fold(a + b + (c + d), |sum, &entry| sum + term(entry));
            if sum != 0.0 || vector.get(slot) != 0.0 {
                vector.set(slot, (vector.get(slot) - sum) * scale);
            }
        }
        self.effort += ((5 * self.etas.len() + self.etas.values.len()) / 3) as u64;
        self.effort += substitute::<false>(&self.upper[1], &[], vector);
        self.effort += substitute::<true>(&self.lower[1], &self.scales, vector);
    }

    /// Notes that a new column has come in at `slot`. [`solve`](Self::solve) has taken it to `column`.
    pub fn replace(&mut self, slot: Slot, column: &Vector<Slot>) {
        let others = column.terms.iter().filter(|term| term.0 != slot);
        self.etas.values.push((slot, 1.0 / column.get(slot)));
        self.etas.push(others.copied());
    }
}

/// Solves a triangular system, whose `lines` reach only the slots still to come: the earlier ones if it goes
/// `BACK`. Without `scales` its diagonal is all ones. Gives the effort.
fn substitute<const BACK: bool>(lines: &Factor, scales: &[f64], vector: &mut Vector<Slot>) -> u64 {
    let ordered = |nth, count| if BACK { count - 1 - nth } else { nth };
    let (blocks, mut effort) = (vector.marks.len(), vector.marks.len() / 2);
    for block in (0..blocks).map(|nth| ordered(nth, blocks)) {
        if !vector.marks[block] {
            continue;
        }
        effort += BLOCK;
        for slot in (0..BLOCK).map(|nth| block * BLOCK + ordered(nth, BLOCK)) {
            if vector.values[slot].abs() > TINY {
                vector.values[slot] *= scales.get(slot).unwrap_or(&1.0);
                let terms = &lines[Slot::new(slot)];
                vector.add(-vector.values[slot], terms);
                effort += 6 + terms.len() / 2;
            }
        }
    }
    effort as u64
}
