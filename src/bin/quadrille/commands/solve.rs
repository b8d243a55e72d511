//! `quadrille solve`

use quadrille::Limits;
use quadrille::sudoku::matrix::{PuzzleSolver, SolvePuzzleError};
use quadrille::sudoku::read::Batch;
use quadrille::sudoku::{Grid, Puzzle, Record, SolveError, Solver};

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
    let printer = args.output.printer();
    let pipeline = printer.adapt(Pipeline::new(&args.input).search(&args.search));
    let start = || Worker {
        args,
        printer: &printer,
        limits: args.search.limits(),
        classic: Solver::new(),
        general: None,
    };
    let status = if args.all || args.limit.is_some() {
        pipeline.each_record(start, Worker::every_solution)
    } else if args.engine == Engine::Links {
        pipeline.each_record(start, Worker::by_exact_cover)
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
    classic: Solver,
    /// Made when first needed, which for most inputs is never.
    general: Option<PuzzleSolver>,
}

impl Worker<'_> {
    fn batch(&mut self, batch: &Batch, answers: &mut Answers) -> Result<(), Failure> {
        let solutions = self.in_lanes(&batch.grids);
        let prints_lines = self.printer.prints_lines();
        for (index, solution) in solutions.iter().enumerate() {
            match solution {
                Ok(solution) if prints_lines => answers.grid(solution),
                Ok(solution) => {
                    self.print(&batch.grids[index].into(), (*solution).into(), answers)?
                }
                Err(error) => refuse(batch.lines[index], error, answers),
            }
        }
        let records = batch.records.iter().flatten();
        let grids: Vec<Grid> = records
            .filter_map(|record| self.plain_grid(record))
            .collect();
        let mut solutions = self.in_lanes(&grids).into_iter();
        for record in &batch.records {
            match record {
                Err(error) => answers.malformed(error),
                Ok(record) => match self.plain_grid(record).and_then(|_| solutions.next()) {
                    Some(Ok(solution)) => self.print(record, solution.into(), answers)?,
                    Some(Err(error)) => refuse(record.line, &error, answers),
                    None => self.by_exact_cover(record, answers)?,
                },
            }
        }
        Ok(())
    }

    fn in_lanes(&mut self, grids: &[Grid]) -> Vec<Result<Grid, SolveError>> {
        match grids {
            [] => Vec::new(),
            _ if self.args.any => self.classic.solve_any_batch(grids),
            _ => self.classic.solve_batch(grids),
        }
    }

    /// The grid of `record`, if the classic solver is to have it.
    fn plain_grid(&self, record: &Record) -> Option<Grid> {
        let is_plain = self.args.engine == Engine::Auto && record.puzzle.marks().is_none();
        record.puzzle.to_grid().filter(|_| is_plain)
    }

    fn general(&mut self) -> &mut PuzzleSolver {
        self.general.get_or_insert_with(|| {
            PuzzleSolver::new()
                .engine(self.args.engine.into())
                .limits(self.limits.clone())
        })
    }

    /// Runs `search` so that the progress bar shows it, should it take long.
    fn under_gauge<T>(&mut self, search: impl FnOnce(&mut PuzzleSolver) -> T) -> T {
        progress::gauge("solving", &self.limits.clone(), |limits| {
            let solver = self.general();
            solver.set_limits(limits.clone());
            search(solver)
        })
    }

    fn by_exact_cover(&mut self, record: &Record, answers: &mut Answers) -> Result<(), Failure> {
        self.limits.check()?;
        answers.flush_if_stale();
        let puzzle = &record.puzzle;
        let solution = if self.args.any {
            self.under_gauge(|solver| solver.solve_any(puzzle))
        } else if let Some(candidates) = puzzle
            .to_candidates()
            .filter(|_| self.args.engine == Engine::Auto && puzzle.check().is_ok())
        {
            match self.classic.solve_candidates(&candidates) {
                Ok(solution) => Ok(solution.into()),
                Err(SolveError::MultipleSolutions) => Err(SolvePuzzleError::MultipleSolutions),
                Err(_) => Err(SolvePuzzleError::NoSolution),
            }
        } else {
            self.under_gauge(|solver| solver.solve(puzzle))
        };
        match solution {
            Ok(solution) => self.print(record, solution, answers)?,
            Err(SolvePuzzleError::NoSolution) => answers.verdict(record.line, "none"),
            Err(SolvePuzzleError::MultipleSolutions) => answers.verdict(record.line, "multiple"),
            Err(SolvePuzzleError::Stopped(stop)) => return Err(stop.into()),
            Err(error) => answers.invalid(record.line, error),
        }
        Ok(())
    }

    fn every_solution(&mut self, record: &Record, answers: &mut Answers) -> Result<(), Failure> {
        let (printer, limit) = (self.printer, self.args.limit.unwrap_or(u64::MAX));
        let mut found = false;
        if let Err(clash) = record.puzzle.check() {
            answers.invalid(record.line, clash);
            return Ok(());
        } else if let Some(grid) = self.plain_grid(record) {
            for (nth, solution) in (0..limit).zip(self.classic.solutions(&grid)) {
                found = true;
                if printer.prints_lines() {
                    answers.grid(&solution);
                } else {
                    self.print(record, solution.into(), answers)?;
                }
                if nth % 256 == 255 {
                    self.limits.check()?;
                    answers.flush_if_stale();
                }
            }
        } else if let Ok(solutions) = self.general().solutions(&record.puzzle) {
            for (_, solution) in (0..limit).zip(solutions) {
                found = true;
                printer.solution(record, solution?, answers.bytes())?;
                answers.flush_if_stale();
            }
        }
        if !found {
            answers.verdict(record.line, "none");
        }
        Ok(())
    }

    fn print(
        &self,
        record: &Record,
        solution: Puzzle,
        answers: &mut Answers,
    ) -> Result<(), Failure> {
        self.printer.solution(record, solution, answers.bytes())
    }
}

fn refuse(line: u64, error: &SolveError, answers: &mut Answers) {
    match error {
        SolveError::NoSolution => answers.verdict(line, "none"),
        SolveError::MultipleSolutions => answers.verdict(line, "multiple"),
        error => answers.invalid(line, error),
    }
}
