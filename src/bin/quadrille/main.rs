//! The `quadrille` program: arguments in, text out.
//!
//! [`commands`] has a file for each subcommand, and [`puzzles`] feeds puzzles to them and prints
//! their answers in order. [`args`] has the arguments that they share, and [`io`] the files, the
//! terminal, the deadline and the end of the process. Each imports only from those after it.

mod args;
mod commands;
mod io;
mod puzzles;

use std::ffi::OsString;
use std::path::Path;
use std::{env, panic, process};

use anyhow::{Result, bail};
use clap::Parser;
use clap::error::ErrorKind;
use quadrille::sudoku::AutoSolver;

use commands::Cli;
use io::output;

fn main() {
    // A bug on one thread ends them all. So none waits for ever, and no lock is found poisoned.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |bug| {
        report(bug);
        process::exit(101)
    }));
    io::finish(run())
}

fn run() -> Result<()> {
    let mut arguments: Vec<OsString> = env::args_os().collect();
    args::escape_puzzles(&mut arguments);
    let refusal = match Cli::try_parse_from(&arguments) {
        Ok(cli) => return cli.run(),
        Err(refusal) => refusal,
    };
    let first = arguments.get(1).map(|it| it.to_string_lossy());
    if let (ErrorKind::InvalidSubcommand, Some(input)) = (refusal.kind(), first)
        && (input == "-" || Path::new(&*input).exists() || puzzles::spells_puzzle(&input))
    {
        bail!("a command comes first, as in `quadrille solve {input}`; see `quadrille --help`");
    } else if refusal.use_stderr() {
        refusal.exit();
    }
    // This is the help or the version. If it cannot be printed, clap's `exit` would not say so.
    refusal.print().unwrap_or_else(|error| output::fail(&error));
    if refusal.kind() == ErrorKind::DisplayVersion {
        output::print(format!("backend: {}\n", AutoSolver::new().backend()));
    }
    Ok(())
}
