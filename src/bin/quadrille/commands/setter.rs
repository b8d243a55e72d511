//! `quadrille candidates` and `quadrille redundant`

use quadrille::sudoku::{AutoSolver, Record, SolveError};

use crate::args::SearchArgs;
use crate::io::answers::{Answers, list};
use crate::io::input::InputArgs;
use crate::io::pipeline::Pipeline;
use crate::io::printer::OutputArgs;
use crate::io::progress;
use crate::status::{Failure, Outcome};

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
    output: OutputArgs,

    #[command(flatten)]
    search: SearchArgs,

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
    search: SearchArgs,

    #[command(flatten)]
    input: InputArgs,
}

pub fn candidates(args: &CandidatesArgs) -> Outcome {
    let printer = args.output.printer()?;
    let pipeline = printer.adapt(Pipeline::new(&args.input).search(&args.search));
    let status = pipeline.each_record(AutoSolver::new, |solver, record, answers| {
        let limits = args.search.limits();
        let marks = progress::gauge("searching", &limits, |limits| {
            solver.set_limits(limits.clone());
            solver.candidates(&record.puzzle)
        });
        match marks {
            Ok(marks) => printer.candidates(record, marks, &limits, answers.bytes()),
            Err(error) => unsolved(record, error, &args.search, answers),
        }
    })?;
    Ok(status.max(printer.finish()?))
}

pub fn redundant(args: &RedundantArgs) -> Outcome {
    let pipeline = Pipeline::new(&args.input).search(&args.search);
    pipeline.each_record(AutoSolver::new, |solver, record, answers| {
        let clues = progress::gauge("searching", &args.search.limits(), |limits| {
            solver.set_limits(limits.clone());
            solver.redundant(&record.puzzle)
        });
        match clues {
            Ok(clues) if clues.is_empty() => answers.line("minimal"),
            Ok(clues) => answers.line(list(&clues)),
            Err(error) => unsolved(record, error, &args.search, answers)?,
        }
        Ok(())
    })
}

fn unsolved(
    record: &Record,
    error: SolveError,
    search: &SearchArgs,
    answers: &mut Answers,
) -> Result<(), Failure> {
    answers.unsolved(record.line, error)?;
    if error == SolveError::NoSolution {
        answers.conflict(record, search.limits())?;
    }
    Ok(())
}
