//! The shape of a grid, as a list of houses.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;
use core::str::FromStr;

use smallvec::SmallVec;

use super::Alphabet;
use crate::sudoku::solver::HouseName;

/// The sides that a grid may have.
pub(crate) const SIDES: RangeInclusive<usize> = 4..=25;

/// A set of the houses of a shape, a bit for each. No shape has more than 93, or 102 with the
/// houses that its windows imply.
pub(crate) type Houses = u128;

/// The side of a grid and its houses: the sets of cells that must hold each value once.
///
/// Its text is the height and width of a box (`2x3`), or `jigsaw:` and a symbol for the region of
/// each cell, followed by `+diagonal` and `+windoku` where they apply. Clones are cheap.
///
/// ```
/// use quadrille::sudoku::Shape;
///
/// let shape = Shape::with_side(6)?.diagonal();
/// assert_eq!(shape.boxes(), Some((2, 3)));
/// assert_eq!(shape, "2x3+diagonal".parse()?);
/// # Ok::<(), quadrille::sudoku::ShapeError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Shape {
    side: usize,
    boxes: Option<(u8, u8)>,
    diagonal: bool,
    windoku: bool,
    tables: Arc<Tables>,
}

/// The cells of each house, and the houses of each cell.
#[derive(PartialEq, Eq, Hash)]
struct Tables {
    /// The cells of each house in turn, `side` to a house: rows, columns, regions, then any others.
    cells: Vec<u16>,
    /// For each cell, its houses in ascending order, each with the cell's place among its cells.
    lists: Vec<SmallVec<[(u8, u8); 8]>>,
    /// The same as sets, which are quicker to intersect.
    sets: Vec<Houses>,
}

impl Tables {
    fn new(side: usize, cells: Vec<u16>) -> Arc<Self> {
        let (mut lists, mut sets) = (vec![SmallVec::new(); side * side], vec![0; side * side]);
        for (house, members) in (0..).zip(cells.chunks_exact(side)) {
            for (slot, cell) in (0..).zip(members.iter().copied().map(usize::from)) {
                lists[cell].push((house, slot));
                sets[cell] |= 1 << house;
            }
        }
        Arc::new(Self { cells, lists, sets })
    }
}

/// Why there is no such [`Shape`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The boxes are too thin, too small or too large.
    #[error(
        "boxes of {rows}x{columns} make no grid: each side must be 2 or more, and the area at most 25"
    )]
    Boxes {
        /// The height asked for.
        rows: usize,
        /// The width asked for.
        columns: usize,
    },
    /// The side is not from 4 to 25.
    #[error("the side of a grid is from 4 to 25, not {side}")]
    Side {
        /// The side asked for.
        side: usize,
    },
    /// The side is a prime number, which no boxes divide.
    #[error("no boxes fit a side of {side}, which needs jigsaw regions")]
    PrimeSide {
        /// The side asked for.
        side: usize,
    },
    /// The map of regions does not cover a square grid.
    #[error("a map of {cells} cells covers no square grid with a side from 4 to 25")]
    RegionMap {
        /// The cells in the map.
        cells: usize,
    },
    /// A region has too few cells or too many.
    #[error("the region at r{}c{} has {found} cells, not {expected}", row + 1, column + 1)]
    Region {
        /// The row of its first cell, from 0.
        row: usize,
        /// The column of its first cell, from 0.
        column: usize,
        /// The side of the grid.
        expected: usize,
        /// The cells that it has.
        found: usize,
    },
    /// Windows were asked for on a grid whose side is not a square number.
    #[error("windoku needs a side of 4, 9, 16 or 25, not {side}")]
    Windoku {
        /// The side of the grid.
        side: usize,
    },
    /// The text describes no shape.
    #[error("a shape is written like 3x3, 2x3+diagonal, 3x3+windoku or jigsaw:1112...")]
    Syntax,
}

impl Shape {
    /// The classic 9x9 grid.
    pub fn classic() -> Self {
        #[cfg(feature = "std")]
        {
            // One for each thread, so that threads do not contend for the reference count.
            std::thread_local!(static CLASSIC: Shape = Shape::boxed(3, 3));
            if let Ok(shape) = CLASSIC.try_with(Self::clone) {
                return shape;
            }
        }
        Self::boxed(3, 3)
    }

