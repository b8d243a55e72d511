//! The round of deductions, on every lane at once.
//!
//! The work is cut into short loops, which pass their results on through the fields of [`Planes`].
//! Longer ones run out of registers, and shorter ones wait on their stores.

use core::hint::black_box;

use fearless_simd::prelude::*;

use super::plane::{Plane, any, most, overlap, population, some_and_several};
use super::rows::{Rows, plane};
use crate::sudoku::solver::kernel::three;

/// A plane for each of the triads of a band or stack, by box and then by line.
type Triads<S> = [[Plane<S>; 3]; 3];

/// One grid of candidates in each lane.
pub(super) struct Planes<S: Simd> {
    pub(super) candidates: Rows<S>,
    /// By band, then by cell: it has one candidate at most.
    pub(super) solved: [[Plane<S>; 27]; 3],
    /// By band, stack and digit: the digit has one place at most in the box.
    placed: [[[Plane<S>; 9]; 3]; 3],
    /// The opposite. Rule 3 needs both, and loading a second copy is cheaper than keeping nine registers.
    unplaced: [[[Plane<S>; 9]; 3]; 3],
    /// For the digit in hand, by band: the horizontal triads that lie on an arrangement.
    across: [Triads<S>; 3],
    /// By stack: the vertical triads where it is present, and that no claim rules out.
    open: [Triads<S>; 3],
}

/// What the rounds found.
#[derive(Clone, Copy)]
pub(super) struct Findings<S: Simd> {
    /// There is no solution.
    pub(super) dead: Plane<S>,
    /// The last round solved a cell. Other removals do not count: more rounds for their sake would
    /// save few guesses.
    pub(super) changed: Plane<S>,
    /// It solved several. After just one, the next round seldom finds more, and a lane guesses.
    pub(super) lively: Plane<S>,
}

/// The place in its band of the cell in `row` and `column` of a box.
#[cfg_attr(optimized, inline(always))]
pub(super) const fn cell(stack: usize, row: usize, column: usize) -> usize {
    row * 9 + stack * 3 + column
}

/// The stack of each cell of a band.
const STACK_OF: &[usize; 27] = &{
    let (mut stacks, mut cell) = ([0; 27], 0);
    while cell < 27 {
        stacks[cell] = cell % 9 / 3;
        cell += 1;
    }
    stacks
};

