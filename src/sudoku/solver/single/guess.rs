//! Chooses where to guess when deduction has stopped.

use fearless_simd::prelude::*;

use super::cubes::Cubes;
use super::stored::StoredGrid;
use crate::sudoku::solver::kernel::three;

/// Cells are compared by a 16-bit key: rank, score, index. The index makes every key different.
const INDEX_BITS: u32 = 7;
/// The score says how much a guess at the cell is likely to decide.
const SCORE_BITS: u32 = 6;
/// The score of a cell before each solved peer takes one off.
const BASE_SCORE: u16 = 32;

impl<S: Simd, V: SimdInt<S, Element = u16>, const N: usize> Cubes<S, V, N> {
    /// The rank and score of each cell, 0 if it is solved. Two candidates rank above three, and
    /// three above more. A comparison gives -1 where it holds, so adding one counts down.
    #[cfg_attr(optimized, inline(always))]
    fn merits(self) -> Self {
        let none = self.0[0].all(0);
        let past_one = three!(|k| self.0[k].without_lowest());
        let past_two = three!(|k| past_one[k].without_lowest());
        let solved = three!(|k| past_one[k].equals(none));
        let up_to_two = three!(|k| past_two[k].equals(none));
        let pairs = Self(three!(|k| self.0[k] & up_to_two[k] & !solved[k]));

        let peers = Self(solved).sum_over_houses();
        let across = pairs.union().nearby::<0, 1>();
        let down = Self([pairs.by_columns().union().nearby::<1, 0>(); 3]).by_rows();
        Self(three!(|k| {
            let (cells, up_to_three) = (self.0[k], past_two[k].without_lowest().equals(none));
            let rank = (up_to_two[k] + up_to_three).shl(SCORE_BITS);
            let mut merit = none.all(BASE_SCORE) - rank + peers.0[k];
            // A guess at a digit that a nearby pair has solves that cell too.
            for shared in [cells & across, cells & down.0[k]] {
                merit = merit + shared.equals(none) - shared.equals(cells);
            }
            merit & !solved[k]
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

    /// Divides the solutions in two at the cell of greatest merit: those with its lowest candidate,
    /// and the rest.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn split(self, simd: S) -> (Self, Self) {
        let (indices, merits) = (
            Self::load(simd, const { &StoredGrid::cells::<N>() }),
            self.merits(),
        );
        let keys = three!(|k| indices.0[k] | merits.0[k].shl(INDEX_BITS));
        let best = keys[0].max(keys[1]).max(keys[2]).greatest();
        let chosen = three!(|k| keys[k].equals(best));
        let rest = three!(|k| self.0[k].without_lowest());
        (
            Self(three!(|k| self.0[k] & !(chosen[k] & rest[k]))),
            Self(three!(|k| self.0[k] & (rest[k] | !chosen[k]))),
        )
    }
}
