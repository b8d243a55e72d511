//! The inverse of a basis: an LU factorisation, and for each pivot since then an *eta* matrix, which is
//! the identity but for one column.
//!
//! The factors are kept both by columns and by rows, so that every solve skips the zeros of its vector.
//! In a large problem those are nearly all of it (Hall and McKinnon, 2005).

use alloc::vec::Vec;

use super::elimination::Elimination;
use super::vector::{BLOCK, TINY, Vector};
use super::{Lines, RowId};
use crate::cover::model::{Id, IdVec, id_type, refill};

/// The place of a pivot in the factorisation, and so of its row and of its variable in the basis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot(u32);
id_type!(Slot);

#[derive(Clone, Debug, Default)]
pub(super) struct Inverse {
    pub slots: IdVec<RowId, Slot>,
    pub rows: IdVec<Slot, RowId>,
    /// The two factors off their diagonals, by columns and by rows.
    lower: [Lines<Slot, f64>; 2],
    upper: [Lines<Slot, f64>; 2],
    /// One over the diagonal of the lower. That of the upper is all ones.
    scales: Vec<f64>,
    /// For each eta, its slot and one over its entry there, and its other entries.
    etas: Vec<(Slot, f64)>,
    eta_columns: Lines<Slot, f64>,
    /// The effort of the solves, until it is taken.
    pub effort: u64,
}

impl Inverse {
    /// Takes the factors that `elimination` has found for a matrix of `size` rows.
    pub fn load(&mut self, elimination: &Elimination, size: usize) {
        refill(&mut self.slots, size, Slot::new(size));
        self.rows.clear();
        let pivots = elimination.pivots.iter().map(|pivot| pivot.row);
        for row in pivots.chain(RowId::all(size)) {
            if self.slots[row].index() == size {
                self.slots[row] = Slot::new(self.rows.len());
                self.rows.push(row);
            }
        }
        refill(&mut self.scales, size, 1.0);
        for (scale, pivot) in self.scales.iter_mut().zip(&elimination.pivots) {
            *scale = 1.0 / pivot.value;
        }
        for ([columns, rows], found) in [
            (&mut self.lower, &elimination.lower),
            (&mut self.upper, &elimination.upper),
        ] {
            columns.clear();
            for nth in 0..size {
                let terms = elimination
                    .pivots
                    .get(nth)
                    .map_or(&[][..], |pivot| &found[pivot.column]);
                let terms = terms.iter().filter(|term| term.1.abs() > TINY);
                columns.push(terms.map(|&(row, value)| (self.slots[row], value)));
            }
            rows.transpose(columns, size);
            self.effort += 4 * (size + columns.terms.len()) as u64;
        }
        self.keep_updates(0);
    }

    /// How many pivots there have been since the factorisation, and how many entries they have left.
    pub fn updates(&self) -> (usize, usize) {
        (self.etas.len(), self.eta_columns.terms.len())
    }

    /// Takes back all but the first `count` of those pivots.
    pub fn keep_updates(&mut self, count: usize) {
        self.etas.truncate(count);
        self.eta_columns.truncate(count);
    }

    /// Multiplies a column vector by the inverse.
    pub fn solve(&mut self, vector: &mut Vector<Slot>) {
        self.effort += substitute::<false>(&self.lower[0], Some(&self.scales), vector);
        self.effort += substitute::<true>(&self.upper[0], None, vector) + self.etas.len() as u64;
        for (nth, &(slot, scale)) in self.etas.iter().enumerate() {
            if vector.get(slot).abs() > TINY {
                let (value, terms) = (
                    vector.get(slot) * scale,
                    self.eta_columns.line(Slot::new(nth)),
                );
                vector.set(slot, value);
                vector.add(-value, terms);
                self.effort += terms.len() as u64 / 2;
            }
        }
    }

    /// Multiplies a row vector by the inverse.
    pub fn solve_transposed(&mut self, vector: &mut Vector<Slot>) {
        for (nth, &(slot, scale)) in self.etas.iter().enumerate().rev() {
            // Four sums run side by side.
            let (fours, rest) = self.eta_columns.line(Slot::new(nth)).as_chunks::<4>();
            let term = |(slot, value): (Slot, f64)| value * vector.get(slot);
            let [a, b, c, d] = fours.iter().fold([0.0; 4], |sums, four| {
                core::array::from_fn(|nth| sums[nth] + term(four[nth]))
            });
            let sum = (rest.iter()).fold(a + b + (c + d), |sum, &entry| sum + term(entry));
            if sum != 0.0 || vector.get(slot) != 0.0 {
                vector.set(slot, (vector.get(slot) - sum) * scale);
            }
        }
        self.effort += (2 * self.etas.len() + self.eta_columns.terms.len() / 3) as u64;
        self.effort += substitute::<false>(&self.upper[1], None, vector);
        self.effort += substitute::<true>(&self.lower[1], Some(&self.scales), vector);
    }

    /// Notes that a new column has come in at `slot`. [`solve`](Self::solve) took it to `column`, which
    /// has `pivot` there.
    pub fn replace(&mut self, slot: Slot, pivot: f64, column: &[(Slot, f64)]) {
        let others = column.iter().filter(|term| term.0.index() != slot.index());
        self.eta_columns.push(others.copied());
        self.etas.push((slot, 1.0 / pivot));
    }
}

/// Solves a triangular system, whose `lines` reach only the slots still to come. Gives the effort.
fn substitute<const BACKWARDS: bool>(
    lines: &Lines<Slot, f64>,
    scales: Option<&[f64]>,
    vector: &mut Vector<Slot>,
) -> u64 {
    let ordered = |nth, count| if BACKWARDS { count - 1 - nth } else { nth };
    let (blocks, mut effort) = (vector.marks.len(), vector.marks.len() / 2);
    for block in (0..blocks).map(|nth| ordered(nth, blocks)) {
        if !vector.marks[block] {
            continue;
        }
        effort += BLOCK;
        for slot in (0..BLOCK).map(|nth| block * BLOCK + ordered(nth, BLOCK)) {
            if vector.values[slot].abs() > TINY {
                vector.values[slot] *= scales.map_or(1.0, |scales| scales[slot]);
                let terms = lines.line(Slot::new(slot));
                vector.add(-vector.values[slot], terms);
                effort += 6 + terms.len() / 2;
            }
        }
    }
    effort as u64
}
