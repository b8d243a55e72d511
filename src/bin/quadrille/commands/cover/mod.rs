//! `quadrille cover`, and the questions that `quadrille tile` shares with it.

mod input;
mod listing;
mod merge;
mod questions;
mod search;
mod spell;
mod stats;

use std::ops::Deref;
use std::path::PathBuf;
use std::time::Instant;

use quadrille::cover::dlx::Document;
use quadrille::cover::{DistinctError, OptionId, Problem, Search, Shard};

pub use self::input::open;
use self::listing::Listing;
pub use self::spell::Format;
use crate::args::{EncodingArgs, Engine, SearchArgs};
use crate::io::{output, progress};
use crate::status::{Failure, Outcome, Status};

/// What makes no sense beside a question about all the solutions at once.
const OF_THE_WHOLE: [&str; 4] = ["estimate", "limit", "shard", "stats"];

/// Solve, count or optimise an exact-cover problem given as DLX text, a matrix or JSON sets
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quadrille cover --count queens.dlx
  quadrille cover --count --distinct queens.dlx
  quadrille cover --first --format options tiling.dlx
  quadrille cover --cheapest --timeout 60 rota.dlx
  quadrille cover --count --shard 3/8 --format json queens.dlx > 3.json
  quadrille cover --merge *.json
  printf 'a b | x\\na x\\nb x\\nb\\n' | quadrille cover --all -

The first line of DLX text names the items, with | before the secondary ones; 2|a and 0:3|a give
multiplicities. Each later line is an option, in which x:red colours a secondary item and |7
is a cost. A matrix of 0 and 1 has a row for each option, and may be plain text, CSV or JSON.")]
pub struct CoverArgs {
    #[command(flatten)]
    shared: Args,

    /// How to print a solution
    #[arg(long, value_enum, default_value_t, conflicts_with = "merge")]
    format: Format,

    /// Read the input as this, rather than going by its content
    #[arg(
        long,
        value_name = "FORMAT",
        help_heading = "Input",
        conflicts_with = "merge"
    )]
    input_format: Option<input::InputFormat>,
}

// The arguments that `cover` and `tile` share.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The problem, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub file: PathBuf,

    /// Print the number of solutions [default]
    #[arg(long, group = "task")]
    count: bool,

    /// Print one solution
    #[arg(long, group = "task", conflicts_with_all = ["limit", "estimate"])]
    pub first: bool,

    /// Print every solution, a line each
    #[arg(long, group = "task", conflicts_with = "estimate")]
    all: bool,

    /// Print the cheapest solution, or the --limit cheapest, each after its cost
    #[arg(long, group = "task", conflicts_with_all = ["estimate", "shard", "seed"])]
    cheapest: bool,

    /// Print N solutions, each drawn uniformly at random
    #[arg(long, value_name = "N", group = "task", conflicts_with_all = OF_THE_WHOLE, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    sample: Option<u32>,

    /// Print the options that are in every solution, and those that are in none
    #[arg(long, group = "task", conflicts_with_all = OF_THE_WHOLE)]
    forced: bool,

    /// Print items that cannot all be covered, if the problem has no solution
    #[arg(long, group = "task", conflicts_with_all = OF_THE_WHOLE)]
    why: bool,

    /// Add up the counts that the shards of a problem printed with --format json
    #[arg(long, value_name = "FILE", num_args = 1.., group = "task", conflicts_with_all = OF_THE_WHOLE, conflicts_with_all = ["encoding", "engine", "file", "memo", "seed"])]
    merge: Vec<PathBuf>,

    /// Count or print one solution from each class under the problem's symmetries
    #[arg(long, conflicts_with_all = ["cheapest", "sample", "forced", "why", "merge", "estimate"])]
    distinct: bool,

    /// Print an estimate and its standard error instead of counting
    #[arg(long)]
    estimate: bool,

    /// Take this many samples for the estimate
    #[arg(long, value_name = "N", requires = "estimate", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(2..))]
    samples: u64,

    /// The seed of the samples or the estimate; otherwise, vary which solutions come first
    #[arg(long, value_name = "S", conflicts_with_all = ["forced", "why"])]
    seed: Option<u64>,

    /// Stop at this many solutions
    #[arg(long, value_name = "N", conflicts_with = "estimate")]
    limit: Option<u64>,

    /// Each command has formats of its own, and sets this from them.
    #[arg(skip)]
    pub format: Format,

    /// How to search
    #[arg(long, value_enum, default_value_t)]
    engine: Engine,

    /// Search only the Ith of N parts, which together hold each solution once
    #[arg(long, value_name = "I/N", conflicts_with = "estimate")]
    shard: Option<Shard>,

    /// The memory in which the search may remember subproblems
    #[arg(long, value_name = "MIB", default_value_t = 256)]
    memo: usize,

    /// Report the work, the time, the structure found and the method that finished, on standard error
    #[arg(long, conflicts_with = "estimate")]
    stats: bool,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    pub encoding: EncodingArgs,
}

