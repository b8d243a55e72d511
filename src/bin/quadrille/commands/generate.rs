//! `quadrille generate`

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::ops::Bound::{self, Included, Unbounded};
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use quadrille::sudoku::generate::{GenerateError, Generated, Generator, Symmetry};
use quadrille::sudoku::logic::{Level, Rating, Technique};
use quadrille::sudoku::{Puzzle, Record};

use crate::args::{CeilingArgs, SearchArgs, ShapeArgs};
use crate::io::output;
use crate::io::printer::{OutputArgs, Printer};
use crate::io::progress::{self, Report};
use crate::status::{Failure, Outcome, Status};

/// The most bytes of output to gather for one write.
const BUFFER: usize = 1 << 16;

/// Print new puzzles, each with exactly one solution
///
/// Without --level or --givens, those up to size 9 are minimal: no given, or symmetric set of
/// givens, can go. The same seed and options give the same puzzles, on any machine and any number
/// of threads.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quadrille generate
  quadrille generate --level easy --symmetry quarter-turn
  quadrille generate --level hard --givens 30..34 --regions random
  quadrille generate --count 7 --rating 3.0..4.4 --symmetry rotational
  quadrille generate --technique x-wing --rating ..3.2 --seed 12
  quadrille generate --rating 8.5..9.0
  quadrille generate --killer --level medium --format svg > killer.svg
  quadrille generate --size 16 --diagonal
  quadrille generate --count 100 | quadrille solve --format json
  quadrille generate --count 6 --format svg > sheet.svg
  quadrille generate --count 60 --level hard --format pdf --solutions > book.pdf")]
pub struct Args {
    /// How many puzzles to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Where the random choices come from [default: drawn, and reported on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Make Killer Sudoku: cages with sums cover the grid, and nothing is given without --givens
    #[arg(long)]
    killer: bool,

    /// The least that solves each puzzle: easy, medium, hard or expert
    #[arg(long, value_name = "WORD")]
    level: Option<Level>,

    /// How many cells are given, ends included: 30..35, ..24, 40.. or 28
    #[arg(long, value_name = "RANGE", value_parser = |text: &str| range::<usize>(text, "30..35"))]
    givens: Option<Range<usize>>,

    /// The pattern of the givens and cages: none, rotational, mirror, diagonal, quarter-turn or full
    #[arg(long, value_name = "NAME", default_value_t)]
    symmetry: Symmetry,

    /// Only 9x9 puzzles with a rating in this range, ends included: 3.0..4.4, ..2.3, 7.6.. or 3.4
    #[arg(long, value_name = "RANGE", value_parser = |text: &str| range::<Rating>(text, "3.0..4.4"))]
    rating: Option<Range<Rating>>,

    /// Only 9x9 puzzles that need this technique, such as x-wing
    #[arg(long, value_name = "NAME", value_parser = super::logic::technique::parse::<Technique>)]
    technique: Option<Technique>,

    /// Give up when this many puzzles in a row are not as asked [default: 1000000, or fewer with --level, --givens or --killer]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    attempts: Option<u64>,

    #[command(flatten)]
    ceiling: CeilingArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    shape: ShapeArgs,
}

type Range<T> = (Bound<T>, Bound<T>);

fn range<T>(text: &str, example: &str) -> Result<Range<T>, String>
where
    T: Copy + Display + FromStr<Err: Display> + PartialOrd,
{
    let bound = |text: &str| match text.trim() {
        "" => Ok(Unbounded),
        text => text.parse().map(Included),
    };
    let bounds = || -> Result<Range<T>, T::Err> {
        match text.split_once("..=").or_else(|| text.split_once("..")) {
            Some((from, to)) => Ok((bound(from)?, bound(to)?)),
            None => text.parse().map(|only| (Included(only), Included(only))),
        }
    };
    match bounds() {
        Ok((Included(from), Included(to))) if from > to => {
            Err(format!("the lower end comes first, as in {to}..{from}"))
        }
        Ok(bounds) => Ok(bounds),
        Err(error) => Err(format!("expected a range such as {example}; {error}")),
    }
}

