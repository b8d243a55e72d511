//! The one step from cells to a puzzle. It settles the shape, the alphabet, and numbers or marks.

use alloc::vec::Vec;

use super::caveats::{Caveats, solve};
use super::context::{Context, PuzzleFormat};
use super::error::{ErrorKind, ReadError, Result};
use super::token::Token::{self, Bracketed, Marks, Run};
use crate::ones::ones;
use crate::sudoku::model::shape::side_of;
use crate::sudoku::{Alphabet, Puzzle, Record, Shape, ShapeError, ValueSet};

/// A record as its parser found it. Its caveats are checked when it is handed out.
pub struct Found {
    /// It has no title or prose yet, as many records may share those.
    pub record: Record,
    pub caveats: Caveats,
    /// Nothing but the number of its cells tells its size, so it may be the start of a larger puzzle.
    pub may_be_cut: bool,
}

/// The outcome of one record.
pub type Item = Result<Found>;

impl Found {
    /// Whether a bounded search proves that it has exactly one solution.
    pub fn is_proper(&self) -> bool {
        solve(&self.record.puzzle).is_ok()
    }

    pub fn side(&self) -> usize {
        self.record.puzzle.shape().side()
    }

    pub fn is_full(&self) -> bool {
        !self.record.puzzle.values().contains(&0)
    }

    /// Whether it has both givens and blanks.
    pub fn is_partly_filled(&self) -> bool {
        self.record.puzzle.given_count() > 0 && !self.is_full()
    }

    /// Whether it has every given of `start`, as a solution or a game in progress has.
    pub fn extends(&self, start: &Self) -> bool {
        let (givens, values) = (start.record.puzzle.values(), self.record.puzzle.values());
        let is_kept = |(&given, &value)| given == 0 || given == value;
        givens.len() == values.len() && givens.iter().zip(values).all(is_kept)
    }
}

impl Context {
    /// The puzzle whose `cells` are all on one `line`.
    pub fn puzzle(&self, line: u64, cells: impl IntoIterator<Item = Token>) -> Item {
        self.grid(&[line], cells.into_iter().collect())
    }

    /// The same for a string with a character for each cell. In one of 81, people mix zeros with
    /// dots, so all are one blank unless the alphabet is told.
    pub fn string(&self, line: u64, cells: &str) -> Item {
        let is_classic = cells.len() == 81 && self.told_alphabet().is_none();
        let blank = if is_classic { '0' } else { '.' };
        let sign = |c| if matches!(c, ' ' | '.') { blank } else { c };
        self.puzzle(line, cells.chars().map(sign).map(Token::of_char))
    }

    /// The puzzle whose rows are on `lines`.
    pub fn grid(&self, lines: &[u64], mut cells: Vec<Token>) -> Item {
        let (line, count, format) = (lines[0], cells.len(), self.settings.format);
        let Some(side) = side_of(count) else {
            let make = ["cells make", "cell makes"][usize::from(count == 1)];
            let cause = format_args!("{count} {make} no grid; a 9x9 has 81");
            return Err(ReadError::malformed(line, cause));
        };
        let has_marks = format == Some(PuzzleFormat::Pencilmarks);
        let first_run = settle_runs(&mut cells, side, has_marks).filter(|_| !has_marks);
        let fault = |cell: usize, kind, why: &str| {
            let (row, what) = (cell / side, cells[cell].name());
            let cause = format!("{what} at r{}c{} {why}", row + 1, cell % side + 1);
            ReadError::new(*lines.get(row).unwrap_or(&line), kind, cause)
        };
        let alphabet = self.alphabet(line, &cells, side)?;
        let meanings = alphabet.meanings(side);
        let value = |rank: usize| (*meanings.get(rank)?).filter(|&value| value > 0);
        let set = |ranks| ones(ranks).map(value).collect::<Option<ValueSet>>();
        let (mut values, mut marks) = (vec![0; count], None);
        for (cell, &token) in cells.iter().enumerate() {
            let value = match token {
                Token::Blank | Token::Entered => continue,
                Token::Symbol(rank) | Bracketed(rank) => meanings[usize::from(rank)],
                Token::Pair(number) => value(number.into()),
                Run(ranks) | Marks(ranks) => set(ranks).map(|set| {
                    marks.get_or_insert_with(|| vec![ValueSet::up_to(side); count])[cell] = set;
                    0
                }),
                Token::Bad(_) => None,
            };
            let why = || format!("is out of place in a grid of {}", alphabet.name(side));
            values[cell] = value.ok_or_else(|| fault(cell, ErrorKind::Malformed, &why()))?;
        }
        // A grid of pencil marks has marks in every open cell.
        let is_blank = |at: usize| values[at] == 0 && !matches!(cells[at], Run(_) | Marks(_));
        let is_doubtful =
            |_: &usize| format == Some(PuzzleFormat::Grid) || (0..count).any(is_blank);
        if let Some(cell) = first_run.filter(is_doubtful) {
            let why = "could be pencil marks or a slip";
            return Err(fault(cell, ErrorKind::AmbiguousMarks, why));
        }
        // Brackets set a player's entries apart from the givens, or the other way round. Among pencil
        // marks they hold a cell's only candidate.
        let is_bare = |at: usize| values[at] != 0 && matches!(cells[at], Token::Symbol(1..));
        let bracketed = cells.iter().position(|it| matches!(it, Bracketed(_)));
        if let Some(cell) = bracketed.filter(|_| marks.is_none() && (0..count).any(is_bare)) {
            let why = "is in brackets, so it may be a player's entry; write the givens alone";
            return Err(fault(cell, ErrorKind::Malformed, why));
        }
        let puzzle = Puzzle::new(self.shape(line, side)?, values)
            .and_then(|puzzle| marks.into_iter().try_fold(puzzle, Puzzle::with_marks))
            .and_then(|puzzle| puzzle.with_shared_rules(self.rules.clone()));
        let mut record = Record::from(puzzle.map_err(|error| ReadError::malformed(line, error))?);
        (record.alphabet, record.line) = (alphabet, line);
        let may_be_cut = lines.len() == 1 && (!self.has_notes() || record.puzzle.is_classic());
        Ok(Found {
            record,
            caveats: self.caveats.clone(),
            may_be_cut,
        })
    }

