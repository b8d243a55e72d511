//! What each option does with a sudoku.

use std::fmt::Display;
use std::io;

use quadrille::sudoku::census::Census;
use quadrille::sudoku::logic::{Board, Technique};
use quadrille::sudoku::{Cell, Clash, Grid, Solver};

use crate::arguments::{Options, Verbosity};
use crate::console::{Console, Status};
use crate::input::WrongLength;
use crate::techniques::{self, places, position};

/// More solutions than this are not printed.
const MOST_SOLUTIONS: usize = 100_000;

pub fn process(grid: &Grid, options: &Options, console: &mut Console) -> io::Result<()> {
    let checks = options.test || options.count || options.suggest || options.probe.is_some();
    if options.grid {
        draw(grid, console)?;
        if !checks {
            return Ok(());
        }
    }
    let board = match Board::unproved(grid) {
        Ok(board) => board,
        Err(clash) => {
            console.raise(Status::Unsolved);
            return console.line(invalid(clash));
        }
    };
    if options.test {
        console.line("sudoku is valid")?;
    }
    if options.count {
        match Census::new().threads(0).completions(grid) {
            Ok(count) => console.line(found(count, "solution"))?,
            Err(unfinished) => console.error(Status::Stopped, unfinished)?,
        }
    }
    if let Some(technique) = options.probe {
        probe(&board, technique, console)?;
    }
    if options.suggest {
        suggest(board.clone(), console)?;
    }
    if checks {
        Ok(())
    } else {
        solve(board, options, console)
    }
}

pub fn diff(sudokus: [Result<Grid, WrongLength>; 2], console: &mut Console) -> io::Result<()> {
    let mut grids = Vec::new();
    for (nth, sudoku) in (1..).zip(sudokus) {
        let valid = |grid: Grid| grid.clash().map(invalid).map_or(Ok(grid), Err);
        match sudoku.map_err(|error| error.to_string()).and_then(valid) {
            Ok(grid) => grids.push(grid),
            Err(error) => console.error(Status::Unsolved, format_args!("string {nth}: {error}"))?,
        }
    }
    let [first, second] = grids[..] else {
        return Ok(());
    };
    let mut differing = Cell::all().filter(|&cell| first.get(cell) != second.get(cell));
    console.line(found(differing.clone().count(), "difference"))?;
    differing.try_for_each(|cell| {
        let [a, b] = [first, second].map(|grid| symbol(&grid, cell));
        let cell = position((cell.row(), cell.column()));
        console.line(format_args!("{cell}: {a} <> {b}"))
    })
}

fn probe(board: &Board, technique: Technique, console: &mut Console) -> io::Result<()> {
    let steps = techniques::probe(board, technique);
    if steps.is_empty() {
        console.line(format_args!("No {} found", techniques::name(technique)))?;
    }
    steps
        .iter()
        .try_for_each(|step| techniques::describe(step, console))
}

fn suggest(mut board: Board, console: &mut Console) -> io::Result<()> {
    let grid = &board.grid();
    if Solver::new().solve_any(grid).is_err() {
        console.raise(Status::Unsolved);
        return console.line(found(0, "solution"));
    }
    let Some(step) = techniques::suggest(&board) else {
        let full = grid.given_count() == 81;
        return console.line(if full {
            "sudoku is solved"
        } else {
            "No suggestion found"
        });
    };
    techniques::describe(&step, console)?;
    if step.placement().is_some() {
        board.apply(&step);
        console.line(board.grid())?;
    }
    Ok(())
}

fn solve(board: Board, options: &Options, console: &mut Console) -> io::Result<()> {
    let wanted = if options.one || options.no_backtracking {
        1
    } else {
        MOST_SOLUTIONS + 1
    };
    let solutions: Vec<Grid> = Solver::new()
        .solutions(&board.grid())
        .flatten()
        .take(wanted)
        .collect();
    let talkative = options.verbosity > Verbosity::Quiet;
    if solutions.is_empty() {
        console.raise(Status::Unsolved);
    } else if options.no_backtracking || options.verbosity >= Verbosity::Steps {
        let reduced = reduce(board, options.verbosity, console)?;
        let left = 81 - reduced.given_count();
        if left > 0 && options.no_backtracking {
            if talkative {
                console.line(format_args!(
                    "Partial solution, with {left} cells unsolved:"
                ))?;
            }
            return show(&reduced, options, console);
        } else if left > 0 {
            console.line(format_args!(
                "No more reductions: backtracking on {left} cells"
            ))?;
        }
    }
    if solutions.len() > MOST_SOLUTIONS {
        let advice = "use -o to get one, or -c to count them";
        let message = format_args!("more than {MOST_SOLUTIONS} solutions: {advice}");
        return console.error(Status::Stopped, message);
    }
    if talkative {
        console.line(found(solutions.len(), "solution"))?;
    }
    for (number, solution) in (1..).zip(&solutions) {
        if talkative && !options.raw {
            console.line(format_args!("Solution {number}:"))?;
        }
        show(solution, options, console)?;
    }
    Ok(())
}

/// Applies the techniques for as long as one applies.
fn reduce(mut board: Board, verbosity: Verbosity, console: &mut Console) -> io::Result<Grid> {
    while let Some(step) = techniques::suggest(&board) {
        if verbosity >= Verbosity::Candidates {
            let (grid, candidates) = (board.grid(), board.candidates());
            for cell in Cell::all().filter(|&cell| grid.get(cell).is_none()) {
                let values: String = candidates[cell]
                    .iter()
                    .map(|value| format!(" {value}"))
                    .collect();
                let cell = position((cell.row(), cell.column()));
                console.line(format_args!("candidates for cell {cell}:{values}"))?;
            }
        }
        if verbosity >= Verbosity::Steps {
            techniques::describe(&step, console)?;
        }
        board.apply(&step);
    }
    Ok(board.grid())
}

fn show(grid: &Grid, options: &Options, console: &mut Console) -> io::Result<()> {
    if options.raw {
        console.line(grid)
    } else {
        draw(grid, console)
    }
}

fn draw(grid: &Grid, console: &mut Console) -> io::Result<()> {
    const EDGE: &str = "+-----------------------+";
    let mut picture = String::new();
    for cell in Cell::all() {
        picture += match (cell.row(), cell.column()) {
            (0, 0) => "| ",
            (3 | 6, 0) => "|\n|-------|-------|-------|\n| ",
            (_, 0) => "|\n| ",
            (_, 3 | 6) => "| ",
            _ => "",
        };
        picture.extend([symbol(grid, cell), ' ']);
    }
    console.line(format_args!("{EDGE}\n{picture}|\n{EDGE}"))
}

fn symbol(grid: &Grid, cell: Cell) -> char {
    grid.get(cell).map_or('.', char::from)
}

fn invalid(clash: Clash) -> String {
    format!(
        "invalid {}: multiple digit {}",
        places(&[clash.house]),
        clash.digit
    )
}

fn found(number: impl Display, noun: &str) -> String {
    match number.to_string() {
        one if one == "1" => format!("Found 1 {noun}"),
        number => format!("Found {number} {noun}s"),
    }
}
