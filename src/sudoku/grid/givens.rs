//! The classic 9x9 grid.

use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use super::{Cell, Digit, House};

/// A classic 9x9 grid: a puzzle, a solution, or anything between. Its digits may clash.
///
/// It parses from one line of 81 characters or from nine lines of nine, with `.` or `0` for a
/// blank. It prints as one line, with `.`.
///
/// ```
/// use quadrille::sudoku::{Cell, Grid};
///
/// let line = "...3..8..64.8...5.875.....15...7.2.6....9....2.9.8...54.....769.2...8.13..7..5...";
/// let grid: Grid = line.parse()?;
/// assert_eq!(grid.given_count(), 29);
/// assert_eq!(grid.get(Cell::new(0, 3).unwrap()).unwrap().get(), 3);
/// assert_eq!(grid.to_string(), line);
/// # Ok::<(), quadrille::sudoku::ParseGridError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid(pub(crate) [u8; 81]);

impl Grid {
    /// The grid with no digit in it.
    pub const EMPTY: Self = Self([0; 81]);

    /// The digit in `cell`, if there is one.
    #[must_use]
    pub const fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Writes `digit` in `cell`, or blanks it.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        self.0[cell.index()] = digit.map_or(0, Digit::get);
    }

    /// The filled cells with their digits, in reading order.
    pub fn givens(&self) -> impl Iterator<Item = (Cell, Digit)> + Clone {
        Cell::all().filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// How many cells are filled.
    #[must_use]
    pub fn given_count(&self) -> usize {
        self.0.iter().filter(|&&value| value != 0).count()
    }

    /// The values in reading order, with 0 for a blank.
    #[must_use]
    pub const fn values(&self) -> &[u8; 81] {
        &self.0
    }

    /// The line that `Display` prints, as ASCII, without the cost of formatting.
    #[must_use]
    #[inline]
    pub fn to_ascii(&self) -> [u8; 81] {
        let mut line = self.0;
        for byte in &mut line {
            *byte = if *byte == 0 { b'.' } else { b'0' + *byte };
        }
        line
    }

    /// The grid that `line` spells, if it is all digits and dots. Free of branches, to vectorise.
    #[inline]
    pub(crate) fn from_ascii(line: &[u8; 81]) -> Option<Self> {
        let mut values = *line;
        let mut highest = 0;
        for value in &mut values {
            let digit = value.wrapping_sub(b'0');
            *value = if *value == b'.' { 0 } else { digit };
            highest = highest.max(*value);
        }
        (highest <= 9).then_some(Self(values))
    }

    /// The first digit that a house holds twice, scanning rows, then columns, then boxes.
    #[must_use]
    pub fn clash(&self) -> Option<Clash> {
        // For each house, a bit for each value, with bit 0 for a blank.
        let (mut seen, mut twice) = ([0_u16; 27], [0_u16; 27]);
        for (row, values) in self.0.chunks_exact(9).enumerate() {
            for (column, &value) in values.iter().enumerate() {
                for house in [row, 9 + column, 18 + row / 3 * 3 + column / 3] {
                    twice[house] |= seen[house] & 1 << value;
                    seen[house] |= 1 << value;
                }
            }
        }
        let house = House::all().nth(twice.iter().position(|&values| values > 1)?)?;
        let mut places = [None; 9];
        house.cells().find_map(|second| {
            let digit = self.get(second)?;
            let cells = [places[digit.index()].replace(second)?, second];
            Some(Clash {
                digit,
                house,
                cells,
            })
        })
    }
}

