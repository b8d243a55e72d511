//! `quadrille solve`

mod stats;

use quadrille::Limits;
use quadrille::sudoku::read::{Batch, ReadError};
use quadrille::sudoku::{AutoSolver, Backend, Grid, Record, SolveError, Solver};

use self::stats::Stats;
use crate::args::{Engine, SearchArgs, backend};
use crate::io::answers::Answers;
use crate::io::input::InputArgs;
use crate::io::pipeline::Pipeline;
use crate::io::printer::{OutputArgs, Printer, Which};
use crate::io::{output, progress};
use crate::status::{Failure, Outcome};

/// The most steps to spend on finding which clues of a puzzle with no solution conflict.
const CONFLICT_EFFORT: u64 = 1_000_000;

/// Print the solution of each puzzle, or `none`, `multiple` or `invalid`
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quadrille solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  quadrille solve puzzles.txt > solutions.txt
  quadrille solve --all --limit 10 sparse.txt
  quadrille solve --diagonal --timeout 5 --format svg x.csv > solution.svg")]
pub struct Args {
    /// Print some solution, without proving that it is the only one
    #[arg(long, conflicts_with_all = ["all", "limit"])]
    any: bool,

    /// Print every solution
    #[arg(long)]
    all: bool,

    /// Print up to N solutions of each puzzle
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// How to search
    #[arg(long, value_enum, default_value_t)]
    engine: Engine,

    /// The vector instructions for classic grids: avx512, avx2, neon or portable [default: the fastest]
    #[arg(long, value_name = "NAME", value_parser = backend)]
    backend: Option<Backend>,

    /// End with the puzzles a second, the guesses and the backend, on standard error
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    input: InputArgs,
}

impl Args {
    /// What is known of the `nth` solution that is printed for a puzzle.
    fn which(&self, nth: u64) -> Which {
        match nth {
            1.. => Which::Further,
            0 if self.any || self.all || self.limit.is_some() => Which::First,
            0 => Which::Only,
        }
    }
}

pub fn run(args: &Args) -> Outcome {
    if args.backend.is_some() && args.engine != Engine::Auto {
        return Err(Failure::usage(
            "--backend is for the vector kernels, which only --engine auto uses",
        ));
    }
    let printer = args.output.printer()?;
    let pipeline = printer.adapt(Pipeline::new(&args.input).search(&args.search));
    let solver = args.backend.and_then(AutoSolver::with_backend);
    let solver = solver.unwrap_or_default().engine(args.engine.into());
    let kernels = args
        .backend
        .and_then(Solver::with_backend)
        .unwrap_or_default();
    let stats = Stats::new(solver.backend());
    let start = || Worker {
        args,
        printer: &printer,
        limits: args.search.limits(),
        kernels: kernels.clone().limits(args.search.limits()),
        solver: solver.clone(),
        puzzles: 0,
        stats: &stats,
    };
    let status = if args.all || args.limit.is_some() {
        pipeline.each_record(start, Worker::every_solution)
    } else if args.engine != Engine::Auto {
        // Plain grids are then slow too, so they are dealt out by the time that they take.
        pipeline.each_record(start, |worker, record, answers| {
            worker.records([Ok(record)].into_iter(), answers)
        })
    } else {
        pipeline.each_batch(start, Worker::batch)
    }?;
    printer.finish()?;
    if args.stats {
        output::warn(stats);
    }
    Ok(status)
}

/// One thread's solvers.
struct Worker<'a> {
    args: &'a Args,
    printer: &'a Printer<'a>,
    limits: Limits,
    /// For plain grids, which need not become puzzles.
    kernels: Solver,
    solver: AutoSolver,
    /// How many it has been given.
    puzzles: usize,
    stats: &'a Stats,
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.stats.add(self.puzzles, &self.kernels, &self.solver);
    }
}

