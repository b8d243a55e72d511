//! Sudoku strings, from the command line and from files.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Result, bail};
use quadrille::sudoku::read::{ErrorKind, ReadError};
use quadrille::sudoku::{Cell, Digit, Grid};

use crate::console::complain;

/// A space is an empty cell, so those around the string are dropped only if that leaves 81.
pub fn sudoku(text: &str) -> Result<Grid> {
    let (length, mut grid) = (text.chars().count(), Grid::EMPTY);
    let symbols = if length == 81 { text } else { text.trim() };
    if symbols.chars().count() != 81 {
        bail!("a sudoku string must have 81 characters, found {length}");
    }
    for (cell, symbol) in Cell::all().zip(symbols.chars()) {
        grid.set(cell, Digit::new(symbol.to_digit(10).unwrap_or(0) as u8));
    }
    Ok(grid)
}

/// The name of the file at `path` in messages, and its bytes.
pub fn open(path: &Path) -> (String, io::Result<Box<dyn Read>>) {
    if path == Path::new("-") {
        if io::stdin().is_terminal() {
            complain("waiting for sudokus, one a line");
        }
        return ("standard input".into(), Ok(Box::new(io::stdin())));
    }
    // The shell may have left a `~` as it is.
    let at_home = std::env::home_dir().zip(path.strip_prefix("~").ok());
    let file = File::open(at_home.map_or(path.into(), |(home, rest)| home.join(rest)));
    (path.display().to_string(), file.map(|it| Box::new(it) as _))
}

/// The sudoku on a `line` of a file, unless that is empty or a comment. The outer error says why the
/// file cannot be read any further.
pub fn on_line(line: Result<String, ReadError>) -> Result<Option<Result<Grid>>> {
    const ADVICE: &str = "for text in another encoding, give --encoding";
    let line = match &line {
        Ok(text) if text.contains('\0') => bail!("a NUL byte: this is not a text file; {ADVICE}"),
        Ok(text) => text.trim_start_matches('\u{feff}'),
        Err(error) if error.kind() == ErrorKind::NotText => bail!("{}; {ADVICE}", error.cause()),
        Err(error) => bail!("{}", error.cause()),
    };
    let is_remark = line.trim().is_empty() || line.trim_start().starts_with('#');
    Ok(Some(sudoku(line)).filter(|it| !(line.starts_with('#') || is_remark && it.is_err())))
}
