//! `quadrille solve`

mod stats;

use std::iter;
use std::time::Instant;

use anyhow::{Result, bail};
use either::Either::{Left, Right};
use itertools::Itertools;
use quadrille::cover::Engine;
use quadrille::sudoku::SolveError::{self, NoSolution};
use quadrille::sudoku::read::Batch;
use quadrille::sudoku::{Alphabet, AutoSolver, Backend, Puzzle, Record, Solver};

use crate::args::{EngineArgs, Medium};
use crate::io::{output, progress, watchdog};
use crate::puzzles::{self, Answers, Grids, InputArgs, Printer, Which, each_batch};

/// The most steps to spend on finding which clues of a puzzle with no solution conflict.
const CONFLICT_EFFORT: u64 = 1_000_000;

/// Print the solution of each puzzle, or `none`, `multiple` or `invalid`
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quadrille solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  quadrille solve puzzles.txt -o solutions.txt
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

    #[command(flatten)]
    search: EngineArgs,

    /// The vector instructions for classic grids: avx512, avx2, neon or portable [default: the fastest]
    #[arg(long, value_name = "NAME", value_parser = backend)]
    backend: Option<Backend>,

    /// End with the puzzles a second, the guesses and the backend, on standard error [default: json with --format json]
    #[arg(long, value_name = "FORMAT", require_equals = true)]
    stats: Option<Option<Medium>>,

    /// Report the guesses for each puzzle, as lines of JSON on standard error
    #[arg(long)]
    guesses: bool,

    #[command(flatten)]
    printer: Printer,

    #[command(flatten)]
    input: InputArgs,
}

/// The backend called `name`, if this processor has it.
fn backend(name: &str) -> Result<Backend, String> {
    let named = Backend::available().find(|backend| backend.to_string().eq_ignore_ascii_case(name));
    let names = Backend::available().join(", ");
    named.ok_or(format!("this processor has only {names}"))
}

pub fn run(args: &Args) -> Result<()> {
    let (began, engine) = (Instant::now(), args.search.engine);
    if args.backend.is_some() && engine != Engine::Auto {
        bail!("--backend is for the vector kernels, which only --engine auto uses");
    }
    let medium = args.printer.begin()?;
    let solver = args.backend.and_then(AutoSolver::with_backend);
    let solver = solver.unwrap_or_default().engine(engine);
    let grids = match args.all || args.limit.is_some() || args.guesses || engine != Engine::Auto {
        true => Grids::AsRecords,
        false => Grids::InBulk,
    };
    each_batch(&args.input, medium, grids, |batch, answers| {
        let mut solver = solver.clone();
        args.grids(batch, answers)?;
        progress::gauge("solving", |limits| {
            solver.set_limits(limits);
            match grids {
                Grids::InBulk => args.together(&mut solver, batch, answers),
                Grids::AsRecords => {
                    answers.each_record(batch, |it, answers| args.alone(&mut solver, it, answers))
                }
            }
        })?;
        let puzzles = batch.records.iter().flatten().count();
        stats::add(puzzles, solver.guesses(), solver.cover_steps());
        Ok(())
    })?;
    if let Some(named) = args.stats {
        stats::report(began.elapsed(), solver.backend(), named.unwrap_or(medium));
    }
    Ok(())
}

/// What a solver says of one puzzle.
type Solved = Result<Puzzle, SolveError>;

impl Args {
    /// Answers the plain grids of `batch`, which need not become puzzles.
    fn grids(&self, batch: &Batch, answers: &mut Answers) -> Result<()> {
        let kernels = self.backend.and_then(Solver::with_backend);
        let mut kernels = kernels.unwrap_or_default().limits(watchdog::limits());
        let solutions = match self.any {
            true => kernels.solve_any_batch(&batch.grids),
            false => kernels.solve_batch(&batch.grids),
        };
        stats::add(solutions.len(), kernels.statistics().guesses, 0);
        let prints_lines = self.printer.prints_lines();
        for (nth, solution) in solutions.iter().enumerate() {
            match solution {
                Ok(solution) if prints_lines => answers.full_grid(solution),
                &Err(error) if !output::is_terminal() => {
                    answers.unsolved(batch.lines[nth], error)?
                }
                _ => {
                    let record = puzzles::record(batch.grids[nth], batch.lines[nth]);
                    self.answer(&record, solution.map(Puzzle::from), answers)?;
                }
            }
        }
        Ok(())
    }

