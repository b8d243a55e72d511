//! `quadrille generate`

use std::fmt::{Display, Write};
use std::hash::{BuildHasher, RandomState};
use std::ops::Bound::{self, Included, Unbounded};
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, bail};
use quadrille::sudoku::generate::{GenerateError, Generator, Symmetry};
use quadrille::sudoku::logic::{Level, Rating, Technique};

use crate::args::{self, CeilingArgs, Medium, ShapeArgs};
use crate::io::status::Status;
use crate::io::{drawing, output, progress, watchdog};
use crate::puzzles::Printer;

static PRINTED: AtomicU64 = AtomicU64::new(0);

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
  quadrille generate --killer --level medium --format svg > killer.svg
  quadrille generate --size 16 --diagonal
  quadrille generate --count 100 | quadrille solve --format json
  quadrille generate --count 60 --level hard --format pdf --solutions -o book.pdf")]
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
    printer: Printer,

    #[command(flatten)]
    shape: ShapeArgs,
}

type Range<T> = (Bound<T>, Bound<T>);

fn range<T: Display + FromStr<Err: Display> + PartialOrd>(
    text: &str,
    example: &str,
) -> Result<Range<T>> {
    let ends = text.split_once("..=").or(text.split_once(".."));
    let bound = |end: &str| match end.trim().parse() {
        Ok(end) => Ok(Included(end)),
        Err(_) if ends.is_some() && end.trim().is_empty() => Ok(Unbounded),
        Err(error) => bail!("expected a range such as {example}; {error}"),
    };
    let (from, to) = ends.unwrap_or((text, text));
    match (bound(from)?, bound(to)?) {
        (Included(from), Included(to)) if from > to => {
            bail!("the lower end comes first, as in {to}..{from}")
        }
        bounds => Ok(bounds),
    }
}

pub fn run(args @ &Args { count, .. }: &Args) -> Result<()> {
    if args.printer.begin()? == Medium::Drawing {
        drawing::check_count(count)?;
    }
    // The standard library keys its hash tables from the system's source of randomness.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let shape = args.shape.shape(args.shape.has_random_regions())?;
    let mut puzzles = generator(args, seed)?.puzzles(&shape, count);
    if args.seed.is_none() {
        output::warn(format_args!("seed {seed}"));
    }
    let read = move || {
        let printed = PRINTED.load(Relaxed);
        let done = printed as f64 / count as f64;
        (format!("{printed} of {count} puzzles"), done)
    };
    progress::watch(read, || {
        let mut lines = output::Buffer::default();
        while let Some(made) = puzzles.next() {
            let text = match made {
                Ok(made) => args.printer.proved(&made.puzzle.into(), made.solution)?,
                Err(error) => return give_up(error),
            };
            lines.write_str(&text)?;
            PRINTED.fetch_add(1, Relaxed);
            // The next puzzle may be long in coming, unless it is made already.
            if puzzles.size_hint().0 == 0 {
                lines.flush();
            }
        }
        Ok(())
    })
}

fn generator(args: &Args, seed: u64) -> Result<Generator> {
    // The use of a ceiling is to spare the search for forcing chains, which come after this
    // technique. Any other looks like a request for easier puzzles, which it would not give.
    let chains = Technique::AlignedTripleExclusion.rating();
    let ceiling = args.ceiling.rating;
    let rates = args.rating.is_some() || args.technique.is_some();
    if ceiling < chains || ceiling > chains && ceiling < Rating::MAX && !rates {
        let advice = format!("for puzzles up to {ceiling}, use --rating ..{ceiling}");
        bail!("--ceiling only limits how far puzzles are rated; {advice}");
    }
    let mut generator = Generator::new(seed).limits(watchdog::limits());
    generator = generator.ceiling(ceiling).symmetry(args.symmetry);
    generator = args.rating.into_iter().fold(generator, Generator::rating);
    generator = args.level.into_iter().fold(generator, Generator::level);
    generator = args.givens.into_iter().fold(generator, Generator::givens);
    generator = (args.technique.into_iter()).fold(generator, Generator::technique);
    generator = (args.attempts.into_iter()).fold(generator, Generator::attempts);
    if args.killer {
        generator = generator.killer();
    }
    if args.shape.has_random_regions() {
        generator = generator.random_regions();
    }
    Ok(generator.threads(args::threads()))
}

/// Ends with `error`. If a search ran out, what has been drawn is still printed.
fn give_up(error: GenerateError) -> Result<()> {
    let advice = match error {
        GenerateError::NoGridFound => "",
        GenerateError::TooRare { .. } => "; ask for less, or raise --attempts",
        GenerateError::Stopped(stop) => bail!(stop),
        GenerateError::TechniqueAboveCeiling(_) => bail!("{error}; see --ceiling"),
        impossible => bail!(impossible),
    };
    output::give_up(Status::Stopped, format_args!("{error}{advice}"))
}
