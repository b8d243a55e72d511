//! What each option does with a sudoku.

use std::fmt::Display;

use anyhow::Result;
use itertools::Itertools;
use quadrille::sudoku::census::Census;
use quadrille::sudoku::logic::Board;
use quadrille::sudoku::{Cell, Clash, Grid, Solver};

use crate::arguments::Options;
use crate::console::{Console, Status};
use crate::techniques::{self, places, position};

/// More solutions than this are not printed.
const MOST_SOLUTIONS: usize = 100_000;
/// The least verbosity at which each is printed.
const HEADINGS: u8 = 1;
const STEPS: u8 = 2;
const CANDIDATES: u8 = 3;

pub fn process(sudoku: Result<Grid>, options: &Options, console: &mut Console) {
    let checks = options.test || options.count || options.suggest || options.probe.is_some();
    let grid = match sudoku {
        Ok(grid) => grid,
        Err(error) => return console.error(Status::Unsolved, error),
    };
    if options.grid {
        show(&grid, false, console);
    }
    let board = match Board::unproved(&grid) {
        _ if options.grid && !checks => return,
        Ok(board) if !checks => return solve(board, options, console),
        Ok(board) => board,
        Err(clash) => {
            console.raise(Status::Unsolved);
            return writeln!(console, "{}", invalid(clash));
        }
    };
    if options.test {
        writeln!(console, "sudoku is valid");
    }
    if options.count {
        match Census::new().threads(0).completions(&grid) {
            Ok(count) => found(count, "solution", console),
            Err(unfinished) => console.error(Status::Stopped, unfinished),
        }
    }
    if let Some((technique, _, name)) = options.probe {
        let steps = techniques::probe(&board, technique);
        if steps.len() == 0 {
            writeln!(console, "No {name} found");
        }
        steps.for_each(|step| techniques::describe(&step, console));
    }
    if options.suggest {
        suggest(board, console);
    }
}

pub fn diff(sudokus: [Result<Grid>; 2], console: &mut Console) {
    let mut grids = Vec::new();
    for (nth, sudoku) in (1..).zip(sudokus) {
        let valid = |grid: Grid| grid.clash().map(invalid).map_or(Ok(grid), Err);
        match sudoku.map_err(|error| error.to_string()).and_then(valid) {
            Ok(grid) => grids.push(grid),
            Err(error) => console.error(Status::Unsolved, format_args!("string {nth}: {error}")),
        }
    }
    let [first, second] = grids[..] else { return };
    let differing = Vec::from_iter(Cell::all().filter(|&cell| first.get(cell) != second.get(cell)));
    found(differing.len(), "difference", console);
    for cell in differing {
        let [one, other] = [first, second].map(|grid| grid.get(cell).map_or('.', char::from));
        let cell = position((cell.row(), cell.column()));
        writeln!(console, "{cell}: {one} <> {other}");
    }
}

fn suggest(mut board: Board, console: &mut Console) {
    if Solver::new().solve_any(&board.grid()).is_err() {
        console.raise(Status::Unsolved);
        found(0, "solution", console);
    } else if let Some(step) = techniques::suggest(&board) {
        techniques::describe(&step, console);
        if step.placement().is_some() {
            board.apply(&step);
            show(&board.grid(), true, console);
        }
    } else if board.grid().given_count() == 81 {
        writeln!(console, "sudoku is solved");
    } else {
        writeln!(console, "No suggestion found");
    }
}

fn solve(board: Board, options: &Options, console: &mut Console) {
    let needs_one = options.one || options.no_backtracking;
    let wanted = if needs_one { 1 } else { MOST_SOLUTIONS + 1 };
    let (solver, grid) = (Solver::new(), board.grid());
    let solutions = Vec::from_iter(solver.solutions(&grid).flatten().take(wanted));
    let has_headings = options.verbosity >= HEADINGS;
    if solutions.is_empty() {
        console.raise(Status::Unsolved);
    } else if options.no_backtracking || options.verbosity >= STEPS {
        let reduced = reduce(board, options.verbosity, console);
        let left = 81 - reduced.given_count();
        if left > 0 && options.no_backtracking {
            if has_headings {
                writeln!(console, "Partial solution, with {left} cells unsolved:");
            }
            return show(&reduced, options.raw, console);
        } else if left > 0 {
            writeln!(console, "No more reductions: backtracking on {left} cells");
        }
    }
    if solutions.len() > MOST_SOLUTIONS {
        let advice = "use -o to get one, or -c to count them";
        let message = format_args!("more than {MOST_SOLUTIONS} solutions: {advice}");
        return console.error(Status::Stopped, message);
    }
    if has_headings {
        found(solutions.len(), "solution", console);
    }
    for (number, solution) in (1..).zip(&solutions) {
        if has_headings && !options.raw {
            writeln!(console, "Solution {number}:");
        }
        show(solution, options.raw, console);
    }
}

/// Applies the techniques for as long as one applies.
fn reduce(mut board: Board, verbosity: u8, console: &mut Console) -> Grid {
    while let Some(step) = techniques::suggest(&board) {
        if verbosity >= CANDIDATES {
            let (grid, candidates) = (board.grid(), board.candidates());
            for cell in Cell::all().filter(|&cell| grid.get(cell).is_none()) {
                let values = candidates[cell].iter().format(" ");
                let cell = position((cell.row(), cell.column()));
                writeln!(console, "candidates for cell {cell}: {values}");
            }
        }
        if verbosity >= STEPS {
            techniques::describe(&step, console);
        }
        board.apply(&step);
    }
    board.grid()
}

/// Prints `grid` as a `raw` string, or else in a frame.
fn show(grid: &Grid, raw: bool, console: &mut Console) {
    const EDGE: &str = "+-----------------------+";
    if raw {
        return writeln!(console, "{grid}");
    }
    let stack = |cells: &[u8]| cells.iter().copied().map(char::from).join(" ");
    let row = |cells: &[u8]| format!("| {} |\n", cells.chunks(3).map(stack).join(" | "));
    let band = |cells: &[u8]| String::from_iter(cells.chunks(9).map(row));
    let bands = (grid.to_ascii().chunks(27).map(band)).join("|-------|-------|-------|\n");
    writeln!(console, "{EDGE}\n{bands}{EDGE}");
}

fn invalid(Clash { house, digit, .. }: Clash) -> String {
    format!("invalid {}: multiple digit {digit}", places(&[house]))
}

fn found(number: impl Display, noun: &str, console: &mut Console) {
    let plural = if number.to_string() == "1" { "" } else { "s" };
    writeln!(console, "Found {number} {noun}{plural}");
}
