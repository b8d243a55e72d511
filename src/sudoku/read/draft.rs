//! The one step from cells to a puzzle. It settles the shape, the alphabet, and numbers or marks.

use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::Display;

use super::{Context, ErrorKind, Found, Item, PuzzleFormat, ReadError, Token};
use crate::ones::ones;
use crate::sudoku::model::shape::side_of;
use crate::sudoku::symbols::SymbolsSeen;
use crate::sudoku::{Alphabet, Puzzle, Record, Shape, ShapeError, ValueSet};

/// The symbol of each rank.
const SYMBOLS: &[u8; 36] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// What the bars in the rows of a grid show.
#[derive(Clone, Copy)]
pub(super) enum Walls {
    None,
    /// So many boxes side by side.
    Boxes(usize),
    Irregular,
}

impl Context {
    /// The puzzle whose `cells` are all on one `line`.
    pub fn puzzle(&self, line: u64, cells: impl IntoIterator<Item = Token>) -> Item {
        let mut found = self.grid(&[line], cells.into_iter().collect(), Walls::None)?;
        found.may_be_cut = !self.has_notes();
        Ok(found)
    }

    /// The puzzle whose rows are on `lines`.
    pub fn grid(&self, lines: &[u64], cells: Vec<Token>, walls: Walls) -> Item {
        let line = lines[0];
        if let Some((kind, cause)) = &self.fault {
            return Err(ReadError::new(line, *kind, cause));
        }
        let wrong_length = || ReadError::wrong_length(line, cells.len());
        let mut draft = Draft {
            side: side_of(cells.len()).ok_or_else(wrong_length)?,
            context: self,
            lines,
            cells,
        };
        draft.settle_runs()?;
        let alphabet = draft.alphabet()?;
        let mut record = Record::from(draft.puzzle(alphabet, walls)?);
        (record.alphabet, record.line) = (alphabet, line);
        Ok(Found {
            record,
            title: self.title.clone(),
            caveats: self.caveats.clone(),
            may_be_cut: false,
        })
    }
}

/// A square of cells.
struct Draft<'a> {
    context: &'a Context,
    lines: &'a [u64],
    side: usize,
    cells: Vec<Token>,
}

