//! Generating: classic puzzles, other shapes, what a seed promises, and the `generate` command.

#[path = "../common/mod.rs"]
mod common;

mod canonical;
mod classic;
#[cfg(feature = "cli")]
mod command;
mod killers;
mod levels;
mod limits;
mod ratings;
mod seeds;
mod shapes;
mod small_jigsaws;

use quadrille::sudoku::generate::{Generator, Symmetry};
use quadrille::sudoku::logic::Level;
use quadrille::sudoku::{Grid, Shape};

const LEVELS: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Expert];

const SYMMETRIES: [Symmetry; 6] = [
    Symmetry::None,
    Symmetry::Rotational,
    Symmetry::Mirror,
    Symmetry::Diagonal,
    Symmetry::QuarterTurn,
    Symmetry::Full,
];

/// Regions with no grid: the value that r1c4 has would be left for r2c4, just below it.
const NO_GRID: &str = "jigsaw:1112222133443344";

fn shape(text: &str) -> Shape {
    text.parse().unwrap()
}

fn puzzles(generator: &Generator, count: u64) -> Vec<Grid> {
    generator
        .grids(count)
        .map(|made| made.unwrap().puzzle)
        .collect()
}

/// The cells that `symmetry` gives together with `cell`, itself among them.
fn orbit(symmetry: Symmetry, side: usize, cell: usize) -> Vec<usize> {
    let (row, column) = (cell / side, cell % side);
    let (up, left) = (side - 1 - row, side - 1 - column);
    let turns = [(up, left), (column, up), (left, row)];
    let mirrors = [(row, left), (column, row), (up, column), (left, up)];
    let images = match symmetry {
        Symmetry::Rotational => turns[..1].to_vec(),
        Symmetry::Mirror => mirrors[..1].to_vec(),
        Symmetry::Diagonal => mirrors[1..2].to_vec(),
        Symmetry::QuarterTurn => turns.to_vec(),
        Symmetry::Full => [&turns[..], &mirrors].concat(),
        _ => Vec::new(),
    };
    let images = images.into_iter().map(|(row, column)| row * side + column);
    images.chain([cell]).collect()
}