    /// A grid whose boxes are as square as `side` allows, and wider than tall: 2x3 for 6.
    ///
    /// # Errors
    ///
    /// If `side` is not from 4 to 25, or is prime.
    pub fn with_side(side: usize) -> Result<Self, ShapeError> {
        let (rows, columns) = usual_boxes(checked(side)?).ok_or(ShapeError::PrimeSide { side })?;
        Self::with_boxes(rows, columns)
    }

    /// A grid whose boxes are `rows` high and `columns` wide.
    ///
    /// # Errors
    ///
    /// If either is below 2, or their product is above 25.
    pub fn with_boxes(rows: usize, columns: usize) -> Result<Self, ShapeError> {
        match (rows, columns, rows.saturating_mul(columns)) {
            (3, 3, _) => Ok(Self::classic()),
            (2.., 2.., side) if SIDES.contains(&side) => Ok(Self::boxed(rows, columns)),
            _ => Err(ShapeError::Boxes { rows, columns }),
        }
    }

    /// A grid with no houses but its rows and columns: a jigsaw whose regions are the rows.
    ///
    /// # Errors
    ///
    /// If `side` is not from 4 to 25.
    pub fn latin_square(side: usize) -> Result<Self, ShapeError> {
        Ok(Self::new(side, None, 0..checked(side)?.pow(2) as u16))
    }

    /// A jigsaw grid. `labels` has one for each cell, in reading order; equal ones make a region.
    ///
    /// # Errors
    ///
    /// If the labels do not make a square with a side from 4 to 25, cut into regions of that size.
    pub fn with_regions<T: PartialEq>(labels: &[T]) -> Result<Self, ShapeError> {
        let cells = labels.len();
        let side = side_of(cells).ok_or(ShapeError::RegionMap { cells })?;
        // A region is known by its first cell.
        let first_with = |label| labels.iter().position(|other| other == label);
        let mut members = Vec::from_iter(labels.iter().map(first_with).zip(0..cells));
        members.sort_unstable();
        match (members.chunk_by(|a, b| a.0 == b.0)).find(|region| region.len() != side) {
            None => Ok(Self::new(side, None, members.iter().map(|it| it.1 as u16))),
            Some(region) => Err(ShapeError::Region {
                row: region[0].1 / side,
                column: region[0].1 % side,
                expected: side,
                found: region.len(),
            }),
        }
    }

    /// A jigsaw grid from a map as people type it: a letter, digit or number for each cell.
    /// Spaces, punctuation and lines that begin with `#` are passed over.
    ///
    /// ```
    /// use quadrille::sudoku::Shape;
    ///
    /// let shape = Shape::with_region_map("# Monday\na a a b\na c c b\nd c c b\nd d d b")?;
    /// assert_eq!(shape.to_string(), "jigsaw:1112133243324442");
    /// # Ok::<(), quadrille::sudoku::ShapeError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`with_regions`](Self::with_regions).
    pub fn with_region_map(map: &str) -> Result<Self, ShapeError> {
        let lines = map.trim_start_matches('\u{feff}').lines();
        let lines = lines.filter(|line| !line.trim_start().starts_with('#'));
        let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let symbols: Vec<char> = words.concat().chars().collect();
        // Regions past the ninth may have numbers of two digits.
        Self::with_regions(&words).or_else(|_| Self::with_regions(&symbols))
    }

    /// Makes a house of each of the two long diagonals, as in Sudoku X.
    #[must_use]
    pub fn diagonal(self) -> Self {
        self.with_extras(true, self.windoku)
    }

    /// Makes a house of each window: the squares, one cell apart, of Windoku or Hyper Sudoku.
    ///
    /// # Errors
    ///
    /// If the side is not a square number.
    pub fn windoku(self) -> Result<Self, ShapeError> {
        match self.side {
            side if side.isqrt().pow(2) != side => Err(ShapeError::Windoku { side }),
            _ => Ok(self.with_extras(self.diagonal, true)),
        }
    }

    /// The number of rows, of columns and of values.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The height and width of a box, or `None` for a jigsaw.
    pub fn boxes(&self) -> Option<(usize, usize)> {
        (self.boxes).map(|(rows, columns)| (rows.into(), columns.into()))
    }

