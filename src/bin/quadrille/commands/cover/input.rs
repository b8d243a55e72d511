//! Opens a file or standard input, and reads a problem from it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use quadrille::cover::BuildError;
use quadrille::cover::dlx::{self, DlxErrorKind, ProblemFormat};

use super::{Args, Named};
use crate::io::output;
use crate::status::Failure;

/// The most dropped options that get a warning each.
const WARNINGS: usize = 10;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum InputFormat {
    /// Knuth's DLX text
    Dlx,
    /// Rows of 0 and 1, as plain text, CSV or JSON
    Matrix,
    /// JSON: a list of lists of items, or an object from each option's name to its items
    Sets,
}

/// The name of `path` in messages, and its bytes.
pub fn open(path: &Path) -> Result<(String, impl Read), Failure> {
    let (name, input): (_, Box<dyn Read>) = if path == Path::new("-") {
        ("standard input".into(), Box::new(io::stdin().lock()))
    } else {
        let name = path.display().to_string();
        let file =
            File::open(path).map_err(|error| Failure::usage(format_args!("{name}: {error}")))?;
        (name, Box::new(file))
    };
    Ok((name, input))
}

pub fn read(args: &Args, format: Option<InputFormat>) -> Result<Named, Failure> {
    let (name, input) = open(&args.file)?;
    let format = format.map(|format| match format {
        InputFormat::Dlx => ProblemFormat::Dlx,
        InputFormat::Matrix => ProblemFormat::Matrix,
        InputFormat::Sets => ProblemFormat::Sets,
    });
    let document = dlx::read_as(input, format, args.encoding.get()).map_err(|error| {
        let advice = match error.kind() {
            DlxErrorKind::NotUtf8 | DlxErrorKind::NotText => "; --encoding names another encoding",
            DlxErrorKind::Io { .. }
            | DlxErrorKind::TooLarge { .. }
            | DlxErrorKind::Problem(BuildError::Memory) => "",
            _ if format.is_some() => "",
            _ => "; --input-format dlx|matrix|sets says which format is meant",
        };
        Failure::usage(format_args!("{name}: {error}{advice}"))
    })?;
    for line in document.dropped.iter().take(WARNINGS) {
        output::warn(format_args!(
            "{name}: line {line}: the option has no primary item, and is dropped"
        ));
    }
    if let more @ 1.. = document.dropped.len().saturating_sub(WARNINGS) {
        output::warn(format_args!("{name}: and {more} more"));
    }
    Ok(document.into())
}
