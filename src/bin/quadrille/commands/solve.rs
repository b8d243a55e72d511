//! `quadrille solve`

use quadrille::Limits;
use quadrille::sudoku::read::{Batch, ReadError};
use quadrille::sudoku::{
    Alphabet, AutoSolver, Puzzle, Record, SolveError, SolvePuzzleError, Solver,
};

use crate::args::{Engine, SearchArgs};
use crate::io::answers::Answers;
use crate::io::input::InputArgs;
use crate::io::pipeline::Pipeline;
use crate::io::printer::{OutputArgs, Printer};
use crate::io::progress;
use crate::status::{Failure, Outcome};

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

    /// What does the search
    #[arg(long, value_enum, default_value_t)]
    engine: Engine,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> Outcome {
    let printer = args.output.printer()?;
    let pipeline = printer.adapt(Pipeline::new(&args.input).search(&args.search));
    let start = || Worker {
        args,
        printer: &printer,
        limits: args.search.limits(),
        solver: AutoSolver::new().engine(args.engine.into()),
        grid_solver: Solver::new(),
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
    Ok(status)
}

/// One thread's solvers.
struct Worker<'a> {
    args: &'a Args,
    printer: &'a Printer<'a>,
    limits: Limits,
    solver: AutoSolver,
    /// For the plain grids of a batch, which are solved so fast that copying their answers counts.
    grid_solver: Solver,
}

impl Worker<'_> {
    fn batch(&mut self, batch: &Batch, answers: &mut Answers) -> Result<(), Failure> {
        let mut solver = self.grid_solver.within(&self.limits);
        let solutions = match self.args.any {
            true => solver.solve_any_batch(&batch.grids)?,
            false => solver.solve_batch(&batch.grids)?,
        };
        let prints_lines = self.printer.prints_lines();
        for (nth, solution) in solutions.iter().enumerate() {
            match solution {
                Ok(solution) if prints_lines => answers.grid(solution),
                Ok(solution) => print(
                    self.printer,
                    &batch.grids[nth].into(),
                    &(*solution).into(),
                    answers,
                )?,
                Err(SolveError::Clash(clash)) => answers.invalid(batch.lines[nth], clash),
                Err(error) => refuse(batch.lines[nth], (*error).into(), answers)?,
            }
        }
        self.records(batch.records.iter().map(Result::as_ref), answers)
    }

    fn records<'r>(
        &mut self,
        records: impl Iterator<Item = Result<&'r Record, &'r ReadError>> + Clone,
        answers: &mut Answers,
    ) -> Result<(), Failure> {
        progress::gauge("solving", &self.limits, |limits| {
            self.solver.set_limits(limits.clone());
            let puzzles = records.clone().flatten().map(|record| &record.puzzle);
            let mut solutions: Box<dyn Iterator<Item = _>> = match self.args.any {
                true => Box::new(self.solver.solve_any_batch(puzzles)),
                false => Box::new(self.solver.solve_batch(puzzles)),
            };
            for record in records {
                match record {
                    Err(error) => answers.malformed(error),
                    Ok(record) => match solutions.next().expect("each puzzle is answered") {
                        Ok(solution) => print(self.printer, record, &solution, answers)?,
                        Err(error) => refuse(record.line, error, answers)?,
                    },
                }
                answers.flush_if_stale();
            }
            Ok(())
        })
    }

    fn every_solution(&mut self, record: &Record, answers: &mut Answers) -> Result<(), Failure> {
        self.solver.set_limits(self.limits.clone());
        let mut solutions = match self.solver.solutions(&record.puzzle) {
            Ok(solutions) => solutions,
            Err(clash) => return refuse(record.line, clash.into(), answers),
        };
        // A classic solution is found in about the time that it takes to read the clock.
        let between_flushes = if record.puzzle.shape().is_classic() {
            255
        } else {
            0
        };
        for nth in 0..self.args.limit.unwrap_or(u64::MAX) {
            match solutions.next_solution()? {
                Some(solution) => print(self.printer, record, solution, answers)?,
                None if nth == 0 => {
                    return refuse(record.line, SolvePuzzleError::NoSolution, answers);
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

fn print(
    printer: &Printer,
    record: &Record,
    solution: &Puzzle,
    answers: &mut Answers,
) -> Result<(), Failure> {
    match solution.to_grid() {
        Some(grid) if printer.prints_lines() && record.alphabet == Alphabet::FromOne => {
            answers.grid(&grid);
            Ok(())
        }
        _ => printer.solution(record, solution.clone(), answers.bytes()),
    }
}

/// Answers the record at `line` with a verdict, unless `error` is a limit that was reached.
fn refuse(line: u64, error: SolvePuzzleError, answers: &mut Answers) -> Result<(), Failure> {
    match error {
        SolvePuzzleError::NoSolution => answers.verdict(line, "none"),
        SolvePuzzleError::MultipleSolutions => answers.verdict(line, "multiple"),
        SolvePuzzleError::Stopped(stop) => return Err(stop.into()),
        error => answers.invalid(line, error),
    }
    Ok(())
}
