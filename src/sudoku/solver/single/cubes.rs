//! The candidates of one grid in three cubes, and the round of deductions on them.

use fearless_simd::prelude::*;

use super::cube::Cube;
use super::stored::StoredGrid;
use crate::sudoku::{DigitSet, Grid};

/// The candidates of all 81 cells.
///
/// Lane `[band, stack, line]` of the three cubes holds the three cells of one horizontal triad, so
/// the digits of all 27 triads are an OR of the cubes. The cubes take the diagonals of each box, so
/// every vertical triad has one cell in each of them too, and two rotations line those up:
///
/// ```text
///              the cube that     its line,       its line,
///              holds each cell   as stored       by columns
///   one box       0  1  2         0  0  0         0  1  2
///                 2  0  1         1  1  1         0  1  2
///                 1  2  0         2  2  2         0  1  2
/// ```
#[derive(Clone, Copy)]
pub(super) struct Cubes<S, V, const N: usize>(pub(super) [Cube<S, V, N>; 3]);

/// What a round found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Round {
    /// It removed a candidate.
    Progress,
    /// It changed nothing: the grid is solved, or needs a guess.
    Settled,
    /// There is no solution.
    Dead,
}

impl<S: Simd, V: SimdInt<S, Element = u16>, const N: usize> Cubes<S, V, N> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn load(simd: S, StoredGrid([a, b, c]): &StoredGrid) -> Self {
        Self([
            Cube::load(simd, a),
            Cube::load(simd, b),
            Cube::load(simd, c),
        ])
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn store(self, stored: &mut StoredGrid) {
        for (cube, to) in self.0.into_iter().zip(&mut stored.0) {
            cube.store(to);
        }
    }

    /// The grid, if each cell has one candidate.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn grid(mut self) -> Grid {
        for cells in &mut self.0 {
            // A digit is the number of bits up to and including its own.
            *cells = (*cells + *cells - cells.all(1)).len();
        }
        let mut digits = StoredGrid::BLANK;
        self.store(&mut digits);
        digits.grid::<N>()
    }

    /// The same cells with a vertical triad in each lane.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn by_columns(self) -> Self {
        let [a, b, c] = self.0;
        Self([a, b.rotate::<0, 0, 2>(), c.rotate::<0, 0, 1>()])
    }

    /// Undoes [`by_columns`](Self::by_columns).
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn by_rows(self) -> Self {
        let [a, b, c] = self.0;
        Self([a, b.rotate::<0, 0, 1>(), c.rotate::<0, 0, 2>()])
    }

    /// The digits of each triad.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn union(self) -> Cube<S, V, N> {
        self.0[0] | self.0[1] | self.0[2]
    }

    /// Whether no cell has two candidates or more.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn is_full(self) -> bool {
        let [a, b, c] = self.0;
        (a.without_lowest() | b.without_lowest() | c.without_lowest()).is_zero()
    }

    /// Applies every rule once.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn round(&mut self) -> Round {
        // Rules 1 and 2, in the bands and then in the stacks.
        let [a, b, c] = self.0;
        let naked = Self([a.singles(), b.singles(), c.singles()]);
        let across = self.arrangements::<0, 1>(naked);
        let down = self.by_columns().arrangements::<1, 0>(naked.by_columns());
        let down = Self([down; 3]).by_rows();
        let left = Self([
            a & across & down.0[0],
            b & across & down.0[1],
            c & across & down.0[2],
        ]);

        // Rule 3. `placed` has the digits that are in just one cell of the box, in this triad.
        let ([a, b, c], here) = (left.0, left.union());
        let elsewhere = here.rotate::<0, 0, 1>() | here.rotate::<0, 0, 2>();
        let placed = !(elsewhere | a & b | c & (a | b));
        let (none, mut removed) = (a.all(0), a.all(0));
        for (cells, left) in self.0.iter_mut().zip(left.0) {
            let kept = (left & placed).if_equal(none, left, left & placed);
            removed = removed | (*cells ^ kept);
            *cells = kept;
        }

        // The digits with no place in a box, and the triads with an empty cell.
        let homeless = (here | elsewhere) ^ a.all(DigitSet::ALL.bits());
        let emptied = a.all(1).saturating_sub(a.min(b).min(c));
        if !(homeless | emptied).is_zero() {
            Round::Dead
        } else if removed.is_zero() {
            Round::Settled
        } else {
            Round::Progress
        }
    }

    /// The digits of each triad that lie on an arrangement, given the `naked` singles: in the
    /// bands for `<0, 1>`, in the stacks for `<1, 0>`.
    #[cfg_attr(optimized, inline(always))]
    fn arrangements<const BAND: usize, const STACK: usize>(self, naked: Self) -> Cube<S, V, N> {
        let (next, last) = naked.union().along::<BAND, STACK, 0>();
        let open = self.union() & !(next | last);
        // The other two boxes must take the other two lines, in one order or the other.
        let (next_1, last_1) = open.along::<BAND, STACK, 1>();
        let (next_2, last_2) = open.along::<BAND, STACK, 2>();
        open & (next_1 & last_2 | next_2 & last_1)
    }
}