impl<S: Simd> Planes<S> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(simd: S) -> Self {
        let zero = Plane::<S>::splat(simd, 0);
        Self {
            candidates: Rows::new(simd),
            solved: [[zero; 27]; 3],
            placed: [[[zero; 9]; 3]; 3],
            unplaced: [[[zero; 9]; 3]; 3],
            across: [[[zero; 3]; 3]; 3],
            open: [[[zero; 3]; 3]; 3],
        }
    }

    /// The nine candidates of a cell.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn of_cell(&self, band: usize, cell: usize) -> [[Plane<S>; 3]; 3] {
        let planes = &self.candidates.0[band];
        three!(|i| three!(|j| planes[plane(cell, 3 * i + j)]))
    }

    /// Runs rounds until at most `stragglers` lanes are lively. Also returns how many it ran.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn propagate(&mut self, simd: S, stragglers: usize) -> (Findings<S>, u64) {
        for band in 0..3 {
            for cell in 0..27 {
                self.solved[band][cell] = !some_and_several::<S>(self.of_cell(band, cell)).1;
            }
        }
        let zero = Plane::<S>::splat(simd, 0);
        let mut found = Findings::<S> {
            dead: zero,
            changed: zero,
            lively: zero,
        };
        let mut rounds = 0;
        loop {
            (found.changed, found.lively) = (zero, zero);
            for digit in 0..8 {
                found.dead |= self.deduce_for_digit(digit);
            }
            // The nines lie apart, so they need code of their own.
            found.dead |= self.deduce_for_digit(8);
            self.deduce_for_cells(&mut found);
            rounds += 1;
            if population::<S>(found.lively & !found.dead) <= stragglers {
                return (found, rounds);
            }
        }
    }

    /// Rules 1 and 2: keeps a digit to the triads where it can still stand, and returns the lanes
    /// where it cannot. The stacks see what the bands have removed, which saves one round in eight.
    #[cfg_attr(optimized, inline(always))]
    fn deduce_for_digit(&mut self, digit: usize) -> Plane<S> {
        let places = &mut self.candidates.0;
        for band in 0..3 {
            let (places, solved) = (&places[band], &self.solved[band]);
            // For each box, its open rows and the columns where a naked single claims the digit.
            let boxes = three!(|stack| {
                let here = three!(|r| three!(|c| places[plane(cell(stack, r, c), digit)]));
                let alone = three!(|r| three!(|c| here[r][c] & solved[cell(stack, r, c)]));
                let open = unclaimed::<S>(rows::<S>(here), rows::<S>(alone));
                (open, columns::<S>(alone))
            });
            self.across[band] = arrangements::<S>(three!(|stack| boxes[stack].0));
            // Has the places loaded again, where the compiler would spill all 27 to keep them.
            black_box(());
            three!(|stack| {
                let present = three!(|c| {
                    let column = three!(|r| places[plane(cell(stack, r, c), digit)]);
                    overlap::<S>(column, self.across[band][stack])
                });
                self.open[stack][band] = unclaimed::<S>(present, boxes[stack].1);
            });
        }
        let mut alive = Plane::<S>::splat(places[0][0].token(), u64::MAX);
        for stack in 0..3 {
            let down = arrangements::<S>(self.open[stack]);
            alive &= any::<S>(down[0]);
            three!(|band| {
                let kept = three!(|r| three!(|c| {
                    let place = &mut places[band][plane(cell(stack, r, c), digit)];
                    *place &= self.across[band][stack][r] & down[band][c];
                    *place
                }));
                let unplaced = most::<S>(rows::<S>(kept)) | most::<S>(down[band]);
                self.placed[band][stack][digit] = !unplaced;
                self.unplaced[band][stack][digit] = unplaced;
            });
        }
        !alive
    }

    /// Rule 3: a digit with one place left in a box has that cell to itself.
    #[cfg_attr(optimized, inline(always))]
    fn deduce_for_cells(&mut self, found: &mut Findings<S>) {
        let mut alive = !found.dead;
        for band in 0..3 {
            for (cell, &stack) in STACK_OF.iter().enumerate() {
                let (placed, unplaced) = (&self.placed[band][stack], &self.unplaced[band][stack]);
                let digits = self.of_cell(band, cell);
                let hidden = three!(|i| overlap::<S>(digits[i], three!(|j| placed[3 * i + j])));
                let taken = any::<S>(hidden);
                let kept = three!(|i| three!(|j| {
                    let kept = digits[i][j] & !(unplaced[3 * i + j] & taken);
                    self.candidates.0[band][plane(cell, 3 * i + j)] = kept;
                    kept
                }));
                let (some, several) = some_and_several::<S>(kept);
                alive &= some & !(taken & several);
                let solved_now = self.solved[band][cell] ^ !several;
                found.lively |= found.changed & solved_now;
                found.changed |= solved_now;
                self.solved[band][cell] = !several;
            }
        }
        found.dead = !alive;
    }
}

/// The union of each row of a box.
#[cfg_attr(optimized, inline(always))]
fn rows<S: Simd>(cells: [[Plane<S>; 3]; 3]) -> [Plane<S>; 3] {
    three!(|r| any::<S>(cells[r]))
}

/// The union of each column of a box.
#[cfg_attr(optimized, inline(always))]
fn columns<S: Simd>(cells: [[Plane<S>; 3]; 3]) -> [Plane<S>; 3] {
    three!(|c| any::<S>(three!(|r| cells[r][c])))
}

/// The triads of a box where a digit is `present`, unless another of them has claimed it.
#[cfg_attr(optimized, inline(always))]
fn unclaimed<S: Simd>(present: [Plane<S>; 3], claims: [Plane<S>; 3]) -> [Plane<S>; 3] {
    three!(|line| present[line] & !(claims[(line + 1) % 3] | claims[(line + 2) % 3]))
}

/// The `open` triads that lie on one of the six ways to put a digit once in each box and line.
#[cfg_attr(optimized, inline(always))]
fn arrangements<S: Simd>(open: Triads<S>) -> Triads<S> {
    // Three arrangements step one line on from box to box, and three step one line back. Each is
    // indexed by its line in the first box.
    let rising = three!(|l| open[0][l] & open[1][(l + 1) % 3] & open[2][(l + 2) % 3]);
    let falling = three!(|l| open[0][l] & open[1][(l + 2) % 3] & open[2][(l + 1) % 3]);
    three!(|b| three!(|l| rising[(l + 2 * b) % 3] | falling[(l + b) % 3]))
}
