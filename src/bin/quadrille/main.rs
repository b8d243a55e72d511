//! The `quadrille` program: arguments in, text out.
//!
//! [`commands`] has a file for each subcommand, [`args`] the arguments that several of them share,
//! and [`io`] everything that reads or prints.

mod args;
mod commands;
mod io;
mod status;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use quadrille::sudoku::AutoSolver;

use commands::Command;
use io::output;
use status::{Failure, Outcome, Status};

/// Solve, count, rate, explain, generate and convert Sudoku puzzles, and solve exact-cover problems
#[derive(Parser)]
#[command(name = "quadrille", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  quadrille solve puzzles.txt
  quadrille hint saved.sdk
  quadrille generate --count 6 --format svg > sheet.svg
  quadrille convert --format line table.csv
  quadrille help solve

Exit status:
  0  all is well
  1  some puzzle was invalid or lacked the solution asked for
  2  wrong usage, unreadable input or unwritable output
  3  a time or step limit ended the work early";

fn main() -> ExitCode {
    let status = run().unwrap_or_else(|failure| output::exit(failure));
    ExitCode::from(status as u8)
}

fn run() -> Outcome {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    args::escape_puzzles(&mut arguments, Cli::command);
    match Cli::try_parse_from(arguments) {
        Ok(cli) => {
            #[cfg(unix)]
            io::interrupt::install();
            cli.command.run()
        }
        Err(misuse) if misuse.use_stderr() => misuse.exit(),
        // The help or the version, which `exit` would print without a word if that failed.
        Err(help) => {
            help.print().map_err(Failure::Output)?;
            if help.kind() == clap::error::ErrorKind::DisplayVersion {
                output::print(format!("backend: {}\n", AutoSolver::new().backend()))?;
            }
            Ok(Status::Success)
        }
    }
}
