//! Puzzles in which two values or more are given nowhere.
//!
//! Swapping two such values turns one solution into another. So there is never just one, and a plain
//! search that finds none repeats its proof for every order of those values: 362,880 times on a
//! blank 9x9 jigsaw.

use super::AutoSolver;
use super::method::{is_blank, needs_cover};
use crate::ones::ones;
use crate::sudoku::complete::{Unfilled, any_grid, has_no_grid};
use crate::sudoku::{Puzzle, SolvePuzzleError};

/// On a smaller side, backtracking completes a few givens sooner than local search.
const LARGE: usize = 16;

/// What one search has shown of the number of solutions.
pub(super) enum Known {
    NoSolution,
    AtLeast(u64),
}

impl AutoSolver {
    /// Some solution of `puzzle`, or why it has none. `None` unless values are interchangeable.
    pub(super) fn solve_interchangeable(
        &mut self,
        puzzle: &Puzzle,
    ) -> Option<Result<Puzzle, SolvePuzzleError>> {
        let absent = absent(puzzle);
        let applies = !needs_cover(puzzle, self.engine) && puzzle.marks().is_none();
        (applies && absent.count_ones() > 1).then(|| self.solve_in_one_order(puzzle, absent))
    }

    /// How many solutions `puzzle` is proved to have by one, with its interchangeable values in
    /// every order. A limit that this reaches is left for the search that follows to report.
    pub(super) fn known_solutions(&mut self, puzzle: &Puzzle) -> Known {
        let values = 1..=u64::from(absent(puzzle).count_ones());
        match self.solve_interchangeable(puzzle) {
            Some(Ok(_)) => Known::AtLeast(values.fold(1, u64::saturating_mul)),
            Some(Err(SolvePuzzleError::NoSolution)) => Known::NoSolution,
            _ => Known::AtLeast(0),
        }
    }

    fn solve_in_one_order(
        &mut self,
        puzzle: &Puzzle,
        absent: u32,
    ) -> Result<Puzzle, SolvePuzzleError> {
        puzzle.check_houses()?;
        self.limits.check()?;
        if has_no_grid(puzzle.shape()) {
            return Err(SolvePuzzleError::NoSolution);
        }
        // Local search fills large grids in which backtracking drowns, but it counts no steps.
        let suits = puzzle.shape().side() >= LARGE || is_blank(puzzle, self.engine);
        if suits && self.limits.step_budget() == u64::MAX {
            match any_grid(puzzle.shape(), puzzle.values(), &self.limits) {
                Ok(values) => return Ok(Puzzle::new(puzzle.shape().clone(), values)?),
                Err(Unfilled::NoGrid) => return Err(SolvePuzzleError::NoSolution),
                // Exact cover tries next, or reports the limit.
                Err(_) => {}
            }
        }
        self.cover().solve_any(&in_one_order(puzzle, absent)?)
    }
}

/// A bit for each value that is given nowhere in `puzzle`.
fn absent(puzzle: &Puzzle) -> u32 {
    let given = (puzzle.values().iter()).fold(0_u32, |given, &value| given | 1 << value) >> 1;
    ((1 << puzzle.shape().side()) - 1) & !given
}

/// `puzzle`, with marks that still allow the `absent` values to ascend along its fullest house, and
/// rule out most other orders: each must leave room for those before it and after it.
fn in_one_order(puzzle: &Puzzle, absent: u32) -> Result<Puzzle, SolvePuzzleError> {
    let (shape, values) = (puzzle.shape(), puzzle.values());
    let is_open = |cell: &&u16| values[usize::from(**cell)] == 0;
    let blanks = shape.houses().map(|house| house.iter().filter(is_open));
    let mut marks = alloc::vec![(1 << shape.side()) - 1; values.len()];
    if let Some(blanks) = blanks.min_by_key(|blanks| blanks.clone().count()) {
        let spare = blanks.clone().count() - absent.count_ones() as usize;
        for (place, &cell) in blanks.enumerate() {
            for (nth, value) in ones(absent).enumerate() {
                if !(nth..=nth + spare).contains(&place) {
                    marks[usize::from(cell)] &= !(1 << value);
                }
            }
        }
    }
    Ok(puzzle.clone().with_marks(marks)?)
}