impl Worker<'_> {
    fn batch(&mut self, batch: &Batch, answers: &mut Answers) -> Result<(), Failure> {
        self.grids(&batch.grids, &batch.lines, answers)?;
        self.records(batch.records.iter().map(Result::as_ref), answers)
    }

    /// Answers plain `grids`, which stood on these `lines`.
    fn grids(
        &mut self,
        grids: &[Grid],
        lines: &[u64],
        answers: &mut Answers,
    ) -> Result<(), Failure> {
        self.puzzles += grids.len();
        let solutions = match self.args.any {
            true => self.kernels.solve_any_batch(grids),
            false => self.kernels.solve_batch(grids),
        };
        let (prints_lines, which) = (self.printer.prints_lines(), self.args.which(0));
        for ((solution, grid), &line) in solutions.iter().zip(grids).zip(lines) {
            match solution {
                Ok(solution) if prints_lines => answers.grid(solution),
                Ok(solution) => {
                    self.printer
                        .solution(&(*grid).into(), &(*solution).into(), which, answers)?
                }
                Err(SolveError::NoSolution) if output::is_terminal() => {
                    let mut record = Record::from(*grid);
                    record.line = line;
                    unsolved(&record, SolveError::NoSolution, &self.limits, answers)?;
                }
                &Err(error) => answers.unsolved(line, error)?,
            }
        }
        Ok(())
    }

    fn records<'r>(
        &mut self,
        records: impl Iterator<Item = Result<&'r Record, &'r ReadError>> + Clone,
        answers: &mut Answers,
    ) -> Result<(), Failure> {
        let which = self.args.which(0);
        progress::gauge("solving", &self.limits, |limits| {
            self.solver.set_limits(limits.clone());
            let puzzles = records
                .clone()
                .flatten()
                .map(|record| record.puzzle.clone());
            let puzzles = &Vec::from_iter(puzzles);
            self.puzzles += puzzles.len();
            let mut solutions: Box<dyn Iterator<Item = _>> = match self.args.any {
                true => Box::new(self.solver.solve_any_batch(puzzles)),
                false => Box::new(self.solver.solve_batch(puzzles)),
            };
            for record in records {
                match record {
                    Err(error) => answers.malformed(error),
                    Ok(record) => match solutions.next().expect("each puzzle is answered") {
                        Ok(solution) => self.printer.solution(record, &solution, which, answers)?,
                        Err(error) => unsolved(record, error, &self.limits, answers)?,
                    },
                }
                answers.flush_if_stale();
            }
            Ok(())
        })
    }

    fn every_solution(&mut self, record: &Record, answers: &mut Answers) -> Result<(), Failure> {
        self.puzzles += 1;
        self.solver.set_limits(self.limits.clone());
        let mut solutions = match self.solver.solutions(&record.puzzle) {
            Ok(solutions) => solutions,
            Err(clash) => return answers.unsolved(record.line, clash),
        };
        // A classic solution is found in about the time that it takes to read the clock.
        let between_flushes = if record.puzzle.is_classic() { 255 } else { 0 };
        for nth in 0..self.args.limit.unwrap_or(u64::MAX) {
            match solutions.next_solution()? {
                Some(solution) => {
                    self.printer
                        .solution(record, solution, self.args.which(nth), answers)?
                }
                None if nth == 0 => {
                    return unsolved(record, SolveError::NoSolution, &self.limits, answers);
                }
                None => break,
            }
            if nth & between_flushes == between_flushes {
                answers.flush_if_stale();
            }
        }
        Ok(())
    }
}

/// Gives the verdict of `error`. If there is no solution, it also names the clues that conflict,
/// except for a plain puzzle in a pipe, where there may be millions.
fn unsolved(
    record: &Record,
    error: SolveError,
    limits: &Limits,
    answers: &mut Answers,
) -> Result<(), Failure> {
    answers.unsolved(record.line, error)?;
    let is_wanted = !record.puzzle.rules().is_empty() || output::is_terminal();
    if error == SolveError::NoSolution
        && is_wanted
        && answers
            .conflict(record, limits.clone().steps(CONFLICT_EFFORT))
            .is_err()
    {
        answers.warn(
            record.line,
            "`quadrille redundant` searches longer for the clues that conflict",
        );
    }
    Ok(())
}
