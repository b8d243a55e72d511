//! Gives the cells of one record their meaning: the shape, the alphabet, numbers or marks.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use super::token::Token;
use super::{ErrorKind, Format, Item, ReadError, Settings, tidy};
use crate::sudoku::model::shape::{SIDES, side_of};
use crate::sudoku::symbols::SymbolsSeen;
use crate::sudoku::{Alphabet, Puzzle, Record, Shape, ShapeError};

/// The most characters of a title that are kept.
const LONGEST_TITLE: usize = 200;

/// What the text says about a puzzle, apart from its cells. A note that is wrong keeps its cause.
#[derive(Clone, Default)]
pub(super) struct Notes {
    shape: Option<Result<Shape, ShapeError>>,
    alphabet: Option<Result<Alphabet, String>>,
    pub title: Option<String>,
}

impl Notes {
    /// Takes a note, and says whether `name` is the name of one.
    pub fn set(&mut self, name: &str, value: &str) -> bool {
        match name.to_ascii_lowercase().as_str() {
            "shape" => self.shape = Some(value.parse()),
            "symbols" => {
                let unknown = || {
                    format!(
                        "the symbols {} are not like 1-G, 0-F or A-P",
                        tidy::excerpt(value)
                    )
                };
                self.alphabet = Some(Alphabet::from_range(value).ok_or_else(unknown));
            }
            "title" | "name" => self.title = Some(value.chars().take(LONGEST_TITLE).collect()),
            _ => return false,
        }
        true
    }

    /// Takes `word` if it is `shape=...` or `symbols=...`.
    pub fn take_rule(&mut self, word: &str) -> bool {
        let is_rule =
            |name: &str| name.eq_ignore_ascii_case("shape") || name.eq_ignore_ascii_case("symbols");
        word.split_once('=')
            .is_some_and(|(name, value)| is_rule(name) && self.set(name, value))
    }

    pub fn has_rules(&self) -> bool {
        self.shape.is_some() || self.alphabet.is_some()
    }

    /// The side, if the notes or the caller tell it.
    pub fn side(&self, settings: &Settings) -> Option<usize> {
        self.shape
            .iter()
            .flatten()
            .next()
            .map(Shape::side)
            .or(settings.side())
    }
}

/// A square of cells.
pub(super) struct Draft {
    pub line: u64,
    /// The line of each row, for a grid.
    pub row_lines: Vec<u64>,
    pub side: usize,
    /// How many boxes its frame shows side by side, if it shows any.
    pub boxes_across: usize,
    pub cells: Vec<Token>,
    pub notes: Notes,
}

impl Draft {
    /// The draft of cells that come in one list.
    pub fn from_cells(
        line: u64,
        cells: impl Iterator<Item = Token>,
        notes: Notes,
    ) -> Result<Self, ReadError> {
        let mut cells = cells.fuse();
        let mut kept = Vec::with_capacity(81);
        kept.extend(cells.by_ref().take(SIDES.end().pow(2)));
        let count = kept.len() + cells.count();
        let Some(side) = side_of(count) else {
            return Err(wrong_length(line, count));
        };
        Ok(Self {
            line,
            row_lines: Vec::new(),
            side,
            boxes_across: 0,
            cells: kept,
            notes,
        })
    }

    pub fn resolve(mut self, settings: &Settings) -> Item {
        self.settle_runs(settings)?;
        let alphabet = self.alphabet(settings)?;
        let mut values = vec![0; self.cells.len()];
        let mut marks = None;
        let meanings = alphabet.meanings(self.side);
        for (cell, &token) in self.cells.iter().enumerate() {
            let value = |rank: u32| {
                let symbol = || {
                    char::from_digit(rank, 36)
                        .unwrap_or('?')
                        .to_ascii_uppercase()
                };
                meanings[rank as usize]
                    .ok_or_else(|| self.stray(cell, format_args!("{:?}", symbol()), alphabet))
            };
            match token {
                Token::Blank => {}
                Token::Symbol(rank) => values[cell] = value(rank.into())?,
                Token::Pair(number) => {
                    let meaning = meanings.get(usize::from(number)).copied().flatten();
                    let meaning =
                        meaning.filter(|&value| value > 0 && alphabet != Alphabet::Letters);
                    values[cell] = meaning.ok_or_else(|| self.stray(cell, number, alphabet))?;
                }
                Token::Run(set) | Token::Marks(set) => {
                    let mut allowed = 0;
                    for rank in (0..36).filter(|rank| set >> rank & 1 != 0) {
                        let value = value(rank)?.checked_sub(1);
                        allowed |= 1
                            << value
                                .ok_or_else(|| self.stray(cell, "a blank among marks", alphabet))?;
                    }
                    marks.get_or_insert_with(|| vec![(1 << self.side) - 1; values.len()])[cell] =
                        allowed;
                }
                Token::Bad(c) => return Err(self.stray(cell, format_args!("{c:?}"), alphabet)),
            }
        }
        let puzzle = Puzzle::new(self.shape(settings)?, values);
        let puzzle =
            puzzle.and_then(|puzzle| marks.into_iter().try_fold(puzzle, Puzzle::with_marks));
        Ok(Record {
            puzzle: puzzle.map_err(|error| ReadError::malformed(self.line, error))?,
            alphabet,
            title: self.notes.title,
            line: self.line,
        })
    }

