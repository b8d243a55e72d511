//! A board with its pieces, and the problem that they make.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::error::{TilingError, TilingErrorKind, within};
use super::shapes::{Cell, extent, orientations, positions, volume};
use crate::cover::model::{Entry, Id, Item, ItemId, Problem};
use crate::memory::check_room;

/// The most positions in the box around a board or a piece.
const MAX_POSITIONS: usize = 1 << 18;
const MAX_PIECES: usize = 10_000;
/// The most cells in all the pieces, each of which has to be turned every way.
const MAX_PIECE_CELLS: usize = 500_000;
/// The most bytes in the name of a piece, which DLX text repeats for each placement.
const MAX_NAME: usize = 64;
/// The most ways to put the pieces in the box around the board, and the most cells in all of those.
const MAX_PLACEMENTS: usize = 2_000_000;
const MAX_CELLS: usize = 14_000_000;

/// One way to put one piece on the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placement {
    /// The place of the piece among the [`pieces`](Tiling::pieces).
    pub piece: usize,
    /// The cells that it covers, ascending.
    pub cells: Vec<Cell>,
}

/// A board, and the pieces that are to fill it. It can be parsed from a [picture](super#pictures).
///
/// ```
/// use quadrille::cover::tiling::Tiling;
///
/// let cells = (0..64).map(|cell| [0, cell / 8, cell % 8]);
/// let mut chessboard = Tiling::new(cells, [])?;
/// chessboard.piece("domino", [[0, 0, 0], [0, 0, 1]], 0..=u32::MAX)?;
/// assert_eq!(chessboard.problem()?.count(), 12_988_816);
/// # Ok::<(), quadrille::cover::tiling::TilingError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiling {
    /// The layers, rows and columns of a box that starts at 0 and holds the board.
    pub(super) size: Cell,
    /// For each position in that box, in ascending order, how often it is to be covered if it is a cell.
    pub(super) board: Vec<Option<Item>>,
    pieces: Vec<Piece>,
    is_one_sided: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Piece {
    name: String,
    cells: Vec<Cell>,
    times: Item,
}

impl Tiling {
    /// A board with no pieces yet. Its `required` cells must be covered, and its `optional` ones may be.
    ///
    /// # Errors
    ///
    /// If there is no cell, or the box from 0 to the furthest has more than 2<sup>18</sup> positions.
    pub fn new(
        required: impl IntoIterator<Item = Cell>,
        optional: impl IntoIterator<Item = Cell>,
    ) -> Result<Self, TilingError> {
        let (required, optional) = (Vec::from_iter(required), Vec::from_iter(optional));
        let size = checked_extent(&[&required[..], &optional].concat())?;
        let mut tiling = Self {
            size,
            board: vec![None; volume(size)],
            pieces: Vec::new(),
            is_one_sided: false,
        };
        for (cells, item) in [(optional, Item::SECONDARY), (required, Item::ONCE)] {
            for cell in cells {
                let place = tiling.place(cell);
                tiling.board[place] = Some(item);
            }
        }
        Ok(tiling)
    }

    /// Adds a piece that is used some number of `times`. Its copies are not told apart.
    ///
    /// A piece may be turned any way in space, so a flat one may be turned over, but a solid one never
    /// becomes its mirror image.
    ///
    /// # Errors
    ///
    /// If it has no cell or is larger than a board may be, if its name has more than 64 bytes, if the
    /// range is empty, or past 10,000 pieces.
    pub fn piece(
        &mut self,
        name: &str,
        cells: impl IntoIterator<Item = Cell>,
        times: RangeInclusive<u32>,
    ) -> Result<(), TilingError> {
        let cells = Vec::from_iter(cells);
        checked_extent(&cells)?;
        within(self.pieces.len() + 1, MAX_PIECES, "pieces")?;
        within(name.len(), MAX_NAME, "bytes in a name")?;
        if times.is_empty() {
            return Err(TilingErrorKind::Count(format!("{times:?}").replace('=', "")).into());
        }
        let (name, times) = (name.into(), Item::primary(*times.start(), *times.end()));
        self.pieces.push(Piece { name, cells, times });
        Ok(())
    }

    /// Says whether the pieces on a flat board must stay face up. In a solid, they can always be turned.
    pub fn set_one_sided(&mut self, is_one_sided: bool) {
        self.is_one_sided = is_one_sided;
    }

