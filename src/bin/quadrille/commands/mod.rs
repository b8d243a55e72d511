//! The subcommands. Each is a file or a folder with its `Args`, and a function that runs it.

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

use clap::CommandFactory;

use crate::args::GlobalArgs;

/// Solve, count, rate, explain, generate and convert Sudoku puzzles, and solve exact-cover problems
#[derive(clap::Parser)]
#[command(
    name = "quadrille",
    version,
    after_help = "\
Examples:
  quadrille solve puzzles.txt
  quadrille hint saved.sdk
  quadrille generate --count 6 --format svg -o sheet.svg
  quadrille help solve

Exit status:
  0  all is well
  1  some puzzle was invalid or lacked the solution asked for
  2  wrong usage, unreadable input or unwritable output
  3  a time or step limit ended the work early"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    global: GlobalArgs,
}

// Only the chosen command's arguments are built, so the list in `--help` needs its own summaries.
#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve puzzles
    Solve(solve::Args),
    /// Count the solutions of puzzles
    Count(count::Args),
    /// Count the complete grids of a size
    Grids(grids::Args),
    /// Solve, count or optimise an exact-cover problem
    Cover(cover::Args),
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

impl Cli {
    pub fn run(self) -> anyhow::Result<()> {
        #[cfg(unix)]
        crate::io::interrupt::install();
        self.global.apply()?;
        match self.command {
            Command::Solve(args) => solve::run(&args),
            Command::Count(args) => count::run(&args),
            Command::Grids(args) => grids::run(&args),
            Command::Cover(args) => cover::run(&args),
            Command::Tile(args) => tile::run(args),
            Command::Hint(args) => logic::hint::run(&args),
            Command::Explain(args) => logic::explain::run(&args),
            Command::Rate(args) => logic::rate::run(&args),
            Command::Candidates(args) => setter::candidates(&args),
            Command::Redundant(args) => setter::redundant(&args),
            Command::Generate(args) => generate::run(&args),
            Command::Convert(args) => convert::run(&args),
            Command::Canonical(args) => canonical::run(&args),
            Command::Completions(args) => manual::completions(&args, Self::command()),
            Command::Man(args) => manual::man(&args, Self::command()),
        }
    }
}
