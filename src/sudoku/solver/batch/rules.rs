//! The round of deductions, on every lane at once.

use fearless_simd::prelude::*;

use super::plane::{Plane, any, population, some_and_several};
use crate::sudoku::solver::kernel::three;

/// A plane for each of the triads of a band or stack, by box and then by line.
type Triads<S> = [[Plane<S>; 3]; 3];

/// One grid of candidates in each lane.
pub(super) struct Planes<S: Simd> {
    /// By digit, then by cell.
    pub(super) candidates: [[Plane<S>; 81]; 9],
    /// By cell: it has two candidates or more.
    pub(super) unsolved: [Plane<S>; 81],
    /// By box, then by digit: the digit has two places or more in the box.
    unplaced: [[Plane<S>; 9]; 9],
}

/// What the rounds found. Lanes that are in neither plane have settled.
#[derive(Clone, Copy)]
pub(super) struct Findings<S: Simd> {
    /// There is no solution.
    pub(super) dead: Plane<S>,
    /// The last round solved a cell. Other removals do not count: more rounds for their sake would
    /// save few guesses.
    pub(super) changed: Plane<S>,
}

/// The cell in `row` and `column` of a box.
#[cfg_attr(optimized, inline(always))]
pub(super) const fn cell(band: usize, stack: usize, row: usize, column: usize) -> usize {
    (band * 3 + row) * 9 + stack * 3 + column
}

/// The box of each cell.
static BOX_OF: [u8; 81] = {
    let mut boxes = [0; 81];
    let mut cell = 0;
    while cell < 81 {
        boxes[cell] = (cell / 27 * 3 + cell % 9 / 3) as u8;
        cell += 1;
    }
    boxes
};

impl<S: Simd> Planes<S> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(simd: S) -> Self {
        let zero = Plane::<S>::splat(simd, 0);
        Self {
            candidates: [[zero; 81]; 9],
            unsolved: [zero; 81],
            unplaced: [[zero; 9]; 9],
        }
    }

    /// The nine candidates of a cell.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn of_cell(&self, cell: usize) -> [[Plane<S>; 3]; 3] {
        three!(|i| three!(|j| self.candidates[3 * i + j][cell]))
    }

    /// Runs rounds until at most `still_changing` lanes still change. Also returns how many it ran.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn propagate(&mut self, simd: S, still_changing: usize) -> (Findings<S>, u64) {
        for cell in 0..81 {
            self.unsolved[cell] = some_and_several::<S>(self.of_cell(cell)).1;
        }
        let zero = Plane::<S>::splat(simd, 0);
        let mut found = Findings::<S> {
            dead: zero,
            changed: zero,
        };
        let mut scratch = [[[[zero; 3]; 3]; 3]; 2];
        let mut rounds = 0;
        loop {
            found.changed = zero;
            for digit in 0..9 {
                self.deduce_for_digit(digit, &mut scratch, &mut found);
            }
            self.deduce_for_cells(&mut found);
            rounds += 1;
            if population::<S>(found.changed & !found.dead) <= still_changing {
                return (found, rounds);
            }
        }
    }

    /// Rules 1 and 2: keeps a digit to the triads where it can still stand. The stacks see what
    /// the bands have removed, which saves one round in eight.
    #[cfg_attr(optimized, inline(always))]
    fn deduce_for_digit(
        &mut self,
        digit: usize,
        scratch: &mut [[Triads<S>; 3]; 2],
        found: &mut Findings<S>,
    ) {
        let places = &mut self.candidates[digit];
        let [present_down, claimed_down] = scratch;
        for band in 0..3 {
            let places = &mut places.as_chunks_mut::<27>().0[band];
            let unsolved = &self.unsolved.as_chunks::<27>().0[band];
            let boxes = three!(|stack| {
                let here = three!(|r| three!(|c| places[cell(0, stack, r, c)]));
                let alone = three!(|r| three!(|c| here[r][c] & !unsolved[cell(0, stack, r, c)]));
                claimed_down[stack][band] = three!(|c| any::<S>(three!(|r| alone[r][c])));
                (
                    three!(|r| any::<S>(here[r])),
                    three!(|r| any::<S>(alone[r])),
                )
            });
            let across = arrangements::<S>(three!(|b| boxes[b].0), three!(|b| boxes[b].1));
            found.dead |= !any::<S>(across[0]);
            three!(|stack| {
                let kept = three!(|r| three!(|c| {
                    let place = &mut places[cell(0, stack, r, c)];
                    *place &= across[stack][r];
                    *place
                }));
                present_down[stack][band] = three!(|c| any::<S>(three!(|r| kept[r][c])));
            });
        }
        for stack in 0..3 {
            let down = arrangements::<S>(present_down[stack], claimed_down[stack]);
            found.dead |= !any::<S>(down[0]);
            for band in 0..3 {
                let kept = three!(|r| three!(|c| {
                    let place = &mut places[cell(band, stack, r, c)];
                    *place &= down[band][c];
                    *place
                }));
                self.unplaced[band * 3 + stack][digit] = some_and_several::<S>(kept).1;
            }
        }
    }

    /// Rule 3: a digit with one place left in a box has that cell to itself.
    #[cfg_attr(optimized, inline(always))]
    fn deduce_for_cells(&mut self, found: &mut Findings<S>) {
        let (mut alive, mut changed) = (!found.dead, found.changed);
        for (cell, &index) in BOX_OF.iter().enumerate() {
            let unplaced = &self.unplaced[usize::from(index).min(8)];
            let digits = self.of_cell(cell);
            let taken = any::<S>(three!(|i| any::<S>(three!(
                |j| digits[i][j] & !unplaced[3 * i + j]
            ))));
            let kept = three!(|i| three!(|j| {
                let kept = digits[i][j] & !(unplaced[3 * i + j] & taken);
                self.candidates[3 * i + j][cell] = kept;
                kept
            }));
            let (some, several) = some_and_several::<S>(kept);
            alive &= some & !(taken & several);
            changed |= self.unsolved[cell] ^ several;
            self.unsolved[cell] = several;
        }
        (found.dead, found.changed) = (!alive, changed);
    }
}

/// The triads that lie on one of the six ways to put a digit once in each box and line of a band,
/// given where it is `present` and where it is `claimed` by a naked single.
#[cfg_attr(optimized, inline(always))]
fn arrangements<S: Simd>(present: Triads<S>, claimed: Triads<S>) -> Triads<S> {
    let open = three!(|b| three!(
        |l| present[b][l] & !(claimed[(b + 1) % 3][l] | claimed[(b + 2) % 3][l])
    ));
    // Three arrangements step one line on from box to box, and three step one line back. Each is
    // indexed by its line in the first box.
    let rising = three!(|l| open[0][l] & open[1][(l + 1) % 3] & open[2][(l + 2) % 3]);
    let falling = three!(|l| open[0][l] & open[1][(l + 2) % 3] & open[2][(l + 1) % 3]);
    three!(|b| three!(|l| rising[(l + 2 * b) % 3] | falling[(l + b) % 3]))
}
