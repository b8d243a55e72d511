//! Deduces what the givens imply, links the options that survive, and dances.

use super::FrameError;
use crate::cover::{Driver, Engine};
use crate::sudoku::matrix::MatrixBuilder;
use crate::sudoku::solver::{Deduction, deduce};
use crate::sudoku::{Candidates, Grid, Shape, SolveError};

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
        Deduction::Dead => Err(SolveError::NoSolution),
        Deduction::Open(candidates) => with_links(|links| links.search(&candidates, wanted)),
    };
    solution.map_err(|error| error.or_clash(grid).into())
}

/// The matrix and the arena, which are kept from one frame to the next.
struct Links {
    builder: MatrixBuilder,
    driver: Driver,
}

impl Links {
    fn new() -> Self {
        Self {
            builder: MatrixBuilder::new(&Shape::classic()),
            driver: Driver::default(),
        }
    }

    fn search(&mut self, candidates: &Candidates, wanted: Wanted) -> Result<Grid, SolveError> {
        let mut grid = candidates.singles();
        self.builder
            .load(&grid.0, |cell| candidates.bits(cell).into());
        self.driver.restart().resources.engine = Engine::Links;
        let matrix = &self.builder.problem.matrix;
        // No limit is set, so nothing can stop the search.
        let Ok(Some(placements)) = self.driver.next_solution(matrix) else {
            return Err(SolveError::NoSolution);
        };
        self.builder.place(placements, &mut grid.0);
        if wanted == Wanted::Unique && self.driver.next_solution(matrix) != Ok(None) {
            return Err(SolveError::MultipleSolutions);
        }
        Ok(grid)
    }
}

fn with_links<T>(work: impl Fn(&mut Links) -> T) -> T {
    #[cfg(feature = "std")]
    {
        use core::cell::RefCell;
        std::thread_local!(static LINKS: RefCell<Links> = RefCell::new(Links::new()));
        // A thread that is ending may have dropped its own already.
        if let Ok(done) = LINKS.try_with(|links| work(&mut links.borrow_mut())) {
            return done;
        }
    }
    work(&mut Links::new())
}

#[cfg(all(test, feature = "std"))]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::sudoku::Solver;

    /// With the links allowed no step, just those frames are filled that need no guess.
    #[test]
    fn every_guess_is_made_by_the_links() {
        let text = include_str!("../../../tests/puzzles/ordinary.txt").lines();
        let hard = include_str!("../../../tests/puzzles/hard.txt").lines();
        let mut outcomes = [0, 0];
        for grid in text.chain(hard).filter_map(|line| line.parse().ok()) {
            let mut kernel = Solver::new();
            let solution = kernel.solve(&grid).unwrap();
            let needs_guess = kernel.statistics().guesses > 0;
            outcomes[usize::from(needs_guess)] += 1;

            with_links(|links| links.driver.set_limits(Limits::new().steps(0)));
            assert_eq!(solve(&grid, Wanted::Any).is_err(), needs_guess, "{grid}");
            with_links(|links| links.driver.set_limits(Limits::new()));
            assert_eq!(solve(&grid, Wanted::Unique), Ok(solution));
        }
        assert!(outcomes.iter().all(|&grids| grids >= 5), "{outcomes:?}");
    }
}
