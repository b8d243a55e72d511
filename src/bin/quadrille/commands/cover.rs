//! `quadrille cover`

use std::fmt::Write;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;
use quadrille::cover::{Problem, Search, Shard, Solution, dlx};
use quadrille::sudoku::census::ScaledEstimate;
use quadrille::{Estimate, Limits, Stop};

use crate::args::{Engine, SamplingArgs, SearchArgs, caveat};
use crate::io::{output, progress};
use crate::status::{Failure, Outcome, Status};

/// The samples of an estimate, unless told.
const PROBES: u64 = 10_000;
/// The steps between two looks at whether a count has outgrown its memo.
const MEMO_CHECK: u64 = 1 << 22;
/// The most dropped options that get a warning each.
const WARNINGS: usize = 10;
/// Solutions are printed once they fill this many bytes, or the search has gone this many steps
/// without another.
const BATCH_BYTES: usize = 1 << 15;
const PATIENCE: u64 = 1 << 16;
/// Or once the oldest has waited this long.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Solve or count an exact-cover problem written in Knuth's DLX format
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quadrille cover --count queens.dlx
  quadrille cover --first --format options tiling.dlx
  quadrille cover --count --shard 3/8 queens.dlx
  printf 'a b | x\\na x\\nb x\\nb\\n' | quadrille cover --all -

The first line of the file names the items, with | before the secondary ones; 2|a and 0:3|a give
multiplicities. Each later line is an option, in which x:red colours a secondary item.")]
pub struct Args {
    /// The problem, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    file: PathBuf,

    /// Print the number of solutions [default]
    #[arg(long, group = "task")]
    count: bool,

    /// Print one solution
    #[arg(long, group = "task", conflicts_with_all = ["limit", "estimate"])]
    first: bool,

    /// Print every solution, a line each
    #[arg(long, group = "task", conflicts_with = "estimate")]
    all: bool,

    /// Stop at this many solutions
    #[arg(long, value_name = "N", conflicts_with = "estimate")]
    limit: Option<u64>,

    /// How to print a solution
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// How to search
    #[arg(long, value_enum, default_value_t)]
    engine: Engine,

    /// Search only the Ith of N parts, which together hold each solution once
    #[arg(long, value_name = "I/N", conflicts_with = "estimate")]
    shard: Option<Shard>,

    /// The memory in which the search may remember subproblems
    #[arg(long, value_name = "MIB", default_value_t = 256)]
    memo: usize,

    /// Report the nodes and updates on standard error
    #[arg(long, conflicts_with = "estimate")]
    stats: bool,

    #[command(flatten)]
    sampling: SamplingArgs,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// The numbers of its options, from 1, ascending
    #[default]
    Numbers,
    /// Its options spelt out, with " | " between them
    Options,
}

type Named = Problem<String, usize, String>;

pub fn run(args: &Args) -> Outcome {
    let limits = args.search.limits();
    let problem = read(&args.file)?;
    let mut search = problem
        .search()
        .engine(args.engine.into())
        .threads(args.search.threads())
        .shard(args.shard.unwrap_or_default())
        .memo_bytes(args.memo.saturating_mul(1 << 20));
    let outcome = progress::gauge("searching", &limits, |limits| {
        search.set_limits(limits.clone());
        if args.sampling.estimate {
            estimate(args, &search)
        } else if args.first || args.all {
            list(args, &problem, &mut search, limits)
        } else {
            count(args, &mut search, limits)
        }
    });
    if args.stats {
        let done = search.statistics();
        output::warn(format_args!(
            "{} nodes, {} updates",
            done.nodes, done.updates
        ));
    }
    outcome
}

fn read_decoded(input: impl io::Read) -> Result<dlx::Document, dlx::ReadError> {
    dlx::read(
        DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .build(input),
    )
}

