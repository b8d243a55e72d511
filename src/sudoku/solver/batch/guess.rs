//! Chooses where each lane guesses.

use fearless_simd::prelude::*;

use super::plane::{Number, Plane, count, count_nine, greater, select, sum};
use super::rules::{Planes, cell};
use crate::sudoku::solver::kernel::three;

/// The cell that each lane would guess at.
pub(super) struct Choice<S: Simd> {
    /// Whether the lane has an unsolved cell at all.
    pub(super) exists: Plane<S>,
    /// Its box in the upper four bits, and its place in the box in the lower.
    pub(super) cell: Number<S, 8>,
}

impl<S: Simd> Planes<S> {
    /// Picks the unsolved cell with the most unsolved peers, among those with two candidates if
    /// there are any, or else with three.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn choose(&self, simd: S) -> Choice<S> {
        let zero = Plane::<S>::splat(simd, 0);
        // The unsolved cells in each horizontal and vertical triad, as numbers of two bits.
        let (mut across, mut down) = ([[[[zero; 2]; 3]; 3]; 3], [[[[zero; 2]; 3]; 3]; 3]);
        for band in 0..3 {
            for stack in 0..3 {
                let unsolved = three!(|r| three!(|c| !self.solved[band][cell(stack, r, c)]));
                across[band][stack] = three!(|r| count::<S>(unsolved[r]));
                down[band][stack] = three!(|c| count::<S>(three!(|r| unsolved[r][c])));
            }
        }

        let (mut best, mut chosen) = ([zero; 7], [zero; 8]);
        for index in 0..9 {
            let (band, stack) = (index / 3, index % 3);
            let [top, middle, bottom] = &across[band][stack];
            let in_box = sum::<S, 4>(simd, &sum::<S, 3>(simd, top, middle), bottom);
            let (next, last) = (&down[(band + 1) % 3][stack], &down[(band + 2) % 3][stack]);
            let in_column = three!(|c| sum::<S, 3>(simd, &next[c], &last[c]));
            let across = &across[band];
            let (next, last) = (&across[(stack + 1) % 3], &across[(stack + 2) % 3]);
            let mut in_this_box = zero;
            for row in 0..3 {
                let in_row = sum::<S, 3>(simd, &next[row], &last[row]);
                let in_box_or_row = sum::<S, 4>(simd, &in_box, &in_row);
                three!(|column| {
                    let cell = cell(stack, row, column);
                    let [a, b, c, d, e] = sum::<S, 5>(simd, &in_box_or_row, &in_column[column]);
                    let unsolved = !self.solved[band][cell];
                    let [odd, _, four, eight] = count_nine::<S>(self.of_cell(band, cell));
                    let many = four | eight;
                    // Five bits count the unsolved peers. The two above them rank the cell: 3 for
                    // two candidates, 2 for three, 1 for more, and 0 if it is solved.
                    let merit = [a, b, c, d, e, unsolved & (many | !odd), unsolved & !many];
                    let better = greater::<S, 7>(&merit, &best);
                    for bit in 0..7 {
                        best[bit] = select::<S>([better, merit[bit], best[bit]]);
                    }
                    overwrite::<S>(&mut chosen[..4], better, row * 3 + column);
                    in_this_box |= better;
                });
            }
            overwrite::<S>(&mut chosen[4..], in_this_box, index);
        }
        Choice {
            exists: best[5] | best[6],
            cell: chosen,
        }
    }
}

/// Sets `number` to `value` in `lanes`. If the value is a constant, that takes one instruction a bit.
#[cfg_attr(optimized, inline(always))]
fn overwrite<S: Simd>(number: &mut [Plane<S>], lanes: Plane<S>, value: usize) {
    for (bit, plane) in number.iter_mut().enumerate() {
        let one = Plane::<S>::splat(lanes.token(), (value as u64 >> bit & 1).wrapping_neg());
        *plane = select::<S>([lanes, one, *plane]);
    }
}

/// The cell that each byte of [`Choice::cell`] stands for: 32 for each band, and its place there.
pub(super) static CHOSEN_CELL: [u8; 256] = {
    let mut cells = [0; 256];
    let mut at = 0;
    while at < 81 {
        let (index, nth) = (at / 9, at % 9);
        cells[index << 4 | nth] = (index / 3 * 32 + cell(index % 3, nth / 3, nth % 3)) as u8;
        at += 1;
    }
    cells
};