    /// Answers the other records of `batch`. The classic ones among them are solved side by side.
    fn together(
        &self,
        solver: &mut AutoSolver,
        batch: &Batch,
        answers: &mut Answers,
    ) -> Result<()> {
        let puzzles = Vec::from_iter(batch.records.iter().flatten().map(|it| it.puzzle.clone()));
        let mut solutions = match self.any {
            true => Left(solver.solve_any_batch(&puzzles)),
            false => Right(solver.solve_batch(&puzzles)),
        };
        answers.each_record(batch, |record, answers| {
            let solution = solutions.next().expect("each puzzle is answered");
            self.answer(record, solution, answers)
        })
    }

    /// Answers one `record`, and reports its guesses if that was asked for.
    fn alone(&self, solver: &mut AutoSolver, record: &Record, answers: &mut Answers) -> Result<()> {
        let (guesses, steps) = (solver.guesses(), solver.cover_steps());
        match (self.all || self.limit.is_some(), self.any) {
            (true, _) => self.list(solver, record, answers)?,
            (_, true) => self.answer(record, solver.solve_any(&record.puzzle), answers)?,
            _ => self.answer(record, solver.solve(&record.puzzle), answers)?,
        }
        if self.guesses {
            answers.report(&output::json_line(&serde_json::json!({
                "input": *answers.source,
                "line": record.line,
                "guesses": solver.guesses() - guesses,
                "steps": solver.cover_steps() - steps,
            })));
        }
        Ok(())
    }

    /// Prints the solutions of `record`, up to the limit.
    fn list(&self, solver: &mut AutoSolver, record: &Record, answers: &mut Answers) -> Result<()> {
        let mut solutions = match solver.solutions(&record.puzzle) {
            Ok(solutions) => solutions,
            Err(clash) => return answers.unsolved(record.line, clash),
        };
        let is_plain = self.printer.prints_lines() && record.alphabet == Alphabet::FromOne;
        let whiches = iter::once(Which::First).chain(iter::repeat(Which::Further));
        for (nth, which) in (0..self.limit.unwrap_or(u64::MAX)).zip(whiches) {
            match solutions.next_solution()?.map(|it| (it, it.to_grid())) {
                None if nth == 0 => return self.answer(record, Err(NoSolution), answers),
                None => break,
                Some((_, Some(grid))) if is_plain => answers.full_grid(&grid),
                Some((found, _)) => answers.text(&self.printer.solution(record, found, which)?),
            }
            // A classic solution is found in about the time that it takes to read the clock.
            if nth % 256 == 255 || !record.puzzle.is_classic() {
                answers.flush_if_stale();
            }
        }
        Ok(())
    }

    /// Prints the solution of `record`, or the verdict.
    fn answer(&self, record: &Record, solved: Solved, answers: &mut Answers) -> Result<()> {
        let which = if self.any { Which::First } else { Which::Only };
        // In a pipe there may be millions of plain puzzles with no solution.
        let names_conflict = !record.puzzle.rules().is_empty() || output::is_terminal();
        match solved {
            Ok(solution) => answers.text(&self.printer.solution(record, &solution, which)?),
            Err(NoSolution) if names_conflict => {
                let advice = "`quadrille redundant` searches longer for the clues that conflict";
                let named = answers.conflict(record, watchdog::limits().steps(CONFLICT_EFFORT));
                named.unwrap_or_else(|_| answers.warn(record.line, advice));
            }
            Err(error) => answers.unsolved(record.line, error)?,
        }
        Ok(())
    }
}