    /// Decides whether cells of several symbols are pencil marks, and leaves a `Pair` only for a number.
    fn settle_runs(&mut self, settings: &Settings) -> Result<(), ReadError> {
        let is_run = |token: &Token| {
            matches!(token, Token::Run(_)) || self.side <= 9 && matches!(token, Token::Pair(_))
        };
        let first_run = self.cells.iter().position(is_run);
        if settings.format != Some(Format::Pencilmarks) {
            let Some(cell) = first_run else {
                return Ok(());
            };
            // A grid of pencil marks has marks in every open cell.
            let from_zero = matches!(self.notes.alphabet, Some(Ok(Alphabet::FromZero)))
                || settings.alphabet == Some(Alphabet::FromZero);
            let is_blank = |&token: &Token| match token {
                Token::X => self.side < 24,
                Token::Symbol(0) => self.side <= 9 && !from_zero,
                _ => token == Token::Blank,
            };
            if settings.format == Some(Format::Grid) || self.cells.iter().any(is_blank) {
                let cause = format!(
                    "{} holds several symbols, which could be pencil marks or a slip",
                    self.name(cell)
                );
                return Err(ReadError::new(
                    self.line_of(cell),
                    ErrorKind::AmbiguousMarks,
                    cause,
                ));
            }
        }
        for token in &mut self.cells {
            if let Token::Pair(number) = *token
                && number / 10 != number % 10
            {
                *token = Token::Run(1 << (number / 10) | 1 << (number % 10));
            }
        }
        Ok(())
    }

    fn alphabet(&self, settings: &Settings) -> Result<Alphabet, ReadError> {
        if let Some(noted) = &self.notes.alphabet {
            return noted
                .clone()
                .map_err(|cause| ReadError::malformed(self.line, cause));
        }
        let mut seen = SymbolsSeen::default();
        let mut has_numbers = false;
        for &token in &self.cells {
            match token {
                Token::Blank | Token::Bad(_) => seen.add_blank(),
                Token::Symbol(rank) => seen.add(rank),
                Token::Pair(number) => {
                    has_numbers = true;
                    seen.add(number);
                }
                Token::Run(set) | Token::Marks(set) => seen.add_marks(set),
            }
        }
        match settings.alphabet.or_else(|| seen.alphabet(self.side)) {
            Some(Alphabet::Letters) if has_numbers => Ok(Alphabet::FromOne),
            Some(alphabet) => Ok(alphabet),
            None => {
                let cause = "0 could be a blank or a value, as there are other blanks too";
                Err(ReadError::new(
                    self.line,
                    ErrorKind::AmbiguousSymbols,
                    cause,
                ))
            }
        }
    }

    fn shape(&self, settings: &Settings) -> Result<Shape, ReadError> {
        let refuse = |cause: String| ReadError::malformed(self.line, cause);
        let impossible = |error: ShapeError| match error {
            ShapeError::PrimeSide { .. } => {
                ReadError::new(self.line, ErrorKind::MissingRegions, error)
            }
            _ => refuse(error.to_string()),
        };
        let noted = self.notes.shape.clone().transpose().map_err(impossible)?;
        let sides = [
            noted.as_ref().map(Shape::side),
            settings.shape.as_ref().map(Shape::side),
            settings.side,
        ];
        if let Some(wanted) = sides
            .into_iter()
            .flatten()
            .find(|&wanted| wanted != self.side)
        {
            return Err(refuse(format!(
                "expected a {wanted}x{wanted} grid, found {0}x{0}",
                self.side
            )));
        }
        let mut shape = match (noted, &settings.shape) {
            (Some(noted), Some(asked)) if noted.regions() != asked.regions() => {
                return Err(refuse(format!(
                    "the puzzle has the shape {noted}, not {asked}"
                )));
            }
            (Some(noted), _) => noted,
            (None, Some(asked)) => asked.clone(),
            (None, None) => {
                let drawn = self
                    .side
                    .checked_div(self.boxes_across)
                    .map(|width| Shape::with_boxes(self.boxes_across, width));
                let drawn = drawn
                    .and_then(Result::ok)
                    .filter(|shape| shape.side() == self.side);
                drawn
                    .map_or_else(|| Shape::with_side(self.side), Ok)
                    .map_err(impossible)?
            }
        };
        if settings.diagonal && !shape.is_diagonal() {
            shape = shape.diagonal();
        }
        if settings.windoku && !shape.is_windoku() {
            shape = shape.windoku().map_err(impossible)?;
        }
        Ok(shape)
    }

    fn stray(&self, cell: usize, what: impl core::fmt::Display, alphabet: Alphabet) -> ReadError {
        let (name, range) = (self.name(cell), alphabet.range(self.side));
        let cause = format_args!("{what} at {name} is out of place in a grid of {range}");
        ReadError::malformed(self.line_of(cell), cause)
    }

    fn name(&self, cell: usize) -> String {
        format!("r{}c{}", cell / self.side + 1, cell % self.side + 1)
    }

    fn line_of(&self, cell: usize) -> u64 {
        self.row_lines
            .get(cell / self.side)
            .copied()
            .unwrap_or(self.line)
    }
}

pub(super) fn wrong_length(line: u64, cells: usize) -> ReadError {
    let subject = if cells == 1 {
        "cell makes"
    } else {
        "cells make"
    };
    ReadError::malformed(
        line,
        format_args!("{cells} {subject} no grid; a 9x9 has 81"),
    )
}
