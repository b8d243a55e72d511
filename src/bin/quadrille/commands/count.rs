//! `quadrille count`

use std::fmt::Display;
use std::mem;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use quadrille::sudoku::{Approximation, AutoSolver, Puzzle, SolveError, Solver};

use crate::args::{SamplingArgs, SearchArgs, caveat};
use crate::io::answers::Answers;
use crate::io::input::InputArgs;
use crate::io::pipeline::Pipeline;
use crate::io::progress;
use crate::status::{Failure, Outcome};

/// Grids with fewer solutions than this are answered in a batch, with no progress bar.
const FEW: u64 = 1000;

/// Print the number of solutions of each puzzle
///
/// A classic grid is counted exactly however few its givens: in milliseconds as a rule, and in
/// tens of seconds at worst. If the time runs out, the answer is `at least N`.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quadrille count puzzles.txt
  quadrille count --limit 2 puzzles.txt
  quadrille count --estimate --seed 7 sparse.txt")]
pub struct Args {
    /// Stop at this many solutions, and print N for a puzzle that has more
    #[arg(long, value_name = "N", conflicts_with = "estimate", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    #[command(flatten)]
    sampling: SamplingArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> Outcome {
    let counter = Counter {
        args,
        threads: args.search.threads(),
        at_work: AtomicUsize::new(0),
    };
    let few = args.limit.map_or(FEW, |limit| limit.min(FEW));
    let pipeline = Pipeline::new(&args.input).search(&args.search);
    pipeline.each_batch(AutoSolver::new, |solver, batch, answers| {
        let counts = Solver::new().count_up_to_batch(&batch.grids, few)?;
        for ((grid, &line), count) in batch.grids.iter().zip(&batch.lines).zip(counts) {
            match count {
                1.. if count < few || args.limit == Some(count) => counter.exactly(count, answers),
                _ => match grid.clash() {
                    Some(clash) => answers.invalid(line, clash),
                    None if count == 0 => counter.exactly(0, answers),
                    None => counter.puzzle(&(*grid).into(), line, solver, answers)?,
                },
            }
        }
        for record in &batch.records {
            match record {
                Ok(record) => counter.puzzle(&record.puzzle, record.line, solver, answers)?,
                Err(error) => answers.malformed(error),
            }
        }
        Ok(())
    })
}

/// Answers the puzzles that may take long.
struct Counter<'a> {
    args: &'a Args,
    threads: usize,
    /// How many are being counted, and so must share the threads.
    at_work: AtomicUsize,
}

impl Counter<'_> {
    /// Answers the puzzle at `line` under a progress bar, on its share of the threads.
    fn puzzle(
        &self,
        puzzle: &Puzzle,
        line: u64,
        solver: &mut AutoSolver,
        answers: &mut Answers,
    ) -> Result<(), Failure> {
        let sampling = &self.args.sampling;
        answers.flush_if_due();
        let threads = (self.threads / (self.at_work.fetch_add(1, Relaxed) + 1)).max(1);
        let count = progress::gauge("counting", &self.args.search.limits(), |limits| {
            *solver = mem::take(solver).threads(threads).limits(limits.clone());
            match self.args.limit {
                _ if sampling.estimate => solver.estimate(puzzle, sampling.samples, sampling.seed),
                Some(limit) => Ok(Approximation::Exact(
                    solver.count_up_to(puzzle, limit)?.into(),
                )),
                None => solver.count(puzzle).map(Approximation::Exact),
            }
        });
        self.at_work.fetch_sub(1, Relaxed);
        match count {
            Ok(Approximation::Exact(count)) => self.exactly(count, answers),
            Ok(Approximation::Sampled(estimate)) => {
                if let Some(caveat) = caveat(&estimate.significand) {
                    answers.warn(line, caveat);
                }
                answers.line(estimate);
            }
            Err(SolveError::Stopped(stop)) => {
                if !sampling.estimate {
                    answers.line(format_args!("at least {}", solver.found()));
                }
                return Err(stop.into());
            }
            Err(error) => answers.invalid(line, error),
        }
        Ok(())
    }

    fn exactly(&self, count: impl Display, answers: &mut Answers) {
        let error = if self.args.sampling.estimate {
            " ± 0"
        } else {
            ""
        };
        answers.line(format_args!("{count}{error}"));
    }
}
