//! Reads a tiling from pictures.

use alloc::vec::Vec;
use core::ops::RangeInclusive;
use core::str::FromStr;

use super::board::Tiling;
use super::error::{TilingError, TilingErrorKind, within};
use super::shapes::{self, Cell};
use crate::lines;

/// The most bytes in a picture.
pub const MAX_BYTES: usize = 4 << 20;

/// The number of a line, and its text without the white space at its end.
type Line<'a> = (usize, &'a str);

impl FromStr for Tiling {
    type Err = TilingError;

    fn from_str(text: &str) -> Result<Self, TilingError> {
        within(text.len(), MAX_BYTES, "bytes of input")?;
        let lines = lines::split(text.trim_start_matches('\u{feff}').as_bytes());
        let lines = lines.map(|line| str::from_utf8(line).unwrap_or_default().trim_end());
        let lines: Vec<Line> = (1..).zip(lines).collect();
        let mut blocks = (lines.split(|line| line.1.is_empty())).filter(|block| !block.is_empty());
        let board = blocks.next().ok_or(TilingErrorKind::NoBoard.at(1))?;
        let [required, optional] = cells(board, true)?;
        let mut tiling = Self::new(required, optional).map_err(|it| it.kind.at(board[0].0))?;
        for block in blocks {
            tiling.read_piece(block[0], &block[1..])?;
        }
        if tiling.pieces().len() == 0 {
            return Err(TilingErrorKind::NoPieces.at(board[board.len() - 1].0));
        }
        Ok(tiling)
    }
}

impl Tiling {
    /// Adds the piece, or the set of pieces, that has this heading and `picture`.
    fn read_piece(&mut self, (line, heading): Line, picture: &[Line]) -> Result<(), TilingError> {
        let name = heading.split_whitespace().next().unwrap_or_default();
        let count = heading.trim_start()[name.len()..].trim_start();
        if name.chars().all(|mark| matches!(mark, '#' | '.' | '?')) {
            return Err(TilingErrorKind::NoName.at(line));
        }
        let times = times(count).ok_or_else(|| TilingErrorKind::Count(count.into()).at(line))?;
        let pieces = match picture {
            [] => shapes::set(name),
            _ => Some(Vec::from([(name, cells(picture, false)?.concat())])),
        };
        let pieces = pieces.ok_or_else(|| TilingErrorKind::NoPicture(name.into()).at(line))?;
        let add = |(name, cells)| self.piece(name, cells, times.clone());
        (pieces.into_iter().try_for_each(add)).map_err(|error| error.kind.at(line))
    }
}

/// What a count such as `2`, `0..3`, `1..` or `any` allows. A range has both its ends.
fn times(count: &str) -> Option<RangeInclusive<u32>> {
    let (least, most) = match count {
        "" => ("1", "1"),
        _ if count.eq_ignore_ascii_case("any") => ("", ""),
        _ => count.split_once("..").unwrap_or((count, count)),
    };
    let end = |text: &str, open| match text.trim() {
        "" => Some(open),
        number => number.parse().ok(),
    };
    Some(end(least, 0)?..=end(most, u32::MAX)?)
}

/// The cells that are marked `#` in `picture`, and those that are marked `?`.
///
/// The rows of a flat picture may leave out the dots at their ends. Any other unevenness is refused,
/// since a space that was meant as a gap would silently make another shape.
fn cells(picture: &[Line], is_board: bool) -> Result<[Vec<Cell>; 2], TilingError> {
    let layout = |text: &str| {
        let mut widths = Vec::from_iter(text.split_whitespace().map(str::len));
        widths.pop_if(|&mut width| width == text.trim_start().len());
        let indent = text.chars().take_while(|it| it.is_whitespace()).count();
        (indent, widths)
    };
    let (first, mut cells) = (layout(picture[0].1), [Vec::new(), Vec::new()]);
    for (row, &(line, text)) in (0..).zip(picture) {
        for (layer, marks) in (0..).zip(text.split_whitespace()) {
            for (column, mark) in (0..).zip(marks.chars()) {
                match mark {
                    '.' => {}
                    '#' => cells[0].push([layer, row, column]),
                    '?' if is_board => cells[1].push([layer, row, column]),
                    _ if is_board => return Err(TilingErrorKind::BoardCharacter(mark).at(line)),
                    _ => return Err(TilingErrorKind::PieceCharacter(mark).at(line)),
                }
            }
        }
        if layout(text) != first {
            return Err(TilingErrorKind::Misaligned.at(line));
        }
    }
    Ok(cells)
}