    fn alphabet(&self, line: u64, cells: &[Token], side: usize) -> Result<Alphabet> {
        let ranks = cells.iter().map(|cell| cell.ranks());
        let guess = || Alphabet::guess(side, ranks).filter(|_| !may_count_from_zero(cells, side));
        let is_number = |token: &Token| matches!(token, Token::Pair(_));
        let doubt = "0 could be a blank or a value, as there are other blanks too";
        match self.told_alphabet().or_else(guess) {
            Some(Alphabet::Letters) if cells.iter().any(is_number) => Ok(Alphabet::FromOne),
            told => told.ok_or_else(|| ReadError::new(line, ErrorKind::AmbiguousSymbols, doubt)),
        }
    }

    fn shape(&self, line: u64, side: usize) -> Result<Shape> {
        let (settings, asked) = (&self.settings, self.settings.shape.as_ref());
        let told = [self.side(), asked.map(Shape::side), settings.side];
        if let Some(wanted) = told.into_iter().flatten().find(|&wanted| wanted != side) {
            let cause = format_args!("expected a {wanted}x{wanted} grid, found {side}x{side}");
            return Err(ReadError::malformed(line, cause));
        }
        let shape = match (&self.shape, asked) {
            (Some(noted), Some(asked)) if noted.regions() != asked.regions() => {
                let cause = format_args!("the puzzle has the shape {noted}, not {asked}");
                return Err(ReadError::malformed(line, cause));
            }
            (Some(shape), _) | (None, Some(shape)) => Ok(shape.clone()),
            (None, None) => Shape::with_side(side),
        };
        let shape = shape.map(|it| if settings.diagonal { it.diagonal() } else { it });
        let shape = shape.and_then(if settings.windoku { Shape::windoku } else { Ok });
        shape.map_err(|error| match error {
            ShapeError::PrimeSide { .. } => ReadError::new(line, ErrorKind::MissingRegions, error),
            _ => ReadError::malformed(line, error),
        })
    }
}

/// Whether the `cells` of a small grid may be a program's values from 0, with `null` for a blank.
fn may_count_from_zero(cells: &[Token], side: usize) -> bool {
    let count = |token| cells.iter().filter(|&&it| it == token).count();
    let lacks_highest = side <= 9 && !cells.contains(&Token::Symbol(side as u8));
    lacks_highest && (1..=side).contains(&count(Token::Symbol(0))) && count(Token::Blank) > side
}

/// Makes each pair of digits two pencil marks if the grid `has_marks` or shows some, and otherwise
/// leaves it a number. Returns the first cell that shows marks.
fn settle_runs(cells: &mut [Token], side: usize, has_marks: bool) -> Option<usize> {
    let is_run = |it: &Token| matches!((it, side), (Run(_), _) | (Token::Pair(_), ..=9));
    let first = cells.iter().position(is_run);
    (first.is_some() || has_marks).then_some(())?;
    // The marks of a game in play follow from its entries, which may be wrong.
    let is_in_play = cells.contains(&Token::Entered);
    for cell in cells {
        *cell = match *cell {
            token if is_in_play && is_run(&token) => Token::Blank,
            Token::Pair(it) if it / 10 != it % 10 => Run(1 << (it / 10) | 1 << (it % 10)),
            token => token,
        };
    }
    first.filter(|_| !is_in_play)
}