impl Args {
    /// Whether any question is asked, rather than the count by default.
    pub fn has_question(&self) -> bool {
        let flags = [
            self.count,
            self.first,
            self.all,
            self.cheapest,
            self.forced,
            self.why,
            self.estimate,
        ];
        flags.contains(&true) || self.sample.is_some()
    }
}

/// Makes the lines that show the solution with these options.
type Draw = Box<dyn Fn(&mut dyn Iterator<Item = OptionId>) -> String + Sync>;

/// A problem as it is read: items and colours by their names, and options by their numbers.
pub struct Named {
    problem: Problem<String, usize, String>,
    /// The name of each option in the order of their numbers, if the file gives names.
    names: Vec<String>,
    /// If there is one, solutions are drawn by it and not spelt out.
    pub draw: Option<Draw>,
}

impl From<Document> for Named {
    fn from(Document { problem, names, .. }: Document) -> Self {
        let draw = None;
        Self {
            problem,
            names,
            draw,
        }
    }
}

impl Deref for Named {
    type Target = Problem<String, usize, String>;

    fn deref(&self) -> &Self::Target {
        &self.problem
    }
}

pub fn run(mut args: CoverArgs) -> Outcome {
    args.shared.format = args.format;
    answer(&args.shared, || {
        input::read(&args.shared, args.input_format)
    })
}

/// Answers the question in `args` about the problem that `read` gives.
pub fn answer(args: &Args, read: impl FnOnce() -> Result<Named, Failure>) -> Outcome {
    let limits = args.search.limits();
    if !args.merge.is_empty() {
        return merge::run(&args.merge);
    }
    let problem = read()?;
    let search = problem
        .search()
        .engine(args.engine.into())
        .threads(args.search.threads())
        .shard(args.shard.unwrap_or_default())
        .memo_bytes(args.memo.saturating_mul(1 << 20));
    let search = args.seed.into_iter().fold(search, Search::seed);
    progress::gauge("searching", &limits, |limits| {
        let (began, mut search) = (Instant::now(), search.limits(limits.clone()));
        let count_or_list = |search: &mut dyn Listing| {
            let outcome = match args.first || args.all {
                true => search::list(args, &problem, search, limits),
                false => search::count(args, &problem, search, limits),
            };
            stats::report(args, began.elapsed(), search.statistics(), search.summary());
            outcome
        };
        if let Some(count) = args.sample {
            questions::sample(args, &problem, &search, count as usize)
        } else if args.cheapest {
            questions::cheapest(args, &problem, search)
        } else if args.forced {
            questions::forced(args, &problem, &search)
        } else if args.why {
            questions::why(args, &problem, &search)
        } else if args.estimate {
            search::estimate(args, &search)
        } else if args.distinct {
            let mut distinct = search.distinct().map_err(|error| match error {
                DistinctError::Stopped(stop) => stop.into(),
                _ => Failure::usage(error),
            })?;
            output::warn(format_args!(
                "the group of symmetries has order {}",
                distinct.symmetries()
            ));
            count_or_list(&mut distinct)
        } else {
            count_or_list(&mut search)
        }
    })
}

fn no_solution() -> Outcome {
    output::warn("the problem has no solution");
    Ok(Status::Unsolved)
}
