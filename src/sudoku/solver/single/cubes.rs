//! The candidates of one grid in three cubes, and the round of deductions on them.

use fearless_simd::prelude::*;

use super::cube::Cube;
use super::stored::StoredGrid;
use crate::sudoku::solver::kernel::three;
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
pub(super) struct Cubes<S: Simd>(pub(super) [Cube<S>; 3]);

impl<S: Simd> Cubes<S> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn load(simd: S, stored: &StoredGrid) -> Self {
        Self(three!(|k| Cube::load(simd, &stored.0[k])))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn store(self, stored: &mut StoredGrid) {
        three!(|k| self.0[k].store(&mut stored.0[k]));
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
        digits.grid()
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
    pub(super) fn union(self) -> Cube<S> {
        self.0[0] | self.0[1] | self.0[2]
    }

    /// Whether no cell has two candidates or more.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn is_full(self) -> bool {
        self.without_lowest().union().is_zero()
    }

    /// Each cell without its lowest candidate.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn without_lowest(self) -> Self {
        Self(three!(|k| self.0[k].without_lowest()))
    }

    /// The digits that naked singles claim in each horizontal triad, and in each vertical one.
    #[cfg_attr(optimized, inline(always))]
    fn claims(self) -> [Cube<S>; 2] {
        let [a, b, c] = self.0;
        let naked = Self([a.singles(), b.singles(), c.singles()]);
        [naked.union(), naked.by_columns().union()]
    }

    /// Runs rounds until one solves no cell, and adds them to `rounds`. False at a dead end.
    ///
    /// Other removals do not count: more rounds for their sake would save few guesses.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn settle(&mut self, rounds: &mut u64) -> bool {
        let mut claims = self.claims();
        let mut before = claims[0].checksum();
        loop {
            *rounds += 1;
            let Some(solved) = self.round(&mut claims) else {
                return false;
            };
            let after = solved.checksum();
            if after.simd_eq(before).all_true() {
                // A hidden single that is still not naked shares its cell with another.
                return claims[0].checksum().simd_eq(after).all_true();
            }
            before = after;
        }
    }

    /// Applies every rule once, and renews the `claims`. Returns the digits that each horizontal
    /// triad has solved, or `None` at a dead end.
    #[cfg_attr(optimized, inline(always))]
    fn round(&mut self, claims: &mut [Cube<S>; 2]) -> Option<Cube<S>> {
        // Rules 1 and 2, in the bands and then in the stacks.
        let across = self.arrangements::<0, 1>(claims[0]);
        let [a, b, c] = self.0;
        let left @ Self([a, b, c]) = Self([a & across, b & across, c & across]);
        let down = left.by_columns().arrangements::<1, 0>(claims[1]);
        let down = Self([down; 3]).by_rows();
        let left @ Self([a, b, c]) = Self([a & down.0[0], b & down.0[1], c & down.0[2]]);

        // A hidden single has nothing to claim from its box, so this need not wait for rule 3.
        *claims = left.claims();

        // Rule 3. `placed` has the digits that are in just one cell of the box, in this triad.
        let here = left.union();
        let placed = !(here.beside() | a & b | c & (a | b));
        self.0 = three!(|k| {
            let hidden = left.0[k] & placed;
            hidden.if_equal(a.all(0), left.0[k], hidden)
        });
        // Each digit needs a place in each box, and each cell a candidate.
        let is_dead = here.lacks_or_zero(DigitSet::ALL.bits(), a.min(b).min(c));
        (!is_dead).then_some(claims[0] | placed & here)
    }

    /// The digits of each triad that lie on an arrangement, given those `claimed`: in the
    /// bands for `<0, 1>`, in the stacks for `<1, 0>`.
    #[cfg_attr(optimized, inline(always))]
    fn arrangements<const BAND: usize, const STACK: usize>(self, claimed: Cube<S>) -> Cube<S> {
        let open = self.union() & !claimed.beside();
        // The other two boxes must take the other two lines, in one order or the other.
        let (next_1, last_1) = open.along::<BAND, STACK, 1>();
        let (next_2, last_2) = open.along::<BAND, STACK, 2>();
        open & (next_1 & last_2 | next_2 & last_1)
    }
}