impl Draft<'_> {
    /// Decides whether cells of several symbols are pencil marks, and leaves a `Pair` only for a number.
    fn settle_runs(&mut self) -> Result<(), ReadError> {
        let (side, settings) = (self.side, &self.context.settings);
        let is_run = |it: &Token| matches!((it, side), (Token::Run(_), _) | (Token::Pair(_), ..=9));
        if self.cells.contains(&Token::Entered) {
            // The marks of a game in play follow from its entries, which may be wrong.
            let runs = self.cells.iter_mut().filter(|token| is_run(token));
            runs.for_each(|token| *token = Token::Blank);
        }
        if settings.format != Some(PuzzleFormat::Pencilmarks) {
            let Some(cell) = self.cells.iter().position(is_run) else {
                return Ok(());
            };
            // A grid of pencil marks has marks in every open cell.
            let is_blank = |&token: &Token| match token {
                Token::X => side < 24 && !matches!(self.alphabet(), Ok(Alphabet::Word(_))),
                Token::Symbol(0) => side <= 9 && self.told_alphabet() != Some(Alphabet::FromZero),
                _ => token == Token::Blank,
            };
            if settings.format == Some(PuzzleFormat::Grid) || self.cells.iter().any(is_blank) {
                let doubt = "could be pencil marks or a slip";
                return Err(self.fault_at(cell, ErrorKind::AmbiguousMarks, "the symbols", doubt));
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

    fn told_alphabet(&self) -> Option<Alphabet> {
        self.context.alphabet.or(self.context.settings.alphabet)
    }

    fn alphabet(&self) -> Result<Alphabet, ReadError> {
        let mut seen = SymbolsSeen::default();
        for &token in &self.cells {
            match token {
                Token::Blank | Token::Entered | Token::Bad(_) => seen.add_blank(),
                Token::Symbol(rank) | Token::Pair(rank) => seen.add(rank),
                Token::Run(set) | Token::Marks(set) => seen.add_marks(set),
            }
        }
        let is_number = |token: &Token| matches!(token, Token::Pair(_));
        let doubt = "0 could be a blank or a value, as there are other blanks too";
        match self.told_alphabet().or_else(|| seen.alphabet(self.side)) {
            Some(Alphabet::Letters) if self.cells.iter().any(is_number) => Ok(Alphabet::FromOne),
            told => told.ok_or_else(|| self.fault(ErrorKind::AmbiguousSymbols, doubt)),
        }
    }

    fn puzzle(&self, alphabet: Alphabet, walls: Walls) -> Result<Puzzle, ReadError> {
        let (mut values, mut marks) = (vec![0; self.cells.len()], None);
        let meanings = alphabet.meanings(self.side);
        for (cell, &token) in self.cells.iter().enumerate() {
            let stray = |what: &dyn Display| {
                let cause = format!("is out of place in a grid of {}", alphabet.name(self.side));
                self.fault_at(cell, ErrorKind::Malformed, what, &cause)
            };
            let symbol = |rank: usize| char::from(SYMBOLS[rank]);
            let stray_symbol = |rank| stray(&format_args!("{:?}", symbol(rank)));
            let value = |rank: usize| (*meanings.get(rank)?).filter(|&value| value > 0);
            values[cell] = match token {
                Token::Blank | Token::Entered => 0,
                Token::Symbol(it) => {
                    meanings[usize::from(it)].ok_or_else(|| stray_symbol(it.into()))?
                }
                Token::Pair(number) => value(number.into()).ok_or_else(|| stray(&number))?,
                Token::Run(set) | Token::Marks(set) => {
                    let set = ones(set).map(|rank| value(rank).ok_or_else(|| stray_symbol(rank)));
                    let all = || vec![ValueSet::up_to(self.side); self.cells.len()];
                    marks.get_or_insert_with(all)[cell] = set.collect::<Result<ValueSet, _>>()?;
                    0
                }
                Token::Bad(c) => return Err(stray(&format_args!("{c:?}"))),
            };
        }
        Puzzle::new(self.shape(walls)?, values)
            .and_then(|puzzle| marks.into_iter().try_fold(puzzle, Puzzle::with_marks))
            .and_then(|puzzle| puzzle.with_shared_rules(self.context.rules.clone()))
            .map_err(|error| self.fault(ErrorKind::Malformed, error))
    }

    fn shape(&self, walls: Walls) -> Result<Shape, ReadError> {
        let (side, settings) = (self.side, &self.context.settings);
        let told = [self.context.side(), settings.side(), settings.side];
        if let Some(wanted) = told.into_iter().flatten().find(|&wanted| wanted != side) {
            let cause = format_args!("expected a {wanted}x{wanted} grid, found {side}x{side}");
            return Err(self.fault(ErrorKind::Malformed, cause));
        }
        let mut shape = match (&self.context.shape, &settings.shape, walls) {
            (Some(noted), Some(asked), _) if noted.regions() != asked.regions() => {
                let cause = format_args!("the puzzle has the shape {noted}, not {asked}");
                return Err(self.fault(ErrorKind::Malformed, cause));
            }
            (Some(shape), ..) | (None, Some(shape), _) => Ok(shape.clone()),
            (.., Walls::Irregular) => {
                let cause = "the walls in its frame are those of jigsaw regions, not of boxes";
                return Err(self.fault(ErrorKind::MissingRegions, cause));
            }
            (.., Walls::Boxes(across)) => Shape::with_boxes(across, side / across),
            (.., Walls::None) => Shape::with_side(side),
        };
        if settings.diagonal {
            shape = shape.map(Shape::diagonal);
        }
        if settings.windoku {
            shape = shape.and_then(Shape::windoku);
        }
        shape.map_err(|error| match error {
            ShapeError::PrimeSide { .. } => self.fault(ErrorKind::MissingRegions, error),
            _ => self.fault(ErrorKind::Malformed, error),
        })
    }

    fn fault(&self, kind: ErrorKind, cause: impl Display) -> ReadError {
        ReadError::new(self.lines[0], kind, cause)
    }

    fn fault_at(&self, cell: usize, kind: ErrorKind, what: impl Display, why: &str) -> ReadError {
        let (row, column) = (cell / self.side, cell % self.side);
        let cause = format!("{what} at r{}c{} {why}", row + 1, column + 1);
        ReadError::new(*self.lines.get(row).unwrap_or(&self.lines[0]), kind, cause)
    }
}
