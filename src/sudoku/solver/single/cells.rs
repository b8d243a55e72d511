//! The candidates of one grid in nine vectors, and the round of deductions on them.

use fearless_simd::prelude::*;

use super::boxes::{Boxes, across, down};
use super::stored::StoredGrid;
use crate::sudoku::solver::kernel::three;
use crate::sudoku::{DigitSet, Grid};

/// A vector for each row and column of a box: 81 values in all.
///
/// So whatever stays within a box is plain logic between vectors. Only the triads of other boxes
/// take a shuffle to reach.
#[derive(Clone, Copy)]
pub(super) struct Cells<S: Simd>(pub(super) [[Boxes<S>; 3]; 3]);

/// A vector for each horizontal triad of a box, or for each vertical one.
pub(super) type Triads<S> = [Boxes<S>; 3];

/// [`Cells`] from an expression for a row and column. A closure would risk not being inlined.
macro_rules! cells {
    (|$row:ident, $column:ident| $value:expr) => {
        Cells(three!(|$row| three!(|$column| $value)))
    };
}

pub(super) use cells;

impl<S: Simd> Cells<S> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn load(simd: S, stored: &StoredGrid) -> Self {
        cells!(|r, c| Boxes::load_array(simd, stored.0[r][c]))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn store(self) -> StoredGrid {
        StoredGrid(three!(|r| three!(|c| *self.0[r][c])))
    }

    /// The grid, if each cell has one candidate.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn grid(self) -> Grid {
        // A digit is the number of bits up to and including its own.
        let digits = cells!(|r, c| (self.0[r][c] + self.0[r][c] - 1).count_ones());
        digits.store().grid()
    }

    /// The union of each horizontal triad.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn rows(self) -> Triads<S> {
        three!(|r| any(self.0[r]))
    }

    /// The union of each vertical triad.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn columns(self) -> Triads<S> {
        three!(|c| any(three!(|r| self.0[r][c])))
    }

    /// Each set without its lowest digit.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn without_lowest(self) -> Self {
        cells!(|r, c| self.0[r][c] & (self.0[r][c] - 1))
    }

    /// Whether every set is empty.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn is_empty(self) -> bool {
        any(self.rows()).simd_eq(0).all_true()
    }

    /// Whether no cell has two candidates or more.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn is_full(self) -> bool {
        self.without_lowest().is_empty()
    }

    /// The digits that naked singles claim in each horizontal triad, and in each vertical one.
    #[cfg_attr(optimized, inline(always))]
    fn claims(self) -> [Triads<S>; 2] {
        let naked = cells!(|r, c| {
            // The bits up to the lowest, less the set minus one: zero if there is any higher bit.
            let less = self.0[r][c] - 1;
            (self.0[r][c] ^ less).saturating_sub(less)
        });
        [naked.rows(), naked.columns()]
    }

    /// Runs rounds until one solves no cell, and adds them to `rounds`. False at a dead end.
    ///
    /// Other removals do not count: more rounds for their sake would save few guesses.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn settle(&mut self, rounds: &mut u64) -> bool {
        let mut claims = self.claims();
        loop {
            *rounds += 1;
            let before = any(claims[0]);
            if !self.round(claims) {
                return false;
            }
            claims = self.claims();
            if any(claims[0]).simd_eq(before).all_true() {
                return true;
            }
        }
    }

    /// Applies every rule once, given the `claims`. False at a dead end.
    #[cfg_attr(optimized, inline(always))]
    fn round(&mut self, [in_rows, in_columns]: [Triads<S>; 2]) -> bool {
        // Rules 1 and 2, in the bands and then in the stacks.
        let open = unclaimed(self.rows(), in_rows);
        let rows = arrangements(open, three!(|r| across(open[r])));
        let left = cells!(|r, c| self.0[r][c] & rows[r]);
        let open = unclaimed(left.columns(), in_columns);
        let columns = arrangements(open, three!(|c| down(open[c])));
        let left = cells!(|r, c| left.0[r][c] & columns[c]);

        // Rule 3. A digit that is in one row and one column of a box has one place there.
        let unplaced = most(left.rows()) | most(columns);
        *self = cells!(|r, c| {
            let hidden = left.0[r][c] & !unplaced;
            hidden.simd_eq(0).select(left.0[r][c], hidden)
        });

        // Each digit needs a place in each box, and each cell a candidate.
        let [a, b, c] = three!(|r| left.0[r][0].min(left.0[r][1]).min(left.0[r][2]));
        let lacks_digit = any(columns).simd_ne(DigitSet::ALL.bits());
        (lacks_digit | a.min(b).min(c).simd_eq(0)).all_false()
    }
}

/// The digits that are in at least one of the three.
#[cfg_attr(optimized, inline(always))]
pub(super) fn any<S: Simd>([a, b, c]: Triads<S>) -> Boxes<S> {
    a | b | c
}

/// The digits that are in at least two of the three.
#[cfg_attr(optimized, inline(always))]
fn most<S: Simd>([a, b, c]: Triads<S>) -> Boxes<S> {
    a & b | c & (a | b)
}

/// The digits `present` in each triad that no other triad of its box has claimed.
#[cfg_attr(optimized, inline(always))]
fn unclaimed<S: Simd>(present: Triads<S>, claims: Triads<S>) -> Triads<S> {
    three!(|line| present[line] & !(claims[(line + 1) % 3] | claims[(line + 2) % 3]))
}

/// The digits `open` in each triad that lie on an arrangement, given those open in the `others` of
/// each line: the other two boxes must take the other two lines, in one order or the other.
#[cfg_attr(optimized, inline(always))]
fn arrangements<S: Simd>(open: Triads<S>, others: [[Boxes<S>; 2]; 3]) -> Triads<S> {
    three!(|line| {
        let (one, other) = (others[(line + 1) % 3], others[(line + 2) % 3]);
        open[line] & (one[0] & other[1] | one[1] & other[0])
    })
}
