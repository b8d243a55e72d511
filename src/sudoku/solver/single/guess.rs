//! Chooses where to guess when deduction has stopped.

use fearless_simd::prelude::*;

use super::cube::Cube;
use super::cubes::Cubes;
use super::stored::StoredGrid;

/// Cells are compared by a 16-bit key: rank, score, index. The index makes every key different.
const INDEX_BITS: u32 = 7;
/// The score says how much a guess at the cell is likely to decide.
const SCORE_BITS: u32 = 7;

impl<S: Simd, V: SimdInt<S, Element = u16>, const N: usize> Cubes<S, V, N> {
    /// The rank and score of each cell, 0 if it is solved. Fewer candidates rank higher.
    #[cfg_attr(optimized, inline(always))]
    fn merits(self) -> Self {
        let (none, one, two) = (self.0[0].all(0), self.0[0].all(1), self.0[0].all(2));
        let (mut sizes, mut unsolved, mut pairs) = (self, self, self);
        for (k, cells) in self.0.into_iter().enumerate() {
            sizes.0[k] = cells.len();
            unsolved.0[k] = sizes.0[k].saturating_sub(one).min(one);
            pairs.0[k] = sizes.0[k].if_equal(two, cells, none);
        }
        let peers = unsolved.sum_over_houses();
        let by_bands = self.shared::<0, 1>(pairs.union());
        let by_stacks = self
            .by_columns()
            .shared::<1, 0>(pairs.by_columns().union())
            .by_rows();

        let mut merits = self;
        for (k, size) in sizes.0.into_iter().enumerate() {
            let rank = size.all(5).saturating_sub(size).max(one).shl(SCORE_BITS);
            let score = peers.0[k] + by_bands.0[k] + by_stacks.0[k];
            merits.0[k] = size.if_equal(one, none, rank | score);
        }
        merits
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

    /// For each cell, how many of its digits are in two-candidate cells elsewhere in its line, plus
    /// how many elsewhere in its box. Guessing such a digit solves that other cell too. `pairs` has
    /// the digits of the two-candidate cells of each triad.
    #[cfg_attr(optimized, inline(always))]
    fn shared<const BAND: usize, const STACK: usize>(self, pairs: Cube<S, V, N>) -> Self {
        let (next, last) = pairs.along::<BAND, STACK, 0>();
        let (above, below) = (pairs.rotate::<0, 0, 1>(), pairs.rotate::<0, 0, 2>());
        let mut counts = self;
        for cells in &mut counts.0 {
            *cells = (*cells & (next | last)).len() + (*cells & (above | below)).len();
        }
        counts
    }

    /// Divides the solutions in two at the cell of greatest merit: those with its lowest candidate,
    /// and the rest.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn split(self, simd: S) -> (Self, Self) {
        let mut keys = Self::load(simd, const { &StoredGrid::cells::<N>() });
        for (key, merit) in keys.0.iter_mut().zip(self.merits().0) {
            *key = *key | merit.shl(INDEX_BITS);
        }
        let best = keys.0[0].max(keys.0[1]).max(keys.0[2]).greatest();
        let (mut first, mut second) = (self, self);
        for (k, cells) in self.0.into_iter().enumerate() {
            first.0[k] = keys.0[k].if_equal(best, cells ^ cells.without_lowest(), cells);
            second.0[k] = keys.0[k].if_equal(best, cells.without_lowest(), cells);
        }
        (first, second)
    }
}