    /// The names of the pieces, in the order in which they were added.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = &str> {
        self.pieces.iter().map(|piece| &*piece.name)
    }

    /// The exact-cover problem, with an option for each placement.
    ///
    /// It has an item for each cell, such as `r1c2` or in a solid `l1r1c2`, and one for each piece whose
    /// count needs it. [`Search::distinct`](crate::cover::Search::distinct) takes the board as rigid: its
    /// symmetries are the board's rotations and reflections, and the swaps of equal pieces.
    ///
    /// # Errors
    ///
    /// If the pieces have more than 500,000 cells in all. Also if they fit the box around the board in
    /// more than two million ways, or in ways that have more than fourteen million cells in all.
    pub fn problem(&self) -> Result<Problem<String, Placement>, TilingError> {
        let (shapes, mut problem) = (self.shapes()?, Problem::empty());
        let mut items = Vec::new();
        for (cell, &item) in positions(self.size).zip(&self.board) {
            items.push(item.map(|_| ItemId::new(problem.items.len())));
            problem.matrix.items.extend(item);
            problem.items.extend(item.map(|_| self.cell_name(cell)));
        }
        let mut names: hashbrown::HashSet<String> = problem.items.iter().cloned().collect();
        let has_optional = self.board.contains(&Some(Item::SECONDARY));
        for (nth, (piece, shapes)) in self.pieces.iter().zip(shapes).enumerate() {
            // A placement on optional cells alone needs the item, since an option must have a primary one.
            let has_item = has_optional || piece.times != Item::primary(0, u32::MAX);
            let own = has_item.then(|| ItemId::new(problem.items.len()));
            if has_item {
                let mut name = piece.name.clone();
                while !names.insert(name.clone()) {
                    name += &format!("#{}", nth + 1);
                }
                problem.items.push(name);
                problem.matrix.items.push(piece.times);
            }
            for shape in &shapes {
                for corner in positions(self.room_for(shape)) {
                    let moved = |cell: &Cell| [0, 1, 2].map(|axis| cell[axis] + corner[axis]);
                    let cells = Vec::from_iter(shape.iter().map(moved));
                    let covered = cells.iter().map(|&cell| items[self.place(cell)]);
                    if covered.clone().all(|item| item.is_some()) {
                        let all = own.into_iter().chain(covered.flatten());
                        problem.matrix.entries.extend(all.map(Entry::plain));
                        problem.matrix.end_option();
                        problem.options.push(Placement { piece: nth, cells });
                    }
                }
            }
        }
        problem.matrix.frame = self.frame(&items);
        Ok(problem)
    }

    /// The orientations of each piece that fit the box, if their placements are within the limits.
    fn shapes(&self) -> Result<Vec<Vec<Vec<Cell>>>, TilingErrorKind> {
        let piece_cells = self.pieces.iter().map(|piece| piece.cells.len()).sum();
        within(piece_cells, MAX_PIECE_CELLS, "cells in all the pieces")?;
        let (mut all, mut placements, mut cells) = (Vec::new(), 0, 0_usize);
        for piece in &self.pieces {
            let is_flat = self.size[0] == 1 && extent(&piece.cells)[0] == 1;
            let mut shapes = orientations(&piece.cells, self.is_one_sided && is_flat);
            shapes.retain(|shape| volume(self.room_for(shape)) > 0);
            for shape in &shapes {
                let ways = volume(self.room_for(shape));
                placements += ways;
                cells = cells.saturating_add(ways.saturating_mul(shape.len()));
                within(placements, MAX_PLACEMENTS, "placements")?;
                within(cells, MAX_CELLS, "cells in all the placements")?;
            }
            all.push(shapes);
        }
        // A cell takes 12 bytes in its placement, up to 16 in the growing matrix, and 8 in a copy of that.
        check_room(128 * placements + 40 * cells).map_err(|_| TilingErrorKind::Memory)?;
        Ok(all)
    }

    /// The size of the box in which the corner of `shape` can lie.
    fn room_for(&self, shape: &[Cell]) -> Cell {
        let own = extent(shape);
        [0, 1, 2].map(|axis| (self.size[axis] + 1).saturating_sub(own[axis]))
    }

    /// Where `cell` is in `board`.
    pub(super) fn place(&self, [layer, row, column]: Cell) -> usize {
        ((layer * self.size[1] + row) * self.size[2] + column) as usize
    }

    fn cell_name(&self, cell: Cell) -> String {
        match (self.size[0], cell.map(|it| it + 1)) {
            (1, [_, row, column]) => format!("r{row}c{column}"),
            (_, [layer, row, column]) => format!("l{layer}r{row}c{column}"),
        }
    }

    /// Each slice of the board across an axis, and each two neighbouring slices, labelled by how far they
    /// are from the nearer end. Only a rotation or reflection keeps them all. Without them, the two cells
    /// at the end of a strip could change places, if every placement had an image.
    fn frame(&self, items: &[Option<ItemId>]) -> Vec<(u64, Vec<ItemId>)> {
        let mut frame = Vec::new();
        for axis in 0..3 {
            let mut slices = vec![Vec::new(); self.size[axis] as usize];
            for (cell, &item) in positions(self.size).zip(items) {
                slices[cell[axis] as usize].extend(item);
            }
            let slices = &slices[slices.iter().take_while(|it| it.is_empty()).count()..];
            for width in [1, 2].into_iter().filter(|&width| width < slices.len()) {
                for (nth, run) in slices.windows(width).enumerate() {
                    let depth = nth.min(slices.len() - width - nth) as u64;
                    let label = (slices.len() as u64) << 32 | depth << 2 | width as u64;
                    frame.push((label, run.concat()));
                }
            }
        }
        frame.retain(|(_, items)| !items.is_empty());
        frame
    }
}

/// The [`extent`] of a board or piece, if it is neither empty nor too large.
fn checked_extent(cells: &[Cell]) -> Result<Cell, TilingErrorKind> {
    let size = extent(cells);
    within(volume(size), MAX_POSITIONS, "positions in a picture")?;
    (cells.first().map(|_| size)).ok_or(TilingErrorKind::NoCells)
}
