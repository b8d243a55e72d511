//! Deduces what the givens imply, links the options that survive, and dances.

use super::FrameError;
use crate::small_links::Found;
use crate::sudoku::solver::{ClassicLinks, Deduction, deduce};
use crate::sudoku::{Candidates, Grid};

/// Which solution will do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// The only one.
    Unique,
    Any,
}

pub(super) fn solve(grid: &Grid, wanted: Wanted) -> Result<Grid, FrameError> {
    let solution = match deduce(grid) {
        Deduction::Solved(solution) => Ok(solution),
        Deduction::Dead => Err(FrameError::NoSolution),
        Deduction::Open(candidates) => with_links(|links| dance(links, &candidates, wanted)),
    };
    // Only a grid that failed pays for the search for a clash.
    solution.map_err(|error| grid.clash().map_or(error, FrameError::Clash))
}

fn dance(
    links: &mut ClassicLinks,
    candidates: &Candidates,
    wanted: Wanted,
) -> Result<Grid, FrameError> {
    let mut unlimited = u64::MAX;
    links.load(candidates);
    if links.search(&mut unlimited) != Found::Solution {
        return Err(FrameError::NoSolution);
    }
    let solution = links.solution();
    if wanted == Wanted::Unique && links.search(&mut unlimited) == Found::Solution {
        return Err(FrameError::MultipleSolutions);
    }
    Ok(solution)
}

/// Lends the arena that this thread keeps from one frame to the next.
fn with_links<T>(work: impl Fn(&mut ClassicLinks) -> T) -> T {
    #[cfg(feature = "std")]
    {
        use core::cell::RefCell;
        std::thread_local!(static LINKS: RefCell<ClassicLinks> = RefCell::new(ClassicLinks::new()));
        // A thread that is ending may have dropped its own already.
        if let Ok(done) = LINKS.try_with(|links| work(&mut links.borrow_mut())) {
            return done;
        }
    }
    work(&mut ClassicLinks::new())
}

#[cfg(all(test, feature = "std"))]
mod tests {
    use super::*;
    use crate::sudoku::Solver;

    #[test]
    fn every_guess_is_made_by_the_links() {
        let hard = include_str!("../../../tests/puzzles/hard.txt").lines();
        let grids = hard.filter_map(|line| line.parse::<Grid>().ok());
        assert!(grids.clone().count() > 10);
        for mut grid in grids {
            // The answer is the one that the links hold, and without a guess they reach none.
            let solution = solve(&grid, Wanted::Any).unwrap();
            assert_eq!(with_links(|links| links.solution()), solution);
            let Deduction::Open(candidates) = deduce(&grid) else {
                panic!("{grid} was settled before it was linked");
            };
            let mut links = ClassicLinks::new();
            links.load(&candidates);
            assert_eq!(links.search(&mut 0), Found::NotYet);

            // With a given less there are many solutions. A guess before linking would lose some.
            let (cell, _) = grid.givens().next().unwrap();
            grid.set(cell, None);
            let Deduction::Open(candidates) = deduce(&grid) else {
                panic!("{grid} was settled before it was linked");
            };
            for solution in Solver::new().solutions(&grid).flatten().take(200) {
                assert!(
                    solution
                        .givens()
                        .all(|(cell, digit)| candidates[cell].contains(digit))
                );
            }
        }
    }
}
