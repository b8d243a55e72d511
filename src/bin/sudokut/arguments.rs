//! The command line. Its long options have one dash, and a sudoku may begin with one too.

use std::ffi::{OsStr, OsString};

use quadrille::Encoding;
use quadrille::sudoku::logic::Technique;

use crate::{input, techniques};

pub const USAGE: &str = "\
Usage:
  sudokut [-c] [-g] [-n] [-o] [-p code] [-q] [-r] [-s] [-t] [-v num] (string | -f file)
  sudokut -diff string1 string2
  sudokut (-help | -version)

A string lists the 81 cells in row order; any symbol but 1-9 is an empty cell.
A file has one string a line, besides empty lines and comments that begin with #.

Options:
  -c       count the solutions
  -g       display the sudoku as a grid
  -n       no backtracking: solve as far as the techniques go
  -o       stop at one solution
  -p code  probe the sudoku with one technique
  -q       quiet: the same as -v 0
  -r       print solutions as raw strings
  -s       suggest the next step
  -t       test whether the sudoku is valid
  -v num   verbosity: 0 solutions only, 1 (the default), 2 steps, 3 candidates too
  -f file  read the sudokus from a file, or from standard input if it is -
  --encoding label
           the encoding of that file, such as windows-1252, if it is not UTF-8

Codes:
  ns, lc   naked single (lone candidate)
  hs, uc   hidden single (unique candidate)
  np       naked pairs reduction
  hp       hidden pairs reduction
  br       block to range (row/col) reduction
  bb       block to block reduction
  xw       x-wing reduction

Examples:
  sudokut -r ...3..8..64.8...5.875.....15...7.2.6....9....2.9.8...54.....769.2...8.13..7..5...
  sudokut -t -f ~/puzzles/mysudokus.txt";

pub enum Request<'a> {
    Help,
    Version,
    Diff([&'a OsStr; 2]),
    Process(Options, Source<'a>),
}

pub enum Source<'a> {
    String(&'a OsStr),
    File(&'a OsStr),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verbosity {
    Quiet,
    #[default]
    Normal,
    Steps,
    Candidates,
}

#[derive(Default)]
pub struct Options {
    pub count: bool,
    pub encoding: Encoding,
    pub grid: bool,
    pub no_backtracking: bool,
    pub one: bool,
    pub probe: Option<Technique>,
    pub raw: bool,
    pub suggest: bool,
    pub test: bool,
    pub verbosity: Verbosity,
}

pub fn parse(arguments: &[OsString]) -> Result<Request<'_>, String> {
    let mut options = Options::default();
    let mut sources = Vec::new();
    let mut rest = arguments.iter().map(OsString::as_os_str);
    while let Some(argument) = rest.next() {
        let text = argument.to_string_lossy();
        let mut value = |what| rest.next().ok_or(format!("{text} needs {what}"));
        let abbreviates = |option: &str| {
            let given = text.strip_prefix("--").or(text.strip_prefix('-'));
            given.is_some_and(|given| !given.is_empty() && option.starts_with(given))
        };
        match &*text {
            "-c" => options.count = true,
            "-encoding" | "--encoding" => {
                let label = value("a label")?.to_string_lossy();
                options.encoding = label.parse().map_err(|error| format!("{error}"))?;
            }
            "-f" => sources.push(Source::File(value("a file")?)),
            "-g" => options.grid = true,
            "-n" => options.no_backtracking = true,
            "-o" => options.one = true,
            "-p" => options.probe = Some(technique(value("a code")?)?),
            "-q" => options.verbosity = Verbosity::Quiet,
            "-r" => options.raw = true,
            "-s" => options.suggest = true,
            "-t" => options.test = true,
            "--" => sources.extend(rest.by_ref().map(Source::String)),
            "-v" if arguments.len() > 1 => options.verbosity = verbosity(value("a number")?)?,
            _ if abbreviates("help") => return Ok(Request::Help),
            _ if abbreviates("version") => return Ok(Request::Version),
            _ if abbreviates("diff") => {
                return match (&sources[..], &rest.collect::<Vec<_>>()[..]) {
                    ([], &[first, second]) => Ok(Request::Diff([first, second])),
                    _ => Err(format!("{text} needs two sudoku strings, after it")),
                };
            }
            _ if is_option(&text) && input::argument(argument).is_err() => {
                return Err(format!("unknown option {text:?}"));
            }
            _ => sources.push(Source::String(argument)),
        }
    }
    match (sources.pop(), sources.is_empty()) {
        (Some(source), true) => Ok(Request::Process(options, source)),
        (Some(_), false) => Err("expected one sudoku string or file; quote any spaces".into()),
        (None, _) => Err("expected a sudoku string or -f file".into()),
    }
}

/// Whether `text` looks more like an option than like a sudoku with dashes for empty cells.
fn is_option(text: &str) -> bool {
    let name = text.trim_start_matches('-');
    name.len() < text.len() && name.starts_with(char::is_alphabetic)
}

fn technique(code: &OsStr) -> Result<Technique, String> {
    let known = code.to_str().and_then(techniques::by_code);
    known.ok_or_else(|| {
        format!("unknown code {code:?}: expected ns, lc, hs, uc, np, hp, br, bb or xw")
    })
}

fn verbosity(number: &OsStr) -> Result<Verbosity, String> {
    match number.to_str() {
        Some("0") => Ok(Verbosity::Quiet),
        Some("1") => Ok(Verbosity::Normal),
        Some("2") => Ok(Verbosity::Steps),
        Some("3") => Ok(Verbosity::Candidates),
        _ => Err(format!("-v needs a number from 0 to 3, found {number:?}")),
    }
}
