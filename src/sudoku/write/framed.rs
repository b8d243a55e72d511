//! A grid in a frame of ASCII.

use alloc::string::String;
use alloc::vec::Vec;
use core::iter::repeat_n;

use crate::sudoku::Shape;

/// Appends a cell to a text, given the cell's number and its symbols.
type Style<'a> = &'a mut dyn FnMut(usize, &str, &mut String);

/// The walls that meet at the top left corner of a cell, where cells with different `labels` have a
/// wall between them: the one above the cell, the one to its left, and those that go on from the
/// corner to the left and upwards. The row and the column may be one past the last.
pub fn walls<T: PartialEq>(labels: &[T], row: usize, column: usize) -> [bool; 4] {
    let side = labels.len().isqrt();
    // Outside the grid there is no label; `wrapping_sub` leads there from the first row or column.
    let label = |row: usize, column| (row.max(column) < side).then(|| &labels[row * side + column]);
    let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
    let (here, opposite) = (label(row, column), label(up, left));
    let (above, beside) = (label(up, column), label(row, left));
    let (top, start) = (here != above, here != beside);
    [top, start, opposite != beside, opposite != above]
}

/// `cells` in a frame, with a wall wherever two regions meet, and then an empty line.
pub fn draw(shape: &Shape, cells: &[String], style: Style) -> String {
    let (side, regions, mut text) = (shape.side(), shape.regions(), String::new());
    let has_walls = |column| (0..side).any(|row| walls(&regions, row, column)[1]);
    let width = |column: usize| (0..side).map(|row| cells[row * side + column].len()).max();
    let columns = Vec::from_iter((0..side).map(|it| (has_walls(it), width(it).unwrap_or(1))));
    for row in 0..=side {
        let (mut divider, mut line) = (String::new(), String::new());
        for (column, &(has_walls, width)) in columns.iter().enumerate() {
            let [above, left, across, _] = walls(&regions, row, column);
            let (stroke, bar) = (if above { '-' } else { ' ' }, if left { '|' } else { ' ' });
            if has_walls {
                divider.extend([if above || across { '+' } else { bar }, stroke]);
                line.extend([bar, ' ']);
            }
            divider.extend(repeat_n(stroke, width + 1));
            if let Some(cell) = cells.get(row * side + column) {
                style(row * side + column, cell, &mut line);
                line.extend(repeat_n(' ', width + 1 - cell.len()));
            }
        }
        let end = if divider.ends_with('-') { "+\n" } else { "|\n" };
        text.extend(divider.contains('-').then(|| divider + end));
        text.extend((row < side).then(|| line + "|\n"));
    }
    text + "\n"
}
