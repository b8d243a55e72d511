//! What can be asked about an exact-cover problem.

use std::path::PathBuf;

use quadrille::cover::Shard;

use super::named::Format;
use crate::args::{EncodingArgs, EngineArgs, Medium};

/// What makes no sense beside a question about all the solutions at once.
const OF_THE_WHOLE: [&str; 4] = ["estimate", "limit", "shard", "stats"];

// The arguments that `cover` and `tile` share.
#[derive(clap::Args)]
#[group(skip)]
pub struct Question {
    /// The problem, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub file: PathBuf,

    /// Print the number of solutions [default]
    #[arg(long, group = "task")]
    pub count: bool,

    /// Print one solution
    #[arg(long, group = "task", conflicts_with_all = ["limit", "estimate"])]
    pub first: bool,

    /// Print every solution, a line each
    #[arg(long, group = "task", conflicts_with = "estimate")]
    pub all: bool,

    /// Print the cheapest solution, or the --limit cheapest, each after its cost
    #[arg(long, group = "task", conflicts_with_all = ["estimate", "shard", "seed"])]
    pub cheapest: bool,

    /// Print N solutions, each drawn uniformly at random
    #[arg(long, value_name = "N", group = "task", conflicts_with_all = OF_THE_WHOLE, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub sample: Option<u32>,

    /// Print the options that are in every solution, and those that are in none
    #[arg(long, group = "task", conflicts_with_all = OF_THE_WHOLE)]
    pub forced: bool,

    /// Print items that cannot all be covered, if the problem has no solution
    #[arg(long, group = "task", conflicts_with_all = OF_THE_WHOLE)]
    pub why: bool,

    /// Add up the counts that the shards of a problem printed with --format json
    #[arg(long, value_name = "FILE", num_args = 1.., group = "task", conflicts_with_all = OF_THE_WHOLE, conflicts_with_all = ["encoding", "engine", "file", "memo", "seed"])]
    pub merge: Vec<PathBuf>,

    /// Count or print one solution from each class under the problem's symmetries
    #[arg(long, conflicts_with_all = ["cheapest", "sample", "forced", "why", "merge", "estimate"])]
    pub distinct: bool,

    /// Print an estimate and its standard error instead of counting
    #[arg(long)]
    pub estimate: bool,

    /// Take this many samples for the estimate
    #[arg(long, value_name = "N", requires = "estimate", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(2..))]
    pub samples: u64,

    /// The seed of the samples or the estimate; otherwise, vary which solutions come first
    #[arg(long, value_name = "S", conflicts_with_all = ["forced", "why"])]
    pub seed: Option<u64>,

    /// Stop at this many solutions
    #[arg(long, value_name = "N", conflicts_with = "estimate")]
    pub limit: Option<u64>,

    #[command(flatten)]
    pub search: EngineArgs,

    /// Search only the Ith of N parts, which together hold each solution once
    #[arg(long, value_name = "I/N", conflicts_with = "estimate")]
    pub shard: Option<Shard>,

    /// The memory in which the search may remember subproblems
    #[arg(long, value_name = "MIB", default_value_t = 256)]
    pub memo: usize,

    /// Report the work, the time, the structure found and the method that finished, on standard error [default: json with --format json]
    #[arg(
        long,
        value_name = "FORMAT",
        require_equals = true,
        conflicts_with = "estimate"
    )]
    stats: Option<Option<Medium>>,

    #[command(flatten)]
    pub text: EncodingArgs,
}

impl Question {
    /// How to report statistics beside output in `format`, if at all.
    pub fn stats(&self, format: Format) -> Option<Medium> {
        let usual = (format == Format::Json).then_some(Medium::Json);
        Some(self.stats?.or(usual).unwrap_or(Medium::Text))
    }

    /// Whether anything is asked, rather than the count by default.
    pub fn is_explicit(&self) -> bool {
        let is_about_all = self.count || self.estimate || self.forced || self.why;
        is_about_all || self.first || self.all || self.cheapest || self.sample.is_some()
    }
}
