//! Sudoku strings, from the command line and from files.

use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use quadrille::sudoku::read::{ErrorKind, ReadError};
use quadrille::sudoku::{Cell, Digit, Grid};

use crate::console::Failure;

#[derive(Debug, thiserror::Error)]
#[error("a sudoku string must have 81 characters, found {0}")]
pub struct WrongLength(usize);

pub fn argument(string: &OsStr) -> Result<Grid, WrongLength> {
    sudoku(&string.to_string_lossy())
}

/// A space is an empty cell, so those around the string are dropped only if that leaves 81.
fn sudoku(text: &str) -> Result<Grid, WrongLength> {
    let mut readings = [text, text.trim()].into_iter();
    let symbols = readings.find(|reading| reading.chars().count() == 81);
    let symbols = symbols.ok_or_else(|| WrongLength(text.chars().count()))?;
    let mut grid = Grid::EMPTY;
    for (cell, symbol) in Cell::all().zip(symbols.chars()) {
        grid.set(
            cell,
            symbol
                .to_digit(10)
                .and_then(|value| Digit::new(value as u8)),
        );
    }
    Ok(grid)
}

/// The name of the file at `path` in messages, and its bytes.
pub fn open(path: &OsStr) -> Result<(String, Box<dyn Read>), Failure> {
    if path == "-" {
        return Ok(("standard input".into(), Box::new(io::stdin())));
    }
    let name = path.display().to_string();
    match std::fs::File::open(expand_home(Path::new(path))) {
        Ok(file) => Ok((name, Box::new(file))),
        Err(error) => Err(Failure::Input(format!("{name}: {error}"))),
    }
}

/// The text of a line of a file, or why the file cannot be read any further.
pub fn text(line: Result<String, ReadError>) -> Result<String, String> {
    let cause = match line {
        Ok(text) if !text.contains('\0') => return Ok(text),
        Ok(_) => "a NUL byte: this is not a text file",
        Err(error) if error.kind() == ErrorKind::NotText => "this is not text in UTF-8",
        Err(error) => return Err(error.cause().into()),
    };
    Err(format!(
        "{cause}; for text in another encoding, give --encoding"
    ))
}

/// The sudoku on a `line` of a file, unless that is empty or a comment.
pub fn on_line(line: &str) -> Option<Result<Grid, WrongLength>> {
    let line = line.trim_start_matches('\u{feff}');
    let is_remark = line.trim().is_empty() || line.trim_start().starts_with('#');
    Some(sudoku(line)).filter(|sudoku| !(line.starts_with('#') || is_remark && sudoku.is_err()))
}

/// Expands a `~` that the shell did not.
fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}