    /// The box or jigsaw region of each cell in reading order, numbered from 0 as they first appear.
    pub fn regions(&self) -> Vec<u8> {
        let region = |cell| self.homes(cell)[2].0 - 2 * self.side as u8;
        (0..self.side.pow(2)).map(region).collect()
    }

    /// The other cells that share a house with `cell`, in reading order. A cell is its row and
    /// column, from 0, and one outside the grid has none.
    pub fn peers(&self, (row, column): (usize, usize)) -> Vec<(usize, usize)> {
        let (side, houses) = (self.side, self.houses_of());
        let own = (row.max(column) < side).then(|| row * side + column);
        let is_peer = |at: usize, own: usize| at != own && houses[at] & houses[own] != 0;
        let peers = (0..side * side).filter(|&at| own.is_some_and(|own| is_peer(at, own)));
        peers.map(|at| (at / side, at % side)).collect()
    }

    /// Whether this is the 9x9 grid with 3x3 boxes and no further rule.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.boxes == Some((3, 3)) && !self.diagonal && !self.windoku
    }

    /// Whether the long diagonals are houses.
    pub fn is_diagonal(&self) -> bool {
        self.diagonal
    }

    /// Whether the windows are houses.
    pub fn is_windoku(&self) -> bool {
        self.windoku
    }

    /// Whether the side alone tells the shape.
    #[cfg(feature = "formats")]
    pub(crate) fn is_usual(&self) -> bool {
        let extras = self.diagonal || self.windoku;
        !extras && self.boxes.is_some() && self.boxes() == usual_boxes(self.side)
    }

    /// Each house as its cells, numbered in reading order: rows, columns, regions, then any others.
    pub(crate) fn houses(&self) -> impl ExactSizeIterator<Item = &[u16]> + Clone {
        self.tables.cells.chunks_exact(self.side)
    }

    /// For each cell, its houses.
    #[inline]
    pub(crate) fn houses_of(&self) -> &[Houses] {
        &self.tables.sets
    }

    /// The houses that have all of `cells`. There are none if there is no cell.
    pub(crate) fn shared_houses<'a>(&self, cells: impl IntoIterator<Item = &'a usize>) -> Houses {
        let houses = cells.into_iter().map(|&cell| self.houses_of()[cell]);
        houses.reduce(|shared, houses| shared & houses).unwrap_or(0)
    }

    /// The places in [`houses`](Self::houses) of those that hold `cell`, ascending.
    #[inline]
    pub(crate) fn houses_at(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.homes(cell).iter().map(|&(house, _)| house.into())
    }

    /// [`houses_at`](Self::houses_at), each with the place of `cell` among the cells of that house.
    #[inline]
    pub(crate) fn homes(&self, cell: usize) -> &[(u8, u8)] {
        &self.tables.lists[cell]
    }

    /// This shape with more houses, which its own imply. It is for a search, and not to be shown.
    pub(crate) fn with_implied(&self, cells: &[u16]) -> Self {
        let tables = Tables::new(self.side, [&self.tables.cells, cells].concat());
        Self { tables, ..*self }
    }

    /// Each run of one or more neighbouring rows, or columns.
    pub(crate) fn runs_of_lines(&self) -> Vec<Houses> {
        let counts = |first: usize| 1..=self.side - first % self.side;
        let runs_from = |first| counts(first).map(move |count| ((1 << count) - 1) << first);
        (0..2 * self.side).flat_map(runs_from).collect()
    }

    /// The house at `index` of [`houses`](Self::houses).
    #[inline]
    pub(crate) fn house(&self, index: usize) -> &[u16] {
        &self.tables.cells[index * self.side..][..self.side]
    }

    /// Whether the house at `index` is a row, a column or a diagonal.
    pub(crate) fn is_line(&self, index: usize) -> bool {
        index < 2 * self.side || self.diagonal && index.wrapping_sub(3 * self.side) < 2
    }

    /// What a message calls the house at `index` of [`houses`](Self::houses).
    pub(crate) fn house_name(&self, index: usize) -> HouseName {
        let number = (index % self.side + 1) as u8;
        match index / self.side {
            0 => HouseName::Row(number),
            1 => HouseName::Column(number),
            2 if self.boxes.is_some() => HouseName::Box(number),
            2 => HouseName::Region(number),
            _ if self.is_line(index) => HouseName::Diagonal,
            _ => HouseName::Window,
        }
    }

    fn boxed(rows: usize, columns: usize) -> Self {
        let side = rows * columns;
        let corners = (0..side).map(|nth| nth / rows * rows * side + nth % rows * columns);
        let boxes = corners.flat_map(|corner| rectangle(side, corner, [rows, columns]));
        Self::new(side, Some((rows as u8, columns as u8)), boxes)
    }

    /// `regions` has the cells of each in turn.
    fn new(side: usize, boxes: Option<(u8, u8)>, regions: impl Iterator<Item = u16>) -> Self {
        let columns = (0..side).flat_map(|column| rectangle(side, column, [side, 1]));
        let rows = 0..(side * side) as u16;
        Self {
            side,
            boxes,
            diagonal: false,
            windoku: false,
            tables: Tables::new(side, rows.chain(columns).chain(regions).collect()),
        }
    }

    /// Lists the extra houses afresh, so that their order does not depend on the order of calls.
    pub(crate) fn with_extras(&self, diagonal: bool, windoku: bool) -> Self {
        let (side, width) = (self.side, self.side.isqrt());
        let mut cells = self.tables.cells[..3 * side * side].to_vec();
        if diagonal {
            cells.extend((0..side).map(|row| (row * side + row) as u16));
            cells.extend((0..side).map(|row| (row * side + side - 1 - row) as u16));
        }
        for top in (1..side).step_by(width + 1).filter(|_| windoku) {
            for left in (1..side).step_by(width + 1) {
                cells.extend(rectangle(side, top * side + left, [width; 2]));
            }
        }
        let mut shape = self.clone();
        shape.diagonal = diagonal;
        shape.windoku = windoku;
        shape.tables = Tables::new(side, cells);
        shape
    }
}