fn read(path: &Path) -> Result<Named, Failure> {
    let (name, read) = if path == Path::new("-") {
        ("standard input".into(), read_decoded(io::stdin().lock()))
    } else {
        let name = path.display().to_string();
        let file =
            File::open(path).map_err(|error| Failure::usage(format_args!("{name}: {error}")))?;
        (name, read_decoded(file))
    };
    let document = read.map_err(|error| Failure::usage(format_args!("{name}: {error}")))?;
    for line in document.dropped.iter().take(WARNINGS) {
        output::warn(format_args!(
            "{name}: line {line}: the option has no primary item, and is dropped"
        ));
    }
    if let more @ 1.. = document.dropped.len().saturating_sub(WARNINGS) {
        output::warn(format_args!("{name}: and {more} more"));
    }
    Ok(document.problem)
}

fn count(args: &Args, search: &mut Search<usize>, limits: &Limits) -> Outcome {
    search.set_limits(limits.clone().steps(MEMO_CHECK));
    let count_on = |search: &mut Search<usize>| match args.limit {
        Some(limit) => search.count_up_to(limit).map(Into::into),
        None => search.count(),
    };
    let counted = loop {
        let counted = count_on(search);
        if counted.is_err() && search.is_short_of_memo() {
            let memo = args.memo;
            output::warn(format_args!(
                "the count has outgrown its memo of {memo} MiB: a larger --memo would speed it up"
            ));
            search.set_limits(limits.clone());
            break count_on(search);
        } else if counted != Err(Stop::Steps) {
            break counted;
        }
    };
    // A partial count stays off standard output, where it would be taken for the whole.
    let count = counted.inspect_err(|_| {
        let (found, percent) = (search.found(), 100.0 * search.progress());
        output::warn(format_args!(
            "{found} solutions so far, in about {percent:.1}% of the search"
        ));
    })?;
    output::print(format!("{count}\n"))?;
    Ok(Status::Success)
}

fn estimate(args: &Args, search: &Search<usize>) -> Outcome {
    let tree = search.estimate(args.sampling.samples.unwrap_or(PROBES), args.sampling.seed)?;
    if let Some(caveat) = caveat(&tree.solutions) {
        output::warn(caveat);
    }
    let line = |what, estimate: Estimate| format!("{} {what}\n", ScaledEstimate::from(estimate));
    output::print(line("solutions", tree.solutions) + &line("nodes", tree.nodes))?;
    Ok(Status::Success)
}

fn list(args: &Args, problem: &Named, search: &mut Search<usize>, limits: &Limits) -> Outcome {
    let most = if args.first {
        1
    } else {
        args.limit.unwrap_or(u64::MAX)
    };
    let (mut found, mut lines) = (0, String::new());
    let mut due = Limits::new().timeout(LONGEST_WAIT);
    let mut outcome = Ok(Status::Success);
    while found < most {
        let patient = match search.next_solution() {
            Ok(Some(solution)) => {
                spell(args.format, problem, solution, &mut lines);
                found += 1;
                lines.len() < BATCH_BYTES && due.check().is_ok()
            }
            Ok(None) => break,
            Err(Stop::Steps) => false,
            Err(stop) => {
                outcome = Err(stop.into());
                break;
            }
        };
        if found == 1 {
            search.set_limits(limits.clone().steps(PATIENCE));
        }
        if !patient && !lines.is_empty() {
            output::print(&lines)?;
            lines.clear();
            due = Limits::new().timeout(LONGEST_WAIT);
        }
    }
    output::print(&lines)?;
    // The solutions may all lie in other shards.
    if found == 0 && most > 0 && outcome.is_ok() && args.shard.is_none() {
        output::warn("the problem has no solution");
        return Ok(Status::Unsolved);
    }
    outcome
}

/// Appends the line for `solution`.
fn spell(format: Format, problem: &Named, solution: Solution<usize>, lines: &mut String) {
    for (nth, option) in solution.ids().enumerate() {
        let gap = |between| if nth == 0 { "" } else { between };
        match format {
            Format::Numbers => _ = write!(lines, "{}{}", gap(" "), problem[option]),
            Format::Options => {
                *lines += gap(" | ");
                for (nth, (item, colour)) in problem.items_of(option).enumerate() {
                    lines.extend([if nth == 0 { "" } else { " " }, item]);
                    lines.extend(colour.into_iter().flat_map(|colour| [":", colour]));
                }
            }
        }
    }
    lines.push('\n');
}
