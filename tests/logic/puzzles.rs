//! The puzzles that these tests use.

use proptest::prelude::*;
use quadrille::sudoku::logic::{Board, Rating, Techniques};
use quadrille::sudoku::{Cell, Digit, Grid, Solver};

/// Rates 2.6.
pub const POINTING: &str =
    "...1..754.45..........65...1....698.5.......2.798....6...57..........23.387..1...";
/// Its next step is a unique rectangle of type 1.
pub const RECTANGLE: &str =
    "128.6...339742185645638971297.648.35583..2.6.64..53..826..1.38.71583462983.2.65.1";
/// Its next step is a forcing X-chain, or to a player a skyscraper.
pub const SKYSCRAPER: &str =
    "7561892342834657914917235866.79.28.382.6371.9.3.8..672.7.5.63283.827.965562398417";
/// Has seven solutions.
pub const AMBIGUOUS: &str =
    "3.......2..13697..7.4...8.9...8......9.....2....4.6...4.5...1.6..614.2..1.......8";
/// Rates above 7.5.
pub const BEYOND: &str =
    "3.1..........9.123....2.45.8......3.......8.5.6...9.....62..3.7...6...4878....5..";

/// Arto Inkala's puzzle of 2012, which Explainer rates 10.7.
pub const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// The name of a shape with irregular regions.
pub const JIGSAW: &str =
    "jigsaw:111233333111222333144442223114555522444456666775555688977766668999777888999997888";

/// The steps above this rating are trees of forcing chains, which take longer to find.
pub const BEFORE_TREES: Rating = Rating::from_tenths(75);

/// The techniques of the scale whose steps are not trees.
pub fn quick() -> Techniques {
    let scale = Techniques::SCALE.iter();
    scale.filter(|t| t.rating() <= BEFORE_TREES).collect()
}

/// The grid that begins with `start` and is blank after it.
pub fn grid(start: &str) -> Grid {
    format!("{start:.<81}").parse().unwrap()
}

pub fn board(line: &str) -> Board {
    Board::new(&grid(line)).unwrap()
}

/// Our own puzzles, each with what Explainer says: its rating, then those of its harder steps.
pub fn rated() -> impl Iterator<Item = (Grid, &'static str)> {
    let lines = include_str!("../puzzles/rated.txt").lines();
    let rows = lines.filter(|line| !line.starts_with('#'));
    rows.map(|row| (grid(&row[..81]), &row[82..]))
}

/// A random minimal puzzle.
pub fn minimal() -> impl Strategy<Value = Grid> {
    let cells = || Just(Cell::all().collect::<Vec<_>>()).prop_shuffle();
    (cells(), cells()).prop_map(|(seeds, order)| {
        let (mut solver, mut grid) = (Solver::new(), Grid::EMPTY);
        for (cell, digit) in seeds.into_iter().zip(Digit::all()) {
            grid.set(cell, Some(digit));
        }
        grid = solver.solve_any(&grid).unwrap();
        for cell in order {
            let mut fewer = grid;
            fewer.set(cell, None);
            if solver.solve(&fewer).is_ok() {
                grid = fewer;
            }
        }
        grid
    })
}
