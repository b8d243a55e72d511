//! Chooses where to guess when deduction has stopped.

use fearless_simd::prelude::*;

use super::boxes::{Boxes, across, down};
use super::cells::{Cells, cells};
use super::stored::StoredGrid;
use crate::sudoku::solver::kernel::three;

/// Cells are compared by a 16-bit key: a score, then the index, which makes every key different.
const INDEX_BITS: u32 = 7;
/// The score of a cell before each solved peer takes one off.
const BASE_SCORE: u16 = 64;

/// -1 in the lanes where `a` equals `b`, and 0 in the rest.
#[cfg_attr(optimized, inline(always))]
fn equal<S: Simd>(a: Boxes<S>, b: impl SimdInto<Boxes<S>, S>) -> Boxes<S> {
    let all = Boxes::splat(a.simd, u16::MAX);
    a.simd_eq(b).select(all, !all)
}

/// 1 in the lanes where all of `digits` are among `others`, -1 where none is, and 0 in the rest.
#[cfg_attr(optimized, inline(always))]
fn shared<S: Simd>(digits: Boxes<S>, others: Boxes<S>) -> Boxes<S> {
    equal(digits & others, 0) - equal(digits & others, digits)
}

impl<S: Simd> Cells<S> {
    /// The cells that have the fewest candidates among the unsolved, with the others empty. There
    /// must be an unsolved cell.
    #[cfg_attr(optimized, inline(always))]
    fn fewest(self) -> Self {
        let mut rest = self.without_lowest();
        let unsolved = cells!(|r, c| self.0[r][c] & !equal(rest.0[r][c], 0));
        loop {
            rest = rest.without_lowest();
            let fewest = cells!(|r, c| unsolved.0[r][c] & equal(rest.0[r][c], 0));
            if !fewest.is_empty() {
                return fewest;
            }
        }
    }

    /// For each cell, the sum of the values in its row, column and box.
    #[cfg_attr(optimized, inline(always))]
    fn sum_over_houses(self) -> Self {
        let rows = three!(|r| self.0[r][0] + self.0[r][1] + self.0[r][2]);
        let in_box = rows[0] + rows[1] + rows[2];
        let rows = three!(|r| {
            let [next, last] = across(rows[r]);
            next + last + in_box
        });
        let columns = three!(|c| {
            let [next, last] = down(self.0[0][c] + self.0[1][c] + self.0[2][c]);
            next + last
        });
        cells!(|r, c| rows[r] + columns[c])
    }

    /// Divides the solutions in two at a cell where a guess is likely to decide much: those with
    /// its lowest candidate, and the rest.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn split(self, simd: S) -> (Self, Self) {
        let (rest, fewest) = (self.without_lowest(), self.fewest());
        let solved_peers = cells!(|r, c| equal(rest.0[r][c], 0)).sum_over_houses();

        // A guess at a digit that a like cell further along its line has solves that cell too.
        let (rows, columns) = (fewest.rows(), fewest.columns());
        let rows = three!(|r| {
            let [next, last] = across(rows[r]);
            next | last
        });
        let columns = three!(|c| {
            let [next, last] = down(columns[c]);
            next | last
        });
        let indices = Self::load(simd, &StoredGrid::CELLS);
        let keys = cells!(|r, c| {
            let digits = fewest.0[r][c];
            let shared = shared(digits, rows[r]) + shared(digits, columns[c]);
            let score = solved_peers.0[r][c] + shared + shared + BASE_SCORE;
            ((score << INDEX_BITS) + indices.0[r][c]) & !equal(digits, 0)
        });

        let [a, b, c] = three!(|r| keys.0[r][0].max(keys.0[r][1]).max(keys.0[r][2]));
        let best = a.max(b).max(c).reduce_max();
        let chosen = cells!(|r, c| equal(keys.0[r][c], best));
        (
            cells!(|r, c| self.0[r][c] & !(chosen.0[r][c] & rest.0[r][c])),
            cells!(|r, c| self.0[r][c] & (rest.0[r][c] | !chosen.0[r][c])),
        )
    }
}
