//! Puzzles in which two values or more are given nowhere.
//!
//! Swapping two such values turns one solution into another. So there is never just one, and a plain
//! search that finds none repeats its proof for every order of those values: 362,880 times on a
//! blank 9x9 jigsaw.

use super::AutoSolver;
use super::method::{is_blank, needs_cover};
use crate::sudoku::complete::{Unfilled, any_grid, has_no_grid};
use crate::sudoku::{Puzzle, SolveError, ValueSet};

/// On a smaller side, backtracking completes a few givens sooner than local search.
const LARGE: usize = 16;

impl AutoSolver {
    /// Some solution of `puzzle`, or why it has none. `None` unless values are interchangeable.
    pub(super) fn solve_interchangeable(
        &mut self,
        puzzle: &Puzzle,
    ) -> Option<Result<Puzzle, SolveError>> {
        let absent = absent(puzzle);
        let applies = !needs_cover(puzzle, self.engine) && puzzle.marks().is_none();
        (applies && absent.len() > 1).then(|| self.solve_in_one_order(puzzle, absent))
    }

    /// How many solutions `puzzle` is proved to have by one, with its interchangeable values in
    /// every order, or `None` if it is proved to have none. A limit that this reaches is left for
    /// the search that follows to report.
    pub(super) fn known_solutions(&mut self, puzzle: &Puzzle) -> Option<u64> {
        let values = 1..=absent(puzzle).len() as u64;
        match self.solve_interchangeable(puzzle) {
            Some(Ok(_)) => Some(values.fold(1, u64::saturating_mul)),
            Some(Err(SolveError::NoSolution)) => None,
            _ => Some(0),
        }
    }

    fn solve_in_one_order(
        &mut self,
        puzzle: &Puzzle,
        absent: ValueSet,
    ) -> Result<Puzzle, SolveError> {
        puzzle.check_houses()?;
        self.limits.check()?;
        if has_no_grid(puzzle.shape()) {
            return Err(SolveError::NoSolution);
        }
        // Local search fills large grids in which backtracking drowns, but it counts no steps.
        let suits = puzzle.shape().side() >= LARGE || is_blank(puzzle, self.engine);
        if suits && self.limits.step_budget() == u64::MAX {
            match any_grid(puzzle.shape(), puzzle.values(), &self.limits) {
                Ok(values) => return Ok(Puzzle::bare(puzzle.shape().clone(), values)),
                Err(Unfilled::NoGrid) => return Err(SolveError::NoSolution),
                // Exact cover tries next, or reports the limit.
                Err(_) => {}
            }
        }
        self.cover().solve_any(&in_one_order(puzzle, absent))
    }
}

/// The values that are given nowhere in `puzzle`.
fn absent(puzzle: &Puzzle) -> ValueSet {
    ValueSet::up_to(puzzle.shape().side()) - puzzle.values().iter().copied().collect()
}

/// `puzzle`, with marks that still allow the `absent` values to ascend along its fullest house, and
/// rule out most other orders: each must leave room for those before it and after it.
fn in_one_order(puzzle: &Puzzle, absent: ValueSet) -> Puzzle {
    let (shape, values) = (puzzle.shape(), puzzle.values());
    let is_open = |cell: &&u16| values[usize::from(**cell)] == 0;
    let blanks = shape.houses().map(|house| house.iter().filter(is_open));
    let mut marks = alloc::vec![ValueSet::up_to(shape.side()); values.len()];
    if let Some(blanks) = blanks.min_by_key(|blanks| blanks.clone().count()) {
        let spare = blanks.clone().count() - absent.len();
        for (place, &cell) in blanks.enumerate() {
            for (nth, value) in absent.iter().enumerate() {
                if !(nth..=nth + spare).contains(&place) {
                    marks[usize::from(cell)] -= ValueSet::of(value);
                }
            }
        }
    }
    (puzzle.clone().with_marks(marks)).expect("the marks were made for the shape")
}