pub fn run(args: &Args) -> Outcome {
    let printer = args.output.printer()?;
    printer.check_count(args.count)?;
    let ceiling = ceiling(args)?;
    // The standard library keys its hash tables from the system's source of randomness.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let mut generator = Generator::new(seed)
        .symmetry(args.symmetry)
        .rating(args.rating.unwrap_or((Unbounded, Unbounded)))
        .ceiling(ceiling)
        .threads(args.search.threads())
        .limits(args.search.limits());
    if let Some(level) = args.level {
        generator = generator.level(level);
    }
    if let Some(givens) = args.givens {
        generator = generator.givens(givens);
    }
    if let Some(technique) = args.technique {
        generator = generator.technique(technique);
    }
    if let Some(attempts) = args.attempts {
        generator = generator.attempts(attempts);
    }
    if args.killer {
        generator = generator.killer();
    }
    let puzzles = match args.shape.random_regions()? {
        Some(shape) => generator.random_regions().puzzles(&shape, args.count),
        None => generator.puzzles(&args.shape.shape()?, args.count),
    };
    if args.seed.is_none() {
        output::warn(format_args!("seed {seed}"));
    }

    let printed = AtomicU64::new(0);
    let read = || {
        let printed = printed.load(Relaxed);
        Report {
            fraction: (printed > 0).then(|| printed as f64 / args.count as f64),
            label: format!("{printed} of {} puzzles", args.count),
        }
    };
    let error = progress::watch(read, || print(puzzles, &printer, &printed))?;
    printer.finish()?;
    error.map_or(Ok(Status::Success), report)
}

/// The ceiling, unless it looks like a request for easier puzzles, which it would not give.
fn ceiling(args: &Args) -> Result<Rating, Failure> {
    let ceiling = args.ceiling.get();
    // Its use is to spare the search for forcing chains, which come after this technique.
    let before_chains = Technique::AlignedTripleExclusion.rating();
    let rates = args.rating.is_some() || args.technique.is_some();
    if ceiling == before_chains || ceiling >= Rating::MAX || ceiling > before_chains && rates {
        return Ok(ceiling);
    }
    Err(Failure::usage(format_args!(
        "--ceiling only limits how far puzzles are rated; for puzzles up to {ceiling}, use --rating ..{ceiling}"
    )))
}

/// Prints `puzzles` as they come, and returns the error that ended them, if one did.
fn print(
    mut puzzles: impl Iterator<Item = Result<Generated<Puzzle>, GenerateError>>,
    printer: &Printer<'_>,
    printed: &AtomicU64,
) -> Result<Option<GenerateError>, Failure> {
    let mut lines = Vec::new();
    while let Some(made) = puzzles.next() {
        match made {
            Ok(made) => printer.proved(&Record::from(made.puzzle), made.solution, &mut lines)?,
            Err(error) => return output::print(&lines).map(|()| Some(error)),
        }
        printed.fetch_add(1, Relaxed);
        // The next puzzle may be long in coming, unless it is made already.
        if puzzles.size_hint().0 == 0 || lines.len() >= BUFFER {
            output::print(&lines)?;
            lines.clear();
        }
    }
    Ok(None)
}

fn report(error: GenerateError) -> Outcome {
    match error {
        GenerateError::Stopped(stop) => return Err(stop.into()),
        GenerateError::NoGridFound => output::warn(error),
        GenerateError::TooRare { .. } => {
            output::warn(format_args!("{error}; ask for less, or raise --attempts"));
        }
        GenerateError::TechniqueAboveCeiling(_) => {
            return Err(Failure::usage(format_args!("{error}; see --ceiling")));
        }
        impossible => return Err(Failure::usage(impossible)),
    }
    Ok(Status::Stopped)
}
