//! Boards and steps in the terms of the classic grid, which most of these tests use.

use quadrille::sudoku::logic::{Board, Candidate, Difficulty, PuzzleBoard, Step};
use quadrille::sudoku::{Candidates, Cell, Digit, DigitSet, Grid, Placement, Puzzle, SolveError};

/// The board of `grid`, whose empty cells have no candidates but those in `marks`.
pub fn with_marks(grid: &Grid, marks: &Candidates) -> Result<Board, SolveError> {
    let marks = Cell::all().map(|cell| marks[cell].iter().map(Digit::get).collect());
    let puzzle = Puzzle::from(*grid).with_marks(marks.collect()).unwrap();
    Ok(PuzzleBoard::new(&puzzle)?.to_classic().unwrap())
}

/// The board of pencil marks alone. A cell with one candidate counts as filled.
pub fn from_candidates(marks: &Candidates) -> Board {
    let mut grid = Grid::EMPTY;
    Cell::all().for_each(|cell| grid.set(cell, marks[cell].single()));
    with_marks(&grid, marks).unwrap()
}

/// All that a walk gives.
#[derive(Debug, PartialEq)]
pub struct Path {
    pub steps: Vec<Step>,
    pub end: Grid,
    pub difficulty: Difficulty,
}

pub trait Walk {
    fn path(&self) -> Path;
}

impl Walk for Board {
    fn path(&self) -> Path {
        let (mut board, mut steps) = (self.clone(), Vec::new());
        let difficulty = self.walk(|step| steps.push(step));
        steps.iter().for_each(|step| board.apply(step));
        let end = board.grid();
        Path {
            steps,
            end,
            difficulty,
        }
    }
}

pub trait ClassicStep {
    fn placed(&self) -> Option<Candidate>;
    fn removed(&self) -> impl Iterator<Item = Candidate>;
    fn digits(&self) -> DigitSet;
    fn grid_cells(&self) -> impl Iterator<Item = Cell>;
}

impl ClassicStep for Step {
    fn placed(&self) -> Option<Candidate> {
        self.placement().map(candidate)
    }

    fn removed(&self) -> impl Iterator<Item = Candidate> {
        self.removals().iter().copied().map(candidate)
    }

    fn digits(&self) -> DigitSet {
        self.values().iter().map(digit).collect()
    }

    fn grid_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells().into_iter().map(cell)
    }
}

fn candidate(placed: Placement) -> Candidate {
    let (cell, digit) = (cell(placed.cell()), digit(placed.value));
    Candidate { cell, digit }
}

fn cell((row, column): (usize, usize)) -> Cell {
    Cell::new(row, column).unwrap()
}

fn digit(value: u8) -> Digit {
    Digit::new(value).unwrap()
}
