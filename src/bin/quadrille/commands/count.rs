//! `quadrille count`

use std::fmt::Display;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use quadrille::sudoku::census::{Census, CensusError, ScaledEstimate};
use quadrille::sudoku::matrix::{PuzzleSolver, SolvePuzzleError};
use quadrille::sudoku::{Cell, DigitSet, Grid, Puzzle, Record, Solver};
use quadrille::{Count, Limits, Stop};

use crate::args::{SamplingArgs, SearchArgs, caveat};
use crate::io::answers::Answers;
use crate::io::input::InputArgs;
use crate::io::pipeline::Pipeline;
use crate::io::progress;
use crate::status::{Failure, Outcome};

/// Grids with fewer solutions than this are counted side by side, in batches.
const FEW: u64 = 1000;
/// The samples for a classic grid, each of which sums millions of terms.
const GRID_SAMPLES: u64 = 32;
/// The steps that `--estimate` spends on an exact count before it turns to sampling.
const EXACT_STEPS: u64 = 100_000;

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
    let start = || (Solver::new(), PuzzleSolver::new());
    pipeline.each_batch(start, |(solver, general), batch, answers| {
        let counts = solver.count_up_to_batch(&batch.grids, few);
        for ((grid, &line), count) in batch.grids.iter().zip(&batch.lines).zip(counts) {
            if count == 0
                && let Some(clash) = grid.clash()
            {
                answers.invalid(line, clash);
            } else if count < few || args.limit == Some(count) {
                counter.exactly(count, answers);
            } else {
                counter.grid(grid, answers)?;
            }
        }
        for record in &batch.records {
            match record {
                Ok(record) => counter.record(record, general, answers)?,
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
    fn grid(&self, grid: &Grid, answers: &mut Answers) -> Result<(), Failure> {
        let sampling = &self.args.sampling;
        self.long(answers, |threads, limits, answers| {
            let census = Census::new().threads(threads).limits(limits.clone());
            if sampling.estimate {
                let samples = sampling.samples.unwrap_or(GRID_SAMPLES);
                let estimate = census.estimate_completions(grid, samples, sampling.seed)?;
                answers.line(ScaledEstimate::from(estimate));
                return Ok(());
            }
            let count = match self.args.limit {
                Some(limit) => census.completions_up_to(grid, limit).map(Count::from),
                None => census.completions(grid),
            };
            let count = count.map_err(|cut| at_least(&cut.at_least, cut.stop, answers))?;
            answers.line(count);
            Ok(())
        })
    }

    fn record(
        &self,
        record: &Record,
        solver: &mut PuzzleSolver,
        answers: &mut Answers,
    ) -> Result<(), Failure> {
        let puzzle = &record.puzzle;
        if let Err(clash) = puzzle.check() {
            answers.invalid(record.line, clash);
            return Ok(());
        }
        if let Some(grid) = plain(puzzle) {
            return self.grid(&grid, answers);
        }
        self.long(answers, |threads, limits, answers| {
            if self.blank(record, limits, answers)? {
                return Ok(());
            }
            // Only on one thread does a step budget end in the same place each time.
            let threads = if self.args.sampling.estimate {
                1
            } else {
                threads
            };
            *solver = std::mem::take(solver).threads(threads);
            match self.search(record, solver, limits, answers) {
                Ok(()) => {}
                Err(SolvePuzzleError::Stopped(stop)) => return Err(stop),
                Err(error) => answers.invalid(record.line, error),
            }
            Ok(())
        })
    }

    /// Answers `record` from the census, if it is blank and the census can.
    fn blank(&self, record: &Record, limits: &Limits, answers: &mut Answers) -> Result<bool, Stop> {
        let puzzle = &record.puzzle;
        let (shape, sampling) = (puzzle.shape(), &self.args.sampling);
        if puzzle.marks().is_some() || puzzle.values().iter().any(|&value| value != 0) {
            return Ok(false);
        }
        let census = Census::new().limits(limits.clone());
        match (census.grids(shape), self.args.limit) {
            (Ok(count), Some(limit)) => answers.line(count.min(limit.into())),
            (Ok(count), None) => self.exactly(count, answers),
            (Err(CensusError::Stopped(stop)), _) => return Err(stop),
            (Err(_), _) if sampling.estimate => {
                let samples = sampling.samples_of(shape);
                let estimate = census.estimate_grids(shape, samples, sampling.seed)?;
                if estimate.significand.mean == 0.0 {
                    return Ok(false);
                }
                sampled(record.line, estimate, answers);
            }
            (Err(_), _) => return Ok(false),
        }
        Ok(true)
    }

    /// Answers `record` with the exact-cover engine.
    fn search(
        &self,
        record: &Record,
        solver: &mut PuzzleSolver,
        limits: &Limits,
        answers: &mut Answers,
    ) -> Result<(), SolvePuzzleError> {
        let (puzzle, sampling) = (&record.puzzle, &self.args.sampling);
        solver.set_limits(match sampling.estimate {
            true => limits.clone().steps(EXACT_STEPS),
            false => limits.clone(),
        });
        let count = match self.args.limit {
            Some(limit) => solver.count_up_to(puzzle, limit).map(Count::from),
            None => solver.count(puzzle),
        };
        match count {
            Err(SolvePuzzleError::Stopped(Stop::Steps)) => {
                solver.set_limits(limits.clone());
                let samples = sampling.samples_of(puzzle.shape());
                let mut estimate = solver.estimate(puzzle, samples, sampling.seed)?.solutions;
                if estimate.mean == 0.0 {
                    estimate.standard_error = f64::INFINITY;
                }
                sampled(record.line, estimate.into(), answers);
            }
            Err(SolvePuzzleError::Stopped(stop)) => {
                return Err(at_least(&solver.found(), stop, answers).into());
            }
            count => self.exactly(count?, answers),
        }
        Ok(())
    }

    /// Runs `count` under a progress bar, on its share of the threads.
    fn long(
        &self,
        answers: &mut Answers,
        count: impl FnOnce(usize, &Limits, &mut Answers) -> Result<(), Stop>,
    ) -> Result<(), Failure> {
        answers.flush_if_due();
        let threads = (self.threads / (self.at_work.fetch_add(1, Relaxed) + 1)).max(1);
        let limits = self.args.search.limits();
        let outcome = progress::gauge("counting", &limits, |limits| {
            count(threads, limits, answers)
        });
        self.at_work.fetch_sub(1, Relaxed);
        Ok(outcome?)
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

/// The classic grid with the same solutions as `puzzle`, if its pencil marks rule out no more than
/// its settled cells do.
fn plain(puzzle: &Puzzle) -> Option<Grid> {
    let candidates = puzzle.to_candidates()?;
    let mut grid = Grid::EMPTY;
    Cell::all().for_each(|cell| grid.set(cell, candidates[cell].single()));
    let says_no_more = |cell: Cell| {
        let peers = cell.houses().into_iter().flat_map(|house| house.cells());
        let seen: DigitSet = peers.filter_map(|peer| grid.get(peer)).collect();
        seen | candidates[cell] == DigitSet::ALL
    };
    let mut blanks = Cell::all().filter(|&cell| grid.get(cell).is_none());
    blanks.all(says_no_more).then_some(grid)
}

/// Answers the record at `line` with an estimate, and warns if that is a poor one.
fn sampled(line: u64, estimate: ScaledEstimate, answers: &mut Answers) {
    if let Some(caveat) = caveat(&estimate.significand) {
        answers.warn(line, caveat);
    }
    answers.line(estimate);
}

/// Answers with a lower bound.
fn at_least(found: &Count, stop: Stop, answers: &mut Answers) -> Stop {
    answers.line(format_args!("at least {found}"));
    stop
}
