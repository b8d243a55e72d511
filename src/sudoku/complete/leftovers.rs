//! A quick proof that some jigsaw regions have no grid, which a search of a large one never finds.
//!
//! By the *law of leftovers*, a run of lines holds the same values as that many regions. So the
//! cells that only the lines cover hold the same values as those that only the regions cover.

use alloc::vec::Vec;

use crate::sudoku::Shape;
use crate::sudoku::model::shape::Houses;

/// Whether some leftover cell shares a house with every cell that could match it.
pub(super) fn contradict(shape: &Shape) -> bool {
    let (side, regions, houses_of) = (shape.side(), shape.regions(), shape.houses_of());
    let unmatched = |these: &[Houses], those: &[Houses]| {
        (these.iter()).any(|this| those.iter().all(|that| this & that != 0))
    };
    shape.runs_of_lines().into_iter().any(|lines| {
        // Any regions would do. Those with the fewest cells outside the lines leave the fewest over.
        let mut nearest = Vec::from_iter((0..side).map(|region| (0_usize, region)));
        for (&houses, &region) in houses_of.iter().zip(&regions) {
            nearest[usize::from(region)].0 += usize::from(houses & lines == 0);
        }
        nearest.sort_unstable();
        let chosen = nearest[..lines.count_ones() as usize].iter();
        let chosen: Houses = chosen.map(|(_, region)| 1 << (2 * side + region)).sum();
        let only = |these: Houses, those: Houses| -> Vec<Houses> {
            let is_left_over = |houses: &Houses| houses & these != 0 && houses & those == 0;
            houses_of.iter().copied().filter(is_left_over).collect()
        };
        let (inner, outer) = (only(lines, chosen), only(chosen, lines));
        unmatched(&inner, &outer) || unmatched(&outer, &inner)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::sudoku::Puzzle;
    use crate::sudoku::matrix::PuzzleSolver;

    #[test]
    fn it_refuses_only_regions_without_a_grid() {
        let (mut random, mut solver, mut refused) =
            (Random::new(1), PuzzleSolver::new(crate::Limits::new()), 0);
        for trades in (1..=6).cycle().take(300) {
            let mut labels = Shape::with_side(6).unwrap().regions();
            for _ in 0..trades {
                let cell = random.below(29);
                labels.swap(cell, cell + [1, 6, 7][random.below(3)]);
            }
            let shape = Shape::with_regions(&labels).unwrap();
            if contradict(&shape) {
                let first_row = (1..=6).chain([0; 30]).collect();
                assert!(
                    solver
                        .solve_any(&Puzzle::bare(shape.clone(), first_row))
                        .is_err(),
                    "{shape}"
                );
                refused += 1;
            }
        }
        assert!(refused > 50);
    }
}