fn checked(side: usize) -> Result<usize, ShapeError> {
    (SIDES.contains(&side).then_some(side)).ok_or(ShapeError::Side { side })
}

/// The side of the grid that has `cells` cells.
pub(crate) fn side_of(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|side| side * side == cells && SIDES.contains(side))
}

/// The boxes that a grid of `side` has unless it says otherwise.
pub(crate) fn usual_boxes(side: usize) -> Option<(usize, usize)> {
    let rows = (2..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows))?;
    Some((rows, side / rows))
}

/// The cells of a rectangle in reading order, from its top left `corner`.
fn rectangle(side: usize, corner: usize, [rows, columns]: [usize; 2]) -> impl Iterator<Item = u16> {
    (0..rows).flat_map(move |row| ((corner + row * side) as u16..).take(columns))
}

impl Default for Shape {
    fn default() -> Self {
        Self::classic()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |region: u8| Alphabet::FromOne.symbol(region + 1);
        let map = || String::from_iter(self.regions().into_iter().map(symbol));
        match self.boxes {
            Some((rows, columns)) => write!(f, "{rows}x{columns}")?,
            None => write!(f, "jigsaw:{}", map())?,
        }
        f.write_str(if self.diagonal { "+diagonal" } else { "" })?;
        f.write_str(if self.windoku { "+windoku" } else { "" })
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shape({self})")
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let text = text.trim().to_ascii_lowercase();
        let mut parts = text.split('+');
        let regions = parts.next().unwrap_or_default();
        let number = |text: &str| text.parse().map_err(|_| ShapeError::Syntax);
        let shape = match (regions.strip_prefix("jigsaw:"), regions.split_once('x')) {
            (Some(map), _) => Self::with_regions(map.as_bytes())?,
            (_, Some((rows, columns))) => Self::with_boxes(number(rows)?, number(columns)?)?,
            _ => return Err(ShapeError::Syntax),
        };
        parts.try_fold(shape, |shape, extra| match extra {
            "diagonal" if !shape.diagonal => Ok(shape.diagonal()),
            "windoku" if !shape.windoku => shape.windoku(),
            _ => Err(ShapeError::Syntax),
        })
    }
}

crate::as_text::serde_as_text!(Shape);
