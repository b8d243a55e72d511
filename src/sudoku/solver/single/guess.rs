//! Chooses where to guess when deduction has stopped.

use fearless_simd::prelude::*;

use super::cube::{Cube, StoredCube};
use super::cubes::Cubes;
use super::stored::StoredGrid;
use crate::sudoku::solver::kernel::three;

/// Cells are compared by a 16-bit key: a score, then the index, which makes every key different.
const INDEX_BITS: u32 = 7;
/// The score of a cell before each solved peer takes one off.
const BASE_SCORE: u16 = 32;

impl<S: Simd> Cubes<S> {
    /// The unsolved cells that have the fewest candidates, with the others empty. There must be one.
    #[cfg_attr(optimized, inline(always))]
    fn fewest(self) -> Self {
        debug_assert!(!self.is_full());
        let none = self.0[0].all(0);
        let mut rest = self.without_lowest();
        let unsolved = three!(|k| self.0[k] & !rest.0[k].equals(none));
        loop {
            rest = rest.without_lowest();
            let fewest = Self(three!(|k| unsolved[k] & rest.0[k].equals(none)));
            if !fewest.union().is_zero() {
                return fewest;
            }
        }
    }

    /// The key of each cell, or 0 unless it has the fewest candidates. The score says how much a
    /// guess there is likely to decide. A comparison gives -1 where it holds, so adding one counts down.
    #[cfg_attr(optimized, inline(always))]
    fn keys(self, simd: S) -> Self {
        let none = self.0[0].all(0);
        let rest = self.without_lowest();
        let fewest = self.fewest();
        let indices = Self::load(simd, const { &StoredGrid::cells() });
        let peers = Self(three!(|k| rest.0[k].equals(none))).sum_over_houses();
        let across = fewest.union().further::<0, 1>();
        let down = Self([fewest.by_columns().union().further::<1, 0>(); 3]).by_rows();
        Self(three!(|k| {
            // A guess at a digit that another such cell has, further along the line, narrows that
            // cell too, and solves it if it is a pair.
            let (cells, mut shared) = (fewest.0[k], none);
            for digits in [cells & across, cells & down.0[k]] {
                shared = shared + digits.equals(none) - digits.equals(cells);
            }
            let score = none.all(BASE_SCORE) + peers.0[k] + shared.shl(1);
            (score.shl(INDEX_BITS) + indices.0[k]) & !cells.equals(none)
        }))
    }

    /// For each cell, the sum of the values in its row, column and box.
    #[cfg_attr(optimized, inline(always))]
    fn sum_over_houses(self) -> Self {
        let ([a, b, c], [d, e, f]) = (self.0, self.by_columns().0);
        let (across, down) = (a + b + c, d + e + f);
        let (next, last) = across.along::<0, 1, 0>();
        let row_and_box =
            next + last + across + across.rotate::<0, 0, 1>() + across.rotate::<0, 0, 2>();
        let (next, last) = down.along::<1, 0, 0>();
        let [a, b, c] = Self([next + last; 3]).by_rows().0;
        Self([a + row_and_box, b + row_and_box, c + row_and_box])
    }

    /// The greatest key in every lane, and the key of each cell.
    #[cfg_attr(optimized, inline(always))]
    fn best(self, simd: S) -> (Cube<S>, [Cube<S>; 3]) {
        let Self(keys @ [a, b, c]) = self.keys(simd);
        (a.max(b).max(c).greatest(), keys)
    }

    /// The index of the cell that [`split`](Self::split) would guess at, unless all are solved.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn best_cell(self, simd: S) -> Option<u32> {
        if self.is_full() {
            return None;
        }
        let mut best = StoredCube::default();
        self.best(simd).0.store(&mut best);
        Some(u32::from(best.0[0][0]) % (1 << INDEX_BITS))
    }

    /// The grid with none but `digits` left in the cell at `index`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn restrict(self, simd: S, index: u16, digits: u16) -> Self {
        let Self(indices) = Self::load(simd, const { &StoredGrid::cells() });
        let (index, digits) = (indices[0].all(index), indices[0].all(digits));
        Self(three!(|k| self.0[k] & (digits | !indices[k].equals(index))))
    }

    /// Divides the solutions in two at the cell with the greatest key: those with its lowest
    /// candidate, and the rest.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn split(self, simd: S) -> (Self, Self) {
        let (best, keys) = self.best(simd);
        let Self(rest) = self.without_lowest();
        let chosen = three!(|k| keys[k].equals(best));
        (
            Self(three!(|k| self.0[k] & !(chosen[k] & rest[k]))),
            Self(three!(|k| self.0[k] & (rest[k] | !chosen[k]))),
        )
    }
}
