//! `quadrille count`

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, bail};
use quadrille::sudoku::Approximation::{Exact, Sampled};
use quadrille::sudoku::{AutoSolver, Record, SolveError, Solver};

use crate::args::{self, Medium, SamplingArgs, caveat};
use crate::io::progress;
use crate::puzzles::{self, Answers, Grids, InputArgs, each_batch};

/// Grids with fewer solutions than this are answered in a batch, with no progress bar.
const FEW: u64 = 1000;

/// How many puzzles are being counted one by one, and so must share the threads.
static AT_WORK: AtomicUsize = AtomicUsize::new(0);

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
    input: InputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let few = args.limit.map_or(FEW, |limit| limit.min(FEW));
    let error = if args.sampling.estimate { " ± 0" } else { "" };
    let input = &args.input;
    each_batch(input, Medium::Text, Grids::InBulk, |batch, answers| {
        let counts = Solver::new().count_up_to_batch(&batch.grids, few)?;
        for ((&grid, &line), found) in batch.grids.iter().zip(&batch.lines).zip(counts) {
            let is_all = found < few || args.limit == Some(found);
            match (found == 0).then(|| grid.clash()).flatten() {
                Some(clash) => answers.refuse(line, "invalid", clash),
                None if is_all => answers.line(format_args!("{found}{error}")),
                None => count(args, &puzzles::record(grid, line), answers)?,
            }
        }
        answers.each_record(batch, |record, answers| count(args, record, answers))
    })
}

/// Answers a `record` that may take long, under a progress bar and on its share of the threads.
fn count(args: &Args, record: &Record, answers: &mut Answers) -> Result<()> {
    let (sampling, puzzle) = (&args.sampling, &record.puzzle);
    answers.flush_if_due();
    let threads = (args::threads() / (AT_WORK.fetch_add(1, Relaxed) + 1)).max(1);
    let mut solver = AutoSolver::new().threads(threads);
    let count = progress::gauge("counting", |limits| {
        solver.set_limits(limits);
        match args.limit {
            _ if sampling.estimate => solver.estimate(puzzle, sampling.samples, sampling.seed),
            Some(limit) => Ok(Exact(solver.count_up_to(puzzle, limit)?.into())),
            None => solver.count(puzzle).map(Exact),
        }
    });
    AT_WORK.fetch_sub(1, Relaxed);
    match count {
        Ok(Exact(count)) if sampling.estimate => answers.line(format_args!("{count} ± 0")),
        Ok(Exact(count)) => answers.line(count),
        Ok(Sampled(estimate)) => {
            caveat(&estimate.significand).inspect(|caveat| answers.warn(record.line, caveat));
            answers.line(estimate);
        }
        Err(SolveError::Stopped(stop)) if !sampling.estimate => {
            answers.line(format_args!("at least {}", solver.found()));
            bail!(stop);
        }
        Err(error) => answers.unsolved(record.line, error)?,
    }
    Ok(())
}
