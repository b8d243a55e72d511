//! `quadrille candidates` and `quadrille redundant`

use anyhow::Result;
use itertools::Itertools;
use quadrille::sudoku::{AutoSolver, Puzzle, Record, SolveError};

use crate::args::Medium;
use crate::io::{progress, watchdog};
use crate::puzzles::{Grids, InputArgs, Printer, each_batch};

/// Print the values that each cell takes in some solution, as pencil marks
///
/// A line has a word for each cell, and JSON has `marks`. A puzzle with no solution gets `none`,
/// and a message that names the givens and rules that conflict.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quadrille candidates draft.json
  quadrille candidates --format json --timeout 10 draft.json")]
pub struct CandidatesArgs {
    #[command(flatten)]
    printer: Printer,

    #[command(flatten)]
    input: InputArgs,
}

/// Print the givens and rules that could each go without changing the solutions, or `minimal`
///
/// Remove one at a time, as two of them together may be needed. A puzzle with no solution gets
/// `none`, and a message that names the givens and rules that conflict.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quadrille redundant draft.json
  quadrille redundant puzzles.txt | grep -c minimal")]
pub struct RedundantArgs {
    #[command(flatten)]
    input: InputArgs,
}

pub fn candidates(CandidatesArgs { printer, input }: &CandidatesArgs) -> Result<()> {
    let print = |record: &Record, marks| printer.candidates(record, marks);
    ask(input, printer.begin()?, AutoSolver::candidates, print)
}

pub fn redundant(args: &RedundantArgs) -> Result<()> {
    let print = |_: &Record, clues: Vec<_>| match clues.is_empty() {
        true => Ok("minimal\n".into()),
        false => Ok(clues.iter().join(", ") + "\n"),
    };
    ask(&args.input, Medium::Text, AutoSolver::redundant, print)
}

/// Puts a `question` to each puzzle, and answers with the text that `print` makes of the result.
fn ask<T>(
    input: &InputArgs,
    medium: Medium,
    question: fn(&mut AutoSolver, &Puzzle) -> Result<T, SolveError>,
    print: impl Fn(&Record, T) -> Result<String> + Sync,
) -> Result<()> {
    each_batch(input, medium, Grids::AsRecords, |batch, answers| {
        answers.each_record(batch, |record, answers| {
            let search = |limits| question(&mut AutoSolver::new().limits(limits), &record.puzzle);
            match progress::gauge("searching", search) {
                Ok(result) => print(record, result).map(|text| answers.text(&text)),
                Err(SolveError::NoSolution) => answers.conflict(record, watchdog::limits()),
                Err(error) => answers.unsolved(record.line, error),
            }
        })
    })
}
