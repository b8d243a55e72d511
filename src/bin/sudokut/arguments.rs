//! The command line. Its long options have one dash, and a sudoku may begin with one too.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Parser;
use itertools::Itertools;
use quadrille::Encoding;

use crate::input;
use crate::techniques::{self, Method};

const VERSION: &str = concat!("0.2 (quadrille ", env!("CARGO_PKG_VERSION"), ")");
const HELP: &str = "\
Usage:
  sudokut [-c] [-g] [-n] [-o] [-p code] [-q] [-r] [-s] [-t] [-v num] (string | -f file)
  sudokut -diff string1 string2
  sudokut (-help | -version)

{all-args}

Examples:
  sudokut -r ...3..8..64.8...5.875.....15...7.2.6....9....2.9.8...54.....769.2...8.13..7..5...
  sudokut -t -f ~/puzzles/mysudokus.txt";

#[derive(Parser)]
#[command(name = "sudokut", version = VERSION, help_template = HELP)]
#[command(args_override_self = true, infer_long_args = true)]
pub struct Options {
    /// The 81 cells in row order; any symbol but 1-9 is an empty cell
    #[arg(value_name = "string", required_unless_present_any = ["file", "diff"])]
    pub string: Option<OsString>,
    /// Count the solutions
    #[arg(short)]
    pub count: bool,
    /// Display the sudoku as a grid
    #[arg(short)]
    pub grid: bool,
    /// No backtracking: solve as far as the techniques go
    #[arg(short)]
    pub no_backtracking: bool,
    /// Stop at one solution
    #[arg(short)]
    pub one: bool,
    #[arg(short, value_name = "code", value_parser = techniques::by_code, help = techniques::help())]
    pub probe: Option<Method>,
    /// Quiet: the same as -v 0
    #[arg(short, overrides_with = "verbosity")]
    quiet: bool,
    /// Print solutions as raw strings
    #[arg(short)]
    pub raw: bool,
    /// Suggest the next step
    #[arg(short)]
    pub suggest: bool,
    /// Test whether the sudoku is valid
    #[arg(short)]
    pub test: bool,
    /// Verbosity: 0 solutions only, 1 headings, 2 steps, 3 candidates too
    #[arg(short, value_name = "num", value_parser = clap::value_parser!(u8).range(0..=3), default_value_t = 1, default_value_if("quiet", "true", "0"))]
    pub verbosity: u8,
    /// Read a sudoku from each line of a file, or of standard input if it is -; lines that begin with # are comments
    #[arg(
        short,
        value_name = "file",
        allow_hyphen_values = true,
        conflicts_with = "string"
    )]
    pub file: Option<PathBuf>,
    /// The encoding of that file, such as windows-1252
    #[arg(long, value_name = "label", default_value = "utf-8")]
    pub encoding: Encoding,
    /// List the cells in which two sudokus differ
    #[arg(short, long, value_name = "string", num_args = 2, conflicts_with_all = ["string", "file"])]
    pub diff: Vec<OsString>,
}

/// Respells the arguments as clap expects them, and parses them.
pub fn parse() -> Result<Options, clap::Error> {
    let arguments = Vec::from_iter(std::env::args_os());
    let respell = |(before, argument): (&OsString, &OsString)| {
        let text = argument.to_str().unwrap_or_default();
        let is_option = text
            .trim_start_matches('-')
            .starts_with(char::is_alphabetic);
        match text.strip_prefix('-') {
            None | Some("" | "-") => argument.clone(),
            _ if before == "-f" => argument.clone(),
            // In a sudoku, a dot means the same as a dash.
            Some(cells) if !is_option || input::sudoku(text).is_ok() => format!(".{cells}").into(),
            Some("v") if arguments.len() == 2 => "--version".into(),
            Some(name) if name.len() > 1 && !name.starts_with('-') => format!("--{name}").into(),
            Some(_) => argument.clone(),
        }
    };
    let respelt = arguments.iter().tuple_windows().map(respell);
    Options::try_parse_from(["sudokut".into()].into_iter().chain(respelt))
}
