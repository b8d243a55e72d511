//! Sudoku strings, from the command line and from files.

use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use quadrille::Encoding;
use quadrille::sudoku::read::{self, ErrorKind, ReadError};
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

/// A file of sudokus, whose lines end in LF, CR LF or CR.
pub struct File {
    name: String,
    lines: Box<dyn Iterator<Item = Result<String, ReadError>>>,
    line: u64,
}

impl File {
    pub fn open(path: &OsStr, encoding: Encoding) -> Result<Self, Failure> {
        let (name, source): (_, Box<dyn Read>) = if path == "-" {
            ("standard input".into(), Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            let file = std::fs::File::open(expand_home(Path::new(path)));
            let file = file.map_err(|error| Failure::Input(format!("{name}: {error}")))?;
            (name, Box::new(file))
        };

        Ok(Self {
            name,
            lines: Box::new(read::lines(source, encoding)),
            line: 0,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of the line read last.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The next line that is neither empty nor a comment.
    pub fn next_sudoku(&mut self) -> Result<Option<Result<Grid, WrongLength>>, Failure> {
        while let Some(text) = self.next_line()? {
            let text = text.trim_start_matches('\u{feff}');
            let sudoku = sudoku(text);
            let remark = text
                .trim_start()
                .chars()
                .next()
                .is_none_or(|first| first == '#');
            if !(text.starts_with('#') || (remark && sudoku.is_err())) {
                return Ok(Some(sudoku));
            }
        }
        Ok(None)
    }

    fn next_line(&mut self) -> Result<Option<String>, Failure> {
        self.line += 1;
        let Self { name, line, .. } = self;
        let refusal = |why: &str| Failure::Input(format!("{name}, line {line}: {why}"));
        let not_text = |why| {
            refusal(&format!(
                "{why}; for text in another encoding, give --encoding"
            ))
        };
        match self.lines.next().transpose() {
            Ok(Some(text)) if text.contains('\0') => {
                Err(not_text("a NUL byte: this is not a text file"))
            }
            Err(error) if error.kind() == ErrorKind::NotText => {
                Err(not_text("this is not text in UTF-8"))
            }
            text => text.map_err(|error| refusal(error.cause())),
        }
    }
}

/// Expands a `~` that the shell did not.
fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}