impl Default for Grid {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// The same digit twice in one house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[error("{digit} is given twice in {house}, at {} and {}", cells[0], cells[1])]
#[non_exhaustive]
pub struct Clash {
    /// The repeated digit.
    pub digit: Digit,
    /// The house that holds it twice.
    pub house: House,
    /// Where it stands, in reading order.
    pub cells: [Cell; 2],
}

/// Why some text or values are not a [`Grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseGridError {
    /// There are not 81 characters.
    #[error("expected 81 cells, found {found}")]
    Length {
        /// How many there are.
        found: usize,
    },
    /// A character is neither a digit nor `.`.
    #[error("{found:?} at {cell} is not a digit or '.'")]
    Character {
        /// Where it stands.
        cell: Cell,
        /// The character.
        found: char,
    },
    /// A value is above 9.
    #[error("{found} at {cell} is above 9")]
    Value {
        /// Where it stands.
        cell: Cell,
        /// The value.
        found: u8,
    },
    /// One of several lines does not have nine cells.
    #[error("expected 9 cells in row {}, found {found}", row + 1)]
    RowLength {
        /// The first such row, from 0.
        row: usize,
        /// The cells that it has.
        found: usize,
    },
}

impl TryFrom<[u8; 81]> for Grid {
    type Error = ParseGridError;

    /// Takes the values in reading order, with 0 for a blank.
    fn try_from(values: [u8; 81]) -> Result<Self, Self::Error> {
        let Some(cell) = first_above_nine(&values) else {
            return Ok(Self(values));
        };
        let found = values[cell.index()];
        Err(ParseGridError::Value { cell, found })
    }
}

/// The first cell whose value is too large. Finding that there is none takes no branch per cell.
#[inline]
pub(crate) fn first_above_nine(values: &[u8; 81]) -> Option<Cell> {
    match values.iter().fold(0, |highest, &value| value.max(highest)) {
        ..=9 => None,
        _ => Cell::all().find(|cell| values[cell.index()] > 9),
    }
}

impl FromStr for Grid {
    type Err = ParseGridError;

    /// Takes one line of 81 cells, or nine lines of nine. White space around either is ignored.
    /// So are spaces, commas and `|` within the nine lines, and rules such as `---+---` between them.
    ///
    /// ```
    /// let grid: quadrille::sudoku::Grid = "
    ///     . . . | 3 . . | 8 . .
    ///     6 4 . | 8 . . | . 5 .
    ///     8 7 5 | . . . | . . 1
    ///     ------+-------+------
    ///     5 . . | . 7 . | 2 . 6
    ///     . . . | . 9 . | . . .
    ///     2 . 9 | . 8 . | . . 5
    ///     ------+-------+------
    ///     4 . . | . . . | 7 6 9
    ///     . 2 . | . . 8 | . 1 3
    ///     . . 7 | . . 5 | . . .
    /// ".parse()?;
    /// assert_eq!(grid.given_count(), 29);
    /// # Ok::<(), quadrille::sudoku::ParseGridError>(())
    /// ```
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim_start_matches('\u{feff}').trim();
        if let Some(grid) = text.as_bytes().try_into().ok().and_then(Self::from_ascii) {
            return Ok(grid);
        }
        if text.contains(['\n', '\r']) {
            return join_rows(text)?.parse();
        }
        let length = text.chars().count();
        let mut cells = Cell::all().zip(text.chars());
        Err(match cells.find(|(_, c)| !matches!(c, '.' | '0'..='9')) {
            Some((cell, found)) if length == 81 => ParseGridError::Character { cell, found },
            _ => ParseGridError::Length { found: length },
        })
    }
}

/// The cells of rows of nine, as one line.
fn join_rows(text: &str) -> Result<String, ParseGridError> {
    let is_cell = |c: &char| !c.is_whitespace() && !matches!(c, ',' | '|');
    let rows = (text.split(['\n', '\r'])).map(|line| line.chars().filter(is_cell));
    let rows = rows.filter(|cells| !cells.clone().all(|c| matches!(c, '-' | '+' | '=')));
    let mut lengths = rows.clone().map(Iterator::count).enumerate();
    match lengths.find(|&(_, found)| found != 9) {
        Some((row, found)) => Err(ParseGridError::RowLength { row, found }),
        None => Ok(rows.flatten().collect()),
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.to_ascii()).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

crate::as_text::serde_as_text!(Grid);
