//! The subcommands. Each is a file with its `Args` and a `run` that returns an [`Outcome`].

mod canonical;
mod convert;
mod count;
mod cover;
mod generate;
mod grids;
mod logic;
mod manual;
mod setter;
mod solve;
mod tile;

use clap::{CommandFactory, Subcommand};

use crate::Cli;
use crate::status::Outcome;

// Only the chosen command's arguments are built, so the list in `--help` needs its own summaries.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Solve puzzles
    Solve(solve::Args),
    /// Count the solutions of puzzles
    Count(count::Args),
    /// Count the complete grids of a size
    Grids(grids::Args),
    /// Solve, count or optimise an exact-cover problem
    Cover(cover::CoverArgs),
    /// Fit pieces to a board, both given as pictures
    Tile(tile::Args),
    /// Show the easiest next step
    Hint(logic::hint::Args),
    /// Show every step that a person would take
    Explain(logic::explain::Args),
    /// Rate the difficulty of puzzles
    Rate(logic::rate::Args),
    /// Show the values that each cell takes in some solution
    Candidates(setter::CandidatesArgs),
    /// List the givens and rules that a puzzle does not need
    Redundant(setter::RedundantArgs),
    /// Make new puzzles
    Generate(generate::Args),
    /// Print puzzles in another format
    Convert(convert::Args),
    /// Print one form for puzzles that are the same in disguise
    Canonical(canonical::Args),
    /// Print a completion script for a shell
    Completions(manual::CompletionsArgs),
    /// Print a manual page
    Man(manual::ManArgs),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Solve(args) => solve::run(&args),
            Self::Convert(args) => convert::run(&args),
            Self::Canonical(args) => canonical::run(&args),
            Self::Completions(args) => manual::completions(&args, Cli::command()),
            Self::Man(args) => manual::man(&args, Cli::command()),
            Self::Hint(args) => logic::hint::run(&args),
            Self::Explain(args) => logic::explain::run(&args),
            Self::Rate(args) => logic::rate::run(&args),
            Self::Candidates(args) => setter::candidates(&args),
            Self::Redundant(args) => setter::redundant(&args),
            Self::Count(args) => count::run(&args),
            Self::Generate(args) => generate::run(&args),
            Self::Grids(args) => grids::run(&args),
            Self::Cover(args) => cover::run(args),
            Self::Tile(args) => tile::run(args),
        }
    }
}
